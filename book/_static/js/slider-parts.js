// What the threshold slider and the prevalence slider share.
const SliderParts = (() => {
  const { html } = Dom;

  /** The four counts as a matrix, laid out like a `Counts` table in a notebook. */
  function matrix(counts, positive, negative) {
    const cell = (name) => html("td", {}, Fractions.chip(name, name.toUpperCase(), counts[name]));
    const heading = (word, name) => [html("small", {}, `${word} `), name];
    return Dom.table(
      "outcomes",
      "The four outcomes",
      [heading("predicted", positive), heading("predicted", negative)],
      [
        [heading("really", positive), [cell("tp"), cell("fn")]],
        [heading("really", negative), [cell("fp"), cell("tn")]],
      ],
    );
  }

  /** Precision and recall as stacked fractions, each with a line of text for screen readers. */
  function fractions(counts) {
    const lines = ["precision", "recall"].map((metric) => {
      const drawn = [html("strong", { class: "name" }, metric), Fractions.score(counts, metric, 2)];
      const text = `${metric} = ${Format.ratio(Scores.ratio(counts, metric), 2)}`;
      return [
        html("div", { class: "equation", "aria-hidden": true }, ...drawn),
        html("p", { class: "arithmetic visually-hidden" }, text),
      ];
    });
    return html("div", { class: "fractions" }, ...lines);
  }

  return { matrix, fractions };
})();
