"""Check a column of scores, and the truth that goes with it."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._checks.columns import Column, check_complete, line_up
from helpers._checks.labels import LARGEST_EXACT, Label, encode
from helpers._checks.messages import listing
from helpers.words import name_advice, translate


def check_scores(
    y_true: Column, scores: Column, positive: Label
) -> tuple[NDArray[np.bool_], NDArray[np.floating]]:
    """Whether each case is positive, and its score as a number."""
    columns = line_up(y_true=y_true, scores=scores)
    classes, (truth,) = encode(y_true=columns["y_true"])
    if not isinstance(positive, Hashable) or positive not in classes:
        raise ValueError(
            name_advice(positive, classes)
            or translate(
                "No case in y_true is {name}. Choose positive= from {names}.",
                name=repr(positive),
                names=listing(classes),
            )
        )
    return truth == classes.index(positive), _as_numbers(columns["scores"])


def _as_numbers(scores: pd.Series) -> NDArray[np.floating]:
    check_complete(scores.isna().to_numpy(), "scores")
    try:
        scores = scores.infer_objects()
        # A float32 0.35 is 0.3499999940 as a float64, so thresholds keep the type of the scores.
        kind = scores.to_numpy().dtype if scores.dtype.kind == "f" else float
        if scores.dtype.kind not in "biuf":
            scores = scores.astype(object)  # or NumPy would make floats of dates and of 1j
        values = scores.to_numpy(dtype=kind)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"scores must hold one number for each case, such as a probability ({error})."
        ) from None
    check_complete(np.isnan(values), "scores")  # the text "nan" has only now become NaN
    if float(np.abs(values).max()) >= LARGEST_EXACT and len(np.unique(values)) < scores.nunique():
        raise ValueError("Some scores are too large to tell apart. Use their ranks instead.")
    return values
