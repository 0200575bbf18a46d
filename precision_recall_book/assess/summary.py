"""The findings as HTML, which needs no script and no network, and lists no cases."""

from collections import defaultdict

from jinja2 import Environment, PackageLoader

from helpers.palette import INK, LINE_COLOURS
from helpers.words.languages import chosen
from precision_recall_book.assess import figures, words
from precision_recall_book.assess.answer import answer
from precision_recall_book.assess.chart import chart_of
from precision_recall_book.assess.classes import MOST_CLASSES, confusions
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.metrics import NAMES, name_of
from precision_recall_book.assess.remarks import remarks
from precision_recall_book.assess.segments import Gap

LARGEST_MATRIX = 20  # classes

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(
    ink=INK,
    colour=LINE_COLOURS[1],
    metrics=NAMES,
    translate=words.translate,
    most_classes=MOST_CLASSES,
    largest_matrix=LARGEST_MATRIX,
    confusions=confusions,
)
_TEMPLATES.filters.update(
    parts=figures.parts,
    gap_parts=figures.gap_parts,
    percent=figures.percent,
    quoted=words.quoted,
    shown=words.shown,
    name_of=name_of,
    whole="{:,}".format,
)


def to_html(findings: Findings, *, whole_page: bool) -> str:
    html = _TEMPLATES.get_template("page.html" if whole_page else "summary.html").render(
        language=chosen.language,
        chart=chart_of(findings),
        findings=findings,
        models=findings.models,
        answer=answer(findings),
        remarks=remarks(findings),
        segment_tables=_segment_tables(findings.gaps),
    )
    return "\n".join(filter(None, figures.xml_safe(html).splitlines()))


def _segment_tables(gaps: list[Gap]) -> dict[tuple[str, str, str], list[Gap]]:
    tables = defaultdict(list)
    for gap in gaps:
        tables[gap.model, gap.column, gap.metric].append(gap)
    for table in tables.values():
        table.sort(key=lambda gap: (not gap.cases, gap.gap.sign, gap.own.value))
    return dict(tables)
