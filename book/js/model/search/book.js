// Indexing the sections that book/_ext/passages.py lists.
import MiniSearch from "minisearch";
import { mentionFinder } from "./glossary.js";
import { speller } from "./spelling.js";
import { identifiersIn, phraseOf, termsOf, wordSplitter } from "./words.js";

/** @typedef {"definition" | "summary" | "prose" | "aside" | "code"} Kind */
/** @typedef {{id: string, text: string, kind: Kind, bold: string[], formula: boolean}} Listed */
/** @typedef {object} ListedSection
 * @property {string} page
 * @property {string} title
 * @property {string} id
 * @property {string} heading
 * @property {"text" | "entry" | "api"} kind
 * @property {string[]} labels  An entry's names, or a section's questions and the rows that link to it.
 * @property {string[]} chapters  The pages that an entry links to.
 * @property {Listed[]} passages */

/** A text, in the forms that a query is compared with.
 * @typedef {object} Text
 * @property {string} text
 * @property {string[]} indexed  Its index terms, with repeats.
 * @property {Set<string>} terms
 * @property {string} phrase  Every stem, in order.
 * @property {string} content  The same without filler words. */
/** @typedef {Listed & Text} Passage */
/** @typedef {Omit<ListedSection, "heading" | "labels" | "passages"> & Analysed} Section */
/** @typedef {object} Analysed
 * @property {Text} heading
 * @property {Text[]} labels
 * @property {Passage[]} passages
 * @property {Text} chapter  What its page is about: the headings, and the terms taught there.
 * @property {boolean} hasStockHeading  One that many pages have, such as Exercises.
 * @property {boolean} isAlias  An entry, such as Sensitivity, whose term another entry lists. */
/** @typedef {ReturnType<typeof indexBook>} Book */

const FIELD_WEIGHTS = { heading: 2, labels: 1, prose: 1.5, aside: 0.4, code: 0.2 };

/** @param {ListedSection[]} listed */
export function indexBook(listed) {
  const entries = listed.filter(({ kind }) => kind === "entry");
  const names = entries.flatMap(({ labels }) => labels);
  const wordsOf = wordSplitter(names, JSON.stringify(listed));
  const mentionsIn = mentionFinder(entries.map(({ labels }) => labels.map(wordsOf)));
  /** @type {Map<string, number>} */
  const wordCounts = new Map();

  /** @param {string} text @returns {Text} */
  function analyse(text) {
    const words = wordsOf(text);
    for (const { plain } of words) wordCounts.set(plain, (wordCounts.get(plain) ?? 0) + 1);
    const mentioned = mentionsIn(words).flatMap((mention) => mention.entries);
    const indexed = [...termsOf(words), ...mentioned, ...identifiersIn(text)];
    const content = phraseOf(words.filter((word) => !word.filler));
    return { text, indexed, terms: new Set(indexed), phrase: phraseOf(words), content };
  }

  const pages = new Set(listed.map(({ page }) => page));
  const chapters = Object.fromEntries(
    Array.from(pages, (page) => [page, analyse(subjectsOf(page, listed))]),
  );
  const otherNames = entries.flatMap(({ labels }) => labels.slice(1));
  const aliases = new Set(otherNames.map((name) => name.toLowerCase()));
  /** @type {Section[]} */
  const sections = listed.map((section) => ({
    ...section,
    heading: analyse(section.heading),
    labels: section.labels.map(analyse),
    passages: section.passages.map((passage) => ({ ...passage, ...analyse(passage.text) })),
    chapter: chapters[section.page],
    hasStockHeading: listed.filter(({ heading }) => heading === section.heading).length > 2,
    isAlias: section.kind === "entry" && aliases.has(section.heading.toLowerCase()),
  }));
  const headings = sections
    .filter(({ hasStockHeading }) => !hasStockHeading)
    .flatMap(({ heading, labels }) => [heading, ...labels]);
  return {
    sections,
    index: indexOf(sections),
    headingTerms: new Set(headings.flatMap(({ indexed }) => indexed)),
    wordsOf,
    mentionsIn,
    correct: speller(wordCounts),
  };
}

/** @param {string} page @param {ListedSection[]} listed */
const subjectsOf = (page, listed) =>
  listed
    .filter((one) => (one.kind === "text" ? one.page === page : one.chapters.includes(page)))
    .map(({ heading }) => heading)
    .join("\n");

/** @param {Section[]} sections */
function indexOf(sections) {
  const index = new MiniSearch({
    fields: Object.keys(FIELD_WEIGHTS),
    tokenize: (terms) => terms.split(" "),
    processTerm: (term) => term,
    searchOptions: { boost: FIELD_WEIGHTS },
  });
  const joined = (/** @type {Text[]} */ texts) => texts.flatMap(({ indexed }) => indexed).join(" ");
  sections.forEach(({ heading, labels, passages }, id) => {
    const ofKind = (/** @type {Kind[]} */ ...kinds) =>
      joined(passages.filter(({ kind }) => kinds.includes(kind)));
    index.add({
      id,
      heading: joined([heading]),
      labels: joined(labels),
      prose: ofKind("definition", "summary", "prose"),
      aside: ofKind("aside"),
      code: ofKind("code"),
    });
  });
  return index;
}
