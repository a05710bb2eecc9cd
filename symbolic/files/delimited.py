"""Text with one row a line (CSV, TSV, aligned columns, Markdown), and nested lists as NumPy prints them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from symbolic.errors import InputError
from symbolic.files.limits import MAX_CELLS
from symbolic.files.options import SEPARATORS, Options
from symbolic.files.sheet import Row, Sheet

ELLIPSES = ("...", "…")
ABRIDGED = "'...' stands for cells that the printout leaves out; save the whole matrix, as to_csv or numpy.savetxt do"

_OPAQUE = re.compile(r'"[^"]*"|\[\d*,\d*\]')  # quoted text, and R's [1,] and [,1]
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n')  # Excel's
_RULE = re.compile(r"[\s|+:]*[-=]{3}[-=\s|+:]*")
_END = "\0"  # put after the last line; text has none
_COMMENT = re.compile(r"\s*#+(\s|$)")


def read_delimited(lines: Iterable[str], head: Sequence[str], options: Options) -> Sheet:
    """Split `lines` at the separator, which is found from their `head` unless it is given."""
    declared = _SEPARATOR_LINE.fullmatch(head[0]) if head else None
    if declared:
        lines = (line if number else "\n" for number, line in enumerate(lines))
    separator = options.separator or (declared[1] if declared else _separator(head))
    return Sheet(_rows(lines, separator), separator, head)


def is_comment(row: Row) -> bool:
    """Whether a row starts with '# '. A '#' that fills a cell of a wider row is a label."""
    return bool(_COMMENT.match(row.cells[0])) and (row.cells[0] != "#" or len(row.cells) == 1)


def _separator(head: Sequence[str]) -> str:
    """The separator that cuts the most lines into one same number of cells.

    On a tie the comma yields, since it may be a decimal mark, but not to spaces, which may be part of labels.
    """
    lines = _OPAQUE.sub("x", "".join(line for line in head if not _COMMENT.match(line))).splitlines()

    def agreement(separator: str) -> int:
        if separator == " ":
            widths = Counter(len(line.split()) for line in lines if not re.search(r"[,;|]\s|\s[,;|]", line))
        else:
            widths = Counter(line.count(separator) + 1 for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(SEPARATORS.values(), key=agreement)
    return best if agreement(best) else ","


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = ("\n" if _COMMENT.match(line) else line.replace("\t", " ").strip() + "\n" for line in lines)
    if separator in " |":
        lines = ("\n" if _RULE.fullmatch(line) else line for line in lines)
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for fields in reader:
            if reader.line_num > line and _swallows_rows(fields, separator):
                raise InputError(f"line {line} opens a quote that runs on over the next rows; close or remove it")
            cells = [field.strip() for field in fields]
            if any(cells) and cells != [_END]:
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} cannot be split into cells ({error}); is a quote left open?") from None


def _swallows_rows(fields: Sequence[str], separator: str) -> bool:
    """Whether a quoted cell runs to the end of the file, or over lines that all look like rows."""
    for field in fields:
        widths = {text.count(separator) for text in field.split("\n")[1:-1] if text}
        if field.endswith(_END) or (len(widths) == 1 and widths.pop() >= max(1, len(fields) - 1)):
            return True
    return False


def bracket_line(head: Sequence[str]) -> int | None:
    """The line on which a list of lists starts, if only plain text stands before it."""
    for number, line in enumerate(head, 1):
        if re.match(r'[^,;\t"\[]*\[\s*(\[|$)', line):
            return number
        if re.search("[,;\t]", line):
            break
    return None


def read_brackets(lines: Iterable[str], start: int) -> Sheet:
    """The rows of `[[4 1] [1 4]]`, `array([[4, 1], [1, 4]])` or a JSON list of lists, however they are wrapped."""
    note = f"Read the list of lists that starts on line {start}, and nothing outside its brackets."
    return Sheet(_bracketed_rows(islice(lines, start - 1, None), start), notes=[note])


def _bracketed_rows(lines: Iterable[str], start: int) -> Iterator[Row]:
    depth, closed, row = 0, False, Row(0, [])
    for number, line in enumerate(lines, start):
        for token in re.findall(r"[\[\]]|[^\s,\[\]]+", line):
            if token == "[":
                depth, row = depth + 1, Row(number, [])
                if depth > 2 or (closed and depth == 2):
                    raise InputError(f"line {number} starts a second matrix or a third dimension")
            elif token == "]":
                depth -= 1
                closed = closed or depth <= 0
                if depth == 1 and row.cells:
                    yield row
            elif depth and token in ELLIPSES:
                raise InputError(f"line {number}: {ABRIDGED}")
            elif depth == 2:
                row.cells.append(token.strip("\"'"))
                if len(row.cells) > MAX_CELLS:
                    raise InputError(f"line {row.line} starts a row of more than {MAX_CELLS:,} cells")
            elif depth == 1 and not closed:
                raise InputError(f"line {number} has {token!r} outside the brackets of a row")
    if depth:
        raise InputError("the brackets do not match")
