"""Exact real numbers. Equality is established by identities and order by enclosures; neither is ever guessed."""

from symbolic.exact.errors import Undecided, Undefined
from symbolic.exact.functions import (
    PI,
    E,
    binary_entropy,
    binary_entropy_inverse,
    ceil,
    enclosed,
    exp,
    floor,
    ln,
    log2,
    power,
    sqrt,
)
from symbolic.exact.number import Exact, exact
from symbolic.exact.rationals import to_fraction

__all__ = [
    "PI",
    "E",
    "Exact",
    "Undecided",
    "Undefined",
    "binary_entropy",
    "binary_entropy_inverse",
    "ceil",
    "enclosed",
    "exact",
    "exp",
    "floor",
    "ln",
    "log2",
    "power",
    "sqrt",
    "to_fraction",
]
