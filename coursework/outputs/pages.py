"""The pages: a student's feedback, and the class summary."""

import re
from functools import partial

import jinja2
import mistune
from markupsafe import Markup
from nbformat import v4

from coursework.course.files import notebook_bytes
from coursework.course.master import Master
from coursework.outputs.rows import Row, tally
from coursework.outputs.sections import section_name
from coursework.outputs.sentences import say, say_finding
from coursework.outputs.summary import lessons
from coursework.words import translate
from helpers.words.languages import chosen

MARKDOWN = mistune.create_markdown(escape=True, hard_wrap=True)
WIDE_SIGN = "[、。「」『』【】（）！？：]"
FILLER = "\N{HANGUL FILLER}"  # it counts as a letter, and no comment needs it
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("coursework.outputs"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: f"{value:g}" if isinstance(value, float) else value,
)


def feedback_page(master: Master, row: Row) -> bytes:
    return _render("feedback.html", master, row=row, frame="page.html").encode(errors="replace")


def feedback_notebook(master: Master, row: Row) -> bytes:
    """The same page, as the only cell of a notebook."""
    page = _render("feedback.html", master, row=row, frame="cell.html")
    # A blank line would end the HTML, and a dollar or a backtick would start a formula or code.
    cell = re.sub(r"\r|\n(?=\s*\n)|[$`\\]", lambda found: f"&#{ord(found[0])};", page.strip())
    cells = [v4.new_markdown_cell(cell, id="feedback")]
    return notebook_bytes(v4.new_notebook(cells=cells, metadata=master.handout.metadata))


def summary_page(master: Master, rows: list[Row]) -> bytes:
    page = _render("summary.html", master, tally=tally(rows), lessons=lessons(rows, master.edition))
    return page.encode(errors="replace")


def _render(template: str, master: Master, **values: object) -> str:
    values |= {"assignment": master.name, "points": master.points, "language": chosen.language}
    values |= {"markdown": _markdown, "translate": _sentence, "section_name": section_name}
    values |= {"say": say, "say_finding": partial(say_finding, edition=master.edition)}
    return TEMPLATES.get_template(template).render(values)


def _sentence(english: str, **values: object) -> Markup:
    """A template's sentence may hold tags. What fills its blanks stays text."""
    return Markup(translate.find(english)).format(**values)


def _markdown(comment: str) -> str:
    """A marker's comment as HTML. The stars in 2*TP/(2*TP+FP+FN) are not emphasis."""
    products = r"(`[^`]*`)|(?<=[\w)])\*(?=[\w(])"
    comment = re.sub(products, lambda m: m[1] or r"\*", comment, flags=re.ASCII)
    # Markdown sees no emphasis in **「陽性」**を, while a bracket touches its stars.
    comment = re.sub(rf"{WIDE_SIGN}(?=\*+\w)|\w\*+(?={WIDE_SIGN})", rf"\g<0>{FILLER}", comment)
    return str(MARKDOWN(comment)).replace(FILLER, "")
