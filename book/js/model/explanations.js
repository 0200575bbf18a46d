// The arithmetic behind any cell of a report, and a plain sentence about it, as in
// helpers/explanations.py. The "rounded" sentences are for a pasted report that hides its counts.
/** @import { Report, Row } from "./report.js" */
import { gap, say } from "../words.js";
import { called, cases, count, equals, fraction, plain, shortened, worked } from "./format.js";
import { ratioOf } from "./report.js";
import { mean, ratio, sum } from "./scores.js";

const MOST_TERMS = 30;

/** "dog precision" @param {string} row @param {string} column */
export const cellName = (row, column) =>
  say("explain.cell", { row, column: say(`column.${column}`) });

/** "macro avg recall". Japanese turns it round, or it would mean the recall of an average.
 * @param {string} row @param {string} column */
export const averageName = (row, column) =>
  say("explain.cell_of_average", { row, column: say(`column.${column}`) });

/** @type {Record<string, string>} */
const FORMULAS = {
  precision: "TP / (TP + FP)",
  recall: "TP / (TP + FN)",
  "f1-score": "2 TP / (2 TP + FP + FN)",
};

/** @param {string[]} terms */
const added = (terms) => shortened(terms, MOST_TERMS).join(" + ");

/** Lines of text: the arithmetic first, then what it means.
 * @param {Report} report @param {Row} row @param {string} column */
export function explain(report, row, column) {
  if (column === "support") return support(report, row);
  switch (row.kind) {
    case "class":
      return score(report, row, column, called(row.name));
    case "micro":
      return [...score(report, row, column, say("explain.listed")), say("explain.micro")];
    case "accuracy":
      return accuracy(report, row);
    case "samples":
      return [
        `${averageName(row.name, column)} ≈ ${row.printed[column]}`,
        say("rounded.samples", { column: say(`column.${column}`) }),
      ];
    default:
      return average(report, row, column);
  }
}

/** @param {Report} report @param {Row} row @param {string} column @param {string} name */
function score(report, row, column, name) {
  const found = ratioOf(row, column);
  const start = `${cellName(called(row.name), column)} = ${FORMULAS[column]}`;
  if (!found || !row.counts) {
    return [`${start} ≈ ${row.printed[column]}`, roundedMeaning(row, column, name)];
  }
  const { tp, fp, fn } = row.counts;
  const meaning = say(`explain.${column}`, {
    name,
    predicted: cases(tp + fp),
    really: cases(tp + fn),
    precision: fraction(ratio(row.counts, "precision")),
    recall: fraction(ratio(row.counts, "recall")),
    tp: count(tp),
    fp: count(fp),
    fn: count(fn),
  });
  const arithmetic = `${start} = ${worked(found, report.digits)}`;
  return [arithmetic, found.bottom ? meaning : nothingToDivide(row, column)];
}

/** @param {Row} row @param {string} column */
const nothingToDivide = (row, column) =>
  say("explain.undefined", { cause: say(`undefined.${column}`), shown: plain(row.values[column]) });

/** @param {Row} row @param {string} column */
const percent = (row, column) => plain(100 * Number(row.printed[column]));

/** @param {Row} row @param {string} column @param {string} name */
function roundedMeaning(row, column, name) {
  if (Number.isNaN(row.values[column])) return nothingToDivide(row, column);
  // With nothing found, a precision of 0 or 1 may be zero_division standing in for 0/0.
  const { precision, recall } = row.values;
  const mayBeUndefined = column === "precision" && !recall && [0, 1].includes(precision);
  const key = mayBeUndefined ? "rounded.precision_or_undefined" : `rounded.${column}`;
  return say(key, { ...row.printed, name, percent: percent(row, column) });
}

/** @param {Report} report @param {Row} row */
function accuracy(report, row) {
  const found = ratioOf(row, "f1-score");
  if (!found) {
    return [
      say("rounded.accuracy_sum", { accuracy: row.printed["f1-score"] }),
      say("rounded.accuracy", { percent: percent(row, "f1-score") }),
    ];
  }
  return [
    say("explain.accuracy_sum", { accuracy: worked(found, report.digits) }),
    say("explain.accuracy", { right: count(found.top), cases: cases(found.bottom) }),
  ];
}

/** What an average is made of: each class's score and weight, and the total of the weights.
 * @param {Report} report @param {Row} row @param {string} column */
export function partsOf(report, row, column) {
  const kept = report.classes.filter((other) => !Number.isNaN(other.values[column]));
  const weighted = row.kind === "weighted" && kept.some((other) => other.values.support);
  const parts = kept.map((other) => {
    const ratio = ratioOf(other, column);
    const value = ratio?.bottom ? ratio.value : other.values[column];
    const known = ratio?.bottom ? fraction(ratio) : plain(value);
    const term = ratio ? known : other.printed[column];
    return { name: other.name, ratio, value, term, weight: weighted ? other.values.support : 1 };
  });
  return { parts, weighted, divisor: sum(parts.map((part) => part.weight)) };
}

/** @param {Report} report @param {Row} row @param {string} column */
function average(report, row, column) {
  const { parts, weighted, divisor } = partsOf(report, row, column);
  if (!parts.length)
    return [say("explain.no_average", { row: row.name, column: say(`column.${column}`) })];
  const terms = parts.map(({ term, weight }) => (weighted ? `${plain(weight)} × ${term}` : term));
  const [values, weights] = [parts.map((part) => part.value), parts.map((part) => part.weight)];
  const rounded = parts.some((part) => !part.ratio);
  const result = rounded
    ? `≈ ${row.printed[column]}`
    : equals(mean(values, weights), report.digits);

  const keys = [weighted ? "explain.weighted" : "explain.macro"];
  if (parts.length < report.classes.length) keys.push("explain.left_out");
  else if (parts.some((part) => part.ratio?.bottom === 0)) {
    keys.push(rounded ? "rounded.stand_in" : "explain.stand_in");
  }
  if (rounded) keys.push("rounded.last_digit");
  return [
    `${averageName(row.name, column)} = (${added(terms)}) / ${plain(divisor)} ${result}`,
    keys.map((key) => say(key)).join(gap()),
  ];
}

/** @param {Report} report @param {Row} row */
function support(report, { kind, name, printed, values }) {
  if (kind !== "class") {
    const terms = added(report.classes.map((other) => other.printed.support));
    return [
      `${cellName(name, "support")} = ${terms} = ${printed.support}`,
      say("explain.total_support"),
    ];
  }
  return [
    `${cellName(called(name), "support")} = TP + FN = ${printed.support}`,
    report.hasWeights
      ? say("rounded.weight", { name: called(name), weight: printed.support })
      : say("explain.support", { name: called(name), cases: cases(values.support) }),
  ];
}
