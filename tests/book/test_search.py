"""Questions put to the real book, on a phone, from disk."""

import re

import pytest
from article import parse
from playwright.sync_api import expect

# A query, the address of its first result, and words of the answer that the result shows.
ANSWERS = [
    ("what is precision", "glossary.*#term-Precision$", r"TP / \(TP \+ FP\)"),
    ("precison vs recall", "/02-", "predicted.*real|real.*predicted"),
    ("how to calculate f1", "/01-", r"2 ?PR / \(P \+ R\)"),
    ("what does support mean", "#term-Support$|/04-", "cases.*really"),
    ("type 1 error", "glossary.*#term-False-positive-FP$", "predicted positive.*really negative"),
    ("how to improve recall", "/12-", "threshold"),
]
JAPANESE_ANSWERS = {
    "適合率 再現率 違い": "notebooks/02-three-infection-tests",
    "F1スコア 目安": "notebooks/12-is-it-good",
    "閾値 決め方": "notebooks/06-thresholds",
}


@pytest.fixture
def ask(visit):
    """Types a query, and gives the first result."""
    page = visit("search", width=390)

    def first_result(query):
        page.locator(".bd-search-container input").fill(query)
        return page.locator("#search-results li").first

    return first_result


def test_a_question_puts_its_answer_first(ask):
    for query, address, answer in ANSWERS:
        first = ask(query)
        expect(first.locator("a"), query).to_have_attribute("href", re.compile(address))
        expect(first.locator("p"), query).to_contain_text(re.compile(answer))
        expect(first, query).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("bootstrapping", "Bootstrap"),
        ("confusoin matrix", "Confusion matrix"),
        ("fall out", "False positive rate"),
    ],
    ids=["stem", "slip", "synonym"],
)
def test_the_page_marks_its_own_words_for_the_query(ask, query, marked):
    first = ask(query)
    first.click()
    mark = first.page.locator("article mark.found").first
    expect(mark).to_have_text(re.compile(f"^{marked}$", re.IGNORECASE))
    expect(mark).to_be_in_viewport()


def test_the_reader_is_told_of_a_correction(ask):
    status = ask("treshold").page.get_by_role("status")
    expect(status).to_contain_text("“threshold” instead of “treshold”")


def test_only_the_search_page_loads_the_search_library(site):
    pages = [
        path for path in site.rglob("*.html") if "_static/search.js" in path.read_text("utf-8")
    ]
    assert {path.name for path in pages} == {"search.html"}
    bundles = {
        name: (site / f"_static/{name}.js").read_text("utf-8") for name in ("book", "search")
    }
    assert [name for name, code in bundles.items() if "MiniSearch" in code] == ["search"]
    assert re.search("MIT License.*Luca Ongaro.*MIT License.*Titus Wormer", bundles["search"], re.S)


def test_back_returns_to_the_same_place_in_the_results(ask):
    page = ask("threshold").page
    page.get_by_role("button", name="Show more").click()
    results = page.locator("#search-results li")
    with page.expect_navigation():
        results.nth(30).click()
    page.go_back()
    expect(results).to_have_count(40)
    expect(results.nth(30)).to_be_in_viewport()


def test_a_pasted_error_opens_its_cure(ask):
    first = ask("ValueError: Target is multiclass but average='binary'")
    first.click()
    expect(first.page.locator("#puzzle-4 ~ .solution[open]")).to_be_visible()


def test_a_japanese_question_opens_the_chapter_that_answers_it(visit, needs_translation):
    needs_translation("book/glossary", *JAPANESE_ANSWERS.values())
    page = visit("ja/search", width=390)
    first = page.locator("#search-results a").first
    for query, chapter in JAPANESE_ANSWERS.items():
        page.locator(".bd-search-container input").fill(query)
        expect(first, query).to_have_attribute("href", re.compile(f"^{chapter}"))


def test_the_japanese_glossary_and_index_are_in_kana_order(site, needs_translation):
    needs_translation("book/glossary")
    terms = ["あ行", "ウィルソンの信頼区間", "か行", "偽陽性", "再現率", "適合率", "ROC曲線"]
    for name, selector in [("book/glossary", ".kana-row, dt"), ("genindex", "h2, li")]:
        article = parse((site / f"ja/{name}.html").read_text("utf-8")).select_one("article")
        shown = [next(tag.stripped_strings) for tag in article.select(selector)]
        assert [term for term in shown if term in terms] == terms, name
