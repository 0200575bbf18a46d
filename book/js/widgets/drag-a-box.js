// Chapter 15's IoU: move a detection over a true box, and see whether the two match.
// The cell's table holds the true box and then the detection. Its tag iou-<value> is the threshold.
/** @import { Box } from "../model/overlap.js" */
import { fixed, result, worked } from "../model/format.js";
import { GRID, countsOfPair, intersection, iou, moved, resized } from "../model/overlap.js";
import { COUNT_NAMES } from "../model/scores.js";
import { say } from "../words.js";
import { button, fill, frame, html, refill, textsOfRows } from "./dom.js";
import { chip } from "./fractions.js";
import { livePanel } from "./live-panel.js";
import { tagValue } from "./stills.js";

/** @type {Record<string, [number, number]>} */
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} output @returns {Box[]} */
const boxesOf = (output) =>
  textsOfRows(output, "tbody tr").map((row) => {
    const [left, top, width, height] = row.slice(1).map(Number);
    return { left, top, width, height };
  });

/** @param {Box} box */
const placed = ({ left, top, width, height }) => ({
  style: `--left: ${left}; --top: ${top}; --width: ${width}; --height: ${height}`,
});

/** The IoU as a fraction, the three counts, and the verdict in words.
 * @param {Box} truth @param {Box} detection @param {number} needed */
function verdict(truth, detection, needed) {
  const [ratio, counts] = [iou(truth, detection), countsOfPair(truth, detection, needed)];
  // An IoU that just fails must not be rounded up to the threshold.
  const digits = !counts.tp && fixed(ratio.value, 2) === fixed(needed, 2) ? 3 : 2;
  const fraction = html(
    "span",
    { class: "stack" },
    html("span", {}, html("span", { class: "swatch" }), `${say("overlap.shared")} ${ratio.top}`),
    html("span", {}, `${say("overlap.together")} ${ratio.bottom}`),
  );
  const decimal = html("strong", {}, result(ratio, digits));
  const chips = COUNT_NAMES.map((name) =>
    chip(counts[name] ? name : "", name.toUpperCase(), counts[name]),
  );
  const described = say("overlap.place", { ...detection, iou: worked(ratio, digits) });
  return [
    html(
      "div",
      { class: "side-by-side", "aria-hidden": true },
      html("div", { class: "equation" }, html("strong", {}, "IoU"), "=", fraction, decimal),
      html("div", { class: "equation" }, chips),
    ),
    html("p", { class: "arithmetic visually-hidden" }, described),
    html("p", { class: "meaning" }, say(`overlap.${counts.tp ? "match" : "no_match"}`, { needed })),
  ];
}

/** @param {HTMLElement} output */
export function dragABox(output) {
  const [truth, first] = boxesOf(output);
  const needed = Number(tagValue(output, "iou"));
  let detection = first;

  const [trueName, name] = [html("small"), html("small")];
  const corner = html("span", { class: "corner" });
  const trueBox = html("div", { class: "truth", ...placed(truth) }, trueName);
  const shared = html("div", { class: "shared" });
  // With this role, a screen reader passes the arrow keys on.
  const label = say("common.labelled", {
    label: say("overlap.detection"),
    sentence: say("overlap.keys"),
  });
  const control = { class: "detection", tabindex: 0, role: "application", "aria-label": label };
  const box = html("div", control, name, corner);
  const size = `--columns: ${GRID.width}; --rows: ${GRID.height}`;
  const field = html("div", { class: "field", style: size }, trueBox, shared, box);
  const panel = livePanel();

  function draw() {
    const { tp } = countsOfPair(truth, detection, needed);
    fill(trueBox, { "data-outcome": tp ? "tp" : "fn" });
    fill(box, { "data-outcome": tp ? "tp" : "fp", ...placed(detection) });
    fill(shared, placed(intersection(truth, detection)));
    refill(trueName, say("overlap.truth"), !tp && " FN");
    refill(name, say("overlap.detection"), tp ? " TP" : " FP");
    refill(panel, verdict(truth, detection, needed));
  }

  /** Redraws only after a change, so that a screen reader does not repeat itself.
   * @param {Box} next */
  function changeTo(next) {
    if (placed(next).style === placed(detection).style) return;
    detection = next;
    draw();
  }

  /** @param {number} pixels */
  const inSquares = (pixels) => (pixels * GRID.width) / field.clientWidth;

  /** @type {{start: PointerEvent, before: Box, change: typeof moved}} */
  let drag;
  box.addEventListener("pointerdown", (start) => {
    if (start.button !== 0) return;
    drag = { start, before: detection, change: start.target === corner ? resized : moved };
    box.setPointerCapture(start.pointerId);
  });
  box.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!box.hasPointerCapture(pointerId) || pointerId !== drag.start.pointerId) return;
    const [right, down] = [clientX - drag.start.clientX, clientY - drag.start.clientY];
    changeTo(drag.change(drag.before, inSquares(right), inSquares(down)));
  });
  box.addEventListener("keydown", (event) => {
    if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    changeTo((event.shiftKey ? resized : moved)(detection, ...KEY_STEPS[event.key]));
  });

  draw();
  return frame(
    "drag-a-box",
    say("overlap.name"),
    html(
      "p",
      { class: "title" },
      say("overlap.hint"),
      html("span", { class: "keys" }, say("overlap.keys")),
    ),
    field,
    panel,
    html(
      "div",
      { class: "controls" },
      button(say("overlap.reset"), () => changeTo(first)),
    ),
  );
}
