"""The {assignment} directive, which shows one of the book's assignments as a student gets it."""

import re
from html import escape

from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from coursework.course import BOOK_ASSIGNMENTS, MASTERS
from coursework.notes import CourseError

HEADING = re.compile(r"\s*#+ (.*)")
FIRST_COMMENT = re.compile(r"# (.*)")


class AssignmentDirective(SphinxDirective):
    """One section under the assignment's own title, with a section inside it for each question."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        # Not at the top, because nbgrader is slow to import and most builds do not need it.
        from example_handout import example_cells

        (name,) = self.arguments
        if name not in BOOK_ASSIGNMENTS:
            known = ", ".join(BOOK_ASSIGNMENTS)
            raise self.error(f"{name} is not one of the book's assignments ({known}).")
        master = MASTERS / f"{name}.ipynb"
        self.env.note_dependency(str(master))
        try:
            cells = example_cells(master, self.config.language)
        except CourseError as error:
            raise self.error(str(error)) from error

        body = section = nodes.section(classes=["assignment", "standalone"])
        for cell in cells:
            if cell.cell_type == "code":
                section += self.code_cell(cell)
            elif is_answer(cell):
                words = self.parse_text_to_nodes(cell.source)
                section += nodes.container("", *words, classes=["answer"])
            elif heading := HEADING.match(cell.source):
                if body.children:
                    section = nodes.section()
                    body += section
                self.name_section(section, heading[1])
                section += self.parse_text_to_nodes(cell.source[heading.end() :])
            else:
                section += self.parse_text_to_nodes(cell.source)
        return [body]

    def name_section(self, section: nodes.section, title: str) -> None:
        section += nodes.title(title, "", *self.parse_inline(title)[0])
        section["names"].append(nodes.fully_normalize_name(title))
        self.state.document.note_implicit_target(section, section)

    def code_cell(self, cell: NotebookNode) -> nodes.container:
        """With MyST-NB's classes, so that it looks like a chapter's cell."""
        code = nodes.literal_block(cell.source, cell.source, language="ipython3")
        parts: list[nodes.Node] = [nodes.container("", code, classes=["cell_input"])]
        if cell.outputs:
            parts.append(nodes.container("", *map(output, cell.outputs), classes=["cell_output"]))
        elif not is_answer(cell):  # a check, or code that the checks need
            comment = FIRST_COMMENT.match(cell.source)
            label = escape(comment[1] if comment else self.config.setup_cell_label)
            start = html(f'<details class="setup"><summary>{label}</summary>')
            parts = [start, *parts, html("</details>")]
        classes = ["cell", "answer"] if is_answer(cell) else ["cell"]
        return nodes.container("", *parts, classes=classes)


def is_answer(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("solution"))


def output(shown: NotebookNode) -> nodes.Node:
    if table := shown.get("data", {}).get("text/html"):
        return html(f'<div class="output text_html">{table}</div>')
    text = shown.get("text") or shown.data["text/plain"]
    return nodes.literal_block(text, text, language="none", classes=["output"])


def html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def setup(app: Sphinx) -> None:
    app.add_directive("assignment", AssignmentDirective)
    app.add_css_file("assignment.css", priority=900)  # after the book's own
