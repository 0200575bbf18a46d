import assert from "node:assert/strict";
import { test } from "node:test";
import { spansOf } from "../../../book/js/model/search/marks.js";
import { search } from "../../../book/js/model/search/ranking.js";
import { bookOf, entry, passage, resultsIn, section } from "./invented-book.js";

const BOOK = bookOf(
  section("Plotting", [passage('plot(recall); recall_score(y, pos_label="a"); recall', "code")]),
  section("Quiz", [passage("Is this the recall?", "aside")]),
  section("Process", [passage("The process has a recall, as Wilson’s curves show.")]),
  section("Arguments", [passage("Give pos_label, or labels=[0, 1].")]),
  section("Labels", [passage("The pos of a label, and other labels.")]),
  section("Alarms", [passage("One false alarm was checked.")]),
  section("Rates", [passage("The false positive rate is a trade-off.")]),
  section("Errors", [
    passage("pos_label=1 is not a valid label. It should be one of ['a']", "code"),
  ]),
  entry(["Recall", "sensitivity"], "The share that is found."),
  entry(["Sensitivity"], "Another name for recall."),
  entry(["False positive", "false alarm", "type 1 error"], "A wrong flag."),
  entry(["False positive rate"], "A share of the negatives."),
  entry(["Trade-off"], "A swap."),
  entry(["Mean"], "A sum, divided."),
);

const shown = (typed, book = BOOK) => resultsIn(book, typed);
const found = (typed, book) => shown(typed, book).map(({ heading }) => heading);
const marks = (typed, heading) => shown(typed).find((one) => one.heading === heading).marks;

test("a definition comes first, then prose, then an exercise, and code last", () => {
  const order = found("recall").filter((heading) => heading !== "Sensitivity");
  assert.deepEqual(order, ["Recall", "Process", "Quiz", "Plotting"]);
});

test("filler words count for nothing", () => {
  for (const query of [
    "what is recall?",
    "What does recall mean",
    "recall meaning",
    "recallとは",
  ]) {
    assert.deepEqual(shown(query), shown("recall"), query);
  }
  assert.equal(search(BOOK, "what is the").query.isBlank, true);
  assert.deepEqual(found("what is the mean"), ["Mean"]);
});

test("naming the field counts for nothing, unless it is the whole query", () => {
  const book = bookOf(section("A", [passage("Python")]), section("B", [passage("Recall")]));
  assert.deepEqual(found("recall in python", book), ["B"]);
  assert.deepEqual(found("python", book), ["A"]);
});

test("any cut-off finds the term that is written with k", () => {
  const book = bookOf(entry(["Recall"], "One."), entry(["Recall at k", "recall@k"], "Other."));
  for (const query of ["recall at 10", "recall@5"])
    assert.equal(found(query, book)[0], "Recall at k");
  assert.equal(found("recall at 95%", book)[0], "Recall");
});

test("a class that the book never uses is searched for by its words", () => {
  assert.equal(found("FalsePositiveDisplay")[0], "False positive");
});

test("a term is also found in the chapter that the glossary links it to", () => {
  const rows = (page) => ({ ...section(page, [passage("Each row.")]), page });
  const book = bookOf(rows("a"), rows("b"), { ...entry(["Multiclass"], "Many."), chapters: ["b"] });
  const pages = found("multiclass row", book).filter((heading) => heading !== "Multiclass");
  assert.equal(pages[0], "b");
});

test("another name finds the entry and the passages, and marks the name that they use", () => {
  assert.deepEqual(found("type 1 error").slice(0, 2), ["False positive", "Alarms"]);
  assert.deepEqual(marks("type 1 error", "Alarms"), ["false alarm"]);
});

test("a name inside a longer name is not a mention", () => {
  assert.ok(!found("type 1 error").includes("Rates"));
});

test("an entry that only points to another gives way, unless it is what was typed", () => {
  assert.ok(found("recall").indexOf("Sensitivity") > found("recall").indexOf("Process"));
  assert.equal(found("sensitivity")[0], "Sensitivity");
});

test("case, width, endings, dashes and quotation marks do not matter", () => {
  for (const query of ["CURVE", "ｃｕｒｖｅｓ", "Wilson's", "processing", '"curves show"']) {
    assert.deepEqual(found(query), ["Process"], query);
  }
  for (const query of ["tradeoff", "trade off", "trade–offs"]) {
    assert.deepEqual(found(query), ["Trade-off", "Rates"], query);
  }
  assert.deepEqual(marks("checking", "Alarms"), ["checked"]);
});

test("a slip or an unfinished word is corrected, and the reader is told", () => {
  for (const typed of ["recll", "reacll", "recakl", "reca"]) {
    assert.deepEqual(shown(typed), shown("recall"), typed);
    assert.deepEqual(search(BOOK, typed).query.corrections, [[typed, "recall"]]);
  }
  assert.deepEqual(found("flase alarm"), found("false alarm"));
});

test("an argument is found as code writes it, ahead of its separate words", () => {
  assert.equal(found("pos_label")[0], "Arguments");
  assert.equal(found("labels=")[0], "Arguments");
  assert.equal(found("labels")[0], "Labels");
});

test("a pasted error is found although its labels are the reader's own", () => {
  const error =
    "ValueError: pos_label=1 is not a valid label.\nIt should be one of ['rates' 'quizz']";
  const traceback = `${'File "run.py", line 7, in <module>\n'.repeat(200)}${error}`;
  for (const pasted of [error, traceback]) assert.equal(found(pasted)[0], "Errors");
  assert.deepEqual(search(BOOK, error).query.corrections, []);
});

test("a section is found by the words of a table row that links to it", () => {
  const book = bookOf(
    section("Other", [passage("Every score here is new, and two are identical.")]),
    section("Puzzle", [passage("Look at the average.")], "text", ["Identical scores"]),
  );
  assert.deepEqual(found("identical scores", book), ["Puzzle", "Other"]);
});

test("a question about calculating is answered by the passage with a formula", () => {
  const formula = passage("Its recall = TP / (TP + FN)", "prose", { formula: true });
  const book = bookOf(section("A", [passage("Recall matters."), formula, passage("Calculate.")]));
  assert.equal(shown("how to calculate recall", book)[0].snippet, formula.text);
});

test("a blank, an unknown word or a pattern finds nothing", () => {
  for (const query of ["", " 　", '""', "zebra", ".*", "\\", "🙂", "constructor", "量子力学"]) {
    assert.deepEqual(found(query), [], query);
  }
});

test("a result's address has the passage, and the words as the page has them", () => {
  assert.equal(shown("curve")[0].href, "page.html?highlight=curves#passage-0");
});

test("a mark covers whole words, in any spacing, and treats no character as a pattern", () => {
  const marked = (text, ...phrases) => spansOf(text, phrases).map((span) => text.slice(...span));
  assert.deepEqual(marked("a macro\n   avg row, macro", "macro avg"), ["macro\n   avg"]);
  assert.deepEqual(marked("the process of a ROC", "roc"), ["ROC"]);
  assert.deepEqual(marked("f(x) or fx", "f(x)", ".*", " ", "\\"), ["f(x)"]);
});

test("a snippet is whole sentences around the match, and long code shows where it was cut", () => {
  const snippet = (...given) =>
    shown("needle", bookOf(section("A", [passage(...given)])))[0].snippet;
  const prose = `${"Words come before. ".repeat(40)}Here is the needle.${" More follow.".repeat(40)}`;
  assert.match(snippet(prose), /^Here is the needle\.( More follow\.){5,25}$/);
  const code = `${"before ".repeat(90)}needle${" after".repeat(90)}`;
  assert.match(snippet(code, "code"), /^…(before )+needle( after)+…$/);
});

test("a question about two names for one term finds the passage that has both", () => {
  const book = bookOf(
    section("Recall and more recall", [passage("Recall is the same recall.")]),
    section("Medicine", [passage("Doctors say sensitivity for recall.")]),
    entry(["Recall", "sensitivity"], "The share that is found."),
  );
  const order = found("is sensitivity the same as recall", book);
  assert.deepEqual(
    order.filter((heading) => heading !== "Recall"),
    ["Medicine", "Recall and more recall"],
  );
});
