"""Text with one row a line (CSV, TSV, aligned columns, Markdown), and nested lists as NumPy prints them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from symbolic.errors import InputError
from symbolic.files.limits import MAX_CELLS
from symbolic.files.options import SEPARATORS, Options
from symbolic.files.sheet import Row, Sheet

_OPAQUE = re.compile(r'"[^"]*"|\[\d*,\d*\]')  # quoted text, and R's [1,] and [,1]
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n')  # Excel's
_RULE = re.compile(r"[\s|+:]*[-=]{3}[-=\s|+:]*")
_COMMENT = re.compile(r"\s*#+(\s|$)")


def read_delimited(lines: Iterable[str], head: Sequence[str], options: Options) -> Sheet:
    """Split `lines` at the separator, which is found from their `head` unless it is given."""
    declared = _SEPARATOR_LINE.fullmatch(head[0]) if head else None
    if declared:
        lines = (line if number else "\n" for number, line in enumerate(lines))
    separator = options.separator or (declared[1] if declared else _separator(head))
    return Sheet(_rows(lines, separator), separator)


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
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for fields in reader:
            cells = [field.strip() for field in fields]
            if reader.line_num > line and any(field.count("\n") > 1 and separator in field for field in fields):
                _check_closed(fields, line, separator)
            if any(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} cannot be split into cells ({error}); is a quote left open?") from None


def _check_closed(fields: Sequence[str], line: int, separator: str) -> None:
    """Refuse a quoted cell whose lines all look like rows: a quote that was left open has swallowed them."""
    for field in fields:
        widths = {text.count(separator) for text in field.split("\n")[1:-1] if text}
        if len(widths) == 1 and widths.pop() >= max(1, len(fields) - 1):
            raise InputError(f"line {line} opens a quote that runs on over the next rows; close or remove it")


def read_brackets(lines: Iterable[str]) -> Sheet:
    """The rows of `[[4 1] [1 4]]`, `array([[4, 1], [1, 4]])` or a JSON list of lists, however they are wrapped."""
    return Sheet(_bracketed_rows(lines))


def _bracketed_rows(lines: Iterable[str]) -> Iterator[Row]:
    depth, closed, row = 0, False, Row(0, [])
    for number, line in enumerate(lines, 1):
        for token in re.findall(r"[\[\]]|[^\s,\[\]]+", line):
            if token == "[":
                depth, row = depth + 1, Row(number, [])
                if depth > 2 or closed:
                    raise InputError(f"line {number} starts a second matrix or a third dimension")
            elif token == "]":
                depth -= 1
                closed = depth <= 0
                if depth == 1 and row.cells:
                    yield row
            elif depth == 2:
                row.cells.append(token.strip("\"'"))
                if len(row.cells) > MAX_CELLS:
                    raise InputError(f"line {row.line} starts a row of more than {MAX_CELLS:,} cells")
            elif depth == 1:
                raise InputError(f"line {number} has {token!r} outside the brackets of a row")
    if depth:
        raise InputError("the brackets do not match")
