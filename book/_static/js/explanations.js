// The arithmetic behind any cell of a report, and a plain sentence about it.
// Where the counts are known, the words are those of helpers/explanations.py.
const Explanations = (() => {
  const { cases, count, fraction } = Format;
  const MOST_TERMS = 30;
  const FORMULAS = {
    precision: "TP / (TP + FP)",
    recall: "TP / (TP + FN)",
    "f1-score": "2 TP / (2 TP + FP + FN)",
  };
  const WHY_UNDEFINED = {
    precision: "never predicted",
    recall: "absent from the true labels",
    "f1-score": "neither predicted nor among the true labels",
  };

  /** Lines of text: the arithmetic first, then what it means. */
  function explain(report, row, column) {
    if (column === "support") return support(report, row);
    if (row.kind === "accuracy") return accuracy(report, row);
    if (row.kind === "samples") return samples(row, column);
    if (row.kind === "class") return score(report, row, column, row.name);
    if (row.kind !== "micro") return average(report, row, column);
    return [
      ...score(report, row, column, "one of the listed classes"),
      "A micro average adds up the counts of the classes, then divides once.",
    ];
  }

  function score(report, row, column, subject) {
    const ratio = Report.ratio(row, column);
    const start = `${row.name} ${column} = ${FORMULAS[column]}`;
    if (!ratio) return [`${start} ≈ ${row.printed[column]}`, roundedMeaning(row, column, subject)];
    return [`${start} = ${Format.ratio(ratio, report.digits)}`, meaning(row, column, subject)];
  }

  function meaning(row, column, subject) {
    const { tp, fp, fn } = row.counts;
    if (!Report.ratio(row, column).bottom) return nothingToDivide(row, column);
    if (column === "precision") {
      return `The model predicted ${subject} for ${cases(tp + fp)} and got ${count(tp)} right.`;
    }
    if (column === "recall") {
      return `The truth is ${subject} for ${cases(tp + fn)}, and the model found ${count(tp)}.`;
    }
    const [precision, recall] = ["precision", "recall"].map((m) => fraction(Report.ratio(row, m)));
    return (
      `With TP = ${count(tp)}, FP = ${count(fp)} and FN = ${count(fn)}, ` +
      `F1 combines precision ${precision} and recall ${recall}.`
    );
  }

  function nothingToDivide(row, column) {
    return (
      `There is nothing to divide by: ${WHY_UNDEFINED[column]}. ` +
      `The report shows ${plain(row.values[column])} instead, as set by zero_division.`
    );
  }

  /** For a pasted report whose counts are hidden. */
  function roundedMeaning(row, column, subject) {
    const { precision, recall } = row.printed;
    if (Number.isNaN(row.values[column])) return nothingToDivide(row, column);
    if (column === "f1-score") {
      return `F1 is the harmonic mean of precision ${precision} and recall ${recall}.`;
    }
    if (column === "recall") {
      return `Where the truth is ${subject}, the model found ${share(row, column)} of the cases.`;
    }
    // With nothing found, a precision of 0 or 1 may be zero_division standing in for 0/0.
    const mayBeUndefined = !row.values.recall && [0, 1].includes(row.values.precision);
    return (
      `When the model predicted ${subject}, it was right ${share(row, column)} of the time` +
      (mayBeUndefined ? ", or else it never predicted this and the figure stands in for 0/0." : ".")
    );
  }

  function accuracy(report, row) {
    const ratio = Report.ratio(row);
    const [result, right] = ratio
      ? [
          `= ${Format.ratio(ratio, report.digits)}`,
          `on ${count(ratio.top)} of ${cases(ratio.bottom)}`,
        ]
      : [`≈ ${row.printed["f1-score"]}`, `${share(row, "f1-score")} of the time`];
    return [
      `accuracy = right predictions / all cases ${result}`,
      `The model was right ${right}. That needs no positive class, so there is only one accuracy.`,
    ];
  }

  /** What an average is made of: each class's score and weight, and the total of the weights. */
  function partsOf(report, row, column) {
    const kept = report.classes.filter((other) => !Number.isNaN(other.values[column]));
    const weighted = row.kind === "weighted" && kept.some((other) => other.values.support);
    const parts = kept.map((other) => {
      const ratio = Report.ratio(other, column);
      const value = ratio?.bottom ? ratio.value : other.values[column];
      const known = ratio?.bottom ? fraction(ratio) : plain(value);
      const term = ratio ? known : other.printed[column];
      return { name: other.name, ratio, value, term, weight: weighted ? other.values.support : 1 };
    });
    return { parts, weighted, divisor: Scores.sum(parts.map((part) => part.weight)) };
  }

  function average(report, row, column) {
    const { parts, weighted, divisor } = partsOf(report, row, column);
    const name = `${row.name} ${column}`;
    if (!parts.length) return [`${name} is undefined, because every class's ${column} is 0/0.`];
    const terms = parts.map(({ term, weight }) => (weighted ? `${plain(weight)} × ${term}` : term));
    const rounded = parts.some((part) => !part.ratio);
    const value = Scores.mean(
      parts.map((p) => p.value),
      parts.map((p) => p.weight),
    );
    const result = rounded ? `≈ ${row.printed[column]}` : Format.equals(value, report.digits);

    let words = weighted
      ? "Each class counts in proportion to its support."
      : "Each class counts the same, however many cases it has.";
    if (parts.length < report.classes.length) {
      words += " Classes whose score is 0/0 are left out.";
    } else if (parts.some((part) => part.ratio?.bottom === 0)) {
      words += rounded
        ? " Where a score is 0/0, zero_division sets its term."
        : " A term that is not a fraction stands in for 0/0, as set by zero_division.";
    }
    if (rounded)
      words += " The decimals are rounded, so your own sum may differ in the last digit.";
    return [`${name} = (${added(terms)}) / ${plain(divisor)} ${result}`, words];
  }

  function samples(row, column) {
    return [
      `${row.name} ${column} ≈ ${row.printed[column]}`,
      `Here a case can have several classes at once. This is the ${column} of each case, ` +
        "averaged over the cases, so it cannot be worked out from the rows above.",
    ];
  }

  function support(report, row) {
    const total = row.printed.support;
    if (row.kind !== "class") {
      const terms = report.classes.map((other) => other.printed.support);
      return [
        `${row.name} support = ${added(terms)} = ${total}`,
        "This is the total support of the classes above. It is a sum, not an average.",
      ];
    }
    const amount = report.hasWeights ? `a total weight of ${total}` : cases(row.values.support);
    return [
      `${row.name} support = TP + FN = ${total}`,
      `The truth is ${row.name} for ${amount}, whatever the model predicted.`,
    ];
  }

  const added = (terms) => Format.shortened(terms, MOST_TERMS).join(" + ");
  const plain = (number) => (Number.isNaN(number) ? "nan" : String(+number.toPrecision(15)));
  const share = (row, column) => `about ${plain(100 * row.values[column])}%`;

  return { explain, partsOf, plain };
})();
