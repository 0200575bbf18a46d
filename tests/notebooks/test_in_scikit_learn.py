"""Each recipe of In scikit-learn, copied alone and given another model, labels and containers."""

import re
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from helpers import ConfusionMatrix, Report, roc_auc, threshold_table

CELLS = nbformat.read(Path(__file__).parents[2] / "book/in-scikit-learn.ipynb", 4).cells
MODELS = {"tied scores": DecisionTreeClassifier(max_depth=3, random_state=0), "Bayes": GaussianNB()}
LABELS = {"text": ["spam", "ham", "eggs"], "from 1": [1, 2, 3], "signed": [1, -1, 0]}


def code_under(heading):
    """The code cells of the section whose heading holds these words."""
    title, cells = "", []
    for cell in CELLS:
        if cell.cell_type == "markdown":
            title = "".join(re.findall(r"^#+ .*", cell.source, re.MULTILINE)) or title
        elif heading in title:
            cells.append(cell.source)
    return cells


def run(cells, data, **own):
    names = {"np": np, "pd": pd, "plt": plt} | vars(data) | own
    exec("\n".join(cells), names)
    return SimpleNamespace(**names)


@pytest.fixture(
    scope="module",
    params=[
        ("tied scores", "text", "pandas"),
        ("Bayes", "from 1", "pandas"),
        ("tied scores", "signed", "list"),
    ],
    ids=", ".join,
)
def data(request):
    model, labels, container = request.param
    X, codes = make_classification(
        240, 4, n_informative=3, n_redundant=0, n_classes=3, weights=[0.15, 0.3], random_state=1
    )
    y = [LABELS[labels][code] for code in codes]
    if container == "pandas":
        index = np.random.RandomState(0).permutation(len(y)) + 1000
        X, y = pd.DataFrame(X, index), pd.Series(y, index)
    start = SimpleNamespace(X=X, y=y, model=MODELS[model], train_test_split=train_test_split)
    data = run(code_under("In scikit-learn")[1:2], start, rare=LABELS[labels][0])
    data.matrix = ConfusionMatrix.from_predictions(data.y_test, data.y_pred)
    data.counts = {label: data.matrix.counts(positive=label) for label in data.matrix.labels}
    return data


def drawn(cells, data):
    plt.switch_backend("agg")
    run([cell.replace("plt.show()", "") for cell in cells], data)
    ax = plt.gcf().axes[0]
    plt.close("all")
    return [label.get_text() for label in ax.get_yticklabels()], ax.images[0].get_array()


def test_the_page_uses_nothing_of_the_books_own():
    assert not any(re.search("helpers|precision_recall_book", cell.source) for cell in CELLS)


def test_the_plot_has_the_truth_in_rows_under_the_right_names(data):
    names, cells = drawn(code_under("plot a confusion"), data)
    assert names == [str(label) for label in data.matrix.labels]
    np.testing.assert_array_equal(cells, data.matrix.cells)


@pytest.mark.parametrize(("normalize", "metric"), [("true", "recall"), ("pred", "precision")])
def test_the_diagonal_of_a_normalised_matrix(data, normalize, metric):
    (cell,) = code_under("normalise")
    _, cells = drawn([cell.replace('"true"', repr(normalize))], data)
    expected = [float(getattr(counts, metric)) for counts in data.counts.values()]
    np.testing.assert_allclose(np.diag(cells), expected)


def test_every_support_in_the_table_is_a_count_of_cases(data, capsys):
    result = run(code_under("DataFrame"), data)
    supports = data.matrix.cells.sum(axis=1)
    assert list(result.table.support) == [*supports, sum(supports), sum(supports)]
    assert capsys.readouterr().out == f"accuracy: {float(data.matrix.accuracy)}\n"


def test_each_class_has_its_own_counts_and_specificity(data):
    table = run(code_under("Specificity"), data).counts
    for label, counts in data.counts.items():
        expected = [counts.tp, counts.fp, counts.fn, counts.tn, float(counts.specificity)]
        assert list(table.loc[label]) == pytest.approx(expected)


def test_the_threshold_is_the_most_precise_of_those_with_enough_recall(data):
    cells = [cell.replace('"virginica"', "rare") for cell in code_under("threshold")]
    result = run(cells, data)
    scores = result.scores[:, sorted(set(data.y)).index(data.rare)]
    table = threshold_table(data.y_train, scores, positive=data.rare).set_index("threshold")
    assert table.recall[result.threshold] >= 0.9
    assert table.precision[result.threshold] == table.precision[table.recall >= 0.9].max()


def test_a_positive_class_that_the_model_does_not_know_is_refused(data):
    with pytest.raises(ValueError, match="not in list"):
        run(code_under("threshold"), data)


def test_each_roc_auc_belongs_to_its_class(data):
    result = run(code_under("ROC AUC"), data)
    for label, scores, auc in zip(result.labels, result.scores.T, result.aucs, strict=True):
        assert auc == pytest.approx(roc_auc(data.y_test, scores, positive=label))


def test_cross_validation_reports_every_case_once(data, capsys):
    result = run(code_under("cross-validation"), data)
    assert capsys.readouterr().out == f"{Report.from_predictions(data.y, result.pooled)}\n"


def test_a_model_that_only_remembers_its_groups_fails_when_split_by_group():
    random = np.random.RandomState(0)
    patients = random.permutation(np.repeat(range(150), 6))
    own = SimpleNamespace(
        groups=[f"patient {number}" for number in patients],
        X=random.rand(150, 2)[patients],
        y=random.choice(["sick", "well"], 150)[patients],
        model=KNeighborsClassifier(1),
    )
    result = run(code_under("by group")[1:], own)
    assert np.mean(result.pooled == own.y) < 0.65
    assert np.mean(run(code_under("cross-validation"), own).pooled == own.y) > 0.95


@pytest.fixture
def split_by_time():
    X, y = make_classification(60, random_state=0)
    own = SimpleNamespace(X=pd.DataFrame(X), y=pd.Series(y), model=GaussianNB())
    return lambda dates: run(code_under("by time")[1:], own, dates=dates)


DATES = pd.Series(pd.date_range("2025-08-29", periods=6)[[5, 0, 3, 1, 4, 2] * 10])


def test_unsorted_and_repeated_dates_put_every_case_on_its_side(split_by_time):
    result = split_by_time(DATES)
    assert DATES[result.past].max() < DATES[result.future].min()
    assert result.past_model.class_count_.sum() == result.future.sum() == 30


def test_missing_dates_and_dates_as_text_are_refused(split_by_time):
    with pytest.raises(AssertionError, match="no date"):
        split_by_time(DATES.mask(DATES.index == 7))
    with pytest.raises(TypeError):
        split_by_time(DATES.dt.strftime("%d/%m/%Y"))


@pytest.mark.parametrize("size", [1, 37])
def test_the_report_does_not_depend_on_the_batch_size(data, size, capsys):
    truth, starts = pd.Series(list(data.y_test)), range(0, len(data.y_test), size)
    batches = [(data.X_test[at : at + size], truth[at : at + size]) for at in starts]
    run(code_under("batches")[1:], data, batches=batches)
    assert capsys.readouterr().out == f"{Report.from_predictions(data.y_test, data.y_pred)}\n"
