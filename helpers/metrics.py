"""The definitions. Every score is a fraction of four counts."""

from dataclasses import dataclass

from helpers._checks.arguments import count, number
from helpers._display.tables import html_table
from helpers.palette import TINT
from helpers.ratio import FScore, Ratio
from helpers.words import translate


@dataclass(frozen=True, kw_only=True)
class Counts:
    """How many cases had each of the four outcomes, for one choice of positive class.

    The counts must be named, because four bare numbers are easy to swap.

    >>> Counts(tp=20, fp=2, fn=3, tn=1).accuracy
    21/26 ≈ 0.81
    """

    tp: int  #: True positives: predicted positive, and that was right.
    fp: int  #: False positives: predicted positive, and that was wrong.
    fn: int  #: False negatives: predicted negative, and that was wrong.
    tn: int  #: True negatives: predicted negative, and that was right.

    @property
    def accuracy(self) -> Ratio:
        """Of all cases, the share that the model got right."""
        return Ratio(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> Ratio:
        """Of the cases predicted positive, the share that really are.

        >>> Counts(tp=20, fp=2, fn=3, tn=1).precision
        20/22 ≈ 0.91
        """
        return Ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Ratio:
        """Of the cases that really are positive, the share that the model found.

        >>> Counts(tp=20, fp=2, fn=3, tn=1).recall
        20/23 ≈ 0.87
        """
        return Ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Ratio:
        """The recall of the negative class."""
        return self.flipped().recall

    @property
    def npv(self) -> Ratio:
        """Negative predictive value: the precision of the negative class."""
        return self.flipped().precision

    @property
    def f1(self) -> Ratio:
        """The harmonic mean of precision and recall, written in counts.

        >>> Counts(tp=20, fp=2, fn=3, tn=1).f1
        40/45 ≈ 0.89
        """
        return FScore(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: float) -> Ratio:
        """Like F1, but nearer to recall if `beta` is above 1, and to precision if below.

        >>> Counts(tp=1, fp=0, fn=2, tn=3).fbeta(2)
        5/13 ≈ 0.38
        """
        advice = "Use a finite number, 0 or more, such as 0.5 or 2."
        beta = number(beta, "beta", lambda value: 0 <= value < 1e100, advice)
        hits = (1 + beta**2) * self.tp
        return FScore(hits, hits + self.fp + beta**2 * self.fn)

    def flipped(self) -> "Counts":
        """The same cases with the other class as positive.

        >>> Counts(tp=20, fp=2, fn=3, tn=1).flipped()
        Counts(tp=1, fp=3, fn=2, tn=20)
        """
        return Counts(tp=self.tn, fp=self.fn, fn=self.fp, tn=self.tp)

    def __post_init__(self) -> None:
        """Check the counts. A dataclass calls this once it has stored them."""
        vars(self).update({name: count(value, name) for name, value in vars(self).items()})

    def _repr_html_(self) -> str:
        """The table that a notebook shows."""
        tp, fn = (f"TP = {self.tp}", TINT["TP"]), (f"FN = {self.fn}", TINT["FN"])
        fp, tn = (f"FP = {self.fp}", TINT["FP"]), (f"TN = {self.tn}", TINT["TN"])
        columns = [translate("predicted positive"), translate("predicted negative")]
        rows = [(translate("really positive"), [tp, fn]), (translate("really negative"), [fp, tn])]
        return html_table("counts", translate("The four outcomes"), columns, rows)
