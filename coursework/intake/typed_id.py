"""Find, without running anything, the id from which a student's numbers were made."""

import ast
import contextlib
import json
import re
import warnings
from collections.abc import Iterable
from functools import cache

from coursework.course.master import Master
from coursework.notes import Kind, NotGradable

MAX_ID_LINE = 1000  # characters; a far longer one can exhaust Python's parser


def typed_id(master: Master, cells: Iterable[tuple[str, bool]]) -> str:
    """The value of student_id at the line that makes the numbers, or else its first value.

    `cells` gives each cell's code and whether it is a visible check. If that line is repeated,
    the last one before the first check counts.
    """
    seeded = _seeded_line(master)
    seed, typed, latest, is_checked = None, "", "", False
    for code, is_check in cells:
        is_checked = is_checked or is_check
        for line in code.splitlines():
            latest = id_in(line) or latest
            if seeded and (found := seeded.match(line)) and not (seed and is_checked):
                seed, typed = found["seed"], latest
            typed = typed or latest
    if seed not in (None, master.seed):
        raise NotGradable(Kind.OTHER_COURSE)
    return typed


def id_in(line: str) -> str:
    """The id that a line such as ``student_id = "ab123"`` sets."""
    if not line.lstrip().startswith("student_id"):
        return ""
    if len(line) > MAX_ID_LINE:
        raise NotGradable(Kind.ID_LINE_TOO_LONG)
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        match ast.parse(line.strip()).body[0]:
            case ast.Assign([ast.Name("student_id")], value) | ast.AnnAssign(
                ast.Name("student_id"), _, value
            ):
                match value:
                    case ast.Constant(typed) | ast.Call(ast.Name("str"), [ast.Constant(typed)]):
                        text = str(typed) if isinstance(typed, str | int) else ""
                        return text.strip().encode(errors="replace").decode()
    return ""


@cache
def _seeded_line(master: Master) -> re.Pattern[str] | None:
    """The master's line that passes the seed to a function, with any seed and any spacing."""
    code = "\n".join(
        master.given[n] for n, cell in master.cells.items() if cell.cell_type == "code"
    )
    found = re.search(rf"(?m)^(.*\(\s*){re.escape(json.dumps(master.seed))}", code)
    if not found:
        return None
    before = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", found[1])))
    return re.compile(rf"""\s*{before}\s*["'](?P<seed>.*?)["']""")
