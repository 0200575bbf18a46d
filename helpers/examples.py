"""The book's data sets. The people are invented; the flowers and digits ship with scikit-learn."""

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from helpers.matrix import ConfusionMatrix

__all__ = [
    "card_payments",
    "cases_of",
    "digit_eight",
    "digit_predictions",
    "healthy_or_sick",
    "infection_scores",
    "infection_tests",
    "iris_predictions",
    "support_tickets",
]


def cases_of(matrix: ConfusionMatrix) -> pd.DataFrame:
    """One row for each case that a matrix counts, with columns `truth` and `predicted`.

    >>> cases_of(ConfusionMatrix([[1, 1], [0, 1]], ["a", "b"])).to_numpy().tolist()
    [['a', 'a'], ['a', 'b'], ['b', 'b']]
    """
    if not isinstance(matrix, ConfusionMatrix):
        raise ValueError("cases_of takes a ConfusionMatrix: ConfusionMatrix(cells, labels).")
    pairs = pd.MultiIndex.from_product([matrix.labels] * 2, names=["truth", "predicted"])
    return pairs.repeat(matrix.cells.ravel()).to_frame(index=False)


def healthy_or_sick() -> pd.DataFrame:
    """The 26 people of chapters 1 and 3, with columns `truth` and `predicted`."""
    people = cases_of(ConfusionMatrix([[20, 3], [2, 1]], ["healthy", "sick"]))
    arrival = [(7 * place + 3) % 26 for place in range(26)]  # a fixed shuffle
    return people.iloc[arrival].set_axis(pd.RangeIndex(1, 27, name="person"))


def infection_tests() -> pd.DataFrame:
    """The six patients of chapter 2: `truth`, then `good`, `flags_everyone` and `obvious_only`."""
    signs = {
        "truth": "+++---",
        "good": "++++--",
        "flags_everyone": "++++++",
        "obvious_only": "+-----",
    }
    table = pd.DataFrame({name: list(column) for name, column in signs.items()})
    table.index = pd.RangeIndex(1, 7, name="patient")
    return table.replace({"+": "infected", "-": "clear"})


def infection_scores() -> pd.DataFrame:
    """The same six patients in chapter 6, with columns `truth` and `score`."""
    return infection_tests()[["truth"]].assign(score=[0.9, 0.6, 0.5, 0.7, 0.2, 0.1])


def iris_predictions() -> pd.DataFrame:
    """The 45 test flowers of chapter 4, with species names in `truth` and `predicted`."""
    iris = load_iris()
    x_train, x_test, y_train, y_test = train_test_split(
        iris.data, iris.target_names[iris.target], test_size=0.3, random_state=0
    )
    tree = DecisionTreeClassifier(random_state=0).fit(x_train, y_train)
    return pd.DataFrame({"truth": y_test, "predicted": tree.predict(x_test)})


def support_tickets() -> pd.DataFrame:
    """The 100 help-desk messages of chapter 5, with columns `truth` and `predicted`."""
    cells = [[87, 2, 1], [5, 3, 0], [1, 1, 0]]
    return cases_of(ConfusionMatrix(cells, ["question", "refund", "security"]))


def digit_eight() -> pd.DataFrame:
    """1,797 handwritten digits: `truth` is "eight" or "other", and a high `score` means eight.

    Each score comes from a logistic regression that did not train on that digit
    (five shuffled, stratified folds).
    """
    images, digits = load_digits(return_X_y=True)
    is_eight = digits == 8
    model = make_pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(model, images, is_eight, cv=folds, method="predict_proba")[:, 1]
    truth = pd.Series(is_eight).map({True: "eight", False: "other"})
    return pd.DataFrame({"truth": truth, "score": scores})


def digit_predictions() -> pd.DataFrame:
    """A file for chapter 10: `truth` and `predicted` for ten digits, and `score_eight`.

    The model trains on few images and nines are made rare, so that there are mistakes to study.
    """
    images, digits = load_digits(return_X_y=True)
    kept = (digits != 9) | (np.cumsum(digits == 9) <= 24)
    names = np.array(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    )
    labels = names[digits]
    train, test = train_test_split(
        np.flatnonzero(kept), train_size=100, stratify=labels[kept], random_state=0
    )
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(images[train], labels[train])
    scores = model.predict_proba(images[test])[:, list(model.classes_).index("eight")]
    cases = pd.DataFrame({"truth": labels[test], "predicted": model.predict(images[test])})
    cases["score_eight"] = scores.round(4)
    return cases


def card_payments(seed: int = 1) -> pd.DataFrame:
    """Synthetic payments by 2,000 customers, some of whose cards were stolen, for chapter 10.

    A thief makes many payments in one style, so a model tends to catch most of them or few.
    `predicted` is the answer of the model in use, which flags an `old_score` of 0.5 or more.
    """
    random = np.random.RandomState(seed)
    customer = np.repeat(np.arange(2000), 10)
    is_fraud = (random.rand(2000) < 0.06)[customer] & (random.rand(20_000) < 0.8)
    channel = random.choice(["shop", "web", "phone"], 20_000, p=[0.45, 0.4, 0.15])
    signs = np.where(channel == "phone", 2.2, 3.4) + random.randn(2000)[customer]
    cases = pd.DataFrame({"id": [f"{number:05}" for number in range(20_000)]})
    cases["customer_id"], cases["channel"] = [f"C{number:04}" for number in customer], channel
    cases["truth"] = np.where(is_fraud, "fraud", "honest")
    old, new = (expit(skill * signs * is_fraud + random.randn(20_000) - 2.4) for skill in (1, 1.5))
    cases["predicted"] = np.where(old.round(3) >= 0.5, "fraud", "honest")
    return cases.assign(old_score=old.round(3), new_score=new.round(3))
