"""Shrink each figure to a palette of colours, and give it a twin for the dark theme."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from article import edit_articles
from bs4 import BeautifulSoup
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy.interpolate import LinearNDInterpolator
from scipy.spatial import KDTree
from sphinx.application import Sphinx

from helpers.palette import COLOUR, INK, LINE_COLOURS, TINT

# The colours that change in the dark theme, by their names in dark.css.
LIGHT = {
    "page": "#ffffff",
    "ink": INK,
    **{f"{name.lower()}-tint": colour for name, colour in TINT.items()},
    **{f"line-{n}": colour for n, colour in enumerate(LINE_COLOURS) if colour != INK},
}
DARK_CSS = Path(__file__).parents[1] / "_static" / "dark.css"
DARK = dict(re.findall(r"--([\w-]+): (#\w+);", DARK_CSS.read_text(encoding="utf-8")))
TWINS = {
    ImageColor.getrgb(light): ImageColor.getrgb(dark)
    for light, dark in [
        *((colour, DARK[name]) for name, colour in LIGHT.items()),
        *((colour, colour) for colour in COLOUR.values()),
        ("black", DARK["ink"]),
    ]
}
# The corners of the colour cube are there so that every colour lies among known ones.
KNOWN = {corner: corner for corner in product([0, 255], repeat=3)} | TWINS
DARKEN = LinearNDInterpolator(list(KNOWN), list(KNOWN.values()))
BLENDS = 112  # enough for smooth edges; more only make the file larger


def with_palette(figure: Image.Image) -> Image.Image:
    """The figure in few colours. The book's own stay exact, which Pillow alone does not promise."""
    flat = Image.alpha_composite(Image.new("RGBA", figure.size, "white"), figure.convert("RGBA"))
    places, codes = pd.factorize(np.asarray(flat).view(np.uint32).ravel(), sort=True)
    colours = codes.view(np.uint8).reshape(-1, 4)[:, :3]
    blends = Image.fromarray(colours[np.newaxis]).quantize(BLENDS).getpalette() or []
    palette = np.vstack([list(TWINS), np.reshape(blends, (-1, 3))]).astype(np.uint8)
    nearest = KDTree(palette).query(colours)[1].astype(np.uint8)
    small = Image.fromarray(nearest[places].reshape(figure.height, figure.width))
    small.putpalette(palette.tobytes())
    return small


def darkened(colours: NDArray[np.int_]) -> NDArray[np.uint8]:
    """Each of the book's colours becomes its twin, and a blend becomes a blend of twins."""
    return np.asarray(DARKEN(colours)).round().astype(np.uint8)


def write_twins(path: Path) -> None:
    figure = with_palette(Image.open(path))
    figure.save(path)
    figure.putpalette(darkened(np.reshape(figure.getpalette() or [], (-1, 3))).tobytes())
    figure.save(path.with_suffix(".dark.png"))


def write_figures(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    paths = [Path(app.outdir, app.builder.imagedir, name) for name in app.builder.images.values()]
    with ThreadPoolExecutor() as threads:
        list(threads.map(write_twins, [path for path in paths if path.suffix == ".png"]))


def follow_the_theme(app: Sphinx, article: BeautifulSoup) -> None:
    for light in article.select("img[src$='.png']"):
        # As attributes, the size reserves the figure's place and still lets it shrink.
        light.attrs.update(re.findall(r"(width|height): (\d+)", str(light.attrs.pop("style", ""))))
        light["loading"] = "lazy"  # so the hidden twin is never fetched
        dark = copy(light)
        light["class"], dark["class"] = "only-light", "only-dark"
        dark["src"] = str(light["src"]).removesuffix(".png") + ".dark.png"
        light.insert_after(dark)
    for cell in article.select(".cell_output [style*='#']"):
        for name, colour in LIGHT.items():
            cell["style"] = str(cell["style"]).replace(colour, f"var(--{name}, {colour})")


def setup(app: Sphinx) -> None:
    edit_articles(app, follow_the_theme)
    app.connect("build-finished", write_figures)
