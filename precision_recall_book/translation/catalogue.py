"""The translations of one part of the book, in a PO file, looked up by their English text."""

import re
from pathlib import Path

from babel.messages import Catalog, pofile

from precision_recall_book.translation.messages import Message

# Babel's own header has dates and blanks for names, which would change with every update.
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
# Babel drops the first and last character of a string without checking that they are quotes.
LINE = re.compile(r'(#.*|(msgctxt|msgid|msgstr)? *"([^"\\]|\\.)*")?')


class DamagedCatalogue(ValueError):
    """Its message names the file, the line and the remedy."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line  # None if the file is not UTF-8


def read(path: Path) -> Catalog:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise DamagedCatalogue(f"{path} must be saved as UTF-8.") from None
    for number, line in enumerate(lines, start=1):
        if not LINE.fullmatch(line.strip()):
            raise DamagedCatalogue(
                f'{path}, line {number}: expected msgid "…" or msgstr "…", with both quotes on '
                r"one line. Inside them, write \" for a quote and \n for a new line.",
                number,
            )
    return pofile.read_po(lines, abort_invalid=True)


class Catalogue:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries = read(path) if path.exists() else Catalog()

    def current(self, message: Message) -> str | None:
        """The translation, unless it is missing or is only a draft."""
        entry = self.entries.get(message.english, message.key)
        return str(entry.string) if entry and entry.string and not entry.fuzzy else None

    def has_draft(self, message: Message) -> bool:
        """A draft is marked "fuzzy". It was written for English that has since changed."""
        entry = self.entries.get(message.english, message.key)
        return bool(entry and entry.fuzzy)

    def unused(self, messages: list[Message]) -> list[str]:
        """The English of each entry that the book no longer has."""
        used = {(message.key, message.english) for message in messages}
        entries = [entry for entry in self.entries if entry.id]
        return [str(entry.id) for entry in entries if (entry.context, entry.id) not in used]

    def update(self, messages: list[Message]) -> None:
        """Write an entry for each message and no others. An edited one keeps a draft."""
        template = Catalog()
        for message in messages:
            # A line number would change with every edit above it, and a key is written anyway.
            is_needless = message.place == message.key or message.place.startswith("line")
            place = [] if is_needless else [message.place]
            template.add(message.english, "", auto_comments=place, context=message.key)
        self.entries.update(template)
        for entry in self.entries:
            entry.flags &= {"fuzzy"}  # Babel guesses that "95% interval" is a format string
        lines = pofile.generate_po(self.entries, omit_header=True, ignore_obsolete=True, width=0)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(HEADER + "".join(lines).rstrip() + "\n", "utf-8", newline="\n")
