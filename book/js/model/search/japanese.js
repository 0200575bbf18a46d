// Splitting Japanese, which has no spaces, into words.
//
// Intl.Segmenter knows where a compound divides (評価|方法), but it shreds inflections (上|が|ら|ない)
// and the loanwords that it lacks (キ|ャ|リ|ブ|レ|ー|ション). So a word ends where the script changes,
// and the segmenter is asked only about the inside of a run of one script.

/** A word, with how it is written in place of where it is.
 * @typedef {Omit<import("./words.js").Word, "start" | "end"> & {written: string}} Piece */

/** Firefox has it from version 125. Without it, a compound stays whole. */
export const segmenter = Intl.Segmenter && new Intl.Segmenter("ja", { granularity: "word" });

/** Any one of the patterns that spaces separate. @param {string} patterns */
const anyOf = (patterns) => `(?:${patterns.trim().split(/\s+/).join("|")})`;

// After a kanji these start a new word, unless they are the middle of 上がる, 増やす or 分からない.
const PARTICLE = anyOf(`[のをはにとでもへだ] が(?![らりるれろっ]) や(?![さしすせそ]) から(?![なず])
  [あおこそど] まで など より ごと ずつ ほど [くぐ]らい すべて いく[つら] な[ぜらの]`);
const INFLECTION = anyOf(
  "[いうえかきくけげさしすせずたちってなべまみむめらりるれろわん] (?<=[えけげせてべめれ])ば",
);
const ENDING = `(?!${PARTICLE})[ぁ-ゖ](?:(?!${PARTICLE})${INFLECTION})*(?:方(?!\\p{sc=Han}))?`;
const RUN = new RegExp(
  `(\\p{sc=Han}+)(${ENDING})?|(\\p{sc=Kana}[\\p{sc=Kana}ー]*)|[\\p{sc=Hira}ー]+`,
  "gu",
);
// Like "how", "explain" and "this" in English, these say nothing of what a query is about.
const FILLER = new RegExp(
  `^${anyOf(`[何各方時等教知化性的中用]〜?$ (方法|仕方|場合|意味|定義|説明|解説|簡単)$
    [あこそど][のれこうちんっ] [あいなすやでし][らりるれっいきく] に[つよとおは] と[しいきはこ] な[かけぜんにの]
    し[まょかた] ま[すせした] で[すしはもな] だ[っけか] か[どもら] ほ[うどし] くださ ため よう もの られ され
    わか すべ つまり ただし [くぐ]らい やすい`)}`,
);
const PREFIX = /^[偽真誤不非未過]$/; // 偽陽性 is not 陽性, just as 再現率 is not 再現
const SHORTEST_KANA_WORD = 3; // the segmenter's shorter pieces are grammar, or shreds

/** Splits a run, and undoes each cut between two pieces that belong together.
 * @param {string} run @param {(before: string, after: string) => boolean} [belong] */
function segments(run, belong) {
  const pieces = segmenter ? Array.from(segmenter.segment(run), ({ segment }) => segment) : [run];
  /** @type {string[]} */
  const words = [];
  pieces.forEach((piece, i) => {
    if (i && belong?.(pieces[i - 1], piece)) words[words.length - 1] += piece;
    else words.push(piece);
  });
  return words;
}

/** The segmenter leaves a term that it lacks, such as 閾値, in single kanji.
 * @param {string} before @param {string} after */
const areOneWord = (before, after) =>
  !/^\p{sc=Han}/u.test(after) ||
  after === "率" ||
  PREFIX.test(before) ||
  (before.length === 1 && after.length === 1 && !"何各".includes(before));

/** An inflected word is known by its kanji, so that 上げる, 上げたい and 上がらない are one word.
 * @param {string} run @param {string} ending @returns {Piece[]} */
function kanjiWords(run, ending) {
  // The segmenter needs the ending, to tell 間違い from 値低い.
  const words = segments(run + ending.replace("方", ""), areOneWord);
  return words.map((word, i) => {
    const plain = word.replace(/[ぁ-ゖ]+/, "");
    const written = i === words.length - 1 ? plain + ending : plain;
    const stem = written !== plain && plain.length === 1 ? `${plain}〜` : plain; // 行う is not 行
    return { written, plain, stem, filler: FILLER.test(stem) };
  });
}

/** ユーザ and ユーザー are one word. @param {string} word */
export const withoutLongVowels = (word) => word.replaceAll("ー", "");

/** @param {string} run @returns {Piece[]} */
const katakanaWords = (run) =>
  segments(run, (before, after) => Math.min(before.length, after.length) < SHORTEST_KANA_WORD).map(
    (plain) => ({ written: plain, plain, stem: withoutLongVowels(plain), filler: false }),
  );

/** A word is known by its start, so that ばらつき and ばらつく are one word.
 * @param {string} run @returns {Piece[]} */
const hiraganaWords = (run) =>
  segments(run).map((plain) => ({
    written: plain,
    plain,
    stem: plain.slice(0, SHORTEST_KANA_WORD),
    filler: plain.length < SHORTEST_KANA_WORD || FILLER.test(plain),
  }));

/** @type {Map<string, Piece[]>} */
const wordsByRun = new Map();

/** Cached, because the book repeats a few thousand runs. @param {RegExpMatchArray} match */
function wordsInRun([run, kanji, ending = "", katakana]) {
  let words = wordsByRun.get(run);
  words ??= kanji ? kanjiWords(kanji, ending) : katakana ? katakanaWords(run) : hiraganaWords(run);
  wordsByRun.set(run, words);
  return words;
}

/** A function that gives the words of a stretch of Japanese, which is at `start` in its text.
 * @param {string[]} names  The glossary's. They show which hiragana is a word, as in 高いしきい値. */
export function japaneseSplitter(names) {
  const inHiragana = names.flatMap((name) => name.match(/^[ぁ-ゖー]{3,}|[ぁ-ゖ]{4,}/g) ?? []);
  const known = new RegExp(`(${inHiragana.sort((a, b) => b.length - a.length).join("|") || "$^"})`);

  /** @param {string} text @param {number} start @returns {import("./words.js").Word[]} */
  return (text, start) => {
    const words = [];
    for (const [i, part] of text.split(known).entries()) {
      const whole = { written: part, plain: part, stem: part, filler: false };
      const pieces = i % 2 ? [whole] : [...part.matchAll(RUN)].flatMap(wordsInRun);
      for (const { written, plain, stem, filler } of pieces) {
        words.push({ plain, stem, filler, start, end: (start += written.length) });
      }
    }
    return words;
  };
}
