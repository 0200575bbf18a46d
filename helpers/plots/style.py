"""What all figures share: the look, two checks, and a safe way to write a reader's labels."""

import builtins
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from helpers.palette import INK
from helpers.plots.fonts import font_family, warn_of_boxes
from helpers.words import translate, translated

AS_TYPED: dict[str, Any] = {"parse_math": False}  # "$5 to $10" is a label, not a formula
CENTRED: dict[str, Any] = {"ha": "center", "va": "center", **AS_TYPED}
LONGEST_NAME = 28

plt.rcParams.update(
    {
        "font.family": font_family(),
        "font.size": 11,
        "figure.figsize": (5.6, 3.4),
        "figure.dpi": 110,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 12,
        "text.color": INK,
        "legend.frameon": False,
    }
)
if hasattr(builtins, "get_ipython"):  # in a notebook: twice the pixels, shown at the same size
    from matplotlib_inline.config import InlineBackend

    InlineBackend.instance().figure_formats = {*InlineBackend.instance().figure_formats, "retina"}


def canvas(ax: Axes | None, width: float, height: float) -> Axes:
    """The given axes, or new ones of this size in inches."""
    require(ax, Axes | None, "ax must be one Axes, such as axes[0] after plt.subplots(1, 2)")
    return ax or plt.subplots(figsize=(width, height))[1]


def require(value: object, kind: Any, advice: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{advice}. This is of type {type(value).__name__}.")


def require_room(count: int, most: int, what: str, advice: str) -> None:
    if not 0 < count <= most:  # more would take minutes to draw, and could not be read
        raise ValueError(f"This figure has room for 1 to {most:,} {what}, not {count:,}. {advice}.")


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


def positive_class(label: object) -> str:
    return translate("positive class: {name}", name=short_names([label])[0])


def short_names(labels: Iterable[object]) -> list[str]:
    """Names that fit beside a figure. If shortening makes two alike, all are numbered."""
    half = LONGEST_NAME // 2
    names = [" ".join(translated(label).splitlines()) for label in labels]
    names = [n if len(n) <= LONGEST_NAME else f"{n[: half - 1]}…{n[-half:]}" for n in names]
    warn_of_boxes(names)
    if len(set(names)) < len(names):
        return [f"{number}. {name}" for number, name in enumerate(names, start=1)]
    return names
