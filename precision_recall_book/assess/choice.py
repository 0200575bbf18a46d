"""The verdict in words: which model is better, and by how much."""

from precision_recall_book.assess.figures import gap_parts
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.metrics import is_rate, name_of
from precision_recall_book.assess.models import Standing
from precision_recall_book.assess.words import clause, quoted, say


def choice(findings: Findings) -> str:
    verdict, models = findings.verdict, findings.models
    leader, rival = quoted(verdict.leader), quoted(verdict.rival)
    if verdict.kind in ("same", "guessing"):
        return say(f"choice.{verdict.kind}", leader=leader, rival=rival)
    if verdict.kind == "better":
        return say(_praise(findings), leader=leader, lead=_lead(findings, say("lead.it")))
    lead = _lead(findings, leader)
    if verdict.kind == "riskier":
        is_met = models.standing(verdict.rival) == Standing.MET
        key = "choice.only_rival_meets" if is_met else "choice.only_rival_reaches"
        return say(key, lead=clause(lead), rival=rival)
    wins = [say(f"advantage.{metric}") for metric in verdict.wins]
    losses = [say(f"advantage.{metric}") for metric in verdict.losses]
    if verdict.kind == "trade_off":
        return say("choice.trade_off", leader=leader, win=wins[-1], rival=rival, loss=losses[-1])
    if wins or losses:
        model, advantage = (leader, wins[0]) if wins else (rival, losses[0])
        return say("choice.unclear_but", lead=clause(lead), model=model, advantage=advantage)
    return say("choice.unclear", lead=lead)


def _praise(findings: Findings) -> str:
    """The key of the sentence that names the winner."""
    standing = findings.models.standing(findings.verdict.leader)
    if standing == Standing.MISSED:
        return "choice.closest"
    key = "choice.better" if len(findings.models.names) == 2 else "choice.best"
    return key if standing == Standing.NO_LEVEL else f"{key}_for_goal"


def _lead(findings: Findings, subject: str) -> str:
    """By how much the leader is ahead of its rival, in the metric that decides."""
    _, leader, rival, (metric, *_), _, _ = findings.verdict
    order = (leader, rival) if is_rate(metric) else (rival, leader)
    lead = findings.models.difference(*order, metric)
    if lead.value is None:
        return say("lead.undefined", leader=subject, rival=quoted(rival))
    size, *ends = (text.removeprefix("+") for text in gap_parts(lead, metric))
    interval = say("lead.interval", low=ends[0], high=ends[1]) if ends else ""
    if ends and ends[0].startswith("−"):
        interval = say("lead.interval_both_ways", worse=ends[0][1:], better=ends[1])
    key = f"lead.{metric}" if is_rate(metric) else "lead.share"
    if abs(lead.value) < 1e-12:
        key = "lead.level" if is_rate(metric) else "lead.level_share"
    return say(
        key,
        leader=subject,
        rival=quoted(rival),
        size=size,
        metric=name_of(metric),
        interval=interval,
    )
