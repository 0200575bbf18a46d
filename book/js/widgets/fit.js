// Fit tables and formulas to a narrow screen. Their width depends on the reader's fonts, so it has
// to be measured here and not in the build. The styles are in widgets/fit.css.
import { shownText } from "./dom.js";

const FITTED = ".bd-article :is(table.table, .cell_output table, div.math math)";
const SCROLLING_BOX = ".pst-scrollable-table-container, .wide, .text_html";
const SMALLEST = { table: 0.85, formula: 0.6 }; // as a share of the usual size of the type
const STEP = 0.025;

/** Gives each cell its column's heading, which is shown above it once the rows are stacked.
 * @param {HTMLTableElement} table */
function stack(table) {
  if (table.querySelector("[colspan], [rowspan]")) return; // a cell's index is then not its column
  const headings = [...(table.tHead?.rows ?? [])];
  for (const cell of table.querySelectorAll("tbody :is(th, td)")) {
    const { cellIndex, dataset } = /** @type {HTMLTableCellElement} */ (cell);
    // A translated heading keeps its English, because the prose and the code refer to that.
    const words = headings
      .map((row) => row.cells[cellIndex])
      .flatMap((heading) => [shownText(heading), heading?.dataset.name ?? []].flat());
    dataset.column = words.join(" ").trim();
  }
  table.classList.add("stacked");
}

/** @param {HTMLElement} element @param {Element} box */
function fit(element, box) {
  const overflows = () => box.scrollWidth > box.clientWidth;
  element.classList.remove("shrunk", "stacked");
  if (!overflows()) return;

  const isTable = element instanceof HTMLTableElement;
  const smallest = isTable ? SMALLEST.table : SMALLEST.formula;
  const usual = parseFloat(getComputedStyle(element).fontSize);
  element.classList.add("shrunk");
  for (let steps = 1; steps <= Math.round((1 - smallest) / STEP); steps++) {
    element.style.setProperty("--shrunk-size", `${usual * (1 - steps * STEP)}px`);
    if (!overflows()) return;
  }
  if (isTable) {
    element.classList.remove("shrunk");
    stack(element);
  }
}

/** @param {ParentNode} part */
function fitAll(part) {
  for (const element of part.querySelectorAll(FITTED)) {
    const box = element.closest(SCROLLING_BOX);
    // A widget lays out its own tables, which may have any number of classes.
    if (box && !box.matches(".interactive .pst-scrollable-table-container")) {
      fit(/** @type {HTMLElement} */ (element), box);
    }
  }
}

export function fitToTheScreen() {
  let fittedWidth = 0;
  function refit() {
    // A phone also resizes while it scrolls, when its address bar slides away.
    if (fittedWidth === document.documentElement.clientWidth) return;
    fittedWidth = document.documentElement.clientWidth;
    fitAll(document);
  }
  document.addEventListener("DOMContentLoaded", () => {
    refit();
    // Not sooner: a phone resizes while the page loads, before its tables are there to be fitted.
    addEventListener("resize", refit);
  });
  // Not every browser can measure what is inside a closed fold.
  document.addEventListener("toggle", ({ target }) => fitAll(/** @type {Element} */ (target)), {
    capture: true,
  });
}
