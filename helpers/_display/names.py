"""Show a notebook's classes and columns in the reader's language, while its code keeps its own."""

import re
from collections.abc import Mapping
from html import escape, unescape

import pandas as pd

from helpers._display.typing_slips import explain_shown_name, explain_stray_character
from helpers.words.languages import choose, chosen

TABLE_CELL = re.compile(r"<(t[dh])((?: [^<>]*)?)>([^<>]+)(?=</\1>)")
RUBY = '<ruby style="ruby-align:center">{shown}<rt style="font-size:0.75em">{name}</rt></ruby>'
NUMBER = re.compile(r"-?[\d.]+")


def use_language(language: str, names: Mapping[str, str] | None = None) -> None:
    """From now on, draw figures and write explanations in this language: ``"en"`` or ``"ja"``.

    `names` says what figures, tables and explanations should show for a class or a column, such as
    ``{"sick": "病気"}``. The data does not change, so code still says ``positive="sick"``.
    """
    if not isinstance(names, Mapping | None):
        raise ValueError("names must be a dict, such as {'sick': '病気'}.")
    choose(language, {str(name): str(shown) for name, shown in (names or {}).items()})

    from IPython import get_ipython
    from IPython.display import HTML

    if shell := get_ipython():
        html = shell.display_formatter.formatters["text/html"]
        for kind in (pd.DataFrame, HTML):
            html.for_type(kind, lambda table: with_names(table._repr_html_() or "") or None)
        for explain in (explain_stray_character, explain_shown_name):
            if explain not in shell.events.callbacks["post_run_cell"]:
                shell.events.register("post_run_cell", explain)


def with_names(html: str) -> str:
    """Translate each table cell that holds only a name.

    The name itself goes in small type above its first cell, because that is what code must use.
    """
    introduced = set()
    # If the data holds both "sick" and "病気", they are two values, and must not look alike.
    present = {unescape(text) for _, _, text in TABLE_CELL.findall(html)}
    names = {name: shown for name, shown in chosen.names.items() if shown not in present}

    def cell(found: re.Match[str]) -> str:
        tag, attributes, name = found.groups()
        # Even if 1 is a class, a 1 in a table may be a count or a row's number.
        if unescape(name) not in names or NUMBER.fullmatch(name):
            return found[0]
        shown = escape(names[unescape(name)])
        if name not in introduced:
            introduced.add(name)
            shown = RUBY.format(shown=shown, name=name)
        return f'<{tag}{attributes} data-name="{escape(unescape(name))}">{shown}'

    return TABLE_CELL.sub(cell, html)
