// A confusion matrix whose cells can be edited, and which lights up the cells behind a score.
const MatrixGrid = (() => {
  const { html, fill } = Dom;
  const LARGEST = 999_999_999;
  const LABELS = { tp: "TP", fp: "FP", fn: "FN", "fp fn": "FP, FN" };

  /** Calls `onChange(cells)` after each edit. */
  function create(names, original, onChange) {
    const cells = original.map((row) => [...row]);
    const inputs = names.map((_, i) => names.map((_, j) => makeInput(i, j)));
    const boxes = inputs.map((row) => row.map((input) => html("label", {}, html("small"), input)));
    const [rowTotals, columnTotals] = [0, 1].map(() =>
      names.map(() => html("td", { class: "total" })),
    );
    const grandTotal = html("td", { class: "total" });
    const body = names.map((name, i) => [
      [html("small", {}, "really "), name],
      [...boxes[i].map((box) => html("td", {}, box)), rowTotals[i]],
    ]);
    const table = Dom.table(
      "matrix",
      "Matrix: change a count",
      [...names.map((name) => [html("small", {}, "predicted "), name]), html("small", {}, "total")],
      [...body, [html("small", {}, "total"), [...columnTotals, grandTotal]]],
    );
    const problem = html("p", { class: "problem", role: "alert" });
    const reset = html("button", { type: "button", class: "action reset" }, "Reset");
    table.querySelector("thead td").append(reset);
    reset.addEventListener("click", () => {
      eachCell((i, j) => (cells[i][j] = original[i][j]));
      showCounts();
      changed();
    });

    function makeInput(i, j) {
      const label = `really ${names[i]}, predicted ${names[j]}`;
      const range = { min: 0, max: LARGEST, inputmode: "numeric" };
      const input = html("input", { type: "number", ...range, "aria-label": label });
      input.addEventListener("focus", () => input.select());
      input.addEventListener("blur", showCounts);
      input.addEventListener("input", () => {
        const valid = /^\d+$/.test(input.value) && input.valueAsNumber <= LARGEST;
        const emptied = !input.value && !input.validity.badInput; // on the way to another number
        input.setAttribute("aria-invalid", !valid && !emptied);
        problem.textContent =
          valid || emptied
            ? ""
            : `A count is a whole number from 0 to ${Format.count(LARGEST)}. ` +
              `The report still uses ${cells[i][j]}.`;
        if (!valid) return;
        cells[i][j] = input.valueAsNumber;
        changed();
      });
      return input;
    }

    function eachCell(work) {
      names.forEach((_, i) => names.forEach((_, j) => work(i, j)));
    }

    function showCounts() {
      eachCell((i, j) => (fill(inputs[i][j], { "aria-invalid": false }).value = cells[i][j]));
      problem.textContent = "";
    }

    function changed() {
      showTotals();
      onChange(cells);
    }

    function showTotals() {
      names.forEach((_, i) => {
        rowTotals[i].textContent = Scores.sum(cells[i]);
        columnTotals[i].textContent = Scores.sum(cells.map((row) => row[i]));
      });
      grandTotal.textContent = Scores.sum(cells.flat());
      table.style.setProperty("--digits", String(Math.max(...cells.flat())).length);
      // Not `disabled`, which would drop the keyboard's focus as soon as it is pressed.
      reset.setAttribute("aria-disabled", String(cells) === String(original));
    }

    function light(report, row, column) {
      const positive = report.classes.indexOf(row);
      const isPositive = (i) => positive < 0 || i === positive; // an average tries every class
      const everyCase = positive < 0 && (column === "support" || row.kind === "accuracy");
      const used = Scores.TERMS[column === "support" ? "recall" : column];
      eachCell((i, j) => {
        const possible = i === j ? { tp: i } : { fp: j, fn: i }; // an outcome, and for which class
        const outcome = Object.keys(possible)
          .filter((name) => name in used && isPositive(possible[name]))
          .join(" ");
        const verdict = column === "support" ? "" : i === j ? "right" : "wrong";
        boxes[i][j].dataset.outcome = everyCase ? "any" : outcome;
        boxes[i][j].firstChild.textContent = everyCase ? verdict : (LABELS[outcome] ?? "");
        boxes[i][j].classList.toggle("numerator", outcome === "tp" && column !== "support");
      });
      names.forEach((_, i) => {
        rowTotals[i].classList.toggle("used", !everyCase && isPositive(i) && "fn" in used);
        columnTotals[i].classList.toggle("used", !everyCase && isPositive(i) && "fp" in used);
      });
      grandTotal.classList.toggle("used", everyCase);
    }

    showCounts();
    showTotals();
    return { element: html("div", { class: "source" }, table, problem), light };
  }

  return { create, LARGEST };
})();
