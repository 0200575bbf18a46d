// Finding given phrases in a text. Every page loads this, so it must not import the search library.

/** @typedef {[start: number, end: number]} Span */

// A word goes on for as long as its script does, so "roc" is not in "process", nor 違い in 間違い.
const SCRIPTS = ["[a-z\\d]", "\\p{sc=Han}", "[\\p{sc=Kana}ー]"].map((one) => new RegExp(one, "iu"));

/** @param {string} character */
const scriptOf = (character = "") => SCRIPTS.find((script) => script.test(character));

/** Widens a word to the compound that it is part of, which is what `spansOf` can find again.
 * @param {string} text @param {Span} span @returns {Span} */
export function wholeRun(text, [start, end]) {
  while (scriptOf(text[start])?.test(text[start - 1] ?? "")) start--;
  while (scriptOf(text[end - 1])?.test(text[end] ?? "")) end++;
  return [start, end];
}

/** Matches whole words, in any case, and with any spacing. @param {string} phrase */
function patternFor(phrase) {
  const words = phrase.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const [first, last] = [phrase[0], phrase.at(-1)].map(scriptOf);
  const before = first ? `(?<!${first.source})` : "";
  const after = last ? `(?!${last.source})` : "";
  return new RegExp(before + words.join("\\s*") + after, "giu");
}

/** Where the phrases are in `text`, in order. @param {string} text @param {string[]} phrases */
export function spansOf(text, phrases) {
  const patterns = phrases
    .map((phrase) => phrase.trim())
    .filter(Boolean)
    .map(patternFor);
  const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]);
  return joinSpans(
    text,
    found.map(({ 0: match, index }) => [index, index + match.length]),
  );
}

/** Joins spans that overlap, or that only a space or a hyphen separates.
 * @param {string} text @param {Span[]} spans */
export function joinSpans(text, spans) {
  /** @type {Span[]} */
  const apart = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = apart.at(-1);
    if (last && /^[ _-]?$/.test(text.slice(last[1], start))) last[1] = Math.max(last[1], end);
    else apart.push([start, end]);
  }
  return apart;
}
