"""Find the English text in Markdown, and put other text in its place."""

import re
from textwrap import dedent, indent

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from precision_recall_book.translation.code import translate_code
from precision_recall_book.translation.messages import CODE, Kind, Message, Translate, has_words

# The parts of MyST that the book uses, so that a block here is a block on the page.
MARKDOWN = MarkdownIt().enable("table").use(front_matter_plugin).use(dollarmath_plugin)
MARKDOWN.use(colon_fence_plugin).use(myst_block_plugin).use(myst_role_plugin)
MARKDOWN.use(footnote_plugin, move_to_end=False)
ALSO_ASKED = re.compile(r"<!--\s*Also asked as:(.*)-->", re.DOTALL)
CODE_OR_SPACE = re.compile(rf"{CODE.pattern}|(?P<space>(?<!\\)[ \t\n]+)", re.DOTALL)
# The directives that hold Markdown. Their options come first, on lines such as ":class: tip".
PROSE_DIRECTIVE = re.compile(r"\{(note|tip|hint|warning|caution|important|seealso)\}|\{raw\} html")
OPTIONS = re.compile(r"(:[\w-]+:.*\n)*")
GLOSSARY_ENTRY = re.compile(r"^(?P<terms>(\S.*\n)+)(?P<definition>(\n* +\S.*\n)+)", re.MULTILINE)
KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "tr_open": "row",
    "html_block": "html",
    "math_block": "formula",
    "math_block_label": "formula",
}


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
        elif token.info == "python":
            body = translate_code(token.content, translate, place or f"line {first_line + start}")
            if body == token.content:
                continue
            source, new = token.markup, f"{token.markup}python\n{body}{token.markup}"
        elif kind := KINDS.get(token.type):
            source = _source(kind, tokens[number : number + 2], lines[start:end])
            if not (has_words(source) or ALSO_ASKED.fullmatch(source)):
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
