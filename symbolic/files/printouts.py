"""Matrices as pandas and R print them, where only the alignment tells a space in a label from one between cells."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from symbolic.files.margins import is_total_name
from symbolic.files.numerals import is_number
from symbolic.files.sheet import Row


def rejoined(rows: list[Row], lines: Sequence[str]) -> list[Row]:
    """`rows`, which are `lines` cut at every space, with labels of several words put together again.

    That takes columns of numbers that each end in one place, under labels that end there too.
    """
    rows = [_whole(row) if _is_title(row) else row for row in rows]
    pairs = enumerate(pairwise(rows))
    start = next((i for i, pair in pairs if all(map(_ends_in_numbers, pair))), len(rows))
    end = start + len(list(takewhile(_ends_in_numbers, rows[start:])))
    if start == end or rows[end - 1].line > len(lines):
        return rows
    # The column labels are just above the numbers, above pandas' name for the index, or are numbers themselves.
    for top, first in ((start - 1, start), (start - 2, start), (start, start + 1)):
        index_name = rows[top + 1 : first]
        if top < 0 or end - first < 2 or any(lines[row.line - 1].startswith(" ") for row in index_name):
            continue
        if found := _cut(rows[top], rows[first:end], lines):
            return [*rows[:top], found[0], *map(_whole, index_name), *found[1:], *rows[end:]]
    return rows


def _is_title(row: Row) -> bool:
    *words, last = row.cells
    return last.endswith(":") and not is_total_name(last) and not any(word.endswith(":") for word in words)


def _whole(row: Row) -> Row:
    return Row(row.line, [" ".join(row.cells)])


def _ends_in_numbers(row: Row) -> bool:
    return len(row.cells) > 2 and all(map(is_number, row.cells[-2:]))


def _cut(header: Row, body: Sequence[Row], lines: Sequence[str]) -> list[Row] | None:
    """The header and the body, cut where the columns end; None if they are not aligned."""
    top, *texts = (lines[row.line - 1] for row in (header, *body))
    if any('"' in text for text in (top, *texts)):
        return None
    ends = [_word_ends(text) for text in texts]
    if any(len(own) != len(row.cells) for own, row in zip(ends, body, strict=True)):
        return None
    width = _aligned_columns(body, ends)
    if len({tuple(row.cells[:-width]) for row in body}) < len(body):
        width -= 1  # the first numbers belong to the labels, as in 'Class 1'
    if width < 2:
        return None
    labels = [row.cells[:-width] for row in body]
    if any(len(words) > 1 and all(map(is_number, words)) for words in labels):
        return None
    names = _names(top, labels, max(own[-width - 1] for own in ends), ends[0][-width:])
    if names is None:
        return None
    unrepeated = [words for words in labels if len(words) > 1 and words[-1] not in header.cells]
    # A last word that the header does not repeat may be a cell of its own: a number, or a column of remarks.
    if any(is_number(words[-1]) for words in unrepeated) or (unrepeated and len(set(map(len, labels))) == 1):
        return None
    joined = (Row(row.line, [" ".join(words), *row.cells[-width:]]) for row, words in zip(body, labels, strict=True))
    return [Row(header.line, names), *joined]


def _names(top: str, labels: Sequence[list[str]], side: int, cuts: Sequence[int]) -> list[str] | None:
    """The corner and the column labels in `top`, over row `labels` that end at `side` and columns at `cuts`."""
    ends = _word_ends(top)
    if ends[-1] != cuts[-1] or not set(cuts) <= set(ends):
        return None
    starts = [word.start() for word in re.finditer(r"(?<= )\S", top[: cuts[0]]) if word.start() > side]
    after_gap = [start for start in starts if top.endswith("  ", 0, start)]
    like_a_row = [start for start in starts if top[start : cuts[0]].split() in labels]
    first = after_gap[-1:] or like_a_row[:1] or starts[:1]
    return [top[left:right].strip() for left, right in pairwise([0, *first, *cuts])] if first else None


def _word_ends(line: str) -> list[int]:
    return [word.end() for word in re.finditer(r"[^ \n]+", line)]


def _aligned_columns(body: Sequence[Row], ends: Sequence[list[int]]) -> int:
    """How many last words of the rows are numbers that end in the same places. A first word is never counted."""
    shortest = min(len(row.cells) for row in body)
    for k in range(1, shortest):
        if len({own[-k] for own in ends}) > 1 or not all(is_number(row.cells[-k]) for row in body):
            return k - 1
    return shortest - 1
