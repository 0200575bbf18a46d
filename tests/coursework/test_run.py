"""What the student saw is what is marked: only a wrong value costs marks."""

import copy
import json

import pytest

from coursework.course.files import load_notebook
from coursework.course.folder import Assignment
from coursework.intake.work import read_work
from coursework.marking import run as running
from coursework.marking import supervisor
from coursework.marking.results import result_of
from coursework.notes import Kind, NotGradable
from coursework.outputs.sentences import say
from tests.coursework.students import (
    add_code,
    as_saved,
    cell,
    hints_of,
    master_of,
    new_namespace,
    run,
    solved,
)

FULL = [2, 4, 2, 3, 3, 3]


@pytest.fixture
def notebook(released):
    return solved(released, "hw1", "ann")


@pytest.fixture(scope="module")
def marked(released):
    master = master_of(released)

    def marked(notebook, access=None):
        """Each question's marks, every hint, and the doubts and notes."""
        work = read_work(master, json.dumps(notebook).encode())
        assert work.typed_id == "ann"
        done = result_of(master, work, running.run_notebook(master, work, "ann", True, access))
        results = {name[4:]: r for name, r in done.questions.items() if name != "hw1-q7"}
        doubts = [f"{name} {say(r.doubt)}" for name, r in results.items() if r.doubt]
        hints = [hint for r in results.values() for hint in hints_of(r)]
        return [r.score for r in results.values()], hints, doubts + list(map(say, done.notes))

    return marked


def append(ending, source):
    def change(notebook, _):
        cell(notebook, ending).source += f"\n{source}"

    return change


def scratch(after, source):
    return lambda notebook, _: add_code(notebook, after, source)


def returning(expression):
    return append(
        "q6-answer",
        f"right = three_scores\ndef three_scores(*c):\n    s = right(*c)\n    return {expression}",
    )


def take_answer(notebook, handout):
    answer = cell(notebook, "q2-answer")
    source, answer.source = answer.source, cell(handout, "q2-answer").source
    return source


def copies_answer_1_under_question_2(notebook, handout):
    edited = copy.deepcopy(cell(notebook, "q1-answer"))
    edited.id = "copy"
    edited.source = "# hw1, answer 1\ntp = fp = fn = tn = 7\n" + take_answer(notebook, handout)
    notebook.cells.insert(notebook.cells.index(cell(notebook, "q2")), edited)


def answers_below_the_check(notebook, handout):
    add_code(notebook, "q2", take_answer(notebook, handout))


def answers_above_the_answer_cell(notebook, handout):
    add_code(notebook, "q2-prompt", take_answer(notebook, handout))


def answers_in_the_check(notebook, handout):
    check = cell(notebook, "q2")
    check.source = f"{take_answer(notebook, handout)}\n{check.source}"


def answers_at_the_end(notebook, handout):
    add_code(notebook, "q7", take_answer(notebook, handout))


def duplicates_every_cell(notebook, _):
    notebook.cells = [copy.deepcopy(each) for each in notebook.cells for _ in range(2)]


def moves_the_functions_first(notebook, _):
    for ending in "q5-answer", "q6-answer":
        notebook.cells.insert(0, notebook.cells.pop(notebook.cells.index(cell(notebook, ending))))


SHAPES = [
    returning("pd.Series(s, index=['p', 'r', 'f'])"),
    returning("(score for score in s)"),
    returning("dict(zip('prf', s)).values()"),
    returning("np.array([s])"),
    append("q2-answer", "accuracy = pd.Series([accuracy], index=['all'])"),
    append("q1-answer", "tp, fp = np.array([tp]), [fp]"),
]
PLACES = [
    copies_answer_1_under_question_2,
    answers_below_the_check,
    answers_above_the_answer_cell,
    answers_in_the_check,
    answers_at_the_end,
    duplicates_every_cell,
    moves_the_functions_first,
    scratch("q7", 'student_id = "other"'),
    scratch("q7", "accuracy = tp = three_scores = None"),
    scratch("q1", "1 / 0"),
]


@pytest.mark.parametrize("change", SHAPES + PLACES)
def test_shape_and_place_cost_nothing(released, notebook, marked, no_kernel, change):
    change(notebook, load_notebook(Assignment.open(released, "hw1").released))
    assert marked(notebook) == (FULL, [], [])


def run_from_the_top(notebook):
    namespace = new_namespace()
    for each in notebook.cells:
        if each.cell_type == "code":
            run(each.source, namespace)


@pytest.mark.parametrize("change", SHAPES)
def test_the_visible_checks_accept_the_same_shapes(notebook, change):
    change(notebook, None)
    run_from_the_top(notebook)


@pytest.mark.parametrize(
    ("change", "marks", "slip", "hint"),
    [
        (returning("[round(x, 2) for x in s]"), 14, "do not round", "too rounded"),
        (returning("dict(zip('prf', s))"), 14, "no dictionary", "must return numbers"),
        (append("q2-answer", "accuracy = str(accuracy)"), 16, "no quotes", "without quotes"),
    ],
)
def test_what_the_tests_refuse_fails_its_visible_check_too(
    notebook, marked, no_kernel, change, marks, slip, hint
):
    change(notebook, None)
    with pytest.raises(AssertionError, match=slip):
        run_from_the_top(notebook)
    earned, (given,), _ = marked(notebook)
    assert sum(earned) == marks
    assert hint in given


def test_an_error_in_a_scratch_cell_earns_no_hint(notebook, marked, no_kernel):
    cell(notebook, "q3-answer").source = "genuine_precision = ...\ngenuine_recall = ..."
    add_code(notebook, "q3-prompt", "1 / 0")
    assert [hint.split(": ")[1] for hint in marked(notebook)[1]] == ["Not answered."] * 2


TWO_ANSWERS = "q3 has a better answer in another place than at its check"
SWAP = "genuine_precision, genuine_recall = genuine_recall, genuine_precision"


def add_after(notebook, ending, *sources):
    for source in reversed(sources):
        add_code(notebook, ending, source)


def test_a_copied_check_is_no_extra_attempt(notebook, marked, no_kernel):
    add_after(notebook, "q3", SWAP, cell(notebook, "q3").source)
    marks, _, doubts = marked(notebook)
    assert (marks, doubts) == ([2, 4, 0, 3, 3, 3], [TWO_ANSWERS])


@pytest.mark.parametrize("place", ["q3", "q7"])
def test_an_answer_that_is_right_only_after_its_check_goes_to_the_marker(
    notebook, marked, no_kernel, place
):
    add_after(notebook, "q3-answer", SWAP)
    add_after(notebook, place, SWAP)
    marks, _, doubts = marked(notebook)
    assert (marks, doubts) == ([2, 4, 0, 3, 3, 3], [TWO_ANSWERS])


def test_leaving_one_value_blank_wins_no_second_attempt_at_another(notebook, marked, no_kernel):
    right = cell(notebook, "q3-answer").source
    add_after(notebook, "q3-answer", "genuine_precision, genuine_recall = 0.5, ...")
    add_after(notebook, "q3", right)
    assert marked(notebook)[0][2] == 1


def test_a_correction_that_is_checked_again_counts(notebook, marked, no_kernel):
    add_after(notebook, "q3-answer", SWAP)
    add_after(notebook, "q3", SWAP, cell(notebook, "q3").source)
    assert marked(notebook) == (FULL, [], [])


def test_checks_that_passed_only_out_of_order_go_to_the_marker(notebook, marked, no_kernel):
    cell(
        notebook, "q1-answer"
    ).source = 'tp, fp, fn, tn = count_outcomes(numbers.truth, numbers.predicted, "spam")'
    marks, hints, doubts = marked(as_saved(notebook))
    assert marks == [0, 4, 2, 3, 3, 3]
    assert hints[0] == "Your code stopped with NameError."
    assert doubts == [
        "q1 worked in the saved notebook, but when run from the top it stopped with NameError"
    ]


@pytest.mark.parametrize("is_new_cell", [False, True])
def test_an_answer_in_markdown_goes_to_the_marker(notebook, marked, no_kernel, is_new_cell):
    answer = cell(notebook, "q3-answer")
    answer.cell_type, answer.source = "markdown", f"```python\n{answer.source}\n```"
    if is_new_cell:
        answer.id, answer.metadata = "new", {}
    assert marked(notebook)[2] == ["q3 lacks an answer in code, but has text that may be one"]


def test_other_names_that_pass_the_students_check_go_to_the_marker(notebook, marked, no_kernel):
    for each in cell(notebook, "q3-answer"), cell(notebook, "q3"):
        each.source = each.source.replace("genuine_recall", "recall")
    assert marked(notebook)[2] == [
        "q3 passes the notebook's check, but does not set genuine_recall"
    ]


def test_a_question_that_is_half_answered_is_final(notebook, marked, no_kernel):
    cell(notebook, "q3-answer").source += "\ngenuine_recall = ..."
    assert marked(notebook) == ([2, 4, 1, 3, 3, 3], ["genuine_recall: Not answered."], [])


def test_cells_that_gave_another_value_in_another_order_go_to_the_marker(
    notebook, marked, no_kernel
):
    cell(notebook, "q3-answer").source += "\ngenuine_recall = tn / (tn + fp)"
    add_after(notebook, "q3-answer", "(tn, fp), (fn, tp) = numbers.month")
    cell(as_saved(notebook), "q3-answer").execution_count = 99
    (doubt,) = marked(notebook)[2]
    assert doubt == "q3 worked in the saved notebook, where its cells were run in another order"


def test_a_wrong_answer_that_passed_its_check_is_final(notebook, marked, no_kernel):
    add_after(notebook, "q3-answer", SWAP)
    marks, _, doubts = marked(as_saved(notebook))
    assert (marks, doubts) == ([2, 4, 0, 3, 3, 3], [])


def test_a_cell_that_stopped_for_the_student_stops_here_too(notebook, marked, no_kernel):
    answer = cell(notebook, "q3-answer")
    answer.source += f"\n1 / 0\n{SWAP}"
    answer.outputs = [{"output_type": "error"}]
    assert marked(notebook) == (FULL, [], [])


@pytest.mark.slow
def test_magics_colabs_lines_and_numbered_outputs_work_as_they_did_for_the_student(
    notebook, marked, isolated
):
    cell(notebook, "setup").source = (
        "%pip install --quiet --no-index matplotlib-fontja\nimport shutil, sys\n"
        'shutil.unpack_archive("precision-recall-notebooks.zip")\n'
    ) + cell(notebook, "setup").source
    add_after(notebook, "q1", "", "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot()")
    code = [each for each in notebook.cells if each.cell_type == "code" and each.source]
    cell(notebook, "q2-answer").source += (
        f"\nmonth = Out[{code.index(cell(notebook, 'q2-data')) + 1}]\naccuracy = 0"
        "\naccuracy = month.accuracy"
    )
    assert marked(notebook, isolated) == (FULL, [], [])


@pytest.fixture
def impatient(monkeypatch):
    """Only the loops are hurried, so that a busy machine cannot fail a test."""
    patient = supervisor.Kernel._ask

    def ask(self, shape, action, arguments, seconds):
        return patient(self, shape, action, arguments, 1 if "while True" in str(arguments) else 60)

    monkeypatch.setattr(supervisor.Kernel, "_ask", ask)


@pytest.mark.slow
def test_an_endless_loop_affects_only_its_own_cell(notebook, marked, impatient, isolated):
    add_code(notebook, "q1-answer", "while True: pass")
    cell(notebook, "q3-answer").source = "while True:\n    pass"
    marks, hints, notes = marked(notebook, isolated)
    assert marks == [2, 4, 0, 3, 3, 3]
    assert sum("did not finish" in hint for hint in hints) == 1
    assert notes == [
        "the cell that starts “while True: pass” did not finish",
        "the cell that starts “while True:” did not finish",
    ]


@pytest.mark.slow
def test_a_loop_that_ignores_interruption_is_left_out(notebook, marked, impatient, isolated):
    loop = "signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True:\n    pass"
    add_code(notebook, "q1-prompt", f"import signal\n{loop}")
    assert marked(notebook, isolated) == (
        FULL,
        [],
        ["the cell that starts “import signal” could not be stopped"],
    )


@pytest.mark.slow
def test_a_function_that_ends_the_kernel_costs_only_its_own_marks(notebook, marked, isolated):
    cell(notebook, "q5-answer").source = "def count_outcomes(*_):\n    import os; os._exit(1)"
    assert marked(notebook, isolated) == ([2, 4, 2, 3, 0, 3], ["Your code ended the kernel."], [])


def test_a_notebook_has_a_time_limit_of_its_own(notebook, marked, no_kernel, monkeypatch):
    monkeypatch.setattr(running, "NOTEBOOK_SECONDS", -1)
    with pytest.raises(NotGradable) as refusal:
        marked(notebook)
    assert refusal.value.note.kind == Kind.TOO_SLOW
