"""Reading a confusion matrix: exact cells, without margins, with labels that can be matched."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from symbolic.errors import InputError
from symbolic.files import margins
from symbolic.files.delimited import ABRIDGED, ELLIPSES, is_comment
from symbolic.files.labels import matched, names_prediction, names_truth
from symbolic.files.layout import BLANKS, Layout, find_layout
from symbolic.files.limits import MAX_CELLS
from symbolic.files.numerals import Number, decimal_mark, is_number, number
from symbolic.files.options import MISSING, Options
from symbolic.files.printouts import rejoined
from symbolic.files.sheet import Row, Sheet, listed, quoted

T = TypeVar("T")


@dataclass
class Matrix:
    """Numbers with the labels of their rows and columns, if they have any."""

    cells: list[list[Number]]
    rows: list[str] | None
    columns: list[str] | None

    def transposed(self) -> "Matrix":
        return Matrix([list(column) for column in zip(*self.cells, strict=True)], self.columns, self.rows)


def read_matrix(sheet: Sheet, options: Options, *, transpose: bool) -> Matrix:
    """The matrix in `sheet`, with signals for rows. How it was read is added to the sheet's notes."""
    if sheet.marks_missing:
        names = listed(map(quoted, next(sheet.rows).cells))
        raise InputError(f"an ARFF file has one row per item; choose --signal and --response from {names}")
    notes = sheet.notes
    layout = find_layout(_rows(sheet), options, notes)
    matrix = _numbers(layout, sheet, options)
    _drop_totals(matrix, options, notes)
    if not matrix.cells or not any(map(any, matrix.cells)):
        raise InputError("every cell is zero, so there is nothing to measure")
    if _rows_are_predictions(layout) and not transpose:
        notes.append(
            "The labels suggest that rows are predictions, but they were taken as the signal; see --transpose."
        )
    matrix = matrix.transposed() if transpose else matrix
    _match_labels(matrix, notes)
    notes += _normalisation_notes(matrix)
    return matrix


def _rows(sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    comments: list[Row] = []
    size = 0
    for row in sheet.rows:
        size += max(1, len(row.cells) - 1)
        if size > MAX_CELLS + len(row.cells) or len(rows) > MAX_CELLS // 10:
            raise InputError(
                f"the matrix is past the limit of {MAX_CELLS:,} cells or {MAX_CELLS // 10:,} rows; "
                "for a file with one row per item, give --signal and --response"
            )
        (comments if is_comment(row) else rows).append(row)
    for row in rows:
        if not set(row.cells).isdisjoint(ELLIPSES) and all(
            cell in ELLIPSES or is_number(cell) for cell in row.cells[1:]
        ):
            raise InputError(f"line {row.line}: {ABRIDGED}")
    if not rows:
        raise InputError(
            "there is no table in it" + "; lines that start with '# ' or '## ' are comments" * bool(comments)
        )
    if comments:
        sheet.notes.append(f"Left out as comments: {listed(comments, 3)}.")
    return rejoined(rows, sheet.head) if sheet.separator == " " else rows


def _numbers(layout: Layout, sheet: Sheet, options: Options) -> Matrix:
    """The values of the body, less the rows and columns of rates and the columns with nothing in them."""
    body, rows, columns = layout.body, layout.row_labels, layout.column_labels
    flipped = list(zip(*(row.cells for row in body), strict=True))
    rate_rows, rate_columns = set(), set()
    if options.margins is None:
        rate_rows = margins.rates(rows, columns, [row.cells for row in body])
        rate_columns = margins.rates(columns, rows, flipped)
    for axis, labels, found in (("row", rows or [], rate_rows), ("column", columns or [], rate_columns)):
        sheet.notes += [f"Left out the {axis} {quoted(labels[i])}, a summary (--margins none keeps it)." for i in found]
    spacers = {j for j, column in enumerate(flipped) if not any(column) and not (columns and columns[j])}
    kept = _without(range(len(flipped)), rate_columns | spacers)
    body = _without(body, rate_rows)
    texts = dict.fromkeys(row.cells[j] for row in body for j in kept)
    mark = decimal_mark(texts, sheet.separator, options.decimal, sheet.notes)
    values: dict[str, Number] = {}
    for text in texts:
        value = 0 if text in BLANKS else number(text, mark)
        if value is None or value < 0:
            row, j = next((row, j) for row in body for j in kept if row.cells[j] == text)
            place = f"line {row.line}, column {layout.column_numbers[j]}"
            raise InputError(f"{place}: {quoted(text)} is {'negative' if value else 'not a number' + _advice(text)}")
        values[text] = value
    _check_one_unit(values)
    if blanks := sum(row.cells[j] in BLANKS for row in body for j in kept) if texts.keys() & BLANKS else 0:
        line = next(row.line for row in body for j in kept if row.cells[j] in BLANKS)
        sheet.notes.append(f"Cells that are blank or a dash count as 0: there are {blanks}, the first on line {line}.")
    cells = [[values[row.cells[j]] for j in kept] for row in body]
    return Matrix(cells, rows and _without(rows, rate_rows), columns and [columns[j] for j in kept])


def _advice(text: str) -> str:
    if text.startswith("="):
        return " but a formula without a saved result; open the workbook in a spreadsheet and save it"
    if text in MISSING:
        return "; if there were no such items, write 0"
    if any(character.isdigit() for character in text) and not any(character.isalpha() for character in text):
        return "; see --separator and --decimal"
    return "; if the file has one row per item, give --signal and --response"


def _check_one_unit(values: dict[str, Number]) -> None:
    examples = {text.endswith("%"): text for text, value in values.items() if value}
    if len(examples) == 2:
        raise InputError(f"{quoted(examples[True])} is a percentage and {quoted(examples[False])} is not; use one unit")


def _drop_totals(matrix: Matrix, options: Options, notes: list[str]) -> None:
    if not matrix.cells or not matrix.cells[0]:
        return
    row, column = margins.totals(matrix.cells, matrix.rows, matrix.columns, options.margins, notes)
    for axis, labels, index in (("row", matrix.rows, row), ("column", matrix.columns, column)):
        if index is not None:
            name = f"{axis} {quoted(labels[index])}" if labels and labels[index] else f"last {axis}"
            notes.append(f"Left out the {name}, which holds totals (--margins none keeps it).")
    matrix.cells = [_without(cells, [column]) for cells in _without(matrix.cells, [row])]
    matrix.rows = matrix.rows and _without(matrix.rows, [row])
    matrix.columns = matrix.columns and _without(matrix.columns, [column])


def _without(items: Sequence[T], indices: Collection[int | None]) -> list[T]:
    return [item for i, item in enumerate(items) if i not in indices]


def _match_labels(matrix: Matrix, notes: list[str]) -> None:
    """Make the labels of one class the same on both axes, where the file gives reason to."""
    for axis, labels in (("signal", matrix.rows), ("response", matrix.columns)):
        for label, count in Counter(labels or ()).items():
            if not label:
                raise InputError(
                    f"{axis} {(labels or []).index(label) + 1} has no label; if it holds totals, give --margins"
                )
            if count > 1:
                raise InputError(
                    f"the {axis} label {quoted(label)} appears {count} times; a file holds one matrix, "
                    "or one row per item with --signal and --response"
                )
    if matrix.rows and matrix.columns:
        matrix.rows, matrix.columns = matched(matrix.rows, matrix.columns, notes)
    elif len(matrix.cells) == len(matrix.cells[0]):
        notes.append("Rows and columns are taken to be the same classes in the same order.")
        matrix.rows = matrix.columns = matrix.rows or matrix.columns


def _rows_are_predictions(layout: Layout) -> bool:
    words = layout.caption.replace("/", "\\").split("\\")[0] or (layout.row_labels or [""])[0]
    return names_prediction(words) and not names_truth(words)


def _normalisation_notes(matrix: Matrix) -> list[str]:
    """A warning if each signal's, or each response's, cells add up to 1 or 100, but for rounding."""
    sides: list[tuple[margins.Cells, str]] = [
        (matrix.cells, "The cells of each signal add up to about {}. If they are shares, the signals' own frequencies "
         "are lost, and the results are for signals that are about equally frequent."),
        (matrix.transposed().cells, "The cells of each response add up to about {}. If they are shares, the "
         "responses' own frequencies are lost; if those are the true classes, use --transpose."),
    ]  # fmt: skip
    for lines, note in sides:
        if whole := margins.common_whole(lines):
            return [note.format(whole)]
    return []
