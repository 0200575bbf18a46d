"""Figures in which every case is a visible mark."""

import math
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from helpers._checks.columns import Column, line_up
from helpers._checks.labels import Label
from helpers._checks.messages import listing
from helpers.matrix import ConfusionMatrix
from helpers.palette import COLOUR, INK, TINT
from helpers.plots import style
from helpers.plots.style import AS_TYPED, CENTRED, canvas, outcome, remove_frame, short_names
from helpers.thresholds import threshold_table
from helpers.words import name_advice, translate, translated

DENOMINATORS = {
    "accuracy": {"TP", "FP", "FN", "TN"},
    "precision": {"TP", "FP"},
    "recall": {"TP", "FN"},
    "f1": {"TP", "FP", "FN"},
}
MOST_MARKS = 28  # what one box has room for
MARKS_PER_LINE = 7


def plot_cases(
    y_true: Column,
    y_pred: Column,
    *,
    positive: Label | None = None,
    metric: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A few cases of two classes, each a numbered mark in its box of the confusion matrix.

    With `positive`, the boxes are named and coloured by outcome. With `metric` as well
    ("accuracy", "precision", "recall" or "f1"), the boxes that it does not use fade.
    """
    matrix = ConfusionMatrix.from_predictions(y_true, y_pred)
    if len(matrix.labels) != 2 or matrix.cells.max() > MOST_MARKS:
        raise ValueError(
            translate(
                "plot_cases has room for two classes and {most} cases a box. Use plot_matrix.",
                most=MOST_MARKS,
            )
        )
    if metric is not None and (metric not in [*DENOMINATORS] or positive is None):
        raise ValueError(
            name_advice(metric, DENOMINATORS)
            or translate(
                "Give positive=, and choose metric= from {names}.", names=listing([*DENOMINATORS])
            )
        )
    truth, predicted = (c.to_numpy() for c in line_up(y_true=y_true, y_pred=y_pred).values())
    counts = None if positive is None else matrix.counts(positive=positive)

    ax = canvas(ax, 4.8, 3.3)
    if positive is not None:
        score = f"\n{_metric_name(metric)} = {getattr(counts, metric)}" if metric else ""
        ax.set_xlabel(style.positive_class(positive) + score, fontsize=12, **AS_TYPED)
    for (row, really), (column, called) in product(enumerate(matrix.labels), repeat=2):
        numbers = np.flatnonzero((truth == really) & (predicted == called)) + 1
        name = None if positive is None else outcome(really == positive, called == positive)
        used = metric is None or name in DENOMINATORS[metric]
        _draw_box(ax, column, row, numbers.tolist(), name, alpha=1 if used else 0.25)

    names = short_names(matrix.labels)
    ax.set(xlim=(0, 2), ylim=(2, 0))
    columns = [translate("predicted {name}", name=name) for name in names]
    ax.set_xticks([0.5, 1.5], columns, **AS_TYPED)
    ax.set_yticks([0.5, 1.5], _really(names), **AS_TYPED)
    ax.xaxis.tick_top()
    remove_frame(ax)
    return ax


def plot_verdicts(table: pd.DataFrame, *, positive: Label, ax: Axes | None = None) -> Axes:
    """A few cases side by side: the `truth` column on top, then each other column's outcomes."""
    if not isinstance(table, pd.DataFrame) or "truth" not in table or not table.columns.is_unique:
        raise ValueError(
            translate("Give a DataFrame with a column named 'truth', and no name used twice.")
        )
    truth, rows = table["truth"], ["truth", *table.columns.drop("truth")]
    style.require_room(max(table.shape), 50, "cases or columns", "Use plot_matrix")
    for column in rows:  # a typo, a blank or a column of scores raises
        ConfusionMatrix.from_predictions(truth, table[column]).counts(positive=positive)
    ax = canvas(ax, 0.75 * len(table), 0.72 * len(rows))
    for y, column in enumerate(rows):
        for x, (really, called) in enumerate(zip(truth, table[column], strict=True)):
            sign = "+" if called == positive else "−"
            if column == "truth":
                ax.text(x, y, sign, fontsize=20, **CENTRED)
            else:
                name = outcome(really == positive, called == positive)
                ax.scatter(x, y, s=1150, color=TINT[name], edgecolor=COLOUR[name], linewidth=2)
                ax.text(x, y, f"{sign}\n{name}", linespacing=0.9, **CENTRED)
    ax.axhline(0.45, color=INK, linewidth=0.8)
    ax.set(xlim=(-0.5, len(table) - 0.5), ylim=(len(rows) - 0.45, -0.4))
    ax.set_xticks(range(len(table)), short_names(table.index), **AS_TYPED)
    ax.set_yticks(range(len(rows)), short_names([translate("truth"), *rows[1:]]), **AS_TYPED)
    ax.set_title(translated(table.index.name or translate("case")), fontsize=11, **AS_TYPED)
    ax.set_xlabel(translate("+ means {name}", name=translated(positive)), **AS_TYPED)
    ax.xaxis.tick_top()
    remove_frame(ax)
    return ax


def plot_scores(
    y_true: Column, scores: Column, *, positive: Label, threshold: float, ax: Axes | None = None
) -> Axes:
    """Each case at its score, positives above negatives, with the threshold as a line."""
    threshold_table(y_true, scores, positive=positive)  # refuses bad labels and scores
    if not isinstance(threshold, int | float | np.number) or not math.isfinite(threshold):
        raise ValueError(f"threshold is {threshold!r}. Give one finite number, such as 0.5.")
    truth, values = (c.to_numpy() for c in line_up(y_true=y_true, scores=scores).values())
    few = len(values) <= 12
    # A small sideways shuffle keeps many cases from hiding each other.
    offsets = np.random.default_rng(0).uniform(-0.2, 0.2, len(values)) * (not few)

    ax = canvas(ax, 5.2, 2.2)
    for really, called in product([True, False], repeat=2):
        name, row = outcome(really, called), 0 if really else 1
        chosen = ((truth == positive) == really) & ((values >= float(threshold)) == called)
        size = 170 if few else 16
        ax.scatter(values[chosen], row + offsets[chosen], s=size, color=COLOUR[name], linewidth=0)
        label = f"  {name} = {chosen.sum()}  "
        ax.text(threshold, row - 0.29, label, ha="left" if called else "right")
    ax.axvline(threshold, color=INK, linestyle="--")
    ax.margins(x=0.22)  # room for the counts when the threshold is at one end
    if values.min() >= 0 and values.max() <= 1:  # a tick at 1.2 would suggest such a score
        ax.set_xticks([tick for tick in ax.get_xticks().round(12) if 0 <= tick <= 1])
    ax.set(ylim=(1.3, -0.6), xlabel=translate("score"))
    ax.set_title(translate("threshold {value:.3g}", value=threshold))
    others = set(truth) - {positive}
    names = short_names(
        [positive, others.pop() if len(others) == 1 else translate("another class")]
    )
    ax.set_yticks([0, 1], _really(names), **AS_TYPED)
    return ax


def _really(names: list[str]) -> list[str]:
    return [translate("really\n{name}", name=name) for name in names]


def _metric_name(metric: str) -> str:
    return {
        "accuracy": translate("accuracy"),
        "precision": translate("precision"),
        "recall": translate("recall"),
        "f1": translate("F1"),
    }[metric]


def _draw_box(ax: Axes, x: int, y: int, numbers: list[int], name: str | None, alpha: float) -> None:
    fill, edge = (TINT[name], COLOUR[name]) if name else ("white", INK)
    box = Rectangle((x + 0.02, y + 0.02), 0.96, 0.96, facecolor=fill, edgecolor=edge, alpha=alpha)
    ax.add_patch(box)
    heading = f"{name} = {len(numbers)}" if name else str(len(numbers))
    ax.text(x + 0.06, y + 0.17, heading, fontsize=13, alpha=alpha)
    spacing = min(0.22, 0.72 / max(1, math.ceil(len(numbers) / MARKS_PER_LINE)))
    for place, number in enumerate(numbers):
        line, step = divmod(place, MARKS_PER_LINE)
        centre = x + 0.11 + 0.13 * step, y + 0.35 + spacing * line
        ax.scatter(*centre, s=230, color="white", edgecolor=edge, alpha=alpha)
        ax.text(*centre, str(number), fontsize=8, alpha=alpha, **CENTRED)
