// Chapter 3's switch: choose the positive class, and the same people change colour.
import { classesOf, countsOf } from "../model/verdicts.js";
import { gap, say } from "../words.js";
import { peopleBoxes } from "./case-boxes.js";
import { choiceSwitch } from "./choice-switch.js";
import { frame, html, refill } from "./dom.js";
import { livePanel } from "./live-panel.js";
import { precisionAndRecall } from "./outcomes.js";
import { casesOf, positiveOf } from "./stills.js";

/** @param {HTMLElement} output */
export function switchPositive(output) {
  const people = casesOf(output);
  const start = positiveOf(output);
  const marks = people.map(({ name }) => html("span", { class: "mark" }, name));
  const boxes = peopleBoxes(people, marks);
  const panel = livePanel();

  /** @param {string} positive */
  function show(positive) {
    const counts = countsOf(people, positive);
    const { tp, fp, fn, tn } = counts;
    boxes.show(people, positive);
    const groups = say("switch.groups", { positive, predicted: tp + fp, really: tp + fn });
    const same = say("switch.same", { right: tp + tn, people: people.length });
    refill(panel, precisionAndRecall(counts), html("p", { class: "meaning" }, groups, gap(), same));
  }

  show(start);
  const question = say("switch.question");
  return frame(
    "switch-positive",
    say("switch.name"),
    html(
      "div",
      { class: "controls", role: "radiogroup", "aria-label": question },
      html("strong", { "aria-hidden": true }, question),
      choiceSwitch("positive-class", classesOf(people), start, show),
    ),
    boxes.element,
    panel,
  );
}
