import pytest

from helpers import ConfusionMatrix, Report, second_look


def findings(cells, **options):
    matrix = ConfusionMatrix(cells, list("abc")[: len(cells)])
    return second_look(Report(matrix, zero_division=0, **options))


def test_a_sound_report_is_cleared_with_a_caution():
    assert findings([[90, 10], [3, 27]]) == (
        "None of the usual warning signs. Counts cannot reveal leakage or a biased sample."
    )


def test_a_model_that_always_gives_the_largest_class_shows_four_signs():
    assert findings([[98, 0], [2, 0]]).splitlines() == [
        "The model never predicts 'b', so it misses every such case.",
        "Support is under 30 for 'b'. One case moves such a score a lot, so quote an interval.",
        "Accuracy is 98/100 = 0.98. Always answering the largest class (98 cases) "
        "does at least as well: 98/100 = 0.98.",
        "Weighted F1 (0.97) is far above macro F1 (0.49). "
        "The large classes are hiding poor scores on small ones.",
    ]


@pytest.mark.parametrize(
    "sign, shows, does_not_show",
    [
        ("never predicts 'b'", [[50, 0], [50, 0]], [[49, 1], [50, 0]]),
        ("No case really is 'b'", [[50, 1], [0, 0]], [[50, 1], [1, 0]]),
        ("misses most cases of 'b'", [[90, 1], [21, 19]], [[90, 1], [20, 20]]),
        ("predictions of 'b' are wrong", [[90, 41], [0, 40]], [[90, 40], [0, 40]]),
        ("no mistakes", [[90, 0], [0, 40]], [[90, 1], [0, 40]]),
        ("Support is under 30 for 'b'", [[90, 10], [3, 26]], [[90, 10], [3, 27]]),
        ("largest class (60 cases)", [[30, 30], [10, 30]], [[30, 30], [9, 31]]),
        ("far above macro", [[190, 10], [10, 20]], [[190, 10], [9, 21]]),
    ],
)
def test_each_sign_shows_on_one_side_of_its_boundary(sign, shows, does_not_show):
    assert sign in findings(shows)
    assert sign not in findings(does_not_show)


def test_a_class_with_no_cases_is_reported_once():
    assert findings([[50, 0], [0, 50]], labels=["a", "b", "c"]).count("'c'") == 1


def test_macro_far_above_weighted_is_not_called_hiding():
    assert "hiding" not in findings([[30, 0, 0], [0, 30, 0], [0, 900, 100]], labels=["a", "c"])


def test_a_matrix_is_not_a_report(people):
    with pytest.raises(ValueError, match=r"not a ConfusionMatrix. Make one with Report\(matrix\)"):
        second_look(people)
