"""Confine this process, and then answer the grader's requests until it has no more."""

import _thread
import json
import os
import pickle
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from coursework.kernel.messages import Access


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    access: Access = pickle.load(requests)
    if access.readable is not None:
        from coursework.kernel.confine import confine  # its libraries do not exist on Windows

        confine(access.readable)
    sys.path[:] = [*access.import_path, ""]

    # Imported only now, because a thread that a library had started would not be confined.
    from coursework.kernel.answers import Namespace
    from coursework.kernel.shell import Shell

    shell = Shell.start()
    answers = Namespace(shell.user_ns)
    actions: dict[str, Callable[..., Any]] = {
        "run": shell.run,
        "value": answers.value,
        "call": answers.call,
    }
    # From here on, nothing that is printed or read by accident can disturb the requests.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    print("{}", file=replies, flush=True)

    while requests.peek():
        action, arguments, seconds = pickle.load(requests)
        alarm = threading.Timer(seconds, _thread.interrupt_main)
        alarm.start()
        reply = actions[action](*arguments)
        alarm.cancel()
        print(json.dumps(asdict(reply)), file=replies, flush=True)
