"""The arithmetic behind any cell of a report, and one plain sentence about it."""

import math
from html import escape

from helpers._checks.labels import Label
from helpers.metrics import Counts
from helpers.ratio import Ratio, equals
from helpers.report import Report, Row, check_report, find_row, scores_of
from helpers.words import cases, mention, say, translated

FORMULAS = {
    "precision": "TP / (TP + FP)",
    "recall": "TP / (TP + FN)",
    "f1-score": "2 TP / (2 TP + FP + FN)",
}


class Explanation(str):
    """Text that a notebook shows as paragraphs, without quotation marks."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in self.splitlines())
        return f'<div class="explanation mathjax_ignore">{paragraphs}</div>'


def explain(report: Report, row: Label, column: str) -> Explanation:
    """Where one cell of a report comes from: its arithmetic, then what it means.

    >>> report = Report.from_predictions(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    >>> explain(report, "dog", "precision")
    dog precision = TP / (TP + FP) = 1/2 = 0.50
    The model predicted dog for 2 cases and got 1 right.

    `row` is a name as the report shows it. `column` is ``"precision"``, ``"recall"``,
    ``"f1-score"`` or ``"support"``.
    """
    check_report(report)
    found = find_row(report, row, column)
    is_class = any(found is other for other in report.class_rows)
    if column == "support":
        lines = _class_support(found) if is_class else _total_support(report, found)
    elif found.counts is None:
        lines = _average(report, found, column)
    elif is_class:
        lines = _fraction(found, found.counts, column, report.digits)
    elif found.name == "accuracy":
        lines = _accuracy(report, column)
    else:
        lines = _fraction(found, found.counts, column, report.digits, say("explain.listed"))
        lines.append(say("explain.micro"))
    return Explanation("\n".join(lines))


def _fraction(row: Row, counts: Counts, column: str, digits: int, subject: str = "") -> list[str]:
    name, ratio = mention(row.name, quoted=False), scores_of(counts)[column]
    if math.isnan(ratio):
        cause = say(f"undefined.{column}")
        meaning = say("explain.undefined", cause=cause, shown=f"{row.cells[column]:g}")
    else:
        meaning = say(
            f"explain.{column}",
            name=subject or name,
            predicted=cases(counts.tp + counts.fp),
            really=cases(counts.tp + counts.fn),
            precision=counts.precision.fraction,
            recall=counts.recall.fraction,
            **{outcome: f"{count:,}" for outcome, count in vars(counts).items()},
        )
    return [f"{_cell(name, column)} = {FORMULAS[column]} = {ratio.show(digits)}", meaning]


def _accuracy(report: Report, column: str) -> list[str]:
    accuracy = report.matrix.accuracy
    lines = [
        say("explain.accuracy_sum", accuracy=accuracy.show(report.digits)),
        say("explain.accuracy", right=f"{accuracy.numerator:,}", cases=cases(accuracy.denominator)),
    ]
    return lines if column == "f1-score" else [*lines, say("explain.accuracy_blank")]


def _average(report: Report, row: Row, column: str) -> list[str]:
    kept = [other for other in report.class_rows if not math.isnan(other.cells[column])]
    if not kept:
        return [say("explain.no_average", row=row.name, column=say(f"column.{column}"))]
    scores = [other.cells[column] for other in kept]
    terms = [score.fraction if isinstance(score, Ratio) else f"{score:g}" for score in scores]
    weights = [other.cells["support"] for other in kept]
    if row.name == "weighted avg" and any(weights):
        terms = [f"{weight} × {term}" for weight, term in zip(weights, terms, strict=True)]
        divisor, meaning = sum(weights), say("explain.weighted")
    else:
        divisor, meaning = len(kept), say("explain.macro")
    if len(kept) < len(report.class_rows):
        meaning = say("sentences.two", first=meaning, next=say("explain.left_out"))
    elif not all(isinstance(score, Ratio) for score in scores):
        meaning = say("sentences.two", first=meaning, next=say("explain.stand_in"))
    result = equals(row.cells[column], report.digits)
    cell = say("explain.cell_of_average", row=translated(row.name), column=say(f"column.{column}"))
    return [f"{cell} = ({' + '.join(terms)}) / {divisor} {result}", meaning]


def _class_support(row: Row) -> list[str]:
    name, support = mention(row.name, quoted=False), row.cells["support"]
    meaning = say("explain.support", name=name, cases=cases(support))
    return [f"{_cell(name, 'support')} = TP + FN = {support}", meaning]


def _total_support(report: Report, row: Row) -> list[str]:
    terms = " + ".join(str(other.cells["support"]) for other in report.class_rows)
    total = f"{_cell(translated(row.name), 'support')} = {terms} = {row.cells['support']}"
    return [total, say("explain.total_support")]


def _cell(row: str, column: str) -> str:
    return say("explain.cell", row=row, column=say(f"column.{column}"))
