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
from sphinx.application import Sphinx
from traitlets.config import Config

MOST_KERNELS = 4  # each needs a few hundred MB
# The kernels already fill the cores, and NumPy's own threads would only compete with them.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Without encryption, every kernel prints a warning about it.
ENCRYPTED = Config(KernelManager={"transport_encryption": "auto"})
running: dict[str, Future[str]] = {}


def run(path: Path, timeout: int) -> str:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        config=ENCRYPTED,
        timeout=timeout,
        record_timing=False,
        shutdown_kernel="immediate",  # a polite shutdown can take longer than the chapter
    )
    client.execute(cwd=str(path.parent), env=os.environ | ONE_THREAD)
    # A kernel sends its printing in pieces. MyST-NB's own merge would put line breaks between them.
    CoalesceStreamsPreprocessor().preprocess(notebook, {})
    return str(nbformat.writes(notebook))


def start(app: Sphinx, env: Any, names: list[str]) -> None:
    if app.config.nb_execution_mode != "force":
        return
    env.mystnb_config = env.mystnb_config.copy(execution_mode="off")
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    for name in names:
        if (path := Path(env.doc2path(name))).suffix == ".ipynb":
            running[name] = threads.submit(run, path, app.config.nb_execution_timeout)
    app.connect("build-finished", lambda *_: threads.shutdown(cancel_futures=True), priority=0)


def use_result(app: Sphinx, name: str, source: list[str]) -> None:
    if name in running:
        try:
            source[0] = running.pop(name).result()
        except Exception as error:
            raise RuntimeError(f"{name} did not run. {error}") from error


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", start)
    app.connect("source-read", use_result)
