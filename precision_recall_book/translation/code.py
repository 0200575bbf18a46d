"""Translate the comments in Python code, and the strings that a reader is shown.

Nothing else changes, so every edition computes with the same names and the same numbers.
"""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from precision_recall_book.translation.messages import Message, Translate, has_words

# A string with no space, such as "recall", may be a column or a label. It is a word for the
# reader only where it is given straight to one of these.
SHOWING_CALLS = re.compile(
    r"print|text|annotate|legend|suptitle|(set_)?(title|label|[xy]label|[xy]ticks|[xy]ticklabels)"
)
SHOWING_KEYWORDS = {"label", "title", "xlabel", "ylabel"}
ONE_NAME = re.compile(r"[\w./:+-]*")
BLANK = re.compile(r"\{\{|\}\}|\{[^{}]*\}")
ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t", "\r": r"\r"})
# A comment that a tool reads, such as nbgrader's "### BEGIN SOLUTION", or a line of code.
NOT_FOR_READERS = re.compile(r"#[#@!]|# (noqa|type|fmt):[^(]*$|# [\w.]+(\[.*\])?( = |\()")

Edit = tuple[int, int, str]  # the start and end of some text in the source, and its replacement


def translate_code(source: str, translate: Translate, place: str) -> str:
    """One message for each comment, and for each string that holds words."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # a fragment, or a cell with a magic
        return source
    pieces = [*_strings(source, tree), *_comments(source)]
    edits: list[Edit] = []
    for start, end, english, form in sorted(pieces):
        key = "comment" if form.endswith("#") else "string"
        new = translate(Message(english, place, "code", key))
        if new != english:
            edits.append((start, end, _written(new, form)))
    for start, end, text in reversed(edits):
        source = source[:start] + text + source[end:]
    return source


def _strings(source: str, tree: ast.AST) -> Iterator[tuple[int, int, str, str]]:
    """Each string's place, its text, and its form: "f" for an f-string."""
    shown, lines = set(_shown(tree)), source.split("\n")

    def offset(line: int, byte: int) -> int:
        return _line_start(source, line) + len(lines[line - 1].encode()[:byte].decode())

    for node in _whole_strings(tree):
        if isinstance(node, ast.JoinedStr):
            text, form = _template(node), "f"
            words = BLANK.sub(" ", text)
        else:
            text, form = str(ast.literal_eval(node)), ""
            words = text
        is_worded = has_words(words) and bool(re.search("[A-Za-z]{2}|F1", words))
        # Even f"{name} ({count})" is a message, because its name may need translating.
        may_hold_a_name = form == "f" and bool(re.search(r"\{[^{}:]+(:[<>^]?\d+)?\}", text))
        if (is_worded or may_hold_a_name) if node in shown else (is_worded and _is_phrase(text)):
            end = offset(node.end_lineno or 0, node.end_col_offset or 0)
            yield offset(node.lineno, node.col_offset), end, text, form


def _is_phrase(text: str) -> bool:
    return not ONE_NAME.fullmatch(BLANK.sub("x", text))


def _whole_strings(node: ast.AST) -> Iterator[ast.expr]:
    """The strings in the code, but not those inside an f-string's blanks."""
    if isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    ):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _whole_strings(child)


def _shown(tree: ast.AST) -> Iterator[ast.AST]:
    """The arguments that are printed or drawn, and the items of those that are lists."""
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        arguments = [each.value for each in call.keywords if each.arg in SHOWING_KEYWORDS]
        if SHOWING_CALLS.fullmatch(ast.unparse(call.func).rpartition(".")[2]):
            arguments += call.args
        for argument in arguments:
            yield from argument.elts if isinstance(argument, ast.List) else [argument]


def _template(string: ast.expr) -> str:
    """An f-string as it is typed between its quotation marks."""
    if isinstance(string, ast.JoinedStr):
        return "".join(map(_template, string.values))
    if isinstance(string, ast.FormattedValue):
        conversion = f"!{chr(string.conversion)}" if string.conversion > 0 else ""
        spec = f":{_template(string.format_spec)}" if string.format_spec else ""
        return f"{{{ast.unparse(string.value)}{conversion}{spec}}}"
    return str(ast.literal_eval(string)).replace("{", "{{").replace("}", "}}")


def _comments(source: str) -> list[tuple[int, int, str, str]]:
    """As `_strings`. The form is what starts a further line: an indent, and then #.

    A comment that runs over several lines is one message, because its sentences do too.
    """
    found: list[tuple[int, int, str, str]] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type != tokenize.COMMENT or NOT_FOR_READERS.match(token.string):
            continue
        line, column = token.start
        start, text = _line_start(source, line) + column, token.string[1:].strip()
        end, form = start + len(token.string), " " * column + "#"
        if found and found[-1][3] == form and source[found[-1][1] : start + 1] == f"\n{form}":
            start, _, earlier, _ = found.pop()
            text = f"{earlier}\n{text}"
        found.append((start, end, text, form))
    return [comment for comment in found if has_words(comment[2])]


def _line_start(source: str, line: int) -> int:
    return sum(len(text) + 1 for text in source.split("\n")[: line - 1])


def _written(text: str, form: str) -> str:
    """A translation as Python."""
    if form.endswith("#"):
        return "# " + text.replace("\n", f"\n{form} ")
    return f'{form}"{text.translate(ESCAPES)}"'
