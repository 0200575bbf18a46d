"""Decide what a student's kernel may read, and test that the barriers hold on this machine."""

import socket
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import helpers
import plain_tables
import precision_recall_book
from coursework.kernel.answers import Found
from coursework.kernel.messages import Access, Cell
from coursework.marking.supervisor import KernelFailed, KernelLost, start_kernel
from coursework.notes import CourseError
from coursework.words import translate

COURSEWORK = Path(__file__).resolve().parents[1]
HELPERS = [  # all that a handout may carry
    Path(str(package.__file__)).resolve().parent
    for package in (helpers, plain_tables, precision_recall_book)
]
# The shared libraries and tables that Python and its packages load.
SYSTEM = [
    *["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"],
    *["/etc/mime.types", "/usr/share/zoneinfo", "/dev/urandom"],
    *["/System/Library", "/opt/homebrew/Cellar"],
]

# Each attempt must fail. They aim only at what `_prove` sets up.
ATTEMPTS = {
    "read a private file": "open({file!r}).read()",
    "write outside its folder": "open({file!r}, 'a').close()",
    "read the solutions": "open({master!r}).read()",
    "use the network": "socket.create_connection({address!r}, 5)",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {address!r})",
    "talk to another program": "socket.socket(socket.AF_UNIX).connect({unix!r})",
    "start a process": "os.fork() or os._exit(0)",
}


class NoIsolation(CourseError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            translate(
                "Student code cannot be isolated on this machine, so none was run. {cause}\n"
                "Grade on Linux 5.13 or later, on macOS, or on Windows in WSL 2. For work that you "
                "trust, add --no-isolation: it can then read, change or delete any file that you "
                "can.",
                cause=cause,
            )
        )


def unconfined() -> Access:
    return Access([*map(str, _libraries()), str(HELPERS[0].parent)], readable=None)


@contextmanager
def isolation(private: Sequence[Path]) -> Iterator[Access]:
    """Allow reading Python, its libraries and `helpers`, except any `private` folder in them."""
    if sys.platform not in ("linux", "darwin"):
        raise NoIsolation(
            translate("This system has no way to do it without an administrator's rights.")
        )
    if not find_spec("nono_py"):
        raise NoIsolation(
            translate("It takes the nono-py library, which needs Python 3.11 to 3.14.")
        )
    libraries = _libraries()
    secrets = {COURSEWORK, *(path.resolve() for path in private)}
    secrets |= {folder / "coursework" for folder in [*libraries, *_base_packages()]}
    with tempfile.TemporaryDirectory() as folder:
        links = Path(folder).resolve()
        _link_all(links, libraries)
        roots = [links, *HELPERS, *libraries, Path(sys.base_prefix, "lib"), *map(Path, SYSTEM)]
        readable = {part for root in roots for part in _without(secrets, root.resolve())}
        access = Access([str(links)], sorted(map(str, {*readable, COURSEWORK / "kernel"})))
        _prove(access)
        yield access


def _libraries() -> list[Path]:
    """The folders on the import path that hold Python or installed packages. A clone is neither."""
    python = Path(sysconfig.get_path("stdlib")).resolve()
    extensions = Path(sys.base_exec_prefix, "DLLs").resolve()  # on Windows
    return [
        folder
        for folder in dict.fromkeys(Path(entry).resolve() for entry in sys.path)
        if folder.is_dir()
        and (
            folder.is_relative_to(python) or folder == extensions or any(folder.glob("*.dist-info"))
        )
    ]


def _base_packages() -> list[Path]:
    """Where the Python under a virtual environment might have another copy of the book."""
    python = Path(sysconfig.get_path("stdlib")).resolve()
    return [python / "site-packages", Path("/usr/local/lib", python.name, "dist-packages")]


def _link_all(links: Path, libraries: list[Path]) -> None:
    """Fill `links` with a symbolic link to each package, for the kernel to import from.

    Python must list a folder to import from it, but site-packages cannot be made readable if it
    holds the masters. A link gives no access to a target that is not already readable.
    """
    for entry in [*HELPERS, *(entry for folder in libraries for entry in folder.iterdir())]:
        if not (links / entry.name).is_symlink():
            (links / entry.name).symlink_to(entry)


def _without(secrets: set[Path], path: Path) -> Iterator[Path]:
    """The largest parts of `path` that hold no secret."""
    if path in secrets or path.is_symlink() or not path.exists():
        return
    if any(secret.is_relative_to(path) and secret.exists() for secret in secrets):
        for child in path.iterdir():
            yield from _without(secrets, child)
    else:
        yield path


def _prove(access: Access) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(socket.AF_UNIX) as program,
    ):
        Path(folder, "private").touch()
        program.bind(f"{folder}/program")
        program.listen()
        targets = {
            "file": f"{folder}/private",
            "master": str(COURSEWORK / "masters" / "hw1.ipynb"),
            "address": listener.getsockname(),
            "unix": program.getsockname(),
        }
        try:
            with start_kernel(access) as kernel:
                start = kernel.run(Cell("import os, socket, helpers; open('own', 'w').close()"))
                if start.error:
                    raise NoIsolation(f"Under isolation, Python fails: {start.outputs[0].text}")
                for deed, code in ATTEMPTS.items():
                    kernel.run(Cell(f"done = ...; done = bool([{code.format(**targets)}])"))
                    if kernel.value("done").found != Found.UNSET:
                        raise NoIsolation(f"In a trial, code was able to {deed}.")
        except KernelFailed as error:
            raise NoIsolation(f"Under isolation, {error}") from None
        except KernelLost:
            raise NoIsolation("Under isolation, Python ended by itself.") from None
