// The panel under a report that shows the working for the selected number.
const Working = (() => {
  const { html } = Dom;

  function show(report, row, column) {
    const [arithmetic, ...meaning] = Explanations.explain(report, row, column);
    const isAverage = ["macro", "weighted"].includes(row.kind) && column !== "support";
    const drawn = drawFraction(report, row, column);
    return [
      html("p", { class: "title" }, title(row, column)),
      ...(isAverage ? [partsTable(report, row, column)] : []),
      // A screen reader is given the line of text in place of the drawing.
      ...(drawn ? [html("div", { class: "equation", "aria-hidden": true }, drawn)] : []),
      html("p", { class: drawn ? "arithmetic visually-hidden" : "arithmetic" }, arithmetic),
      ...meaning.map((line) => html("p", { class: "meaning" }, line)),
    ];
  }

  function title(row, column) {
    const strong = (text) => html("strong", {}, text);
    if (row.kind !== "class") {
      if (column === "support") return strong("total support");
      return strong(row.kind === "accuracy" ? "accuracy" : `${row.name} ${column}`);
    }
    // "0 precision" would read as a score of 0.
    const name = strong(`${/^[\d.-]+$/.test(row.name) ? "class " : ""}${row.name} ${column}`);
    return column === "support" ? name : [name, ` with ${row.name} as the positive class`];
  }

  function drawFraction(report, row, column) {
    const ratio = column !== "support" && Report.ratio(row, column);
    if (!ratio) return undefined;
    if (row.kind === "accuracy") return Fractions.accuracy(ratio, report.digits);
    return Fractions.score(row.counts, column, report.digits);
  }

  function partsTable(report, row, column) {
    const { parts, divisor } = Explanations.partsOf(report, row, column);
    const rows = parts.map(({ name, ratio, term, weight }) => {
      const bar = html("span", { class: "weight", style: `--share: ${(100 * weight) / divisor}%` });
      const share = [weight, divisor].map(Explanations.plain).join("/");
      const score = ratio ? Format.ratio(ratio, report.digits) : term;
      return [name, [html("td", {}, score), html("td", {}, share, bar)]];
    });
    const caption = "Multiply each score by its weight, then add.";
    return Dom.table("parts", caption, [column, "weight"], rows);
  }

  return { show };
})();
