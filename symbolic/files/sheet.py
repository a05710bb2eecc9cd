"""What every format is read into: numbered rows of text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Row(NamedTuple):
    """The cells of one line, without surrounding spaces."""

    line: int
    cells: list[str]

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __str__(self) -> str:
        return f"line {self.line} ({quoted(' '.join(self.filled()))})"


@dataclass
class Sheet:
    """The rows of a file that are not empty, and what its format says about them."""

    rows: Iterator[Row]
    separator: str | None = None  # of delimited text only
    head: Sequence[str] = ()  # the first lines of delimited text, as they are
    notes: list[str] = field(default_factory=list)
    levels: dict[str, list[str]] = field(default_factory=dict)  # the values declared for a categorical column
    marks_missing: bool = False  # the format has a mark of its own for missing values, which arrive as empty cells
    encoding: str | None = None  # of delimited text only


def quoted(text: str) -> str:
    """A user's text for a message, cut short if it is long."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listed(items: Iterable[object], most: int = 12) -> str:
    """The first few items, for a message."""
    texts = [str(item) for item in items]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most} more" if len(texts) > most else "")
