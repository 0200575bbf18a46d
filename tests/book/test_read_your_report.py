"""The page "Read your report", used as a reader would use it. The formats are tried in js/."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import classification_report

from helpers import ConfusionMatrix, Report, second_look
from helpers.examples import iris_predictions

FLOWERS = iris_predictions()
IRIS = classification_report(FLOWERS.truth, FLOWERS.predicted)
IRIS_COUNTS = [
    ["setosa", "16", "0", "0"],
    ["versicolor", "17", "0", "1"],
    ["virginica", "11", "1", "0"],
]


class Reader:
    def __init__(self, page):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page, self.find = page, page.locator(".reader").locator
        self.box, self.problem = self.find("> label textarea"), self.find(".answer > .problem")
        self.taken, self.overview = self.find(".taken"), self.find(".overview")
        self.findings, self.working = self.find(".findings li"), self.find(".working")

    def submit(self, text):
        self.box.evaluate("(box, text) => box.value = text", text)
        self.press("Explain")

    def paste(self, text):
        self.box.evaluate(
            "(box, text) => (box.select(), navigator.clipboard.writeText(text))", text
        )
        self.box.press("ControlOrMeta+v")

    def press(self, name):
        self.page.get_by_role("button", name=name).last.press("Enter")
        expect(self.find(".answer")).to_have_attribute("aria-busy", "false")

    def copy(self, name):
        self.press(name)
        expect(self.find(".share")).to_contain_text("is copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def table(self, kind):
        return self.find(f".{kind} tbody tr").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )


@pytest.fixture
def reader(visit):
    return Reader(visit("book/read-your-report"))


def report_of(cells, names=None):
    return Report(ConfusionMatrix(cells, names or range(len(cells))), zero_division=0)


def test_the_examples_are_explained_and_nothing_is_sent_or_stored(reader):
    requests = []
    reader.page.wait_for_load_state("networkidle")
    reader.page.on("request", lambda request: requests.append(request.url))
    expect(reader.box).to_be_in_viewport()
    reader.press("Try two columns")
    expect(reader.taken).to_contain_text("48 cases in 3 classes")
    expect(reader.findings.first).to_contain_text("finds none of the 8 cases of 'fox'")
    assert reader.findings.first.bounding_box()["y"] < reader.find(".explorer").bounding_box()["y"]

    reader.press("Try the iris report")
    expect(reader.box).to_have_value(IRIS.rstrip())
    assert reader.table("recovered") == IRIS_COUNTS
    expect(reader.overview).to_contain_text("every TP, FP and FN below is exact")
    expect(reader.working).to_contain_text("11/12 ≈ 0.92")
    expect(reader.find(".recovered [data-outcome=fp]")).to_have_text(["1"])
    expect(reader.find(".matrix")).to_have_count(0)
    assert reader.table("estimates")[2][1] == "11/12 ≈ 0.92 0.65 to 0.99"
    assert requests == []
    stored = "JSON.stringify([localStorage, sessionStorage, document.cookie, location.href])"
    assert "virginica" not in reader.page.evaluate(stored)


def test_each_kind_of_report_is_explained(reader):
    truth, predicted = [0, 0, 1, 2], [0, 1, 1, 1]
    for text, number, words in [
        (
            classification_report(truth, predicted, labels=[1, 2], zero_division=0),
            "micro avg precision",
            "1/3 ≈ 0.33",
        ),
        (
            classification_report([[1, 1], [0, 1], [1, 0]], [[1, 0], [1, 1], [1, 0]]),
            "samples avg recall",
            "averaged over the cases",
        ),
        (
            classification_report(truth, [0, 0, 1, 1], zero_division=np.nan),
            "macro avg precision",
            "(2/2 + 1/2) / 2 = 0.75",
        ),
        (
            str(report_of([[9000, 1000], [1000, 9000]])),
            "weighted avg recall",
            "(10000 × 0.90 + 10000 × 0.90) / 20000 ≈ 0.90",
        ),
    ]:
        reader.submit(text)
        reader.press(number)
        expect(reader.working).to_contain_text(words)
    expect(reader.overview).to_contain_text("Rounding hides the exact counts for class 0, class 1")
    assert re.fullmatch(r"89\d\d to 90\d\d", reader.table("recovered")[0][1])

    reader.submit(IRIS.replace("0.94", "0.91"))
    expect(reader.problem).to_contain_text(re.compile("Line 4 .* does not fit"))
    expect(reader.find(".explorer")).to_have_count(0)
    reader.page.get_by_label("with these figures").select_option("0")
    expect(reader.find(".warnings")).to_contain_text(re.compile("Line 4 .* does not fit"))
    assert reader.table("recovered")[0] == ["setosa", "?", "?", "?"]
    reader.submit(IRIS.replace("0.94", "1.94"))
    expect(reader.problem).to_contain_text("Line 4")
    expect(reader.find(".explorer")).to_have_count(0)

    for cells in ([[98, 0], [2, 0]], [[26, 24], [24, 26]], [[90, 10], [5, 95]]):
        reader.submit(str(report_of(cells)))
        expect(reader.findings).to_have_text(str(second_look(report_of(cells))).splitlines())


def test_a_matrix_can_be_corrected_renamed_and_swapped_without_starting_again(reader):
    reader.press("Try chapter 1's matrix")
    reader.page.get_by_label("really sick, predicted sick").fill("0")
    expect(reader.findings.first).to_contain_text("finds none of the 2 cases of 'sick'")
    names = reader.page.get_by_label("Class names")
    for typed in ("one, two, three", "well、ill"):
        names.fill(typed)
        names.press("Enter")
        expect(reader.page.get_by_text("needs 2 different names")).to_have_count(typed.count("one"))
    reader.press("Swap rows and columns")
    expect(reader.page.get_by_label("really ill, predicted well")).to_have_value("3")
    assert "| really ill | 3 | 0 |" in reader.copy("Copy as Markdown")

    reader.paste("50\t10\t60\n5\t35\t40\n55\t45\t100")
    expect(reader.taken).to_contain_text("2 classes and 100 cases")
    reader.page.get_by_label("edge of the matrix").select_option(label="A class like the others")
    expect(reader.taken).to_contain_text("3 classes and 400 cases")


def test_a_link_opens_the_result_and_names_stay_text(reader):
    names = ["<b>bold</b>", "<img src=x>", "a &amp; $b$"]
    reader.submit(str(report_of([[16, 0, 0], [0, 17, 1], [0, 0, 11]], names)))
    link = reader.copy("Copy a link")
    reader.page.goto("about:blank")
    reader.page.goto(link)
    expect(reader.working).to_contain_text(f"predicted {names[2]} for 12 cases")
    assert [row[0] for row in reader.table("recovered")] == names
    expect(reader.find("b, img")).to_have_count(0)
    reader.page.goto(link[:-4])
    expect(reader.problem).to_contain_text("link is damaged")
    reader.page.reload()
    expect(reader.problem).to_contain_text("link is damaged")
    reader.submit(IRIS)
    expect(reader.taken).to_contain_text("classification report")
    assert "#" not in reader.page.url


def test_a_file_can_be_chosen_or_dropped_and_its_columns_picked(reader, tmp_path):
    (tmp_path / "scans.csv").write_text("id,biopsy,scan\n1,a,a\n2,a,b\n3,b,b\n")
    with reader.page.expect_file_chooser() as chooser:
        reader.page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(tmp_path / "scans.csv")
    expect(reader.taken).to_contain_text("needs your answer")
    for role, column in [("truth", "1"), ("prediction", "2")]:
        reader.page.get_by_label(f"Which column is the {role}?").select_option(column)
    expect(reader.page.get_by_label("really a, predicted b")).to_have_value("1")

    drop = """(box, [name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    reader.box.evaluate(drop, ["a.tsv", "y\tpred\n" + "".join(f"{i}\t0\n" for i in range(40))])
    expect(reader.taken).to_contain_text("40 cases in 40 classes")
    assert reader.table("recovered")[0] == ["0", "1", "39", "0"]
    expect(reader.findings.last).to_contain_text("predict class 0 when the truth is class 1")
    reader.box.evaluate(drop, ["a.xlsx", "PK"])
    expect(reader.problem).to_contain_text("not an xlsx workbook")


def test_a_workbook_is_read_by_a_script_that_no_other_page_loads(reader, visit, tmp_path):
    FLOWERS.to_excel(tmp_path / "iris.xlsx")
    reader.find("input[type=file]").set_input_files(tmp_path / "iris.xlsx")
    expect(reader.taken).to_contain_text("45 cases in 3 classes")
    reader.page.reload()
    expect(reader.taken).to_contain_text("The file itself was not kept")
    expect(reader.page.get_by_label("really versicolor, predicted virginica")).to_have_value("1")
    expect(visit("book/practice").locator("script[src*='reader.js']")).to_have_count(0)


def test_the_grid_shows_the_fault_and_lets_the_reading_be_changed(reader):
    reader.paste("cat dog\ncat 50 3\ndog 7 38\nrun 1")
    expect(reader.problem).to_contain_text("Line 4")
    expect(reader.find(".taken-grid .faulty")).to_have_text(["run", "1", ""])
    reader.page.get_by_label("Use line 4").uncheck()
    expect(reader.taken).to_contain_text("2 classes and 98 cases")
    expect(reader.page.get_by_label("Use line 4")).to_be_focused()
    expect(reader.find(".taken-grid thead .part")).to_have_text(["names", "predicted", "predicted"])

    reader.paste("truth,predicted,checked\na,a,b\na,b,a\nb,b,b")
    reader.page.locator(".layout summary").click()
    reader.page.get_by_label("Which column is the truth?").select_option("2")
    expect(reader.taken).to_contain_text("the truth in “checked”")
    expect(reader.page.get_by_label("really b, predicted a")).to_have_value("1")


def test_corrections_outlast_explain_back_the_other_language_and_a_link(reader):
    page = reader.page

    def assert_kept(warning="look alike"):
        expect(page.locator(".matrix input").nth(1)).to_have_value("70")
        expect(page.locator(".tools input")).to_have_value("well, ill")
        expect(reader.find(".warnings")).to_contain_text(warning)

    reader.paste("y,pred\nNo,No\nno,No\nno,no")
    page.locator(".matrix input").nth(1).fill("70")
    page.get_by_label("Class names").fill("well, ill")
    page.get_by_label("Class names").press("Enter")
    reader.press("Explain")
    assert_kept()
    link = reader.copy("Copy a link")

    page.locator("a.twin").first.click()
    assert_kept(re.compile("No.+no"))  # the two labels, in either language's quotation marks
    assert "/ja/" in page.url
    expect(reader.box).to_have_value("y,pred\nNo,No\nno,No\nno,no")
    assert "pred" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.go_back()
    assert_kept()
    expect(reader.box).to_have_value("y,pred\nNo,No\nno,No\nno,no")

    page.goto("about:blank")
    page.goto(link)
    reader.press("Explain")
    assert_kept()
    page.locator(".matrix input").nth(1).fill("71")
    page.reload()
    expect(page.locator(".matrix input").nth(1)).to_have_value("71")


def test_a_warning_is_said_again_in_the_other_language(reader, needs_translation):
    needs_translation("words/cases", "helpers")
    reader.paste("y,pred\nNo,No\nno,No\nno,no")
    expect(reader.find(".warnings")).to_contain_text("look alike")
    reader.page.locator("a.twin").first.click()
    reader.page.wait_for_url("**/ja/**")
    expect(reader.find(".warnings")).to_contain_text("「No」、「no」")
    expect(reader.find(".warnings")).not_to_contain_text("look alike")


def test_changes_follow_an_edited_matrix_but_not_another(reader):
    cells, names = reader.find(".matrix input"), reader.page.get_by_label("Class names")
    reader.submit("35 5\n10 50")
    cells.nth(1).fill("6")
    names.fill("A, B")
    reader.press("Swap rows and columns")
    reader.submit("35 5\n10 51")
    assert [cell.input_value() for cell in cells.all()] == ["35", "10", "6", "51"]
    reader.press("Reset")
    expect(cells.nth(2)).to_have_value("5")
    expect(names).to_have_value("A, B")
    reader.submit("90 1\n2 7")
    expect(names).to_have_value("class 0, class 1")
    expect(cells.nth(1)).to_have_value("1")


@pytest.mark.parametrize(
    "text",
    [
        "truth,predicted\n1,0.91\n0,0.2\n1,0.65\n0,0.4",
        "y_true,y_score\n1,0.91\n0,0.2\n1,0.65\n0,0.4",
        "id,label,probability\na,spam,0.91\nb,ham,0.2\nc,spam,0.65\nd,ham,0.4",
        "y_true = [1, 0, 1, 0]\ny_score = [0.91, 0.2, 0.65, 0.4]",
    ],
)
def test_scores_lead_to_chapter_10(reader, text):
    reader.submit(text)
    expect(reader.find(".answer").get_by_role("link", name="Open chapter 10")).to_be_visible()


def test_a_detectors_table_leads_to_its_chapter(reader):
    reader.submit("Class Instances P R mAP50\nall 70 0.81 0.64 0.73\nmug 40 0.75 0.59 0.66")
    reader.page.get_by_role("link", name="Open chapter 15").click()
    expect(reader.page.locator("article h1")).to_contain_text("boxes")


def test_a_huge_paste_never_reaches_the_box_and_shows_its_progress(reader):
    reader.paste("x" * 2_000_000)
    expect(reader.problem).to_contain_text("too much text")
    watch = """bar => new MutationObserver(() => bar.hidden || (window.seen = bar.value))
        .observe(bar, { attributes: true })"""
    reader.find("progress").evaluate(watch)
    reader.paste("truth\tpredicted\n" + "cat\tdog\ndog\tdog\n" * 50_000)
    expect(reader.taken).to_contain_text("100,000 cases")
    expect(reader.box).to_be_empty()
    assert 0 < reader.page.evaluate("seen") < 1


def test_a_long_report_opens_scrolled_to_its_lowest_precision(reader):
    cells = np.eye(40, dtype=int) * 10
    cells[0, 30] = 5
    reader.submit(str(report_of(cells)))
    for lit in (".report [aria-pressed=true]", ".recovered .numerator"):
        reader.find(lit.split()[0]).scroll_into_view_if_needed()
        expect(reader.find(lit)).to_be_in_viewport()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_long_names_and_many_classes_fit_a_phone_and_pass_axe(visit, barriers, theme):
    reader = Reader(visit("book/read-your-report", width=390, color_scheme=theme))
    cells = np.eye(6, dtype=int) * 10**9 + 1234
    names = [f"a_long_name_without_spaces_{i}" * 3 for i in range(6)]
    reader.submit(f"{report_of(cells, names)}\n{cells // 1000}")
    reader.press("weighted avg f1-score")
    assert barriers(reader.page) == []
    reader.find("select[name=which]").select_option("1")
    expect(reader.taken).to_contain_text("confusion matrix")
    assert barriers(reader.page) == []


def test_with_scripts_off_the_page_says_that_it_needs_them(visit):
    page = visit("book/read-your-report", java_script_enabled=False)
    expect(page.locator("article noscript blockquote")).to_be_visible()
    expect(page.locator("article textarea")).to_have_count(0)
