"""Counting how often each combination of values occurs in some columns of a file of any length."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from symbolic.errors import InputError
from symbolic.files.limits import MAX_COMBINATIONS
from symbolic.files.records import Records
from symbolic.files.sheet import Row, Sheet
from symbolic.files.source import FilePath

Tally = Counter[tuple[str, ...]]
BATCH_ROWS = 20_000
POLARS_FROM_BYTES = 2 * 2**20  # a smaller file is counted in less time than polars takes to import


def tally(path: FilePath, sheet: Sheet, records: Records, columns: Sequence[int]) -> Tally:
    """The number of rows for each combination of cells in `columns`."""
    counts = _count(islice(records.rows, BATCH_ROWS), columns)
    repeats = len(counts) * 2 < BATCH_ROWS  # otherwise the limit is near, and only the loop below stops at it early
    if repeats and _suits_polars(path, sheet) and (whole := _polars_tally(path, sheet, records, columns)):
        return _checked(whole)
    while batch := _count(islice(records.rows, BATCH_ROWS), columns):
        counts.update(batch)
        _checked(counts)
    return counts


def _count(rows: Iterable[Row], columns: Sequence[int]) -> Tally:
    return Counter(tuple([cells[j] for j in columns]) for _, cells in rows)


def _checked(counts: Tally) -> Tally:
    if len(counts) > MAX_COMBINATIONS:
        raise InputError(
            f"the columns have more than the limit of {MAX_COMBINATIONS:,} combinations of values; "
            "is one of them a measurement or an identifier?"
        )
    return counts


def _suits_polars(path: FilePath, sheet: Sheet) -> bool:
    return (
        sheet.separator in (",", ";", "\t")
        and sheet.encoding == "utf-8"
        and path != "-"
        and os.path.isfile(path)
        and os.path.getsize(path) >= POLARS_FROM_BYTES
    )


def _has_quotes(path: FilePath) -> bool:
    with open(path, "rb") as file:
        return any(b'"' in block for block in iter(lambda: file.read(2**20), b""))


def _polars_tally(path: FilePath, sheet: Sheet, records: Records, columns: Sequence[int]) -> Tally | None:
    """The same counts, fast; or None if the file is irregular in a way that only the line-by-line reader explains.

    Quotes are left in the cells here. One that hides a separator or a line end then shows as an unpaired quote.
    """
    import polars as pl

    width = len(records.names)
    frame = pl.scan_csv(
        os.path.abspath(path),
        has_header=False,
        separator=sheet.separator or ",",
        quote_char=None,
        skip_lines=records.first_line - 1,
        schema={str(j): pl.String for j in range(width + 1)},
        missing_columns="insert",
        glob=False,
    )
    cells = [pl.col(str(j)) for j in range(width)]
    unpaired = [~cell.str.contains(r'^("[^"]*"|[^"]*)$') for cell in cells] if _has_quotes(path) else []
    comment = cells[0].str.starts_with("#")
    irregular = pl.any_horizontal(pl.col(str(width)).is_not_null(), comment, *unpaired).fill_null(False)
    blank = pl.all_horizontal(cell.is_null() for cell in cells)
    keys = [cells[j].alias(f"key {i}") for i, j in enumerate(columns)]
    try:
        grouped = frame.group_by(irregular.alias("irregular"), blank.alias("blank"), *keys).len()
        groups = grouped.head(MAX_COMBINATIONS + 1).collect(engine="streaming")
    except pl.exceptions.PolarsError:
        return None
    if groups["irregular"].any() or len(groups) > MAX_COMBINATIONS:
        return None
    counts: Tally = Counter()
    for _, is_blank, *key, count in groups.iter_rows():
        if not is_blank:
            counts[tuple((cell or "").strip('"').strip() for cell in key)] += count
    return counts
