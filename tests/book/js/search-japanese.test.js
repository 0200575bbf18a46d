import assert from "node:assert/strict";
import { test } from "node:test";
import { spansOf } from "../../../book/js/model/search/marks.js";
import { search } from "../../../book/js/model/search/ranking.js";
import { bookOf, entry, passage, resultsIn, section } from "./invented-book.js";

const TEXTS = {
  違い: "2つの違いを覚えます。",
  間違い: "見覚えのある間違いです。",
  上げる: "高いしきい値では適合率を上げると、データのＦ値も変わります。",
  上: "上の表は、ユーザーごとの評価結果です。",
  偽陽性: "偽陽性のばらつきを表します。",
  陽性: "陽性の割合が適合します。",
  外来語: "キャリブレーションカーブは、確率のカーブです。",
  関数: "classification_reportの見方です。",
};
const BOOK = bookOf(
  ...Object.entries(TEXTS).map(([name, text]) => ({ ...section("節", [passage(text)]), id: name })),
  entry(["しきい値", "しきいち", "閾値", "スレッショルド"], "境目です。"),
  entry(["適合率", "てきごうりつ"], "比です。"),
  entry(["F値", "F1スコア"], "平均です。"),
  entry(["陽性の割合", "有病率"], "比です。"),
);

const found = (typed) => search(BOOK, typed).results.map(({ section }) => section.id);
const inProse = (typed) =>
  search(BOOK, typed)
    .results.filter(({ section }) => section.kind === "text")
    .map(({ section }) => section.id);

function eachFinds(queries, ...expected) {
  for (const query of queries.split("、")) assert.deepEqual(inProse(query), expected, query);
}

test("a word is not found inside another word", () => {
  eachFinds("違い、覚え方", "違い");
  eachFinds("間違い、見覚え", "間違い");
  eachFinds("陽性、適合", "陽性");
});

test("a word is found inside a compound", () => {
  eachFinds("評価、結果、評価方法", "上");
  eachFinds("キャリブレーション、ベジエカーブ", "外来語");
});

test("a compound weighs no more than one word", () => {
  const book = bookOf(section("A", [passage("物体検出")]), section("B", [passage("目安")]));
  const [object, detection, guide] = search(book, "物体検出 目安").query.topics;
  assert.equal(object.weight + detection.weight, guide.weight);
});

test("endings do not matter", () => {
  eachFinds("上げる、上げたい、上がらない、上げ方、変えるには", "上げる");
  eachFinds("間違える、間違った", "間違い");
  eachFinds("ばらつき、ばらつく", "偽陽性");
});

test("a verb is not the noun that has its kanji", () => {
  eachFinds("上、表が、表から", "上");
  eachFinds("表す", "偽陽性");
});

test("width and long vowels do not matter", () => {
  eachFinds("ユーザ、ユーザー、ﾕｰｻﾞ", "上");
  eachFinds("データー、F値、ｆ値", "上げる");
});

test("spaces, particles and the words of a question count for nothing", () => {
  const ways =
    "適合率を上げるには、適合率上げる、「適合率」　上げ方、適合率を上げる方法を教えてください";
  for (const query of ways.split("、")) {
    assert.deepEqual(resultsIn(BOOK, query), resultsIn(BOOK, "適合率 上げる"), query);
  }
  for (const query of ["適合率とは", "適合率って何ですか", "適合率の意味をわかりやすく"]) {
    assert.deepEqual(resultsIn(BOOK, query), resultsIn(BOOK, "適合率"), query);
  }
  assert.equal(search(BOOK, "なぜですか").query.isBlank, true);
});

test("another name, or the reading, finds the entry and then the passages", () => {
  for (const query of ["閾値", "スレッショルド", "しきいちとは"]) {
    assert.deepEqual(found(query), ["しきい値", "上げる"], query);
  }
  assert.deepEqual(found("てきごうりつ"), ["適合率", "上げる"]);
  assert.deepEqual(found("Ｆ１スコア"), ["F値", "上げる"]);
});

test("the の in a name is optional", () => {
  assert.equal(found("陽性割合")[0], "陽性の割合");
});

test("code is found next to Japanese", () => {
  eachFinds("classification_reportの見方、classification_reportとは", "関数");
});

test("a slip in a loanword is corrected", () => {
  const corrections = (typed) => search(BOOK, typed).query.corrections;
  assert.deepEqual(corrections("スレッシヨルド"), [["スレッシヨルド", "スレッショルド"]]);
  assert.deepEqual(corrections("ユーザ データー キャリブ"), []);
});

test("without a segmenter, a compound stays whole", async (t) => {
  const { Segmenter } = Intl;
  t.after(() => (Intl.Segmenter = Segmenter));
  delete Intl.Segmenter;
  const { japaneseSplitter } = await import("../../../book/js/model/search/japanese.js?again");
  const words = japaneseSplitter([], "")("評価結果を上げる", 0).filter(({ filler }) => !filler);
  assert.deepEqual(
    words.map(({ plain }) => plain),
    ["評価結果", "上"],
  );
});

test("a mark is the whole word or compound, as the page writes it", () => {
  const marks = (typed) => resultsIn(BOOK, typed).find(({ heading }) => heading === "節").marks;
  assert.deepEqual(marks("上がらない"), ["上げる"]);
  assert.deepEqual(marks("閾値"), ["しきい値"]);
  assert.deepEqual(marks("評価"), ["評価結果"]);
  assert.deepEqual(spansOf("間違いと違い", ["違い"]), [[4, 6]]);
  assert.deepEqual(spansOf("データベースのデータ", ["データ"]), [[7, 10]]);
});
