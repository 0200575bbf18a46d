// A confusion matrix with a dot for each case, and the fraction that it gives.
/** @import { Matrix } from "../../model/report.js" */
import { TERMS, divide, oneVsRest, sum } from "../../model/scores.js";
import { outcomeOf } from "../../model/verdicts.js";
import { say } from "../../words.js";
import { caseBoxes, outcomeName } from "../case-boxes.js";
import { html } from "../dom.js";
import { drawAccuracy, drawScore } from "../fractions.js";
import { face } from "../photos.js";

const MOST_DOTS = 200; // in one box. More could not be seen from the back of a room
const SHAPE = 3 / 7; // the room for dots in a box: its height divided by its width

/** The fewest columns in which some dots fit a box. @param {number} dots */
function columnsFor(dots) {
  let columns = 7;
  while (Math.ceil(dots / columns) / columns > SHAPE) columns++;
  return columns;
}

/** Draws a mark for each case, or a bar in each box if there are too many cases.
 * @param {number[][]} cells @param {Element[][]} boxes */
export function drawCases(cells, boxes, hasFaces = false) {
  const most = Math.max(...cells.flat());
  /** @param {number} count @param {number} row */
  function picture(count, row) {
    if (most > MOST_DOTS) {
      return html("div", { class: "cases many", style: `--share: ${(100 * count) / most}%` });
    }
    const marks = Array.from({ length: count }, () => (hasFaces ? face(row) : html("i")));
    const style = `--columns: ${hasFaces ? 3 : columnsFor(most)}`;
    return html("div", { class: "cases", style }, marks);
  }
  cells.forEach((row, i) =>
    row.forEach((count, j) => boxes[i][j].lastElementChild?.replaceWith(picture(count, i))),
  );
}

/** The outcome of the box in row i and column j, when class number `positive` is positive.
 * @param {number} i @param {number} j @param {number} positive */
export const outcomeAt = (i, j, positive) =>
  outcomeOf({ truth: String(i), predicted: String(j) }, String(positive));

/**
 * With a `metric`, only the boxes that it counts are lit. `plain` boxes have no technical names.
 * @param {Matrix} matrix @param {number} positive  The number of a class, or -1 for none.
 * @param {string} [metric]
 */
export function boxesOf({ names, cells }, positive, metric, { faces = false, plain = false } = {}) {
  const { element, boxes, label } = caseBoxes(names, () => []);
  element.classList.toggle("photos", faces);
  element.style.setProperty("--classes", String(names.length));
  drawCases(cells, boxes, faces);
  cells.forEach((row, i) =>
    row.forEach((count, j) => {
      if (metric === "accuracy") {
        const verdict = html("small", {}, say(i === j ? "common.right" : "common.wrong"));
        label(i, j, i === j ? "any" : "", verdict, count);
      } else if (positive < 0) {
        label(i, j, "", "", count);
      } else {
        const outcome = outcomeAt(i, j, positive);
        const isCounted = !metric || (outcome !== "tn" && TERMS[metric][outcome] > 0);
        const name =
          isCounted && (plain ? say(`photos.${metric}_${outcome}`) : outcomeName(outcome));
        label(i, j, isCounted ? outcome : "", name, count);
        boxes[i][j].classList.toggle("uncounted", !isCounted);
      }
    }),
  );
  return element;
}

/** @param {Matrix} matrix @param {number} positive @param {string} metric */
export function equationOf({ cells }, positive, metric) {
  const drawn =
    metric === "accuracy"
      ? drawAccuracy(divide(sum(cells.map((row, i) => row[i])), sum(cells.flat())), 2)
      : drawScore(oneVsRest(cells, positive), metric, 2);
  const heading = html(
    "strong",
    { class: "name" },
    say(metric === "f1-score" ? "slides.f1" : `common.${metric}`),
  );
  return html("div", { class: "equation" }, heading, drawn);
}
