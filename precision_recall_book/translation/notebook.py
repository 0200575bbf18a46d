"""Translate a notebook: its prose, its alt texts, and the words in its code."""

import ast
import json
import re
from typing import Any

from precision_recall_book.translation.code import translate_code
from precision_recall_book.translation.markdown import translate_markdown
from precision_recall_book.translation.messages import Message, Translate

IMPORTS_HELPERS = re.compile(r"^(from|import) (helpers|precision_recall_book)\b", re.MULTILINE)


def translate_notebook(text: str, translate: Translate, language: str = "en") -> str:
    """Its outputs are left alone, so run the result to get them in `language`.

    The notebook's metadata may list, under "shown_names", the classes and columns that its figures
    and tables show. Code keeps those names, and `use_language` is given their translations.
    """
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        place, source = f"cell {cell.get('id')}", "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            source = translate_markdown(source, translate, place)
        elif cell["cell_type"] == "code":
            source = translate_code(source, translate, place)
        cell["source"] = source.splitlines(keepends=True)
        image = cell["metadata"].get("mystnb", {}).get("image", {})
        if image.get("alt"):
            image["alt"] = translate(Message(image["alt"], f"{place} (alt text)", "plain"))

    names = {
        name: translate(Message(name, "shown_names in the metadata", "code", "name"))
        for name in notebook["metadata"].get("shown_names", [])
    }
    names = {name: shown for name, shown in names.items() if shown != name}
    if language != "en":
        _choose_language(notebook["cells"], language, names)
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _choose_language(cells: list[dict[str, Any]], language: str, names: dict[str, str]) -> None:
    """Add the call after the imports of the first cell that imports the book, if there is one."""
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    first = next((cell for cell in code if IMPORTS_HELPERS.search("".join(cell["source"]))), None)
    if first is None:
        return
    pairs = json.dumps(names, ensure_ascii=False, indent=4)
    call = f'use_language("{language}", names={pairs})' if names else f'use_language("{language}")'
    lines = "".join(first["source"]).split("\n")
    try:  # a line that starts with % or ! is IPython's, and not Python
        statements = ast.parse("\n".join(re.sub("^[%!].*", "", line) for line in lines)).body
    except SyntaxError:  # such as a function whose body is left to a student
        statements = []
    imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
    added = f"from helpers import translated, use_language\n\n{call}"
    lines.insert((imports[-1].end_lineno or 0) if imports else 0, added)
    source = "\n".join(lines)
    first["source"] = source.splitlines(keepends=True)
