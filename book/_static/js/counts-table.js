// The counts recovered from a pasted report. It takes the place of the matrix in the explorer.
const CountsTable = (() => {
  const { html } = Dom;
  const NAMES = ["tp", "fp", "fn"];

  function describe(range) {
    if (!range) return "?";
    const [least, most] = range;
    if (least === most) return String(least);
    return most > CountRanges.NO_LIMIT / 2 ? `${least} or more` : `${least} to ${most}`;
  }

  function create({ classes }) {
    const chips = classes.map((row) =>
      NAMES.map((name) => html("span", { class: "chip" }, describe(row.ranges?.[name]))),
    );
    const rows = classes.map((row, i) => [row.name, chips[i].map((chip) => html("td", {}, chip))]);
    const table = Dom.table("recovered", "The counts behind it", ["TP", "FP", "FN"], rows);

    function light(report, row, column) {
      const positive = report.classes.indexOf(row);
      const usesSupport = column === "support" || row.kind === "accuracy";
      const used = Scores.TERMS[usesSupport ? "recall" : column];
      const inRow = (i) => i === positive || (positive < 0 && row.kind !== "samples");
      chips.forEach((line, i) =>
        NAMES.forEach((name, j) => {
          const lit = inRow(i) && name in used;
          Dom.fill(line[j], { "data-outcome": lit ? name : "" });
          line[j].classList.toggle("numerator", lit && name === "tp" && column !== "support");
        }),
      );
      if (positive >= 0) Dom.reveal(table, chips[positive][0]);
    }

    return { element: html("div", { class: "source" }, table), light };
  }

  return { create };
})();
