// A score drawn as a stacked fraction, each count in the colour of its outcome.
/** @import { Counts, Ratio } from "../model/scores.js" */
/** @import { Content } from "./dom.js" */
import { result } from "../model/format.js";
import { COUNT_NAMES, TERMS, ratio } from "../model/scores.js";
import { say } from "../words.js";
import { html } from "./dom.js";

/** One count with its name above it. `outcome` chooses the colour.
 * @param {string} outcome @param {string} label @param {number} number */
export function chip(outcome, label, number, inNumerator = false) {
  const attributes = { class: inNumerator ? "chip numerator" : "chip", "data-outcome": outcome };
  return html("span", attributes, html("small", {}, label), " ", String(number));
}

/** @param {Content} top @param {Content} bottom */
const stack = (top, bottom) =>
  html("span", { class: "stack" }, html("span", {}, top), html("span", {}, bottom));

/** The fraction in chips, then in plain numbers, then as a decimal.
 * @param {Content} top @param {Content[]} terms @param {Ratio} ratio @param {number} digits */
function equation(top, terms, ratio, digits) {
  const bottom = terms.map((term, i) => [i > 0 && "+", term]);
  const plain = stack(String(ratio.top), String(ratio.bottom));
  const decimal = html("strong", {}, result(ratio, digits));
  return [stack(top, bottom), html("span", { class: "result" }, "=", plain, decimal)];
}

/** @param {Counts} counts @param {string} metric @param {number} digits */
export function drawScore(counts, metric, digits) {
  const times = TERMS[metric];
  /** @param {keyof Counts} name @param {boolean} inNumerator */
  const term = (name, inNumerator) => [
    times[name] > 1 && html("span", {}, `${times[name]} ×`),
    chip(name, name.toUpperCase(), counts[name], inNumerator),
  ];
  const bottom = COUNT_NAMES.filter((name) => times[name]).map((name) => term(name, false));
  return equation(term("tp", true), bottom, ratio(counts, metric), digits);
}

/** @param {Ratio} accuracy @param {number} digits */
export function drawAccuracy(accuracy, digits) {
  const [right, wrong] = [say("common.right"), say("common.wrong")];
  const { top, bottom } = accuracy;
  const terms = [chip("any", right, top), chip("any", wrong, bottom - top)];
  return equation(chip("any", right, top, true), terms, accuracy, digits);
}
