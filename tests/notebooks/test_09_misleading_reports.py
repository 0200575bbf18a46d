"""The general statements of chapter 9, and the counterexamples that set their limits."""

import ast
import re
from collections import defaultdict
from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from tests.notebooks.cells import CODE_BLOCK, cells_of
from tests.notebooks.seeds import SEED

LABELS = [("fraud", "honest"), ("spam", "ham"), (1, 0), (0, 1), (2, 1), (-1, 1)]


@pytest.fixture(scope="module")
def puzzles():
    return cells_of("09")


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def sections(puzzles):
    """The cells of each puzzle, by its number."""
    cells, number = defaultdict(list), 0
    for cell in puzzles:
        number = int((re.findall(r'id="puzzle-(\d+)"', cell.source) or [number])[-1])
        cells[number].append(cell)
    return cells


@pytest.fixture
def cure(sections, names_in):
    """Run a puzzle's cure with `inputs` in place of its own data, and give the names it defines."""

    def run(number, **inputs):
        (code,) = CODE_BLOCK.findall(prose(sections[number]))
        names = names_in("09") | inputs
        for statement in ast.parse(code).body:
            targets = ", ".join(map(ast.unparse, getattr(statement, "targets", [])))
            if not inputs.keys() & set(re.findall(r"\w+", targets)):
                exec(ast.unparse(statement), names)
        return names

    return run


@pytest.fixture
def quoted(sections):
    """The code in a puzzle's prose that starts with `start`."""

    def find(number, start):
        (code,) = re.findall(rf"`({re.escape(start)}[^`\n]*)`", prose(sections[number]))
        return code

    return find


@pytest.fixture
def reseeded(sections, names_in, capsys):
    """The decimals that a puzzle and its cure print with another seed."""

    def run(number, seed):
        cells = [cell.source for cell in sections[number] if cell.cell_type == "code"]
        cures = CODE_BLOCK.findall(prose(sections[number]))
        code = "\n".join(source for source in cells + cures if "plt." not in source)
        exec(SEED.sub(str(seed), code), dict(names_in("09")))
        return printed_numbers(capsys)

    return run


def printed_numbers(capsys):
    return [float(number) for number in re.findall(r"\d\.\d+", capsys.readouterr().out)]


def backwards(values):
    """A pandas column whose index does not match its positions."""
    return pd.Series(list(values), index=range(len(values))[::-1])


def test_the_index_of_symptoms_quotes_messages_that_its_puzzles_print(puzzles):
    printed, puzzle = defaultdict(str), None
    for cell in puzzles:
        puzzle = (re.findall(r'id="(puzzle-\d+)"', cell.source) or [puzzle])[-1]
        printed[puzzle] += "".join(output.get("text", "") for output in cell.get("outputs", []))
    messages = re.findall(r"^\| `([^`]+)` \|(.*)", prose(puzzles), re.MULTILINE)
    assert len(messages) > 20
    for message, links in messages:
        linked = re.findall(r"#(puzzle-\d+)", links)
        assert linked
        assert all(message in printed[puzzle] for puzzle in linked), message


def test_the_index_of_symptoms_leads_to_every_puzzle_by_its_own_number(puzzles):
    text = prose(puzzles)
    anchors = re.findall(r'Puzzle (\d+)\. .*\n\n<div id="puzzle-(\d+)">', text)
    links = re.findall(r'<a href="#puzzle-(\d+)">(\d+)</a>', text)
    numbers = [(str(n), str(n)) for n in range(1, len(anchors) + 1)]
    assert len(anchors) >= 25
    assert anchors == numbers
    assert set(links) == set(numbers)


def test_the_cure_for_one_hot_rows_names_the_axis(puzzles):
    calls = re.findall(r"argmax\((.*?)\)", prose(puzzles))
    assert calls
    assert all("axis=1" in arguments for arguments in calls)


def test_scoring_f1_prefers_a_model_that_finds_no_case_of_class_0():
    y = np.repeat([0, 1], [2, 8])
    settings = {"constant": [0, 1]}

    def winner(scoring):
        search = GridSearchCV(DummyClassifier(strategy="constant"), settings, scoring=scoring, cv=2)
        return search.fit(y.reshape(-1, 1), y).best_params_["constant"]

    assert winner("f1") == 1
    assert winner(metrics.make_scorer(metrics.f1_score, pos_label=0)) == 0


def test_the_setting_that_puzzle_19_first_chooses_finds_fewer_cancers():
    X, y = load_breast_cancer(return_X_y=True)

    def found(weights):
        model = make_pipeline(StandardScaler(), LogisticRegression(class_weight=weights))
        return metrics.recall_score(y, model.fit(X[:, [4]], y).predict(X[:, [4]]), pos_label=0)

    assert found(None) < found("balanced") - 0.2


def test_the_mean_f1_of_batches_can_be_too_low_or_too_high():
    def error(truth, predicted):
        batches = zip(np.reshape(truth, (2, -1)), np.reshape(predicted, (2, -1)), strict=True)
        mean = np.mean([metrics.f1_score(*batch) for batch in batches])
        return mean - metrics.f1_score(truth, predicted)

    assert error([1, 1, 1, 0], [1, 1, 0, 0]) == pytest.approx(1 / 2 - 4 / 5)
    assert error([1, 1, 1, 1, 0, 0], [0, 0, 0, 1, 0, 0]) == pytest.approx(1 / 2 - 2 / 5)


def test_labels_leaves_a_prediction_on_padding_as_a_false_positive_and_a_mask_does_not():
    truth, predicted = np.array([1, 2, 0]), np.array([1, 2, 1])
    real = truth != 0
    assert metrics.precision_score(truth, predicted, labels=[1, 2], average="micro") == 2 / 3
    assert metrics.precision_score(truth[real], predicted[real], average="micro") == 1


def test_shuffling_leaves_precision_at_the_share_of_the_class_and_recall_at_the_share_flagged():
    truth, orders = [1, 0, 0, 0], list(permutations([1, 1, 1, 0]))
    assert np.mean([metrics.precision_score(truth, o) for o in orders]) == pytest.approx(1 / 4)
    assert np.mean([metrics.recall_score(truth, o) for o in orders]) == pytest.approx(3 / 4)


def test_roc_auc_needs_column_1_even_if_the_class_of_interest_is_0():
    truth, scores = [0, 1], np.array([[0.8, 0.2], [0.3, 0.7]])
    assert [metrics.roc_auc_score(truth, column) for column in scores.T] == [0, 1]


def test_a_cure_prints_the_same_after_the_whole_chapter_as_after_its_own_puzzle(puzzles, capsys):
    names, in_place = {}, {}

    def printed_by(code, names):
        capsys.readouterr()
        exec(code, names)
        return capsys.readouterr().out

    plt.switch_backend("agg")
    for cell in puzzles:
        if cell.cell_type == "code":
            exec(cell.source, names)
        for cure in CODE_BLOCK.findall(cell.source):
            in_place[cure] = printed_by(cure, dict(names))
    plt.close("all")
    assert len(in_place) >= 10
    assert {cure: printed_by(cure, names) for cure in in_place} == in_place


@pytest.mark.parametrize("labels", [(0, 1, 2, 3), (4, 3, 2, 1), ("c", "d", "f", "o")])
def test_naming_the_labels_drops_an_absent_class_but_not_an_ignored_one(cure, capsys, labels):
    cat, dog, *_ = labels
    name = dict(zip(labels, ["cat", "dog", "fox", "owl"], strict=True))
    with pytest.warns(UserWarning, match="Precision is ill-defined"):
        cure(3, y_true=backwards([cat, cat, cat, dog]), y_pred=[cat] * 4, name=name)
    report = capsys.readouterr().out
    assert re.search(r"macro avg +0.38 +0.50", report)
    assert re.search(r"cat +0.75", report)
    assert "fox" not in report


@pytest.mark.parametrize("form", [np.ndarray.tolist, np.array, pd.DataFrame])
@pytest.mark.parametrize("kind", [int, float, bool])
def test_one_hot_rows_and_scores_below_one_half_become_their_classes(quoted, form, kind):
    scores = np.array([[0.3, 0.3, 0.4], [0.9, 0.1, 0.0], [0.3, 0.4, 0.3], [0.1, 0.8, 0.1]])
    inputs = {"np": np, "true_rows": form(np.eye(3, dtype=kind)[[2, 0, 1, 2]])}
    truth = eval(quoted(8, "np.argmax(true_rows"), inputs)
    predict = quoted(8, "np.argmax(scores")
    report = metrics.classification_report(truth, eval(predict, inputs | {"scores": form(scores)}))
    assert list(truth) == [2, 0, 1, 2]
    assert re.search(r"accuracy +0.75", report)
    assert "samples avg" not in report
    assert list(eval(predict, inputs | {"scores": form(scores.round())})) == [0, 0, 0, 1]


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_one_sigmoid_column_is_cut_at_the_threshold(cure, form):
    assert list(cure(10, outputs=form([[0.5], [0.49], [1.0]]))["y_pred"]) == [1, 0, 1]


def test_the_cure_for_one_sigmoid_column_refuses_two_columns(cure):
    with pytest.raises(ValueError, match="size not equal to one"):
        cure(10, outputs=np.array([[0.9, 0.1], [0.2, 0.8]]))


def test_the_loss_would_improve_too_without_the_one_confident_mistake(names_in):
    truth, early, late = [1, 1, 1, 0], names_in("09")["early"], names_in("09")["late"]
    assert metrics.f1_score(truth, late >= 0.5) > metrics.f1_score(truth, early >= 0.5)
    assert metrics.log_loss(truth, late) > metrics.log_loss(truth, early)
    assert metrics.log_loss(truth, np.maximum(late, early.min())) < metrics.log_loss(truth, early)


@pytest.mark.parametrize(("yes", "no"), [("fraud", "honest"), ("fraud", "clean")])
def test_the_four_counts_keep_a_miss_that_was_given_a_third_label(cure, yes, no):
    names = cure(11, y_true=backwards([yes, yes, yes, no]), y_pred=[yes, "unsure", no, no])
    assert [names[count] for count in ["tn", "fp", "fn", "tp"]] == [1, 0, 2, 1]


def test_the_four_counts_exist_when_there_is_no_positive(cure):
    with pytest.warns(RuntimeWarning, match="invalid value"):
        names = cure(11, y_true=["honest"] * 2, y_pred=["honest"] * 2)
    assert list(names["cells"].ravel()) == [2, 0, 0, 0]


def test_predictions_stored_in_a_shuffled_table_stay_with_their_cases(quoted):
    table = pd.DataFrame({"x": range(20), "truth": list("ab") * 10}).sample(frac=1, random_state=0)
    model = DecisionTreeClassifier().fit(table[["x"]], table.truth)
    exec(quoted(14, "table["), {"table": table, "model": model, "features": ["x"]})
    assert list(table.predicted) == list(table.truth)


@pytest.mark.parametrize("form", [list, backwards])
@pytest.mark.parametrize(("yes", "no"), LABELS)
def test_a_perfect_order_has_an_average_precision_of_1_with_any_labels(quoted, form, yes, no):
    inputs = {"y_true": form([no, no, yes]), "scores": [0.1, 0.1, 0.3], "positive": yes, "np": np}
    assert eval("metrics." + quoted(15, "average_precision_score("), globals() | inputs) == 1


@pytest.mark.parametrize("ids", [np.arange(40) + 1000, np.array([f"p{n}" for n in range(40)])])
def test_every_patient_is_tested_by_a_model_that_never_saw_them(cure, ids):
    """A model that remembers patients can only guess here, yet it still learns a real pattern."""
    number = np.random.RandomState(1).permutation(np.repeat(range(40), 5))
    inputs = {"X": backwards(number).to_frame(), "patient": backwards(ids[number])}
    odd, rare = np.where(number % 2, "odd", "even"), np.where(number < 4, "rare", "common")
    assert np.mean(cure(16, y=backwards(odd), **inputs)["y_pred"] == odd) < 0.5
    y_pred = cure(16, y=backwards(rare), **inputs)["y_pred"]
    assert metrics.recall_score(rare, y_pred, pos_label="rare") >= 3 / 4


def test_the_simpler_tree_still_finds_a_rare_class_that_has_a_name(cure):
    random = np.random.RandomState(1)
    X = random.normal(size=(1200, 2))
    y = np.where(X[:, 0] + random.normal(scale=0.5, size=1200) > 1.7, "fraud", "honest")
    names = cure(17, X_train=X[:600], y_train=y[:600], X_test=X[600:], y_test=y[600:])
    assert metrics.f1_score(y[600:], names["simpler"].predict(X[600:]), pos_label="fraud") > 0.4


@pytest.mark.parametrize("labels", [("malignant", "benign"), (1, 2)])
def test_the_search_stops_if_its_positive_class_is_not_a_label(cure, labels):
    with pytest.raises(ValueError, match="pos_label=0 is not a valid label"):
        cure(19, tumours=np.arange(20).reshape(-1, 1), diagnoses=labels * 10)


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_padding_is_removed_from_lists_and_tables_too(cure, capsys, form):
    truth, predicted = [[0, 1, -100], [1, -100, -100]], [[0, 0, 0], [-100, 1, -100]]
    cure(21, true_tags=form(truth), pred_tags=form(predicted), PAD=-100)
    assert printed_numbers(capsys) == [pytest.approx(1 / 3)]


def test_point_adjustment_fills_the_anomalies_that_were_flagged_and_nothing_else(sections):
    (code,) = (cell.source for cell in sections[22] if "flags.copy()" in cell.source)
    names = {"np": np, "metrics": metrics}
    exec(code.replace("< 0.05", "< 0.01"), names)
    faulty, flags, adjusted = names["faulty"], names["flags"], names["adjusted"]
    found = flags[faulty].reshape(10, 100).any(axis=1)
    assert 0 < found.sum() < 10
    assert list(adjusted[faulty]) == list(found.repeat(100))
    assert list(adjusted[~faulty]) == list(flags[~faulty])


def test_the_f1_of_class_0_alone_can_be_had_with_three_classes(quoted):
    option = quoted(23, "labels=[0]")
    f1 = eval(f"metrics.f1_score([0, 0, 1, 2], [0, 1, 1, 2], average='macro', {option})")
    assert f1 == pytest.approx(2 / 3)


@pytest.mark.parametrize("column", [["0", "1"], ["0.0", "1.0"], [0, 1], [0.0, 1.0]])
def test_to_numeric_mends_a_column_of_text_or_objects(column):
    assert metrics.f1_score(pd.to_numeric(pd.Series(column, dtype=object)), [0, 1]) == 1


def test_roc_auc_takes_the_named_class_as_positive_in_a_plain_list(quoted):
    truth = eval(quoted(24, "np.array("), {"np": np, "y_true": ["infected", "well"]})
    assert metrics.roc_auc_score(truth, [0.9, 0.1]) == 1


def test_the_split_by_time_holds_for_shuffled_rows_from_several_years(cure, names_in):
    payments = names_in("09")["payments"]
    earlier = payments.assign(date=payments.date - pd.Timedelta(days=365))
    payments = pd.concat([payments, earlier]).sample(frac=1, random_state=0)
    names = cure(25, payments=payments, detector=GaussianNB())
    assert names["past"].date.max() < names["future"].date.min()
    assert len(names["past"]) + len(names["future"]) == len(payments)


def test_the_split_by_time_forgets_what_the_model_learnt_from_the_random_split(
    cure, names_in, capsys
):
    train = names_in("09")["train"]
    forest = RandomForestClassifier(3, warm_start=True, random_state=0)
    cure(25, detector=forest.fit(train[["amount"]], train.fraud))
    assert printed_numbers(capsys)[0] < 0.1


def test_the_split_by_time_refuses_a_missing_date(cure, names_in):
    payments = names_in("09")["payments"]
    with pytest.raises(AssertionError, match="no date"):
        cure(25, payments=payments.assign(date=payments.date.shift()))


def test_the_split_by_time_refuses_dates_that_are_text(cure, names_in):
    with pytest.raises(TypeError, match=r"Timestamp|Invalid comparison"):
        cure(25, payments=names_in("09")["payments"].assign(date="31/01/2025"))


@pytest.mark.parametrize("seed", range(1, 4))
class TestOtherSeeds:
    def test_leakage_gives_a_high_accuracy_and_new_patients_about_one_half(self, reseeded, seed):
        leaked, fair = reseeded(16, seed)
        assert leaked > 0.9
        assert fair == pytest.approx(0.5, abs=0.15)

    def test_a_simpler_tree_beats_the_overfitted_one(self, reseeded, seed):
        training, test, simpler = reseeded(17, seed)
        assert training == 1 > simpler > test

    def test_point_adjustment_flatters_a_random_detector(self, reseeded, seed):
        plain, adjusted = reseeded(22, seed)
        assert plain < 0.1
        assert adjusted > 0.7

    def test_a_random_split_hides_drift(self, reseeded, seed):
        at_random, by_time = reseeded(25, seed)
        assert at_random > 0.9
        assert by_time < 0.1
