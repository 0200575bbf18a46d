"""From a file of predictions to a decision. docs/assess.md describes the parts and the methods."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from helpers._files.header import Name
from helpers.words.languages import chosen, speaking
from precision_recall_book.assess.assessment import Assessment, output_paths
from precision_recall_book.assess.columns import Source
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.options import Goal, Names, Options, as_list, to_thresholds
from precision_recall_book.assess.reading import read_cases

__all__ = ["Assessment", "assess"]


def assess(
    source: Source,
    *,
    truth: Name | None = None,
    predicted: Names = None,
    score: Names = None,
    probabilities: Names = None,
    positive: object = None,
    group: Name | None = None,
    segment: Names = None,
    id: Names = None,
    count: Name | None = None,
    goal: str | tuple[str, float] | None = None,
    threshold: float | Iterable[float] | None = None,
    combinations: bool = False,
    encoding: str = "utf-8-sig",
    quotes: bool = True,
    out: str | PathLike[str] | None = None,
    language: str | None = None,
) -> Assessment:
    """Say whether a model meets a goal, which model is better, and what mistakes to expect.

    Args:
        source: A DataFrame, or a file that `read_predictions` can read.
        truth: The column of true classes, if its name is not a usual one.
        predicted: A column of predicted classes for each model.
        score: A column of scores for each model. A higher score means the positive class.
        probabilities: The columns of one model's probabilities, one for each class.
        positive: The class to find. Scores and goals need it.
        group: The column that says which rows belong together, such as one patient's. A usual
            name is found without help. ``"none"`` says that every row is independent.
        segment: Columns to break the results down by, such as a country.
        id: Columns that help to find a case. They go in the workbook. If the first has repeats,
            its values are groups.
        count: A column that says how many cases each row stands for, or ``"none"``.
        goal: ``"recall=0.9"``, ``"precision=0.8"``, or ``"cost=5"`` if a miss costs as much as
            five false alarms. Scores get a threshold for it.
        threshold: The least score to flag: one number, or one for each column of scores.
        combinations: ``True`` if a value such as ``bug|ui`` is one class, and not two labels.
        encoding: How a text file was saved, such as ``"cp1252"``, ``"cp932"`` or ``"utf-16"``.
        quotes: ``False`` if quotation marks are ordinary text.
        out: A folder for the summary, the mistakes and the JSON file. If None, none is written.
        language: ``"en"`` or ``"ja"``, for all that a person reads. If None, it follows
            `use_language`.

    Raises:
        ValueError: If the input cannot be used without guessing. The message gives the remedy.
    """
    with speaking(chosen.language if language is None else language):
        scores = as_list(score)
        options = Options(
            truth=truth,
            predicted=as_list(predicted),
            score=scores,
            probabilities=as_list(probabilities),
            positive=positive,
            group=group,
            segment=as_list(segment),
            id=as_list(id),
            count=count,
            goal=None if goal is None else Goal.parse(goal),
            threshold=to_thresholds(threshold, len(scores)),
            combinations=combinations,
            encoding=encoding,
            quotes=quotes,
        )
        file = Path(source if isinstance(source, str | PathLike) else "predictions")
        if out is not None:
            output_paths(out, file.stem)  # to refuse before the work, and not after it
        result = Assessment(Findings.of(file.name, read_cases(source, options), options), file.stem)
        if out is not None:
            result.save(out)
        return result
