// Making elements. Strings always become text, so a class name can never turn into markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string | undefined | false | {[index: number]: Content}} Content  Lists may nest. */

/** @param {any[]} children @returns {(Node | string)[]} */
const flatten = (children) => children.flat(Infinity).filter(Boolean);

/** Sets attributes and adds children.
 * @template {Element} T @param {T} element @param {Attributes} [attributes]
 * @param {Content[]} children */
export function fill(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    // Setting an attribute restyles the element even if the value is the same.
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  element.append(...flatten(children));
  return element;
}

/** Replaces an element's children. @param {Element} element @param {Content[]} children */
export const refill = (element, ...children) => element.replaceChildren(...flatten(children));

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} [attributes]
 * @param {Content[]} children */
export function html(tag, attributes, ...children) {
  const element = document.createElement(tag);
  // After Back, a browser would put old values into the controls and tell no widget.
  if (["input", "select", "textarea"].includes(tag)) element.setAttribute("autocomplete", "off");
  return fill(element, attributes, children);
}

/** After Back, WebKit resets each input that has autocomplete off, and tells no widget. */
export function keepInputsAfterBack() {
  addEventListener("pagehide", () => {
    for (const input of document.querySelectorAll("input")) {
      input.defaultValue = input.value;
      input.defaultChecked = input.checked;
    }
  });
}

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} [attributes]
 * @param {Content[]} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Content} label @param {() => void} onPress @param {string} [kind]  A further class. */
export function button(label, onPress, kind = "") {
  const element = html("button", { type: "button", class: `action ${kind}`.trim() }, label);
  element.addEventListener("click", onPress);
  return element;
}

/** The frame of a widget. @param {string} kind @param {string} label @param {Content[]} children */
export const frame = (kind, label, ...children) =>
  html("div", { class: `interactive ${kind}`, role: "group", "aria-label": label }, children);

/**
 * A table in a box that scrolls. Each of `rows` is [name, cells].
 * @param {string} kind @param {string} caption @param {Content[]} columns
 * @param {Content[][]} rows @param {Content} [corner]
 */
export function table(kind, caption, columns, rows, corner) {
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
      html("thead", {}, html("tr", {}, html("td", {}, corner), head)),
      html("tbody", {}, body),
    ),
  );
}

/** With many classes a table scrolls. This brings a cell into view without moving the page.
 * @param {HTMLElement} box @param {HTMLElement} cell */
export function reveal(box, cell) {
  // Wait for a frame, because a new table is not yet on the page.
  requestAnimationFrame(() => {
    const { offsetTop, offsetHeight } = cell.closest("tr") ?? cell;
    const above = offsetTop - 2 * offsetHeight;
    const below = offsetTop + offsetHeight - box.clientHeight;
    box.scrollTop = Math.max(below, Math.min(box.scrollTop, above));
  });
}

/** What a table cell shows, without the small English above a translated name.
 * @param {Element | undefined} cell */
export const shownText = (cell) =>
  (cell?.querySelector("ruby")?.firstChild ?? cell)?.textContent ?? "";

/** The text of each cell of the table rows that match, which is how a notebook hands over data.
 * @param {Element} output @param {string} selector */
export const textsOfRows = (output, selector) =>
  [...output.querySelectorAll(selector)].map((row) =>
    // A translated edition shows a class in its own words, and keeps the code's name beside them.
    [...row.children].map((cell) => cell.getAttribute("data-name") ?? cell.textContent ?? ""),
  );

/** Replaces each element that matches with the widget that `make` returns for it.
 * @param {string} selector @param {(placeholder: HTMLElement) => Element} make */
export function mount(selector, make) {
  document.addEventListener("DOMContentLoaded", () => {
    for (const placeholder of document.querySelectorAll(selector)) {
      placeholder.replaceWith(make(/** @type {HTMLElement} */ (placeholder)));
    }
  });
}

/** Replaces the output of each notebook cell that has `tag`.
 * @param {string} tag @param {(output: HTMLElement) => Element} make */
export const enhance = (tag, make) => mount(`.tag_${tag} .cell_output`, make);
