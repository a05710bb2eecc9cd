"""One sheet of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

import openpyxl

from symbolic.errors import InputError
from symbolic.files.limits import MAX_CELLS, MAX_HELD_BYTES
from symbolic.files.options import Options
from symbolic.files.sheet import Row, Sheet, listed, quoted


def read_workbook(stream: BinaryIO, options: Options) -> Sheet:
    """The sheet that is asked for, or else the first visible one that holds a table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles and extensions that it drops
            return _read(stream, options)
    except InputError:
        raise
    except Exception:  # a damaged archive raises errors of many types, from zipfile, zlib, XML parsers and openpyxl
        raise InputError("not a readable xlsx workbook; save it as xlsx or CSV") from None


def _read(stream: BinaryIO, options: Options) -> Sheet:
    if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > MAX_HELD_BYTES:
        raise InputError(f"the workbook unpacks to more than the limit of {MAX_HELD_BYTES // 2**20} MiB; save as CSV")
    book = openpyxl.load_workbook(stream, read_only=True)
    names = [sheet.title for sheet in book.worksheets]
    if options.sheet is not None and options.sheet not in names:
        raise InputError(f"there is no sheet {quoted(options.sheet)}; the sheets are {listed(map(quoted, names))}")
    visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for name in visible if options.sheet is None else [options.sheet]:
        rows = list(_rows(book[name], options.skip))
        if any(len(row.filled()) > 1 for row in rows):
            break
    else:
        raise InputError("there is no table in the workbook" if options.sheet is None else "the sheet has no table")
    if any(cell.startswith("=") for row in rows for cell in row.cells):
        _put_results(rows, openpyxl.load_workbook(stream, read_only=True, data_only=True)[name], options.skip)
    others = [quoted(other) for other in names if other != name]
    note = f"Read the sheet {quoted(name)}, not {listed(others)} (--sheet chooses)."
    return Sheet(iter(rows), notes=[note] if others and options.sheet is None else [])


def _put_results(rows: list[Row], results: Any, skip: int) -> None:
    """Replace formulas by their saved results. One without a result stays, so that it is not taken for a blank."""
    saved = dict(_rows(results, skip))
    for row in rows:
        for column, result in enumerate(saved.get(row.line, [])):
            row.cells[column] = result or row.cells[column]


def _rows(sheet: Any, skip: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some writers record a wrong size, and openpyxl would stop there
    rows, width = [], 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else str(value).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells and line > skip:
            rows.append(Row(line, cells))
            width = max(width, len(cells))
        if len(rows) * width > MAX_CELLS:
            raise InputError(f"the sheet has more than the limit of {MAX_CELLS:,} cells; save it as CSV")
    return (Row(line, cells + [""] * (width - len(cells))) for line, cells in rows)
