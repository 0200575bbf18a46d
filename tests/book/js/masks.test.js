import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countPixels,
  kindOfOverlap,
  line,
  metricsOf,
  outcomesOf,
  outline,
} from "../../../book/js/model/masks.js";
import { say } from "../../../book/js/words.js";

// Every pair of masks of four pixels.
const MASKS = Array.from({ length: 16 }, (_, n) => [0, 1, 2, 3].map((k) => Boolean((n >> k) & 1)));
const PAIRS = MASKS.flatMap((truth) => MASKS.map((predicted) => [truth, predicted]));
const sizeOf = (mask) => mask.filter(Boolean).length;
const valuesOf = (counts) => Object.values(metricsOf(counts)).map(({ value }) => value);

test("the metrics agree with their definitions as overlaps of sets", () => {
  for (const [truth, predicted] of PAIRS) {
    const both = sizeOf(truth.map((really, k) => really && predicted[k]));
    const either = sizeOf(truth.map((really, k) => really || predicted[k]));
    const [real, said] = [sizeOf(truth), sizeOf(predicted)];
    const expected = [both / said, both / real, (2 * both) / (real + said), both / either];
    assert.deepEqual(valuesOf(countPixels(outcomesOf(truth, predicted))), expected);
  }
});

test("each remark is true of the masks that it is shown for", () => {
  const claims = {
    partial: ([p, r, dice, iou]) => p < 1 && r < 1 && dice > iou,
    inside: ([p, r]) => p === 1 && r < 1,
    around: ([p, r]) => p < 1 && r === 1,
    perfect: (all) => all.every((value) => value === 1),
    apart: (all) => all.every((value) => value === 0),
    no_prediction: ([p, , dice]) => Number.isNaN(p) && dice === 0,
    no_truth: ([, r, dice]) => Number.isNaN(r) && dice === 0,
    both_empty: (all) => all.every(Number.isNaN),
  };
  const seen = new Set();
  for (const [truth, predicted] of PAIRS) {
    const counts = countPixels(outcomesOf(truth, predicted));
    const kind = kindOfOverlap(counts);
    assert.ok(claims[kind](valuesOf(counts)), say(`mask.${kind}`));
    seen.add(kind);
  }
  assert.equal(seen.size, Object.keys(claims).length);
});

test("a fast stroke leaves no gaps", () => {
  assert.equal(line([3, 4], [2, 1]).join(" "), "3,4 3,3 2,2 2,1");
});

test("an outline goes round a mask, and not between its pixels or across the grid's edge", () => {
  assert.equal(outline([false, false, false, false]), "");
  assert.equal(outline([false, true, false, false]), "M1 0h1M1 0v1M2 0v1M1 1h1");
  assert.equal(outline([true, true, true, true]).match(/M/g).length, 8);
});
