"""Which of one person's files counts. docs/coursework.md prints this order."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coursework.intake.arrivals import File
from coursework.lms import account_in

COPY_NUMBER = re.compile(r"(?:-|\(|-Copy)(\d{1,9})\)?\.ipynb$")  # the 2 of -2, (2) or -Copy2


class Rank(NamedTuple):
    """The highest counts. Each field decides only where those above it are equal."""

    can_be_graded: bool
    has_answers: bool
    is_not_replaced: bool  # by a later upload to Canvas
    run: int  # when its bytes first arrived, so renaming a file does not make it newer
    run_alone: int  # when the instructor graded these bytes by themselves, to break a tie
    upload: int
    has_account: bool
    copy_number: int


def ranks(files: Iterable[File]) -> dict[File, Rank]:
    accounts = {file: account_in(file.path) for file in files}
    uploads = {file: account for file, account in accounts.items() if account and account.upload}

    def rank(file: File) -> Rank:
        copies = [each for each in accounts if each.digest == file.digest]
        own, copy = uploads.get(file), COPY_NUMBER.search(file.path)
        # How far each of the account's uploads in other runs is ahead of this one.
        gaps = [
            account.upload - own.upload
            for other, account in uploads.items()
            if own and account.number == own.number and other.answers and other.run != file.run
        ]
        # Canvas says that a second upload is new, even if the student went back to old bytes.
        is_resubmission = any(gap < 0 for gap in gaps)
        return Rank(
            can_be_graded=not file.problem,
            has_answers=bool(file.answers),
            is_not_replaced=not any(gap > 0 for gap in gaps),
            run=file.run if is_resubmission else min(each.run for each in copies),
            run_alone=max(each.run_alone for each in copies),
            upload=own.upload if own else 0,
            has_account=accounts[file] is not None,
            copy_number=int(copy[1]) if copy else 0,
        )

    return {file: rank(file) for file in accounts}


def in_order(files: Iterable[File]) -> list[File]:
    """The one that counts comes last."""
    ranked = ranks(files)
    return sorted(ranked, key=lambda file: (ranked[file], file.path, file.digest))


def tied_with_last(files: list[File]) -> list[File]:
    """The files that tie with the last but have different answers. The instructor must choose."""
    ranked, last = ranks(files), files[-1]
    return [f for f in files if ranked[f] == ranked[last] and f.answers != last.answers]
