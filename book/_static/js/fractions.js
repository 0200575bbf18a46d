// A score drawn as a stacked fraction, each count in the colour of its outcome.
const Fractions = (() => {
  const { html } = Dom;

  /** One count with its name above it. `outcome` chooses the colour. */
  function chip(outcome, label, number, inNumerator = false) {
    const attributes = { class: inNumerator ? "chip numerator" : "chip", "data-outcome": outcome };
    return html("span", attributes, html("small", {}, label), " ", String(number));
  }

  const stack = (top, bottom) =>
    html("span", { class: "stack" }, html("span", {}, top), html("span", {}, bottom));

  const added = (terms) => terms.flatMap((term, i) => (i ? ["+", term].flat() : term));

  /** The fraction in chips, then in plain numbers, then as a decimal. */
  function equation(top, bottom, ratio, digits) {
    const plain = stack(String(ratio.top), String(ratio.bottom));
    const result = html("strong", {}, Format.result(ratio, digits));
    return [stack(top, added(bottom)), html("span", { class: "result" }, "=", plain, result)];
  }

  function score(counts, metric, digits) {
    const term = (name, inNumerator) => {
      const times = Scores.TERMS[metric][name];
      const count = chip(name, name.toUpperCase(), counts[name], inNumerator);
      return times > 1 ? [html("span", {}, `${times} ×`), count] : [count];
    };
    const bottom = Object.keys(Scores.TERMS[metric]).map((name) => term(name, false));
    return equation(term("tp", true), bottom, Scores.ratio(counts, metric), digits);
  }

  function accuracy(ratio, digits) {
    const bottom = [
      chip("any", "right", ratio.top),
      chip("any", "wrong", ratio.bottom - ratio.top),
    ];
    return equation(chip("any", "right", ratio.top, true), bottom, ratio, digits);
  }

  return { chip, score, accuracy };
})();
