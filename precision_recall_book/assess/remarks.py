"""The sentences that follow the answer: where the model is weakest, and what was assumed."""

from precision_recall_book.assess.classes import ENOUGH_CASES, confusions, weakest
from precision_recall_book.assess.figures import percent
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.metrics import name_of
from precision_recall_book.assess.segments import widest
from precision_recall_book.assess.words import counted, joined, paragraph, quoted, say


def remarks(findings: Findings) -> dict[str, str]:
    """Each under its label."""
    found = {
        "remark.segment": _weakest_segment(findings),
        "remark.class": _weakest_class(findings),
        "remark.threshold": _threshold(findings),
        "remark.evidence": [_independence(findings), *_halves(findings)],
        "remark.withheld": _withheld(findings),
        "remark.file": findings.notes,
    }
    return {say(label): paragraph(sentences) for label, sentences in found.items() if sentences}


def _weakest_class(findings: Findings) -> list[str]:
    name = findings.verdict.leader
    rows = findings.classes[name]
    if findings.positive is not None and len(rows) <= 2:
        return []  # the answer has already given both kinds of mistake
    row = weakest(rows)
    if row.right == row.support:
        return []
    mistaken = confusions(findings.models.cases, name).items()
    called, times = next((call, count) for (true, call), count in mistaken if true == row.name)
    text = say(
        "class.weakest",
        model=quoted(name),
        right=row.right,
        cases=counted(row.support, "class_cases", name=quoted(row.name)),
        recall=percent(row.right / row.support),
        times=times,
        called=quoted(called),
    )
    if any(other.right * row.support < row.right * other.support for other in rows):
        return [text, say("class.smaller", enough=ENOUGH_CASES)]
    return [text]


def _weakest_segment(findings: Findings) -> list[str]:
    name, positive = findings.verdict.leader, quoted(findings.positive or "")
    gaps = [gap for gap in findings.gaps if gap.model == name]
    if not gaps:
        return []
    if not (gap := widest(gaps)):
        columns = joined([quoted(column) for column in findings.models.cases.segments])
        return [say("segment.none", model=quoted(name), columns=columns)]
    counts = say(
        f"segment.{gap.metric}",
        column=quoted(gap.column),
        segment=quoted(gap.segment),
        model=quoted(name),
        positive=positive,
        right=gap.right,
        wrong=gap.cases - gap.right,
        total=gap.cases,
        cases=counted(gap.cases, "cases"),
        class_cases=counted(gap.cases, "class_cases", name=positive),
    )
    own, rest = percent(gap.right / gap.cases), percent(gap.rest or 0)
    sentences = [counts, say("segment.gap", metric=name_of(gap.metric), own=own, rest=rest)]
    behind = {(other.column, other.segment) for other in gaps if other.gap.sign < 0}
    if len(behind) > 1:
        sentences.append(counted(len(behind) - 1, "segment.others"))
    return sentences


def _threshold(findings: Findings) -> list[str]:
    if findings.models.thresholds.origin != "usual":
        return []
    precisions = [
        say("threshold.model", precision=percent(average.value or 0), model=quoted(name))
        for name, found in findings.models.estimates.items()
        if (average := found.get("average_precision"))
    ]
    return [say("threshold.usual", precisions=joined(precisions, are_figures=True))]


def _independence(findings: Findings) -> str:
    reading = findings.reading
    cases, column = counted(reading.cases.total, "cases"), quoted(reading.group or "")
    if reading.cases.groups is not None:
        groups = counted(int(reading.cases.groups.max()) + 1, "groups")
        return say("evidence.groups", cases=cases, groups=groups, column=column)
    key = "evidence.own_ids" if reading.group else "evidence.independent"
    return say(key, cases=cases, column=column)


def _halves(findings: Findings) -> list[str]:
    models = findings.models
    if models.thresholds.checking is None:
        return []
    key = "halves.groups" if models.units.groups else "halves.cases"
    chosen = say(f"{key}_by_cost" if models.goal and models.goal.kind == "cost" else key)
    return [chosen, say("halves.judged", cases=counted(models.cases.total, "cases"))]


def _withheld(findings: Findings) -> list[str]:
    return [
        say(
            "withheld.all" if "accuracy" in metrics else "withheld.some",
            metrics=joined(list(map(name_of, metrics))),
            reason=reason,
        )
        for reason, metrics in findings.withheld.items()
    ]
