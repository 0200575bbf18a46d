"""JSON records, a Parquet file or a DataFrame → one sheet, whose cells are found by name."""

import json
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import pandas as pd

from plain_tables.sheet import BLOCK, Batch, Row, Sheet, batches, if_damaged, open_text
from plain_tables.words import refusal, sentence

LONGEST_RECORD = 50_000_000  # in JSON. Past this, it is taken to be damaged
RECORD_START = re.compile(r"[^\s,]")


def json_sheet(path: Path, encoding: str) -> Sheet:
    def below(last: int, header: Row) -> Iterator[Batch]:
        return batches(
            (number, ["" if (value := record.get(name)) is None else str(value) for name in header])
            for number, record in _records(path, encoding, unit)
        )

    with open_text(path, encoding) as file:
        unit = "Record" if file.read(BLOCK).lstrip().startswith("[") else "Line"
    # The file is read once for its keys and again for its cells, so that it is never held whole.
    names = {name: None for _, record in _records(path, encoding, unit) for name in record}
    return Sheet([(0, list(names))], below, unit=unit, has_keys=True)


def _records(path: Path, encoding: str, unit: str) -> Iterator[tuple[int, dict[str, object]]]:
    """Each record after its number in a list, or after its line."""
    decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).raw_decode
    is_list, number, end = unit == "Record", 1, 0
    key = "not_record.in_list" if is_list else "not_record"
    with open_text(path, encoding) as file:
        text = file.read(BLOCK).replace("[", "", is_list)
        while True:
            start = found.start() if (found := RECORD_START.search(text, end)) else len(text)
            number += 0 if is_list else text.count("\n", end, start)
            try:
                record, end = decode(text, start)
            except (ValueError, RecursionError) as error:
                text, end = text[start:], 0
                if len(text) < LONGEST_RECORD and (more := file.read(max(BLOCK, len(text)))):
                    text += more  # the record may only have been cut off
                    continue
                if text.rstrip() == ("]" if is_list else ""):
                    return
                cause = getattr(error, "msg", sentence("not_record.deep"))
                raise refusal(key, line=number, cause=cause) from None
            values = record.values() if isinstance(record, dict) else []
            if all(isinstance(value, list | dict) for value in values):
                raise refusal(key, line=number, cause=sentence("not_record.no_label"))
            yield number, record
            number += 1 if is_list else text.count("\n", start, end)


def frame_sheet(frame: pd.DataFrame) -> Sheet:
    def below(last: int, header: Row) -> Iterator[Batch]:
        return _as_text(frame.iloc[:, [names.index(name) for name in header]], first=0)

    if named := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(named)
    names = list(map(str, frame.columns))
    others = [name for name, kind in zip(names, frame.dtypes, strict=True) if kind.kind != "f"]
    return Sheet([(0, names)], below, unit="Position", has_keys=True, no_fractions=others)


def _as_text(table: pd.DataFrame, first: int = 1) -> Iterator[Batch]:
    for start in range(0, len(table), BLOCK):
        part = table.iloc[start : start + BLOCK]
        rows = part.astype(str).where(part.notna().to_numpy(), "").to_numpy().tolist()
        yield from batches(enumerate(rows, start + first))


def parquet_sheet(path: Path) -> Sheet:
    def below(last: int, header: Row) -> Iterator[Batch]:
        with path.open("rb") as file, if_damaged("damaged.parquet", path):
            table = pd.read_parquet(file, columns=header).reset_index()[header]
        return _as_text(table)

    try:
        engine = import_module("pandas.io.parquet").get_engine("auto").api
    except ImportError:
        raise refusal("no_engine") from None
    with path.open("rb") as file, if_damaged("damaged.parquet", path):
        if engine.__name__ == "pyarrow":  # pandas cannot list the columns without reading them
            types = {field.name: field.type for field in engine.parquet.read_schema(file)}
        else:
            types = engine.ParquetFile(file).dtypes
    others = [name for name in types if not re.match("float|double", str(types[name]).lower())]
    texts = [name for name in others if not re.match("u?int|decimal", str(types[name]).lower())]
    top = [(0, list(types))]
    return Sheet(top, below, unit="Row", has_keys=True, no_fractions=others, no_numbers=texts)
