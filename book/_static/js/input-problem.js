// A fault in what the reader pasted or typed. Its message is shown to them.
class InputProblem extends Error {
  /** A fault in one line, {number, text}, which the message names and quotes. */
  static at({ number, text }, cause) {
    const quoted = text.length > 60 ? `${text.slice(0, 60)}…` : text;
    return new InputProblem(`Line ${number} (“${quoted}”) ${cause}`);
  }

  /** The lines of `text` that are not blank, numbered, with every run of spaces made one space. */
  static numberedLines(text) {
    const limit = 500_000;
    if (text.length > limit) {
      throw new InputProblem(
        `This text has ${Format.count(text.length)} characters, and the page reads at most ` +
          `${Format.count(limit)}. Paste one report or matrix, and nothing else.`,
      );
    }
    return text
      .split(/\r\n?|\n/)
      .map((line, i) => ({ number: i + 1, text: line.replace(/[\s\u200b]+/g, " ").trim() }))
      .filter((line) => line.text);
  }
}
