// How much of a query a text has, and in which of its words.
import { joinSpans, spansOf, wholeRun } from "./marks.js";

/** @typedef {import("./query.js").Query} Query */
/** @typedef {import("./book.js").Book} Book */

const BY_ANOTHER_NAME = 0.85;
const IN_PIECES = 0.5;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** For each of the query's topics, how fully the text has it, from 0 to 1.
 * @param {Query} query @param {import("./book.js").Text & {formula?: boolean}} text */
export const strengths = ({ topics }, { phrase, terms, formula }) =>
  topics.map((topic) => {
    const has = (/** @type {string} */ term) => terms.has(term);
    if (topic.isCode) return Number(topic.names.some(has));
    if (phrase.includes(topic.phrase)) return 1;
    if (topic.names.some(has) || (topic.asksForFormula && formula)) return BY_ANOTHER_NAME;
    return (IN_PIECES * topic.parts.filter(has).length) / (topic.parts.length || 1);
  });

/** The share of the query's weight that some texts have between them.
 * @param {Query} query @param {number[][]} texts  The strengths of each. */
export function coverage({ topics }, ...texts) {
  const covered = topics.map(({ weight }, i) => weight * Math.max(...texts.map((one) => one[i])));
  return sum(covered) / sum(topics.map(({ weight }) => weight));
}

/** The share of the query's neighbouring words that are neighbours in the text too.
 * @param {Query} query @param {import("./book.js").Text} text */
export const adjacency = ({ pairs }, { content }) =>
  pairs.filter((pair) => pair.some((order) => content.includes(order))).length /
  (pairs.length || 1);

/** The words of a text, each with the topic that it stands for, if any.
 * @param {Book} book @param {Query} query @param {string} text */
export function matchedWords(book, { topics }, text) {
  const words = book.wordsOf(text);
  /** @type {(import("./query.js").Topic | undefined)[]} */
  const matched = words.map(() => undefined);
  const mentions = book.mentionsIn(words);
  for (const topic of topics) {
    for (const { from, to, entries } of mentions) {
      if (entries.some((entry) => topic.names.includes(entry))) matched.fill(topic, from, to);
    }
    words.forEach((_, from) => {
      const isHere = topic.stems.every((stem, i) => words[from + i]?.stem === stem);
      if (isHere) matched.fill(topic, from, from + topic.stems.length);
    });
  }
  return words.map((word, i) => ({ ...word, topic: matched[i] }));
}

/** What to mark in a text, as it is written there. A long query that it quotes is marked whole.
 * @param {Book} book @param {Query} query @param {string} text */
export function phrasesToMark(book, query, text) {
  const quoted = query.topics.length > 1 ? spansOf(text, [query.text]) : [];
  /** @type {import("./marks.js").Span[]} */
  const words = matchedWords(book, query, text)
    .filter(({ topic }) => topic)
    .map(({ start, end }) => wholeRun(text, [start, end]));
  return joinSpans(text, quoted.length ? quoted : words).map((span) => text.slice(...span));
}

/** How nearly a short text, such as a heading, says all of the query and nothing else.
 * @param {Book} book @param {Query} query @param {string} text */
export function fit(book, query, text) {
  const words = matchedWords(book, query, text).filter(({ filler }) => !filler);
  const matched = words.filter(({ topic }) => topic);
  const found = query.topics.map((one) =>
    Number(
      matched.some(({ topic }) => topic === one) || (one.isCode && text.includes(one.names[0])),
    ),
  );
  return matched.length && coverage(query, found) ** 2 * (matched.length / words.length) ** 0.7;
}
