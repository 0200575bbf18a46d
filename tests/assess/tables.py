"""Small tables with known counts."""

import pandas as pd


def counted(tp, fn, fp, tn):
    """One row for each case, with "fraud" as the positive class."""
    pairs = [("fraud", "fraud"), ("fraud", "ok"), ("ok", "fraud"), ("ok", "ok")]
    rows = [pair for pair, count in zip(pairs, [tp, fn, fp, tn], strict=True) for _ in range(count)]
    return pd.DataFrame(rows, columns=["truth", "predicted"])


def two_models(first, second, positives=1000, negatives=4000):
    """Each model is given as its misses and its false alarms."""
    a, b = (counted(positives - fn, fn, fp, negatives - fp) for fn, fp in (first, second))
    return pd.DataFrame({"truth": a.truth, "a": a.predicted, "b": b.predicted})
