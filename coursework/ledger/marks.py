"""The ledger is an append-only list. Find each record's student, and each current mark."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from coursework.course.files import digest
from coursework.intake.cases import Case
from coursework.marking.results import QuestionResult
from coursework.notes import Kind, Note, note


@dataclass(frozen=True)
class ManualMark:
    """What a marker typed for one question."""

    score: float | None = None
    extra: float | None = None
    comments: dict[str, str] = field(default_factory=dict)  # by the cell that has the box


@dataclass(frozen=True)
class Shown:
    """What a marker had in front of them for one question."""

    student: str
    path: str  # with the digest, this names an arrival
    digest: str
    answer: str  # a digest of its text
    automatic: float | None
    points: float

    @classmethod
    def of(cls, case: Case, result: QuestionResult, points: float) -> Self:
        assert case.used
        answer = digest(result.answer.strip().encode())
        return cls(case.student.key, case.used.path, case.used.digest, answer, result.score, points)

    def is_like(self, other: Self) -> bool:
        same_answer = self.digest == other.digest or self.answer == other.answer
        return same_answer and (self.automatic, self.points) == (other.automatic, other.points)


@dataclass(frozen=True)
class Record:
    """One change that a marker made."""

    question: str
    manual: ManualMark
    shown: Shown
    replaces: list[int]  # the ledger indices of the marks that Formgrader was showing
    is_flagged: bool = False  # the marker edited the box, but its score still needs review


@dataclass(frozen=True)
class Standing:
    """One student's mark for one question."""

    manual: ManualMark
    shown: Shown
    doubt: Note | None  # why a marker must look, even though there is a score
    indices: list[int]  # of its records in the ledger

    @property
    def score(self) -> float | None:
        score = self.shown.automatic if self.manual.score is None else self.manual.score
        return None if score is None else score + (self.manual.extra or 0)

    @property
    def needs_marking(self) -> bool:
        return self.score is None or self.doubt is not None


def records_by_case(ledger: list[Record], cases: list[Case]) -> list[dict[int, Record]]:
    """A record belongs to whoever now owns the file that was marked.

    If that file has no owner or is gone, the record goes to the one student who has the same
    bytes. Failing that, it stays with the student who was shown, or with the ownerless file's row.
    """
    by_file, by_student, by_digest = {}, {}, defaultdict(set)
    for number, case in enumerate(cases):
        by_student[case.student.key] = number
        for file in case.files:
            by_file[file.path, file.digest] = number
            by_digest[file.digest].add(number)
    found = [dict[int, Record]() for _ in cases]
    for index, record in enumerate(ledger):
        shown = record.shown
        holders = [n for n in by_digest[shown.digest] if cases[n].is_student]
        candidates = [
            by_file.get((shown.path, shown.digest)),
            holders[0] if len(holders) == 1 else None,
            by_student.get(shown.student),
        ]
        known = [n for n in candidates if n is not None and cases[n].used]
        if known:
            found[max(known, key=lambda n: cases[n].is_student)][index] = record
    return found


def standing(
    records: dict[int, Record], question: str, shown: Shown, automatic_doubt: Note | None
) -> Standing:
    """A student's mark, given their records and their present answer."""
    own = {index: record for index, record in records.items() if record.question == question}
    replaced = {index for record in own.values() for index in record.replaces}
    # There are several only if two copies were marked before they proved to be one student's.
    current = {i: r for i, r in own.items() if i not in replaced and r.manual != ManualMark()}
    if not current:
        return Standing(ManualMark(), shown, automatic_doubt, [])
    scored = [record for record in current.values() if record.manual.score is not None]
    scores = {record.manual.score for record in scored}
    last = (scored or list(current.values()))[-1]
    if last.is_flagged or not last.shown.is_like(shown):
        doubt: Note | None = note(Kind.CHANGED)
    elif (last.manual.score or 0) > shown.points:
        doubt = note(Kind.ABOVE_POINTS)
    elif len(scores) > 1:
        doubt = note(Kind.MARKED_TWICE)
    else:
        doubt = None if scores else automatic_doubt
    manual = ManualMark(last.manual.score, last.manual.extra, _all_comments(list(current.values())))
    return Standing(manual, shown, doubt, list(current))


def _all_comments(records: list[Record]) -> dict[str, str]:
    comments = defaultdict(list)
    for record in records:
        for cell, comment in record.manual.comments.items():
            comments[cell].append(comment)
    return {cell: "\n\n".join(dict.fromkeys(texts)) for cell, texts in comments.items()}
