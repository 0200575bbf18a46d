// Reading a query as a list of topics, each with a weight.
import { identifiersIn, phraseOf, termsOf } from "./words.js";

/** One thing that a query asks about: a word, a name from the glossary, or an identifier.
 * @typedef {object} Topic
 * @property {string[]} stems  As typed. An identifier has none, because its words are topics too.
 * @property {string} phrase
 * @property {string[]} parts  The index terms of its words.
 * @property {string[]} names  Index terms that stand for all of it, such as a glossary entry.
 * @property {number} emphasis  How much its kind of word matters.
 * @property {number} weight  The same, times how rare it is in the book.
 * @property {boolean} isCode
 * @property {boolean} asksForFormula */
/** @typedef {import("./words.js").Word} Word */
/** @typedef {ReturnType<typeof readQuery>} Query */

const LONGEST = 600; // characters. Of a longer paste, the end is kept
const TRACEBACK = /^.*(?=\b\w+(Error|Warning): )/s; // everything before the last message
// Filler that cannot be recognised word by word: "mean" is also a term.
const FILLER_PHRASES = [
  /(?<=\bwhat (do|does|did) .+ )(mean|stand for)\b/gi,
  /\bin (simple|plain|easy) (words|terms|english)\b/gi,
  /\bmy (model|classifier)\b/gi,
  /って(?=何|な[にん]|ど[うれのん]|[\s?]|$)/g,
];
// What people add to tell a web search their field. Here every page is in that field.
const FIELD = /\b(machine learning|ml|python|sklearn|scikit[ -]learn)\b(?!\.\w)|機械学習/gi;
const CUT_OFF = /(?<=\bat |@)\d+\b(?![.%])/gi; // the book says "precision at k" for any number
const CAMEL_CASE = /\b(?:[A-Z][a-z]+){2,}\b/g;
const ASKS_FOR_FORMULA = /^(formula|equation|calculat|comput|計算|算出|求$|[公数]?式)/;
const LATIN = /[a-z\d]/;
const CODE = /[a-z](\.[a-z]|\()/i;
const NUMBER_OR_HIRAGANA = /^[\d.\p{sc=Hira}]+$/u; // most words in hiragana are adverbs
const GLOSSARY_BONUS = 2; // a term is what a query is about, however often the book uses it
const RAREST = 3.5; // or one chance word would outweigh the rest of the query
const INCIDENTAL = 0.55; // the emphasis of a word that no heading has
const WEAK = 0.3;

/** @param {import("./book.js").Book} book @param {string} typed */
export function readQuery(book, typed) {
  const whole = typed.replace(TRACEBACK, "").slice(-LONGEST).normalize("NFKC");
  const { text, corrections } = corrected(book, inTheBooksWords(book, whole));
  const words = book.wordsOf(text);

  /** @type {Topic[]} */
  const topics = [];
  let next = 0;
  const addWordsUpTo = (/** @type {number} */ end) =>
    topics.push(...compoundsIn(words.slice(next, end)).flatMap((some) => sharedTopics(book, some)));
  for (const { from, to, entries } of book.mentionsIn(words)) {
    addWordsUpTo(from);
    topics.push(topic(book, words.slice(from, to), entries));
    next = to;
  }
  addWordsUpTo(words.length);
  for (const name of identifiersIn(text)) {
    const identifier = topic(book, [], [name]);
    // Where the book has zero_division, the words "zero" and "division" matter little.
    const spelled = phraseOf(book.wordsOf(name));
    const pieces = topics.filter(({ phrase }) => phrase !== spelled && spelled.includes(phrase));
    if (identifier.weight) pieces.forEach((piece) => soften(piece));
    topics.push(identifier);
  }

  const distinct = new Map(topics.map((one) => [one.phrase + one.names, one]));
  keepNamesApart([...distinct.values()]);
  const content = words.filter((word) => !word.filler);
  return {
    topics: [...distinct.values()].filter(({ weight }) => weight > 0),
    // Either order will do: "recall or precision" asks about "precision or recall".
    pairs: content
      .slice(1)
      .map((word, i) => [phraseOf([content[i], word]), phraseOf([word, content[i]])]),
    text: whole.trim(),
    isPasted: content.length > (CODE.test(text) ? 2 : 3),
    isBlank: topics.length === 0,
    corrections,
  };
}

/** @param {import("./book.js").Book} book @param {string} typed */
function inTheBooksWords({ index, wordsOf }, typed) {
  // A class that the book never uses, such as ConfusionMatrixDisplay, is searched for by its words.
  const apart = (/** @type {string} */ name) =>
    index.search(wordsOf(name)[0].stem).length ? name : name.replace(/\B(?=[A-Z])/g, " ");
  const text = FILLER_PHRASES.reduce((rest, filler) => rest.replace(filler, " "), typed)
    .replace(CUT_OFF, "k")
    .replace(CAMEL_CASE, apart);
  const narrower = text.replace(FIELD, " ");
  return wordsOf(narrower).some(({ filler }) => !filler) ? narrower : text;
}

/** @param {import("./book.js").Book} book @param {string} text */
function corrected(book, text) {
  const words = book.wordsOf(text);
  const mentions = book.mentionsIn(words);
  /** @type {Map<string, string>} */
  const corrections = new Map();
  // From the end, so that a replacement leaves the earlier offsets true.
  for (const [i, { plain, filler, start, end }] of [...words.entries()].reverse()) {
    const isName = mentions.some(({ from, to }) => from <= i && i < to);
    const isLabel = text[start - 1] === "'" && text[end] === "'"; // the reader's own, in an error
    const meant = !filler && !isName && !isLabel && book.correct(plain);
    if (!meant) continue;
    corrections.set(plain, meant);
    text = text.slice(0, start) + meant + text.slice(end);
  }
  return { text, corrections: [...corrections].reverse() };
}

/** Drops filler, and groups the Japanese words that nothing separates, such as 物体 and 検出.
 * @param {Word[]} words */
function compoundsIn(words) {
  /** @type {Word[][]} */
  const compounds = [];
  for (const word of words.filter(({ filler }) => !filler)) {
    const last = compounds.at(-1)?.at(-1);
    const continues = last?.end === word.start && !LATIN.test(last.plain + word.plain);
    if (continues) compounds.at(-1)?.push(word);
    else compounds.push([word]);
  }
  return compounds;
}

/** A compound is one idea, so its words share their weight, although each can be found alone.
 * @param {import("./book.js").Book} book @param {Word[]} compound */
function sharedTopics(book, compound) {
  const share = 1 / compound.length;
  return compound
    .map((word) => topic(book, [word], []))
    .map((one) => ({ ...one, emphasis: one.emphasis * share, weight: one.weight * share }));
}

/** A query with two names for one term asks how they relate, so neither stands in for the other.
 * @param {Topic[]} topics */
function keepNamesApart(topics) {
  const names = topics.flatMap((one) => one.names);
  for (const one of topics) {
    one.names = one.names.filter((name) => names.indexOf(name) === names.lastIndexOf(name));
  }
}

/** @param {Topic} topic */
const soften = (topic) => Object.assign(topic, { emphasis: WEAK, weight: topic.weight * WEAK });

/** @param {Word[]} words */
const plainly = (words) => words.map(({ plain }) => plain).join("");

/** A rare topic weighs more than a common one, and one that the book never has weighs nothing.
 * @param {import("./book.js").Book} book @param {Word[]} words @param {string[]} names
 * @returns {Topic} */
function topic({ index, headingTerms }, words, names) {
  const parts = termsOf(words);
  const sections = index.search((names.length ? names : parts).join(" ")).length;
  const rarity = sections && Math.min(RAREST, Math.log(1 + index.documentCount / sections));
  const isCode = words.length === 0;
  const asksForFormula = ASKS_FOR_FORMULA.test(plainly(words));
  const isSubject = !asksForFormula && parts.some((part) => headingTerms.has(part));
  let emphasis = names.length || isSubject ? 1 : INCIDENTAL;
  if (!names.length && NUMBER_OR_HIRAGANA.test(plainly(words))) emphasis = WEAK;
  return {
    stems: words.map(({ stem }) => stem),
    phrase: phraseOf(words),
    parts,
    names,
    emphasis,
    weight: emphasis * rarity + (names.length && !isCode ? GLOSSARY_BONUS : 0),
    isCode,
    asksForFormula,
  };
}
