"""Chapter 16's own cells, against scikit-learn and on what a reader would bring."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

LABELS = ["ball", "cat", "dog", "sofa", "tree"]


@pytest.fixture(scope="module")
def names(names_in):
    return names_in("16")


def random_sets(random, labels):
    return [{label for label in labels if random.rand() < 0.3} for _ in range(30)]


def overlap(truth, predicted):
    return len(truth & predicted), len(predicted - truth), len(truth - predicted)


@pytest.mark.parametrize("labels", [LABELS, [-1, 0, 2, 10, 33]], ids=["text", "numbers"])
@pytest.mark.parametrize("seed", range(3))
def test_counting_overlaps_gives_scikit_learns_report(names, labels, seed):
    random, f1 = np.random.RandomState(seed), names["f1"]
    # The last label is only ever predicted, and one case has two empty sets.
    truths = [*random_sets(random, labels[:-1]), set()]
    answers = [*random_sets(random, labels), set()]
    column = pd.Series(answers, index=random.permutation(len(answers)))
    y_true, y_pred, columns = names["as_tables"](truths, column)
    assert columns == [str(label) for label in labels]
    report = metrics.classification_report(
        y_true, y_pred, target_names=columns, zero_division=0, output_dict=True
    )

    counts = [overlap(*pair) for pair in zip(truths, answers, strict=True)]
    each = pd.Series([f1(*row) for row in counts])
    assert report["samples avg"]["f1-score"] == pytest.approx(each.fillna(0).mean())
    assert report["micro avg"]["f1-score"] == pytest.approx(f1(*np.sum(counts, axis=0)))
    matrices = metrics.multilabel_confusion_matrix(y_true, y_pred)
    for label, [[_, fp], [fn, tp]] in zip(labels, matrices, strict=True):
        cases = [{k for k, one in enumerate(sets) if label in one} for sets in (truths, answers)]
        assert overlap(*cases) == (tp, fp, fn)
        assert report[str(label)]["f1-score"] == pytest.approx(f1(tp, fp, fn))


@pytest.mark.parametrize("case", ["cat", "cat, dog", [0, 1, 1], {"cat": 0.1}, None, np.nan])
def test_a_case_that_is_not_a_set_is_refused(names, case):
    with pytest.raises(ValueError, match="a set of labels"):
        names["as_tables"]([{"cat", "dog"}], [case])


def test_one_label_is_refused_because_its_micro_f1_would_be_accuracy(names):
    assert metrics.f1_score([[1], [0]], [[0], [0]], average="micro") == 0.5
    with pytest.raises(ValueError, match="two or more labels"):
        names["as_tables"]([{"cat"}, set()], [set(), set()])


def test_the_counts_that_only_the_prose_gives(names):
    assert np.sum([overlap(*photo) for photo in names["photos"]], axis=0).tolist() == [13, 5, 4]
    assert np.bincount(names["full_true"].ravel().astype(int)).tolist() == [283, 17]


def test_unused_labels_raise_per_label_accuracy_and_lower_macro_f1(names):
    def measure(y_true, y_pred):
        f1s = [
            metrics.f1_score(y_true, y_pred, average=average, zero_division=0)
            for average in ("micro", "macro")
        ]
        return [metrics.accuracy_score(y_true, y_pred), (y_true == y_pred).mean(), *f1s]

    few, many = (measure(names[f"{table}_true"], names[f"{table}_pred"]) for table in ("y", "full"))
    assert np.sign(np.subtract(many, few)).tolist() == [0, 1, 0, -1]


@pytest.mark.parametrize("shape", [(9,), (5, 7), (3, 4, 5)])
@pytest.mark.parametrize("kind", [bool, np.uint8, float])
def test_dice_and_iou_agree_with_scikit_learn(names, shape, kind):
    truth, predicted = (np.random.RandomState(1).rand(2, *shape) < 0.5).astype(kind)
    tp, fp, fn = names["count_pixels"](truth, predicted.tolist())
    flat = truth.ravel(), predicted.ravel()
    assert metrics.confusion_matrix(*flat).ravel()[1:].tolist() == [fp, fn, tp]
    iou = metrics.jaccard_score(*flat)
    assert names["f1"](tp, fp, fn) == pytest.approx(metrics.f1_score(*flat))
    assert names["f1"](tp, fp, fn) == pytest.approx(2 * iou / (1 + iou))


def test_counts_do_not_overflow_a_masks_own_type(names):
    mask = np.ones((20, 20), dtype=np.uint8)
    assert names["count_pixels"](mask, mask) == (400, 0, 0)


@pytest.mark.parametrize("values", [[0, 255], [0.1, 0.9], [1, 2], [-1, 1], [np.nan, 1]])
def test_a_mask_of_other_values_is_refused(names, values):
    for masks in [(values, [False, True]), ([False, True], values)]:
        with pytest.raises(ValueError, match="True or False"):
            names["count_pixels"](*masks)


@pytest.mark.parametrize("shape", [(4, 4, 1), (1, 4), (2, 8)])
def test_masks_of_different_shapes_are_refused_and_not_broadcast(names, shape):
    with pytest.raises(ValueError, match="same shape"):
        names["count_pixels"](np.ones((4, 4)), np.ones(shape))


def test_dice_is_undefined_only_when_both_masks_are_empty(names):
    empty, full = np.zeros((2, 2)), np.ones((2, 2))
    pairs = [(empty, empty), (empty, full), (full, empty)]
    dice = [names["f1"](*names["count_pixels"](*pair)) for pair in pairs]
    assert dice == pytest.approx([np.nan, 0, 0], nan_ok=True)


def test_token_f1_is_scikit_learns_f1_once_repeated_words_are_numbered(names):
    random = np.random.RandomState(0)
    for _ in range(25):
        texts = [random.choice(LABELS, random.randint(1, 9)).tolist() for _ in range(2)]
        rows = [[text.count(word) > n for word in LABELS for n in range(8)] for text in texts]
        reference, answer = map(" ".join, texts)
        assert names["token_f1"]([reference], answer) == pytest.approx(metrics.f1_score(*rows))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cat's  theatre,\nan $8 seat!", "cats theatre 8 seat"),
        ("“Café”", "café"),
        ("「東京タワー」は３３３ｍ。", "東 京 タ ワ ー は 333m"),
        ("ｶﾞｽ", "ガ ス"),
        ("ビタミンA", "ビ タ ミ ン a"),  # this A is not an article
        ("二〇〇〇年", "二 〇 〇 〇 年"),
        ("서울 특별시", "서울 특별시"),
        ("नई दिल्ली।", "नई दिल्ली"),
        ("ไทย", "ไ ท ย"),
    ],
)
def test_tokens_in_several_scripts(names, text, expected):
    assert names["tokens"](text) == Counter(expected.split())


@pytest.mark.parametrize(
    ("references", "answer", "expected"),
    [
        (["Rome", "in Paris", "Paris"], "paris", 1),
        ([], "", 1),
        ([""], "", 1),
        ([], "Paris", 0),
        (["Paris"], "", 0),
        (["A"], "a.", 1),
        (["A"], "", 0),
        (["A"], "B", 0),
        (["+"], "+", 1),
        (["+"], "-", 0),
        (["+"], "", 0),
        (["Paris", ""], "", 0),  # a blank that only pads the list
        ([" ", "Paris"], "Paris", 1),
    ],
)
def test_token_f1_of_several_references_and_of_empty_answers(names, references, answer, expected):
    assert names["token_f1"](references, answer) == expected


@pytest.mark.parametrize("references", ["Paris", {"text": ["Paris"]}, None])
def test_references_that_are_not_a_list_are_refused(names, references):
    with pytest.raises(ValueError, match="list of references"):
        names["token_f1"](references, "Paris")
