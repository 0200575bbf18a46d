"""Which model is better. The metric is fixed by the question, before any difference is seen."""

import math
from typing import NamedTuple

import numpy as np

from precision_recall_book.assess.metrics import is_rate
from precision_recall_book.assess.models import Models, Standing


class Verdict(NamedTuple):
    kind: str  # alone, same, better, riskier, guessing, trade_off or unclear
    leader: str  # the model that is ahead on these cases, perhaps by luck
    rival: str = ""  # the one that it is hardest to prefer it to
    metrics: tuple[str, ...] = ()  # the one that decides, then those that could speak against it
    wins: tuple[str, ...] = ()  # where the leader is clearly better than the rival
    losses: tuple[str, ...] = ()


def decide(models: Models) -> Verdict:
    if len(models.names) == 1:
        return Verdict("alone", models.names[0])
    names, metrics = _question(models)

    def merit(name: str) -> float:
        value = models.estimates[name][metrics[0]].value
        return -math.inf if value is None else -value if is_rate(metrics[0]) else value

    leader, *rivals = sorted(names, key=merit, reverse=True)
    verdicts = [_between(models, leader, rival, metrics) for rival in rivals]
    return next((verdict for verdict in verdicts if verdict.kind != "better"), verdicts[0])


def _question(models: Models) -> tuple[list[str], tuple[str, ...]]:
    """The models that are in the running, and the metrics to compare them by."""
    names, goal = models.names, models.goal
    if goal and goal.kind == "cost":
        return names, ("cost_per_1000",)
    if goal:
        running = [name for name in names if models.standing(name) != Standing.MISSED]
        if len(running) < 2:
            return names, (goal.kind,)
        return running, ("false_alarms_per_1000" if goal.kind == "recall" else "recall", goal.kind)
    if models.thresholds.origin == "usual" and len(models.cases.scores) == len(names):
        return names, ("average_precision",)  # nobody chose 0.5, so it should not decide
    if models.cases.positive is not None:
        return names, ("f1", "recall", "false_alarms_per_1000")
    return names, ("accuracy", "macro_f1")


def _between(models: Models, leader: str, rival: str, metrics: tuple[str, ...]) -> Verdict:
    predictions = models.cases.predictions
    if metrics[0] != "average_precision" and np.array_equal(
        predictions[leader], predictions[rival]
    ):
        return Verdict("same", leader, rival, metrics)
    signs = {}
    for metric in metrics:
        # Each further look is another chance to be misled, so it needs stronger evidence.
        among = 1 if metric == metrics[0] else 2 * len(metrics)
        sign = models.difference(rival, leader, metric, among).sign
        signs[metric] = -sign if is_rate(metric) else sign
    is_guess, is_rival_guess = map(models.may_be_guessing, (leader, rival))
    # It is no advantage to pass a goal by more, or to meet it by flagging every case.
    is_enough = models.standing(leader) == Standing.MET or is_rival_guess
    if models.goal and is_enough and models.goal.kind in metrics[1:]:
        del signs[models.goal.kind]
    wins, losses = (tuple(m for m in signs if signs[m] == sign) for sign in (1, -1))
    if metrics[0] not in wins:
        kind = "trade_off" if wins and losses else "unclear"
    elif is_guess and not is_rival_guess:
        kind = "guessing"
    elif models.standing(leader) < models.standing(rival) and not is_rival_guess:
        kind = "riskier"  # its advantage may come from not reaching the goal
    else:
        kind = "trade_off" if losses else "better"
    return Verdict(kind, leader, rival, metrics, wins, losses)
