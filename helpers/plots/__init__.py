"""The book's figures. Each function takes an optional `ax`, draws on it and returns it.

Importing this module gives Matplotlib the book's style, with a font for Japanese labels.
"""

from helpers.plots.cases import plot_cases, plot_scores, plot_verdicts
from helpers.plots.matrices import plot_matrix, plot_one_vs_rest
from helpers.plots.summaries import plot_averages, plot_intervals, plot_precision_recall, plot_roc

__all__ = [
    "plot_averages",
    "plot_cases",
    "plot_intervals",
    "plot_matrix",
    "plot_one_vs_rest",
    "plot_precision_recall",
    "plot_roc",
    "plot_scores",
    "plot_verdicts",
]
