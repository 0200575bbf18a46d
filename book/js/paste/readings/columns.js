// Which columns of a table of cases hold the truth, the prediction and the count.
// The rules are those of helpers.read_predictions, which takes an argument where the page asks.
/** @import { Dialogue, View } from "../dialogue.js" */
/** @import { Row, Table } from "../grids/grid.js" */
import { halfWidth, listing } from "../../model/format.js";
import { sum } from "../../model/scores.js";
import { say } from "../../words.js";
import { countIn, isFraction, pattern, tidy } from "../cells.js";
import { InputProblem, excerpt, problem } from "../dialogue.js";
import { columnOf } from "../grids/grid.js";
import { isUsual, placesOfRoles } from "../headings.js";

/** @typedef {{places: number[], classes: string[]}} Probabilities  One column for each class. */
/**
 * @typedef {object} Columns
 * @property {string[]} names
 * @property {number} truth
 * @property {number | Probabilities} predicted
 * @property {number} [count]
 */

/** @param {Row | undefined} head @param {number} place */
const nameOf = (head, place) =>
  tidy(head?.cells[place] ?? "") || say("cases.column", { number: place + 1 });

/** Each column for a menu, by its name and its first value.
 * @param {Row | undefined} head @param {Row[]} body @param {number} width */
export const optionsOf = (head, body, width) =>
  Array.from({ length: width }, (_, place) => {
    const [name, example] = [
      excerpt(nameOf(head, place), 30),
      excerpt(body.find(({ cells }) => cells[place]?.trim())?.cells[place] ?? "", 20),
    ];
    return head?.cells[place]?.trim() || example ? say("cases.option", { name, example }) : "";
  });

/** @param {string} cell */
export function probabilityIn(cell) {
  if (cell.trim() && !Number.isNaN(Number(cell))) return Number(cell);
  const text = halfWidth(tidy(cell)).replace(",", ".").replace("−", "-");
  return text ? Number(text.replace(/ ?%$/, "e-2")) : NaN;
}

/** The sets of columns that give each class's probability: by an affix that they share, as in
 * proba_0 and proba_1, or by adding up to 1. @param {Table} table @returns {Probabilities[]} */
function probabilitiesIn({ head, body }) {
  const forms = [
    pattern("cells.probability_before", "^(?<affix>%)(?<name>.+?)\\)?$", "i"),
    pattern("cells.probability_after", "^(?<name>.+?)(?<affix>%)$", "i"),
  ];
  /** @type {Map<string, Probabilities>} */
  const groups = new Map();
  for (const [place, heading] of head?.cells.map(tidy).entries() ?? []) {
    if (!heading || heading.length > 100) continue;
    const { affix = "", name = heading } =
      (forms[0].exec(heading) ?? forms[1].exec(heading))?.groups ?? {};
    if (!affix && !areShares(columnOf(body, place))) continue;
    const group = groups.get(affix.toLowerCase()) ?? { places: [], classes: [] };
    groups.set(affix.toLowerCase(), group);
    group.places.push(place);
    group.classes.push(name);
  }
  /** @param {number[]} places */
  const addUp = (places) =>
    body.every(
      ({ cells }) =>
        Math.abs(sum(places.map((place) => probabilityIn(cells[place]))) - 1) <=
        0.005 * places.length + 0.001,
    );
  /** pred_0 and pred_1 may hold the answers of two models. @param {string} affix
   * @param {number[]} places */
  const isNamed = (affix, places) =>
    affix &&
    (!affix.includes("pred") ||
      places.some((place) => columnOf(body, place).some((cell) => probabilityIn(cell) % 1)));
  return [...groups]
    .filter(([affix, { places }]) => places.length > 1 && (isNamed(affix, places) || addUp(places)))
    .map(([, group]) => group);
}

/** @param {string[]} cells */
function areShares(cells) {
  /** @param {string} cell */
  const isShare = (cell) => probabilityIn(cell) >= 0 && probabilityIn(cell) <= 1;
  return cells.every(isShare) && cells.some((cell) => probabilityIn(cell) % 1);
}

/** Numbers, of which most are fractions. @param {string[]} cells */
function areScores(cells) {
  const numbers = cells.map(probabilityIn);
  return !numbers.some(Number.isNaN) && 2 * numbers.filter((n) => n % 1).length > cells.length;
}

/** A unit or a mistyped count must not hide its column, so it is enough that most cells look like
 * counts. Shares of a whole stand for several cases too. @param {string[]} cells */
function holdsCounts(cells) {
  const counts = cells
    .map((cell) => halfWidth(tidy(cell)))
    .filter((cell) => pattern("cells.like_count").test(cell));
  const areOfWhole = Math.abs(sum(cells.map(probabilityIn)) - 1) < 0.001 && cells.some(isFraction);
  return (
    areOfWhole || (2 * counts.length > cells.length && counts.some((cell) => countIn(cell) !== 1))
  );
}

/** The unused columns that could be counts: those named like one, or else the third of three.
 * @param {Table} table @param {unknown[]} used */
export function spareCounts({ head, body }, used) {
  const headings = head?.cells ?? [];
  const filled = [...(body[0]?.cells.keys() ?? [])].filter(
    (place) => tidy(headings[place] ?? "") || tidy(body[0].cells[place]),
  );
  const hasIndex = head && !tidy(headings[filled[0]] ?? "");
  const spare = filled.slice(hasIndex ? 1 : 0).filter((place) => !used.includes(place));
  const isThird =
    spare.length === 1 && body.length > 2 && !isUsual(headings[spare[0]] ?? "", "never_count");
  return spare.filter((place) => {
    const cells = columnOf(body, place);
    const isInOrder = cells.every((cell, i) => countIn(cell) === countIn(cells[0]) + i);
    return (
      (isThird || isUsual(headings[place] ?? "", "maybe_count")) && holdsCounts(cells) && !isInOrder
    );
  });
}

/** @template T @param {T[]} found */
export const only = (found) => (found.length === 1 ? found[0] : undefined);

/** The columns that the headings settle. @param {Table} table */
export function usualColumns(table) {
  const headings = table.head?.cells ?? [];
  const [truths, predictions] = placesOfRoles(headings);
  const counts = [...headings.keys()].filter((place) => isUsual(headings[place], "count"));
  const named = [...headings.keys()].filter((place) => tidy(headings[place]));
  // GROUP BY gives just these three columns, and the truth keeps the name that it had.
  if (named.length === 3 && !truths.length && predictions.length === 1 && counts.length === 1) {
    truths.push(...named.filter((place) => place !== predictions[0] && place !== counts[0]));
  }
  const probabilities = probabilitiesIn(table);
  return {
    truth: only(truths),
    predicted: predictions.length ? only(predictions) : only(probabilities),
    counts: counts.filter((place) => holdsCounts(columnOf(table.body, place))),
    probabilities,
  };
}

/** @param {Table} table @param {boolean} hasCounts @param {Dialogue} dialogue @param {View} view
 * @returns {Columns} */
export function chooseColumns(table, hasCounts, dialogue, view) {
  const { head, body } = table;
  const width = (head ?? body[0])?.cells.length ?? 0;
  const options = optionsOf(head, body, width);
  const names = options.map((_, place) => nameOf(head, place));
  const { probabilities, counts, ...usual } = usualColumns(table);
  const usualCount = only(
    counts.length ? counts : spareCounts(table, [usual.truth, usual.predicted]),
  );
  const sets = probabilities.map(({ places }) =>
    say("cases.largest", { names: listing(places.map((place) => names[place])) }),
  );

  /** With two columns left, picking one settles the other. @param {string} other */
  function left(other) {
    const taken = [
      dialogue.answers[other],
      hasCounts ? (dialogue.answers.count ?? usualCount) : undefined,
    ];
    const free = [...options.keys()].filter((place) => options[place] && !taken.includes(place));
    return other in dialogue.answers && free.length === 1 ? free[0] : undefined;
  }
  const usualPrediction =
    typeof usual.predicted === "object"
      ? width + probabilities.indexOf(usual.predicted)
      : usual.predicted;
  const truth = dialogue.offer("truth", options, left("predicted") ?? usual.truth);
  const choice = dialogue.offer(
    "predicted",
    [...options, ...sets],
    left("truth") ?? usualPrediction,
  );
  const count = hasCounts ? dialogue.offer("count", options, usualCount) : undefined;
  const predicted = probabilities[(choice ?? 0) - width] ?? choice;

  const places = typeof predicted === "object" ? predicted.places : [predicted];
  for (const place of places)
    view.columns[place ?? -1] = places.length > 1 ? "probability" : "predicted";
  view.columns[truth ?? -1] = "truth";
  view.columns[count ?? -1] = "count";
  if (truth !== undefined && predicted === undefined && !probabilities.length) {
    const scores = names.findIndex((_, place) => areScores(columnOf(body, place)));
    if (scores >= 0) throw problem("cases.only_scores", { name: names[scores] });
  }
  if (truth === undefined || predicted === undefined || (hasCounts && count === undefined))
    throw new InputProblem();
  if (new Set([truth, count, ...places]).size < places.length + 2)
    throw problem("cases.same_column");
  return { names, truth, predicted, count };
}
