// The search page: a list of results, which follows the search box as the reader types.
import { indexBook } from "../model/search/book.js";
import { segmenter } from "../model/search/japanese.js";
import { search } from "../model/search/ranking.js";
import { present } from "../model/search/snippet.js";
import { say } from "../words.js";
import { button, html, refill } from "./dom.js";
import { highlight } from "./passages.js";

const AT_ONCE = 20;

/** Unpacks what book/_ext/passages.py wrote. */
async function loadBook() {
  const packed = atob(Reflect.get(globalThis, "BOOK_PASSAGES"));
  const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return indexBook(await new Response(text).json());
}

/** @param {HTMLElement} placeholder */
export function searchResults(placeholder) {
  const loading = loadBook();
  const field = /** @type {HTMLInputElement} */ (placeholder.parentElement?.querySelector("input"));
  const [status, list] = [html("p", { role: "status" }, say("search.loading")), html("ol")];
  /** @type {(() => HTMLElement)[]}  Each result is made only when it is shown. */
  let waiting = [];
  const more = button(say("search.more"), () => showMore()[0].querySelector("a")?.focus());

  function showMore() {
    const items = waiting.splice(0, AT_ONCE).map((make) => make());
    list.append(...items);
    more.hidden = waiting.length === 0;
    return items;
  }

  async function update() {
    const book = await loading;
    const { query, results } = search(book, field.value);
    const outcome = results.length ? "search.found" : "search.nothing";
    const sentences = [
      ...query.corrections.map(([typed, meant]) => say("search.corrected", { typed, meant })),
      say(query.isBlank ? "search.hint" : outcome, { count: results.length }),
    ];
    if (!segmenter && document.documentElement.lang === "ja")
      sentences.push(say("search.old_browser"));
    refill(status, sentences.join(" "));
    refill(list);
    waiting = results.map((result) => () => item(present(book, query, result)));
    showMore();
  }

  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", update);
  // So that Back returns to these results. Safari refuses to do this at every keystroke.
  function remember() {
    const place = { shown: list.children.length, top: scrollY };
    history.replaceState(place, "", `?${new URLSearchParams({ q: field.value })}`);
  }
  field.addEventListener("change", remember);
  list.addEventListener("click", remember);
  const place = history.state;
  // The browser cannot restore the scroll position, because the results come after the page loads.
  update().then(() => {
    if (!place) return;
    while (waiting.length && list.children.length < place.shown) showMore();
    scrollTo({ top: place.top, behavior: "instant" });
  });
  return html("div", { id: placeholder.id }, status, list, more);
}

/** @param {ReturnType<typeof present>} result */
function item({ href, title, heading, snippet, isCode, marks }) {
  const link = html("a", { href }, heading);
  const text = html("p", isCode ? { class: "code" } : {}, snippet);
  highlight(link, marks);
  highlight(text, marks);
  return html("li", {}, title !== heading && html("small", {}, title), link, text);
}
