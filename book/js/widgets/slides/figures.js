// The figures that a slide can ask for. Each takes its data from the slide's table.
/** @import { Matrix } from "../../model/report.js" */
import { explain } from "../../model/explanations.js";
import { fixed } from "../../model/format.js";
import { reportOfMatrix, rowsOf, summaryRow } from "../../model/report.js";
import { sum } from "../../model/scores.js";
import { say } from "../../words.js";
import { testGame } from "../be-the-test.js";
import { html, refill, textsOfRows } from "../dom.js";
import { livePanel } from "../live-panel.js";
import { reportTable } from "../report-table.js";
import { thresholdFigure } from "../threshold-slider.js";
import { boxesOf, equationOf } from "./boxes.js";
import { ownExample } from "./own-example.js";

/** @typedef {Record<string, string | undefined>} Settings  Those of the figure and of its slide. */

// parseFloat, because an untranslated row ends with a mark.
/** @param {string[][]} rows @returns {Matrix} */
const matrixOf = (rows) => ({
  names: rows.map(([name]) => name),
  cells: rows.map(([, ...counts]) => counts.map(parseFloat)),
});

/** @param {string} list */
const numbersIn = (list) => list.match(/\d+(\.\d+)?/g) ?? [];

/** A class has one row, so a row that awaits its translation cannot split a class in two.
 * @param {string[][]} rows */
const patientsOf = (rows) =>
  rows.flatMap(([truth, names, scores]) =>
    numbersIn(names).map((name, i) => ({ name, truth, score: Number(numbersIn(scores)[i]) })),
  );

/** A slide counts its table's rows from 1. With no positive class, this is -1.
 * @param {Settings} settings */
const positiveOf = ({ positive }) => Number(positive ?? 0) - 1;

/** @param {string[][]} rows @param {Settings} settings */
function boxes(rows, settings) {
  const [matrix, positive, { metric }] = [matrixOf(rows), positiveOf(settings), settings];
  const look = { faces: settings.example === "photos", plain: "plain" in settings };
  return html(
    "div",
    { class: "interactive" },
    boxesOf(matrix, positive, metric, look),
    metric && "worked" in settings && equationOf(matrix, positive, metric),
  );
}

/** A report whose numbers can be selected. Its counts are fixed, as the slide may quote them.
 * @param {string[][]} rows @param {Settings} settings */
function report(rows, settings) {
  const matrix = matrixOf(rows);
  const whole = reportOfMatrix(matrix.names, matrix.cells);
  const [table, side, panel] = [reportTable(whole, select), html("div"), livePanel()];

  /** @param {number} index @param {string} column */
  function select(index, column) {
    const row = rowsOf(whole)[index];
    const positive = whole.classes.indexOf(row);
    const metric = row.kind === "accuracy" ? "accuracy" : column === "support" ? "recall" : column;
    table.update(whole, row, column);
    refill(side, boxesOf(matrix, positive, metric));
    refill(panel, explain(whole, row, column)[0]);
  }

  select(positiveOf(settings), settings.metric ?? "precision");
  return html("div", { class: "interactive explorer" }, table.element, side, panel);
}

/** Chapter 5's bars: a class's F1 is its bar's height, and its weight is the width.
 * @param {string[][]} rows @param {Settings} settings */
function averages(rows, { average }) {
  const { names, cells } = matrixOf(rows);
  const whole = reportOfMatrix(names, cells);
  const kind = average === "macro" ? "macro" : "weighted";
  const weights = whole.classes.map(({ values }) => (kind === "macro" ? 1 : values.support));
  const bars = whole.classes.map(({ values }, i) =>
    html("span", { style: `flex: ${weights[i]}; --score: ${values["f1-score"]}` }),
  );
  const legend = whole.classes.map(({ name, printed }, i) => {
    const weight = `${weights[i]}/${sum(weights)}`;
    return html("li", {}, say("slides.bar", { name, score: printed["f1-score"], weight }));
  });
  const score = summaryRow(whole, kind)?.values["f1-score"] ?? 0;
  const line = html("b", {}, say(`slides.${kind}`, { score: fixed(score, 2) }));
  const chart = html("div", { class: "bars", style: `--score: ${score}` }, bars, line);
  return html("div", {}, chart, html("ul", {}, legend));
}

/** @type {Record<string, (rows: string[][], settings: Settings) => HTMLElement>} */
const FIGURES = {
  boxes,
  report,
  averages,
  own: (rows, settings) => ownExample(matrixOf(rows), positiveOf(settings)),
  game: (rows, { flagged }) => testGame(patientsOf(rows), rows[0][0], Number(flagged ?? 0)),
  threshold: (rows, { at }) => thresholdFigure(patientsOf(rows), rows[0][0], Number(at)),
};

/** @param {HTMLElement} placeholder @param {HTMLElement} slide */
export function drawFigure(placeholder, slide) {
  const settings = { ...slide.dataset, ...placeholder.dataset };
  const kind = String(settings.figure);
  const figure = FIGURES[kind](textsOfRows(slide, "[data-figure] tbody tr"), settings);
  // A still cannot be changed, because the words beside it describe it.
  if ("still" in settings) {
    for (const control of figure.querySelectorAll("input, button")) {
      control.setAttribute("disabled", "");
    }
  }
  const attributes = {
    class: "picture",
    "data-kind": kind,
    "data-still": "still" in settings,
    "data-worked": Boolean(slide.querySelector("[data-worked]")), // in any step
  };
  return html("div", attributes, figure);
}
