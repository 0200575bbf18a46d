"""A reader who types a name as a Japanese table shows it is told which name the code needs."""

import re
from types import SimpleNamespace

import pytest
from sklearn.metrics import recall_score

from helpers import ConfusionMatrix, Report, explain, plots, roc_auc
from helpers._display.typing_slips import explain_shown_name
from helpers.examples import healthy_or_sick
from helpers.words.languages import speaking
from precision_recall_book.assess import assess

PEOPLE = healthy_or_sick()
REPORT = Report.from_predictions(PEOPLE.truth, PEOPLE.predicted)
NAMES = {"sick": "病気", "truth": "実際", "recall": "再現率", "macro avg": "マクロ平均"}


@pytest.fixture(autouse=True)
def japanese(needs_translation):
    needs_translation("helpers")
    with speaking("ja", NAMES):
        yield


def advice(name):
    return f'「{NAMES[name]}」は表示用の名前です。コードでは "{name}" と書いてください。'


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("sick", lambda shown: REPORT.matrix.counts(positive=shown)),
        ("sick", lambda shown: explain(REPORT, shown, "recall")),
        ("sick", lambda shown: roc_auc(PEOPLE.truth, PEOPLE.index, positive=shown)),
        ("sick", lambda shown: plots.plot_cases(PEOPLE.truth, PEOPLE.truth, positive=shown)),
        ("sick", lambda shown: assess(PEOPLE, positive=shown)),
        ("truth", lambda shown: assess(PEOPLE, truth=shown)),
        ("recall", lambda shown: explain(REPORT, "sick", shown)),
        ("recall", lambda shown: plots.plot_cases([0, 1], [0, 1], positive=1, metric=shown)),
        ("macro avg", lambda shown: REPORT.value(shown, "recall")),
    ],
)
def test_the_books_own_error_gives_the_name(name, call):
    with pytest.raises(ValueError, match=advice(name)):
        call(NAMES[name])


def test_a_name_that_the_data_lacks_is_not_advised():
    with pytest.raises(ValueError, match="クラス '病気' はありません。「犬」、「猫」から"):
        ConfusionMatrix([[1, 0], [0, 1]], ["犬", "猫"]).counts(positive="病気")


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ('people["実際"]', "truth"),
        ("people.実際", "truth"),
        ('people[people.truth == "病気"]', "sick"),
        ('(people.truth == "病気").sum()', "sick"),
        ('recall_score(people.truth, people.predicted, pos_label="病気")', "sick"),
        ('REPORT.matrix.counts(positive="病気")', None),  # its error has said so already
        ('people.assign(truth="病気").truth == "病気"', None),
        ('("実際", 1 / 0)', None),
        ('people[people.truth == "cat"]', None),
    ],
)
def test_a_notebook_explains_other_libraries_errors_and_empty_results(code, name, capsys):
    cell = SimpleNamespace(info=SimpleNamespace(raw_cell=code), result=None, error_in_exec=None)
    try:
        cell.result = eval(code, {"people": PEOPLE, "recall_score": recall_score, "REPORT": REPORT})
    except (ValueError, KeyError, AttributeError, ZeroDivisionError) as error:
        cell.error_in_exec = error
    explain_shown_name(cell)
    assert capsys.readouterr().out.strip() == (advice(name) if name else "")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "columns",
    [([1, 2], [1]), ([1, None], [1, 1]), ([1], ["a"]), ([1], [0.3]), ([0, 1], [0, 0])],
)
def test_a_problem_with_the_labels_is_told_in_japanese(columns):
    with pytest.raises((ValueError, UserWarning), match="ください|できます") as raised:
        Report.from_predictions(*columns)
    assert not re.search("[a-z] [a-z]", str(raised.value))


def test_a_row_of_totals_is_noticed_under_its_japanese_name():
    with pytest.warns(UserWarning, match="合計のようです"):
        ConfusionMatrix([[2, 1, 3], [1, 2, 3], [3, 3, 6]], ["犬", "猫", "合計"])
