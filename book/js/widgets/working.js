// The panel under a report that shows the working for the selected number.
/** @import { Report, Row } from "../model/report.js" */
import { averageName, cellName, explain, partsOf } from "../model/explanations.js";
import { called, plain, worked } from "../model/format.js";
import { ratioOf } from "../model/report.js";
import { pieces, say } from "../words.js";
import { html, table } from "./dom.js";
import { drawAccuracy, drawScore } from "./fractions.js";

/** @param {Report} report @param {Row} row @param {string} column */
export function working(report, row, column) {
  const [arithmetic, ...meaning] = explain(report, row, column);
  const isAverage = ["macro", "weighted"].includes(row.kind) && column !== "support";
  const drawn = drawFraction(report, row, column);
  return [
    html("p", { class: "title" }, title(row, column)),
    isAverage && partsTable(report, row, column),
    // A screen reader is given the line of text in place of the drawing.
    drawn && html("div", { class: "equation", "aria-hidden": true }, drawn),
    html("p", { class: drawn ? "arithmetic visually-hidden" : "arithmetic" }, arithmetic),
    meaning.map((line) => html("p", { class: "meaning" }, line)),
  ];
}

/** @param {Row} row @param {string} column */
function title({ kind, name }, column) {
  if (kind !== "class") {
    const score = kind === "accuracy" ? say("common.accuracy") : averageName(name, column);
    return html("strong", {}, column === "support" ? say("explorer.total_support") : score);
  }
  // "0 precision" would read as a score of 0.
  const subject = /^[\d.-]+$/.test(name) ? say("common.class", { name }) : name;
  const score = html("strong", {}, cellName(subject, column));
  if (column === "support") return score;
  return pieces("explorer.title", { score, name: new Text(called(name)) });
}

/** @param {Report} report @param {Row} row @param {string} column */
function drawFraction(report, row, column) {
  const ratio = column !== "support" && ratioOf(row, column);
  if (!ratio || !row.counts) return undefined;
  if (row.kind === "accuracy") return drawAccuracy(ratio, report.digits);
  return drawScore(row.counts, column, report.digits);
}

/** @param {Report} report @param {Row} row @param {string} column */
function partsTable(report, row, column) {
  const { parts, divisor } = partsOf(report, row, column);
  const rows = parts.map(({ name, ratio, term, weight }) => {
    const bar = html("span", { class: "weight", style: `--share: ${(100 * weight) / divisor}%` });
    const share = [weight, divisor].map(plain).join("/");
    const score = ratio ? worked(ratio, report.digits) : term;
    return [name, [html("td", {}, score), html("td", {}, share, bar)]];
  });
  return table(
    "parts",
    say("explorer.parts"),
    [say(`column.${column}`), say("explorer.weight")],
    rows,
  );
}
