"""Lookups for the ownership rules. None depends on the order in which senders arrived."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from coursework.intake.senders import Sender
from coursework.lms.records import Account, Roster, Student
from helpers.variants import plain_id
from plain_tables import simplify


@dataclass(frozen=True)
class Evidence:
    """The class, everything that has arrived, and the owners that earlier rules have found."""

    assignment: str
    roster: Roster
    senders: list[Sender]
    owners: dict[Sender, Student]

    def listed(self, any_id: str) -> Student | None:
        """The student on the roster who goes by this id."""
        return self.roster.find(any_id) or self._adopted_ids.get(plain_id(any_id))

    def listed_in_path(self, sender: Sender) -> set[Student]:
        return {student for word in sender.possible_ids if (student := self.listed(word))}

    def is_outside_the_class(self, account: Account) -> bool:
        is_complete = self.roster.is_export_of(account.system)
        is_absent = not (self.roster.with_account(account) or self.roster.called(account))
        return is_complete and is_absent

    def has_namesake(self, account: Account) -> bool:
        return self._account_names[account.system, simplify(account.name)] > 1

    def owned_by(self, student: Student) -> list[Sender]:
        return self._by_owner.get(student.key, [])

    def owners_of_bytes(self, digest: str) -> dict[str, Student]:
        return self._by_digest.get(digest, {})

    def claimed_by(self, sender: Sender) -> Student | None:
        """The student whom a file says it is from, by its typed id or else by its name."""
        name = sender.account.name if sender.account else ""
        if sender.typed_id:
            return self.listed(sender.typed_id) or Student(sender.typed_id, name)
        named = self.listed_in_path(sender)
        named |= {Student(i) for i in sender.possible_ids & self._typed_ids if not self.listed(i)}
        stem = sender.latest.stem
        # Everyone got the file under the assignment's name, so that name says nothing.
        is_own_name = not sender.account and plain_id(stem) not in ("", plain_id(self.assignment))
        if not named and is_own_name and not self.roster.students:
            return Student(stem)
        return named.pop() if len(named) == 1 else None

    def is_contested(self, sender: Sender, student: Student) -> bool:
        """Whether giving a sender's files to a student could displace someone else's work."""
        if sender.account and self._accounts[student.key, sender.account.system] > 1:
            return True  # two accounts are two people
        if sender.latest.problem:
            return False
        if owned := [f for each in self.owned_by(student) for f in each.files if not f.problem]:
            # An account is one person throughout, but anybody can use a file's name again.
            versions = sender.files if sender.account else [sender.latest]
            return {file.digest for file in owned}.isdisjoint(file.digest for file in versions)
        return not self._shared_by_claimants.get(student.key, True)

    @cached_property
    def _adopted_ids(self) -> dict[str, Student]:
        """Map an id to a student listed only by login, if no other such student typed it."""
        typists = defaultdict(set)
        for sender, student in self.owners.items():
            if not student.has_real_id:
                for file in sender.files:
                    typists[plain_id(file.typed_id)].add(student)
        return {typed: found.pop() for typed, found in typists.items() if typed and len(found) == 1}

    @cached_property
    def _account_names(self) -> Counter[tuple[str, str]]:
        accounts = filter(None, (sender.account for sender in self.senders))
        return Counter((account.system, simplify(account.name)) for account in accounts)

    @cached_property
    def _by_owner(self) -> dict[str, list[Sender]]:
        found = defaultdict(list)
        for sender, student in self.owners.items():
            found[student.key].append(sender)
        return found

    @cached_property
    def _by_digest(self) -> dict[str, dict[str, Student]]:
        found = defaultdict[str, dict[str, Student]](dict)
        for sender, student in self.owners.items():
            for file in sender.files:
                found[file.digest][student.key] = student
        return found

    @cached_property
    def _typed_ids(self) -> set[str]:
        return {plain_id(sender.typed_id) for sender in self.senders}

    @cached_property
    def _claims(self) -> dict[Sender, Student]:
        undecided = [sender for sender in self.senders if sender not in self.owners]
        return {sender: student for sender in undecided if (student := self.claimed_by(sender))}

    @cached_property
    def _accounts(self) -> Counter[tuple[str, str]]:
        """How many accounts in each system are, or claim to be, each student's."""
        pairs = (self.owners | self._claims).items()
        return Counter((who.key, sender.account.system) for sender, who in pairs if sender.account)

    @cached_property
    def _shared_by_claimants(self) -> dict[str, set[str]]:
        """For each student, the digests common to every undecided sender that claims their id."""
        shared: dict[str, set[str]] = {}
        for sender, student in self._claims.items():
            if not sender.latest.problem:
                digests = {file.digest for file in sender.files}
                shared[student.key] = shared.get(student.key, digests) & digests
        return shared
