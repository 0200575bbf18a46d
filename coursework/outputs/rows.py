"""One student's result. Every output is written from these rows, so they all agree."""

from dataclasses import dataclass

from coursework.checks import Finding
from coursework.course.questions import Question
from coursework.intake.cases import Case
from coursework.ledger.marks import Record, Shown, Standing, standing
from coursework.lms.records import Student
from coursework.marking.results import NotebookResult, QuestionResult
from coursework.notes import Kind, Note, note
from coursework.outputs.sentences import say
from coursework.words import translate


@dataclass(frozen=True)
class MarkedAnswer:
    question: Question
    result: QuestionResult
    mark: Standing

    @property
    def findings(self) -> list[Finding]:
        """Those that the marker has not overruled."""
        score, found = self.mark.manual.score, self.result.findings
        if score is None or self.mark.doubt:
            return found
        is_restored = score > 0 and any(f.note.kind == Kind.NOT_OWN_NUMBERS for f in found)
        is_overruled = is_restored or self.result.doubt or score >= self.question.points
        return [] if is_overruled else found

    @property
    def comments(self) -> list[str]:
        return list(self.mark.manual.comments.values())

    def has(self, *kinds: Kind) -> bool:
        return any(finding.note.kind in kinds for finding in self.findings)


@dataclass(frozen=True)
class Row:
    """With a `problem` there are no answers, and no total."""

    case: Case
    problem: Note | None
    answers: list[MarkedAnswer]
    notes: list[Note]

    @property
    def student(self) -> Student:
        return self.case.student

    @property
    def total(self) -> float | None:
        return None if self.problem else round(sum(a.mark.score or 0 for a in self.answers), 6)

    @property
    def unmarked(self) -> list[str]:
        return [answer.question.column for answer in self.answers if answer.mark.needs_marking]

    @property
    def is_final(self) -> bool:
        return not (self.problem or self.unmarked)

    @property
    def status(self) -> str:
        if self.problem:
            state = translate("not graded: {cause}", cause=say(self.problem))
        elif self.unmarked:
            state = translate("needs marking: {questions}", questions=", ".join(self.unmarked))
        else:
            state = translate("graded")
        doubts = [
            translate("{question} {doubt}", question=answer.question.column, doubt=say(doubt))
            for answer in self.answers
            if (doubt := answer.mark.doubt)
        ]
        return translate("; ").join([state, *doubts, *map(say, self.notes)])


def row_for(
    case: Case, result: NotebookResult | Note, questions: list[Question], records: dict[int, Record]
) -> Row:
    """`result` is the automatic marks, or why there are none."""
    if isinstance(result, Note):
        return Row(case, result, [], case.notes + ([note(Kind.MARKS_KEPT)] if records else []))
    answers = []
    for question in questions:
        found = result.questions[question.cell]
        shown = Shown.of(case, found, question.points)
        mark = standing(records, question.cell, shown, found.doubt)
        answers.append(MarkedAnswer(question, found, mark))

    def having(kind: Kind) -> str:
        return ", ".join(answer.question.column for answer in answers if answer.has(kind))

    notes = case.notes + result.notes
    if case.used and not case.has_own_id:
        lost = having(Kind.NOT_OWN_NUMBERS)
        kind = Kind.OTHER_ID_COST_MARKS if lost else Kind.OTHER_ID
        notes.append(note(kind, id=case.used.typed_id, questions=lost))
    if endless := having(Kind.ENDLESS):
        notes.append(note(Kind.ENDLESS_QUESTIONS, questions=endless))
    return Row(case, None, answers, notes)


def tally(rows: list[Row]) -> str:
    failed, unmarked = sum(bool(r.problem) for r in rows), sum(bool(r.unmarked) for r in rows)
    counts = {"done": len(rows) - failed - unmarked, "unmarked": unmarked, "failed": failed}
    return translate("Graded: {done}. Need marking: {unmarked}. Not graded: {failed}.", **counts)
