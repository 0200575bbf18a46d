"""The summary and the workbook, with names that are hard to keep as text."""

import json
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from precision_recall_book.assess import assess
from tests.assess.tables import counted

pytestmark = pytest.mark.filterwarnings("error")

AWKWARD = [
    "<script>x</script>",
    "$5 to $10",
    "=1+1",
    "{{ 7 * 7 }}",
    "適合率",
    "a\uffffb",
    "long" * 99,
]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    rows, folder = np.arange(140), tmp_path_factory.mktemp("awkward")
    names = np.array(AWKWARD)
    cases = pd.DataFrame({"id": [f"secret{row}" for row in rows], "truth": names[rows % 7]})
    cases["<b>old"], cases["=new&"], cases["<i>"] = (
        names[rows % 14 // 2],
        cases.truth,
        names[rows // 20],
    )
    return assess(cases, predicted=["<b>old", "=new&"], segment="<i>").save(folder)


def rows_of(path):
    return list(load_workbook(path).active.iter_rows(values_only=True))


def test_names_stay_text_in_a_summary_with_one_chart_and_no_ids(awkward):
    html = awkward[1].read_text(encoding="utf-8")
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("script, i, link, a") and "secret" not in html
    assert {*AWKWARD[:5], "<b>old"} <= {cell.get_text() for cell in page.select("th")}
    (chart,) = page.select("svg")
    assert "← <b>old better" in chart.stripped_strings


def test_the_detail_is_folded_under_a_short_opening(mail):
    result = assess(mail, score=["p_weak", "p_strong"], positive="spam", goal="recall=0.9")
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    assert len(page.select(".answer p")) == 3
    assert page.select("table") == page.select("details:not([open]) table") != []


@pytest.mark.slow
def test_the_summary_fits_a_phone_and_is_accessible(awkward, browser):
    page = browser.new_page(viewport={"width": 340, "height": 700})
    page.goto(awkward[1].as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("document.querySelector('svg').getBBox().width") < 340
    assert not Axe().run(page).response["violations"]


def test_the_workbook_lists_each_mistake_with_its_line_and_id_as_written(tmp_path):
    ids = ["007", "=1+1", "#N/A", "1E5", "2026-01-02", "+44 1", "9" * 30]
    lines = ["id,truth,predicted", "0,a,a", *(f"{text},b,a" for text in ids)]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    workbook, *_ = assess(tmp_path / "a.csv").save(tmp_path)
    assert rows_of(workbook)[1:] == [(line, text, "b", "a") for line, text in enumerate(ids, 3)]
    assert {cell.data_type for cell in load_workbook(workbook).active["B"]} == {"s"}


def test_no_character_makes_the_workbook_unreadable(tmp_path):
    texts = ["a\x00\x0bb", "\ufffe\uffff", "\ud800", "😀" * 20_000, "_x0041_", "two\nlines"]
    records = [{"truth": "a", "predicted": "b", "te\uffffxt": text} for text in texts]
    records.append({"truth": "b", "predicted": "\udc00"})
    (tmp_path / "a.json").write_text(json.dumps(records))
    workbook, _, results = assess(tmp_path / "a.json", id="te\uffffxt").save(tmp_path)
    with ZipFile(workbook) as archive:
        parts = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist()]
    assert any("_x005F_x0041_" in part.itertext() for part in parts)
    kept = [row[1] for row in rows_of(workbook)[1:]]
    assert kept[:4] == ["a��b", "��", "�", "😀" * 16_383] and kept[5] == "two\nlines"
    assert "\udc00" in json.loads(results.read_bytes())["classes"]["predicted"]


def test_with_two_models_the_workbook_says_which_is_wrong(tmp_path):
    cases = pd.DataFrame({"truth": list("aabb"), "one": list("abaa"), "two": list("bbba")})
    workbook, *_ = assess(cases, predicted=["one", "two"]).save(tmp_path)
    assert [row[-1] for row in rows_of(workbook)[1:]] == ["two", "one, two", "one", "one, two"]


def test_too_many_mistakes_give_an_even_sample_that_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("precision_recall_book.assess.workbook.MOST_ROWS", 10)
    workbook, *_ = assess(counted(1, 50, 50, 1)).save(tmp_path)
    assert load_workbook(workbook).sheetnames == ["10 of 100"]
    assert [row[1] for row in rows_of(workbook)[1:]] == ["fraud"] * 5 + ["ok"] * 5


def test_a_workbook_is_replaced_only_until_somebody_has_saved_notes_in_it(tmp_path):
    assess(counted(1, 0, 0, 1), out=tmp_path)
    workbook, *_ = assess(counted(1, 1, 1, 1)).save(tmp_path)
    book = load_workbook(workbook)
    book.active["F2"] = "my note"
    book.save(workbook)
    with pytest.raises(ValueError, match="may hold your notes"):
        assess(counted(1, 1, 1, 1), out=tmp_path)
    assert rows_of(workbook)[1][5] == "my note"


def test_ten_thousand_classes_get_a_short_summary():
    truth = np.arange(30_000) % 10_000
    cases = pd.DataFrame({"truth": truth, "predicted": np.where(truth % 7, truth, 0)})
    result = assess(cases)
    html = result._repr_html_()
    assert "the 100 weakest of 10,000 classes" in html and "the commonest mistakes" in html
    assert len(html) < 50_000 and len(result.to_dict()["classes"]["predicted"]) == 10_000
