"""The arithmetic behind any cell of a report, and one plain sentence about it."""

import math
from html import escape

from helpers.labels import Label
from helpers.metrics import Counts
from helpers.ratio import Ratio, equals
from helpers.report import WHY_UNDEFINED, Report, Row, check_report, find_row, scores_of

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
    elif found.name == "accuracy" and not is_class:
        lines = _accuracy(report, column)
    else:
        subject = found.name if is_class else "one of the listed classes"
        lines = _fraction(found, found.counts, column, subject, report.digits)
        if not is_class:
            lines.append("A micro average adds up the counts of the classes, then divides once.")
    return Explanation("\n".join(lines))


def cases(count: float) -> str:
    """``1 case``, or ``12 cases``."""
    return f"{count:,.0f} case" + ("" if count == 1 else "s")


def _fraction(row: Row, counts: Counts, column: str, subject: str, digits: int) -> list[str]:
    ratio = scores_of(counts)[column]
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    if math.isnan(ratio):
        meaning = (
            f"There is nothing to divide by: {WHY_UNDEFINED[column]}. "
            f"The report shows {row.cells[column]:g} instead, as set by zero_division."
        )
    elif column == "precision":
        meaning = f"The model predicted {subject} for {cases(tp + fp)} and got {tp:,} right."
    elif column == "recall":
        meaning = f"The truth is {subject} for {cases(tp + fn)}, and the model found {tp:,}."
    else:
        meaning = (
            f"With TP = {tp:,}, FP = {fp:,} and FN = {fn:,}, F1 combines "
            f"precision {counts.precision.fraction} and recall {counts.recall.fraction}."
        )
    return [f"{row.name} {column} = {FORMULAS[column]} = {ratio.show(digits)}", meaning]


def _accuracy(report: Report, column: str) -> list[str]:
    accuracy = report.matrix.accuracy
    lines = [
        f"accuracy = right predictions / all cases = {accuracy.show(report.digits)}",
        f"The model was right on {accuracy.numerator:,} of {cases(accuracy.denominator)}. "
        "That needs no positive class, so there is only one accuracy.",
    ]
    if column != "f1-score":
        lines.append("This cell is blank because the report prints it once, under f1-score.")
    return lines


def _average(report: Report, row: Row, column: str) -> list[str]:
    kept = [other for other in report.class_rows if not math.isnan(other.cells[column])]
    if not kept:
        return [f"{row.name} {column} is undefined, because every class's {column} is 0/0."]
    scores = [other.cells[column] for other in kept]
    terms = [score.fraction if isinstance(score, Ratio) else f"{score:g}" for score in scores]
    weights = [other.cells["support"] for other in kept]
    if row.name == "weighted avg" and any(weights):
        terms = [f"{weight} × {term}" for weight, term in zip(weights, terms, strict=True)]
        divisor, meaning = sum(weights), "Each class counts in proportion to its support."
    else:
        divisor, meaning = len(kept), "Each class counts the same, however many cases it has."
    if len(kept) < len(report.class_rows):
        meaning += " Classes whose score is 0/0 are left out."
    elif not all(isinstance(score, Ratio) for score in scores):
        meaning += " A term that is not a fraction stands in for 0/0, as set by zero_division."
    result = equals(row.cells[column], report.digits)
    return [f"{row.name} {column} = ({' + '.join(terms)}) / {divisor} {result}", meaning]


def _class_support(row: Row) -> list[str]:
    support = row.cells["support"]
    return [
        f"{row.name} support = TP + FN = {support}",
        f"The truth is {row.name} for {cases(support)}, whatever the model predicted.",
    ]


def _total_support(report: Report, row: Row) -> list[str]:
    terms = " + ".join(str(other.cells["support"]) for other in report.class_rows)
    return [
        f"{row.name} support = {terms} = {row.cells['support']}",
        "This is the total support of the classes above. It is a sum, not an average.",
    ]
