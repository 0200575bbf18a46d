"""Which columns of a header hold the truth, the prediction and the rest."""

import re
from collections import defaultdict

from helpers._checks.messages import listing
from helpers._files.sentences import refusal, sentence
from helpers.words import COLUMN_NAMES, name_advice, translate
from plain_tables import Row, simplify, tidy

Name = str | int
Named = dict[str, Name]  # the column that the caller gave for each role, such as "truth"
Found = dict[str, Row]  # for each role, the cells that could be its name

LONGEST_SIDE = 20  # letters in a word such as "predicted"


def usual(role: str, row: Row) -> Row:
    """The cells that are a usual name for a role."""
    return [cell for cell in row if re.fullmatch(COLUMN_NAMES[role], simplify(cell))]


def candidates(row: Row, named: Named) -> Found:
    """The columns that were named, and the truth and prediction by their usual names if not."""
    found = {role: _called(name, row) for role, name in named.items()}
    taken = {cell for cells in found.values() for cell in cells}
    # Rows of cases come here too, so their many numbers are skipped.
    rest = [cell for cell in row if cell not in taken and not cell[:1].isdigit()]
    return found | {role: usual(role, rest) for role in ("truth", "predicted") if role not in named}


def is_enough(found: Found) -> bool:
    """With scores, there need be no prediction."""
    return bool(found["truth"] and (found["predicted"] or found.get("score")))


def pairs(row: Row, named: Named) -> list[tuple[str, str]]:
    """Each truth and prediction that go with each other, and with what the caller named."""
    true, alone = _by_subject("truth_side", row), defaultdict(list)
    for cell in row:
        alone[simplify(cell)].append(cell)
    found = [
        (truth, predicted)
        for subject, cells in _by_subject("predicted_side", row).items()
        for truth in true[subject] or alone[subject]
        for predicted in cells
    ]
    predictions, counts = usual("predicted", row), usual("count", row)
    others = [cell for cell in row if cell and cell not in predictions + counts]
    if len(predictions) == len(counts) == len(others) == 1:  # as SQL's GROUP BY gives them
        found.append((others[0], predictions[0]))
    for side, role in enumerate(("truth", "predicted")):
        if role in named:
            found = [pair for pair in found if pair[side] in _called(named[role], row)]
    return list(dict.fromkeys(found))


def column(name: Name, names: Row, role: str) -> str:
    """The one column that the caller means by a name."""
    return only(_called(name, names), names, role, name)


def only(matches: Row, names: Row, role: str, name: Name | None) -> str:
    """The one column for a role, or a refusal that lists the choices."""
    if twice := [match for match in matches if names.count(match) > 1]:
        raise refusal("columns.twice", name=twice[0])
    if len(matches) == 1:
        return matches[0]
    if not matches and (advice := name_advice(name, names)):
        raise ValueError(advice)
    key = "columns.several" if matches else "columns.unusual" if name is None else "columns.absent"
    problem = sentence(key, role=role, name=name, names=listing(matches))
    is_main = role in ("truth", "predicted")
    options = translate("truth= and predicted= (or score=)") if is_main else f"{role}="
    columns = listing(list(filter(None, names)), most=50)
    raise refusal("columns", problem=problem, names=columns, options=options)


def _called(name: Name, row: Row) -> Row:
    """The cells with exactly this name, or else those that differ in case or punctuation."""
    exact, key = tidy(str(name)), simplify(str(name))
    cells = [cell for cell in row if exact and tidy(cell) == exact]
    return cells or [cell for cell in row if key and simplify(cell) == key]


def _by_subject(side: str, row: Row) -> dict[str, Row]:
    """The cells that have a word of one side, by the rest: "grade" in "Predicted Grade"."""
    is_side, cells = re.compile(COLUMN_NAMES[side]).fullmatch, defaultdict(list)
    for cell, key in zip(row, map(simplify, row), strict=True):
        # Every cut is tried, because "predsize" starts with both "pred" and "preds".
        for cut in range(1, min(len(key), LONGEST_SIDE)):
            for word, subject in (key[:cut], key[cut:]), (key[-cut:], key[:-cut]):
                if is_side(word) and not is_side(key):
                    cells[subject].append(cell)
    return cells
