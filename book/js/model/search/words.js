// Splitting text into words, in the same way for the book and for a query.
import { stemmer } from "stemmer";
import { japaneseSplitter, withoutLongVowel } from "./japanese.js";

/** @typedef {object} Word
 * @property {string} plain  In lower case and normal width, and without a Japanese ending.
 * @property {string} stem
 * @property {boolean} filler
 * @property {number} start
 * @property {number} end */

const WORD =
  /([\p{sc=Han}\p{sc=Kana}\p{sc=Hira}ー]+)|[\p{sc=Latn}\p{sc=Grek}\p{Nd}]+(?:\.\d+)?(?:['’][a-z]+)?/gu;
const CONTRACTION = /['’](s|re|ve|ll|d|m)$|['’]/; // Wilson's is Wilson, and can't is cant
const FILLER = new Set(
  `a about also am an and any are as at be been being between but by can could define definition
  did difference do does doesnt dont exactly example examples explain explained explanation for from get got had has
  have he her here his how i if in into is isnt it its just me meaning means meant might my need of
  on or our please really she should so some tell than that the their them then there these they
  this those to understand us use used using versus very vs want was we were what whats when where
  which who why will with would you your`.split(/\s+/),
);
const NUMBERS = "two three four five six seven eight nine ten".split(" ");
// An argument or function as it is written in code, such as zero_division or labels=.
const IDENTIFIER = /\b[a-z][a-z\d]*(?:_[a-z\d]+)+|(?<!\w)[a-z]{2,}=/gi;

/** @type {Map<string, string>} */
const stems = new Map(NUMBERS.map((word, i) => [word, String(i + 2)]));

/** Cached, because the book repeats a few thousand words. @param {string} word */
export function stemOf(word) {
  let stem = stems.get(word);
  if (stem === undefined) stems.set(word, (stem = stemmer(withoutLongVowel(word))));
  return stem;
}

/** @param {string} word @param {number} start @returns {Word} */
function latinWord(word, start) {
  const plain = word.normalize("NFKC").toLowerCase().replace(CONTRACTION, "");
  return { plain, stem: stemOf(plain), filler: FILLER.has(plain), start, end: start + word.length };
}

/** @param {string[]} names  The glossary's. @param {string} book  All of its text.
 * @returns {(text: string) => Word[]} */
export function wordSplitter(names, book) {
  const japaneseWords = japaneseSplitter(names, book);
  return (text) =>
    [...text.matchAll(WORD)].flatMap(({ 0: run, 1: isJapanese, index }) =>
      isJapanese ? japaneseWords(run, index) : latinWord(run, index),
    );
}

/** @param {string} text */
export const identifiersIn = (text) => text.toLowerCase().match(IDENTIFIER) ?? [];

/** The index terms of some words. @param {Word[]} words */
export const termsOf = (words) => words.filter(({ filler }) => !filler).map(({ stem }) => stem);

/** The stems as one string, in which `includes` finds a phrase. @param {Word[]} words */
export const phraseOf = (words) => ` ${words.map(({ stem }) => stem).join(" ")} `;
