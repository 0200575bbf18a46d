// The threshold slider, made from a DataFrame with the columns `truth` and `score`.
// The cell's second tag, positive-<label>, names the positive class.
(() => {
  const { html } = Dom;
  const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

  function readCases(output) {
    const positive = output.closest(".cell").className.match(/\btag_positive-(\S+)/)[1];
    const [header, ...rows] = [...output.querySelectorAll("thead tr:first-child, tbody tr")].map(
      (row) => [...row.cells].map((cell) => cell.textContent),
    );
    const cases = rows.map((row) => {
      const [truth, score] = ["truth", "score"].map((column) => row[header.indexOf(column)]);
      return { name: row[0], truth, score: Number(score), isPositive: truth === positive };
    });
    const others = new Set(cases.filter((item) => !item.isPositive).map((item) => item.truth));
    return { cases, positive, negative: others.size === 1 ? [...others][0] : `not ${positive}` };
  }

  function countAt(cases, threshold) {
    const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
    for (const item of cases) counts[ScorePlots.outcomeOf(item, threshold)] += 1;
    return counts;
  }

  const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

  /** A range input that rests only on `stops`, and calls `onMove` with the one it rests on. */
  function makeSlider(stops, onMove) {
    const range = { min: stops[0], max: stops.at(-1), step: "any" };
    const input = html("input", { type: "range", ...range, "aria-label": "Threshold" });
    let index;

    function moveTo(value) {
      const distances = stops.map((stop) => Math.abs(stop - value));
      index = distances.indexOf(Math.min(...distances));
      input.value = stops[index];
      onMove(stops[index]);
    }

    input.addEventListener("input", () => moveTo(input.valueAsNumber));
    input.addEventListener("keydown", (event) => {
      if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      moveTo(stops[index + KEY_STEPS[event.key]] ?? stops[index]);
    });
    return { input, moveTo };
  }

  function create(output) {
    const { cases, positive, negative } = readCases(output);
    const scores = ascending(cases.map((item) => item.score));
    const [low, high] = [Math.min(0, Math.floor(scores[0])), Math.max(1, Math.ceil(scores.at(-1)))];
    const scale = (parts) =>
      Array.from({ length: parts + 1 }, (_, i) => (low * parts + i * (high - low)) / parts);

    const marks = ScorePlots.marks(cases, [positive, negative], (s) => (s - low) / (high - low));
    const curve = ScorePlots.curve([...scores].reverse().map((score) => countAt(cases, score)));
    const title = html("p", { class: "title" });
    const matrix = html("div");
    const fractions = html("div");
    const sentence = html("p", { class: "meaning" });

    // Every score is a stop too, so that the slider can reach every point of the curve.
    const slider = makeSlider(ascending([...scale(100), ...scores]), (threshold) => {
      const counts = countAt(cases, threshold);
      const shown = String(threshold).length < 4 ? threshold.toFixed(2) : threshold;
      const flagged = counts.tp + counts.fp;
      sentence.textContent = flagged
        ? `The model predicts ${positive} for the ${Format.cases(flagged)} on the line or to its right. ` +
          `It finds ${counts.tp} of the ${counts.tp + counts.fn} that really are ${positive}.`
        : `The model predicts ${positive} for no case. Precision is 0/0, so the curve has no point here.`;
      title.replaceChildren(html("strong", {}, `Threshold ${shown}`), " Move it with the slider.");
      slider.input.setAttribute("aria-valuetext", `${shown}. ${sentence.textContent}`);
      marks.update(
        threshold,
        counts,
        `${Format.cases(cases.length)} placed by score. ${sentence.textContent}`,
      );
      curve.update(counts);
      matrix.replaceChildren(SliderParts.matrix(counts, positive, negative));
      fractions.replaceChildren(SliderParts.fractions(counts));
    });
    slider.moveTo((low + high) / 2);

    function drag({ clientX, pointerId, type }) {
      if (type === "pointerdown") marks.element.setPointerCapture(pointerId);
      if (!marks.element.hasPointerCapture(pointerId)) return;
      const { left, width } = marks.element.getBoundingClientRect();
      slider.moveTo(low + ((high - low) * (clientX - left)) / width);
    }
    for (const type of ["pointerdown", "pointermove"]) marks.element.addEventListener(type, drag);

    const ticks = scale(5).map((value) => html("span", {}, String(value)));
    return html(
      "div",
      { class: "interactive threshold-slider", role: "group", "aria-label": "Threshold slider" },
      title,
      html(
        "div",
        { class: "track" },
        marks.element,
        slider.input,
        html("div", { class: "ticks" }, ticks),
      ),
      html("div", { class: "side-by-side" }, matrix, curve.element),
      fractions,
      sentence,
      html("details", {}, html("summary", {}, "The scores as a table"), output.cloneNode(true)),
    );
  }

  Dom.enhance("threshold-slider", create);
})();
