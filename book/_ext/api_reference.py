"""How the docstrings of helpers appear in book/reference.md."""

from sphinx.application import Sphinx
from sphinx.config import Config


def configure(app: Sphinx, config: Config) -> None:
    config.autodoc_member_order = "bysource"
    config.autodoc_typehints = "none"  # the docstrings say it in words, which a beginner can read
    config.autodoc_preserve_defaults = True
    config.add_module_names = False
    config.default_role = "literal"  # `name` is code, as it is in Markdown
    config.toc_object_entries_show_parents = "hide"
    config.nitpick_ignore = [*config.nitpick_ignore, ("py:exc", "ValueError")]


def keep_first_line(
    app: Sphinx, kind: str, name: str, value: object, options: object, lines: list[str]
) -> None:
    """Napoleon would read "True positives: ..." as a type. An empty comment above prevents it."""
    if lines and kind in ("attribute", "property"):
        lines[:0] = ["..", ""]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_first_line, priority=100)  # before Napoleon
    app.connect("config-inited", configure)
