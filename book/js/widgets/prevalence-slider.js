// The prevalence slider, made from a `Counts` table: the same test in other populations.
/** @import { Outcome, Outcomes } from "../model/scores.js" */
import { count } from "../model/format.js";
import { sum } from "../model/scores.js";
import { ascending, withPositives } from "../model/thresholds.js";
import { say } from "../words.js";
import { frame, html, refill, textsOfRows } from "./dom.js";
import { rangeInput } from "./dragging.js";
import { outcomesTable, precisionAndRecall } from "./outcomes.js";

// Of 10,000 people these are multiples of 20, so rates such as 0.90 and 0.95 need no rounding.
const PER_THOUSAND = [2, 4, 6, 10, 20, 30, 50, 100, 150, 200, 300, 400, 500, 600, 700, 800, 900];

/** @param {number} part @param {number} whole */
const percent = (part, whole) => `${+((100 * part) / whole).toPrecision(3)}%`;

/** @param {HTMLElement} output @returns {Outcomes} */
function readCounts(output) {
  const cells = textsOfRows(output, "table.counts tbody tr").flatMap(([, ...row]) => row);
  const { TP, FP, FN, TN } = Object.fromEntries(cells.map((text) => text.split(" = ")));
  return { tp: Number(TP), fp: Number(FP), fn: Number(FN), tn: Number(TN) };
}

/** A group of people as one bar, split by outcome. The matrix gives the same counts as text.
 * @param {string} heading  A key. @param {Outcomes} counts @param {Outcome[]} names */
function bar(heading, counts, names) {
  const parts = names.map((name) =>
    html(
      "span",
      { "data-outcome": name, style: `flex-grow: ${counts[name]}` },
      html("small", {}, name.toUpperCase()),
    ),
  );
  const people = count(sum(names.map((name) => counts[name])));
  return [
    html("p", { class: "bar-heading" }, say(heading, { people })),
    html("div", { class: "bar", "aria-hidden": true }, parts),
  ];
}

/** @param {HTMLElement} output */
export function prevalenceSlider(output) {
  const original = readCounts(output);
  const people = sum(Object.values(original));
  const start = original.tp + original.fn;
  const stops = ascending([start, ...PER_THOUSAND.map((n) => Math.round((people * n) / 1000))]);

  const range = { min: 0, max: stops.length - 1, value: stops.indexOf(start) };
  const input = rangeInput({ ...range, "aria-label": say("prevalence.input") });
  const title = html("p", { class: "title" });
  const results = html("div");

  function show() {
    const positives = stops[input.valueAsNumber];
    const counts = withPositives(original, positives);
    const prevalence = percent(positives, people);
    const sentence = say("prevalence.meaning", {
      flagged: count(counts.tp + counts.fp),
      found: count(counts.tp),
      recall: percent(original.tp, start),
      specificity: percent(original.tn, people - start),
    });
    refill(
      title,
      [html("strong", {}, say("prevalence.title", { prevalence })), " "],
      say("prevalence.positives", { positives: count(positives), people: count(people) }),
    );
    input.setAttribute("aria-valuetext", say("common.labelled", { label: prevalence, sentence }));
    const matrix = outcomesTable(counts, say("common.positive"), say("common.negative"));
    refill(
      results,
      bar("prevalence.everyone", counts, ["fn", "tp", "fp", "tn"]),
      bar("prevalence.flagged", counts, ["tp", "fp"]),
      html("div", { class: "side-by-side" }, matrix, precisionAndRecall(counts)),
      html("p", { class: "meaning" }, sentence),
    );
  }

  input.addEventListener("input", show);
  show();
  const ends = [say("prevalence.rare"), say("prevalence.common")].map((end) =>
    html("span", {}, end),
  );
  return frame(
    "prevalence-slider",
    say("prevalence.name"),
    title,
    html("div", { class: "track" }, input, html("div", { class: "ticks ends" }, ends)),
    results,
  );
}
