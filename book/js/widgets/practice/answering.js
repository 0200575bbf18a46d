// The two ways to answer a practice question, and the reply to an answer.
/** @import { Answer, Question } from "../../model/practice/question.js" */
import { mark } from "../../model/practice/marking.js";
import { PASSAGES } from "../../model/practice/passages.js";
import { gap, say } from "../../words.js";
import { button, fill, html } from "../dom.js";

/** @typedef {(answer?: Answer) => void} OnAnswer  There is no answer if the reader gives up. */

/** The ids of the question's words, which a screen reader repeats at the place to answer. */
const QUESTION = "practice-story practice-ask";

/** @param {Question} question @param {OnAnswer} onAnswer */
function choiceButtons({ choices = [], right }, onAnswer) {
  const buttons = choices.map((choice) => button(choice.label, () => choose(choice), "choice"));

  /** @param {Answer} chosen */
  function choose(chosen) {
    choices.forEach((choice, i) => {
      buttons[i].disabled = true;
      if (choice !== right && choice !== chosen) return;
      const verdict = choice === right ? "correct" : "yours";
      const note = html("small", {}, say(`practice.page.${verdict}`));
      fill(buttons[i], { "data-verdict": verdict }, " ", note);
    });
    onAnswer(chosen);
  }

  return html("div", { class: "choices", role: "group", "aria-labelledby": QUESTION }, buttons);
}

/** @param {Question} question @param {OnAnswer} onAnswer */
function numberForm(question, onAnswer) {
  // No `inputmode`: a phone's number pad has no slash.
  const input = html("input", {
    type: "text",
    maxlength: 200,
    spellcheck: false,
    autocapitalize: "off",
    enterkeyhint: "done",
    "aria-describedby": `${QUESTION} practice-hint`,
  });
  const problem = html("p", { class: "problem", role: "alert" });
  const hint = say(`practice.page.${question.form}Hint`);
  const whileOpen = [
    html("button", { class: "action main" }, say("practice.page.check")),
    button(say("practice.page.reveal"), () => close(), "reveal"),
    html("p", { class: "hint", id: "practice-hint" }, hint),
    problem,
  ];
  const form = html("form", {}, html("label", {}, say("practice.page.answer"), input), whileOpen);

  /** @param {Answer} [answer] */
  function close(answer) {
    input.disabled = true;
    input.removeAttribute("aria-describedby");
    for (const element of whileOpen) element.remove();
    onAnswer(answer);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const marked = mark(question, input.value);
    input.setAttribute("aria-invalid", String("again" in marked));
    if ("answer" in marked) return close(marked.answer);
    problem.textContent = marked.again;
    input.focus();
  });
  return form;
}

/** Calls `onAnswer` once. @param {Question} question @param {OnAnswer} onAnswer */
export const placeToAnswer = (question, onAnswer) =>
  (question.form === "choice" ? choiceButtons : numberForm)(question, onAnswer);

/** The verdict, the diagnosis of a mistake, the worked answer and where to read more.
 * @param {Question} question @param {Answer} [answer] */
export function replyTo({ right, working }, answer) {
  const verdict = !answer ? "shown" : answer === right ? "right" : "wrong";
  const { passage } = answer ?? right;
  // In a new tab, so that the question is still here afterwards.
  const link = html(
    "a",
    { href: PASSAGES[passage], target: "_blank" },
    say(`practice.passage.${passage}`),
    html("span", { class: "new-tab", role: "img", "aria-label": say("practice.page.newTab") }),
  );
  const [isWrong, { label }] = [verdict === "wrong", right];
  return html(
    "div",
    { class: "reply", "data-verdict": verdict },
    html(
      "p",
      {},
      html("strong", {}, say(`practice.page.${verdict}`)),
      gap(),
      isWrong && answer?.why,
    ),
    html(
      "p",
      {},
      isWrong && label && [html("strong", {}, say("practice.page.rightChoice", { label })), gap()],
      right.why,
    ),
    // A long calculation may break between its steps, but not inside one.
    working &&
      html(
        "p",
        { class: "steps" },
        working.split(/ (?==)/).map((step) => [html("span", {}, step), " "]),
      ),
    html("p", {}, link),
  );
}
