// Recognising the glossary's terms in a text, under any of their names.
import { withoutLongVowel } from "./japanese.js";

/** The words from `from` up to `to` name these entries. Each entry is a term of the index.
 * @typedef {{from: number, to: number, entries: string[]}} Mention */

/** Gentler than the stemmer, which would take "label" for Labeller and "specific" for Specificity.
 * Like the stemmer it shortens a final "ll", so "recal" names Recall and needs no correction.
 * @param {string} name */
const singular = (name) => name.replace(/(es?|(?<!s)s)$/, "").replace(/ll$/, "l");

/** The の is optional in 陽性の割合. @param {import("./words.js").Word} word */
const spelling = ({ plain }) => (plain === "の" ? "" : withoutLongVowel(plain));

/** @param {import("./words.js").Word[][][]} glossary  The words of each name of each entry. */
export function mentionFinder(glossary) {
  // A name's words are joined up, so "trade-off", "trade off" and "tradeoff" are one name.
  /** @type {Map<string, string[]>} */
  const entriesByName = new Map();
  const beginnings = new Set();
  glossary.forEach((names, number) => {
    for (const name of names) {
      const joined = name.map(spelling).join("");
      for (let end = 1; end <= joined.length; end++) beginnings.add(joined.slice(0, end));
      const known = entriesByName.get(singular(joined)) ?? [];
      entriesByName.set(singular(joined), [...new Set([...known, `#${number}`])]);
    }
  });

  /** @param {import("./words.js").Word[]} words @param {number} from */
  function longestAt(words, from) {
    let mention;
    let joined = "";
    for (let to = from + 1; to <= words.length; to++) {
      const next = spelling(words[to - 1]);
      if (!next && joined) continue;
      joined += next;
      const entries = entriesByName.get(singular(joined));
      // Otherwise "means" would be the plural of Mean.
      const endsInFiller = words[to - 1].filler && !beginnings.has(joined);
      if (entries && !endsInFiller) mention = { from, to, entries };
      if (!beginnings.has(joined)) break;
    }
    return mention;
  }

  /** The longest name wins: "false positive rate" does not mention "false positive".
   * @param {import("./words.js").Word[]} words */
  return (words) => {
    /** @type {Mention[]} */
    const mentions = [];
    for (let from = 0; from < words.length;) {
      const mention = longestAt(words, from);
      if (mention) mentions.push(mention);
      from = mention?.to ?? from + 1;
    }
    return mentions;
  };
}
