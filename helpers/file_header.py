"""Find the header of a predictions file, and hold the rows below to its columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from helpers.file_rows import Row, Sheet, is_empty, simplify, tidy
from helpers.messages import listing

NOUN = "(y|label|class|category|value|target)(s|es)?"
TRUE = "true|truth|groundtruth|gt|actuals?|gold|obs|observed|real|reference|expected"
GUESSED = "preds?|predict|predicted|predictions?"
USUAL_NAMES = {
    "truth": f"({NOUN})?({TRUE})({NOUN})?|(?!value){NOUN}|y(test|val)|(正解|実際)(ラベル)?",
    "predicted": f"({NOUN}|model)?({GUESSED})({NOUN})?|yhat|予測(値|ラベル)?",
}

Wanted = dict[str, str | None]  # for each argument of read_predictions, the name that was given


@dataclass(frozen=True)
class Header:
    """The row that names the columns."""

    sheet: Sheet
    next_line: int
    row: Row
    wanted: Wanted

    @cached_property
    def names(self) -> list[str]:
        """The names of the columns, as far as the last one that has a name."""
        names = [tidy(cell) for cell in self.row]
        while not names[-1]:
            names.pop()
        return names

    @cached_property
    def places(self) -> dict[str, int]:
        """The position of each wanted column: truth, predicted, and perhaps score."""
        places = {}
        for role, matches in _match(self.row, self.wanted).items():
            names = [self.names[place] for place in matches]
            if len(set(names)) < len(names):
                raise ValueError(
                    f"Two columns are called {max(names, key=names.count)!r}. Rename one."
                )
            if len(matches) != 1:
                raise _column_error(role, self.wanted[role], names, self.names)
            places[role] = matches[0]
        if places["truth"] == places["predicted"]:
            raise ValueError("truth= and predicted= name the same column. Name two columns.")
        return places

    def is_repeated(self, line: int, row: Row) -> bool:
        """Whether a row is this header again, as when files are joined end to end."""
        if not _is_header(row, self.wanted):
            return False
        matches = _match(row, self.wanted)
        if any(matches[role] != [place] for role, place in self.places.items()):
            raise ValueError(
                f"Line {line} is a second header, with other columns or another order. "
                "Give both tables the same columns, or save each in its own file."
            )
        return True

    def check_title(self, labels: set[str]) -> None:
        """Refuse cases above the header, where sorting a whole file can put them."""
        at_truth, at_guess = self.places["truth"], self.places["predicted"]
        for line, row in self.sheet.top:
            is_above = line < self.next_line and len(row) >= len(self.names)
            if is_above and tidy(row[at_truth]) and {row[at_truth], row[at_guess]} <= labels:
                raise ValueError(
                    f"Line {line} looks like a case, but it is above the header. "
                    "Move the header to the top."
                )

    def check_length(self, line: int, row: Row, usual: int) -> None:
        """Refuse a row whose cells may have slipped into the wrong columns."""
        named = len(self.names)
        if len(row) == usual:
            fits = is_empty(row[len(self.row) :])
        else:  # A spare separator is harmless, unless the last column is one that may be blank.
            fits = is_empty(row[named:]) and named - 1 in self.places.values()
        if not fits or len(row) < named:
            raise ValueError(
                f"Line {line} does not have one cell for each column: it has {len(row)}, and the "
                f"header has {named}. Put quotation marks round any cell that holds the separator, "
                "name every column, and delete any line that is not a case."
            )


def find_header(
    sheets: list[Sheet], truth: str | None, predicted: str | None, score: str | None
) -> Header:
    """The one row that names a truth column and a prediction column."""
    wanted: Wanted = {"truth": truth, "predicted": predicted}
    if score is not None:
        wanted["score"] = score
    found = [header for sheet in sheets if (header := next(_headers(sheet, wanted), None))]
    if len(found) > 1 and found[0].sheet.name:
        raise ValueError(
            f"Several sheets hold predictions: {listing([h.sheet.name for h in found])}. "
            "Save the one that you want as a file of its own."
        )
    if found:
        return min(found, key=lambda header: (not _has_table_below(header), header.next_line))
    names = max(map(_likely_names, sheets), key=len)
    if len(names) < 2:
        raise ValueError(
            "The file has no table. It needs a header, then one row for each case, with the truth "
            "and the prediction in two columns separated by a comma, semicolon or tab."
        )
    missing = [role for role, places in _match(names, wanted).items() if not places]
    role = next((role for role in missing if wanted[role] is not None), missing[0])
    raise _column_error(role, wanted[role], [], names)


def _headers(sheet: Sheet, wanted: Wanted) -> Iterator[Header]:
    rows = [(line, row) for line, row in sheet.top if not is_empty(row)]
    for number, (line, row) in enumerate(rows, 1):
        is_title = number < len(rows) and _is_header(rows[number][1], wanted)
        if _is_header(row, wanted) and not is_title:
            yield Header(sheet, line + 1, row, wanted)


def _has_table_below(header: Header) -> bool:
    """A title such as "Actual, predicted" has none, when the real separator is not the comma."""
    below = (row for line, row in header.sheet.top if line >= header.next_line)
    return len(next((row for row in below if not is_empty(row)), [])) >= len(header.names)


def _is_header(row: Row, wanted: Wanted) -> bool:
    matches = _match(row, wanted)
    return bool(matches["truth"] and matches["predicted"])


def _match(row: Row, wanted: Wanted) -> dict[str, list[int]]:
    """For each wanted column, the positions of the cells that could be its name."""
    keys = [simplify(cell) for cell in row]
    matches = {}
    for role, name in wanted.items():
        if name is not None:
            exact, key = tidy(str(name)), simplify(str(name))
            matches[role] = [i for i, cell in enumerate(row) if exact and tidy(cell) == exact] or [
                i for i, other in enumerate(keys) if key and other == key
            ]
    taken = {place for places in matches.values() for place in places}
    for role in wanted.keys() - matches.keys():
        usual = [i for i, key in enumerate(keys) if re.fullmatch(USUAL_NAMES[role], key)]
        matches[role] = [place for place in usual if place not in taken]
    return {role: matches[role] for role in wanted}


def _likely_names(sheet: Sheet) -> list[str]:
    """With no known name to go by, the header is the first row that is about as full as any."""
    rows = [[tidy(cell) for cell in row if tidy(cell)] for _, row in sheet.top]
    lengths = sorted(len(row) for row in rows if row)
    typical = lengths[len(lengths) // 2] if lengths else 0
    return next((row for row in rows if len(row) >= max(2, typical - 1)), [])


def _column_error(role: str, name: str | None, matches: list[str], names: list[str]) -> ValueError:
    if matches:
        problem = f"More than one column could be the {role} column: {listing(matches)}."
    elif name is not None:
        problem = f"There is no column {name!r} for {role}=."
    else:
        problem = f"No column has a usual name for the {role} column."
    remedy = "score=" if role == "score" else "truth= and predicted="
    return ValueError(
        f"{problem} The columns are {listing([name for name in names if name], most=50)}. "
        f"Choose among them with {remedy}. If those are not names, add a header to the file."
    )
