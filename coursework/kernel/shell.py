"""Run cells with IPython, as a notebook does, and keep what they show."""

import base64
import errno
import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, Literal

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from coursework.kernel.answers import error_name
from coursework.kernel.messages import MAX_CELL_OUTPUT, Cell, CellOutput, CellResult


class Screen(io.TextIOBase):
    """What one cell shows, up to a limit."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.outputs: list[CellOutput] = []
        self.raised: list[BaseException] = []
        self._room = MAX_CELL_OUTPUT

    @property
    def limit(self) -> Literal["", "time", "memory", "disk"]:
        match self.raised:
            case [*_, KeyboardInterrupt()]:
                return "time"
            case [*_, MemoryError()]:
                return "memory"
            case [*_, OSError(errno=errno.EFBIG)]:
                return "disk"
        return ""

    def write(self, text: str) -> int:
        if kept := text[: self._room].encode(errors="replace").decode():
            self._room -= len(kept)
            earlier = self.outputs.pop().text if self.outputs and self.outputs[-1].text else ""
            self.outputs.append(CellOutput(text=earlier + kept))
        return len(text)

    def show(self, data: dict[str, Any]) -> None:
        png = data.get("image/png", "")
        png = base64.b64encode(png).decode() if isinstance(png, bytes) else png.strip()
        if 0 < len(png) <= self._room:
            self._room -= len(png)
            self.outputs.append(CellOutput(png=png))
        else:
            self.write(f"{data.get('text/plain', '')}\n")


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: object = None) -> None:
        Shell.instance().screen.show(format_dict)


class _Displays(DisplayPublisher):
    def publish(self, data: dict[str, Any], *_: object, **__: object) -> None:
        Shell.instance().screen.show(data)


class Shell(InteractiveShell):
    screen = Screen()
    stops_at_error = False

    @classmethod
    def start(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, displayhook_class=_Results, display_pub_class=_Displays)
        shell.display_formatter.active_types = ["text/plain", "image/png"]  # type: ignore[union-attr]
        return shell

    def run(self, cell: Cell) -> CellResult:
        self.screen, self.stops_at_error = Screen(), cell.stops_at_error
        before = dict(self.user_ns) if cell.keeps_values else {}
        self.execution_count = cell.number or self.execution_count
        with redirect_stdout(self.screen), redirect_stderr(self.screen):
            self.run_cell(cell.code, store_history=cell.number is not None)
        self.user_ns.update(before)
        first_error = error_name(self.screen.raised[0]) if self.screen.raised else ""
        return CellResult(self.screen.outputs, first_error, self.screen.limit)

    async def run_code(self, *arguments: Any, **options: Any) -> bool:
        """Run one statement, and return whether the cell must stop."""
        has_failed = await super().run_code(*arguments, **options)
        return bool(self.screen.limit) or (has_failed and self.stops_at_error)

    def showtraceback(self, *_: object, **__: object) -> None:
        if error := sys.exception():
            self.screen.raised.append(error)
            self.screen.write(f"{type(error).__name__}: {error}\n")

    showsyntaxerror = showindentationerror = showtraceback

    def ask_exit(self) -> None:
        """exit() in a cell leaves the kernel running."""

    def enable_gui(self, gui: object = None) -> None:
        """%matplotlib calls this, and there is no window to open."""
