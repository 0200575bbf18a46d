// Chapter 2's game: flag the patients yourself, and earn a perfect score with a bad test.
/** @import { Case } from "../model/verdicts.js" */
import {
  GOALS,
  classesOf,
  countsOf,
  kindOfTest,
  outcomeOf,
  overturned,
} from "../model/verdicts.js";
import { gap, say } from "../words.js";
import { button, fill, frame, html, refill, svg } from "./dom.js";
import { livePanel } from "./live-panel.js";
import { precisionAndRecall } from "./outcomes.js";
import { casesOf, positiveOf } from "./stills.js";

/** A face, with spots if it is ill, and a flag that the style sheet raises. @param {boolean} isIll */
function portrait(isIll) {
  const spots = "M12 20h0M19 18.5h0M25 22h0M8.5 32h0M27.5 31h0M11 37h0";
  return svg(
    "svg",
    { viewBox: "0 0 44 46" },
    svg("path", { class: "flag", d: "M33 36V2l10 4.5-10 4.5" }),
    svg("circle", { cx: 18, cy: 29, r: 14 }),
    svg("path", { class: "eyes", d: "M13 27h0M23 27h0" }),
    svg("path", { d: isIll ? "M14 36q4-4 8 0" : "M13 33q5 5 10 0" }),
    isIll && svg("path", { class: "spots", d: spots }),
  );
}

/** @param {HTMLElement} output */
export const beTheTest = (output) => testGame(casesOf(output), positiveOf(output));

/** @param {Omit<Case, "predicted">[]} cases @param {string} positive
 * @param {number} flagged  How many of the first patients start with a flag. */
export function testGame(cases, positive, flagged = 0) {
  const classes = classesOf(cases);
  const [negative] = classes.filter((name) => name !== positive);
  const unflagged = cases.map((patient) => ({ ...patient, predicted: negative }));
  let patients = unflagged;
  const reached = new Set();

  const cards = patients.map(({ name, truth }, k) => {
    const badge = html("b");
    const card = html(
      "button",
      { type: "button", class: "patient" },
      [html("small", { class: "number" }, name), portrait(truth === positive)],
      [html("small", {}, truth), badge],
    );
    card.addEventListener("click", () => show(patients.with(k, overturned(patients[k], classes))));
    return { card, badge };
  });
  const goals = html("ol", { class: "goals" });
  const panel = livePanel();

  /** @param {Case[]} latest */
  function show(latest) {
    patients = latest;
    patients.forEach((patient, k) => {
      const outcome = outcomeOf(patient, positive);
      refill(cards[k].badge, outcome.toUpperCase());
      fill(cards[k].card, {
        "data-outcome": outcome,
        "aria-pressed": patient.predicted === positive,
        "aria-label": say("test.patient", { ...patient, outcome: say(`boxes.${outcome}`) }),
      });
    });
    const counts = countsOf(patients, positive);
    const kind = kindOfTest(counts);
    reached.add(kind);
    refill(
      goals,
      GOALS.map((goal) => goalItem(goal, reached.has(goal), goal === kind)),
    );
    const meaning = html("p", { class: "meaning" }, say(`test.${kind}`, counts));
    refill(panel, precisionAndRecall(counts), meaning);
  }

  show(unflagged.map((patient, k) => (k < flagged ? overturned(patient, classes) : patient)));
  return frame(
    "be-the-test",
    say("test.name"),
    html("p", { class: "title" }, html("strong", {}, say("test.title")), gap(), say("test.hint")),
    goals,
    html(
      "div",
      { class: "patients" },
      cards.map(({ card }) => card),
    ),
    panel,
    html(
      "div",
      { class: "controls" },
      button(say("test.unflag"), () => show(unflagged)),
    ),
  );
}

/** @param {string} goal @param {boolean} isReached @param {boolean} isCurrent */
function goalItem(goal, isReached, isCurrent) {
  const state = say(isReached ? "test.reached" : "test.not_reached");
  return html(
    "li",
    { "data-reached": isReached, "aria-current": isCurrent },
    html("span", { class: "tick", role: "img", "aria-label": state }),
    say(`test.goal_${goal}`),
  );
}
