"""Figures of a confusion matrix."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import EngFormatter

from helpers._checks.labels import Label
from helpers.matrix import ConfusionMatrix
from helpers.palette import COLOUR, INK, TINT
from helpers.plots import style
from helpers.plots.style import AS_TYPED, CENTRED, canvas, outcome, remove_frame, short_names
from helpers.words import translate

MOST_NAMED = 60  # beyond this, names and counts would overlap
SMALLEST_FONT = 5.5  # points
GIVE_A_MATRIX = "Give a ConfusionMatrix, such as ConfusionMatrix(cells, labels) or report.matrix"


def plot_matrix(matrix: ConfusionMatrix, *, ax: Axes | None = None) -> Axes:
    """The matrix with the truth in rows. Each cell is shaded by its share of its row.

    Zeros are left blank. With more than 60 classes, only the shading is drawn.
    """
    style.require(matrix, ConfusionMatrix, GIVE_A_MATRIX)
    size = len(matrix.labels)
    style.require_room(size, 2000, "classes", "Sort the report's rows to find the weak classes")
    inches = float(np.clip(2.2 + 0.27 * size, 3, 18))
    ax = canvas(ax, inches, inches)
    shares = matrix.cells / np.maximum(matrix.cells.sum(axis=1, keepdims=True), 1)
    # The square root makes a few mistakes in a large class dark enough to see.
    ax.imshow(np.sqrt(shares), cmap="Greys", vmin=0, vmax=1.15)
    ax.spines[:].set_visible(True)
    ax.set(xlabel=translate("predicted"), ylabel=translate("truth"))
    if size > MOST_NAMED:
        return ax

    names = short_names(matrix.labels)
    cell_width = 72 * ax.bbox.height / ax.figure.dpi / size  # in points, like a font size
    upright = max(map(len, names)) * 11 > 1.3 * cell_width
    font = {"fontsize": min(11, 0.75 * cell_width), **AS_TYPED}
    ax.set_xticks(range(size), names, rotation=90 if upright else 0, **font)
    ax.set_yticks(range(size), names, **font)
    borders = np.arange(size - 1) + 0.5
    for draw_lines in (ax.hlines, ax.vlines):
        draw_lines(borders, -0.5, size - 0.5, color="#dddddd", linewidth=0.5)
    for row, column in np.argwhere(matrix.cells):
        count = str(matrix.cells[row, column])
        if 1.45 * cell_width / len(count) < SMALLEST_FONT:
            count = EngFormatter(places=0, sep="")(int(count))  # 17,210 becomes 17k
        colour = "white" if shares[row, column] > 0.42 else INK
        fits = min(12, 0.7 * cell_width, 1.45 * cell_width / len(count))
        ax.text(column, row, count, color=colour, fontsize=fits, **CENTRED)
    return ax


def plot_one_vs_rest(matrix: ConfusionMatrix, *, positive: Label, ax: Axes | None = None) -> Axes:
    """A matrix of a few classes, coloured by outcome, beside the four counts that it folds to."""
    style.require(matrix, ConfusionMatrix, GIVE_A_MATRIX)
    counts = matrix.counts(positive=positive)
    size = len(matrix.labels)
    style.require_room(size, 50, "classes", "Use matrix.counts(positive=...) for the four counts")
    ax = canvas(ax, min(0.8 * (size + 3.2), 30), min(0.8 * size, 28))
    for (row, column), count in np.ndenumerate(matrix.cells):
        name = outcome(matrix.labels[row] == positive, matrix.labels[column] == positive)
        _draw_cell(ax, column, row, name, int(count))

    left, top = size + 1, size / 2 - 1
    for (row, column), name in np.ndenumerate([["TP", "FN"], ["FP", "TN"]]):
        _draw_cell(ax, left + column, top + row, name, getattr(counts, name.lower()))
    ax.text(size - 0.1, top + 0.5, "→", fontsize=20, **CENTRED)
    for place, sign in enumerate("+−"):
        ax.text(left + place, top - 0.7, sign, fontsize=13, **CENTRED)
        ax.text(left - 0.68, top + place, sign, fontsize=13, **CENTRED)

    names = short_names(matrix.labels)
    ax.set(xlim=(-0.5, left + 1.5), ylim=(size - 0.5, -0.5), aspect="equal")
    ax.set_ylabel(translate("truth"))
    ax.set_xticks(range(size), names, rotation=30, ha="right", rotation_mode="anchor", **AS_TYPED)
    ax.set_yticks(range(size), names, **AS_TYPED)
    ax.set_xlabel(translate("predicted"), x=size / 2 / (size + 3))
    ax.set_title(style.positive_class(positive), **AS_TYPED)
    remove_frame(ax)
    return ax


def _draw_cell(ax: Axes, x: float, y: float, name: str, count: int) -> None:
    corner = x - 0.47, y - 0.47
    ax.add_patch(Rectangle(corner, 0.94, 0.94, facecolor=TINT[name], edgecolor=COLOUR[name]))
    ax.text(x, y - 0.24, name, fontsize=9, **CENTRED)
    ax.text(x, y + 0.12, str(count), fontsize=14, **CENTRED)
