"""The notebook that Formgrader shows: the student's cells, with their outputs and marks."""

import html
import re
import textwrap

from nbformat import NotebookNode, v4
from nbgrader.utils import is_solution

from coursework.course.editions import JAPANESE, Edition
from coursework.course.master import Master
from coursework.course.questions import Question
from coursework.intake.work import Step, Work
from coursework.kernel.messages import CellOutput
from coursework.marking.results import NotebookResult, QuestionResult
from coursework.marking.run import Run
from coursework.notes import Note
from coursework.outputs.sentences import say, say_finding
from coursework.words import translate

BASE64 = re.compile(r"[A-Za-z0-9+/=\n]+")


def for_marker(master: Master, work: Work, run: Run, result: NotebookResult) -> NotebookNode:
    notebook = v4.new_notebook(metadata=dict(master.handout.metadata))
    for place, step in enumerate(work.steps):
        full, question = master.cells.get(step.name), step.question
        marked = result.questions.get(step.name)
        if step.code or (full and full.cell_type == "code"):
            outputs = run.outputs.get(place, []) + _verdict(question, marked, master.edition)
            cell = v4.new_code_cell(step.code, outputs=list(map(_output, outputs)))
        elif full and is_solution(full):
            doubt = _doubt(marked.doubt) if marked and marked.doubt else ""
            cell = v4.new_markdown_cell(doubt + _as_text(marked.answer if marked else step.text))
        elif full:
            prompt = master.edition.markdown(full.source)  # with its mark scheme
            cell = v4.new_markdown_cell(f"{prompt}\n\n{_aside(step)}".strip())
            cell.update({key: full[key] for key in full.keys() & {"attachments"}})
        elif _aside(step):
            cell = v4.new_markdown_cell(_aside(step))
        else:
            continue
        if full:
            cell.id, cell.metadata = full.id, full.metadata
        notebook.cells.append(cell)
    return notebook


def _doubt(doubt: Note) -> str:
    return translate("**This question {doubt}.**", doubt=say(doubt)) + "\n\n"


def _verdict(
    question: Question | None, result: QuestionResult | None, edition: Edition
) -> list[CellOutput]:
    if not question or not result or result.score is None:
        return []
    marks = {"score": result.score, "points": question.points}
    lines = [translate("Automatic mark: {score:g} of {points:g}", **marks)]
    lines += [say_finding(finding, edition) for finding in result.findings]
    if result.doubt:
        lines.append(translate("Needs marking: this question {doubt}.", doubt=say(result.doubt)))
    return [CellOutput(text="\n".join(map(_wrapped, lines)))]


def _wrapped(line: str) -> str:
    """Japanese has no spaces to break at, so each of its sentences gets a line."""
    return re.sub(r"。(?=\w)", "。\n", line) if JAPANESE.search(line) else textwrap.fill(line, 72)


def _output(output: CellOutput) -> NotebookNode:
    if BASE64.fullmatch(output.png):
        return v4.new_output("display_data", data={"image/png": output.png})
    return v4.new_output("stream", text=output.text)


def _aside(step: Step) -> str:
    """A student's text, unless it is shown as part of a written answer."""
    return "" if step.question and step.question.is_written else _as_text(step.text)


def _as_text(markdown: str) -> str:
    """Show the marker exactly what a student typed, and let none of it become HTML."""
    style = "white-space: pre-wrap; word-break: normal; font: inherit"
    return f'<pre style="{style}">{html.escape(markdown)}</pre>' if markdown else ""
