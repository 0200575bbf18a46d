"""A small book with a complete translation, so that no test here depends on the real chapters."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from translate import main
from translation.book import Book
from translation.editions import JUPYTER_BOOK

ROOT = Path(__file__).parents[3]
CONTENTS = """\
format: jb-book
root: book/intro
parts: [{caption: Reference, chapters: [{file: notebooks/01-cats}]}]
"""
LISTINGS = """\
book/intro: {title: Start here, description: The first page.}
notebooks/01-cats: {title: 'Cats & "dogs"', description: Count <all> the cats.}
cover: {alt: The cover.}
"""
INTRO = """\
# Start

See {term}`Recall`.

```{glossary}
Recall
  The share found.
```
"""
CHAPTER = r"""# 1. Cats

The model finds 20 cats,
and misses 3.

- It is right about most cats.
- It is wrong about most dogs.

| Class | Verdict |
|---|---|
| Cat | Good |

$$\text{recall} = 20/23$$

## Optional: More cats

<details class="solution"><summary>Solution</summary>

> Count them again.

</details>
"""
JAPANESE = {
    "Start": "はじめに",
    "See {term}`Recall`.": "{term}`再現率 <Recall>`を参照。",
    "Recall\n  The share found.": "再現率 : さいげんりつ\nRecall\n  見つけた割合。",
    "1. Cats": "1. 猫",
    "The model finds 20 cats, and misses 3.": "モデルは猫を20匹見つけ、3匹を見逃します。",
    "It is right about most cats.": "猫の大半に正解します。",
    "It is wrong about most dogs.": "犬の大半を間違えます。",
    "| Class | Verdict |": "| クラス | 判定 |",
    "| Cat | Good |": "| 猫 | 良い |",
    r"$$\text{recall} = 20/23$$": r"$$\text{再現率} = 20/23$$",
    "Optional: More cats": "発展：さらに猫",
    '<details class="solution"><summary>Solution</summary>': (
        '<details class="solution"><summary>解答</summary>'
    ),
    "Count them again.": "数え直します。",
    "{20 + 3} cats": "猫{20 + 3}匹",
    "in all": "（合計）",
    "A picture of cats.": "猫の絵。",
    'Cats & "dogs"': "猫と犬",
}


@pytest.fixture
def book(tmp_path):
    for name in ["_config.yml", "LICENSE", "book/translations/site.yml", "book/_ext/zip-readme.md"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "_toc.yml").write_text(CONTENTS)
    (tmp_path / "book/listings.yml").write_text(LISTINGS)
    (tmp_path / "book/intro.md").write_text(INTRO)
    alt = {"mystnb": {"image": {"alt": "A picture of cats."}}}
    figure = new_code_cell('print(f"{20 + 3} cats", "in all")', metadata=alt, id="code")
    (tmp_path / "notebooks").mkdir()
    chapter = new_notebook(cells=[new_markdown_cell(CHAPTER, id="words"), figure])
    chapter.metadata.language_info = {"name": "python"}
    nbformat.write(chapter, tmp_path / "notebooks/01-cats.ipynb")

    book = Book(tmp_path)
    words = JAPANESE | {"Optional:": "発展：", book.site_words["mark"]: "（未訳）"}
    for part in [*book.pages, "listings", "site"]:
        catalogue, messages = book.catalogue("ja", part), book.messages(part)
        for message in messages:
            catalogue.entries.add(message.english, words.get(message.english), context=message.key)
        catalogue.update(messages)
    return book


@pytest.fixture
def edit(book):
    """`edit(name, old, new)` changes the text of one of the book's files."""

    def replace(name, old, new):
        path = book.root / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    return replace


@pytest.fixture
def build(book, edit):
    """`build()` builds the book as `make book` does, but from stored outputs."""
    for folder in ["book/_ext", "book/_static"]:
        shutil.copytree(ROOT / folder, book.root / folder, dirs_exist_ok=True)
    edit("_config.yml", "execute_notebooks: force", 'execute_notebooks: "off"')
    command = [*JUPYTER_BOOK, "build", book.root, "--all", "-W", "--keep-going", "-n"]
    return lambda: subprocess.run(command, check=True)


@pytest.fixture
def run(book, capsys):
    """translate.py's exit status, and what it printed."""
    return lambda *arguments: (main(book, list(arguments)), capsys.readouterr().out)
