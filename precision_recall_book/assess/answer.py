"""The sentences that open the summary: the goal, the better model, and the mistakes to expect."""

from precision_recall_book.assess.figures import (
    amount,
    counted,
    gap_parts,
    joined,
    level,
    parts,
    percent,
    quoted,
    with_interval,
)
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.intervals import Estimate
from precision_recall_book.assess.metrics import NAMES, is_rate
from precision_recall_book.assess.models import Standing
from precision_recall_book.assess.options import Goal

STANDINGS = {  # the verb for one model, the verb for several, and what follows the goal
    Standing.MET: ("meets", "meet", ""),
    Standing.OVER: ("reaches", "reach", " here, but these data cannot tell whether that will hold"),
    Standing.UNDER: ("falls short of", "fall short of", " here, though perhaps by chance"),
    Standing.MISSED: ("does not meet", "do not meet", ""),
}
ADVANTAGES = {  # what a model does if it is better by a metric
    "recall": "misses fewer cases",
    "precision": "is more often right when it raises an alarm",
    "false_alarms_per_1000": "raises fewer false alarms",
    "accuracy": "makes fewer mistakes in all",
    "macro_f1": "does better when every class counts equally (macro F1)",
    "f1": "has the higher F1",
}


def answer(findings: Findings) -> list[str]:
    goal, is_alone = findings.models.goal, findings.verdict.kind == "alone"
    if goal and goal.kind == "cost":
        opening = [_costs(findings, goal), _baseline(findings) if is_alone else _choice(findings)]
    elif goal and is_alone:
        other = "precision" if goal.kind == "recall" else "recall"
        opening = [_standing(findings, goal), _performance(findings, "it", other)]
    elif goal:
        opening = [_standing(findings, goal), _choice(findings)]
    else:
        opening = _without_a_goal(findings)
    sentences = [*opening, _mistakes(findings), _no_better_than_guessing(findings)]
    return [f"{text[0].upper()}{text[1:]}." for text in sentences if text]


def _without_a_goal(findings: Findings) -> list[str]:
    name, is_alone = quoted(findings.verdict.leader), findings.verdict.kind == "alone"
    name = "the model " * is_alone + name
    if findings.positive is None:
        overall = _performance(findings, name, "accuracy")
        return [overall, _baseline(findings)] if is_alone else [_choice(findings), overall]
    recall = _performance(findings, name, "recall")
    if is_alone:
        return [recall, _performance(findings, "it", "precision")]
    return [_choice(findings), recall]


def _performance(findings: Findings, subject: str, metric: str) -> str:
    """What one metric of the leading model means, in counts."""
    name, goal = findings.verdict.leader, findings.models.goal
    aim = goal.level if goal and goal.kind == metric else 0
    figure = with_interval(parts(findings.models.estimates[name][metric], metric, aim))
    if findings.positive is None:
        right, total = sum(row.right for row in findings.classes[name]), findings.models.cases.total
        return (
            f"{subject} gets {right:,} of {counted(total, 'case')} right, an accuracy of {figure}"
        )
    row, positive = findings.positive_row(name), quoted(findings.positive)
    if metric == "recall":
        cases = counted(row.support, f"{positive} case")
        return f"{subject} finds {row.right:,} of {cases}, a recall of {figure}"
    if not row.predicted:
        return f"{subject} never answers {positive}"
    alarms = counted(row.predicted, "alarm")
    return f"{subject} is right in {row.right:,} of its {alarms}, a precision of {figure}"


def _standing(findings: Findings, goal: Goal) -> str:
    models = findings.models
    aim = f"the goal of {level(goal.level)} {goal.kind}"
    if findings.verdict.kind == "alone":
        (name,) = models.names
        verb, _, doubt = STANDINGS[models.standing(name)]
        evidence = _performance(findings, "it", goal.kind)
        return f"the model {quoted(name)} {verb} {aim}{doubt}: {evidence}"
    aim += f" for {quoted(findings.positive or '')}"
    clauses: list[str] = []
    for standing, (one, several, doubt) in STANDINGS.items():
        named = [
            f"{quoted(name)} ({_alone(found[goal.kind].value, goal)})"
            for name, found in models.estimates.items()
            if models.standing(name) == standing
        ]
        if named:
            verb = several if len(named) > 1 else one
            clauses.append(f"{joined(named)} {verb} {'it' if clauses else aim}{doubt}")
    return "; ".join(clauses)


def _alone(value: float | None, goal: Goal) -> str:
    return "no alarms" if value is None else parts(Estimate(value), goal.kind, goal.level)[0]


def _costs(findings: Findings, goal: Goal) -> str:
    models = findings.models
    costs = {name: found["cost_per_1000"] for name, found in models.estimates.items()}
    start = f"if a missed {quoted(findings.positive or '')} case costs {goal.level:,.10g}"
    start += " and a false alarm 1, each 1,000 cases cost"
    if findings.verdict.kind == "alone":
        ((name, cost),) = costs.items()
        return f"{start} {with_interval(parts(cost, 'cost_per_1000'))} with {quoted(name)}"
    each = [f"{amount(cost.value or 0)} with {quoted(name)}" for name, cost in costs.items()]
    flags_all, constant, _ = models.against_baseline(findings.verdict.leader)
    return f"{start} {joined(each)}, against {amount(constant)} for {_policy(flags_all)}"


def _policy(flags_all: int) -> str:
    return "flagging every case" if flags_all else "flagging no case"


def _baseline(findings: Findings) -> str:
    models = findings.models
    constant, value, gap = models.against_baseline(findings.verdict.leader)
    if models.goal:
        relation = {-1: "clearly less", 0: "not clearly less", 1: "clearly more"}[gap.sign]
        return f"that is {relation} than the {amount(value)} of {_policy(constant)}"
    relation = {1: "clearly better", 0: "not clearly better", -1: "clearly worse"}[gap.sign]
    always = f"always answering {quoted(models.cases.classes[constant])} ({percent(value)})"
    if gap.withheld:
        return f"there are too few groups to tell whether that is better than {always}"
    return f"that is {relation} than {always}"


def _no_better_than_guessing(findings: Findings) -> str:
    """A goal can be met, or a comparison won, by a model that has learnt nothing."""
    models, name = findings.models, findings.verdict.leader
    if findings.positive is not None:
        names = [quoted(model) for model in findings.pair if models.may_be_guessing(model)]
        if not names or findings.verdict.kind == "guessing":
            return ""
        return f"these data do not show that {' or '.join(names)} is better than guessing"
    if findings.verdict.kind == "alone":
        return ""  # its second sentence has said so
    constant, value, gap = models.against_baseline(name)
    if gap.sign > 0 or gap.withheld:
        return ""
    always = f"always answering {quoted(models.cases.classes[constant])} ({percent(value)})"
    return f"these data do not show that {quoted(name)} is better than {always}"


def _choice(findings: Findings) -> str:
    kind, leader, rival, (metric, *_), wins, losses = findings.verdict
    one, other = quoted(leader), quoted(rival)
    if kind == "same":
        return f"{one} and {other} give the same answer for every case"
    if kind == "trade_off":
        both = f"{one} {ADVANTAGES[wins[-1]]}, but {other} {ADVANTAGES[losses[-1]]}"
        return f"the choice depends on which mistakes matter most: {both}"
    if kind == "guessing":
        return f"{one} cannot be recommended: these data do not show that it beats guessing"
    if kind == "riskier":
        shown = "is shown to meet" if findings.models.standing(rival) == Standing.MET else "reaches"
        return f"{one} {_lead(findings)}, but only {other} {shown} the goal"
    if kind == "better":
        is_short = findings.models.standing(leader) == Standing.MISSED
        best = "the better model" if len(findings.models.names) == 2 else "the best model"
        if findings.models.standing(leader) != Standing.NO_LEVEL:
            best += " for this goal"
        return f"{one} {'comes closest' if is_short else 'is ' + best}: it {_lead(findings)}"
    text = f"these data cannot tell which model is better: here {one} {_lead(findings)}"
    if clear := [(one, won) for won in wins] + [(other, lost) for lost in losses]:
        text += f", though {clear[0][0]} clearly {ADVANTAGES[clear[0][1]]}"
    return text


def _lead(findings: Findings) -> str:
    """By how much the leader is ahead of its rival, in the metric that decides."""
    _, leader, rival, (metric, *_), _, _ = findings.verdict
    order = (leader, rival) if is_rate(metric) else (rival, leader)
    lead = findings.models.difference(*order, metric)
    if lead.value is None:
        return f"cannot be compared with {quoted(rival)}, as one of them raises no alarm"
    size, *ends = (text.removeprefix("+") for text in gap_parts(lead, metric))
    interval = f" (95% interval {ends[0]} to {ends[1]})" if ends else ""
    if ends and ends[0].startswith("−"):
        interval = f" (95% interval: from {ends[0][1:]} worse to {ends[1]} better)"
    if metric == "cost_per_1000":
        return f"costs {size} less than {quoted(rival)} in each 1,000 cases{interval}"
    if metric == "false_alarms_per_1000":
        return (
            f"raises {size} fewer false alarms than {quoted(rival)} in each 1,000 cases{interval}"
        )
    return f"leads {quoted(rival)} by {size} percentage points of {NAMES[metric]}{interval}"


def _mistakes(findings: Findings) -> str:
    verdict, thresholds = findings.verdict, findings.models.thresholds.values
    clauses: list[str] = []
    for name in filter(None, [verdict.leader, verdict.rival]):
        subject = "it" if verdict.kind == "alone" else quoted(name)
        clauses.append(f"{subject} {_rates(findings, name, is_first=not clauses)}")
        if name in thresholds:
            clauses[-1] += f", {_threshold_rule(thresholds[name])}"
    return "in each 1,000 cases, " + "; ".join(clauses)


def _threshold_rule(threshold: float) -> str:
    if threshold == float("inf"):
        return "as no threshold was cheaper than flagging no case"
    return f"when it flags scores of {repr(threshold).removesuffix('.0')} or more"


def _rates(findings: Findings, name: str, is_first: bool) -> str:
    def rate(cases: int) -> str:
        return amount(1000 * cases / findings.models.cases.total)

    rows = findings.classes[name]
    if findings.positive is not None:
        row = findings.positive_row(name)
        of = f" of {counted(rate(row.support), quoted(row.name) + ' case')}" if is_first else ""
        alarms = counted(rate(row.predicted - row.right), "false alarm")
        return f"misses {rate(row.support - row.right)}{of} and raises {alarms}"
    text = "makes " + counted(rate(sum(row.support - row.right for row in rows)), "mistake")
    if len(rows) == 2 and findings.verdict.kind == "alone":
        one, other = ((rate(row.support - row.right), quoted(row.name)) for row in rows)
        text += f": it misses {one[0]} {one[1]} and {other[0]} {other[1]} cases"
    return text
