"""Find where a translation is missing, and where it says something that the English does not."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from precision_recall_book.translation.markdown import ALSO_ASKED, MARKDOWN
from precision_recall_book.translation.messages import (
    CODE,
    FORMULA,
    WORDS_IN_FORMULA,
    WORDS_IN_TAG,
    Message,
)
from translation.book import Book
from translation.kana import reading_fault

TERM = re.compile(r"\{(?:term|ref|doc)\}`(?:[^`]*<)?([^`<>]+)>?`")
LINK = re.compile(r"\]\(([^)\s]+)\)")
TAG = re.compile(r"<(?!/?(?:strong|em|br)\b|span lang=|/span)/?[a-z][a-z0-9]*(?:\s[^<>]*)?>")
ARGUMENT = re.compile(r"^(?:[A-Z][a-z]+:$| {4}\*{0,2}\w+:)", re.MULTILINE)  # "Args:", "    name:"
NUMBERS = {
    "decimals": re.compile(r"[0-9]*\.[0-9]+"),
    "percentages": re.compile(r"[0-9]+%"),
    "fractions": re.compile(r"[0-9]+ ?/ ?[0-9]+"),
}
WHOLE_NUMBER = re.compile(r"(?<![A-Za-z0-9.])([0-9]+(?:,[0-9]{3})*)(万?)(?!\.?[0-9])")
PLACEHOLDER = re.compile(r"\{[^{}]*\}")
# A blank in code may have its name translated, and may be padded to another width.
TRANSLATED = re.compile(r"(?<=\{)translated\(([^{}]*)\)(?=[:}])")
PADDING = re.compile(r":(?:[^{}]?[<>^])?\d*(?=[^{}:]*\})")
ENGLISH_SENTENCE = re.compile(r"(?:\b[a-z]+ ){5}")
UNSPACED = r"[\u3000-\u9fff\uff00-\uffef]"  # Japanese and Chinese, which put no space between words
BROKEN_LINE = re.compile(rf"{UNSPACED}\n|(?<!\\)\n{UNSPACED}")


@dataclass(frozen=True)
class Problem:
    """A wrong translation would mislead a reader. Any other problem only leaves some English."""

    place: str
    reason: str
    is_wrong: bool = False


def problems(book: Book, language: str, part: str) -> list[Problem]:
    catalogue, messages = book.catalogue(language, part), book.messages(part)
    faults = fault_finder(book, language)
    found = []
    for message in messages:
        place, start = f"{part}, {message.place}", _start(message.english)
        if text := catalogue.current(message):
            found += [Problem(place, fault, is_wrong=True) for fault in faults(message, text)]
        elif catalogue.has_draft(message):
            found.append(Problem(place, f"only a draft, for English that has changed: {start}"))
        else:
            found.append(Problem(place, f"no translation of {start}"))
    for english in catalogue.unused(messages):
        found.append(Problem(part, f"the English no longer has {_start(english)}"))
    return found


def stray_files(book: Book, language: str) -> list[Problem]:
    reason = "no page has this name. Rename the file or delete it"
    paths = [path.relative_to(book.root) for path in book.stray_catalogues(language)]
    return [Problem(path.as_posix(), reason) for path in paths]


def fault_finder(book: Book, language: str) -> Callable[[Message, str], Iterator[str]]:
    """A function that says what is wrong with a text as the translation of a message."""
    optional = book.config["sphinx"]["config"]["optional_heading_prefix"]
    prefix = book.site_sentence(language, "optional_heading_prefix")
    other_names = re.compile(
        re.escape(book.site_sentence(language, "other_names_label")) + "[^。]*"
    )

    def faults(message: Message, text: str) -> Iterator[str]:
        if ALSO_ASKED.fullmatch(message.english):  # each language asks in its own ways
            if not ALSO_ASKED.fullmatch(text):
                yield "keep <!-- Also asked as: and --> around the questions"
            return
        yield from differences(message, text)
        yield from broken_structure(message, text)
        # An entry's other names are there for the readers who use the words that the book avoids.
        own_words = other_names.sub("", text) if message.kind == "glossary" else text
        yield from avoided_words(own_words, book.languages[language].get("avoid", []))
        yield from slips(message, text)
        if message.kind == "glossary" and language == "ja":
            yield from filter(None, map(reading_fault, text.split("\n  ")[0].splitlines()))
        is_optional = message.english.startswith(optional)
        if message.kind == "heading" and is_optional != text.startswith(prefix):
            yield f"a heading must start with {prefix} if, and only if, it is {optional}"

    return faults


def differences(message: Message, text: str) -> Iterator[str]:
    english, twin = _facts(message.english, message), _facts(text, message)
    for name in english:
        wanted, given = Counter(english[name]), Counter(twin[name])
        if wanted != given:
            lost, added = list((wanted - given).elements()), list((given - wanted).elements())
            yield f"the {name} differ: only in English {lost}, only in the translation {added}"
    # A translation may have more whole numbers than its English, because "four" becomes 4つ.
    if missing := _whole_numbers(_unpadded(message.english)) - _whole_numbers(text):
        yield f"these whole numbers are only in English: {sorted(missing)}"


def other_numbers(english: str, text: str) -> set[str]:
    """The numbers that one of two printed outputs lacks. As above, `text` may add whole ones."""
    wanted, given = (Counter(NUMBERS["decimals"].findall(each)) for each in (english, text))
    missing = _whole_numbers(english) - _whole_numbers(text)
    return {*(wanted - given), *(given - wanted), *map(str, missing)}


def broken_structure(message: Message, text: str) -> Iterator[str]:
    """A paragraph may become two, but nothing else may change its shape."""
    if message.kind == "paragraph":
        blocks = {block.type for block in MARKDOWN.parse(text) if block.nesting >= 0}
        if blocks != {"paragraph_open", "inline"}:
            yield "a paragraph must not become a heading, list, table or quotation"
    if message.kind in ("heading", "row") and "\n" in text:
        yield f"a {message.kind} must be one line"
    if message.kind == "row" and text.count("|") != message.english.count("|"):
        yield "the row has another number of cells"
    if message.kind == "glossary":
        terms = re.findall(r"^\S.*\n", message.english, re.MULTILINE)
        if not re.fullmatch(rf"(\S.*\n)*{re.escape(''.join(terms))}(  \S.*\n)+", text + "\n"):
            yield "an entry is its new terms, the English terms, then a definition indented by 2"


def avoided_words(text: str, avoided: list[str]) -> Iterator[str]:
    for word in avoided:
        if word in text.replace(f"「{word}」", ""):
            yield f"avoid {word}, or write 「{word}」 where the word itself is discussed"


def slips(message: Message, text: str) -> Iterator[str]:
    """Faults that need no comparison to see."""
    # A string in code may be data, such as a query or a model's reply, and must then be kept.
    if (
        text == message.english
        and message.key != "string"
        and ENGLISH_SENTENCE.search(CODE.sub("", text))
    ):
        yield "this is still English"
    if message.kind not in ("plain", "docstring", "code"):
        prose = FORMULA.sub("x", text.split("\n  ", 1)[-1] if message.kind == "glossary" else text)
        for block in MARKDOWN.parse(prose):
            if block.type == "html_block" and "**" in block.content:
                yield "** would show, as Markdown needs a blank line after an HTML tag"
            for piece in block.children or []:
                if piece.type == "text" and re.search(r"\*\*|\*\w|\w\*", piece.content):
                    yield f"* would show in {_start(piece.content)}: put punctuation outside it"
                if piece.type == "text" and "](" in piece.content:
                    yield f"a link lacks a bracket in {_start(piece.content)}"
            if block.type == "inline" and BROKEN_LINE.search(block.content):
                yield f"a line break would show as a space in {_start(block.content)}"


def _facts(text: str, message: Message) -> dict[str, list[str]]:
    """What every language must have alike. Each kind is taken out before the next is sought."""
    facts: dict[str, list[str]] = {}

    def take(name: str, pattern: re.Pattern[str], part: int = 0) -> None:
        nonlocal text
        facts[name] = facts.get(name, []) + [match[part] for match in pattern.finditer(text)]
        text = pattern.sub(" ", text)

    text = WORDS_IN_TAG.sub(r"\1", WORDS_IN_FORMULA.sub("", text))
    if message.kind == "code":
        text = _unpadded(TRANSLATED.sub(r"\1", text))
        take("placeholders", PLACEHOLDER)  # first, because a blank may hold any code
    else:
        text = text.replace("!r}", "}")  # a language may put its own marks round a name
    take("links", TERM, 1)
    take("pieces of code", CODE, 2)
    take("formulas", FORMULA)
    take("links", LINK, 1)
    take("HTML tags", TAG)
    take("placeholders", PLACEHOLDER)
    facts["placeholders"] = sorted(set(facts["placeholders"]))  # a name may be said twice
    if message.kind == "docstring":
        take("sections and arguments", ARGUMENT)
    for name, pattern in NUMBERS.items():
        facts[name] = [number.replace(" ", "") for number in pattern.findall(text)]
    return facts


def _unpadded(text: str) -> str:
    return PADDING.sub(":", text).replace(":}", "}")


def _whole_numbers(text: str) -> set[int]:
    """Japanese may write 500,000 as 50万, which is 50 ten-thousands."""
    found = WHOLE_NUMBER.findall(text)
    return {int(digits.replace(",", "")) * (10_000 if unit else 1) for digits, unit in found}


def _start(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:50] + "…")
