"""`use_language` changes the words that are shown, and never the data or a number."""

import re

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from IPython.core.events import EventManager, available_events
from IPython.core.formatters import DisplayFormatter
from matplotlib.text import Text

from helpers import ConfusionMatrix, Ratio, Report, explain, plots, second_look, use_language
from helpers.examples import healthy_or_sick, infection_scores
from helpers.words.languages import Translations, chosen, speaking

MATRIX = ConfusionMatrix([[20, 3], [2, 1]], ["healthy", "sick"])
NAMES = {"healthy": "健康", "sick": "病気", "macro avg": "マクロ平均", "weighted avg": "加重平均"}


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")
    plt.close("all")


def test_explanations_keep_their_numbers_and_show_the_given_names():
    def said():
        report = Report(MATRIX)
        cells = [(row, column) for row in NAMES for column in ("precision", "recall", "support")]
        return [*(explain(report, *cell) for cell in cells), second_look(report)]

    english = said()
    use_language("ja", NAMES)
    for text, twin in zip(english, said(), strict=True):
        assert set(re.findall(r"\d+[./]\d+", text)) == set(re.findall(r"\d+[./]\d+", twin))
        assert "healthy" not in twin and "sick" not in twin
    assert "病気" in explain(Report(MATRIX), "sick", "recall")


def test_what_mirrors_scikit_learn_and_the_data_stay_as_they_are():
    printed = str(Report(MATRIX))
    use_language("ja", NAMES)
    assert str(Report(MATRIX)) == printed
    assert set(healthy_or_sick().truth) == {"healthy", "sick"}


def test_a_readers_own_label_is_not_translated_unless_it_is_listed():
    use_language("ja")
    assert "sick" in explain(Report(MATRIX), "sick", "recall")
    assert "病気" not in MATRIX._repr_html_()


def test_a_class_is_not_shown_by_the_name_of_another_in_the_same_table():
    use_language("ja", NAMES)
    matrix = ConfusionMatrix.from_predictions(["sick", "healthy"], ["病気", "healthy"])
    html = matrix._repr_html_()
    assert html.count(">sick</th>") == html.count("病気") == 2 and "健康" in html


def test_a_table_gives_the_codes_name_once_and_keeps_text_as_text(monkeypatch):
    class Shell:
        display_formatter = DisplayFormatter()
        events = EventManager(None, available_events)

    monkeypatch.setattr("IPython.get_ipython", Shell)
    use_language("ja", {"a<b": "<i>甲", 1: "陽性"})
    table = pd.DataFrame({"truth": ["a<b", "a<b", "a<b too"], "count": [1, 1, 1]})
    html = Shell.display_formatter.format(table)[0]["text/html"]
    assert html.count('data-name="a&lt;b"') == html.count("&lt;i&gt;甲") == 2
    assert html.count("</ruby>") == 1 and "<td>a&lt;b too</td>" in html
    assert "陽性" not in html  # a 1 in a table may be a count


@pytest.mark.filterwarnings("error")
def test_no_figure_has_an_english_word_or_a_missing_letter(needs_translation):
    needs_translation("helpers")
    use_language("ja", NAMES | {"infected": "感染", "clear": "非感染", "predicted": "予測"})
    people, patients = healthy_or_sick(), infection_scores()
    scored = {"y_true": patients.truth, "scores": patients.score, "positive": "infected"}
    figures = [
        plots.plot_cases(people.truth, people.predicted, positive="sick", metric="recall"),
        plots.plot_verdicts(people.head(6).reset_index(drop=True), positive="sick"),
        plots.plot_matrix(MATRIX),
        plots.plot_one_vs_rest(MATRIX, positive="sick"),
        plots.plot_averages(Report(MATRIX), "recall"),
        plots.plot_intervals({"sick": Ratio(0, 0)}),
        plots.plot_scores(**scored, threshold=0.5),
        plots.plot_precision_recall(**scored),
        plots.plot_roc(**scored),
    ]
    texts = [text.get_text() for ax in figures for text in ax.figure.findobj(Text)]
    assert any("病気" in text for text in texts)
    assert [text for text in texts if re.search("[a-z]{3}", text)] == []


@pytest.mark.parametrize("arguments", [("jp",), ("ja", ["病気"])])
def test_a_bad_choice_is_refused_and_changes_nothing(arguments):
    with pytest.raises(ValueError, match="Choose from|must be a dict"):
        use_language(*arguments)
    assert chosen.language == "en"


def test_english_stands_in_for_a_missing_translation_or_a_draft(tmp_path):
    entries = 'msgid "{n} cats"\nmsgstr "猫{n}匹"\n\n#, fuzzy\nmsgid "dogs"\nmsgstr "猫"\n'
    (tmp_path / "ja.po").write_text(entries, encoding="utf-8")
    translate = Translations(tmp_path)
    with speaking("ja"):
        assert translate("{n} cats", n=2) == "猫2匹"
        assert (translate("dogs"), translate("mice")) == ("dogs", "mice")
    assert translate("{n} cats", n=2) == "2 cats"
