"""What all figures share: the look, and a safe way to write a reader's labels."""

from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import matplotlib_fontja  # noqa: F401  (registers IPAexGothic)
from cycler import cycler
from matplotlib.axes import Axes

from helpers.palette import INK, LINE_COLOURS

AS_TYPED: dict[str, Any] = {"parse_math": False}  # "$5 to $10" is a label, not a formula
CENTRED: dict[str, Any] = {"ha": "center", "va": "center", **AS_TYPED}
LONGEST_NAME = 28

plt.rcParams.update(
    {
        "font.family": ["DejaVu Sans", "IPAexGothic"],
        "font.size": 11,
        "figure.figsize": (5.6, 3.4),
        "figure.dpi": 110,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 12,
        "axes.prop_cycle": cycler(color=LINE_COLOURS, linestyle=["-", "--", ":"]),
        "text.color": INK,
        "legend.frameon": False,
    }
)


def canvas(ax: Axes | None, width: float, height: float) -> Axes:
    """The given axes, or new ones of this size in inches."""
    return ax or plt.subplots(figsize=(width, height))[1]


def remove_frame(ax: Axes) -> None:
    """Keep the names along the edges, without lines or tick marks."""
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)


def outcome(really: bool, predicted: bool) -> str:
    """The name of a case, given whether it really is positive and was predicted positive.

    >>> outcome(really=True, predicted=False)
    'FN'
    """
    return ("T" if really == predicted else "F") + ("P" if predicted else "N")


def short_names(labels: Iterable[object]) -> list[str]:
    """Names that fit beside a figure. If shortening makes two alike, all are numbered."""
    half = LONGEST_NAME // 2
    names = [" ".join(str(label).splitlines()) for label in labels]
    names = [n if len(n) <= LONGEST_NAME else f"{n[: half - 1]}…{n[-half:]}" for n in names]
    if len(set(names)) < len(names):
        return [f"{number}. {name}" for number, name in enumerate(names, start=1)]
    return names
