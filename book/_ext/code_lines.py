"""Mark up code and printed output, so that cells.css can fit them to a narrow screen."""

import re
from html import escape
from itertools import groupby

from article import edit_articles, parse
from bs4 import BeautifulSoup
from sphinx.application import Sphinx

PRINTED = ".cell_output pre, .highlight-text pre"
REPORT_HEADER = re.compile(r"^ +precision +recall +f1-score +support$", re.MULTILINE)
REPORT_ROW = re.compile(r" *precision +recall .*|.*  \d\.\d+ +[\d.]+$")
FIRST_COLUMN = re.compile(r" *\S.*?(?=  +\S)| {3,}\S+")
SUPPORT_COLUMN = 9  # a weighted support, such as 0.30000000000000004, can overrun this width
WIDE = re.compile(r"[\u3000-\u9fff\uff01-\uff60]+")  # Japanese, at two columns a character
FILLER = "\0"
MOST_COLUMNS = 55  # what fits on a 360 px phone, in the smallest type that cells.css allows


def mark_lines(app: Sphinx, article: BeautifulSoup) -> None:
    printed = {id(block) for block in article.select(PRINTED)}
    for block in article.select(".highlight > pre"):
        text = block.get_text()
        if id(block) in printed:
            html = printed_block(text)
        else:  # Pygments closes its tags at the end of each line
            # A long call can then wrap after its bracket, and not in the middle of a name.
            code = block.decode_contents().replace("(", "(<wbr>")
            lines = map(_wrapping, text.split("\n"), code.split("\n"))
            html = "<pre>" + "\n".join(lines) + "</pre>"
        # Inside a <pre>, the parser keeps each run of spaces whole.
        block.replace_with(parse(html))


def printed_block(text: str) -> str:
    """A table keeps its rows whole, a report also closes its gaps, and any other line may wrap.

    `--columns` is the width to which the type should shrink before anything wraps or scrolls.
    """
    # With a filler after each wide character, an index in a line is a column on the screen.
    text = WIDE.sub(lambda run: FILLER.join(run[0]) + FILLER, text)
    lines, header = text.split("\n"), REPORT_HEADER.search(text)
    lengths = {len(line) for line in lines if (REPORT_ROW if header else FIRST_COLUMN).match(line)}
    rows = [line for line in lines if len(line) in lengths]
    if len(rows) == 1:  # it has nothing to line up with
        rows = []
    # The places at which every row has a space.
    gaps = {i for i in range(min(lengths, default=0)) if all(row[i] == " " for row in rows)}
    shortest = min((name.end() for row in rows if (name := FIRST_COLUMN.match(row))), default=0)
    name_width = min((i for i in gaps if i >= shortest), default=0)
    spare = {i for i in gaps if i - 1 in gaps and i >= name_width} if header else set()

    def kind(place: int) -> str:
        return "row-name" if place < name_width else "spare" if place in spare else ""

    width = len(header[0]) if header else max(map(len, rows), default=0)

    def marked(line: str) -> str:
        if line not in rows:
            return _wrapping(line, escape(line))
        end = width - SUPPORT_COLUMN if len(line) > width else width
        runs = groupby(enumerate(line[:end]), lambda letter: kind(letter[0]))
        cells = "".join(_span(name, "".join(x for _, x in run)) for name, run in runs)
        return cells + (_span("overlong", line[end:]) if line[end:] else "")

    table_width = width - len(spare)
    prose_width = max((len(line) for line in lines if line not in rows), default=0)
    # Smaller type is no help to a sentence that must wrap anyway.
    columns = max(table_width, prose_width if prose_width <= MOST_COLUMNS else 0, 1)
    html = WIDE.sub(
        r'<span class="two-columns">\g<0></span>', "\n".join(map(marked, lines)).replace(FILLER, "")
    )
    return f'<pre style="--columns:{columns}">{html}</pre>'


def _span(kind: str, text: str) -> str:
    return f'<span class="{kind}">{escape(text)}</span>' if kind else escape(text)


def _wrapping(text: str, html: str) -> str:
    """A line that wraps under its own indent."""
    indent = len(text) - len(text.lstrip())
    return f'<span class="line" style="--indent:{indent}">{html}</span>' if text else html


def setup(app: Sphinx) -> None:
    edit_articles(app, mark_lines)
