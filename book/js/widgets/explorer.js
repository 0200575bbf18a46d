// The report explorer: a report, the counts behind it, and the working for the selected number.
/** @import { Report, Row } from "../model/report.js" */
import { reportOfMatrix, rowsOf } from "../model/report.js";
import { gap, say } from "../words.js";
import { frame, html, refill, textsOfRows } from "./dom.js";
import { matrixGrid } from "./matrix-grid.js";
import { reportTable } from "./report-table.js";
import { shownName } from "./stills.js";
import { working } from "./working.js";

/**
 * @typedef {object} Source  What shows the counts: a matrix, or a table of TP, FP and FN.
 * @property {HTMLElement} element
 * @property {(report: Report, row: Row, column: string) => void} light
 */

/** `select(index, column)` selects a number, where `index` counts the report's rows from the top.
 * @param {Source} source @param {Report} report */
export function explorer(source, report) {
  // Open on the lowest precision, which is the figure a reader is most likely to question.
  const precisions = report.classes.map((row) => row.values.precision || 0);
  let selection = { index: precisions.indexOf(Math.min(...precisions)), column: "precision" };

  const table = reportTable(report, select);
  const panel = html("div", { class: "working", "aria-live": "polite", "aria-atomic": true });

  /** @param {number} index @param {string} column */
  function select(index, column) {
    selection = { index, column };
    show(report);
  }

  /** @param {Report} latest */
  function show(latest) {
    report = latest;
    const [row, column] = [rowsOf(report)[selection.index], selection.column];
    table.update(report, row, column);
    source.light(report, row, column);
    refill(panel, working(report, row, column));
  }

  show(report);
  const element = frame(
    "explorer",
    say("explorer.name"),
    html("div", { class: "side-by-side" }, source.element, table.element),
    panel,
    html(
      "p",
      { class: "hint" },
      [say("explorer.hint"), gap()],
      html("span", { class: "after-edits" }, say("explorer.hint_moved"), gap()),
      html("span", { class: "keys" }, say("explorer.hint_keys")),
    ),
  );
  return { element, show, select };
}

/**
 * An explorer for a matrix that the reader can edit, with the truth in rows.
 * `onChange(cells, report)` is called after each edit, and after `setCells(cells)`.
 * @param {string[]} names @param {number[][]} cells
 * @param {(cells: number[][], report: Report) => void} [onChange]
 */
export function matrixExplorer(names, cells, onChange) {
  const grid = matrixGrid(names, cells, (edited) => {
    const report = reportOfMatrix(names, edited);
    show(report);
    onChange?.(edited, report);
  });
  const { element, show, select } = explorer(grid, reportOfMatrix(names, cells));
  return { element, select, setCells: grid.setCells };
}

/** The explorer for a notebook cell that shows a `ConfusionMatrix`. @param {HTMLElement} output */
export function explorerOfOutput(output) {
  const rows = textsOfRows(output, "table.confusion-matrix tbody tr");
  const names = rows.map(([name]) => shownName(output, name));
  const cells = rows.map(([, ...counts]) => counts.map(Number));
  return matrixExplorer(names, cells).element;
}
