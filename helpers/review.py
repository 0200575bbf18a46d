"""What in a report deserves a second look."""

from helpers.explanations import Explanation, cases
from helpers.messages import listing
from helpers.ratio import Ratio
from helpers.report import Report, check_report

SMALL_SUPPORT = 30  # below this, even a perfect recall has a 95% interval wider than 0.1
LARGE_GAP = 0.1  # between weighted and macro F1


def second_look(report: Report) -> Explanation:
    """Warning signs that the counts alone can show, one to a line.

    It looks for a class that is never predicted or never true, a recall or precision under
    one half, a support under 30, no mistakes at all, accuracy no better than always answering
    the largest class, and a weighted F1 that is 0.1 or more above the macro F1.

    >>> from helpers import ConfusionMatrix
    >>> second_look(Report(ConfusionMatrix([[90, 10], [2, 18]], ["ham", "spam"])))
    Support is under 30 for 'spam'. One case moves such a score a lot, so quote an interval.
    """
    check_report(report)
    findings = _about_classes(report) + _about_totals(report)
    all_clear = "None of the usual warning signs. Counts cannot reveal leakage or a biased sample."
    return Explanation("\n".join(findings) or all_clear)


def _about_classes(report: Report) -> list[str]:
    counts = [(row.name, row.counts) for row in report.class_rows if row.counts]
    sizes = [(name, c.tp + c.fn, c.tp + c.fp) for name, c in counts]
    findings = []
    if names := [name for name, really, predicted in sizes if really and not predicted]:
        findings.append(f"The model never predicts {listing(names)}, so it misses every such case.")
    if names := [name for name, really, _ in sizes if not really]:
        findings.append(
            f"No case really is {listing(names)}. Check for a spelling difference, "
            "or a class that the test data lacks."
        )
    if names := [name for name, c in counts if c.recall < 0.5 and c.tp + c.fp]:
        findings.append(f"The model misses most cases of {listing(names)}: recall is under 0.5.")
    if names := [name for name, c in counts if c.precision < 0.5 and c.tp + c.fn]:
        findings.append(f"Most predictions of {listing(names)} are wrong: precision is under 0.5.")
    if names := [name for name, really, _ in sizes if 0 < really < SMALL_SUPPORT]:
        findings.append(
            f"Support is under {SMALL_SUPPORT} for {listing(names)}. "
            "One case moves such a score a lot, so quote an interval."
        )
    return findings


def _about_totals(report: Report) -> list[str]:
    findings = []
    accuracy = report.matrix.accuracy
    baseline = Ratio(int(report.matrix.cells.sum(axis=1).max()), accuracy.denominator)
    if accuracy == 1:
        findings.append("There are no mistakes. Check for leakage, or for a copied column.")
    if accuracy <= baseline:
        findings.append(
            f"Accuracy is {accuracy}. Always answering the largest class "
            f"({cases(baseline.numerator)}) does at least as well: {baseline}."
        )
    _, macro, weighted = (row.cells["f1-score"] for row in report.summary_rows)
    if weighted - macro >= LARGE_GAP:
        findings.append(
            f"Weighted F1 ({weighted:.2f}) is far above macro F1 ({macro:.2f}). "
            "The large classes are hiding poor scores on small ones."
        )
    return findings
