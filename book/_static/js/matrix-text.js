// Reads a confusion matrix that the reader typed, or copied from NumPy, and its class names.
const MatrixText = (() => {
  const MOST_CLASSES = 30;
  // "007" is refused because it is probably the end of "1,007". NumPy prints floats as "7.".
  const COUNT = /^(0|[1-9]\d*)(\.0?)?$/;

  function parse(text, namesText) {
    const rows = InputProblem.numberedLines(text).flatMap(rowsOn);
    if (!rows.length) throw new InputProblem("The box is empty. Type a matrix into it first.");
    if (rows.length > MOST_CLASSES) {
      throw InputProblem.at(
        rows[MOST_CLASSES].line,
        `is past the limit of ${MOST_CLASSES} rows. For more classes, paste the report instead.`,
      );
    }
    for (const { line, counts } of rows) {
      if (counts.length === rows.length && rows.length > 1) continue;
      throw InputProblem.at(
        line,
        `has a row of ${counts.length}, and the number of rows is ${rows.length}. A matrix has ` +
          "one row and one column for each class, and at least two classes.",
      );
    }
    return { names: parseNames(namesText, rows.length), cells: rows.map((row) => row.counts) };
  }

  function rowsOn(line) {
    // NFKC turns the wide digits of a Japanese keyboard into ordinary ones.
    const bare = line.text.normalize("NFKC").replace(/^(np\.)?array\(|dtype=\w+/g, "");
    const rows = bare.split("]").map((row) => row.split(/[ ,;、"[()]+/).filter(Boolean));
    const wrong = rows.flat().find((word) => !COUNT.test(word) || word > MatrixGrid.LARGEST);
    if (wrong) {
      throw InputProblem.at(
        line,
        `holds something that is not a count. Use whole numbers from 0 to ${MatrixGrid.LARGEST}, ` +
          "with no shares, names or thousands separators.",
      );
    }
    return rows.filter((row) => row.length).map((row) => ({ line, counts: row.map(Number) }));
  }

  function parseNames(text, size) {
    const names = text
      .split(/[,、，]/)
      .map((name) => name.trim())
      .filter(Boolean);
    if (!names.length) return Array.from({ length: size }, (_, i) => `class ${i}`);
    if (names.length === size && new Set(names).size === size) return names;
    throw new InputProblem(
      `The matrix has ${size} classes, so it needs ${size} different names, with commas between them.`,
    );
  }

  return { parse };
})();
