// The definitions, as in helpers/metrics.py. Counts are {tp, fp, fn}; a count not known is NaN.
const Scores = (() => {
  const METRICS = ["precision", "recall", "f1-score"];

  /** How many times each count stands in a denominator. The numerator is always the TP term. */
  const TERMS = {
    precision: { tp: 1, fp: 1 },
    recall: { tp: 1, fn: 1 },
    "f1-score": { tp: 2, fp: 1, fn: 1 },
  };

  const divide = (top, bottom) => ({ top, bottom, value: top / bottom });

  function ratio(counts, metric) {
    const terms = TERMS[metric];
    let bottom = 0;
    for (const name in terms) bottom += terms[name] * counts[name];
    return divide(terms.tp * counts.tp, bottom);
  }

  /** Adds in NumPy's order (eight running totals, then halves). Another order breaks some ties. */
  function sum(values) {
    const add = (start, rest) => rest.reduce((total, value) => total + value, start);
    const size = values.length;
    if (size < 8) return add(0, values);
    if (size > 128) {
      const half = 8 * Math.floor(size / 16);
      return sum(values.slice(0, half)) + sum(values.slice(half));
    }
    const end = size - (size % 8);
    const t = values.slice(0, 8);
    for (let i = 8; i < end; i++) t[i % 8] += values[i];
    return add(t[0] + t[1] + (t[2] + t[3]) + (t[4] + t[5] + (t[6] + t[7])), values.slice(end));
  }

  /** The mean of the scores that are not NaN. Without weights, or if all are 0, a ordinary mean. */
  function mean(scores, weights = []) {
    const kept = [...scores.keys()].filter((i) => !Number.isNaN(scores[i]));
    const weight = sum(kept.map((i) => weights[i] ?? 0));
    if (weight) return sum(kept.map((i) => scores[i] * weights[i])) / weight;
    return sum(scores.map((score) => score || 0)) / kept.length;
  }

  /** Folds a matrix with the truth in rows into the counts for class number i. */
  function oneVsRest(cells, i) {
    const tp = cells[i][i];
    return { tp, fp: sum(cells.map((row) => row[i])) - tp, fn: sum(cells[i]) - tp };
  }

  /** Adds up the counts of several classes, for a micro average. */
  function pool(allCounts) {
    const total = (name) => sum(allCounts.map((counts) => counts[name]));
    return { tp: total("tp"), fp: total("fp"), fn: total("fn") };
  }

  return { METRICS, TERMS, divide, ratio, sum, mean, oneVsRest, pool };
})();
