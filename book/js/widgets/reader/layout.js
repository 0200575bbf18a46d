// The grid as the page took it, with each row's and column's part, and the menus that change them.
/** @import { Choice, View } from "../../paste/dialogue.js" */
/** @import { Row } from "../../paste/grids/grid.js" */
import { excerpt } from "../../paste/dialogue.js";
import { gap, say } from "../../words.js";
import { html, table } from "../dom.js";

/** @typedef {(name: string, option: number) => void} OnAnswer */

const MOST_ROWS = 60;
const MOST_CASES = 5;
const MOST_COLUMNS = 40;

/** @param {View} view @param {number | undefined} faultyLine @param {OnAnswer} onAnswer
 * @param {Record<string, number>} answers */
export function takenGrid({ grid, columns, rows: parts, optional }, faultyLine, onAnswer, answers) {
  /** @param {Row} row */
  const partOf = (row) => {
    const isAbove = row.isTitle || row.id < (grid.rows[grid.header ?? -1]?.id ?? 0);
    return answers[`row-${row.id}`] === 0 ? "unused" : (parts.get(row) ?? (isAbove ? "title" : ""));
  };
  const isOfCases = [...parts.values()].includes("case");
  const room = (grid.header ?? 0) + 1 + (isOfCases ? MOST_CASES : MOST_ROWS);
  const isOnOneLine = grid.rows.every(({ number }) => number === grid.rows[0].number);
  /** @param {Row} row */
  const isFaulty = (row) => row.number === faultyLine && !isOnOneLine;
  const rows = grid.rows.filter(
    (row, i) => i < room || isFaulty(row) || `row-${row.id}` in answers,
  );

  const body = rows.filter((row) => partOf(row) !== "title");
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), 1);
  const filled = [...Array(width).keys()].filter((place) =>
    body.some(({ cells }) => cells[place]?.trim()),
  );
  const places = filled
    .filter((place, i) => i < MOST_COLUMNS || columns[place])
    .slice(0, 2 * MOST_COLUMNS);

  /** A part's name, which can be unticked. @param {string} part @param {string} [name] @param {string} [label] */
  function tag(part, name, label = "") {
    const text = part && html("span", { class: "part", "data-part": part }, say(`parts.${part}`));
    if (!name) return text;
    const box = html("input", { type: "checkbox", name, "aria-label": label });
    box.checked = part !== "unused";
    box.addEventListener("change", () => onAnswer(name, Number(box.checked)));
    return html("label", {}, box, text);
  }

  const headings = places.map((place) => {
    const part = columns[place] ?? "";
    const name = optional.includes(place) ? `column-${place}` : undefined;
    return (
      tag(part, name, say("parts.use_column", { number: place + 1 })) ||
      html("small", {}, String(place + 1))
    );
  });
  const lines = rows.map((row) => {
    const part = partOf(row);
    const isFixed = part === "title" || part === "header" || !parts.size;
    const kind = isFaulty(row) ? "faulty" : part;
    const cells =
      part === "title"
        ? html("td", { class: kind, colspan: places.length || 1 }, excerpt(row.cells.join(" "), 80))
        : places.map((place) =>
            html(
              "td",
              { class: `${kind} ${columns[place] === "unused" ? "unused" : ""}` },
              excerpt(row.cells[place] ?? "", 30),
            ),
          );
    const name = tag(
      part,
      isFixed ? undefined : `row-${row.id}`,
      say("parts.use_row", { number: row.number }),
    );
    return [[html("small", {}, String(row.number)), name], cells];
  });

  const hints = [
    rows.length < grid.rows.length && say("parts.more_rows"),
    places.length < filled.length &&
      say("parts.more_columns", { count: filled.length - places.length }),
  ].filter(Boolean);
  return [
    table("taken-grid", say("parts.caption"), headings, lines, say("parts.line")),
    hints.length > 0 && html("p", { class: "hint" }, hints.join(gap())),
  ];
}

/** @param {Choice} choice @param {OnAnswer} onAnswer */
export function menu({ name, question, options, chosen }, onAnswer) {
  const select = html(
    "select",
    { name, required: "" },
    chosen === undefined && html("option", { value: "" }, say("reader.unanswered")),
    options.map((text, value) => text && html("option", { value }, text)),
  );
  select.value = String(chosen ?? "");
  select.addEventListener("change", () => onAnswer(name, Number(select.value)));
  return html("label", {}, question, select);
}
