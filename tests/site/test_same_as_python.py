"""The JavaScript gives the same figures and the same words as `helpers`."""

import re

import numpy as np
import pytest

from helpers import ConfusionMatrix, Report, explain, second_look

DESCRIBE = """matrices => matrices.map(cells => {
    const report = Report.fromMatrix(cells.map((_, i) => `class ${i}`), cells);
    return Report.rows(report).flatMap(row => Object.keys(row.printed).map(column => ({
        cell: [row.name, column],
        value: row.values[column],
        printed: row.printed[column],
        words: Explanations.explain(report, row, column).join("\\n"),
    })));
})"""


def random_matrices(seed, sizes, largest):
    random = np.random.default_rng(seed)
    for size in sizes:
        filled = random.random((size, size)) < random.uniform(0.1, 1)
        yield (random.integers(0, largest, (size, size), endpoint=True) * filled).tolist()


def python_cells(cells):
    report = Report(
        ConfusionMatrix(cells, [f"class {i}" for i in range(len(cells))]), zero_division=0
    )
    for name, row in report.to_frame().iterrows():
        for column, value in row.dropna().items():
            yield {
                "cell": [name, column],
                "value": value,
                "printed": f"{value:.{0 if column == 'support' else 2}f}",
                "words": str(explain(report, name, column)),
            }


MATRICES = {
    "one eighth": [[[1, 7], [7, 1]], [[3, 5], [5, 3]]],
    "zero over zero": [[[2, 0], [1, 0]], [[2, 1], [0, 0]], [[2, 0], [0, 0]], [[0, 0], [0, 0]]],
    "small counts": list(random_matrices(0, [2, 3, 4] * 50, largest=8)),
    "large counts": list(random_matrices(1, [2, 3] * 10, largest=999_999_999)),
    "many classes": list(random_matrices(2, [7, 8, 9, 15, 16, 17, 30] * 3, largest=20)),
}


@pytest.mark.parametrize("kind", MATRICES)
def test_every_cell_has_pythons_value_text_and_explanation(scripts, kind):
    described = scripts.evaluate(DESCRIBE, MATRICES[kind])
    for cells, found in zip(MATRICES[kind], described, strict=True):
        assert found == list(python_cells(cells)), cells


WARNINGS = """texts => texts.map(text => {
    const report = ReportText.parse(text);
    Recovery.addCounts(report);
    return Overview.warnings(report).join("\\n");
})"""
# A pasted report may hide whether a class is never predicted or never predicted rightly,
# so the page says "misses every case" of both.
SIGNS = [
    "misses",
    "No case really is",
    "Support is under",
    "no mistakes",
    "at least as well",
    "far above macro",
]


def classes_named(warnings, sign):
    """The classes in the lines that have this sign, or None if no line has it."""
    lines = [line for line in warnings.splitlines() if sign in line]
    return set(re.findall(r"class \d", " ".join(lines))) if lines else None


@pytest.mark.parametrize("sign", SIGNS)
def test_a_pasted_report_gets_the_warning_signs_of_second_look(scripts, sign):
    reports = [
        Report(
            ConfusionMatrix(cells, [f"class {i}" for i in range(len(cells))]),
            digits=8,
            zero_division=0,
        )
        for cells in random_matrices(3, [2, 3, 4] * 60, largest=40)
        if np.any(cells)
    ]
    expected = [classes_named(str(second_look(report)), sign) for report in reports]
    pasted = scripts.evaluate(WARNINGS, list(map(str, reports)))
    assert [classes_named(warnings, sign) for warnings in pasted] == expected
    assert {names is None for names in expected} == {True, False}


def test_one_eighth_rounds_to_even(scripts):
    assert scripts.evaluate("[1/8, 3/8].map(value => Format.fixed(value, 2))") == ["0.12", "0.38"]


@pytest.mark.parametrize("digits", [0, 1, 2, 3, 4, 17, 120])
def test_fractions_round_as_in_python(scripts, digits):
    values = [top / bottom for bottom in (7, 32, 200, 2000) for top in range(bottom + 1)]
    rounded = scripts.evaluate("([v, n]) => v.map(x => Format.fixed(x, n))", [values, digits])
    assert rounded == [f"{value:.{digits}f}" for value in values]


def test_sums_equal_numpys_to_the_last_bit(scripts):
    random = np.random.default_rng(0)
    lists = [random.random(size).tolist() for size in [*range(40), 127, 128, 129, 300, 1000, 2000]]
    assert scripts.evaluate("lists => lists.map(Scores.sum)", lists) == list(map(np.sum, lists))
