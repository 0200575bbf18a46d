"""The names, commands and pages that the user docs show keep working.

The files in promised/ list them. Each list must match the docs, so that nothing is shown without
being promised. To remove or change a line is to break users' work: see docs/architecture.md.
"""

import inspect
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
import yaml

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
IN_THE_REFERENCE = ["helpers", "helpers.plots", "helpers.examples"]
# The docs use these objects, although a reader never imports their classes.
RESULTS = [
    "coursework.checks:Check",
    "helpers.uncertainty:McNemarResult",
    "precision_recall_book.assess.assessment:Assessment",
]
IMPORT = re.compile(
    r"^ *from ((?:helpers|coursework|precision_recall_book)\S*) import (\([^)]*|.*)", re.M
)


def promised(kind):
    return Path(__file__).with_name("promised").joinpath(f"{kind}.txt").read_text().splitlines()


@pytest.fixture(scope="module")
def docs():
    """All that a user reads: the README, the book and the assignments."""
    pages = [path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("book/*.md")]]
    notebooks = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("coursework/masters/*.ipynb")]
    cells = [cell.source for path in notebooks for cell in nbformat.read(path, 4).cells]
    return "\n".join(pages + cells)


def shown_names(docs):
    """Each is "module:name" or "module:Class.member"."""
    listed = {f"{one}:{name}" for one in IN_THE_REFERENCE for name in resolve_name(one).__all__}
    imported = {
        f"{module}:{name}"
        for module, names in IMPORT.findall(docs)
        for name in re.findall(r"\w+", names)
    }
    imported |= {f"helpers.variants:{name}" for name in re.findall(r"\bvariants\.(\w+)\(", docs)}
    names = listed | (imported - {"helpers:plots", "helpers:variants"})  # those two are modules
    members = {
        f"{name}.{member}"
        for name in [*names, *RESULTS]
        if inspect.isclass(kind := resolve_name(name))
        for member in [*vars(kind), *inspect.get_annotations(kind)]
        if member[0] != "_" and (name in listed or re.search(rf"\.{member}\b", docs))
    }
    return names | members


def as_line(name):
    """A name, with the arguments that it takes today."""
    owner, _, member = name.rpartition(".") if "." in name.split(":")[1] else (name, "", "")
    found = getattr(resolve_name(owner), member, None) if member else resolve_name(owner)
    if not callable(found):
        return name
    arguments = inspect.signature(found).parameters.values()
    bare = [argument.replace(annotation=argument.empty) for argument in arguments]
    return f"{name}{inspect.Signature(bare)}"


def test_the_promised_names_and_arguments_are_those_that_the_docs_show(docs):
    assert sorted(map(as_line, shown_names(docs))) == promised("names")


def test_the_promised_pages_are_those_in_the_contents():
    contents = (ROOT / "_toc.yml").read_text(encoding="utf-8")
    assert sorted(re.findall(r"(?:root|file): (\S+)", contents)) == promised("pages")


def test_the_promised_commands_are_those_that_the_docs_show(docs):
    targets = re.findall(r"(?:^|`)(make [a-z-]+)(?:`| +#|$)", docs, re.MULTILINE)
    programs = re.findall(r"(?:^|[`/])(precision-recall-(?:book|report))\b(?!\.)", docs, re.M)
    modules = re.findall(r"python -m (?:coursework [a-z]+|precision_recall_book\.\w+)", docs)
    listed = [line.split(" --")[0] for line in promised("commands")]
    assert sorted({*targets, *programs, *modules}) == listed


@pytest.mark.parametrize("line", promised("commands"))
def test_a_promised_command_exists_and_has_exactly_its_options(line):
    command, *options = line.split(" --")
    if command.startswith("make "):
        assert f"\n{command.split()[1]}:" in (ROOT / "Makefile").read_text(encoding="utf-8")
        return
    if command in PROJECT["scripts"]:
        call = f"import pkgutil; pkgutil.resolve_name({PROJECT['scripts'][command]!r})()"
        arguments = ["-c", call]
    else:
        arguments = command.split()[1:]
    usage = subprocess.check_output([sys.executable, *arguments, "--help"], text=True, cwd=ROOT)
    assert sorted(re.findall(r"^  --([a-z-]+)", usage, re.MULTILINE)) == options


def test_the_changelog_and_the_citation_have_the_packages_version():
    versions = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert versions[0] == citation["version"] == PROJECT["version"]
    numbers = [tuple(map(int, version.split("."))) for version in versions]
    assert numbers == sorted(set(numbers), reverse=True)
