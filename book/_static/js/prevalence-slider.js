// The prevalence slider, made from a `Counts` table: the same test in other populations.
(() => {
  const { html } = Dom;
  const { count } = Format;
  // Of 10,000 people these are multiples of 20, so rates such as 0.90 and 0.95 need no rounding.
  const PER_THOUSAND = [2, 4, 6, 10, 20, 30, 50, 100, 150, 200, 300, 400, 500, 600, 700, 800, 900];

  function readCounts(output) {
    const cells = [...output.querySelectorAll("table.counts tbody td")];
    const pairs = cells.map((cell) => cell.textContent.split(" = "));
    return Object.fromEntries(pairs.map(([name, number]) => [name.toLowerCase(), Number(number)]));
  }

  /** The counts with the same recall and specificity, if `positives` of the people are positive. */
  function rescale({ tp, fp, fn, tn }, positives) {
    const negatives = tp + fp + fn + tn - positives;
    const found = Math.round((positives * tp) / (tp + fn));
    const cleared = Math.round((negatives * tn) / (tn + fp));
    return { tp: found, fp: negatives - cleared, fn: positives - found, tn: cleared };
  }

  /** A group of people as one bar, split by outcome. The matrix gives the same counts as text. */
  function bar(heading, counts, names) {
    const parts = names.map((name) =>
      html(
        "span",
        { "data-outcome": name, style: `flex-grow: ${counts[name]}` },
        html("small", {}, name.toUpperCase()),
      ),
    );
    const people = count(Scores.sum(names.map((name) => counts[name])));
    return [
      html("p", { class: "bar-heading" }, heading(people)),
      html("div", { class: "bar", "aria-hidden": true }, parts),
    ];
  }

  function create(output) {
    const original = readCounts(output);
    const people = Scores.sum(Object.values(original));
    const start = original.tp + original.fn;
    const stops = [
      ...new Set([start, ...PER_THOUSAND.map((n) => Math.round((people * n) / 1000))]),
    ];
    stops.sort((a, b) => a - b);
    const percent = (part, whole) => `${+((100 * part) / whole).toPrecision(3)}%`;

    const range = { min: 0, max: stops.length - 1, value: stops.indexOf(start) };
    const input = html("input", { type: "range", ...range, "aria-label": "Prevalence" });
    const title = html("p", { class: "title" });
    const results = html("div");

    function show() {
      const positives = stops[input.valueAsNumber];
      const counts = rescale(original, positives);
      const prevalence = percent(positives, people);
      const sentence =
        `The test flags ${count(counts.tp + counts.fp)} people, and ${count(counts.tp)} of them are positive. ` +
        `It still finds ${percent(original.tp, start)} of the positive people ` +
        `and clears ${percent(original.tn, people - start)} of the negative people.`;
      title.replaceChildren(
        html("strong", {}, `Prevalence ${prevalence}`),
        ` ${count(positives)} of ${count(people)} are positive.`,
      );
      input.setAttribute("aria-valuetext", `${prevalence}. ${sentence}`);
      const matrix = SliderParts.matrix(counts, "positive", "negative");
      results.replaceChildren(
        ...bar((number) => `All ${number} people`, counts, ["fn", "tp", "fp", "tn"]),
        ...bar((number) => `The ${number} people that the test flags`, counts, ["tp", "fp"]),
        html("div", { class: "side-by-side" }, matrix, SliderParts.fractions(counts)),
        html("p", { class: "meaning" }, sentence),
      );
    }

    input.addEventListener("input", show);
    show();
    const ends = ["rare", "common"].map((word) => html("span", {}, word));
    return html(
      "div",
      { class: "interactive prevalence-slider", role: "group", "aria-label": "Prevalence slider" },
      title,
      html("div", { class: "track" }, input, html("div", { class: "ticks ends" }, ends)),
      results,
    );
  }

  Dom.enhance("prevalence-slider", create);
})();
