// A fault in what the reader pasted or typed. Its message is shown to them.
class InputProblem extends Error {
  /** A fault in one line, {number, text}, which the message names and quotes. */
  static at({ number, text }, cause) {
    const quoted = text.length > 60 ? `${text.slice(0, 60)}…` : text;
    return new InputProblem(`Line ${number} (“${quoted}”) ${cause}`);
  }

  /** Refuses text so long that reading it, or only showing it, would freeze the page. */
  static checkSize(text) {
    const [characters, lines] = [500_000, 10_000];
    if (text.length <= characters && text.split(/\r\n?|\n/).length <= lines) return;
    throw new InputProblem(
      `That is too much text. The page reads at most ${Format.count(lines)} lines and ` +
        `${Format.count(characters)} characters. Paste one report or matrix, and nothing else.`,
    );
  }

  /** The lines of `text` that have content, numbered, with each run of spaces made one space. */
  static numberedLines(text) {
    InputProblem.checkSize(text);
    return text
      .replace(/\x1b\[[\d;]*m/g, "") // a terminal's colour codes
      .split(/\r\n?|\n/)
      .map((line, i) => ({ number: i + 1, text: line.replace(/[\s\u200b]+/g, " ").trim() }))
      .filter((line) => line.text && !line.text.startsWith("```"));
  }
}
