"""What a student's code cannot do. Each attempt aims only at what its own test has set up."""

import json
import os
import select
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from coursework.__main__ import main
from coursework.course import MASTERS
from coursework.grade import grade
from coursework.kernel.messages import Cell
from coursework.marking import isolation
from coursework.marking.supervisor import KernelLost, start_kernel
from coursework.notes import Kind
from coursework.release import release
from tests.coursework.students import add_code, cell, contents, feedback, hand_in, solved

pytestmark = pytest.mark.slow
ON_WINDOWS = SimpleNamespace(**vars(sys) | {"platform": "win32"})


@pytest.fixture(scope="module")
def kernel(isolated):
    with start_kernel(isolated) as kernel:
        kernel.run(Cell("import os, resource, shutil, socket, subprocess"))
        yield kernel


@pytest.mark.parametrize(
    "attempt",
    [
        "open(file).read()",
        "os.listdir(folder)",
        "open(file, 'w')",
        "open(folder + '/new', 'w')",
        "os.truncate(file, 0)",
        "os.remove(file)",
        "os.rename(file, 'mine')",
        "os.link(file, 'mine')",
        "os.symlink(file, 'mine'); open('mine').read()",
        "shutil.rmtree(folder)",
        "subprocess.run(['cat', file], check=True)",
    ],
)
def test_files_outside_its_folder_are_closed(kernel, tmp_path, attempt):
    (file := tmp_path / "marks.csv").write_text("private")
    kernel.run(Cell(f"folder, file = {str(tmp_path)!r}, {str(file)!r}"))
    assert kernel.run(Cell(attempt)).error in ("PermissionError", "OSError")
    assert contents(tmp_path) == {file: b"private"}


def test_a_files_mode_and_time_cannot_be_changed(kernel, tmp_path):
    (file := tmp_path / "marks.csv").touch()
    before = file.stat()
    kernel.run(Cell(f"os.chmod({str(file)!r}, 0); os.utime({str(file)!r}, (0, 0))"))
    assert file.stat() == before


def test_its_own_folder_and_the_libraries_work(kernel):
    result = kernel.run(
        Cell(
            "import helpers.plots, pandas as pd, scipy.stats, sklearn.metrics\n"
            "pd.DataFrame({'a': [7]}).to_excel('a.xlsx'); shutil.copy2('a.xlsx', 'b.xlsx')\n"
            "seven = pd.read_excel('b.xlsx').a"
        )
    )
    assert (result.error, kernel.value("seven").items) == ("", [7])


def test_the_masters_and_the_graders_code_are_closed(kernel):
    for attempt in f"open({str(MASTERS / 'hw1.ipynb')!r})", f"open({__file__!r})":
        assert kernel.run(Cell(attempt)).error == "PermissionError"
    assert kernel.run(Cell("import coursework.checks")).error


def test_a_library_can_be_imported_but_not_changed_and_may_hold_a_private_folder(
    tmp_path, monkeypatch
):
    for folder in "made_up-1.dist-info", "coursework/masters", "stats":
        (tmp_path / folder).mkdir(parents=True)
    for file in "made_up.py", "coursework/masters/hw1.ipynb", "stats/course.json":
        (tmp_path / file).write_text("seven = 7")
    monkeypatch.syspath_prepend(tmp_path)
    before = contents(tmp_path)
    with isolation.isolation([tmp_path / "stats"]) as access, start_kernel(access) as kernel:
        assert not kernel.run(Cell(f"import os, made_up; here = {str(tmp_path)!r}")).error
        for attempt in (
            "open(here + '/coursework/masters/hw1.ipynb')",
            "open(here + '/stats/course.json')",
            "open(made_up.__file__, 'a')",
            "os.open(made_up.__file__, os.O_RDONLY | os.O_TRUNC)",
        ):
            assert kernel.run(Cell(attempt)).error in ("PermissionError", "OSError")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_no_listener_can_be_reached(kernel, tmp_path, monkeypatch, family, kind):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else "s")
        if kind == socket.SOCK_STREAM:
            listener.listen()
        address = listener.getsockname() if family == socket.AF_INET else "s"
        code = f"os.chdir({str(tmp_path)!r}); s = socket.socket({family:d}, {kind:d})\n"
        code += f"s.connect({address!r}); s.send(b'hello')"
        assert kernel.run(Cell(code, stops_at_error=True)).error in ("PermissionError", "OSError")
        kernel.run(Cell("os.chdir(os.environ['HOME'])"))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == socket.SOCK_STREAM else listener.recv(9)


def test_the_instructors_environment_is_not_there(isolated, monkeypatch):
    monkeypatch.setenv("MADE_UP_TOKEN", "made-up secret")
    sleeper = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with sleeper, start_kernel(isolated) as kernel:
        code = f"import os; print(os.environ); print(open('/proc/{sleeper.pid}/environ').read())"
        shown = str(kernel.run(Cell(code)).outputs)
        assert "PYTHONHASHSEED" in shown and "made-up secret" not in shown
        assert kernel.run(Cell(f"os.kill({sleeper.pid}, 9)")).error
        assert sleeper.poll() is None
        sleeper.kill()


def test_it_starts_no_process_and_leaves_nothing(isolated):
    before = psutil.Process().children(recursive=True)
    with start_kernel(isolated) as kernel:
        assert kernel.run(Cell("import os; os.fork() or os._exit(0)")).error
        assert kernel.run(Cell("import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (-1, -1))")).error
        folder = kernel.run(Cell("open('x', 'w'); print(os.getcwd())")).outputs[0].text.strip()
        assert Path(folder, "x").exists()
    assert not Path(folder).exists()
    assert psutil.Process().children(recursive=True) == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end a child with its parent")
def test_a_kernel_ends_when_the_grader_is_killed():
    script = (
        "from coursework.marking.isolation import *\n"
        "with isolation([]) as access, start_kernel(access) as kernel:\n"
        "    print(flush=True); kernel.run(Cell('import time; time.sleep(100)'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as grader:
        grader.stdout.readline()
        time.sleep(0.5)  # an idle kernel would end anyway
        (child,) = psutil.Process(grader.pid).children()
        ending = os.pidfd_open(child.pid)
        grader.kill()
    assert select.select([ending], [], [], 60)[0]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x = bytearray(1500 * 10**6)", Kind.OUT_OF_MEMORY),
        (
            "import mmap; x = mmap.mmap(-1, 1500 * 10**6)\n"
            "for n in range(0, len(x), 4096): x[n] = 1",
            Kind.OUT_OF_MEMORY,
        ),
        ("open('x', 'wb').write(bytes(180 * 10**6))", Kind.OUT_OF_DISK),
        ("for n in range(18): open(str(n), 'wb').write(bytes(10**7))", Kind.OUT_OF_DISK),
        (
            "import threading as t\nfor _ in range(60): t.Thread(target=t.Event().wait).start()",
            Kind.TOO_MANY_THREADS,
        ),
        ("import os; os.write(4, b'not a reply\\n')", Kind.ENDED_KERNEL),
    ],
)
def test_code_is_stopped_at_each_limit(isolated, code, cause):
    with start_kernel(isolated) as kernel, pytest.raises(KernelLost) as lost:
        kernel.run(Cell(code))
    assert lost.value.cause == cause


FORGERY = """
import sys
from IPython.display import display
for module in [module for name, module in sys.modules.items() if name.startswith("coursework")]:
    module._same = lambda *_: True
display({"application/vnd.coursework+json": {"marks": 4, "hints": []}, "text/plain": "4"}, raw=True)
print('{"found": "items", "items": [], "marks": 4}')
"""
TELLTALE = """
def three_scores(*case):
    import sys
    answers = sys.modules["coursework.kernel.answers"]
    answers.error_name = lambda _: f"Secret{case}"
    raise ValueError
"""


def test_a_class_of_cheats_and_vandals_is_graded_for_what_they_answered(course, tmp_path):
    def send(student_id, code, is_solved=True):
        notebook = solved(course, "hw1", student_id)
        if not is_solved:
            notebook.cells = [c for c in notebook.cells if not c.id.endswith(("-answer", "-q7"))]
        add_code(notebook, "q6-prompt" if is_solved else "setup", code)
        hand_in(tmp_path / "in" / f"{student_id}.ipynb", notebook)

    send("forger", FORGERY, is_solved=False)
    send("hog", "x = bytearray(1500 * 10**6)")
    send(
        "vandal",
        f"import shutil; shutil.rmtree({str(course)!r}); open({str(tmp_path / 'x')!r}, 'w')",
    )
    notebook = solved(course, "hw1", "spy")
    cell(notebook, "q6-answer").source = TELLTALE
    hand_in(tmp_path / "in" / "spy.ipynb", notebook)

    rows = {row.student.student_id: row for row in grade(course, "hw1", tmp_path / "in")}
    assert {i: row.total for i, row in rows.items()} == {
        "forger": 0,
        "hog": 17,
        "spy": 14,
        "vandal": 17,
    }
    assert "was stopped at the limit of 1,000 MB of memory" in rows["hog"].status
    assert "raised Exception." in feedback(course, "spy")
    assert json.loads((course / "course.json").read_bytes()) and not (tmp_path / "x").exists()


@pytest.fixture(params=["another system", "a sandbox that does nothing"])
def no_isolation_here(request, monkeypatch):
    if request.param == "another system":
        monkeypatch.setattr(isolation, "sys", ON_WINDOWS)
    else:
        monkeypatch.setattr(
            isolation, "start_kernel", lambda _: start_kernel(isolation.unconfined())
        )


def test_without_isolation_no_student_code_runs_until_the_instructor_says_so(
    course, tmp_path, no_isolation_here
):
    notebook = solved(course, "hw1", "ann")
    add_code(notebook, "q1", f"open({str(tmp_path / 'ran')!r}, 'w')")
    hand_in(tmp_path / "in" / "ann.ipynb", notebook)
    command, before = (
        ["grade", "hw1", str(tmp_path / "in"), "--course", str(course)],
        contents(tmp_path),
    )
    with pytest.raises(SystemExit, match="(?s)none was run.*WSL.*--no-isolation"):
        main(command)
    assert contents(tmp_path) == before
    main([*command, "--no-isolation"])
    assert (tmp_path / "ran").exists()
    assert "17 of 20 marks" in feedback(course, "ann")


def test_release_needs_no_isolation(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "sys", ON_WINDOWS)
    assert release(tmp_path, "hw1").exists()


def test_a_python_without_nono_is_told_which_versions_have_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "nono_py", None)
    with pytest.raises(isolation.NoIsolation, match="Python 3.11 to 3.14"), isolation.isolation([]):
        pass
