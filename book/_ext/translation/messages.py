"""Find the English text in a page, and put other text in its place.

Each function here hands every message to `translate` and uses what comes back. Listing the messages
and translating them are therefore the same walk, and cannot disagree.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent, indent
from typing import Any, Literal

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

# The build's own parser, so that a block here is a block on the page.
MARKDOWN = create_md_parser(
    MdParserConfig(enable_extensions={"colon_fence", "dollarmath"}), RendererHTML
)
CODE = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
WORDS_IN_FORMULA = re.compile(r"(?<=\\text\{)[^{}]*")
WORDS_IN_TAG = re.compile(r'\b(alt|aria-label|placeholder|title)="[^"]*"')
NOT_WORDS = re.compile(rf"{FORMULA.pattern}|<!--.*?-->|</?\w[^>]*>", re.DOTALL)
CODE_OR_SPACE = re.compile(rf"{CODE.pattern}|(?P<space>(?<!\\)[ \t\n]+)", re.DOTALL)
CLOSING_MARKUP = re.compile(r"(?:\s|\||::|</(?:summary|div|p)>)*\Z")
# The directives that hold Markdown. Their options come first, on lines such as ":class: tip".
PROSE_DIRECTIVE = re.compile(r"\{(note|tip|hint|warning|caution|important|seealso)\}|\{raw\} html")
OPTIONS = re.compile(r"(:[\w-]+:.*\n)*")
GLOSSARY_ENTRY = re.compile(r"^(?P<terms>(\S.*\n)+)(?P<definition>(\n* +\S.*\n)+)", re.MULTILINE)
# reStructuredText sees code only between spaces. An escaped space counts, and prints nothing.
CODE_IN_DOCSTRING = re.compile(r"(?P<before>[^\0-\x7f])?(``.+?``|`.+?`)(?=(?P<after>[^\0-\x7f])?)")

Kind = Literal["heading", "paragraph", "row", "html", "formula", "glossary", "docstring", "plain"]
KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "tr_open": "row",
    "html_block": "html",
    "math_block": "formula",
    "math_block_label": "formula",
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
            formula, end, label = self.english.rpartition("$$")
            return rf"{formula}\quad\text{{{mark}}}{end}{label}"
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
        if not token.map:
            continue
        start, end = token.map
        if token.info == "{glossary}" or PROSE_DIRECTIVE.fullmatch(token.info):
            inside = translate_glossary if token.info == "{glossary}" else _translate_directive
            body = inside(token.content, translate, place, first_line + start + 1)
            source, new = token.markup, f"{token.markup}{token.info}\n{body}{token.markup}"
        elif kind := KINDS.get(token.type):
            source = _source(kind, tokens[number : number + 2], lines[start:end])
            if not has_words(source):
                continue
            end = start + source.count("\n") + 1  # which leaves a heading its underline
            english = source if kind in ("html", "formula") else _single_spaced(source)
            new = translate(Message(english, place or f"line {first_line + start}", kind))
        else:
            continue
        prefix = lines[start].rpartition(source.split("\n")[0])[0]
        parts += [*lines[done:start], _after_prefix(prefix, new)]
        done = end
    return "\n".join(parts + lines[done:])


def translate_glossary(text: str, translate: Translate, place: str, first_line: int) -> str:
    """An entry's terms and its first paragraph are one message. Any more is ordinary Markdown."""

    def entry(found: re.Match[str]) -> str:
        line = first_line + text.count("\n", 0, found.start())
        terms = "".join(f"{term.strip()}\n" for term in found["terms"].splitlines())
        definition = dedent(found["definition"])
        lines = definition.splitlines(keepends=True)
        _, end = MARKDOWN.parse(definition)[0].map or (0, 0)
        english = f"{terms}  {_single_spaced(''.join(lines[:end]))}"
        first = translate(Message(english, place or f"line {line}", "glossary"))
        more = translate_markdown("".join(lines[end:]), translate, place, line + 1 + end)
        return f"{first}\n{indent(more, '  ')}"

    return GLOSSARY_ENTRY.sub(entry, text)


def _translate_directive(text: str, translate: Translate, place: str, first_line: int) -> str:
    body = OPTIONS.sub("", text, count=1)
    options = text.removesuffix(body)
    return options + translate_markdown(body, translate, place, first_line + options.count("\n"))


def has_words(markdown: str) -> bool:
    """Whether there is anything to translate, besides numbers, symbols, tags and comments."""
    is_worded = WORDS_IN_FORMULA.search(markdown) or WORDS_IN_TAG.search(markdown)
    return bool(is_worded or re.search("[A-Za-z]", NOT_WORDS.sub("", markdown)))


def _source(kind: Kind, tokens: list[Token], lines: list[str]) -> str:
    """A block's own text, without the bullets and quotation marks of the blocks around it."""
    if kind in ("heading", "paragraph"):
        return tokens[1].content
    if kind == "html":
        return tokens[0].content.strip()
    text = "\n".join(line.lstrip(" >") for line in lines).strip()
    return text[text.index("$$") :] if kind == "formula" else text


def _single_spaced(markdown: str) -> str:
    """So that adding a space, or wrapping the lines again, does not outdate a translation."""
    markdown = re.sub(r" {2,}\n", r"\\\n", markdown.strip())  # a forced line break, made visible
    return CODE_OR_SPACE.sub(lambda found: " " if found["space"] else found[0], markdown)


def _after_prefix(prefix: str, text: str) -> str:
    """Put a prefix such as "> 1. " back, and keep any later lines inside its quotation or list."""
    return prefix + text.replace("\n", "\n" + re.sub("[^>]", " ", prefix))


def translate_docstring(name: str, lines: list[str], translate: Translate) -> list[str]:
    """One message for each paragraph that is not an example."""
    paragraphs = "\n".join(lines).split("\n\n")
    for number, paragraph in enumerate(paragraphs):
        english = paragraph.strip()
        is_code = english.startswith(">>>") or "".join(paragraphs[:number]).endswith("::")
        if english and not is_code:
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
