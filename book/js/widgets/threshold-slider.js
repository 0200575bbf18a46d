// The threshold slider, made from a DataFrame with the columns `truth` and `score`.
// The cell's second tag, positive-<label>, names the positive class.
import { cases as someCases } from "../model/format.js";
import { ascending, countsAt } from "../model/thresholds.js";
import { gap, say } from "../words.js";
import { fill, frame, html, refill, textsOfRows } from "./dom.js";
import { onDrag, rangeInput } from "./dragging.js";
import { outcomesTable, precisionAndRecall } from "./outcomes.js";
import { curvePlot, marksPlot } from "./score-plots.js";
import { positiveOf, shownName } from "./stills.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @typedef {{name: string, truth: string, score: number}} Scored */

/** @param {HTMLElement} output @returns {Scored[]} */
function readCases(output) {
  const [header, ...rows] = textsOfRows(output, "thead tr:first-child, tbody tr");
  return rows.map((row) => {
    const [label, score] = ["truth", "score"].map((column) => row[header.indexOf(column)]);
    return { name: row[0], truth: shownName(output, label), score: Number(score) };
  });
}

/** A range input that rests only on `stops`, and calls `onMove` with the one it rests on.
 * @param {string} label @param {number[]} stops @param {(stop: number) => void} onMove */
function steppedSlider(label, stops, onMove) {
  const range = { min: stops[0], max: stops[stops.length - 1], step: "any" };
  const input = rangeInput({ ...range, "aria-label": label });
  let index = 0;

  /** @param {number} value */
  function moveTo(value) {
    const distances = stops.map((stop) => Math.abs(stop - value));
    index = distances.indexOf(Math.min(...distances));
    input.valueAsNumber = stops[index];
    onMove(stops[index]);
  }

  input.addEventListener("input", () => moveTo(input.valueAsNumber));
  input.addEventListener("keydown", (event) => {
    if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveTo(stops[index + KEY_STEPS[event.key]] ?? stops[index]);
  });
  return { input, moveTo };
}

/** @param {HTMLElement} output */
export function thresholdSlider(output) {
  const summary = html("summary", {}, say("threshold.table"));
  const table = html("details", {}, summary, output.cloneNode(true));
  return fill(thresholdFigure(readCases(output), positiveOf(output)), {}, table);
}

/** @param {Scored[]} scored @param {string} positive
 * @param {number} [start]  The first threshold. It is otherwise the middle of the scale. */
export function thresholdFigure(scored, positive, start) {
  const cases = scored.map((item) => ({ ...item, isPositive: item.truth === positive }));
  const others = new Set(cases.filter((item) => !item.isPositive).map((item) => item.truth));
  const negative = others.size === 1 ? [...others][0] : say("common.not", { name: positive });
  const scores = ascending(cases.map((item) => item.score));
  const [low, high] = [Math.floor(Math.min(0, ...scores)), Math.ceil(Math.max(1, ...scores))];
  /** @param {number} parts */
  const scale = (parts) =>
    Array.from({ length: parts + 1 }, (_, i) => (low * parts + i * (high - low)) / parts);

  const marks = marksPlot(cases, [positive, negative], (score) => (score - low) / (high - low));
  const curve = curvePlot([...scores].reverse().map((score) => countsAt(cases, score)));
  const title = html("p", { class: "title" });
  const [matrix, fractions] = [html("div"), html("div")];
  const meaning = html("p", { class: "meaning" });

  // Every score is a stop too, so that the slider can reach every point of the curve.
  const stops = ascending([...scale(100), ...scores]);
  const slider = steppedSlider(say("threshold.input"), stops, (threshold) => {
    const counts = countsAt(cases, threshold);
    const { tp, fp, fn } = counts;
    const shown = Number(threshold.toFixed(2)) === threshold ? threshold.toFixed(2) : threshold;
    const sentence = say(tp + fp ? "threshold.meaning" : "threshold.none_flagged", {
      positive,
      flagged: someCases(tp + fp),
      found: tp,
      support: tp + fn,
    });
    const name = html("strong", {}, say("threshold.title", { threshold: shown }));
    refill(title, name, " ", say("threshold.hint"));
    slider.input.setAttribute("aria-valuetext", say("common.labelled", { label: shown, sentence }));
    const placed = say("threshold.marks", { cases: someCases(cases.length) });
    marks.update(threshold, counts, placed + gap() + sentence);
    curve.update(counts);
    refill(matrix, outcomesTable(counts, positive, negative));
    refill(fractions, precisionAndRecall(counts));
    refill(meaning, sentence);
  });
  slider.moveTo(start ?? (low + high) / 2);

  onDrag(marks.element, (clientX) => {
    const { left, width } = marks.element.getBoundingClientRect();
    slider.moveTo(low + ((high - low) * (clientX - left)) / width);
  });

  const ticks = scale(5).map((value) => html("span", {}, String(value)));
  const track = [marks.element, slider.input, html("div", { class: "ticks" }, ticks)];
  return frame(
    "threshold-slider",
    say("threshold.name"),
    title,
    html("div", { class: "track" }, track),
    html("div", { class: "side-by-side" }, matrix, curve.element),
    fractions,
    meaning,
  );
}
