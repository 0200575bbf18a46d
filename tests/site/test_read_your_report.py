"""The page where a reader pastes a report or types a matrix."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import classification_report

from helpers import ConfusionMatrix, Report
from helpers.examples import iris_predictions

FLOWERS = iris_predictions()
IRIS = classification_report(FLOWERS.truth, FLOWERS.predicted)
IRIS_COUNTS = [
    ["setosa", "16", "0", "0"],
    ["versicolor", "17", "0", "1"],
    ["virginica", "11", "1", "0"],
]
OLD_IRIS = IRIS[: IRIS.index("    accuracy")] + "avg / total  0.98  0.98  0.98  45\n"


class Form:
    def __init__(self, page, kind):
        self.page, self.box = page, page.locator(f"#{kind}-form")
        self.problem = self.box.locator("> .problem")
        self.overview = self.box.locator(".overview")
        self.working = self.box.locator(".working")

    def submit(self, text):
        self.box.locator("textarea").evaluate("(box, text) => box.value = text", text)
        self.box.locator(".explain").press("Enter")

    def select(self, name):
        self.box.get_by_role("button", name=name).last.click()

    def table(self, kind):
        return self.box.locator(f".{kind} tbody tr").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )


@pytest.fixture
def page(visit):
    return visit("book/read-your-report")


@pytest.fixture
def paste(page):
    return Form(page, "report")


@pytest.fixture
def typed(page):
    return Form(page, "matrix")


def report_text(cells, names=None, **options):
    return str(Report(ConfusionMatrix(cells, names or range(len(cells))), **options))


def test_the_example_is_scikit_learns_iris_report_and_its_counts_are_recovered(paste):
    paste.select("Try the iris report")
    expect(paste.box.locator("textarea")).to_have_value(IRIS.rstrip())
    assert paste.table("recovered") == IRIS_COUNTS
    expect(paste.overview).to_contain_text("every TP, FP and FN below is exact")
    expect(paste.working).to_contain_text("11/12 ≈ 0.92")
    expect(paste.box.locator(".recovered [data-outcome=fp]")).to_have_text(["1"])
    expect(paste.box.locator(".matrix")).to_have_count(0)


def test_every_way_of_copying_the_report_gives_the_same_counts(paste):
    copies = {
        "collapsed spaces": re.sub(" +", " ", IRIS),
        "one line": " ".join(IRIS.split()),
        "tabs": re.sub("  +", "\t", IRIS),
        "no-break spaces": IRIS.replace(" ", "\xa0"),
        "Windows": "\ufeff" + IRIS.replace("\n", "\r\n"),
        "not printed": repr(IRIS),
        "no header": IRIS.split("\n", 1)[1],
        "printed after a label": f"Report: {IRIS}",
        "in a code fence": f"```\n{IRIS}```",
        "from a terminal": f"\x1b[32m{IRIS}\x1b[0m",
        "avg / total": OLD_IRIS,
        "avg / total on one line": " ".join(OLD_IRIS.split()),
        **{
            f"digits={digits}": classification_report(*FLOWERS.to_numpy().T, digits=digits)
            for digits in (3, 4, 20, 120)
        },
    }
    for name, text in copies.items():
        paste.submit(text)
        assert paste.table("recovered") == IRIS_COUNTS, name
        expect(paste.overview).not_to_contain_text("Left out")


def test_lines_around_the_report_are_named_as_left_out(paste):
    paste.submit(f"Test results\n{IRIS}Done in 3 s")
    assert paste.table("recovered") == IRIS_COUNTS
    expect(paste.overview).to_contain_text("lines 1, 11.")


@pytest.mark.parametrize(
    "names",
    [
        ["very good", "適合 率", "جيد"],
        ["0.50", "1", "size 0.25 12"],
        ["macro avg", "weighted avg", "accuracy"],
        ["nan", "__proto__", "precision"],
        ["<b>bold</b>", "<img src=x>", "a &amp; $b$"],
    ],
)
def test_class_names_stay_as_they_were_written(paste, names):
    paste.submit(report_text([[16, 0, 0], [0, 17, 1], [0, 0, 11]], names))
    assert paste.table("recovered") == [
        [n, *row[1:]] for n, row in zip(names, IRIS_COUNTS, strict=True)
    ]
    expect(paste.working).to_contain_text(f"predicted {names[2]} for 12 cases")
    expect(paste.box.locator("b, img")).to_have_count(0)


def test_micro_avg_pools_the_counts_of_the_listed_classes(paste):
    paste.submit(classification_report([0, 0, 1, 2], [0, 1, 1, 1], labels=[1, 2], zero_division=0))
    assert paste.table("recovered") == [["1", "1", "2", "0"], ["2", "0", "0", "1"]]
    paste.select("micro avg precision")
    expect(paste.working).to_contain_text("1/3 ≈ 0.33")


def test_a_multilabel_report_explains_samples_avg(paste):
    paste.submit(classification_report([[1, 1], [0, 1], [1, 0]], [[1, 0], [1, 1], [1, 0]]))
    assert paste.table("recovered") == [["0", "2", "1", "0"], ["1", "1", "0", "1"]]
    paste.select("samples avg recall")
    expect(paste.working).to_contain_text("averaged over the cases")


def test_nan_is_left_out_of_an_average(paste):
    paste.submit(classification_report([0, 0, 1, 2], [0, 0, 1, 1], zero_division=np.nan))
    paste.select("macro avg precision")
    expect(paste.working).to_contain_text("(2/2 + 1/2) / 2 = 0.75")


@pytest.mark.parametrize("weights", [[0.1, 0.2, 1], [0.5, 1.5, 1]])
def test_sample_weights_have_no_counts_to_recover(paste, weights):
    paste.submit(classification_report([0, 0, 1], [0, 1, 1], sample_weight=weights))
    expect(paste.overview).to_contain_text("the cases have weights")
    assert paste.table("recovered") == [["0", "?", "?", "?"], ["1", "?", "?", "?"]]


def test_a_report_with_every_prediction_wrong_is_not_taken_for_weights(paste):
    paste.submit(classification_report([0, 0, 1], [1, 1, 0]))
    assert paste.table("recovered") == [["0", "0", "1", "2"], ["1", "0", "2", "1"]]


def test_when_rounding_hides_the_counts_the_page_says_so(paste):
    paste.submit(report_text([[9000, 1000], [1000, 9000]]))
    expect(paste.overview).to_contain_text("Rounding hides the exact counts for 0, 1")
    assert re.fullmatch(r"89\d\d to 90\d\d", paste.table("recovered")[0][1])
    expect(paste.working).to_contain_text("right about 90% of the time")
    paste.select("weighted avg recall")
    expect(paste.working).to_contain_text("(10000 × 0.90 + 10000 × 0.90) / 20000 ≈ 0.90")


def test_figures_that_no_counts_can_give_are_named_by_line(paste):
    for wrong, line in [
        (IRIS.replace("0.94", "0.91"), 4),
        (IRIS.replace("       0.98        45", "       0.50        45", 1), 7),
        (IRIS.replace("macro avg       0.97", "macro avg       0.50"), 8),
    ]:
        paste.submit(wrong)
        expect(paste.overview).to_contain_text(re.compile(f"Line {line} .* does not fit"))
        assert paste.table("recovered")[0] == ["setosa", "?", "?", "?"]


def test_warning_signs_get_a_second_look(paste):
    for cells, signs in [
        ([[98, 0], [2, 0]], ["every case of spam", "under 30", "as well: 0.98", "far above macro"]),
        ([[30, 70], [40, 100]], ["misses most cases of ham", "predictions of ham", "as well"]),
        ([[50, 0], [0, 50]], ["no mistakes"]),
        ([[90, 10], [5, 95]], []),
    ]:
        paste.submit(report_text(cells, ["ham", "spam"], zero_division=0))
        expect(paste.box.locator("li")).to_have_text([re.compile(sign) for sign in signs])


def test_anything_else_gets_a_message_that_names_the_line(paste):
    lines = IRIS.splitlines()
    for text, message in [
        (" \n", "The box is empty"),
        ("\nDear reader", "Line 2 .*not a row"),
        ("[[16 0]\n [1 17]]", "Line 1 .*not a row"),
        (lines[0], "Line 1 .*not complete"),
        ("\n".join(lines[:-1]), "Line 8 .*not complete"),
        ("\n".join(lines[6:]), "Line 1 .*no class rows"),
        ("\n".join(lines[:3] + lines[4:]), "Line 6 .*add up to 27"),
        (IRIS.rstrip()[:-1], "Line 9 .*support of 4,"),
        (IRIS.replace("0.94", "1.94"), "Line 4 .*not a row"),
        (IRIS.replace("0.94", "0,94"), "Line 4 .*not a row"),
        (IRIS.replace("0.94", ""), "Line 4 .*not a row"),
        (IRIS.replace("0.94", "0.944"), "Line 4 .*decimal places"),
        (IRIS.replace("accuracy", "accuracy 0.98 0.98"), "Line 7 .*one score and a support"),
        (IRIS.replace("16", "9" * 400), "Line 3 .*too large"),
        ("x" * 3_000, "Line 1 .*too long"),
        ("a 1.00 1.00 1.00 5\n" * 1_100, "Line 1001 .*limit of 1,000 classes"),
    ]:
        paste.submit(IRIS)
        paste.submit(text)
        expect(paste.problem).to_contain_text(re.compile(message))
        expect(paste.box.locator(".explorer")).to_have_count(0)


@pytest.mark.parametrize(("character", "size"), [("x", 2_000_000), ("\n", 20_000)])
def test_a_huge_paste_is_refused_before_it_reaches_the_box(paste, character, size):
    paste.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box = paste.box.locator("textarea")
    box.focus()
    box.evaluate("(_, [c, n]) => navigator.clipboard.writeText(c.repeat(n))", [character, size])
    box.press("ControlOrMeta+v")
    expect(paste.problem).to_contain_text("too much text")
    expect(box).to_be_empty()


def test_a_thousand_classes_with_huge_supports_are_explained(paste):
    cells = np.diag(np.arange(1, 1001) * 10**8) + np.eye(1000, k=1, dtype=int) * 10**10
    paste.submit(report_text(cells))
    expect(paste.overview).to_contain_text("1,000 classes")
    expect(paste.overview).to_contain_text("Rounding hides")


def test_a_long_report_opens_scrolled_to_its_lowest_precision(paste):
    cells = np.eye(40, dtype=int) * 10
    cells[0, 30] = 5
    paste.submit(report_text(cells))
    for lit in (".report [aria-pressed=true]", ".recovered .numerator"):
        paste.box.locator(lit.split()[0]).scroll_into_view_if_needed()
        expect(paste.box.locator(lit)).to_be_in_viewport()


def test_nothing_is_sent_or_saved(paste):
    requests = []
    paste.page.wait_for_load_state("networkidle")
    paste.page.on("request", lambda request: requests.append(request.url))
    paste.submit(IRIS)
    expect(paste.working).to_contain_text("virginica")
    assert requests == []
    stored = "JSON.stringify([localStorage, sessionStorage, document.cookie, location.href])"
    assert "virginica" not in paste.page.evaluate(stored)


def test_a_matrix_can_be_typed_or_copied_from_numpy(typed):
    cells = np.array([[20, 3], [2, 1]])
    for text in [
        "20 3\n2 1",
        "20,\t3\r\n\r\n2;1\n",
        "２０　３\n２　１",
        '"20","3"\n"2","1"',
        str(cells),
        str(cells.tolist()),
        str(cells.astype(float)),
        repr(cells.astype(np.int32)),
    ]:
        typed.submit(text)
        assert typed.table("report")[1] == ["class 1", "0.25", "0.33", "0.29", "3"], text


def test_a_typed_matrix_takes_names_and_can_be_edited(typed):
    typed.select("Try chapter 1's matrix")
    typed.box.get_by_label("really sick, predicted sick").fill("3")
    expect(typed.working).to_contain_text("sick precision = TP / (TP + FP) = 3/6 = 0.50")
    typed.box.get_by_label("Class names").fill("one, two, three")
    typed.box.get_by_label("Class names").press("Enter")
    expect(typed.problem).to_contain_text("needs 2 different names")


def test_a_faulty_matrix_gets_a_message_that_names_the_line(typed):
    for text, message in [
        ("", "The box is empty"),
        ("5", "Line 1 .*at least two classes"),
        ("1 2\n3", "Line 2 .*a row of 1"),
        ("1 2\n-3 4", "Line 2 .*not a count"),
        ("0.9 0.1\n0.2 0.8", "Line 1 .*not a count"),
        ("1 2\n1.000 4", "Line 2 .*not a count"),
        ("1,200 5\n3 4", "Line 1 .*a row of 3"),
        ("1 2\n3 1000000000", "Line 2 .*not a count"),
        ("1\n" * 31, "Line 31 .*limit of 30"),
    ]:
        typed.submit(text)
        expect(typed.problem).to_contain_text(re.compile(message))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_long_names_and_many_classes_fit_a_phone_and_pass_axe(visit, barriers, theme):
    page = visit("book/read-your-report", width=390, color_scheme=theme)
    paste, typed = Form(page, "report"), Form(page, "matrix")
    cells = np.eye(20, dtype=int) * 10**9 + 1234
    paste.submit(report_text(cells, [f"a_long_name_without_spaces_{i}" * 3 for i in range(20)]))
    paste.select("weighted avg f1-score")
    typed.submit(str(cells[:8, :8] // 1000))
    assert barriers(page) == []


def test_with_scripts_off_the_page_says_that_it_needs_them(visit):
    page = visit("book/read-your-report", java_script_enabled=False)
    expect(page.locator("article noscript blockquote")).to_be_visible()
    expect(page.locator("#report-form")).to_be_hidden()
