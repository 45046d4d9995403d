"""The rows of numbers in a bedGraph, wig or probe table: which column is which, and their values."""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats import tables

Columns = dict[str, NDArray[Any]]

HEADINGS = {
    "contig": r"chr|chrom|chromosome|contig|seq_?(id|names?)|scaffold|reference",
    "start": r"(probe)?_?(pos|position|coordinate|location)|(chrom)?_?start|begin",
    "end": r"(chrom)?_?end|stop",
    "value": r"(data|probe)?_?(value|signal|intensity)|score|(log_?2?)?_?ratio|log2|occupancy|coverage|counts?|depth",
}
NO_VALUE = ("", ".", "-", "NA", "N/A", "n/a", "na", "#N/A", "null", "NULL", "None", "#DIV/0!", "#NUM!")
DECIMAL_COMMA = re.compile(r"(?<!\d)0,\d|\d,(\d{1,2}|\d{4,})(?!\d)")
GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
FEWEST_FOR_ARROW = 2000  # characters; below that its start-up costs more than it saves


class BadRow(Exception):
    """Its argument counts the lines before the row."""


@dataclass(frozen=True)
class Layout:
    """`columns` numbers the cells that hold `contig`, `start`, `end` and `value`, as far as there are any."""

    columns: dict[str, int]
    width: int
    delimiter: str = " "


def _cells(line: str, delimiter: str) -> list[str]:
    """Unlike in a table, a run of blanks parts two cells."""
    if delimiter == " " or (delimiter == "\t" and "\t" not in line):
        return [cell.strip('"') for cell in line.split()]
    if '"' in line:
        return tables.split_cells(line, delimiter)
    return [cell.strip() for cell in line.split(delimiter)]  # a CSV reader for each of millions of lines is slow


def layout_of_header(line: str) -> Layout | None:
    """A lone column beside the coordinates holds the value, whatever its heading. Among several it may stay unknown."""
    for delimiter in "\t;,| ":
        headings = [re.sub(r"\s*\(.*\)$", "", cell).lower() for cell in _cells(line.lstrip("#"), delimiter)]
        columns: dict[str, int] = {}
        for role, pattern in HEADINGS.items():
            found = [n for n, heading in enumerate(headings) if re.fullmatch(pattern, re.sub(r"[ .-]", "_", heading))]
            columns |= {role: found[0]} if len(found) == 1 else {}
        others = [n for n, heading in enumerate(headings) if heading and n not in columns.values()]
        others = [n for n in others if not re.fullmatch(r"(probe)?.?(id|name)?|strand", headings[n])]
        if len(others) == 1:
            columns.setdefault("value", others[0])
        if "contig" in columns and "start" in columns and (others or "value" in columns):
            return Layout(columns, len(headings), " " if delimiter == "\t" and "\t" not in line else delimiter)
    return None


def layout_of_row(line: str) -> Layout | None:
    """Without a header, four columns are a bedGraph, and three are contig, position and value."""
    for delimiter in "\t;,| " if "\t" in line else " ;,|":
        cells = _cells(line, delimiter)
        filled = max((number + 1 for number, cell in enumerate(cells) if cell), default=0)
        roles = {3: ("contig", "start", "value"), 4: ("contig", "start", "end", "value")}.get(filled, ())
        layout = Layout({role: number for number, role in enumerate(roles)}, len(cells), delimiter)
        try:
            if roles and _row(cells, layout, decimal_comma=True):
                return layout
        except ValueError:
            continue
    return None


def parse_rows(text: str, layout: Layout) -> Columns:
    """An array for each column. `contig` indexes `names`."""
    if len(text) >= FEWEST_FOR_ARROW:
        try:
            return _parse_regular(text, layout)
        except ValueError:
            pass
    return _parse_by_line(text, layout)


def lines_before_row(text: str, layout: Layout, row: int) -> int:
    return [number for number, line in enumerate(text.split("\n")) if any(_cells(line, layout.delimiter))][row]


def _parse_regular(text: str, layout: Layout) -> Columns:
    import pyarrow as pa
    from pyarrow import csv as arrow_csv

    types = {"contig": pa.dictionary(pa.int32(), pa.string()), "start": pa.int64(), "end": pa.int64()}
    role_of = {number: role for role, number in layout.columns.items()}
    table = arrow_csv.read_csv(
        pa.BufferReader(text.encode()),
        arrow_csv.ReadOptions(
            use_threads=False,
            block_size=1 << 30,
            column_names=[role_of.get(number, str(number)) for number in range(layout.width)],
        ),
        arrow_csv.ParseOptions(delimiter="\t" if layout.delimiter == " " and "\t" in text else layout.delimiter),
        arrow_csv.ConvertOptions(
            column_types=types | {"value": pa.float64()}, include_columns=list(layout.columns), null_values=NO_VALUE
        ),
    )
    columns = {}
    for role in layout.columns:
        column = table[role].combine_chunks()
        if role == "contig":
            columns["names"] = np.array([name.strip() for name in column.dictionary.to_pylist()], object)
            column = column.indices
        if role != "value" and column.null_count:
            raise ValueError
        # `to_numpy` would import pandas, which takes longer than reading a yeast genome.
        columns[role] = np.array(column.to_pylist(), float) if column.null_count else np.from_dlpack(column)
    if not all(columns.get("names", ())):
        raise ValueError
    return columns


def _parse_by_line(text: str, layout: Layout) -> Columns:
    decimal_comma = layout.delimiter == ";" or (layout.delimiter != "," and bool(DECIMAL_COMMA.search(text)))
    rows = []
    for number, line in enumerate(text.split("\n")):
        if any(cells := _cells(line, layout.delimiter)):
            try:
                rows.append(_row(cells, layout, decimal_comma))
            except ValueError:
                raise BadRow(number) from None
    types = {"contig": object, "value": float}
    columns = {role: np.array([row[role] for row in rows], types.get(role, np.int64)) for role in layout.columns}
    if "contig" in columns:
        names: dict[str, int] = {}
        columns["contig"] = np.array([names.setdefault(name, len(names)) for name in columns["contig"]], np.int32)
        columns["names"] = np.array(list(names), object)
    return columns


def _row(cells: list[str], layout: Layout, decimal_comma: bool) -> dict[str, Any]:
    if len(cells) <= max(layout.columns.values()) or any(cells[layout.width :]):
        raise ValueError
    row: dict[str, Any] = {role: cells[number] for role, number in layout.columns.items()}
    if row.get("contig") == "":
        raise ValueError
    value = row["value"].replace(",", ".") if decimal_comma else row["value"]
    row["value"] = math.nan if value in NO_VALUE else float(value.replace("\N{MINUS SIGN}", "-"))
    return row | {role: _position(row[role]) for role in ("start", "end") if role in row}


def _position(cell: str) -> int:
    """Also as R and spreadsheets write it: 1e+05, 100000.0 or 100,000."""
    number = float(cell.replace(",", "") if GROUPED_DIGITS.fullmatch(cell) else cell)
    if not number.is_integer() or abs(number) > 2**53:
        raise ValueError
    return int(number)
