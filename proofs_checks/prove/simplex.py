"""A small exact linear program: is a vector a non-negative combination of others?"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq

Vector = Mapping[Any, Fraction]
_TARGET = -1


def combination(
    columns: Sequence[Vector], target: Vector, check_time: Callable[[], None]
) -> dict[int, Fraction] | None:
    """Positive weights, by position, with which some of the columns add up to `target`. Earlier ones are preferred."""
    entries: dict[Hashable, dict[int, Any]] = defaultdict(dict)
    for position, vector in [*((i, columns[i]) for i in _usable(columns, target)), (_TARGET, target)]:
        for key, value in vector.items():
            entries[key][position] = fmpq(value.numerator, value.denominator) * (-1 if target.get(key, 0) < 0 else 1)
    rows = list(entries.values())
    basis = [len(columns) + i for i in range(len(rows))]  # artificial variables, whose sum is driven to zero
    excess: dict[int, Any] = {}
    for row in rows:
        _add(excess, row, 1)
    while _TARGET in excess:
        check_time()
        entering = min((j for j, value in excess.items() if value > 0 and j != _TARGET), default=None)  # Bland's rule
        if entering is None:
            return None
        limiting = (i for i, row in enumerate(rows) if row.get(entering, 0) > 0)
        leaving = min(
            limiting, key=lambda i: (rows[i].get(_TARGET, 0) / rows[i][entering], -(basis[i] >= len(columns)), basis[i])
        )
        pivot = rows[leaving] = {j: value / rows[leaving][entering] for j, value in rows[leaving].items()}
        basis[leaving] = entering
        for row in (*rows, excess):
            if row is not pivot and entering in row:
                _add(row, pivot, -row[entering])
    weights = {j: row[_TARGET] for j, row in zip(basis, rows, strict=True) if _TARGET in row}
    return {j: Fraction(int(weight.p), int(weight.q)) for j, weight in sorted(weights.items())}


def _add(row: dict[int, Any], other: Mapping[int, Any], factor: Any) -> None:
    for j, value in other.items():
        if total := row.get(j, 0) + factor * value:
            row[j] = total
        else:
            del row[j]


def _usable(columns: Sequence[Vector], target: Vector) -> list[int]:
    """The positions left after dropping, again and again, each column with an entry that nothing can cancel."""
    sides = [{(key, value.numerator > 0) for key, value in column.items()} for column in columns]
    wanted = {(key, value.numerator < 0) for key, value in target.items()}
    kept = list(range(len(columns)))
    while True:
        cancelled = {(key, not positive) for key, positive in wanted.union(*(sides[j] for j in kept))}
        remaining = [j for j in kept if sides[j] <= cancelled]
        if len(remaining) == len(kept):
            return kept
        kept = remaining
