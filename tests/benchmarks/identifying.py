"""Time working out whose each file is, for a class and for one ten times as large.

python tests/benchmarks/identifying.py
"""

import itertools
import string
import timeit

from coursework.intake.arrivals import File
from coursework.intake.cases import cases_of
from coursework.intake.roster import roster_from
from coursework.lms.records import Roster, Sheet


def seconds(students: int, has_export: bool) -> float:
    """Everyone uploads to Canvas, and sends the same work again under two other names."""
    names = map("".join, itertools.product(string.ascii_lowercase, repeat=3))
    people = list(zip(range(1000, 1000 + students), names, strict=False))
    rows = {n: [f"{name}, Ann", str(n), f"user{n}", "A"] for n, name in people}
    sheet = Sheet(["Student", "ID", "SIS Login ID", "Section"], rows)

    def identify() -> None:
        files = [
            File(path, f"digest {n}", run, typed_id=f"s{n}")
            for n, name in people
            for run, path in enumerate([f"{name}ann_{n}_9{n}_a.ipynb", f"s{n}-2.ipynb", "a.ipynb"])
        ]
        cases = cases_of(files, roster_from(sheet) if has_export else Roster(), "hw1")
        assert [len(case.files) for case in cases] == [3] * students

    return min(timeit.repeat(identify, number=1, repeat=5))


def main() -> None:
    for name, has_export in ("With Canvas's export", True), ("With no roster", False):
        small, large = seconds(200, has_export), seconds(2000, has_export)
        print(f"{name:22}200: {small:.3f} s   2,000: {large:.3f} s   ratio {large / small:.1f}")
    print("Target: a ratio of about 10")


if __name__ == "__main__":
    main()
