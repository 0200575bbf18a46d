import assert from "node:assert/strict";
import { test } from "node:test";
import { countsOfPair, iou, moved, resized } from "../../../book/js/model/overlap.js";
import { seeded } from "../../../book/js/model/practice/random.js";

const TRUTH = { left: 10, top: 5, width: 10, height: 10 };

const squaresOf = ({ left, top, width, height }) =>
  Array.from(
    { length: width * height },
    (_, k) => `${left + (k % width)},${top + Math.floor(k / width)}`,
  );

test("IoU is the squares in both boxes over the squares in either", () => {
  const random = seeded(0);
  const step = () => 24 * random() - 12;
  for (let k = 0; k < 300; k++) {
    const box = resized(moved(TRUTH, step(), step()), step(), step());
    const [ours, theirs] = [squaresOf(box), squaresOf(TRUTH)];
    const { top, bottom } = iou(TRUTH, box);
    assert.equal(top, ours.filter((square) => theirs.includes(square)).length);
    assert.equal(bottom, new Set([...ours, ...theirs]).size);
  }
});

test("an IoU on the threshold is a match, and one below it is two mistakes", () => {
  assert.deepEqual(countsOfPair(TRUTH, { ...TRUTH, width: 5 }, 0.5), { tp: 1, fp: 0, fn: 0 });
  assert.deepEqual(countsOfPair(TRUTH, { ...TRUTH, width: 4 }, 0.5), { tp: 0, fp: 1, fn: 1 });
});

test("a box stays on the grid, and keeps an area", () => {
  assert.deepEqual(moved(TRUTH, 99, -99), { ...TRUTH, left: 20, top: 0 });
  assert.deepEqual(moved(TRUTH, -99, 99), { ...TRUTH, left: 0, top: 10 });
  assert.deepEqual(resized(TRUTH, 99, 99), { ...TRUTH, width: 20, height: 15 });
  assert.deepEqual(resized(TRUTH, -99, -99), { ...TRUTH, width: 2, height: 2 });
});
