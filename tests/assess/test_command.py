"""The command: its three files, and one message for bad input."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from precision_recall_book.assess import assess
from precision_recall_book.assess.messages import SENTENCES
from tests.assess.tables import counted

PLAIN = "truth,predicted\na,a\na,b\nb,b\nb,b\n"
SCORED = "truth,p,logit\n" + "a,0.9,3\nb,0.2,-1\n" * 20
FILES = ["cases-mistakes.xlsx", "cases-results.json", "cases-summary.html"]


def results():
    return json.loads(Path("cases-results.json").read_text(encoding="utf-8"))


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_the_file_alone_gives_the_answer_and_three_files(command):
    status, out, err = command(PLAIN, "--out", "new/folder")
    assert (status, err) == (0, "")
    assert out.startswith("The model “predicted” gets 3 of 4 cases right")
    assert names_in("new/folder") == FILES


def test_the_json_file_is_to_dict_and_the_difference_is_the_second_minus_the_first(command, mail):
    command(mail, "--predicted", "strong", "--predicted", "weak")
    found = results()
    assert found == assess("cases.csv", predicted=["strong", "weak"]).to_dict()
    for metric in ("accuracy", "macro_f1"):
        first, second = (found["models"][name][metric]["value"] for name in ("strong", "weak"))
        assert found["difference"][metric].keys() == {"value", "low", "high"}
        assert found["difference"][metric]["value"] == pytest.approx(second - first)


def test_a_dataframe_gives_what_its_file_gives_and_writes_nothing(command, mail):
    command(mail, "--score", "p_weak", "--positive", "spam", "--goal", "cost=5", "--out", "out")
    found = assess(mail, score="p_weak", positive="spam", goal="cost=5").to_dict()
    assert found["models"] == json.loads(Path("out", FILES[1]).read_bytes())["models"]
    assert names_in(".") == ["cases.csv", "out"]


@pytest.mark.parametrize(
    "text, options",
    [
        ("x,a,a\ny,a,b\nz,b,b\nw,b,b\n", "--truth 1 --predicted 2 --id 0"),
        ('truth,predicted,word\na,a,"\na,b,x\nb,b,y\nb,b,z\n', "--no-quotes"),
        ("truth,predicted,n\na,a,1\na,b,1\nb,b,2\n", ""),
        ("truth,predicted,n\na,a,5\na,b,7\nb,b,2\nb,b,9\n", "--count none"),
        ("truth,p_a,p_b\na,.9,.1\na,.2,.8\nb,.3,.7\nb,0,1\n", ""),
        ("truth,a,b\na,9,1\na,2,8\nb,3,7\nb,0,1\n", "--probabilities a b"),
        ("y_true;y_score\n1;0,9\n1;0,2\n0;0,1\n0;0,3\n", "--positive 1"),
        (
            "y_true,s\nTRUE,inf\nTRUE,-2\nFALSE,-inf\nFALSE,-3\n",
            "--score s --positive 1 --threshold -1",
        ),
        ("truth,predicted\nS,S\ns,S\nb,b\nb,b\n", ""),
        ("truth,predicted,method\na,a,train\na,b,bus\nb,b,bus\nb,b,bus\n", ""),
        ("label,class,predicted\na,x,a\na,x,b\nb,y,b\nb,y,b\n", "--segment class"),
        ("truth,predicted,model\na,a,Golf\na,b,Golf\nb,b,Polo\nb,b,Golf\n", ""),
    ],
)
def test_the_readers_layouts_and_options_carry_over(command, text, options):
    status, _, err = command(text, *options.split())
    assert status == 0, err
    assert [found["accuracy"]["value"] for found in results()["models"].values()] == [0.75]


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "a.csv").write_text("正解,予測\n犬,犬\n猫,犬\n", encoding="cp932")
    assert "猫" in assess(tmp_path / "a.csv", encoding="cp932").to_dict()["classes"]["予測"]


@pytest.mark.parametrize("name", ["total", "size", "f0_"])
def test_a_dataframe_that_may_hold_counts_is_asked_about_as_a_file_is(name):
    with pytest.raises(ValueError, match=f"count='{name}'"):
        assess(counted(1, 1, 1, 1).assign(**{name: [80, 20, 50, 9850]}))


@pytest.mark.parametrize("key", ["customer_id", "region"])
def test_counts_by_a_further_column_are_asked_about_and_not_read_as_cases(mail, key):
    rows = pd.DataFrame({key: mail.index % 40, "truth": mail.truth, "predicted": mail.weak})
    counts = rows.groupby([*rows], as_index=False).size()
    with pytest.raises(ValueError, match="count='size'"):
        assess(counts)
    assert assess(counts, count="size").to_dict()["cases"] == 2000
    assert assess(counts, count="none").to_dict()["cases"] == len(counts)
    for cases in rows, rows.assign(text=rows.index.map("message {}".format)):
        assert assess(cases.assign(word_count=cases.index % 7 + 3)).to_dict()["cases"] == 2000


def test_a_column_that_may_be_another_model_is_mentioned():
    cases = counted(5, 5, 5, 5).assign(pred_new="ok", score=0.5)
    (note,) = assess(cases, positive="fraud", goal="recall=0.9").to_dict()["notes"]
    assert "'pred_new', 'score'" in note


@pytest.mark.parametrize(
    "text, options, said",
    [
        ("", "", "no table"),
        ("truth,predicted\n", "", "no cases"),
        ("pathology,scan\na,a\nb,a\n", "", "--truth and --predicted.*'pathology', 'scan'"),
        (PLAIN, "--group ward", "no column 'ward' for --group"),
        (PLAIN, "--truth truth --predicted truth", "named twice"),
        (PLAIN + "a,\n", "", "Line 6.*not a prediction"),
        (PLAIN + 'a,"b\nb,b\n', "", "Line 6.*--no-quotes"),
        (PLAIN, "--encoding utf-16", "--encoding, such as"),
        ("truth,predicted\n1,1\n0,1\nNULL,1\n", "", "Line 4.*not a true class"),
        ("truth,predicted\nsick,Sick\nwell,well\n", "", "'Sick', 'sick' look like spellings"),
        ("truth,predicted\ncat,CAT_0\ndog,DOG_1\n", "", "no label in common"),
        ("truth,predicted\n1,0.9\n0,0.2\n", "", "--score.*--positive"),
        ("truth,predicted,n\na,a,5\na,a,7\nb,b,9\n", "", "--count 'n'.*--count \"none\""),
        ("truth,predicted,split\na,a,train\nb,a,test\n", "", "trained on"),
        ("truth,predicted,model\na,a,x\nb,a,x\na,a,y\nb,b,y\n", "", "several models"),
        ("truth,predicted\na,a\na,b\n", "--positive a", "No false alarm is possible"),
        (PLAIN, "--positive c", "No case is truly 'c'.*'a', 'b'"),
        (PLAIN, "--goal recall=0.9", "which class is positive with --positive"),
        (PLAIN, "--positive a --goal recall=90", 'not a goal.*--goal "recall=0.9"'),
        (PLAIN, "--positive a --goal cost=nan", "not a goal"),
        (PLAIN, "--goal recall=0.9 --goal cost=2", "only once"),
        (PLAIN, "--threshold 0.3", "applies to scores"),
        (PLAIN, "--frobnicate", "unrecognized"),
        (PLAIN, "--out cases.csv", "is a file"),
        (SCORED, "--score p", "which class a high score stands for"),
        (SCORED, "--score p --positive b", "lower for 'b'"),
        (SCORED, "--score logit --positive a", "not probabilities.*--threshold.*--goal"),
        (SCORED, "--score p --positive a --threshold 1 2", "one for each"),
        (SCORED + "c,0.95,4\n", "--score p --positive c --goal cost=2", "cannot be split"),
        ("truth,p\na,0.9\nb,0.8\n", "--score p --positive a", "would flag every case"),
    ],
)
def test_bad_input_gets_one_message_and_no_file(command, text, options, said):
    status, out, err = command(text, *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert re.search(said, err), err
    assert names_in(".") == ["cases.csv"]


def test_a_users_text_is_not_taken_for_an_option(command):
    assert "'truth=, x'" in command(PLAIN, "--positive", "truth=, x")[2]


def test_only_sentences_of_read_predictions_itself_mention_its_keep_option():
    keys = {key for key, text in SENTENCES.items() if "keep=" in text}
    assert keys == {"columns.taken", "many_cases"}


@pytest.mark.parametrize(
    "source, options, said",
    [
        ([1, 0], {}, "a DataFrame, not a list"),
        (pd.DataFrame(), {}, "no table"),
        (counted(1, 1, 1, 1), {"goal": ["recall=0.9", "cost=2"]}, "one goal"),
        (counted(1, 1, 1, 1), {"group": ["a", "b"]}, "group= takes one column"),
        (counted(1, 1, 1, 1), {"predicted": list("abcdefghi")}, "At most 8"),
        (counted(300, 300, 300, 300).assign(age=range(1200)), {"segment": "age"}, "1,200 diff"),
    ],
)
def test_a_call_is_refused_in_pythons_terms(source, options, said):
    with pytest.raises(ValueError, match=said):
        assess(source, **options)


def test_a_failure_while_writing_leaves_the_earlier_files_whole(command, monkeypatch):
    command(PLAIN)
    before = {name: Path(name).read_bytes() for name in FILES}

    def full(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr("precision_recall_book.assess.assessment.to_html", full)
    assert command(PLAIN + "a,b\n")[0] == 2
    assert {name: Path(name).read_bytes() for name in names_in(".")[:-1]} == before


def test_long_work_shows_its_progress(command, monkeypatch):
    monkeypatch.setattr("precision_recall_book.assess.command.PATIENCE", 0)
    _, _, err = command(SCORED, "--score", "p", "--positive", "a", "--goal", "cost=2")
    steps = {line.split()[0] for line in err.splitlines()}
    assert {"Reading:", "Choosing", "Measuring"} <= steps
