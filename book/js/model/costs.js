// What the cost slider works out. A false alarm costs 1, and a right answer costs nothing.
/** @import { ScoredCase } from "./thresholds.js" */
import { countsAt } from "./thresholds.js";

/** @typedef {{score: number, frauds: number, honest: number}} Group  Payments with one score. */

export const USUAL_THRESHOLD = 0.5;

/** The costs of a miss that the slider offers. They run from flagging none to flagging all. */
export const MISS_COSTS = [0.1, 0.25, 0.5, 1, 2, 3, 4, 6, 9, 12, 19];

/** The threshold with the lowest expected cost, for calibrated scores. @param {number} missCost */
export const cheapestThreshold = (missCost) => 1 / (1 + missCost);

/** One case for each payment, frauds first. @param {Group} group @returns {ScoredCase[]} */
export const paymentsOf = ({ score, frauds, honest }) =>
  Array.from({ length: frauds + honest }, (_, i) => ({
    name: String(i + 1),
    score,
    isPositive: i < frauds,
  }));

/** The four counts at a threshold, and the total cost of its mistakes.
 * @param {ScoredCase[]} payments @param {number} threshold @param {number} missCost */
export function costAt(payments, threshold, missCost) {
  const counts = countsAt(payments, threshold);
  return { ...counts, total: counts.fp + missCost * counts.fn };
}
