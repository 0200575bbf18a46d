// What "Read your report" shows for a report or a matrix: first what is wrong, then the tables.
/** @import { Matrix, Report } from "../../model/report.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Warning } from "../../paste/dialogue.js" */
import { LARGEST_COUNT } from "../../model/format.js";
import { markdownOf } from "../../model/markdown.js";
import { aboutCounts, aboutMistakes, aboutRows } from "../../model/overview.js";
import { MOST_EDITABLE, reportOfMatrix } from "../../model/report.js";
import { secondLook } from "../../model/review.js";
import { InputProblem } from "../../paste/dialogue.js";
import { fragmentOf } from "../../paste/link.js";
import { gap, say } from "../../words.js";
import { button, fill, html, refill } from "../dom.js";
import { explorer, matrixExplorer } from "../explorer.js";
import { countsTable } from "./counts-table.js";
import { editsFor, turned } from "./edits.js";
import { intervals } from "./intervals.js";
import { share } from "./share.js";

/**
 * @param {Report | Matrix} content @param {Warning[]} warnings  About the input itself.
 * @param {Edits | undefined} edits  Those made earlier, perhaps to another matrix.
 * @param {(edits: Edits | undefined, fragment: string | undefined) => void} onChange
 */
export function result(content, warnings, edits, onChange) {
  const kept = "cells" in content && isEditable(content) ? editsFor(edits, content) : undefined;
  const doubts = warnings.map(({ key, values }) => say(key, values));
  const changes = html("p", { role: "status" });
  const [findings, tables, estimates] = [
    html("ul", { class: "findings" }),
    html("div"),
    html("div"),
  ];
  const overview = html("p", { class: "overview" });
  /** @type {{report: Report, signs: string[], matrix?: Matrix}} */
  let shown;
  const sharing = share(
    () => markdownOf(shown.report, [...doubts, ...shown.signs], shown.matrix),
    () => fragmentOf(shown.report, shown.matrix, warnings),
  );

  /** Brings everything round the explorer up to date. @param {Report} report @param {Matrix} [matrix] */
  function describe(report, matrix) {
    const signs = secondLook(report);
    if (!signs.length) signs.push(say("review.all_clear"));
    // A matrix that is too large to show still knows its mistakes.
    if ("cells" in content) signs.push(...aboutMistakes(matrix ?? content));
    shown = { report, matrix, signs };
    refill(
      findings,
      shown.signs.map((sign) => html("li", {}, sign)),
    );
    refill(overview, [...aboutRows(report), ...aboutCounts(report)].join(gap()));
    refill(estimates, intervals(report));
    sharing.clear();
    onChange(kept, shortFragment(report, matrix, warnings));
  }

  /** @param {Report} report */
  function showReport(report) {
    refill(tables, explorer(countsTable(report), report).element);
    describe(report);
  }

  /** @param {Matrix} read @param {Edits} edits */
  function showMatrix(read, edits) {
    const names = edits.names ?? read.names;
    const grid = matrixExplorer(names, turned(edits.original, edits), (cells, report) => {
      edits.corrected = turned(cells, edits);
      const isCorrected = String(edits.corrected) !== String(edits.original);
      refill(
        changes,
        edits.isSwapped && say("reader.swapped") + gap(),
        isCorrected && say("reader.corrected"),
      );
      describe(report, { names, cells });
    });
    refill(tables, grid.element);
    grid.setCells(turned(edits.corrected, edits));
  }

  if (!("cells" in content)) showReport(content);
  else if (kept) showMatrix(content, kept);
  else showReport(reportOfMatrix(content.names, content.cells));
  return [
    doubts.length > 0 &&
      html(
        "ul",
        { class: "warnings" },
        doubts.map((doubt) => html("li", {}, doubt)),
      ),
    html("p", { class: "verdict" }, say("reader.findings")),
    findings,
    overview,
    kept &&
      "cells" in content && [
        matrixTools(content.names, kept, () => showMatrix(content, kept)),
        changes,
      ],
    tables,
    estimates,
    sharing.element,
  ];
}

/** @param {Matrix} matrix */
const isEditable = ({ names, cells }) =>
  names.length <= MOST_EDITABLE && cells.flat().every((count) => count <= LARGEST_COUNT);

/** The result as a link, unless it is too long for one.
 * @param {Report} report @param {Matrix | undefined} matrix @param {Warning[]} warnings */
function shortFragment(report, matrix, warnings) {
  try {
    return fragmentOf(report, matrix, warnings);
  } catch (error) {
    if (error instanceof InputProblem) return undefined;
    throw error;
  }
}

/** Renames the classes, or swaps rows for columns.
 * @param {string[]} read  The names as they were read. @param {Edits} edits @param {() => void} show */
function matrixTools(read, edits, show) {
  const problem = html("p", { class: "problem", role: "alert" });
  const quoted = (edits.names ?? read).map((name) => (/[,、，]/.test(name) ? `"${name}"` : name));
  const field = html("input", { type: "text", spellcheck: false, value: quoted.join(", ") });
  field.addEventListener("change", () => {
    const parts = field.value.match(/\s*"[^"]*"|[^,、，]+/g) ?? [];
    const names = parts.map((part) => part.trim().replace(/^"(.*)"$/, "$1")).filter(Boolean);
    const size = read.length;
    const fits = names.length === size && new Set(names).size === size;
    problem.textContent = fits ? "" : say("reader.wrong_names", { size });
    if (!fits) return;
    edits.names = names;
    show();
  });

  const swap = button(say("reader.swap"), () => {
    edits.isSwapped = !edits.isSwapped;
    fill(swap, { "aria-pressed": edits.isSwapped });
    show();
  });
  fill(swap, { "aria-pressed": edits.isSwapped });
  const names = html("label", {}, say("reader.names"), field);
  return [html("div", { class: "tools" }, names, swap), problem];
}
