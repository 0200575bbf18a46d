// One version as a student gets it. It must never hold the seed or an answer.
/** @import { Question } from "../../model/practice/question.js" */
/** @import { Item, Quiz } from "../../model/quiz/quiz.js" */
/** @import { Table } from "../../model/quiz/tables.js" */
import { codeOf } from "../../model/quiz/codes.js";
import { letterOf } from "../../model/quiz/key.js";
import { heightOf, pagesOf } from "../../model/quiz/pages.js";
import { HIDDEN, tablesOf } from "../../model/quiz/tables.js";
import { gap, say } from "../../words.js";
import { html } from "../dom.js";

/** What a paper and its key both carry on every page. @param {Quiz} quiz @param {number} index */
export const stampOf = ({ versions }, index) =>
  say("quiz.paper.stamp", { version: index + 1, code: codeOf(versions[index]) });

/** @type {(row: Element, tag: "th" | "td", text: string) => HTMLTableCellElement} */
function addCell(row, tag, text) {
  const cell = row.appendChild(document.createElement(tag));
  cell.textContent = text;
  return cell;
}

/** A large exam has 200,000 cells, so they are made without `html`, which takes twice as long.
 * @param {Table} table */
function grid({ caption, head, rows }) {
  const table = document.createElement("table");
  table.createCaption().textContent = caption;
  const [top, body] = [table.createTHead().insertRow(), table.createTBody()];
  for (const name of head) addCell(top, name ? "th" : "td", name);
  for (const [name, ...cells] of rows) {
    const row = body.insertRow();
    addCell(row, "th", name).scope = "row";
    for (const text of cells) {
      const cell = addCell(row, "td", text);
      if (text === HIDDEN) cell.className = "asked";
    }
  }
  return table;
}

/** @param {string} label */
const lineFor = (label) => html("span", { class: "line" }, label);

/** @param {Question} question @param {number} number */
function questionBlock(question, number) {
  const { story, ask, choices } = question;
  const options = choices?.map(({ label }, i) =>
    html("li", {}, html("b", {}, `(${letterOf(i)})`), " ", label),
  );
  return html(
    "div",
    { class: "item", style: `--height: ${heightOf(question)}mm` },
    html("b", { class: "number" }, `${number}.`),
    html("p", {}, story),
    !options && html("div", { class: "figures" }, tablesOf(question).map(grid)),
    html("p", {}, ask),
    html(
      "div",
      { class: "response" },
      options && html("ul", {}, options),
      lineFor(say("quiz.paper.answer")),
    ),
  );
}

/** @param {string} title @param {Item[]} items */
function heading(title, items) {
  const forms = [...new Set(items.map(({ question }) => question.form))];
  const rules = forms.map((form) => say(`quiz.paper.rule.${form}`)).join(gap());
  return [
    html("p", { class: "quiz-title" }, title),
    html("p", { class: "student" }, lineFor(say("quiz.paper.name")), lineFor(say("quiz.paper.id"))),
    html("p", { class: "rules" }, rules),
  ];
}

/** The pages of one version. @param {Quiz} quiz @param {number} index @param {boolean} doubleSided */
export function paperOf(quiz, index, doubleSided) {
  const [items, stamp] = [quiz.versions[index], stampOf(quiz, index)];
  return pagesOf(items, doubleSided).map((onPage, i, { length }) =>
    html(
      "div",
      { class: "quiz-page" },
      html(
        "p",
        { class: "running" },
        html("b", {}, stamp),
        html("span", {}, say("quiz.paper.page", { page: i + 1, pages: length })),
      ),
      i === 0 && heading(quiz.title, items),
      onPage.map((item) => questionBlock(item.question, items.indexOf(item) + 1)),
      !onPage.length && html("p", { class: "rules" }, say("quiz.paper.spare")),
    ),
  );
}
