// The two pictures of the threshold slider.
/** @import { Counts, Outcome, Outcomes } from "../model/scores.js" */
/** @import { ScoredCase } from "../model/thresholds.js" */
/** @import { Content } from "./dom.js" */
import { fixed } from "../model/format.js";
import { ratio } from "../model/scores.js";
import { outcomeAt } from "../model/thresholds.js";
import { say } from "../words.js";
import { fill, svg } from "./dom.js";

const NARROWEST = 290; // pixels: marks are stacked so that they stay apart even on a phone

/** Every case as a mark at its score. `place` turns a score into a share of the width.
 * @param {ScoredCase[]} cases @param {string[]} laneNames @param {(score: number) => number} place */
export function marksPlot(cases, laneNames, place) {
  const radius = cases.length <= 12 ? 12 : 6;
  /** @param {number} score */
  const x = (score) => `${100 * place(score)}%`;
  const flagged = svg("rect", { class: "flagged", height: "100%" });
  const line = svg("line", { class: "threshold", y2: "100%" });
  const element = svg("svg", { class: "marks", role: "img", width: "100%" }, flagged, line);
  const circles = new Map();
  const tallies = { tp: svg("tspan"), fp: svg("tspan"), fn: svg("tspan"), tn: svg("tspan") };

  let top = 0;
  for (const [lane, name] of laneNames.entries()) {
    const inLane = cases.filter((item) => item.isPositive === (lane === 0));
    const levels = stack(
      inLane.map((item) => NARROWEST * place(item.score)),
      2 * radius,
    );
    const floor = top + 32 + (Math.max(0, ...levels) + 1) * (2 * radius + 1);
    const [left, right] = lane === 0 ? [tallies.fn, tallies.tp] : [tallies.tn, tallies.fp];
    /** @param {number | string} x @param {string} anchor @param {Content} text */
    const label = (x, anchor, text) =>
      svg("text", { class: "lane", x, y: top + 17, "text-anchor": anchor }, text);
    element.append(
      label(0, "start", [say("threshold.lane", { name }), left]),
      label("99%", "end", right),
      svg("line", { class: "axis", x2: "100%", y1: floor, y2: floor }),
    );
    inLane.forEach((item, i) => {
      const [cx, cy] = [x(item.score), floor - radius - 4 - levels[i] * (2 * radius + 1)];
      const circle = svg(
        "circle",
        { cx, cy, r: radius - 1 },
        svg("title", {}, `${item.name}: ${item.score}`),
      );
      circles.set(item, circle);
      element.append(circle);
      if (radius > 10) element.append(svg("text", { class: "name", x: cx, y: cy }, item.name));
    });
    top = floor;
  }
  fill(element, { height: top + 1 });

  /** @param {number} threshold @param {Outcomes} counts @param {string} description */
  function update(threshold, counts, description) {
    for (const name of /** @type {Outcome[]} */ (Object.keys(tallies))) {
      tallies[name].textContent = `${name.toUpperCase()} = ${counts[name]}`;
    }
    fill(flagged, { x: x(threshold), width: `${100 * (1 - place(threshold))}%` });
    fill(line, { x1: x(threshold), x2: x(threshold) });
    for (const [item, circle] of circles) circle.dataset.outcome = outcomeAt(item, threshold);
    element.setAttribute("aria-label", description);
  }

  return { element, update };
}

/** Gives each position the lowest level at which it is `gap` away from all the others.
 * @param {number[]} positions @param {number} gap */
function stack(positions, gap) {
  /** @type {number[]} */
  const lastOnLevel = [];
  const levels = [];
  for (const [i, position] of [...positions.entries()].sort((a, b) => a[1] - b[1])) {
    const free = lastOnLevel.findIndex((last) => position - last >= gap);
    levels[i] = free < 0 ? lastOnLevel.length : free;
    lastOnLevel[levels[i]] = position;
  }
  return levels;
}

/** The precision-recall curve, in steps as in helpers.plots. `allCounts` runs from high to low.
 * @param {Counts[]} allCounts */
export function curvePlot(allCounts) {
  /** @param {number} recall */
  const x = (recall) => 50 + 170 * recall;
  /** @param {number} precision */
  const y = (precision) => 162 - 150 * precision;
  /** @param {Counts} counts */
  const scores = (counts) => ["recall", "precision"].map((m) => ratio(counts, m).value);
  /** @param {number[]} point */
  const centre = ([recall, precision]) => ({ cx: x(recall), cy: y(precision) });
  const points = allCounts.map(scores).map(centre);
  const steps = points.map(({ cx, cy }) => `V${cy}H${cx}`).join("");
  const ticks = [0, 0.5, 1].flatMap((value) => [
    svg("path", { class: "axis", d: `M${x(0)} ${y(value)}H${x(1)}M${x(value)} ${y(0)}V${y(1)}` }),
    svg("text", { x: x(value), y: y(0) + 18 }, String(value)),
    svg("text", { x: x(0) - 17, y: y(value) + 4 }, String(value)),
  ]);
  const current = svg("circle", { class: "current", r: 7 });
  const element = svg(
    "svg",
    { class: "curve", role: "img", viewBox: "0 0 232 198" },
    ticks,
    svg("text", { x: x(0.5), y: 196 }, say("common.recall")),
    svg("text", { transform: `translate(12 ${y(0.5)}) rotate(-90)` }, say("common.precision")),
    svg("path", { class: "steps", d: `M${x(0)} ${points[0].cy}${steps}` }),
    points.map((point) => svg("circle", { ...point, r: points.length > 12 ? 1.5 : 3 })),
    current,
  );

  /** @param {Counts} counts */
  function update(counts) {
    const point = scores(counts);
    const defined = !point.some(Number.isNaN);
    const [recall, precision] = point.map((value) => fixed(value, 2));
    fill(current, defined ? { ...centre(point), display: "inline" } : { display: "none" });
    const key = defined ? "threshold.curve" : "threshold.curve_without_point";
    element.setAttribute("aria-label", say(key, { recall, precision }));
  }

  return { element, update };
}
