"""The book's own examples have Japanese names in its widgets. A reader's labels keep theirs."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from translation.book import Book

SENTENCES = Book(Path(__file__).parents[2]).sentences
REPORT_HEADINGS = {
    "precision",
    "recall",
    "score",
    "support",
    "accuracy",
    "macro",
    "weighted",
    "avg",
}


@pytest.mark.parametrize(
    ("part", "widget", "words"),
    [
        ("book/intro", ".first-report", "猫の適合率"),
        ("notebooks/02-three-infection-tests", ".be-the-test", "非感染"),
        ("notebooks/03-which-class-is-positive", ".explorer", "病気の適合率"),
        ("notebooks/06-thresholds", ".threshold-slider .side-by-side", "実際は感染"),
    ],
)
def test_a_widget_names_the_classes_in_japanese(visit, needs_translation, part, widget, words):
    needs_translation(part, *SENTENCES)
    found = visit(f"ja/{part}").locator(widget)
    expect(found).to_contain_text(words)
    text = found.inner_text()
    assert set(re.findall(r"[a-z]{3,}", text)) <= REPORT_HEADINGS
    assert "。 " not in text


def test_only_the_examples_of_read_your_report_are_translated(visit, needs_translation):
    needs_translation(*SENTENCES)
    reader = visit("ja/book/read-your-report").locator(".reader")
    classes = reader.locator(".report tbody th")
    reader.get_by_role("button", name="第1章の混同行列で試す").click()
    expect(classes).to_contain_text(["健康", "病気"])
    reader.get_by_role("button", name="2列のデータで試す").click()
    expect(classes).to_contain_text(["キツネ", "犬", "猫"])
    reader.locator("textarea").first.fill("truth,predicted\nhealthy,sick\nsick,sick")
    reader.get_by_role("button", name="説明する").click()
    expect(classes).to_contain_text(["healthy", "sick"])
