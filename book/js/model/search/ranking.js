// Ranking the sections for a query, and choosing the passage that answers in each.
// After changing a weight, run tests/benchmarks/search.js.
import { adjacency, coverage, fit, strengths } from "./matching.js";
import { readQuery } from "./query.js";

/** @typedef {import("./book.js").Book} Book */
/** @typedef {import("./book.js").Section} Section */
/** @typedef {import("./book.js").Text} Text */
/** @typedef {import("./query.js").Query} Query */
/** @typedef {ReturnType<typeof judge>} Result */

// A section's score is the weighted sum of these signals, each of which runs from 0 to about 1.
const WEIGHTS = {
  bm25: 1.2, // MiniSearch's score, as a share of the best
  covered: 1.5, // it has all of the query's topics
  named: 1.2, // its heading or a label says the query, and little else
  quoted: 0.8, // its heading or a label has a long query's words side by side
  passage: 0.9, // one of its passages answers alone
  defined: 0.7, // it is the glossary's entry for the query
  early: 0.4, // the book teaches the basics first, and they are what most people ask about
};
const KINDS = { summary: 1.15, definition: 1, prose: 1, aside: 0.65, code: 0.5 };
const IN_CHAPTER = 0.7; // a topic of the chapter counts, although the section does not repeat it
const DEMOTED = 0.5; // the reference, and an entry that only points to another
const ENOUGH = 0.35; // of the best coverage, to be listed
const LONG_QUERY = 4; // pairs of words
const CLAUSE_END = /[:?：。]|\. /;

/** The sections that match, best first. @param {Book} book @param {string} typed */
export function search(book, typed) {
  const query = readQuery(book, typed);
  const hits = bm25Scores(book, query);
  const top = Math.max(...hits.values());
  const judged = Array.from(hits, ([number, score]) => judge(book, query, number, score / top));
  const enough = ENOUGH * Math.max(...judged.map(({ covered }) => covered));
  const results = judged.filter(({ covered }) => covered > enough);
  return { query, results: results.sort((a, b) => b.score - a.score) };
}

/** MiniSearch's score for each section that has any topic, by the section's number.
 * @param {Book} book @param {Query} query @returns {Map<number, number>} */
function bm25Scores({ index }, { topics }) {
  // A topic's terms share its emphasis, so that a long name counts no more than a short one.
  const queries = topics.flatMap(({ parts, names, emphasis }) => {
    const groups = [parts, names].filter((terms) => terms.length);
    return groups.map((terms) => ({
      queries: terms,
      boostTerm: () => emphasis / terms.length / groups.length,
    }));
  });
  // MiniSearch multiplies a score by the number of terms found, which would undo that.
  const hits = index.search({ queries });
  return new Map(hits.map(({ id, score, queryTerms }) => [id, score / queryTerms.length]));
}

/** @param {Book} book @param {Query} query @param {number} number @param {number} bm25 */
function judge(book, query, number, bm25) {
  const section = book.sections[number];
  const names = [section.heading, ...section.labels];
  const context = [
    ...names.map((name) => strengths(query, name)),
    strengths(query, section.chapter).map((strength) => strength * IN_CHAPTER),
  ];
  const passages = section.passages.map((passage) => judgePassage(book, query, passage, context));
  const covered = coverage(query, ...context, ...passages.map(({ found }) => found));
  const named = naming(book, query, section);
  const quoted = Math.max(...names.map((name) => adjacency(query, name)));
  const isEntry = section.kind === "entry";

  let score =
    WEIGHTS.bm25 * bm25 +
    WEIGHTS.covered * covered ** 2 +
    WEIGHTS.named * named +
    WEIGHTS.quoted * quoted * Math.min(1, query.pairs.length / LONG_QUERY) +
    WEIGHTS.passage * Math.max(0, ...passages.map((one) => one.score)) +
    WEIGHTS.defined * (isEntry ? named ** 2 : 0) +
    WEIGHTS.early * (isEntry ? 0.5 : 1 - number / book.sections.length);
  // Defining one of a question's words does not answer the question.
  if (isEntry) score *= Math.sqrt(covered);
  const isTyped = context[0].includes(1);
  if (section.kind === "api" || (section.isAlias && !isTyped)) score *= DEMOTED;
  return { section, passage: passageToShow(passages, named), covered, score };
}

/** @param {Book} book @param {Query} query @param {import("./book.js").Passage} passage
 * @param {number[][]} context  The strengths of its heading, and then of what else is above it. */
function judgePassage(book, query, passage, context) {
  const own = strengths(query, passage);
  const adjacent = adjacency(query, passage);
  // Code or an output that has a pasted text in it is as good an answer as prose.
  const weight = Math.max(KINDS[passage.kind], query.isPasted ? adjacent : 0);
  // A definition does not repeat its term.
  const alone = passage.kind === "definition" ? [own, context[0]] : [own];
  const covered = 0.4 * coverage(query, ...alone) + 0.6 * coverage(query, own, ...context);
  // The book puts a term in bold where it defines it.
  const bold = own.some(Boolean) ? passage.bold.map((term) => fit(book, query, term)) : [];
  const answers = covered + 0.2 * Math.max(0, ...bold) + (query.isPasted ? 1 : 0.6) * adjacent;
  return {
    passage,
    score: weight * answers,
    found: own.map((strength) => strength * Math.min(1, weight + 0.2)),
  };
}

/** Under a heading that asks the reader's question, the answer tends to come first.
 * @param {ReturnType<typeof judgePassage>[]} passages @param {number} named */
function passageToShow(passages, named) {
  const merits = passages.map(({ score }, position) => score * (1 + named / (position + 1.5)));
  return passages.at(merits.indexOf(Math.max(...merits)))?.passage;
}

/** How nearly the query is the section's heading, one of its labels, or a clause of either.
 * @param {Book} book @param {Query} query @param {Section} section */
function naming(book, query, { heading, labels, hasStockHeading }) {
  const fitOf = (/** @type {Text} */ name) => {
    if (!strengths(query, name).some(Boolean)) return 0;
    const clauses = name.text.split(CLAUSE_END).map((clause) => 0.9 * fit(book, query, clause));
    return Math.max(fit(book, query, name.text), ...clauses);
  };
  return Math.max(hasStockHeading ? 0 : fitOf(heading), ...labels.map((one) => 0.8 * fitOf(one)));
}
