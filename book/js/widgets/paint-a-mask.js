// Chapter 16: paint a predicted mask over the true one, and watch Dice and IoU.
/** @import { Mask, Place } from "../model/masks.js" */
/** @import { Counts } from "../model/scores.js" */
import { worked } from "../model/format.js";
import {
  countPixels,
  kindOfOverlap,
  line,
  metricsOf,
  outcomesOf,
  outline,
} from "../model/masks.js";
import { COUNT_NAMES } from "../model/scores.js";
import { gap, say } from "../words.js";
import { button, fill, frame, html, refill, svg, textsOfRows } from "./dom.js";
import { chip } from "./fractions.js";
import { livePanel } from "./live-panel.js";

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number} index @param {number} size */
const within = (index, size) => Math.max(0, Math.min(size - 1, index));

/** @param {HTMLElement} output  Holds a square table of TP, FP, FN and TN. */
export function paintAMask(output) {
  const rows = textsOfRows(output, "tbody tr").map((row) => row.slice(1));
  const size = rows.length;
  /** @param {string[]} names */
  const maskOf = (...names) => rows.flat().map((name) => names.includes(name));
  const [firstTruth, firstPrediction, empty] = [maskOf("TP", "FN"), maskOf("TP", "FP"), maskOf()];
  let [truth, predicted] = [firstTruth, firstPrediction];

  const pixels = empty.map(() => html("button", { type: "button" }));
  const [trueEdge, predictedEdge] = ["truth", "prediction"].map((kind) =>
    svg("path", { class: kind }),
  );
  const grid = html(
    "div",
    { class: "pixels", role: "group", "aria-label": say("mask.grid"), style: `--size: ${size}` },
    pixels,
    svg("svg", { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true }, trueEdge, predictedEdge),
  );
  const panel = livePanel();
  const noTruth = button(say("mask.empty_truth"), () =>
    show(truth === empty ? firstTruth : empty, predicted),
  );

  /** @param {Mask} newTruth @param {Mask} newPrediction */
  function show(newTruth, newPrediction) {
    [truth, predicted] = [newTruth, newPrediction];
    const outcomes = outcomesOf(truth, predicted);
    outcomes.forEach((outcome, k) => {
      if (pixels[k].dataset.outcome === outcome) return;
      const place = { row: Math.floor(k / size) + 1, column: (k % size) + 1 };
      refill(pixels[k], outcome !== "tn" && outcome.toUpperCase());
      fill(pixels[k], {
        "data-outcome": outcome,
        "aria-pressed": predicted[k],
        "aria-label": say("mask.pixel", { ...place, outcome: say(`boxes.${outcome}`) }),
      });
    });
    fill(trueEdge, { d: outline(truth) });
    fill(predictedEdge, { d: outline(predicted) });
    fill(noTruth, { "aria-pressed": truth === empty });
    refill(panel, results(countPixels(outcomes)));
  }

  moveWithArrows(pixels, size);
  onPaint(grid, pixels, size, (first) => {
    const isPainting = !predicted[first];
    return (indices) => {
      const painted = predicted.map((was, k) => (indices.includes(k) ? isPainting : was));
      if (painted.some((now, k) => now !== predicted[k])) show(truth, painted);
    };
  });
  show(truth, predicted);
  return frame(
    "paint-a-mask",
    say("mask.name"),
    html("p", { class: "title" }, html("strong", {}, say("mask.title")), gap(), say("mask.hint")),
    html("div", { class: "side-by-side" }, html("div", { class: "easel" }, grid, legend()), panel),
    html(
      "div",
      { class: "controls" },
      button(say("mask.clear"), () => show(truth, empty)),
      noTruth,
      button(say("mask.reset"), () => show(firstTruth, firstPrediction)),
    ),
  );
}

function legend() {
  const keys = ["truth", "prediction"].map((kind) =>
    html("span", { class: kind }, say(`mask.${kind}`)),
  );
  return html("p", { class: "legend", "aria-hidden": true }, keys);
}

/** @param {Counts} counts */
function results(counts) {
  const chips = COUNT_NAMES.map((name) => chip(name, name.toUpperCase(), counts[name]));
  const lines = Object.entries(metricsOf(counts)).map(([metric, ratio]) =>
    html(
      "p",
      { class: "metric" },
      html("strong", {}, say(`mask.${metric}`)),
      html("small", { "aria-hidden": true }, say(`mask.${metric}_formula`)),
      html("span", { class: "arithmetic" }, worked(ratio, 2)),
    ),
  );
  const meaning = html("p", { class: "meaning" }, say(`mask.${kindOfOverlap(counts)}`));
  return [html("div", { class: "chips" }, chips), lines, meaning];
}

/** Makes the pixels one Tab stop. @param {HTMLElement[]} pixels @param {number} size */
function moveWithArrows(pixels, size) {
  /** @param {number} stop */
  const setTabStop = (stop) => pixels.forEach((pixel, k) => (pixel.tabIndex = k === stop ? 0 : -1));
  setTabStop(0);
  pixels.forEach((pixel, k) => {
    pixel.addEventListener("focus", () => setTabStop(k));
    pixel.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation(); // the theme turns the page on Left and Right
      const [down, across] = ARROWS[event.key];
      const row = within(Math.floor(k / size) + down, size);
      pixels[row * size + within((k % size) + across, size)].focus();
    });
  });
}

/**
 * Reports presses and strokes. A finger must set off sideways, so that it can still scroll the page.
 * @param {HTMLElement} grid @param {HTMLElement[]} pixels @param {number} size
 * @param {(first: number) => (indices: number[]) => void} brushAt  Called as each one begins.
 */
function onPaint(grid, pixels, size, brushAt) {
  /** @type {{start: PointerEvent, last: Place, brush?: (indices: number[]) => void} | undefined} */
  let stroke;
  /** @param {Place} place */
  const indexOf = ([row, column]) => row * size + column;
  /** @param {PointerEvent} event @returns {Place} */
  function placeOf({ clientX, clientY }) {
    const { left, top, width } = grid.getBoundingClientRect();
    /** @param {number} offset */
    const index = (offset) => within(Math.floor((size * offset) / width), size);
    return [index(clientY - top), index(clientX - left)];
  }

  grid.addEventListener("pointerdown", (start) => {
    stroke = start.button === 0 ? { start, last: placeOf(start) } : undefined;
  });
  grid.addEventListener("pointerleave", () => (stroke = undefined));
  grid.addEventListener("pointermove", (event) => {
    if (!event.buttons || event.pointerId !== stroke?.start.pointerId) return;
    const place = placeOf(event);
    if (!stroke.brush) {
      const across = Math.abs(event.clientX - stroke.start.clientX);
      const isSideways = across > grid.clientWidth / size / 2;
      const hasLeftPixel = indexOf(place) !== indexOf(stroke.last);
      if (!(event.pointerType === "mouse" ? hasLeftPixel : isSideways)) return;
      stroke.brush = brushAt(indexOf(stroke.last));
      grid.setPointerCapture(event.pointerId); // also keeps the final click from a pixel
    }
    stroke.brush(line(stroke.last, place).map(indexOf));
    stroke.last = place;
  });
  pixels.forEach((pixel, k) => pixel.addEventListener("click", () => brushAt(k)([k])));
}
