// Boxes on a grid, and how IoU decides whether a detection matches a true box.
/** @import { Counts } from "./scores.js" */
import { divide } from "./scores.js";

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

export const GRID = { width: 30, height: 20 };
const SMALLEST = 2;
const LARGEST = 20; // leaves room beside the box for a finger to scroll the page

/** @param {number} value @param {number} low @param {number} high */
const wholeBetween = (value, low, high) => Math.max(low, Math.min(high, Math.round(value)));

/** @param {Box} box */
export const area = ({ width, height }) => width * height;

/** The part that two boxes share, which has no area if they are apart.
 * @param {Box} a @param {Box} b @returns {Box} */
export function intersection(a, b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const width = Math.max(0, Math.min(a.left + a.width, b.left + b.width) - left);
  const height = Math.max(0, Math.min(a.top + a.height, b.top + b.height) - top);
  return { left, top, width, height };
}

/** @param {Box} a @param {Box} b */
export function iou(a, b) {
  const shared = area(intersection(a, b));
  return divide(shared, area(a) + area(b) - shared);
}

/** @param {Box} truth @param {Box} detection @param {number} needed @returns {Counts} */
export const countsOfPair = (truth, detection, needed) =>
  iou(truth, detection).value >= needed ? { tp: 1, fp: 0, fn: 0 } : { tp: 0, fp: 1, fn: 1 };

/** The box after a move, kept on the grid.
 * @param {Box} box @param {number} right @param {number} down @returns {Box} */
export const moved = (box, right, down) => ({
  ...box,
  left: wholeBetween(box.left + right, 0, GRID.width - box.width),
  top: wholeBetween(box.top + down, 0, GRID.height - box.height),
});

/** The box after a move of its bottom right corner, kept on the grid.
 * @param {Box} box @param {number} right @param {number} down @returns {Box} */
export const resized = (box, right, down) => ({
  ...box,
  width: wholeBetween(box.width + right, SMALLEST, Math.min(LARGEST, GRID.width - box.left)),
  height: wholeBetween(box.height + down, SMALLEST, Math.min(LARGEST, GRID.height - box.top)),
});
