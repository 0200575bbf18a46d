// Arriving at a passage by a link or a search result: unfold it, show it, and highlight the words.
import { spansOf } from "../model/search/marks.js";
import { html } from "./dom.js";

const CANNOT_BE_MARKED = "svg, math, style, script, noscript, textarea, select, .headerlink";

/** Marks phrases in an element, even where they run across tags, as they do in coloured code.
 * @param {Element} element @param {string[]} phrases */
export function highlight(element, phrases) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  let text = "";
  let lastCell;
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    if (node.parentElement?.closest("rt")) continue; // the small English above a Japanese name
    const cell = node.parentElement?.closest("td, th");
    if (cell !== lastCell) text += " "; // or two cells would read as one word
    lastCell = cell;
    if (!node.parentElement?.closest(CANNOT_BE_MARKED)) nodes.push({ node, offset: text.length });
    text += node.data;
  }
  // From the end, so that splitting a node leaves the earlier offsets true.
  for (const [start, end] of spansOf(text, phrases).reverse()) {
    for (const { node, offset } of nodes) {
      const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, node.length)];
      if (from >= to) continue;
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, to);
      range.surroundContents(html("mark", { class: "found" }));
    }
  }
}

/** The element and all that contain it, innermost first.
 * @param {Element | null} element @returns {Element[]} */
const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);

/** Opens whatever hides an element. An optional section's address is just outside its fold.
 * @param {Element} element */
function unfold(element) {
  for (const box of [element.querySelector(":scope > .optional"), ...lineage(element)]) {
    if (box instanceof HTMLDetailsElement) box.open = true;
  }
}

/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;

/** A term is shown with its other terms and its definition, and any other passage alone.
 * @param {Element} passage @returns {Element[]} */
function withDefinition(passage) {
  if (!passage.matches(".glossary > dt")) return [passage];
  const parts = [passage];
  while (parts[0].previousElementSibling?.matches("dt"))
    parts.unshift(parts[0].previousElementSibling);
  return passage.nextElementSibling ? [...parts, passage.nextElementSibling] : parts;
}

/** @param {Element[]} places  A passage and all that contain it. @param {string[]} phrases */
function showFound(places, phrases) {
  places[0].classList.add("searched-for"); // which shows it even if code is hidden
  unfold(places[0]);
  // Someone who searched for an error message wants its cure, which a puzzle folds away.
  const cell = places[0].closest(".cell_output")?.parentElement;
  const cure = cell?.parentElement?.querySelector(":scope > .solution");
  if (cure) unfold(cure);
  const passage = places.find(isShown) ?? places[0];
  const parts = withDefinition(passage);
  parts.forEach((part) => highlight(part, phrases));
  parts[parts.length - 1].classList.add("found-passage");
  const marks = [...passage.querySelectorAll(".found")];
  marks.forEach(unfold);
  (marks.find(isShown) ?? passage).scrollIntoView({ block: "center", behavior: "instant" });
}

function showTarget() {
  const target = document.querySelector(":target");
  if (!target?.closest("section:has(> .optional), details")) return;
  unfold(target);
  target.scrollIntoView({ behavior: "instant" });
}

function unfoldForPaper() {
  const folded = [...document.querySelectorAll(".optional:not([open])")];
  const setOpen = (/** @type {boolean} */ open) =>
    folded.forEach((box) => box.toggleAttribute("open", open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
}

export function followLinksToPassages() {
  /** @type {Element[]} */
  let places = [];
  // Before the widgets are made. If one replaces the passage, what held the passage will serve.
  const remember = () => (places = lineage(document.getElementById(location.hash.slice(1))));
  document.addEventListener("readystatechange", remember, { once: true });
  addEventListener("load", () => {
    const phrases = new URLSearchParams(location.search).getAll("highlight");
    if (phrases.length && places.length) showFound(places, phrases);
    else showTarget();
  });
  addEventListener("hashchange", showTarget);
  addEventListener("beforeprint", unfoldForPaper);
}
