// The report explorer: a report, the counts behind it, and the working for the selected number.
const Explorer = (() => {
  const { html } = Dom;

  /** `source` shows the counts. It is {element, light(report, row, column)}. */
  function create(source, report) {
    // Open on the lowest precision, which is the figure a reader is most likely to question.
    const precisions = report.classes.map((row) => row.values.precision || 0);
    let selection = [precisions.indexOf(Math.min(...precisions)), "precision"];

    const table = ReportTable.create(report, (...selected) => {
      selection = selected;
      show(report);
    });
    const working = html("div", { class: "working", "aria-live": "polite", "aria-atomic": true });

    function show(latest) {
      report = latest;
      const [row, column] = [Report.rows(report)[selection[0]], selection[1]];
      table.update(report, row, column);
      source.light(report, row, column);
      working.replaceChildren(...Working.show(report, row, column));
    }

    show(report);
    const element = html(
      "div",
      { class: "interactive explorer", role: "group", "aria-label": "Report explorer" },
      html("div", { class: "side-by-side" }, source.element, table.element),
      working,
      html(
        "p",
        { class: "hint" },
        "A score's denominator is in colour, and its numerator has a thick border. ",
        html("span", { class: "after-edits" }, "▲ and ▼ mark what your changes have moved. "),
        html("span", { class: "keys" }, "The arrow keys move the selection."),
      ),
    );
    return { element, show };
  }

  /** An explorer for a matrix that the reader can edit. */
  function ofMatrix(names, cells) {
    const grid = MatrixGrid.create(names, cells, (edited) => {
      explorer.show(Report.fromMatrix(names, edited));
    });
    const explorer = create(grid, Report.fromMatrix(names, cells));
    return explorer.element;
  }

  Dom.enhance("report-explorer", (output) => {
    const rows = [...output.querySelectorAll("table.confusion-matrix tbody tr")];
    const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent));
    return ofMatrix(
      texts.map(([name]) => name),
      texts.map(([, ...counts]) => counts.map(Number)),
    );
  });

  return { create, ofMatrix };
})();
