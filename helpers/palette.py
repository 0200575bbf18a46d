"""One colour for each outcome, in every table and figure.

The hues stay apart for colour-blind readers, and a written name always goes with them.
"""

COLOUR = {"TP": "#0072b2", "FP": "#e69f00", "FN": "#cc79a7", "TN": "#7f7f7f"}
TINT = {"TP": "#c4e0f2", "FP": "#fbe3ad", "FN": "#f3d3e5", "TN": "#e6e6e6"}  # behind text
INK = "#222222"
LINE_COLOURS = [INK, "#007a59", "#c24f00"]  # for models and curves, which are not outcomes
