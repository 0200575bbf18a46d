"""The summary's one chart: a few values with their intervals, placed to suit any width."""

from typing import NamedTuple

from precision_recall_book.assess.figures import gap_parts, level, parts, shortened
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.intervals import Estimate
from precision_recall_book.assess.metrics import NAMES, is_rate

MOST_ROWS = 6
LONGEST_NAME = 16  # two must fit across a phone


class Row(NamedTuple):
    label: str
    texts: list[str]  # the value, and the ends of its interval
    places: list[float]  # the same, from 0 at the left to 1 at the right
    mark: float | None = None  # the place of a goal, or of no difference
    mark_label: str = ""


class Chart(NamedTuple):
    caption: str
    left: str
    right: str
    rows: list[Row]

    @property
    def description(self) -> str:
        return "; ".join(f"{row.label}: {row.texts[0]}" for row in self.rows)


def chart_of(findings: Findings) -> Chart:
    return _one_model(findings) if findings.verdict.kind == "alone" else _two_models(findings)


def _one_model(findings: Findings) -> Chart:
    name, goal = findings.verdict.leader, findings.models.goal
    estimates = findings.models.estimates[name]
    caption = "Each dot is the figure on these cases, and its bar is the 95% interval."
    if findings.positive is None:
        classes = [row for row in findings.classes[name] if row.support]
        rows = [_share("accuracy", estimates["accuracy"])] + [
            _share(f"recall of {shortened(row.name, LONGEST_NAME)}", row.recall)
            for row in classes[: MOST_ROWS - 1]
        ]
        if len(classes) >= MOST_ROWS:
            caption += f" These are the {MOST_ROWS - 1} classes with the lowest recall."
    else:
        rows = [
            _share(metric, estimates[metric], goal.level if goal and goal.kind == metric else 0)
            for metric in ("recall", "precision", "specificity")
        ]
    return Chart(caption, "0%", "100%", rows)


def _share(label: str, estimate: Estimate, goal: float = 0) -> Row:
    row = Row(label, parts(estimate, "share", goal), estimate.numbers)
    return row._replace(mark=goal, mark_label=f"goal {level(goal)}") if goal else row


def _two_models(findings: Findings) -> Chart:
    """Differences only, because two intervals that overlap say little about their difference."""
    first, second = findings.pair
    metrics = list(findings.verdict.metrics)
    if len(metrics) == 1 and findings.positive is not None:
        metrics = list(dict.fromkeys([*metrics, "recall", "false_alarms_per_1000"]))
    rows = []
    for metric in metrics:
        gap = findings.difference[metric]
        reach = max(map(abs, gap.numbers), default=0) or 1
        to_the_right = -0.45 if is_rate(metric) else 0.45
        places = [0.5 + to_the_right * number / reach for number in gap.numbers]
        texts = gap_parts(gap, metric)
        if gap.value is not None and is_rate(metric):
            texts[0] = texts[0].lstrip("+−") + (" more" if gap.value > 0 else " fewer")
        elif gap.value is not None:
            texts[0] += " points"
        rows.append(Row(NAMES[metric].removesuffix(" cases"), texts, places, 0.5, "no difference"))
    caption = (
        f"“{second}” compared with “{first}”, with 95% intervals. Each row has its own scale. "
        "If a bar crosses the line, these data cannot tell which model is better in that way."
    )
    left, right = (f"{shortened(name, LONGEST_NAME)} better" for name in findings.pair)
    return Chart(caption, f"← {left}", f"{right} →", rows)
