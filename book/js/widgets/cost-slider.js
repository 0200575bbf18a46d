// The cost slider, made from a DataFrame with the columns `score`, `frauds` and `honest`.
// The cell's second tag, miss-<cost>, gives the cost of a miss that it opens on.
/** @import { Group } from "../model/costs.js" */
import {
  MISS_COSTS,
  USUAL_THRESHOLD,
  cheapestThreshold,
  costAt,
  paymentsOf,
} from "../model/costs.js";
import { fixed, plain } from "../model/format.js";
import { ascending, outcomeAt } from "../model/thresholds.js";
import { say, withCommas } from "../words.js";
import { frame, html, refill, textsOfRows } from "./dom.js";
import { rangeInput } from "./dragging.js";
import { tagValue } from "./stills.js";

/** @param {HTMLElement} output @returns {Group[]} */
function readGroups(output) {
  const [header, ...rows] = textsOfRows(output, "thead tr:first-child, tbody tr");
  return rows.map((row) => {
    const columns = ["score", "frauds", "honest"];
    const [score, frauds, honest] = columns.map((name) => Number(row[header.indexOf(name)]));
    return { score, frauds, honest };
  });
}

/** @param {number} threshold */
const rounded = (threshold) => plain(Number(fixed(threshold, 2)));

/** A group's payments, standing at their score on the axis.
 * @param {Group} group @param {number} threshold */
function drawGroup(group, threshold) {
  const isFlagged = group.score >= threshold;
  const marks = paymentsOf(group).map((payment) => {
    const outcome = outcomeAt(payment, threshold);
    return html("span", { "data-outcome": outcome }, outcome.toUpperCase());
  });
  return html(
    "div",
    { class: isFlagged ? "group flagged" : "group", style: `--at: ${group.score}` },
    html("b", {}, say(isFlagged ? "costs.flag" : "costs.pass")),
    html("div", { class: "payments" }, marks),
    html("small", {}, say("costs.score", { score: group.score })),
  );
}

/** The cost at one threshold, as a sum and as a bar. A cost of `longest` fills the bar.
 * @param {string} name @param {ReturnType<typeof costAt>} cost @param {number} missCost
 * @param {number} longest */
function drawCost(name, { fp, fn, total }, missCost, longest) {
  const parts = Object.entries({ fp, fn: fn * missCost })
    .filter(([, part]) => part > 0)
    .map(([outcome, part]) =>
      html(
        "span",
        { "data-outcome": outcome, style: `width: ${(100 * part) / longest}%` },
        html("small", {}, outcome.toUpperCase()),
      ),
    );
  const sum = say("costs.sum", { fp, fn, miss: missCost, total: plain(total) });
  return [
    html("p", { class: "sum" }, html("span", {}, name), " ", html("b", {}, sum)),
    html("div", { class: "bar", "aria-hidden": true }, parts),
  ];
}

/** @param {HTMLElement} output */
export function costSlider(output) {
  const groups = readGroups(output);
  const payments = groups.flatMap(paymentsOf);
  const start = Number(tagValue(output, "miss"));
  const stops = ascending([start, ...MISS_COSTS]);

  const range = { min: 0, max: stops.length - 1, value: stops.indexOf(start) };
  const input = rangeInput({ ...range, "aria-label": say("costs.input") });
  const title = html("p", { class: "title" });
  const results = html("div");

  function show() {
    const miss = stops[input.valueAsNumber];
    const threshold = cheapestThreshold(miss);
    const [best, usual] = [threshold, USUAL_THRESHOLD].map((at) => costAt(payments, at, miss));
    const values = {
      miss,
      threshold: rounded(threshold),
      flagged: best.tp + best.fp,
      payments: payments.length,
      total: plain(best.total),
      usual: plain(usual.total),
    };
    const sentence = say(best.total < usual.total ? "costs.cheaper" : "costs.same", values);
    const heading = say("costs.title", values);
    refill(title, html("strong", {}, heading), " ", say("costs.false_alarm"));
    input.setAttribute("aria-valuetext", say("common.labelled", { label: miss, sentence }));

    const scores = groups.filter(({ score }) => score >= threshold).map(({ score }) => score);
    const description = say(scores.length ? "costs.picture" : "costs.picture_none", {
      scores: withCommas(scores),
    });
    const name = say("costs.threshold", values);
    const longest = Math.max(best.total, usual.total);
    refill(
      results,
      html(
        "div",
        { class: "picture", role: "img", "aria-label": description },
        html(
          "div",
          { class: "groups" },
          groups.map((group) => drawGroup(group, threshold)),
        ),
        html("div", { class: "axis", style: `--at: ${threshold}` }, html("b", {}, name)),
      ),
      drawCost(name, best, miss, longest),
      drawCost(say("costs.usual"), usual, miss, longest),
      html("p", { class: "meaning" }, sentence),
    );
  }

  input.addEventListener("input", show);
  show();
  const ends = [say("costs.cheap"), say("costs.costly")].map((end) => html("span", {}, end));
  return frame(
    "cost-slider",
    say("costs.name"),
    title,
    html("div", { class: "track" }, input, html("div", { class: "ticks ends" }, ends)),
    results,
  );
}
