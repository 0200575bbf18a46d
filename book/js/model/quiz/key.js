// What a marker needs to know about one question.
import { say, withCommas } from "../../words.js";
import { fixed, fraction } from "../format.js";
import { acceptedRange } from "./lms/range.js";

/** @import { Answer, Question } from "../practice/question.js" */

const ORDER = new Intl.Collator("en", { numeric: true });

/** The letter of an option. @param {number} index */
export const letterOf = (index) => String.fromCharCode(65 + index);

/** The book rounds 5/8 to 0.62, as Python does, but most students round it to 0.63.
 * @param {number} value */
const roundings = (value) => [fixed(value, 2), (Math.round(value * 100 + 1e-7) / 100).toFixed(2)];

/**
 * The ways in which a student would write an answer, the book's own first. Scores above 1 are left
 * out, because a student who gets one starts again.
 * @param {Question} question
 * @param {Answer} answer
 */
function spellings({ form, choices }, answer) {
  if (choices) return [letterOf(choices.indexOf(answer))];
  if (form === "count") return answer.values.map(String);
  return [...new Set(answer.values.filter((value) => value <= 1).flatMap(roundings))];
}

/** The range that Moodle and Canvas accept, if it holds more than one number.
 * @param {Question} question */
function rangeOf(question) {
  const { low, high } = acceptedRange(question);
  /** @param {number} end */
  const written = (end) => end.toFixed(3).replace(/0$/, "");
  return low < high ? say("quiz.key.range", { low: written(low), high: written(high) }) : undefined;
}

/** The exact answer alone, which has two roundings if it is a tie. @param {Question} question */
function writtenRight(question) {
  const { right, form } = question;
  return form === "score" ? [...new Set(roundings(right.values[0]))] : spellings(question, right);
}

/** @param {Question} question */
export const rightAnswer = (question) => ({
  written: withCommas(writtenRight(question)),
  fraction: question.ratio && fraction(question.ratio),
  accepted: question.choices ? undefined : rangeOf(question),
});

/** Where the right method leads after rounding too early, if that loses the mark.
 * @param {Question} question @returns {Answer} */
function roundedEarly(question) {
  const { low, high } = acceptedRange(question);
  const values = (question.tooRough ?? []).filter((value) =>
    roundings(value).every((written) => Number(written) < low || Number(written) > high),
  );
  return { ...question.right, values, why: say("practice.again.rounded") };
}

/** In order of size or letter, so that a marker can find a student's answer quickly.
 * @param {Question} question */
export const wrongAnswers = (question) =>
  [...question.mistakes, ...(question.tooRough ? [roundedEarly(question)] : [])]
    .map((mistake) => ({ mistake, written: spellings(question, mistake).sort(ORDER.compare) }))
    .filter(({ written }) => written.length)
    .sort((a, b) => ORDER.compare(a.written[0], b.written[0]));
