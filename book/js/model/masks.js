// Chapter 16's masks. A mask is a square grid, stored row by row.
/** @import { Counts, Outcome } from "./scores.js" */
import { divide, ratio } from "./scores.js";

/** @typedef {boolean[]} Mask */
/** @typedef {[row: number, column: number]} Place */

/** @param {Mask} truth @param {Mask} predicted @returns {Outcome[]} */
export const outcomesOf = (truth, predicted) =>
  truth.map((really, k) => (predicted[k] ? (really ? "tp" : "fp") : really ? "fn" : "tn"));

/** @param {Outcome[]} outcomes @returns {Counts} */
export function countPixels(outcomes) {
  /** @param {Outcome} name */
  const count = (name) => outcomes.filter((outcome) => outcome === name).length;
  return { tp: count("tp"), fp: count("fp"), fn: count("fn") };
}

/** @param {Counts} counts */
export const metricsOf = (counts) => ({
  precision: ratio(counts, "precision"),
  recall: ratio(counts, "recall"),
  dice: ratio(counts, "f1-score"),
  iou: divide(counts.tp, counts.tp + counts.fp + counts.fn),
});

/** Names the remark that fits these counts. @param {Counts} counts */
export function kindOfOverlap({ tp, fp, fn }) {
  if (!tp && !fp) return fn ? "no_prediction" : "both_empty";
  if (!tp) return fn ? "apart" : "no_truth";
  if (!fp) return fn ? "inside" : "perfect";
  return fn ? "partial" : "around";
}

/** The pixels on a straight line, ends included, so that a fast stroke leaves no gaps.
 * @param {Place} from @param {Place} to @returns {Place[]} */
export function line([row, column], to) {
  const [down, across] = [to[0] - row, to[1] - column];
  const steps = Math.max(Math.abs(down), Math.abs(across), 1);
  return Array.from({ length: steps + 1 }, (_, step) => [
    row + Math.round((down * step) / steps),
    column + Math.round((across * step) / steps),
  ]);
}

/** An SVG path round a mask, in which a pixel is one unit wide. @param {Mask} mask */
export function outline(mask) {
  const size = Math.sqrt(mask.length);
  /** @param {number} y @param {number} x */
  const has = (y, x) => x >= 0 && x < size && Boolean(mask[y * size + x]);
  let path = "";
  for (let y = 0; y <= size; y++) {
    for (let x = 0; x <= size; x++) {
      if (has(y, x) !== has(y - 1, x)) path += `M${x} ${y}h1`;
      if (has(y, x) !== has(y, x - 1)) path += `M${x} ${y}v1`;
    }
  }
  return path;
}
