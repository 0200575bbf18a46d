import assert from "node:assert/strict";
import { test } from "node:test";
import { MISS_COSTS, cheapestThreshold, costAt, paymentsOf } from "../../../book/js/model/costs.js";

const FORTY = [1, 3, 6, 9].flatMap((frauds) =>
  paymentsOf({ score: frauds / 10, frauds, honest: 10 - frauds }),
);
const cheapest = (miss) => costAt(FORTY, cheapestThreshold(miss), miss);

test("a miss that costs 4 gives the counts and costs of chapter 11", () => {
  assert.deepEqual(cheapest(4), { tp: 18, fp: 12, fn: 1, tn: 9, total: 16 });
  assert.deepEqual(costAt(FORTY, 0.5, 4), { tp: 15, fp: 5, fn: 4, tn: 16, total: 21 });
});

test("at every stop, no other threshold is cheaper than the formula's", () => {
  for (const miss of MISS_COSTS) {
    const totals = [0, 0.2, 0.5, 0.8, 1].map((at) => costAt(FORTY, at, miss).total);
    assert.equal(cheapest(miss).total, Math.min(...totals));
  }
});

test("the stops flag every number of groups, from none to all four", () => {
  const flagged = MISS_COSTS.map(cheapest).map(({ tp, fp }) => tp + fp);
  assert.deepEqual([...new Set(flagged)], [0, 10, 20, 30, 40]);
});

test("a score on the threshold is flagged", () => {
  assert.equal(cheapest(9).fn, 0);
});
