// A few sentences about a whole pasted report. The warning signs follow helpers/review.py.
const Overview = (() => {
  const SMALL_SUPPORT = 30;
  const LARGE_GAP = 0.1;

  const listing = (rows) =>
    Format.shortened(
      rows.map((row) => row.name),
      5,
    ).join(", ");
  const ofKind = (report, kind) => report.summary.find((row) => row.kind === kind);

  /** What the report covers, and how to read its rows. */
  function layout(report) {
    const size = report.classes.length;
    const opening =
      `This report has ${Format.count(size)} ${size === 1 ? "class" : "classes"}. ` +
      "Each class row treats that class as positive and all the others as negative.";
    if (ofKind(report, "samples")) {
      return `${opening} The samples avg row shows that one case can have several classes.`;
    }
    if (ofKind(report, "micro")) {
      return (
        `${opening} It has micro avg in place of accuracy. Usually this means that labels= ` +
        "left out some classes. Old versions of scikit-learn always print it."
      );
    }
    return ofKind(report, "macro")
      ? opening
      : `${opening} The avg / total row is a weighted average.`;
  }

  /** How much is known of the counts. `misfit` is the row that no counts can print, if any. */
  function counts(report, misfit) {
    if (report.hasWeights) {
      return "Support has decimals, so the cases have weights and there are no whole counts to recover.";
    }
    if (misfit) {
      const cause =
        "does not fit any whole counts, given the other figures. " +
        "The report may have been edited, or made with sample weights.";
      return InputProblem.at(misfit.line, cause).message;
    }
    const hidden = report.classes.filter((row) => Object.values(row.counts).some(Number.isNaN));
    const found = hidden.length
      ? `Rounding hides the exact counts for ${listing(hidden)}, so the table gives limits. ` +
        "A report printed with more decimal places, such as digits=6, may show them."
      : "Only one set of counts gives these figures, so every TP, FP and FN below is exact.";
    return `${found} To see which class was mistaken for which, print the confusion matrix.`;
  }

  function warnings(report) {
    const { classes } = report;
    const findings = [];
    const about = (test, say) =>
      classes.some(test) && findings.push(say(listing(classes.filter(test))));
    about(
      (row) => row.values.support && row.counts?.tp === 0,
      (names) => `The model misses every case of ${names}.`,
    );
    about(
      ({ values, counts }) => values.support && values.recall < 0.5 && counts?.tp !== 0,
      (names) => `The model misses most cases of ${names}: recall is under 0.5.`,
    );
    about(
      ({ values }) => values.precision > 0 && values.precision < 0.5,
      (names) => `Most predictions of ${names} are wrong: precision is under 0.5.`,
    );
    about(
      (row) => !row.values.support,
      (names) =>
        `No case really is ${names}. Check for a spelling difference, or a class that the test data lacks.`,
    );
    about(
      ({ values }) => !report.hasWeights && values.support > 0 && values.support < SMALL_SUPPORT,
      (names) =>
        `Support is under ${SMALL_SUPPORT} for ${names}. One case moves such a score a lot, so quote an interval.`,
    );
    if (classes.every(({ counts }) => counts?.fp === 0 && counts.fn === 0)) {
      findings.push("There are no mistakes. Check for leakage, or for a copied column.");
    }
    return [...findings, ...belowBaseline(report), ...weightedAboveMacro(report)];
  }

  function belowBaseline(report) {
    const row = ofKind(report, "accuracy");
    if (!row) return [];
    const largest = Math.max(...report.classes.map((other) => other.values.support));
    const baseline = Format.fixed(largest / row.values.support, report.digits);
    // Equal rounded figures prove nothing, so use the counts where there are any.
    const noBetter = row.ranges ? row.ranges.tp[1] <= largest : row.values["f1-score"] < baseline;
    if (!noBetter) return [];
    return [
      `Accuracy is ${row.printed["f1-score"]}. ` +
        `Always answering the largest class does at least as well: ${baseline}.`,
    ];
  }

  function weightedAboveMacro(report) {
    const [weighted, macro] = ["weighted", "macro"].map(
      (k) => ofKind(report, k)?.printed["f1-score"],
    );
    if (!(weighted - macro >= LARGE_GAP - 1e-9)) return [];
    return [
      `Weighted F1 (${weighted}) is far above macro F1 (${macro}). ` +
        "The large classes are hiding poor scores on small ones.",
    ];
  }

  /** Names the lines around the report that were passed over. */
  function skipped(report) {
    const numbers = [...new Set(report.skipped.map((line) => line.number))];
    if (!numbers.length) return "";
    const lines = `${numbers.length === 1 ? "line" : "lines"} ${Format.shortened(numbers, 5).join(", ")}`;
    return `Left out, as no part of the first report in the text: ${lines}.`;
  }

  return { layout, counts, warnings, skipped };
})();
