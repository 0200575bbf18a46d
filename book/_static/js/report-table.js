// A report as a table of buttons. It is one Tab stop, and the arrow keys move inside it.
const ReportTable = (() => {
  const { html, fill } = Dom;
  const { COLUMNS } = Report;
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  /** Calls `onSelect(index, column)`, where `index` counts the rows from the top. */
  function create(original, onSelect) {
    const originalRows = Report.rows(original);
    const buttons = originalRows.map((row, y) =>
      COLUMNS.map((column, x) => (column in row.printed ? makeButton(y, x) : undefined)),
    );
    const cells = (y) => buttons[y].map((button) => html("td", {}, button ?? ""));
    const body = originalRows.map((row, y) => [row.name, cells(y)]);
    const element = Dom.table("report", "Report: select a number", COLUMNS, body);
    element.querySelector("tbody").rows[original.classes.length].classList.add("first-summary");

    function makeButton(y, x) {
      const button = html("button", { type: "button" });
      button.addEventListener("click", () => onSelect(y, COLUMNS[x]));
      button.addEventListener("keydown", (event) => {
        if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
        event.preventDefault();
        const next = neighbour(y, x, MOVES[event.key]);
        next?.focus();
        next?.click();
      });
      return button;
    }

    /** The nearest button in one direction, passing over the blanks of the accuracy row. */
    function neighbour(y, x, [down, right]) {
      const line = buttons[y + down];
      if (!line || !(x + right in COLUMNS)) return undefined;
      return line[x + right] ?? neighbour(y + down, x + right, [down, right]);
    }

    /** Shows `report`, marking the selection, what it is made of, and what an edit has moved. */
    function update(report, selected, selectedColumn) {
      const inputs = columnsUsedBy(selected, selectedColumn);
      Report.rows(report).forEach((row, y) => {
        for (const [column, text] of Object.entries(row.printed)) {
          const button = buttons[y][COLUMNS.indexOf(column)];
          const isSelected = row === selected && column === selectedColumn;
          const before = originalRows[y].printed[column];
          const moved = text === before ? "" : Number(text) > Number(before) ? "up" : "down";
          const name = row.kind === "accuracy" && column !== "support" ? "" : ` ${column}`;
          if (isSelected) Dom.reveal(element, button);
          if (button.textContent !== text) button.textContent = text;
          button.classList.toggle("part", row.kind === "class" && inputs.includes(column));
          fill(button, {
            "aria-label": `${row.name}${name} ${text}${moved && `, ${moved} from ${before}`}`,
            "aria-pressed": isSelected,
            "data-moved": moved,
            tabindex: isSelected ? 0 : -1,
          });
        }
      });
    }

    return { element, update };
  }

  /** The columns of the class rows that a summary figure is worked out from. */
  function columnsUsedBy({ kind }, column) {
    if (column === "support") return kind === "class" ? [] : [column];
    return { macro: [column], weighted: [column, "support"] }[kind] ?? [];
  }

  return { create };
})();
