// The box of "Read your report". Nothing that is put into it leaves the page.
/** @import { Reading } from "../../paste/read.js" */
/** @import { Work } from "./memory.js" */
import { Replaced } from "../../paste/dialogue.js";
import { isLong } from "../../paste/lines.js";
import { isResult, readFragment } from "../../paste/link.js";
import { read } from "../../paste/read.js";
import { say } from "../../words.js";
import { button, html } from "../dom.js";
import { answerPanel } from "./answer.js";
import { followAddress, remember, remembered } from "./memory.js";
import { result } from "./result.js";

const EXAMPLES = {
  report: `              precision    recall  f1-score   support

      setosa       1.00      1.00      1.00        16
  versicolor       1.00      0.94      0.97        18
   virginica       0.92      1.00      0.96        11

    accuracy                           0.98        45
   macro avg       0.97      0.98      0.98        45
weighted avg       0.98      0.98      0.98        45`,
  matrix: say("reader.example_matrix"),
  cases: [say("reader.example_header"), ...Array(8).fill(say("reader.example_cases"))].join("\n"),
};

// An answer to one of these starts the rest of the reading afresh, from that point on.
const STAGES = ["encoding", "sheet", "which", "kind", "header"];

export function reader() {
  const box = html("textarea", {
    rows: 9,
    wrap: "off",
    spellcheck: false,
    placeholder: say("reader.placeholder"),
  });
  const picker = html("input", { type: "file", hidden: "" });
  const progress = html("progress", { hidden: "", "aria-label": say("reader.reading") });
  const panel = answerPanel(onAnswer);
  const answer = panel.element;

  /** @type {Blob | undefined} A file or a long paste, which is read without entering the box. */
  let held;
  /** @type {Work} */
  let work = { text: "", answers: {} };
  let latest = 0;

  /** @param {Reading} reading */
  function show(reading) {
    work.fragment = undefined;
    const tables =
      reading.result &&
      result(reading.result.content, reading.warnings, work.edits, (edits, fragment) => {
        remember(Object.assign(work, { edits: edits ?? work.edits, fragment }));
      });
    if (!tables) remember(work);
    panel.show(reading, work.answers, tables);
    progress.hidden = true;
  }

  /** @param {string} name @param {number} option */
  function onAnswer(name, option) {
    const stage = STAGES.indexOf(name);
    const kept = Object.entries(work.answers).filter(
      ([key]) => stage < 0 || STAGES.slice(0, stage).includes(key),
    );
    work.answers = Object.fromEntries([...kept, [name, option]]);
    if (name === "which" || name === "sheet") work.edits = undefined;
    run();
  }

  async function run() {
    const ticket = ++latest;
    answer.ariaBusy = "true";
    if (box.value !== work.text)
      work = { ...work, text: box.value, answers: stillTrue(work, box.value) };
    try {
      const reading = await read(held ?? box.value, work.answers, (share) => {
        if (ticket !== latest) throw new Replaced();
        Object.assign(progress, { value: share, hidden: share === 1 });
      });
      if (ticket === latest) show(reading);
    } catch (error) {
      if (!(error instanceof Replaced)) throw error;
    }
  }

  /** @param {string | Blob} input */
  function startAfresh(input) {
    [held, box.value] = typeof input === "string" ? [undefined, input] : [input, ""];
    const key =
      held instanceof File ? "reader.file" : held ? "reader.long_paste" : "reader.placeholder";
    box.placeholder = say(key, { name: held instanceof File ? held.name : "" });
    work = { text: box.value, answers: {} };
    latest++;
    panel.clear();
  }

  /** @param {string | Blob} input */
  function take(input) {
    startAfresh(input);
    return run();
  }

  /** @param {string} fragment @param {string} [taken]  Where it came from, if not from a link. */
  function openLink(fragment, taken) {
    startAfresh("");
    const reading = readFragment(fragment);
    if (reading.result)
      show({ ...reading, result: { ...reading.result, ...(taken && { taken }) } });
    else panel.show(reading, {}, undefined);
    requestAnimationFrame(() => answer.focus());
  }

  function resume() {
    const before = remembered();
    if (before?.text) {
      [work, box.value] = [before, before.text];
      run();
    } else if (isResult(location.hash)) openLink(location.hash);
    else if (before?.fragment) openLink(before.fragment, say("reader.restored"));
  }

  /** @param {Promise<void>} reading */
  const thenFocus = (reading) => reading.then(() => answer.focus());
  // A result that came from a link has no input to read again.
  const explain = () =>
    !held && !box.value && !work.text && work.fragment ? answer.focus() : thenFocus(run());
  box.addEventListener("beforeinput", (event) => {
    if (!isLong(event.data ?? "")) return;
    event.preventDefault();
    take(new Blob([event.data ?? ""]));
  });
  box.addEventListener("input", (event) => {
    if (held || /Paste|Drop/.test(/** @type {InputEvent} */ (event).inputType)) take(box.value);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) explain();
  });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) thenFocus(take(picker.files[0]));
    picker.value = ""; // so that the same file can be chosen again, once mended
  });
  followAddress(openLink);

  const examples = Object.entries(EXAMPLES).map(([kind, text]) =>
    button(say(`reader.try_${kind}`), () => thenFocus(take(text)), "example"),
  );
  const element = html(
    "div",
    { class: "reader" },
    html("label", {}, say("reader.box"), box),
    html(
      "div",
      { class: "buttons" },
      button(say("reader.explain"), explain, "explain"),
      button(say("reader.choose"), () => picker.click()),
      picker,
      html("span", {}, examples),
    ),
    progress,
    answer,
  );
  onFileDrop(element, (file) => thenFocus(take(file)));
  resume();
  return element;
}

/** The answers that still hold after the text is edited: none if it now starts another way, and
 * none about a row if rows may have moved. @param {Work} work @param {string} edited */
function stillTrue({ text, answers }, edited) {
  const [before, after] = [text, edited].map((each) => each.trim().split("\n"));
  const isKept = (/** @type {string} */ name) =>
    name !== "misfit" && (!name.startsWith("row-") || before.length === after.length);
  return before[0] === after[0]
    ? Object.fromEntries(Object.entries(answers).filter(([name]) => isKept(name)))
    : {};
}

/** A file may be dropped anywhere: a near miss would otherwise replace the page with the file.
 * @param {HTMLElement} target @param {(file: File) => void} onFile */
function onFileDrop(target, onFile) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files[0]) onFile(event.dataTransfer.files[0]);
    });
  }
}
