// What stands under the box: how the input was taken, any question or fault, and the result.
/** @import { Reading } from "../../paste/read.js" */
/** @import { OnAnswer } from "./layout.js" */
import { gap, say } from "../../words.js";
import { html, refill } from "../dom.js";
import { menu, takenGrid } from "./layout.js";

// These menus are there for every table, so they are folded away until one is needed.
const LAYOUT = [
  "kind",
  "header",
  "names",
  "precision",
  "recall",
  "f1-score",
  "support",
  "truth",
  "predicted",
  "count",
];

/** The chapter that explains what the page cannot. @type {Record<string, string>} */
const CHAPTERS = {
  "paste.detector": "15-spans-and-boxes",
  "paste.tagger": "15-spans-and-boxes",
  "paste.nested": "16-sets",
  "cases.multilabel": "16-sets",
  "cases.only_scores": "10-your-own-predictions",
  "cases.score": "10-your-own-predictions",
};

/** @param {string} [cause] */
function chapterLink(cause = "") {
  const name = CHAPTERS[cause];
  if (!name) return undefined;
  const text = say("reader.chapter", { number: parseInt(name) });
  return [gap(), html("a", { href: `../notebooks/${name}.html` }, text)];
}

/** @param {OnAnswer} onAnswer */
export function answerPanel(onAnswer) {
  const taken = html("div", { class: "taken", role: "status" });
  const problem = html("p", { class: "problem", role: "alert" });
  const [questions, layout] = [
    html("div", { class: "questions" }),
    html("div", { class: "questions" }),
  ];
  const fold = html(
    "details",
    { class: "layout", hidden: "" },
    html("summary", {}, say("parts.change")),
    layout,
  );
  const [grid, tables] = [html("div"), html("div")];
  const element = html(
    "div",
    { class: "answer", tabindex: -1 },
    taken,
    problem,
    questions,
    grid,
    fold,
    tables,
  );
  /** The menus that had to be answered. They stay where they were. @type {Set<string>} */
  const asked = new Set();

  /** @param {Reading} reading @param {Record<string, number>} answers
   * @param {import("../dom.js").Content} result */
  function show(
    { result: found, problem: fault, choices, notes, warnings, view },
    answers,
    result,
  ) {
    const focused = element.querySelector(":focus")?.getAttribute("name");
    const scrolled = grid.firstElementChild?.scrollTop ?? 0;
    const lead = found
      ? [html("strong", {}, found.taken), gap(), notes.join(gap())]
      : !fault?.message && [
          ...warnings.map(({ key, values }) => say(key, values) + gap()),
          say("reader.question"),
        ];
    refill(taken, lead && html("p", {}, lead));
    refill(problem, fault?.message, chapterLink(fault?.key));

    for (const { name, chosen } of choices) if (chosen === undefined) asked.add(name);
    const folded = choices.filter(({ name }) => LAYOUT.includes(name) && !asked.has(name));
    refill(
      questions,
      choices.filter((choice) => !folded.includes(choice)).map((choice) => menu(choice, onAnswer)),
    );
    refill(
      layout,
      folded.map((choice) => menu(choice, onAnswer)),
    );
    fold.hidden = !folded.length;
    fold.open ||= Boolean(fault?.message);

    refill(grid, view && takenGrid(view, Number(fault?.values.number), onAnswer, answers));
    const faultyRow = grid.querySelector(".faulty")?.closest("tr");
    if (grid.firstElementChild)
      grid.firstElementChild.scrollTop = faultyRow ? faultyRow.offsetTop - 80 : scrolled;
    refill(tables, result);
    [...element.querySelectorAll("select, input")]
      .map((control) => /** @type {HTMLInputElement} */ (control))
      .find(({ name }) => name === focused)
      ?.focus();
    element.ariaBusy = "false";
  }

  function clear() {
    asked.clear();
    Object.assign(fold, { hidden: true, open: false });
    for (const part of [taken, problem, questions, grid, tables]) refill(part);
  }

  return { element, show, clear };
}
