// A classification report, as in helpers/report.py.
//
// A report is {digits, classes, summary}, and the last two are lists of rows.
// A row is {name, kind, values, printed, counts}. `values` and `printed` map a column to a number
// and to its text, with no entry for a blank. An average has no `counts`.
// `kind` is "class", "accuracy", "micro", "macro", "weighted" or "samples".
const Report = (() => {
  const COLUMNS = [...Scores.METRICS, "support"];

  const eachMetric = (work) => Object.fromEntries(Scores.METRICS.map((m) => [m, work(m)]));

  /** One row's unrounded values, with `zeroDivision` in place of 0/0. */
  function valuesOf(counts, zeroDivision) {
    const scores = eachMetric((metric) => {
      const { bottom, value } = Scores.ratio(counts, metric);
      return bottom ? value : zeroDivision;
    });
    return { ...scores, support: counts.tp + counts.fn };
  }

  /** The unrounded values of an average, from those of the classes. */
  function averageOf(classValues, weighted) {
    const column = (name) => classValues.map((values) => values[name]);
    const scores = eachMetric((m) => Scores.mean(column(m), weighted ? column("support") : []));
    return { ...scores, support: Scores.sum(column("support")) };
  }

  function row(name, kind, values, counts) {
    const print = ([column, value]) => [column, Format.fixed(value, column === "support" ? 0 : 2)];
    const printed = Object.fromEntries(Object.entries(values).map(print));
    return { name, kind, values, printed, counts };
  }

  /** The report that scikit-learn prints with its default options. */
  function fromMatrix(names, cells) {
    const counts = names.map((_, i) => Scores.oneVsRest(cells, i));
    const values = counts.map((classCounts) => valuesOf(classCounts, 0));
    const pooled = Scores.pool(counts);
    const { recall: accuracy, support } = valuesOf(pooled, 0);
    return {
      digits: 2,
      classes: names.map((name, i) => row(name, "class", values[i], counts[i])),
      summary: [
        row("accuracy", "accuracy", { "f1-score": accuracy, support }, pooled),
        row("macro avg", "macro", averageOf(values, false)),
        row("weighted avg", "weighted", averageOf(values, true)),
      ],
    };
  }

  const rows = (report) => [...report.classes, ...report.summary];

  /** The fraction behind a score, or undefined if it is an average or its counts are hidden. */
  function ratio({ kind, counts }, metric) {
    // Every case is a TP or an FN of its true class, so accuracy is the pooled recall.
    const found = counts && Scores.ratio(counts, kind === "accuracy" ? "recall" : metric);
    return Number.isFinite(found?.bottom) ? found : undefined;
  }

  return { COLUMNS, valuesOf, averageOf, fromMatrix, rows, ratio };
})();
