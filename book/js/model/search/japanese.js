// Splitting Japanese, which has no spaces, into words.
//
// A word ends where the script changes, and Intl.Segmenter divides a compound of kanji (評価|方法).
// It is not asked about kana, because it shreds inflections (上|が|ら|ない) and the loanwords that
// it lacks (キ|ャ|リ|ブ|レ|ー|ション), and does so differently in each browser.

/** A word, with how it is written in place of where it is.
 * @typedef {Omit<import("./words.js").Word, "start" | "end"> & {written: string}} Piece */

/** Firefox has it from version 125. Without it, a compound stays whole. */
export const segmenter = Intl.Segmenter && new Intl.Segmenter("ja", { granularity: "word" });

/** Any one of the patterns that spaces separate. @param {string} patterns */
const anyOf = (patterns) => `(?:${patterns.trim().split(/\s+/).join("|")})`;

// After a kanji these start a new word, unless they are the middle of 上がる, 増やす or 分からない.
const PARTICLE = anyOf(`[のをはにとでもへだ] が(?![らりるれろっ]) や(?![さしすせそ]) から(?![なず])
  [あおこそど] まで など より ごと ずつ ほど [くぐ]らい すべて いく[つら] な[ぜらの]`);
const INFLECTION = `(?:(?!${PARTICLE})[いうえかきくけげさしすせずたちってなべまみむめらりるれろわん])*`;
const ENDING = `(?!${PARTICLE})[ぁ-ゖ]${INFLECTION}(?:方(?!\\p{sc=Han}))?`;
const LOANWORD = /\p{sc=Kana}[\p{sc=Kana}ー]*/gu;
const RUN = new RegExp(`(\\p{sc=Han}+)(${ENDING})?|(${LOANWORD.source})|[\\p{sc=Hira}ー]+`, "gu");
const AFTER_PARTICLES = new RegExp(`^((?:[のをはにとでもへがやか]|なぜ)*)(.{3}${INFLECTION})?(.*)`);
// Like "how" and "explain" in English, these say nothing of what a query is about.
const FILLER = /^([何各方時等化性的中用]|[何教知]〜|方法|仕方|場合|意味|定義|説明|解説|簡単)$/;
// How pronouns, auxiliary verbs and the rest of an ending start.
const GRAMMAR = new RegExp(
  `^${anyOf(`[あこそど][のれこうちんっとろ] [あいなすし][らりるれっいきくけまて] [きぎらりるれっんうすずせつ]
    な[かにのど] し[ょかたな] ま[すせしたでま] だ[っけかとさ] ほ[うどしか] よ[いうっくりるれ] さ[れせ]
    ば(?!ら) ごと くださ ため わか ただ [くぐ]らい`)}`,
);
const PREFIX = /^[偽真誤不非未過]$/; // 偽陽性 is not 陽性, just as 再現率 is not 再現
const SHORTEST_LOANWORD = 3;

/** ユーザ and ユーザー are one word. @param {string} word */
export const withoutLongVowel = (word) => word.replace(/ー+$/, "");

/** @param {string} written @returns {Piece} */
const piece = (written, stem = written, plain = written) => ({
  written,
  plain,
  stem,
  filler: FILLER.test(stem),
});

/** @param {string} kana @returns {Piece[]} */
const grammar = (kana) => Array.from(kana, (one) => ({ ...piece(one), filler: true }));

/** The segmenter leaves a term that it lacks, such as 閾値, in single kanji.
 * @param {string} before @param {string} after */
const areOneWord = (before, after) =>
  !/^\p{sc=Han}/u.test(after) ||
  after === "率" ||
  PREFIX.test(before) ||
  (before.length === 1 && after.length === 1 && !"何各".includes(before));

/** An inflected word is known by its kanji, so that 上げる, 上げたい and 上がらない are one word.
 * @param {string} kanji @param {string} ending */
function kanjiWords(kanji, ending) {
  const run = kanji + ending.replace("方", ""); // the ending tells 間違い, one word, from 値低い
  const segments = segmenter ? Array.from(segmenter.segment(run), ({ segment }) => segment) : [run];
  const words = segments
    .map((segment, i) => (i && !areOneWord(segments[i - 1], segment) ? ` ${segment}` : segment))
    .join("")
    .replace(/[ぁ-ゖ]/g, "")
    .split(" ");
  return words.map((word, i) => {
    if (!ending || i < words.length - 1) return piece(word);
    return piece(word + ending, word.length === 1 ? `${word}〜` : word, word); // 行う is not 行
  });
}

/** Divides a compound beside a word that the book also uses alone: テスト|データ.
 * @param {string} run @param {Set<string>} loanwords @returns {Piece[]} */
function katakanaWords(run, loanwords) {
  for (let cut = run.length - SHORTEST_LOANWORD; cut >= SHORTEST_LOANWORD; cut--) {
    const halves = [run.slice(0, cut), run.slice(cut)];
    if (run[cut] !== "ー" && halves.some((half) => loanwords.has(withoutLongVowel(half)))) {
      return halves.flatMap((half) => katakanaWords(half, loanwords));
    }
  }
  return [piece(run, withoutLongVowel(run))];
}

/** Hiragana is mostly grammar, but a word may come first. Its start is what ばらつき and ばらつく share.
 * @param {string} run */
function hiraganaWords(run) {
  const [, particles, word = "", rest] = run.match(AFTER_PARTICLES) ?? [];
  if (!word || GRAMMAR.test(word)) return grammar(run);
  return [...grammar(particles), piece(word, word.slice(0, 3)), ...grammar(rest)];
}

/** A function that gives the words of a stretch of Japanese, which is at `start` in its text.
 * @param {string[]} names  The glossary's. They show which hiragana is a word, as in 高いしきい値.
 * @param {string} book  All of its text. */
export function japaneseSplitter(names, book) {
  const inHiragana = names.flatMap((name) => name.match(/^[ぁ-ゖー]{3,}|[ぁ-ゖ]{4,}/g) ?? []);
  const known = new RegExp(`(${inHiragana.sort((a, b) => b.length - a.length).join("|") || "$^"})`);
  const loanwords = new Set(book.match(LOANWORD)?.map(withoutLongVowel));
  /** @type {Map<string, Piece[]>}  The book repeats a few thousand runs. */
  const cache = new Map();

  /** @param {RegExpMatchArray} match */
  function wordsIn([run, kanji, ending = "", katakana]) {
    let words = cache.get(run);
    if (kanji) words ??= kanjiWords(kanji, ending);
    words ??= katakana ? katakanaWords(run, loanwords) : hiraganaWords(run);
    cache.set(run, words);
    return words;
  }

  /** @param {string} text @param {number} start @returns {import("./words.js").Word[]} */
  return (text, start) => {
    const words = [];
    for (const [i, part] of text.split(known).entries()) {
      const pieces = i % 2 ? [piece(part)] : [...part.matchAll(RUN)].flatMap(wordsIn);
      for (const { written, plain, stem, filler } of pieces) {
        words.push({ plain, stem, filler, start, end: (start += written.length) });
      }
    }
    return words;
  };
}
