// Chapter 1's people: change what the model says about one, and both fractions follow.
/** @import { Case } from "../model/verdicts.js" */
import { fixed } from "../model/format.js";
import { ratio } from "../model/scores.js";
import { classesOf, countsOf, movement, outcomeOf, overturned } from "../model/verdicts.js";
import { gap, say } from "../words.js";
import { peopleBoxes } from "./case-boxes.js";
import { button, fill, frame, html, refill } from "./dom.js";
import { livePanel } from "./live-panel.js";
import { precisionAndRecall } from "./outcomes.js";
import { casesOf, positiveOf } from "./stills.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Makes the buttons one Tab stop, which the arrow keys move.
 * @param {HTMLElement[]} buttons */
function shareTabStop(buttons) {
  /** @param {HTMLElement} stop */
  const setStop = (stop) => buttons.forEach((one) => (one.tabIndex = one === stop ? 0 : -1));
  setStop(buttons[0]);
  buttons.forEach((one, k) => {
    one.addEventListener("focus", () => setStop(one));
    one.addEventListener("keydown", (event) => {
      if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons.at((k + KEY_STEPS[event.key]) % buttons.length)?.focus();
    });
  });
}

/** @param {HTMLElement} output */
export function changeVerdicts(output) {
  const positive = positiveOf(output);
  const original = casesOf(output).sort((a, b) => a.truth.localeCompare(b.truth)); // row by row
  const classes = classesOf(original);
  let people = original;

  const marks = people.map(({ name }, k) => {
    const mark = html("button", { type: "button", class: "mark" }, name);
    mark.addEventListener("click", () => overturn(k));
    return mark;
  });
  shareTabStop(marks);
  const boxes = peopleBoxes(people, marks);
  const rules = [
    { name: say("verdicts.model"), verdicts: original },
    ...classes.map((predicted) => ({
      name: say("verdicts.always", { name: predicted }),
      verdicts: original.map((person) => ({ ...person, predicted })),
    })),
  ].map(({ name, verdicts }) => ({ verdicts, control: button(name, () => show(verdicts)) }));
  const [tally, panel] = [html("strong", { "aria-live": "polite" }), livePanel()];

  /** @param {number} k */
  function overturn(k) {
    const changed = people.with(k, overturned(people[k], classes));
    const [before, after] = [people, changed].map((cases) => countsOf(cases, positive));
    show(changed, [
      say(`verdicts.now_${outcomeOf(changed[k], positive)}`, { name: changed[k].name }),
      ...["precision", "recall"].map((metric) => {
        // Three digits, because one person may not change the second.
        const [from, to] = [before, after].map((counts) => fixed(ratio(counts, metric).value, 3));
        return say(`verdicts.${metric}_${movement(before, after, metric)}`, { positive, from, to });
      }),
    ]);
    marks[k].focus({ preventScroll: true }); // moving an element takes the focus from it
  }

  /** @param {Case[]} cases */
  function describe(cases) {
    const isDefined = cases.some(({ predicted }) => predicted === positive);
    return [say(isDefined ? "verdicts.start" : "verdicts.precision_undefined", { positive })];
  }

  /** @param {Case[]} latest @param {string[]} [news] */
  function show(latest, news = describe(latest)) {
    people = latest;
    const counts = countsOf(people, positive);
    boxes.show(people, positive);
    people.forEach((person, k) => {
      const outcome = say(`boxes.${outcomeOf(person, positive)}`);
      fill(marks[k], { "aria-label": say("verdicts.person", { ...person, outcome }) });
    });
    for (const { verdicts, control } of rules) {
      const isFollowed = verdicts.every(({ predicted }, k) => predicted === people[k].predicted);
      fill(control, { "aria-pressed": isFollowed });
    }
    refill(tally, say("verdicts.right", { right: counts.tp + counts.tn, people: people.length }));
    refill(panel, precisionAndRecall(counts), html("p", { class: "meaning" }, news.join(gap())));
  }

  show(original);
  const controls = rules.map(({ control }) => control);
  return frame(
    "change-verdicts",
    say("verdicts.name"),
    html("p", { class: "title" }, tally, gap(), say("verdicts.hint")),
    boxes.element,
    html("div", { class: "controls" }, controls),
    panel,
    html("p", { class: "keys" }, say("verdicts.keys")),
  );
}
