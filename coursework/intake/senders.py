"""Gather the files that are versions from one sender, and read what their names say."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from coursework.intake.arrivals import File
from coursework.intake.versions import in_order
from coursework.lms import SYSTEMS, account_in
from coursework.lms.records import Account, Roster
from helpers.variants import plain_id
from plain_tables import simplify

WORD = re.compile(r"[^\W_\u3000-\u9fff]+|[\u3000-\u9fff]+")  # Japanese needs no space around an id
MAX_WORDS_IN_ID = 6  # as in ann.lee@mail.example.ac.uk


@dataclass(frozen=True, eq=False)
class Sender:
    """An account, or else a file's name together with the id typed in it."""

    account: Account | None
    files: list[File]  # the one that counts is last

    @property
    def latest(self) -> File:
        return self.files[-1]

    @property
    def typed_id(self) -> str:
        return self.latest.typed_id

    @cached_property
    def possible_ids(self) -> set[str]:
        """Each word and run of words in the file's path, any of which could be a student's id.

        An account has none, because the account identifies the sender better than a file name.
        """
        if self.account:
            return set()
        path = plain_id(self.latest.path)
        words = list(WORD.finditer(path))
        runs = {
            path[first.start() : last.end()]
            for place, first in enumerate(words)
            for last in words[place : place + MAX_WORDS_IN_ID]
        }
        # A short number could be the 1 of "homework 1", so it counts only as the whole name.
        longer = {run for run in runs if not re.fullmatch(r"\d\d?", run)}
        return (longer | {plain_id(self.latest.stem)}) - {""}


def senders_of(files: list[File], roster: Roster) -> list[Sender]:
    """In an order that does not depend on the order of `files`."""
    accounts = {file: _account_of(file, roster) for file in files}
    groups = defaultdict[tuple[str, ...], list[File]](list)
    for file, account in accounts.items():
        if account:
            groups[account.system, account.number, simplify(account.name)].append(file)
        else:
            name = PurePosixPath(file.path).parent / file.stem
            groups["file", plain_id(name), plain_id(file.typed_id)].append(file)
    senders = []
    for key in sorted(groups):
        for versions in map(in_order, _people_in(groups[key], accounts[groups[key][0]], roster)):
            senders.append(Sender(accounts[versions[-1]], versions))
    return senders


def _account_of(file: File, roster: Roster) -> Account | None:
    account = account_in(file.path)
    is_real = account and SYSTEMS[account.system].is_real(account, file.typed_id, roster)
    return account if is_real else None


def _people_in(files: list[File], account: Account | None, roster: Roster) -> list[list[File]]:
    """A class may share a pattern that looks like Canvas's, such as final_12_29_ab123.

    So if the roster does not know the account and its files hold several ids, split them by id.
    """
    typed_ids = sorted({plain_id(file.typed_id) for file in files})
    is_known = account and (roster.with_account(account) or roster.called(account))
    if is_known or not (account and account.upload) or sum(map(bool, typed_ids)) < 2:
        return [files]
    by_id = defaultdict(list)
    for file in files:
        by_id[plain_id(file.typed_id)].append(file)
    return [by_id[typed] for typed in typed_ids]
