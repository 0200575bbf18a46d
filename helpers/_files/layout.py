"""Where a file's table is, and what its columns are for."""

from itertools import combinations
from math import isnan
from numbers import Integral

from helpers._checks.messages import listing
from helpers._files.cells import to_score
from helpers._files.header import Name, Named, candidates, column, is_enough, only, pairs
from helpers._files.probabilities import find_group, split_name
from helpers._files.sentences import refusal
from plain_tables import Row, Sheet, Table, find_table, likely_names, numbered_table, simplify, tidy


def locate(sheets: list[Sheet], named: Named, keep: list[Name]) -> Table:
    """The table: by position, or under usual names, or else under any other header."""
    is_numbered = any(isinstance(named.get(role), Integral) for role in ("truth", "predicted"))
    if is_numbered and not sheets[0].has_keys:
        return _by_position(sheets, named, keep)

    def by_usual_names(row: Row) -> dict[str, list[int]]:
        found = candidates(row, named)
        places = {role: list(map(row.index, cells)) for role, cells in found.items()}
        return places if is_enough(found) else {}

    def by_other_names(row: Row) -> dict[str, int]:
        names = list(filter(None, map(tidy, row)))
        words = [name for name in names if isnan(to_score(name))]  # rows of numbers can be long
        is_header = _go_together(words, named) or set(names) == set(likely)
        return {simplify(cell): place for place, cell in enumerate(row)} if is_header else {}

    likely = likely_names(sheets)
    table = find_table(sheets, by_usual_names)
    # Split at its spaces, "Actual Grade | Predicted Grade" seems to have usual names.
    if not table or (table.sheet.separator == " " and _go_together(likely, named)):
        table = find_table(sheets, by_other_names)
    if not table:
        raise refusal("no_table")
    return table


def assign(table: Table, named: Named, listed: Row) -> tuple[dict[str, str], Row]:
    """The name of the column for each role, and of any group of probabilities."""
    names, found = table.names, candidates(table.names, named)
    if not is_enough(found) and (both := pairs(names, named)):
        if len(both) > 1:
            raise refusal("columns.pairs", names=listing(both))
        found["truth"], found["predicted"] = ([name] for name in both[0])
    group = [column(name, names, "predicted") for name in listed]
    if len(found["truth"]) == 1 and not is_enough(found) and "predicted" not in named:
        group = find_group(table, found["truth"][0])
    has_only_scores = "score" in named and "predicted" not in named and not found["predicted"]
    if group or has_only_scores:
        del found["predicted"]
    roles = {role: only(matches, names, role, named.get(role)) for role, matches in found.items()}
    for one, other in combinations([r for r in ("truth", "predicted", "count") if r in roles], 2):
        if roles[one] == roles[other]:
            raise refusal("same_column", one=one, other=other)
    return roles, group


def _by_position(sheets: list[Sheet], named: Named, keep: list[Name]) -> Table:
    table = numbered_table(sheets)
    positions = list(map(int, table.names))
    are_positions = all(name in positions for name in [*named.values(), *keep])
    if not (are_positions and is_enough(candidates(table.names, named))):
        raise refusal("columns.positions", last=positions[-1])
    return table


def _go_together(names: Row, named: Named) -> bool:
    """Whether some names make a pair, or the truth and a group of probabilities."""
    affixed = [name for name in names if split_name(name)[0]]
    return bool(pairs(names, named) or (len(affixed) > 1 and candidates(names, named)["truth"]))
