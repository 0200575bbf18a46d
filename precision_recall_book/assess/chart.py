"""The summary's one chart: a few values with their intervals, placed to suit any width."""

from typing import NamedTuple

from precision_recall_book.assess.figures import gap_parts, level, parts
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.intervals import Estimate
from precision_recall_book.assess.metrics import is_rate, name_of
from precision_recall_book.assess.words import as_one, paragraph, say, shortened, shown, width

MOST_ROWS = 6
LONGEST_NAME = 16  # two must fit across a phone
WIDEST_LINE = 50  # letters, which those two take with their words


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
        return as_one([say("chart.row", label=r.label, value=r.texts[0]) for r in self.rows])

    @property
    def is_crowded(self) -> bool:
        """Names in a wide script can need a line for each end."""
        return width(self.left + self.right) > WIDEST_LINE


def chart_of(findings: Findings) -> Chart:
    return _one_model(findings) if findings.verdict.kind == "alone" else _two_models(findings)


def _one_model(findings: Findings) -> Chart:
    name, goal = findings.verdict.leader, findings.models.goal
    estimates = findings.models.estimates[name]
    caption = say("chart.one_model")
    if findings.positive is None:
        classes = [row for row in findings.classes[name] if row.support]
        rows = [_share(name_of("accuracy"), estimates["accuracy"])] + [
            _share(say("chart.recall_of", name=shortened(row.name, LONGEST_NAME)), row.recall)
            for row in classes[: MOST_ROWS - 1]
        ]
        if len(classes) >= MOST_ROWS:
            caption = paragraph([caption, say("chart.weakest", count=MOST_ROWS - 1)])
    else:
        levels = {goal.kind: goal.level} if goal else {}
        rows = [
            _share(name_of(metric), estimates[metric], levels.get(metric, 0))
            for metric in ("recall", "precision", "specificity")
        ]
    return Chart(caption, "0%", "100%", rows)


def _share(label: str, estimate: Estimate, goal: float = 0) -> Row:
    row = Row(label, parts(estimate, "share", goal), estimate.numbers)
    return row._replace(mark=goal, mark_label=say("chart.goal", level=level(goal))) if goal else row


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
            key = "chart.more" if gap.value > 0 else "chart.fewer"
            key += "_cost" if metric == "cost_per_1000" else ""
            texts[0] = say(key, size=texts[0].lstrip("+−"))
        elif gap.value is not None:
            texts[0] = say("chart.points", size=texts[0])
        label = name_of(metric).removesuffix(" cases")
        rows.append(Row(label, texts, places, 0.5, say("chart.no_difference")))
    caption = say("chart.two_models", first=shown(first), second=shown(second))
    left, right = (
        say("chart.better", model=shortened(name, LONGEST_NAME)) for name in findings.pair
    )
    return Chart(caption, f"← {left}", f"{right} →", rows)
