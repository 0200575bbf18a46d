// Everything that a reader is told comes from a catalogue, which book/_ext/scripts.py builds.

/** A sentence, a limit or a pattern, by its "part.key". @param {string} key */
export function entry(key) {
  const found = catalogue()[key];
  if (found === undefined) throw new RangeError(key);
  return found;
}

/** @returns {Record<string, any>} */
const catalogue = () => Reflect.get(globalThis, "BOOK_WORDS");

/**
 * A sentence in pieces, so that a placeholder can be filled by an element, such as a bold name.
 * If `count` is 1 and there is a key that ends in `_one`, that sentence is used.
 * @template T
 * @param {string} key
 * @param {Record<string, T>} values
 * @returns {(string | T)[]}
 */
export function pieces(key, values) {
  const singular = String(values.count) === "1" && catalogue()[`${key}_one`];
  /** @type {string} */
  const sentence = singular || entry(key);
  return sentence.split(/\{(\w+)\}/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return piece in values ? values[piece] : String(entry(`limits.${piece}`));
  });
}

/** A sentence, its placeholders filled from `values` or from the limits.
 * @param {string} key @param {Record<string, string | number>} [values] */
export const say = (key, values = {}) => pieces(key, values).join("");

/** What goes between two sentences: a space in English, and nothing in Japanese. */
export const gap = () => say("sentences.two", { first: "", next: "" });

/** @param {(string | number)[]} items */
export const withCommas = (items) => items.join(say("listing.comma"));
