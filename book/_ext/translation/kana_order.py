"""Put the Japanese glossary and the general index in the order of kana.py, under its headings."""

from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from translation.kana import LATIN, row_of, sort_key


def order_glossary(app: Sphinx, tree: nodes.document) -> None:
    for glossary in tree.findall(addnodes.glossary):
        entries = sorted(glossary[0].children, key=lambda entry: sort_key(*_term_of(entry)))
        links = nodes.paragraph(classes=["kana-rows"])
        glossary.children = []
        glossary += links
        rows = groupby(entries, key=lambda entry: row_of(*_term_of(entry)))
        for number, (row, members) in enumerate(rows, start=1):
            heading = nodes.rubric(text=row, classes=["kana-row"], ids=[f"row-{number}"])
            links += [nodes.reference(text=row, refid=heading["ids"][0]), nodes.Text(" ")]
            glossary += [heading, nodes.definition_list("", *members, classes=["glossary"])]
        for entry in entries:
            if reading := _term_of(entry)[1]:
                entry.next_node(nodes.term).append(
                    nodes.inline(text=f"（{reading}）", classes=["reading"])
                )


def _term_of(entry: nodes.Node) -> tuple[str, str | None]:
    """An entry's first term, and its reading."""
    _, term, _, _, reading = entry.next_node(addnodes.index)["entries"][0]
    return term, reading


def order_index(app: Sphinx, name: str, template: str, page: dict[str, Any], tree: object) -> None:
    """Sphinx would make a heading of every reading. Its headings for Latin letters are kept."""
    if name != "genindex":
        return
    listed = [
        (term, details[2], details)
        for _, group in page["genindexentries"]
        for term, details in group
    ]
    groups: dict[str, list[object]] = {}
    for term, reading, details in sorted(listed, key=lambda entry: sort_key(*entry[:2])):
        row = row_of(term, reading)
        groups.setdefault(term[0].upper() if row == LATIN else row, []).append((term, details))
    page["genindexentries"] = list(groups.items())


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", order_glossary)
    app.connect("html-page-context", order_index)
