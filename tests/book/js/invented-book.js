// Small books for the tests of search.
import { indexBook } from "../../../book/js/model/search/book.js";
import { search } from "../../../book/js/model/search/ranking.js";
import { present } from "../../../book/js/model/search/snippet.js";

export const passage = (text, kind = "prose", more = {}) => ({ text, kind, bold: [], ...more });

export function section(heading, passages, kind = "text", labels = []) {
  passages = passages.map((one, i) => ({ id: `passage-${i}`, ...one }));
  const page = kind === "entry" ? "glossary.html" : "page.html";
  return { page, title: "Title", id: heading, heading, kind, labels, chapters: [], passages };
}

export const entry = (names, text) =>
  section(names[0], [passage(text, "definition")], "entry", names);

export const bookOf = (...sections) => indexBook(sections);

export function resultsIn(book, typed) {
  const { query, results } = search(book, typed);
  return results.map((result) => present(book, query, result));
}
