"""The sentences that open the summary: the goal, the better model, and the mistakes to expect."""

from precision_recall_book.assess.choice import choice
from precision_recall_book.assess.figures import amount, level, parts, percent, with_interval
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.intervals import Estimate
from precision_recall_book.assess.metrics import name_of
from precision_recall_book.assess.models import Standing
from precision_recall_book.assess.options import Goal
from precision_recall_book.assess.words import as_one, clause, counted, joined, quoted, say

STANDINGS = {
    Standing.MET: "met",
    Standing.OVER: "over",
    Standing.UNDER: "under",
    Standing.MISSED: "missed",
}
SIGNS = {-1: "lower", 0: "unclear", 1: "higher"}


def answer(findings: Findings) -> list[str]:
    goal, is_alone = findings.models.goal, findings.verdict.kind == "alone"
    if goal and goal.kind == "cost":
        opening = _cost(findings, goal) if is_alone else [_costs(findings, goal), choice(findings)]
    elif goal and is_alone:
        other = "precision" if goal.kind == "recall" else "recall"
        opening = [_standing(findings, goal), _performance(findings, other, "it")]
    elif goal:
        opening = [_standings(findings, goal), choice(findings)]
    else:
        opening = _without_a_goal(findings)
    sentences = [*opening, _mistakes(findings), _no_better_than_guessing(findings)]
    return [text[0].upper() + text[1:] for text in sentences if text]  # some can follow a colon


def _without_a_goal(findings: Findings) -> list[str]:
    metric = "accuracy" if findings.positive is None else "recall"
    if findings.verdict.kind != "alone":
        return [choice(findings), _performance(findings, metric, "leader")]
    if findings.positive is None:
        return [_performance(findings, metric, "alone"), _baseline(findings)]
    return [_performance(findings, metric, "alone"), _performance(findings, "precision", "it")]


def _performance(findings: Findings, metric: str, subject: str) -> str:
    """What one metric of the leading model means, in counts."""
    name, goal, key = findings.verdict.leader, findings.models.goal, f"{metric}.{subject}"
    aim = goal.level if goal and goal.kind == metric else 0
    figure = with_interval(parts(findings.models.estimates[name][metric], metric, aim))
    if findings.positive is None:
        right = sum(row.right for row in findings.classes[name])
        cases = counted(findings.models.cases.total, "cases")
        return say(key, model=quoted(name), right=right, cases=cases, figure=figure)
    row, positive = findings.positive_row(name), quoted(findings.positive)
    if metric == "recall":
        cases = counted(row.support, "class_cases", name=positive)
        return say(key, model=quoted(name), right=row.right, cases=cases, figure=figure)
    if not row.predicted:
        return say("precision.none", positive=positive)
    return say(key, right=row.right, alarms=counted(row.predicted, "alarms"), figure=figure)


def _standing(findings: Findings, goal: Goal) -> str:
    name = findings.verdict.leader
    return say(
        f"{STANDINGS[findings.models.standing(name)]}.alone",
        model=quoted(name),
        goal=say("goal.alone", level=level(goal.level), metric=name_of(goal.kind)),
        evidence=_performance(findings, goal.kind, "it"),
    )


def _standings(findings: Findings, goal: Goal) -> str:
    models, positive = findings.models, quoted(findings.positive or "")
    aim = say("goal.first", level=level(goal.level), metric=name_of(goal.kind), positive=positive)
    sentences = []
    for standing, key in STANDINGS.items():
        named = [
            say("goal.model", model=quoted(name), value=_value(found[goal.kind].value, goal))
            for name, found in models.estimates.items()
            if models.standing(name) == standing
        ]
        if named:
            sentences.append(counted(len(named), key, models=joined(named), goal=aim))
            aim = say("goal.again")
    return as_one(sentences)


def _value(value: float | None, goal: Goal) -> str:
    if value is None:
        return say("goal.no_alarms")
    return parts(Estimate(value), goal.kind, goal.level)[0]


def _cost(findings: Findings, goal: Goal) -> list[str]:
    models, name = findings.models, findings.verdict.leader
    cost = with_interval(parts(models.estimates[name]["cost_per_1000"], "cost_per_1000"))
    blanks, gap = _about_costs(findings, goal)
    own = say("cost.alone", cost=cost, model=quoted(name), **blanks)
    return [own, say(f"cost.{SIGNS[gap.sign]}", **blanks)]


def _costs(findings: Findings, goal: Goal) -> str:
    each = [
        say("cost.model", cost=amount(found["cost_per_1000"].value or 0), model=quoted(name))
        for name, found in findings.models.estimates.items()
    ]
    blanks, _ = _about_costs(findings, goal)
    return say("cost.several", costs=joined(each, are_figures=True), **blanks)


def _about_costs(findings: Findings, goal: Goal) -> tuple[dict[str, str], Estimate]:
    """The blanks for a miss and for the best constant answer, and the leader's gap from that."""
    flags_all, constant, gap = findings.models.against_baseline(findings.verdict.leader)
    return {
        "positive": quoted(findings.positive or ""),
        "miss": f"{goal.level:,.10g}",
        "constant": amount(constant),
        "policy": say("cost.flag_all" if flags_all else "cost.flag_none"),
    }, gap


def _baseline(findings: Findings) -> str:
    constant, value, gap = findings.models.against_baseline(findings.verdict.leader)
    key = "baseline.withheld" if gap.withheld else f"baseline.{SIGNS[gap.sign]}"
    return say(key, name=quoted(findings.models.cases.classes[constant]), accuracy=percent(value))


def _no_better_than_guessing(findings: Findings) -> str:
    """A goal can be met, or a comparison won, by a model that has learnt nothing."""
    models, name = findings.models, findings.verdict.leader
    if findings.positive is not None:
        names = [quoted(model) for model in findings.pair if models.may_be_guessing(model)]
        if not names or findings.verdict.kind == "guessing":
            return ""
        key = "guessing.one" if len(names) == 1 else "guessing.two"
        return say(key, model=names[0], other=names[-1])
    if findings.verdict.kind == "alone":
        return ""  # its second sentence has said so
    constant, value, gap = models.against_baseline(name)
    if gap.sign > 0 or gap.withheld:
        return ""
    always = quoted(models.cases.classes[constant])
    return say("guessing.constant", model=quoted(name), name=always, accuracy=percent(value))


def _mistakes(findings: Findings) -> str:
    verdict, describe = findings.verdict, _errors if findings.positive is None else _misses
    if verdict.kind == "alone":
        return describe(findings, verdict.leader, "alone")
    return as_one(
        [describe(findings, verdict.leader, "leader"), describe(findings, verdict.rival, "rival")]
    )


def _misses(findings: Findings, name: str, subject: str) -> str:
    row, threshold = findings.positive_row(name), findings.models.thresholds.values.get(name)
    text = say(
        f"misses.{subject}",
        model=quoted(name),
        misses=_rate(findings, row.support - row.right),
        cases=counted(_rate(findings, row.support), "class_cases", name=quoted(row.name)),
        alarms=counted(_rate(findings, row.predicted - row.right), "false_alarms"),
    )
    if threshold is None:
        return text
    key = "misses.no_threshold" if threshold == float("inf") else "misses.threshold"
    return say(key, mistakes=clause(text), threshold=repr(threshold).removesuffix(".0"))


def _errors(findings: Findings, name: str, subject: str) -> str:
    missed = {row.name: row.support - row.right for row in findings.classes[name]}
    errors = counted(_rate(findings, sum(missed.values())), "errors")
    if len(missed) != 2 or subject != "alone":
        return say(f"mistakes.{subject}", model=quoted(name), errors=errors)
    one, other = missed
    return say(
        "mistakes.two_classes",
        errors=errors,
        name=quoted(one),
        count=_rate(findings, missed[one]),
        other_name=quoted(other),
        other_count=_rate(findings, missed[other]),
    )


def _rate(findings: Findings, cases: int) -> str:
    return amount(1000 * cases / findings.models.cases.total)
