"""What is taken to be independent."""

import numpy as np
import pandas as pd
import pytest

from precision_recall_book.assess import assess
from tests.assess.tables import counted

CASES = counted(60, 20, 20, 100)
ROWS = np.arange(200)


def group(options=None, **columns):
    result = assess(CASES.assign(**columns), **options or {}).to_dict()
    return result["group"], result["groups_judged"]


@pytest.mark.parametrize(
    "name",
    [
        "customer_id",
        "patient",
        "users",
        "Patient ID",
        "userId",
        "id",
        "email",
        "患者ID",
        "store_id",
    ],
)
def test_a_repeating_column_with_a_usual_name_is_a_group(name):
    assert group(**{name: ROWS // 5}) == (name, 40)


@pytest.mark.parametrize("name", ["country", "paid", "class_id", "fold_id"])
def test_other_repeating_columns_are_not(name):
    assert group(**{name: ROWS // 5}) == (None, None)


def test_an_id_is_a_group_only_if_it_repeats():
    assert group({"id": "ticket"}, ticket=ROWS) == (None, None)
    assert group({"id": "ticket"}, ticket=ROWS // 2) == ("ticket", 100)


def test_the_user_can_name_another_group_or_none():
    columns = {"customer_id": ROWS // 5, "ward": ROWS % 10}
    assert group({"group": "ward"}, **columns) == ("ward", 10)
    assert group({"group": "none"}, **columns) == (None, None)


def test_of_nested_columns_the_widest_is_the_group():
    assert group(session_id=ROWS // 2, user_id=ROWS // 10) == ("user_id", 20)


def test_crossed_columns_are_asked_about():
    with pytest.raises(ValueError, match="group='speaker' or group='document'"):
        group(speaker=ROWS % 11, document=ROWS // 10)


def test_a_few_values_that_are_named_as_segments_are_not_groups():
    assert group({"segment": "subject"}, subject=ROWS % 3) == (None, None)
    assert group({"segment": "subject"}, subject=ROWS % 30) == ("subject", 30)


def test_stray_spaces_do_not_divide_a_group():
    assert group(user=[f"u{row // 5}" + " " * (row % 2) for row in ROWS]) == ("user", 40)


@pytest.mark.parametrize("gap", ["", "NULL", None])
def test_a_row_with_no_group_is_refused_by_its_place(gap):
    with pytest.raises(ValueError, match="Position 199, column 'user'.*which group"):
        group(user=[*(f"u{row // 5}" for row in ROWS[1:]), gap])


def test_copies_of_a_groups_rows_do_not_narrow_the_interval(mail):
    cases = mail.assign(user=mail.index % 100)
    once, often = (
        assess(pd.concat([cases] * times), predicted="weak").to_dict()["models"]["weak"]["accuracy"]
        for times in (1, 10)
    )
    assert often == pytest.approx(once, abs=0.0005)


def test_a_group_of_copies_is_worth_about_one_case():
    cases = counted(9, 3, 2, 26).assign(user=range(40))
    once, often = (
        assess(pd.concat([cases] * times), positive="fraud").to_dict()["models"]["predicted"]
        for times in (1, 3)
    )
    assert often["recall"] == pytest.approx(once["recall"], abs=0.06)


def test_the_summary_says_what_is_independent():
    assert "each taken to be independent" in assess(CASES)._repr_html_()
    assert "40 groups, one for each “user”" in assess(CASES.assign(user=ROWS // 5))._repr_html_()


@pytest.mark.parametrize("metric", ["recall", "precision"])
def test_a_class_has_the_headlines_interval_though_some_groups_lack_it(metric):
    result = assess(CASES.assign(user=ROWS // 5), positive="fraud").to_dict()
    in_table = result["classes"]["predicted"]["fraud"][metric]
    assert in_table == pytest.approx(result["models"]["predicted"][metric])
