"""Figures of scores: averages, curves and intervals."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers._checks.columns import Column
from helpers._checks.labels import Label
from helpers.palette import INK, LINE_COLOURS
from helpers.plots.style import AS_TYPED, canvas, positive_class, require, require_room, short_names
from helpers.ratio import Ratio
from helpers.report import Report
from helpers.thresholds import roc_auc, threshold_table
from helpers.uncertainty import wilson_interval
from helpers.words import say, translate, translated

FEW_POINTS = 12  # a curve this short gets a dot for each threshold
MOST_ROWS = 500
DASHES = ["-", "--", ":", "-."]  # one more than the colours, so twelve curves all differ


def plot_averages(report: Report, column: str, *, ax: Axes | None = None) -> Axes:
    """One column of a report: a dot for each class, sized by its support, and the two averages."""
    require(report, Report, "Give a Report, such as Report.from_predictions(y_true, y_pred)")
    require_room(len(report.class_rows), MOST_ROWS, "classes", "Choose some with labels=")
    if column == "support":
        raise ValueError(
            translate(
                "support is a count, not a score. Choose 'precision', 'recall' or 'f1-score'."
            )
        )
    scores = [report.value(row.name, column) for row in report.class_rows]
    supports = np.array([row.cells["support"] for row in report.class_rows])
    names = short_names(row.name for row in report.class_rows)

    ax = canvas(ax, 5, 0.8 + min(0.6 * len(names), 6 + 0.2 * len(names)))
    areas = 12 + 900 * supports / supports.max()
    ax.scatter(scores, range(len(names)), s=areas, color="white", edgecolor=INK, linewidth=1.5)
    for n, row in enumerate(report.summary_rows[1:], start=1):
        mean = row.cells[column]
        label = f"{translated(row.name)} {mean:.2f}"
        ax.axvline(mean, c=LINE_COLOURS[n], ls=DASHES[n], label=label, lw=2)
    labels = [f"{name} ({support})" for name, support in zip(names, supports, strict=True)]
    ax.set_yticks(range(len(names)), labels, **AS_TYPED)
    ax.set(xlim=(-0.05, 1.07), ylim=(len(names) - 0.5, -0.6), xlabel=say(f"column.{column}"))
    ax.legend(loc="lower center", bbox_to_anchor=(0.45, 1), ncols=2)
    return ax


def plot_precision_recall(
    y_true: Column,
    scores: Column,
    *,
    positive: Label,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The precision-recall curve, as steps whose area is the average precision."""
    table = threshold_table(y_true, scores, positive=positive)
    recall = np.append(0, table["recall"])
    precision = np.append(table["precision"].iloc[0], table["precision"])
    ax = canvas(ax, 4, 3.6)
    ax.step(recall, precision, label=label, markevery=slice(1, None), **_next_look(ax, len(table)))
    return _finish_curve(ax, positive, translate("recall"), translate("precision"), label)


def plot_roc(
    y_true: Column,
    scores: Column,
    *,
    positive: Label,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The ROC curve: recall against the share of negative cases that are flagged."""
    roc_auc(y_true, scores, positive=positive)  # refuses data with no negative case
    table = threshold_table(y_true, scores, positive=positive)
    ax = canvas(ax, 4, 3.6)
    x, y = np.append(0, table["fp"] / (table["fp"] + table["tn"])), np.append(0, table["recall"])
    ax.plot(x, y, label=label, **_next_look(ax, len(table)))
    return _finish_curve(ax, positive, translate("false positive rate"), translate("recall"), label)


def plot_intervals(ratios: Mapping[Any, Ratio], *, ax: Axes | None = None) -> Axes:
    """Named shares, such as recalls, each with its 95% Wilson interval. 0/0 has none."""
    if not isinstance(ratios, Mapping) or not all(isinstance(r, Ratio) for r in ratios.values()):
        raise ValueError("Give a dict of names and Ratios, such as {'cat': Ratio(9, 10)}.")
    require_room(len(ratios), MOST_ROWS, "shares", "Choose the ones that matter")
    ax = canvas(ax, 4.4, 0.7 + 0.3 * len(ratios))
    for y, ratio in enumerate(ratios.values()):
        if ratio.denominator:
            ax.hlines(y, *wilson_interval(ratio), color=INK, linewidth=2)
            ax.scatter(ratio, y, color=INK)
        else:
            ax.text(0.02, y, translate("undefined"), va="center")
    names = zip(short_names(ratios), ratios.values(), strict=True)
    ax.set_yticks(range(len(ratios)), [f"{n} ({r.fraction})" for n, r in names], **AS_TYPED)
    ax.set(xlim=(-0.02, 1.02), ylim=(len(ratios) - 0.4, -0.6))
    ax.set_xlabel(translate("proportion and 95% interval"))
    ax.grid(axis="x", color="#dddddd")
    ax.set_axisbelow(True)
    return ax


def _next_look(ax: Axes, points: int) -> dict[str, Any]:
    colour, dashes = (looks[len(ax.lines) % len(looks)] for looks in (LINE_COLOURS, DASHES))
    return {"color": colour, "linestyle": dashes, "marker": "o" if points <= FEW_POINTS else None}


def _finish_curve(ax: Axes, positive: Label, x_name: str, y_name: str, label: str | None) -> Axes:
    ax.set(xlim=(-0.03, 1.05), ylim=(-0.03, 1.05), xlabel=x_name, ylabel=y_name)
    ax.set_title(positive_class(positive), **AS_TYPED)
    if label is not None:
        lines = [line for line in ax.lines if not str(line.get_label()).startswith("_child")]
        for text in ax.legend(lines, [str(line.get_label()) for line in lines]).get_texts():
            text.set_parse_math(False)
    return ax
