"""The sentences that follow the answer: where the model is weakest, and what was assumed."""

from precision_recall_book.assess.classes import ENOUGH_CASES, confusions, weakest
from precision_recall_book.assess.figures import counted, joined, percent, quoted
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.metrics import NAMES
from precision_recall_book.assess.segments import widest


def remarks(findings: Findings) -> dict[str, str]:
    """Each under its label."""
    found = {
        "Weakest segment": _weakest_segment(findings),
        "Weakest class": _weakest_class(findings),
        "Threshold": _threshold(findings),
        "Evidence": _evidence(findings),
        "Withheld": _withheld(findings),
        "About the file": " ".join(findings.notes),
    }
    return {label: text for label, text in found.items() if text}


def _weakest_class(findings: Findings) -> str:
    name = findings.verdict.leader
    rows = findings.classes[name]
    if findings.positive is not None and len(rows) <= 2:
        return ""  # the answer has already given both kinds of mistake
    row = weakest(rows)
    if row.right == row.support:
        return ""
    mistaken = confusions(findings.models.cases, name).items()
    called, times = next((call, count) for (true, call), count in mistaken if true == row.name)
    cases = counted(row.support, f"{quoted(row.name)} case")
    text = f"{quoted(name)} finds {row.right:,} of {cases} ({percent(row.right / row.support)})"
    text += f", and calls {times:,} of them {quoted(called)}."
    if any(other.right * row.support < row.right * other.support for other in rows):
        text += f" Only classes with fewer than {ENOUGH_CASES} cases do worse."
    return text


def _weakest_segment(findings: Findings) -> str:
    name = findings.verdict.leader
    gaps = [gap for gap in findings.gaps if gap.model == name]
    if not gaps:
        return ""
    if not (gap := widest(gaps)):
        columns = joined([quoted(column) for column in findings.models.cases.segments])
        return f"These data do not show that {quoted(name)} does worse for any value of {columns}."
    positive = quoted(findings.positive or "")
    did = {
        "accuracy": f"gets {gap.right:,} of {counted(gap.cases, 'case')} right",
        "recall": f"finds {gap.right:,} of {counted(gap.cases, f'{positive} case')}",
        "specificity": f"flags {gap.cases - gap.right:,} of {gap.cases:,} that are not {positive}",
    }[gap.metric]
    own, rest = percent(gap.right / gap.cases), percent(gap.rest or 0)
    text = f"Where {quoted(gap.column)} is {quoted(gap.segment)}, {quoted(name)} {did}. "
    text += f"Its {gap.metric} is {own} there and {rest} elsewhere, a gap too wide to be chance."
    behind = {(other.column, other.segment) for other in gaps if other.gap.sign < 0}
    if len(behind) > 1:
        text += f" It also does clearly worse in {counted(len(behind) - 1, 'other segment')}."
    return text


def _threshold(findings: Findings) -> str:
    if findings.models.thresholds.origin != "usual":
        return ""
    precisions = [
        f"{percent(found['average_precision'].value or 0)} for {quoted(name)}"
        for name, found in findings.models.estimates.items()
        if "average_precision" in found
    ]
    text = "0.5 is only the usual threshold. State a goal to have one chosen for it. "
    return text + f"Over all thresholds, the average precision is {joined(precisions)}."


def _evidence(findings: Findings) -> str:
    reading, models = findings.reading, findings.models
    cases, column = counted(reading.cases.total, "case"), quoted(reading.group or "")
    if reading.cases.groups is not None:
        groups = counted(int(reading.cases.groups.max()) + 1, "group")
        text = f"{cases} in {groups}, one for each {column}. "
        text += "The groups are taken to be independent, and the cases within a group are not."
    elif reading.group:
        text = f"{cases}, taken to be independent, as each has its own {column}."
    else:
        text = f"{cases}, each taken to be independent of the others."
    if models.thresholds.checking is not None:
        units = "groups" if models.units.groups else "cases"
        aim = "" if models.goal and models.goal.kind == "cost" else ", aiming safely above the goal"
        text += f" Each threshold was chosen on half of the {units}{aim}. The figures above come"
        text += f" from the other {counted(models.cases.total, 'case')}."
    return text


def _withheld(findings: Findings) -> str:
    sentences = []
    for reason, metrics in findings.withheld.items():
        names = "any figure" if "accuracy" in metrics else joined([NAMES[m] for m in metrics])
        sentences.append(f"There is no interval for {names}. {reason}")
    return " ".join(sentences)
