"""What to teach again: each question's mistakes, and the sections of the book that cover them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from coursework.course.editions import Edition
from coursework.course.questions import Question
from coursework.notes import Kind
from coursework.outputs.rows import MarkedAnswer, Row
from coursework.outputs.sentences import say, say_why

BLANK = (Kind.UNANSWERED, Kind.NOT_SET)
BROKEN_CODE = (Kind.NO_FUNCTION, Kind.FUNCTION_RAISED, Kind.CODE_STOPPED, Kind.ENDLESS)


@dataclass(frozen=True)
class Mistake:
    students: int
    about: str  # the variables
    hint: str
    covered_in: str


@dataclass(frozen=True)
class Lesson:
    """How the class did on one question. The commonest mistake comes first."""

    question: Question
    scores: list[float]
    unanswered: int
    broken: int
    mistakes: list[Mistake]

    @property
    def mean(self) -> float:
        return fmean(self.scores)


def lessons(rows: list[Row], edition: Edition) -> list[Lesson]:
    """The question that lost the largest share of its marks comes first."""

    def share(lesson: Lesson) -> float:
        points = lesson.question.points
        return lesson.mean / points if lesson.scores and points else float("inf")

    by_question = zip(*(row.answers for row in rows if row.answers), strict=True)
    return sorted((_lesson(everyone, edition) for everyone in by_question), key=share)


def _lesson(everyone: tuple[MarkedAnswer, ...], edition: Edition) -> Lesson:
    question = everyone[0].question
    answers = [answer for answer in everyone if not answer.has(Kind.NOT_OWN_NUMBERS)]
    broken = [answer for answer in answers if answer.has(*BROKEN_CODE)]
    blank = [a for a in answers if a.has(*BLANK) or (question.is_written and not a.result.answer)]
    marked = [answer for answer in answers if not answer.mark.needs_marking]
    # Before marking begins only blank essays have a mark, and their mean is not the class's.
    if question.is_written and marked != answers and not any(a.result.answer for a in marked):
        marked = []
    scores = [answer.mark.score or 0 for answer in marked]
    unanswered = sum(not answer.has(*BROKEN_CODE) for answer in blank)
    return Lesson(question, scores, unanswered, len(broken), _mistakes(question, answers, edition))


def _mistakes(question: Question, answers: list[MarkedAnswer], edition: Edition) -> list[Mistake]:
    students, names, sections = defaultdict(set), defaultdict[str, Counter[str]](Counter), {}
    for number, answer in enumerate(answers):
        for finding in answer.findings:
            if (found := finding.note).kind in BLANK + BROKEN_CODE:
                continue
            hint = say_why(finding, edition)
            students[hint].add(number)
            names[hint].update(filter(None, [finding.about]))
            # Only the master's own hints are about the subject. The rest are slips of format.
            if found.kind == Kind.HINT:
                sections[hint] = question.covered_in(finding.about, say(found))
    return [
        Mistake(len(students[hint]), ", ".join(names[hint]), hint, sections.get(hint, ""))
        for hint in sorted(students, key=lambda hint: -len(students[hint]))
    ]
