"""Find the English text in a page, and put other text in its place.

Each function here hands every message to `translate` and uses what comes back. Listing the messages
and translating them are therefore the same walk, and cannot disagree.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
CODE = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
WORDS_IN_FORMULA = re.compile(r"(?<=\\text\{)[^{}]*")
WORDS_IN_TAG = re.compile(r'\b(alt|aria-label|placeholder|title)="[^"]*"')
NOT_WORDS = re.compile(rf"{FORMULA.pattern}|</?\w[^>]*>|^\(\S*\)=$", re.DOTALL)
CODE_OR_SPACE = re.compile(rf"{CODE.pattern}|(?P<space>(?<!\\)[ \t\n]+)", re.DOTALL)
CLOSING_MARKUP = re.compile(r"(?:\s|\||</(?:summary|div|p)>)*\Z")
# reStructuredText sees code only between spaces. An escaped space counts, and prints nothing.
CODE_IN_DOCSTRING = re.compile(r"(?P<before>[^\0-\x7f])?(``.+?``|`.+?`)(?=(?P<after>[^\0-\x7f])?)")

Kind = Literal["heading", "paragraph", "row", "html", "formula", "glossary", "docstring", "plain"]
KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "tr_open": "row",
    "html_block": "html",
    "math_block": "formula",
}


@dataclass(frozen=True)
class Message:
    english: str
    place: str  # where an author finds it: "cell c01-004", "line 12"
    kind: Kind
    key: str | None = None  # a script's name for its sentence

    def marked(self, mark: str) -> str:
        """The English with `mark` at its end. A label or an alt text has no room for one."""
        if self.kind == "plain":
            return self.english
        if self.kind == "formula":
            return f"{self.english}\n\n{mark}"
        return CLOSING_MARKUP.sub(lambda end: f" {mark}{end[0]}", self.english, count=1)


Translate = Callable[[Message], str]


def translate_notebook(text: str, translate: Translate) -> str:
    """The messages in each Markdown cell and each alt text. Code and outputs are left alone."""
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        place = f"cell {cell.get('id')}"
        if cell["cell_type"] == "markdown":
            source = translate_markdown("".join(cell["source"]), translate, place)
            cell["source"] = source.splitlines(keepends=True)
        image = cell["metadata"].get("mystnb", {}).get("image", {})
        if image.get("alt"):
            image["alt"] = translate(Message(image["alt"], f"{place} (alt text)", "plain"))
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def translate_markdown(
    text: str, translate: Translate, place: str = "", first_line: int = 1
) -> str:
    """One message for each heading, paragraph, table row, formula or block of HTML.

    A list item is a paragraph too. Its bullet, like a heading's #, stays outside the message, so
    the page's structure comes from the English alone.
    """
    lines, parts, done = text.split("\n"), [], 0
    tokens = MARKDOWN.parse(text)
    for number, token in enumerate(tokens):
        if not token.map or not (token.type in KINDS or token.info in FENCES):
            continue
        start, end = token.map
        if token.info in FENCES:
            inside = FENCES[token.info](token.content, translate, place, first_line + start + 1)
            new = f"{lines[start]}\n{inside}{lines[end - 1]}"
        else:
            kind = KINDS[token.type]
            source = _source(kind, tokens[number : number + 2], lines[start:end])
            if not has_words(source):
                continue
            english = source if kind in ("html", "formula") else _single_spaced(source)
            new = translate(Message(english, place or f"line {first_line + start}", kind))
            new = _after_prefix(lines[start].partition(source.split("\n")[0])[0], new)
        parts += [*lines[done:start], new]
        done = end
    return "\n".join(parts + lines[done:])


def translate_glossary(text: str, translate: Translate, place: str, first_line: int) -> str:
    """One message for each entry: its terms, and then its indented definition."""

    def entry(found: re.Match[str]) -> str:
        line = first_line + text.count("\n", 0, found.start())
        terms = "".join(f"{term.strip()}\n" for term in found["terms"].splitlines())
        english = f"{terms}  {_single_spaced(found['definition'])}"
        return translate(Message(english, place or f"line {line}", "glossary")) + "\n"

    return re.sub(r"^(?P<terms>(\S.*\n)+)(?P<definition>( +\S.*\n)+)", entry, text, flags=re.M)


FENCES: dict[str, Callable[[str, Translate, str, int], str]] = {
    "{glossary}": translate_glossary,
    "{raw} html": translate_markdown,
}


def has_words(markdown: str) -> bool:
    """Whether there is anything to translate, besides numbers, symbols and tags."""
    is_worded = WORDS_IN_FORMULA.search(markdown) or WORDS_IN_TAG.search(markdown)
    return bool(is_worded or re.search("[A-Za-z]", NOT_WORDS.sub("", markdown)))


def _source(kind: Kind, tokens: list[Token], lines: list[str]) -> str:
    """A block's own text, without the bullets and quotation marks of the blocks around it."""
    if kind in ("heading", "paragraph"):
        return tokens[1].content
    if kind == "html":
        return tokens[0].content.strip()
    return "\n".join(line.lstrip(" >") for line in lines).strip()


def _single_spaced(markdown: str) -> str:
    """So that adding a space, or wrapping the lines again, does not outdate a translation."""
    return CODE_OR_SPACE.sub(lambda found: " " if found["space"] else found[0], markdown).strip()


def _after_prefix(prefix: str, text: str) -> str:
    """Put a prefix such as "> 1. " back, and keep any later lines inside its quotation or list."""
    return prefix + text.replace("\n", "\n" + re.sub("[^>]", " ", prefix))


def translate_docstring(name: str, lines: list[str], translate: Translate) -> list[str]:
    """One message for each paragraph that is not an example."""
    paragraphs = "\n".join(lines).split("\n\n")
    for number, paragraph in enumerate(paragraphs):
        english = paragraph.strip()
        if english and not english.startswith(">>>"):
            new = translate(Message(english, f"docstring of {name}", "docstring"))
            paragraphs[number] = paragraph.replace(english, CODE_IN_DOCSTRING.sub(_set_apart, new))
    return "\n\n".join(paragraphs).split("\n")


def _set_apart(code: re.Match[str]) -> str:
    before = code["before"] + "\\ " if code["before"] else ""
    return before + code[2] + ("\\ " if code["after"] else "")


def translate_sentences(sentences: dict[str, Any], translate: Translate) -> dict[str, str]:
    """One message for each sentence that a script says."""
    return {
        key: translate(Message(english, key, "plain", key))
        for key, english in sentences.items()
        if isinstance(english, str)
    }
