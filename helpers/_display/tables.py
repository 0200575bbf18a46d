"""HTML tables for notebooks. Styles are inline because JupyterLab removes any others."""

from collections.abc import Iterable, Sequence
from html import escape

from helpers._display.names import with_names
from helpers.palette import INK

Cell = str | tuple[str, str]  # text, or text and a background colour


def html_table(
    kind: str, caption: str, columns: Sequence[str], rows: Iterable[tuple[str, Sequence[Cell]]]
) -> str:
    """A table with named columns and rows. The site's scripts find it by its `kind`."""
    head = "".join(_tag("th", name, ' scope="col"') for name in columns)
    body = "".join(
        "<tr>" + _tag("th", name, ' scope="row"') + "".join(map(_data, cells)) + "</tr>"
        for name, cells in rows
    )
    # mathjax_ignore keeps a label such as "$5 to $10" from being typeset as a formula.
    return with_names(
        f'<table class="{kind} mathjax_ignore">'
        f'<caption style="caption-side:top;text-align:left">{escape(caption)}</caption>'
        f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _data(cell: Cell) -> str:
    if isinstance(cell, str):
        return _tag("td", cell)
    text, background = cell
    return _tag("td", text, style=f";color:{INK};background:{background}")


def _tag(tag: str, text: str, attributes: str = "", style: str = "") -> str:
    style = f"text-align:right;padding:0.3em 0.6em{style}"
    return f'<{tag}{attributes} style="{style}">{escape(text)}</{tag}>'
