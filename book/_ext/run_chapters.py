"""Run several chapters at once, and give MyST-NB the results. It would run them in turn.

Sphinx's own parallel reading uses separate processes, whose kernels can pick the same port.
"""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode
from sphinx.application import Sphinx
from traitlets.config import Config

MOST_KERNELS = 4  # each needs a few hundred MB
# The kernels already fill the cores, and NumPy's own threads would only compete with them.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Without encryption, every kernel prints a warning about it.
ENCRYPTED = Config(KernelManager={"transport_encryption": "auto"})
FORGET = "get_ipython().reset(new_session=False)"  # so no edition can use another's variables
running: dict[str, Future[dict[str, NotebookNode]]] = {}


def run(editions: dict[str, NotebookNode], folder: Path, timeout: int) -> dict[str, NotebookNode]:
    """A chapter's editions take turns in one kernel, because importing is most of their work."""
    client = NotebookClient(
        next(iter(editions.values())),
        config=ENCRYPTED,
        timeout=timeout,
        record_timing=False,
        shutdown_kernel="immediate",  # a polite shutdown can take longer than the chapter
    )
    with client.setup_kernel(cwd=str(folder), env=os.environ | ONE_THREAD):
        kernel: Any = client.kc
        about = client.wait_for_reply(kernel.kernel_info()) or {}
        for notebook in editions.values():
            kernel.execute(FORGET, silent=True)
            notebook.metadata.language_info = about["content"]["language_info"]
            client.nb = notebook
            client.reset_execution_trackers()
            for place, cell in enumerate(notebook.cells):
                client.execute_cell(cell, place, execution_count=client.code_cells_executed + 1)
            # A kernel prints in pieces. MyST-NB's own merge would put line breaks between them.
            CoalesceStreamsPreprocessor().preprocess(notebook, {})
    return editions


def start(app: Sphinx, env: Any, names: list[str]) -> None:
    is_forced = app.config.nb_execution_mode == "force"
    if is_forced:
        env.mystnb_config = env.mystnb_config.copy(execution_mode="off")
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    for name in sorted(env.found_docs):
        if (path := Path(env.doc2path(name))).suffix != ".ipynb":
            continue
        # A translation has no stored outputs, so it runs even if the English does not.
        texts = {"en": path.read_text(encoding="utf-8")} if is_forced and name in names else {}
        texts |= app.emit_firstresult("chapter-twins", name) or {}
        if editions := {code: nbformat.reads(text, as_version=4) for code, text in texts.items()}:
            running[name] = threads.submit(
                run, editions, path.parent, app.config.nb_execution_timeout
            )
    app.connect("build-finished", lambda *_: threads.shutdown(cancel_futures=True), priority=0)


def _finished(name: str) -> dict[str, NotebookNode]:
    try:
        return running[name].result()
    except Exception as error:
        raise RuntimeError(f"{name} did not run. {error}") from error


def result(name: str, language: str) -> str:
    """The text of a notebook, with the outputs that it has just made."""
    return str(nbformat.writes(_finished(name)[language]))


def use_result(app: Sphinx, name: str, source: list[str]) -> None:
    if name in running and app.config.nb_execution_mode == "force":
        source[0] = result(name, "en")
        english, *twins = _finished(name).values()
        for twin in twins:
            app.emit("twin-finished", name, english, twin)


def setup(app: Sphinx) -> None:
    app.add_event("chapter-twins")  # returns a notebook's text in each other language
    app.add_event("twin-finished")
    app.connect("env-before-read-docs", start)
    app.connect("source-read", use_result)
