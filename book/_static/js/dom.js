// Making elements. Strings always become text, so a class name can never turn into markup.
const Dom = (() => {
  function fill(element, attributes = {}, ...children) {
    for (const [name, value] of Object.entries(attributes)) {
      // Setting an attribute restyles the element even if the value is the same.
      if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
    }
    element.append(...children.flat());
    return element;
  }

  const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
  const svg = (tag, ...rest) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

  /** A table in a box that scrolls. Each of `rows` is [name, cells]. */
  function table(kind, caption, columns, rows) {
    const head = columns.map((name) => html("th", { scope: "col" }, name));
    const body = rows.map(([name, cells]) =>
      html("tr", {}, html("th", { scope: "row" }, name), cells),
    );
    // The theme makes a box of this class reachable by keyboard whenever it overflows.
    return html(
      "div",
      { class: `pst-scrollable-table-container ${kind}` },
      html(
        "table",
        {},
        html("caption", {}, caption),
        html("thead", {}, html("tr", {}, html("td"), head)),
        html("tbody", {}, body),
      ),
    );
  }

  /** With many classes a table scrolls. This brings a cell into view without moving the page. */
  function reveal(box, cell) {
    // Wait for a frame, because a new table is not yet on the page.
    requestAnimationFrame(() => {
      const { offsetTop, offsetHeight } = cell.closest("tr");
      const [above, below] = [
        offsetTop - 2 * offsetHeight,
        offsetTop + offsetHeight - box.clientHeight,
      ];
      box.scrollTop = Math.max(below, Math.min(box.scrollTop, above));
    });
  }

  /** Replaces the output of each notebook cell that has `tag` with the figure that `make` returns. */
  function enhance(tag, make) {
    document.addEventListener("DOMContentLoaded", () => {
      for (const output of document.querySelectorAll(`.tag_${tag} .cell_output`)) {
        output.replaceWith(make(output));
      }
    });
  }

  return { html, svg, fill, table, reveal, enhance };
})();
