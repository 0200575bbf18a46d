// Any paste or file → a report or a matrix, with what must be said and asked about it.
/** @import { Matrix, Report } from "../model/report.js" */
/** @import { View } from "./dialogue.js" */
/** @import { Grid, Kind, Table } from "./grids/grid.js" */
/** @import { Line } from "./lines.js" */
/** @import { OnProgress } from "./sources/text.js" */
import { cases, count, shortened } from "../model/format.js";
import { sum } from "../model/scores.js";
import { say, withCommas } from "../words.js";
import { candidatesIn, firstLine } from "./candidates.js";
import { Dialogue, InputProblem, excerpt, problem, problemAt } from "./dialogue.js";
import { foreignOutput } from "./foreign.js";
import { TOP_LINES, tableOf } from "./grids/grid.js";
import { MOST_CHARACTERS, MOST_LINES, hasGap, isLong } from "./lines.js";
import { readCases } from "./readings/cases.js";
import { readMatrix } from "./readings/matrix.js";
import { isSideways, readReport, upright } from "./readings/report.js";
import { open } from "./sources/source.js";

/** @typedef {{taken: string, content: Report | Matrix}} Result  `taken` says what the input was. */
/** @typedef {Pick<Dialogue, "choices" | "notes" | "warnings" | "view"> & {result?: Result, problem?: InputProblem}} Reading */

const CUT_SHORT = /^(\s*(\.{2,3}|[…·])){2,}\s*$|only showing top \d|\d more rows/;
/** @type {Kind[]} */
const KINDS = ["report", "matrix", "counts", "cases"];

/**
 * A reading has a result, or else a problem, which may be just that a choice is still to be made.
 * @param {string | Blob} input @param {Record<string, number>} [answers]
 * @param {OnProgress} [onProgress] @returns {Promise<Reading>}
 */
export async function read(input, answers, onProgress) {
  const dialogue = new Dialogue(answers);
  try {
    const result = await recognise(input, dialogue, onProgress);
    return { ...dialogue, result };
  } catch (error) {
    if (!(error instanceof InputProblem)) throw error;
    return { ...dialogue, problem: error };
  }
}

/** @param {string | Blob} input @param {Dialogue} dialogue @param {OnProgress} [onProgress] */
async function recognise(input, dialogue, onProgress) {
  const source = await open(input, dialogue, onProgress);
  const { best, lines, whole, block } = candidatesIn(source);
  if (!best.length) throw foreignOutput(lines) ?? nothingIn(source.text, lines);

  const found = chooseGrid(best, lines, dialogue);
  const kind = chooseKind(found, dialogue);
  const isOfLabels = kind === "counts" || kind === "cases";
  let taken = found;
  // Labels are read from the whole text and figures from a block, so a new kind may change the grid.
  if (kind && kind !== found.kind && found.separator && best.length === 1) {
    if (isOfLabels) taken = whole ?? found;
    else if (found.scan) taken = block ?? found;
  }
  const last = (taken.lines ?? taken.rows).at(-1)?.number ?? 0;
  const caption = best.length === 1 ? lines.find(({ number }) => number > last)?.text : undefined;
  const grid = laidOut({ ...taken, caption }, kind, dialogue);

  const table = tableOf(grid.rows, grid.header);
  /** @type {View} */
  const view = {
    grid,
    columns: [],
    rows: new Map(table.head && [[table.head, "header"]]),
    optional: [],
  };
  dialogue.view = view;
  if (grid.fault) throw grid.fault;
  if (!kind) throw found.doubt ?? new InputProblem();
  if (grid.note) dialogue.notes.push(grid.note);

  const result = isOfLabels
    ? await readCases(table, kind === "counts", dialogue, view)
    : readFigures(kind, table, dialogue, view);
  noteLinesLeftOut(
    best.map((each) => (each === found ? grid : each)),
    lines,
    dialogue,
  );
  return result;
}

/** @param {string} text @param {Line[]} lines */
function nothingIn(text, lines) {
  if (isLong(text))
    return problem("paste.too_much", {
      lines: count(MOST_LINES),
      characters: count(MOST_CHARACTERS),
    });
  return lines.length
    ? problemAt(lines[0], "paste.unknown")
    : problem(text.trim() ? "paste.nothing" : "paste.empty");
}

/** The only grid, or the one that the person picks. @param {Grid[]} grids @param {Line[]} lines
 * @param {Dialogue} dialogue */
function chooseGrid(grids, lines, dialogue) {
  if (grids.length === 1) return grids[0];
  const used = linesIn(grids);
  const options = grids.map((grid, i) => {
    const number = firstLine(grid);
    const title = lines.findLast((line) => line.number < number);
    const kind = grid.kind === "report" ? "report" : "matrix";
    const values = { index: i + 1, number, title: excerpt(title?.text ?? "", 40) };
    return say(title && !used.has(title.number) ? `ask.${kind}_titled` : `ask.${kind}`, values);
  });
  // A report is often printed with its matrix.
  const reports = grids.filter(({ kind }) => kind === "report");
  return grids[
    dialogue.ask("which", options, reports.length === 1 ? grids.indexOf(reports[0]) : undefined)
  ];
}

/** @param {Grid} grid @param {Dialogue} dialogue @returns {Kind | undefined} */
function chooseKind({ kind }, dialogue) {
  const options = KINDS.map((name) => say(`ask.kind_${name}`));
  return KINDS[dialogue.offer("kind", options, kind && KINDS.indexOf(kind)) ?? -1];
}

/** The grid with the header that the person picks, and with a row for each class if it is a report.
 * @param {Grid} grid @param {Kind | undefined} kind @param {Dialogue} dialogue @returns {Grid} */
function laidOut(grid, kind, dialogue) {
  const options = grid.rows
    .slice(0, TOP_LINES)
    .map(({ number, cells }) =>
      say("ask.header_row", { number, text: excerpt(cells.slice(0, 20).join("  "), 30) }),
    );
  // In JSON and in lists, the names are no row that could be mistaken.
  const isFixed = !grid.separator && grid.header === 0;
  const choice = isFixed
    ? 1
    : dialogue.ask("header", [say("ask.no_header"), ...options], (grid.header ?? -1) + 1);
  const header = choice ? choice - 1 : undefined;
  const table = tableOf(grid.rows, header);
  const gap = kind && gapIn(table, grid, kind);
  const chosen = {
    ...grid,
    header,
    fault: grid.fault ?? (gap && problemAt(gap, "paste.shortened")),
  };
  return kind === "report" && header !== undefined && isSideways(table)
    ? upright(chosen, header)
    : chosen;
}

/** The row that shows that part of a table was not printed. Among cases, dots may be a label or a
 * remark, unless they fill a printed row. @param {Table} table @param {Grid} grid @param {Kind} kind */
function gapIn({ head, body }, { separator }, kind) {
  const rows = head ? [head, ...body] : body;
  return kind === "report" || kind === "matrix"
    ? rows.find(({ cells, text }) => cells.some(hasGap) || text.endsWith(" \\"))
    : rows.find(({ text }) => [" ", "|"].includes(separator) && CUT_SHORT.test(text));
}

/** @param {"report" | "matrix"} kind @param {Table} table
 * @param {Dialogue} dialogue @param {View} view @returns {Result} */
function readFigures(kind, table, dialogue, view) {
  if (view.grid.scan && view.grid.rows.length >= TOP_LINES) throw problem("paste.long_table");
  /** @param {unknown[]} list */
  const classes = (list) => say("common.classes", { count: count(list.length) });
  if (kind === "report") {
    const content = readReport(table, dialogue, view);
    return { content, taken: say("paste.taken_report", { classes: classes(content.classes) }) };
  }
  const content = readMatrix(table, dialogue, view);
  return {
    content,
    taken: say("paste.taken_matrix", {
      classes: classes(content.names),
      cases: cases(sum(content.cells.flat())),
    }),
  };
}

/** @param {Grid[]} grids */
const linesIn = (grids) =>
  new Set(
    grids.flatMap(({ lines, rows, header }) =>
      (lines ?? rows.filter((row, i) => !row.isTitle || i > (header ?? Infinity))).map(
        ({ number }) => number,
      ),
    ),
  );

/** @param {Grid[]} grids @param {Line[]} lines @param {Dialogue} dialogue */
function noteLinesLeftOut(grids, lines, dialogue) {
  const { size } = dialogue.untickedRows();
  if (size) dialogue.warn("paste.unticked", { count: size });
  if (grids[0].scan) return;
  const used = linesIn(grids);
  for (const { number } of dialogue.view?.rows.keys() ?? []) used.add(number);
  const numbers = lines.map(({ number }) => number).filter((number) => !used.has(number));
  if (numbers.length)
    dialogue.note("paste.skipped", {
      count: numbers.length,
      numbers: withCommas(shortened(numbers, 5)),
    });
}
