"""Keep the story moving: fold setup cells and optional sections, and drop `plt.show()`."""

from article import edit_articles
from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx

OPTIONAL = "Optional:"


def drop_show(app: Sphinx, tree: nodes.document) -> None:
    """Only an unindented last line goes. Elsewhere, it decides what is drawn, or in what order."""
    for block in tree.findall(nodes.literal_block):
        code, _, last_line = block.astext().rstrip().rpartition("\n")
        if block.parent.get("nb_element") == "cell_code_source" and last_line == "plt.show()":
            block.rawsource = code.rstrip() or last_line
            block[:] = [nodes.Text(block.rawsource)]


def fold(app: Sphinx, article: BeautifulSoup) -> None:
    for code in article.select(".tag_setup > .cell_input"):
        _fold(article, "setup", app.config.setup_cell_label, [code])
    for summary in article.select("details.hide > summary"):
        del summary["aria-label"]  # "Toggle hidden content" would be heard in place of its words
    for heading in article.select("section > :is(h2, h3, h4)"):
        # A translated edition shows the English heading until its translation is current.
        if heading.get_text().startswith((app.config.optional_heading_prefix, OPTIONAL)):
            for link in heading.select(".headerlink"):
                link.extract()  # a link inside a <summary> confuses screen readers
            if content := heading.find_next_siblings():
                _fold(article, "optional", heading, content)


def _fold(article: BeautifulSoup, kind: str, label: str | Tag, content: list[Tag]) -> None:
    box, summary = article.new_tag("details", attrs={"class": kind}), article.new_tag("summary")
    content[0].insert_before(box)
    summary.append(label)
    box.extend([summary, *content])


def setup(app: Sphinx) -> None:
    app.add_config_value("setup_cell_label", "Setup code", "html")
    app.add_config_value("optional_heading_prefix", OPTIONAL, "html")
    app.connect("doctree-read", drop_show)
    edit_articles(app, fold)
