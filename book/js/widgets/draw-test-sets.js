// Chapter 8's intervals: draw test sets from one true recall, and see which catch it.
/** @import { TestSet } from "../model/test-sets.js" */
import { count, fixed, worked } from "../model/format.js";
import { seeded } from "../model/practice/random.js";
import { mean } from "../model/scores.js";
import { drawTestSet } from "../model/test-sets.js";
import { gap, say } from "../words.js";
import { button, fill, frame, html, refill } from "./dom.js";
import { rangeInput } from "./dragging.js";
import { livePanel } from "./live-panel.js";
import { chip } from "./fractions.js";
import { tagValue } from "./stills.js";

const SIZES = [5, 10, 20, 50, 100, 200, 500];
const FIRST_SIZE = 10;
const ROWS = 20;
const SEED = 2; // opens with one interval that fails, like the still picture

/** @param {(string | number)[]} values */
const ticks = (values) =>
  html(
    "div",
    { class: "ticks", "aria-hidden": true },
    values.map((value) => html("span", {}, String(value))),
  );

/** One test set's positives, each a dot, and the interval that they give.
 * @param {TestSet} testSet */
function casesAndInterval({ recall, low, high }) {
  const { top: found, bottom: size } = recall;
  const dots = Array.from({ length: size }, (_, k) =>
    html("span", { "data-outcome": k < found ? "tp" : "fn" }),
  );
  const columns = Math.min(size, size <= 20 ? 10 : size <= 100 ? 25 : 50);
  const values = { recall: worked(recall, 2), low: fixed(low, 3), high: fixed(high, 3) };
  return [
    chip("tp", "TP", found),
    html("div", { class: "dots", style: `--columns: ${columns}` }, dots),
    chip("fn", "FN", size - found),
    html("p", {}, say("draws.newest", values)),
  ];
}

/** @param {HTMLElement} output */
export function drawTestSets(output) {
  const trueRecall = Number(tagValue(output, "recall"));
  const random = seeded(SEED);
  /** @type {TestSet[]} All that were drawn at this size, the newest first. */
  let drawn = [];

  const range = { min: 0, max: SIZES.length - 1, value: SIZES.indexOf(FIRST_SIZE) };
  const input = rangeInput({ ...range, "aria-label": say("draws.input") });
  const rows = Array.from({ length: ROWS }, () =>
    html("div", { class: "interval" }, html("small", {}, say("draws.fails"))),
  );
  const line = html("div", { class: "truth" }, html("b", {}, say("draws.truth", { trueRecall })));
  const described = say("draws.plot", { rows: ROWS, trueRecall });
  const plot = html(
    "div",
    { class: "plot", role: "img", "aria-label": described, style: `--truth: ${trueRecall}` },
    line,
    rows,
  );
  const [title, newest] = [html("p", { class: "title" }), html("div", { class: "newest" })];
  const panel = livePanel();

  /** @param {number} howMany */
  function draw(howMany) {
    const size = SIZES[input.valueAsNumber];
    for (let k = 0; k < howMany; k++) drawn.unshift(drawTestSet(trueRecall, size, random));
    const shown = drawn.slice(0, ROWS);
    shown.forEach(({ recall, low, high, catches }, k) => {
      const style = `--low: ${low}; --high: ${high}; --recall: ${recall.value}`;
      fill(rows[k], { style, "data-catches": catches, "data-too-low": high < trueRecall });
    });

    const [caught, allCaught] = [shown, drawn].map(
      (sets) => sets.filter((set) => set.catches).length,
    );
    const width = fixed(mean(shown.map(({ low, high }) => high - low)), 2);
    const summary = say("draws.caught", { caught, rows: ROWS });
    const percent = fixed((100 * allCaught) / drawn.length, 0);
    const soFar = { caught: count(allCaught), drawn: count(drawn.length), percent };
    fill(input, { "aria-valuetext": say("draws.size", { size }) });
    refill(title, html("strong", {}, say("draws.size", { size })));
    refill(newest, casesAndInterval(drawn[0]));
    refill(
      panel,
      html("p", {}, html("strong", {}, summary), gap(), say("draws.width", { width })),
      html("p", {}, drawn.length > ROWS ? say("draws.so_far", soFar) : say("draws.hint")),
    );
  }

  function drawOne() {
    // The oldest row comes back at the top, so that the others are seen to keep their values.
    rows.unshift(...rows.splice(-1));
    line.after(rows[0]);
    draw(1);
  }

  input.addEventListener("input", () => {
    drawn = [];
    draw(ROWS);
  });
  draw(ROWS);
  return frame(
    "draw-test-sets",
    say("draws.name"),
    title,
    html("div", { class: "track" }, input, ticks(SIZES)),
    html(
      "div",
      { class: "controls" },
      button(say("draws.one"), drawOne),
      [ROWS, 1000].map((many) =>
        button(say("draws.many", { count: count(many) }), () => draw(many)),
      ),
    ),
    newest,
    html("div", { class: "track" }, plot, ticks([0, 0.2, 0.4, 0.6, 0.8, 1])),
    html("p", { class: "axis" }, say("draws.axis")),
    panel,
  );
}
