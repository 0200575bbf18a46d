// A widget takes its data from a still picture or table, which it stands in for on a screen.
/** @import { Case } from "../model/verdicts.js" */
import { html, shownText, textsOfRows } from "./dom.js";

/** Makes a widget that gives way to its still when the page is printed.
 * @param {(still: HTMLElement) => Element} make */
export const withStill = (make) => (/** @type {HTMLElement} */ still) =>
  html("div", { class: "with-still" }, make(still), still.cloneNode(true));

/** A chapter hides its instructions for a widget, because a notebook has no widgets.
 * @param {HTMLElement} instructions */
export function showInstructions(instructions) {
  instructions.hidden = false;
  return instructions;
}

/** The value in a cell's tag, such as "sick" in positive-sick.
 * @param {HTMLElement} output @param {string} name */
export const tagValue = (output, name) =>
  output.closest(".cell")?.className.match(`\\btag_${name}-(\\S+)`)?.[1] ?? "";

/** A class, such as "sick", as the output's table shows it in this edition.
 * @param {HTMLElement} output @param {string} name */
export function shownName(output, name) {
  const cell = output.querySelector(`[data-name="${CSS.escape(name)}"]`);
  return cell ? shownText(cell) : name;
}

/** @param {HTMLElement} output */
export const positiveOf = (output) => shownName(output, tagValue(output, "positive"));

/** The rows of a DataFrame with the columns `truth` and, if it has one, `predicted`.
 * @param {HTMLElement} output @returns {Case[]} */
export function casesOf(output) {
  const [header, ...rows] = textsOfRows(output, "thead tr:first-child, tbody tr");
  const [truth, predicted] = ["truth", "predicted"].map((column) => header.indexOf(column));
  return rows.map((row) => ({
    name: row[0],
    truth: shownName(output, row[truth]),
    predicted: shownName(output, row[predicted]),
  }));
}
