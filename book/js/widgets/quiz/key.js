// The key: first the answers alone, to mark from, and then the working and the likely wrong answers.
/** @import { Choices } from "../../model/quiz/choices.js" */
/** @import { Item, Quiz } from "../../model/quiz/quiz.js" */
import { rightAnswer, wrongAnswers } from "../../model/quiz/key.js";
import { topicList, topicName } from "../../model/quiz/remarks.js";
import { say, withCommas } from "../../words.js";
import { html } from "../dom.js";
import { stampOf } from "./paper.js";

/** @param {Quiz} quiz @param {number} index */
function answersOf(quiz, index) {
  const boxes = quiz.versions[index].map(({ question }, i) => {
    const { written, fraction, accepted } = rightAnswer(question);
    const others = [fraction, accepted].map((text) => text && [" ", html("small", {}, text)]);
    return html("li", {}, `${i + 1}. `, html("b", {}, written), others);
  });
  const stamp = html("b", {}, stampOf(quiz, index));
  return html("div", { class: "answers" }, stamp, html("ul", {}, boxes));
}

/** @type {(written: string, answer: {label?: string, why: string}, working?: string) => Element[]} */
const explained = (written, { label, why }, working) => [
  html("dt", {}, written),
  html(
    "dd",
    {},
    label ? say("common.labelled", { label, sentence: why }) : why,
    working && html("p", {}, working),
  ),
];

/** @param {Item} item @param {number} slot */
function explanation({ topic, question }, slot) {
  const lines = [
    explained(`✓ ${rightAnswer(question).written}`, question.right, question.working),
    wrongAnswers(question).map(({ written, mistake }) => explained(withCommas(written), mistake)),
  ];
  const name = html("b", {}, `${slot + 1}. ${topicName(topic)}`);
  return html("tr", {}, html("td", {}, name, html("dl", {}, lines)));
}

/** A table, because a browser repeats a table's heading on every page.
 * @param {Quiz} quiz @param {number} index */
function explanationsOf(quiz, index) {
  const heading = html(
    "p",
    { class: "running" },
    html("b", {}, stampOf(quiz, index)),
    html("span", {}, say("quiz.key.legend")),
  );
  const table = html(
    "table",
    { role: "presentation" },
    html("thead", {}, html("tr", {}, html("td", {}, heading))),
    html("tbody", {}, quiz.versions[index].map(explanation)),
  );
  return html("div", { class: "quiz-key" }, table);
}

/** Only the first page has the seed, so a version's explanations can be handed to its students.
 * @param {Quiz} quiz @param {number[]} indices @param {Choices} choices */
export function keyOf(quiz, indices, { seed, questions, versions, topics }) {
  const recipe = say("quiz.key.recipe", { seed, questions, versions, topics: topicList(topics) });
  const front = html(
    "div",
    { class: "quiz-key" },
    html("p", { class: "quiz-title" }, say("quiz.key.title", { title: quiz.title })),
    html("p", { class: "rules" }, say("quiz.key.how")),
    html("p", { class: "rules" }, recipe),
    indices.map((index) => answersOf(quiz, index)),
  );
  return [front, ...indices.map((index) => explanationsOf(quiz, index))];
}
