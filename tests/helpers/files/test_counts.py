"""A row of a table of counts stands for several cases."""

import textwrap

import pandas as pd
import pytest

from helpers import ConfusionMatrix
from tests.helpers.tables import COUNTED

pytestmark = pytest.mark.filterwarnings("error")


def pairs(cases):
    return cases[["truth", "predicted"]].to_numpy().tolist()


@pytest.mark.parametrize("name", ["count", "weight", "sample_weight", "Freq"])
def test_weights_get_a_warning_unless_they_are_kept(read, name):
    text = f"truth,predicted,{name}\na,a,0.2\na,b,3.5\nb,b,1\n"
    with pytest.warns(UserWarning, match=f"'{name}' may hold weights.*sample_weight="):
        read(text)
    assert list(read(text, keep=[name])[name]) == ["0.2", "3.5", "1"]


def test_scores_and_kept_columns_are_repeated_with_their_row(read):
    cases = read(
        "y,pred,p,site,m\na,a,0.9,x,2\nc,c,,y,0\nb,a,0.6,z,1\n", count="m", score="p", keep="site"
    )
    expected = {"truth": list("aab"), "predicted": list("aaa"), "score": [0.9, 0.9, 0.6]}
    pd.testing.assert_frame_equal(cases, pd.DataFrame(expected | {"site": list("xxz")}))


def test_a_label_with_no_cases_does_not_turn_numbers_into_text(read):
    assert pairs(read("y,pred,n\nother,1,0\n1,1,2\n")) == [[1, 1], [1, 1]]


def test_counts_may_reach_the_limit_but_not_pass_it(read, monkeypatch):
    monkeypatch.setattr("helpers._files.predictions.MAX_LINES", 28)
    assert len(read(COUNTED)) == 28
    with pytest.raises(ValueError, match="add up to 29 cases"):
        read(COUNTED + "b,a,1\n")


@pytest.mark.parametrize("options, key", [({}, "count"), ({"truth": 0, "predicted": 1}, 2)])
def test_the_recipe_for_too_many_cases_works(read, options, key):
    text = "kind,pred,count\n" * (not options) + 'b,b,"7,000,000,000"\nb,a,3.0\na,a,0\na,b,5\n'
    with pytest.raises(ValueError, match="7,000,000,008 cases") as caught:
        read(text, count=key, **options)
    advice, _, recipe = str(caught.value).partition("\n")
    assert f"column {key} in keep=" in advice
    names = {"rows": read(text, keep=key, **options), "ConfusionMatrix": ConfusionMatrix}
    exec(textwrap.dedent(recipe), names)
    assert names["matrix"] == ConfusionMatrix([[0, 5], [3, 7_000_000_000]], ["a", "b"])
