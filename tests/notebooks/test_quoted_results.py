"""A number in a chapter's prose must agree with what the chapter computes.

docs/chapters.md gives the rules. Code in a solution is run, and counts as evidence for it.
"""

import contextlib
import io
import re

import matplotlib.pyplot as plt
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tests.notebooks.cells import CODE_BLOCK

NUMBER = r"\d+(?:\.\d+)?"
QUOTED = re.compile(rf"(?<![\w.]){NUMBER}(?:/\d+|%)?(?!\w)")
ARITHMETIC = re.compile(
    rf"(?<![\w.])([(\d][\d. ()]*[+−×/][\d. ()+−×/]*) ([=≈]) ({NUMBER})(?![\d/])"
)
SOLUTION = re.compile(r'<details class="solution">.*?</details>', re.DOTALL)
QUICK_CHECK = re.compile(r'<div class="quick-check">.*?</div>', re.DOTALL)
NOT_RESULTS = re.compile(
    r"\$\$.*?\$\$|`[^`\n]*`|\]\(.*?\)|<a .*?</a>|<[^>]*>|^#+ [^\n]*"
    r"|(?:chapters?|puzzles?|exercise) \d+|\d+ minutes",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
SMALL = 12  # whole numbers up to this name labels, patients and list items


def without_separators(text):
    return re.sub(r"(?<=\d)[,_](?=\d{3})", "", text)


def value_of(expression):
    python = expression.replace("−", "-").replace("×", "*").replace("%", "/100")
    return eval(python)


def values_in(text):
    text = without_separators(text)
    fractions = [a / b for a, b in (map(int, f) for f in re.findall(r"(\d+)/(\d+)", text)) if b]
    shares = [float(number) / 100 for number in re.findall(rf"({NUMBER})%", text)]
    return {*map(float, re.findall(NUMBER, text)), *fractions, *shares}


def agrees(quoted, values):
    """Whether one of the values rounds to the quoted number. A fraction may match by its parts."""
    if quoted in values or (quoted.endswith("%") and str(value_of(quoted)) in values):
        return True
    values = {value for value in values if not isinstance(value, str)}
    if "/" in quoted:
        top, bottom = map(int, quoted.split("/"))
        rounded = {round(top / bottom, digits) for digits in (2, 4, 9)} if bottom else set()
        return top == 0 or {top, bottom} <= values or bool(rounded & {round(v, 9) for v in values})
    if quoted.isdigit():
        return int(quoted) <= SMALL or int(quoted) in values
    digits = len(quoted.rstrip("%").partition(".")[2]) + 2 * quoted.endswith("%")
    return f"{value_of(quoted):.{digits}f}" in {f"{value:.{digits}f}" for value in values}


def faults_in(text, values, worked=False):
    """Wrong arithmetic, and numbers with no source. A `worked` answer may bring its own counts."""
    text = without_separators(NOT_RESULTS.sub(" ", CODE_BLOCK.sub(" ", text)))
    faults, values = [], set(values)
    for match in ARITHMETIC.finditer(text):
        expression, sign, result = match.groups()
        value = value_of(expression)
        exact = value == pytest.approx(float(result))
        digits = len(result.partition(".")[2])
        if f"{value:.{digits}f}" != result or exact != (sign == "="):
            faults.append(match[0])
        if (
            worked
            or agrees(result, values)
            or all(agrees(n, values) for n in re.findall(NUMBER, expression))
        ):
            values |= values_in(match[0])
    quoted = [n for n in QUOTED.findall(text) if not (worked and re.fullmatch(r"[\d/]+", n))]
    return faults + [number for number in quoted if not agrees(number, values)]


def evidence(cells):
    """The values that cells print, and the decimals in their code, as text."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    texts = [text for text in texts if not text.startswith("<Figure")]
    # A threshold typed as 0.5 must not vouch for a result quoted as 0.50.
    typed = re.findall(NUMBER, without_separators(" ".join(cell.source for cell in code)))
    return values_in(" ".join(texts)) | {int(n) if n.isdigit() else n for n in typed}


def run(code, namespace):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, namespace)
    plt.close("all")
    return printed.getvalue()


def faults_in_chapter(cells):
    faults, namespace, everything = [], {"display": print}, evidence(cells)
    counts = {value for value in everything if not isinstance(value, str) and value % 1 == 0}
    for place, cell in enumerate(cells):
        if cell.cell_type == "code":
            run(cell.source, namespace)
            continue
        given = values_in(" ".join(cell.metadata.get("given", [])))
        nearby = (
            everything if place == 0 else counts | evidence(cells[max(0, place - 4) : place + 2])
        )
        body, _, ending = cell.source.partition("## Remember")
        faults += faults_in(QUICK_CHECK.sub(" ", SOLUTION.sub(" ", body)), nearby | given)
        questions = values_in(SOLUTION.sub(" ", ending))
        for solution in SOLUTION.findall(cell.source):
            printed = [run(code, dict(namespace)) for code in CODE_BLOCK.findall(solution)]
            sources = everything | questions if solution in ending else nearby
            faults += faults_in(
                solution, sources | given | values_in(" ".join(printed)), worked=True
            )
    return faults


@pytest.mark.filterwarnings("error")
def test_quoted_results_agree_with_the_outputs(notebook):
    plt.switch_backend("agg")
    assert faults_in_chapter(notebook.cells) == []


@pytest.mark.parametrize(
    ("prose", "faults"),
    [
        ("Precision is 20/22 ≈ 0.91, or 91%, from 22 people.", []),
        ("Precision is 0.90.", ["0.90"]),
        ("Precision is 92%.", ["92%"]),
        ("At 0.5, precision is 0.50.", ["0.50"]),
        ("It flagged 23 people.", ["23"]),
        ("Precision is 20/23 ≈ 0.87.", ["20/23", "0.87"]),
        ("Precision is 20/22 = 0.91.", ["20/22 = 0.91"]),
        ('<details class="solution">So (1 + 2) / 4 = 0.70.</details>', ["(1 + 2) / 4 = 0.70"]),
        ('<details class="solution">```python\nprint(1 / 4)\n```0.25, 0.35</details>', ["0.35"]),
    ],
)
def test_the_check_notices_a_number_that_has_drifted(prose, faults):
    cell = new_code_cell(
        "threshold = 0.5; 20 / 22", outputs=[new_output("stream", text="0.9090909")]
    )
    assert faults_in_chapter([cell, new_markdown_cell(prose)]) == faults
