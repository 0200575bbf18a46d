// Reads the text of a classification_report into a report (see report.js) that has no counts yet.
const ReportText = (() => {
  const HEADER = "precision recall f1-score support";
  const SCORE = /^(0(\.\d+)?|1(\.0+)?|nan)$/;
  const SUPPORT = /^\d+(\.\d+)?(e[-+]\d+)?$/;
  const MOST_CLASSES = 1000;
  const LONGEST_ROW = 2000;
  const LARGEST_SUPPORT = 1e15; // JavaScript's whole numbers are exact only a little beyond this

  /** The rows that end a report, as [name, kind]. The last is from scikit-learn before 0.20. */
  const AVERAGES = [
    ["macro avg", "macro"],
    ["weighted avg", "weighted"],
  ];
  const ENDINGS = [
    [["accuracy", "accuracy"], ...AVERAGES],
    [["micro avg", "micro"], ...AVERAGES],
    [["avg / total", "weighted"]],
  ];

  /** Also gives `skipped`, the lines before and after the report, and `hasWeights`. */
  function parse(text) {
    const { before, lines } = splitAtHeader(InputProblem.numberedLines(unquote(text)));
    const rows = [];
    let ending;
    while (!ending) {
      if (rows.length === lines.length) throw unfinished(lines.at(-1));
      if (rows.length >= MOST_CLASSES + 3) {
        const limit = Format.count(MOST_CLASSES);
        throw InputProblem.at(lines[MOST_CLASSES], `is past the limit of ${limit} classes.`);
      }
      rows.push(parseRow(lines[rows.length]));
      ending = ENDINGS.find((names) =>
        names.every(([name], i) => rows.at(i - names.length)?.name === name),
      );
    }
    const summary = rows.splice(-ending.length).map((row, i) => ({ ...row, kind: ending[i][1] }));
    const after = lines.slice(rows.length + summary.length);
    if (after[0]?.text.startsWith("samples avg ")) {
      summary.push({ ...parseRow(after.shift()), kind: "samples" });
    }
    const hasWeights = usesWeights(rows);
    check(rows, summary, hasWeights);
    const skipped = [...before, ...after];
    return { digits: digitsOf([...rows, ...summary]), classes: rows, summary, hasWeights, skipped };
  }

  /** A notebook shows a report that was not printed inside quotation marks, with \n for a break. */
  function unquote(text) {
    const quoted = text.trim().match(/^(['"])([^\n]*)\\n\1$/);
    return quoted ? quoted[2].replaceAll("\\n", "\n") : text;
  }

  function splitAtHeader(lines) {
    if (!lines.length) throw new InputProblem("The box is empty. Paste a report into it first.");
    const index = lines.findIndex((line) => line.text.includes(HEADER));
    if (index < 0) return { before: [], lines };
    const { number, text } = lines[index];
    // If copying removed the line breaks too, the rows follow the header. A support ends each one.
    const rest = text.slice(text.indexOf(HEADER) + HEADER.length).trim();
    const joined = rest ? rest.replace(/(\.\d+|\bnan) (\d+) /g, "$1 $2\n").split("\n") : [];
    const rows = [...joined.map((row) => ({ number, text: row })), ...lines.slice(index + 1)];
    if (!rows.length) throw unfinished(lines[index]);
    return { before: lines.slice(0, index), lines: rows };
  }

  function unfinished(line) {
    return InputProblem.at(
      line,
      "is the last line, but the report is not complete. After the classes it needs the rows " +
        "“accuracy” (or “micro avg”), “macro avg” and “weighted avg”.",
    );
  }

  function parseRow(line) {
    if (line.text.length > LONGEST_ROW) throw InputProblem.at(line, "is too long to be a row.");
    const words = line.text.split(" ");
    const isAccuracy = words.length === 3 && words[0] === "accuracy";
    const columns = Report.COLUMNS.slice(isAccuracy ? 2 : 0);
    const figures = words.splice(-columns.length);
    const fits = (figure, i) => (columns[i] === "support" ? SUPPORT : SCORE).test(figure);
    if (figures.length < columns.length || !figures.every(fits)) {
      throw InputProblem.at(
        line,
        "is not a row of a report. A row has a name, three scores from 0 to 1 and a support, " +
          "such as “virginica 0.92 1.00 0.96 11”.",
      );
    }
    if (figures.at(-1) > LARGEST_SUPPORT) {
      throw InputProblem.at(line, "has a support too large for this page to count exactly.");
    }
    const byColumn = (list) => Object.fromEntries(columns.map((column, i) => [column, list[i]]));
    const [printed, values] = [byColumn(figures), byColumn(figures.map(Number))];
    return { name: words.join(" ") || "(no name)", kind: "class", values, printed, line };
  }

  /** Support has decimals under sample_weight, and also when every prediction is wrong. */
  function usesWeights(classes) {
    const hasDecimals = classes.some((row) => !/^\d+$/.test(row.printed.support));
    const allWrong = classes.every(
      ({ values: v }) => !v.support || (!v.recall && v.support % 1 === 0),
    );
    return hasDecimals && !allWrong;
  }

  function check(classes, summary, hasWeights) {
    if (!classes.length) throw InputProblem.at(summary[0].line, "has no class rows above it.");
    for (const row of [...classes, ...summary]) {
      if ("precision" in row.values !== (row.kind === "accuracy")) continue;
      throw InputProblem.at(
        row.line,
        "does not fit here. The accuracy row has one score and a support, and comes just " +
          "before “macro avg” and “weighted avg”.",
      );
    }
    const total = Scores.sum(classes.map((row) => row.values.support));
    for (const row of summary) {
      if (Math.abs(row.values.support - total) <= (hasWeights ? 1e-6 * total : 0)) continue;
      throw InputProblem.at(
        row.line,
        `has a support of ${row.printed.support}, but the classes add up to ` +
          `${Explanations.plain(total)}. Check that no row or digit was lost in copying.`,
      );
    }
  }

  function digitsOf(rows) {
    let digits;
    for (const row of rows) {
      for (const metric of Scores.METRICS.filter((name) => Number.isFinite(row.values[name]))) {
        const here = Math.max(0, row.printed[metric].length - 2);
        digits ??= here;
        if (here === digits) continue;
        throw InputProblem.at(
          row.line,
          `has the score ${row.printed[metric]}, but the first score has ${digits} decimal ` +
            "places. Every score in a report has the same number. Paste it as it was printed.",
        );
      }
    }
    return digits ?? 2;
  }

  return { parse };
})();
