// Correcting a word that the book never uses: an unfinished word, or a typing slip.
import MiniSearch from "minisearch";
import { stemOf } from "./words.js";

const CORRECTABLE = /^([a-z]{2,30}|[ァ-ヶー]{4,30})$/;
const SHORTEST_SLIP = 4; // letters. A shorter word is one slip away from too many others
const SHORTEST_DOUBLE_SLIP = 8;

/** @param {string} word */
const letters = (word) => [...word].sort().join("");

/** @param {Map<string, number>} counts  How often the book uses each word. */
export function speller(counts) {
  const vocabulary = new MiniSearch({ fields: ["id"] });
  vocabulary.addAll([...counts.keys()].filter((id) => CORRECTABLE.test(id)).map((id) => ({ id })));
  const stems = new Set(Array.from(counts.keys(), stemOf));

  /** The commonest first. People seldom mistype a word's first letter.
   * @param {string} word @param {import("minisearch").SearchOptions} options @returns {string[]} */
  const near = (word, options) =>
    vocabulary
      .search(word, options)
      .map(({ id }) => id)
      .filter((other) => other[0] === word[0])
      .sort((a, b) => Number(counts.get(b)) - Number(counts.get(a)));

  /** @param {string} word */
  function slips(word) {
    if (word.length < SHORTEST_SLIP) return [];
    const twoEdits = near(word, { fuzzy: 2 });
    const swapped = twoEdits.filter((other) => letters(other) === letters(word));
    const isLong = word.length >= SHORTEST_DOUBLE_SLIP;
    return [...swapped, ...near(word, { fuzzy: 1 }), ...(isLong ? twoEdits : [])];
  }

  /** The word that was probably meant, if `word` is unknown and there is one.
   * @param {string} word @returns {string | undefined} */
  return (word) => {
    if (stems.has(stemOf(word)) || !CORRECTABLE.test(word)) return undefined;
    // Japanese is typed a word at a time, so a longer word that starts the same is another word.
    const finished = /^[a-z]/.test(word) ? near(word, { prefix: true }) : [];
    return finished[0] ?? slips(word)[0];
  };
}
