"""Precision, recall and F1, written by hand and checked against scikit-learn.

Data moves one way: labels → ConfusionMatrix → Counts → Ratio → Report → explain.
To read the code, start with metrics.py, then matrix.py, averages.py and report.py.
"""

from helpers._display.names import use_language
from helpers._display.problems import show_problems
from helpers._files.predictions import read_predictions
from helpers.explanations import explain
from helpers.matrix import ConfusionMatrix
from helpers.metrics import Counts
from helpers.ratio import Ratio
from helpers.report import Report
from helpers.review import second_look
from helpers.thresholds import average_precision, roc_auc, threshold_table
from helpers.uncertainty import difference_interval, mcnemar, wilson_interval
from helpers.words.languages import translated

__all__ = [
    "ConfusionMatrix",
    "Counts",
    "Ratio",
    "Report",
    "average_precision",
    "difference_interval",
    "explain",
    "mcnemar",
    "read_predictions",
    "roc_auc",
    "second_look",
    "show_problems",
    "threshold_table",
    "translated",
    "use_language",
    "wilson_interval",
]
