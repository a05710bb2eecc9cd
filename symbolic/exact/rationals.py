"""From a user's number to a fraction, without rounding."""

import numbers
import re
from fractions import Fraction

from symbolic.errors import InputError

MAX_NUMBER_DIGITS = 4000  # of a number given as text, and of its exponent's value

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_TEXT = re.compile(rf"([+-]?{_DECIMAL})(?:\s*/\s*({_DECIMAL})|\s*(%))?", re.ASCII)


def to_fraction(value: object) -> Fraction:
    """Read a whole number, a fraction, a float (as its shortest decimal), or text such as "0.8", "4/5" or "80%"."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | numbers.Number):
        return _from_text(str(value))
    if hasattr(value, "rational"):  # an Exact
        rational = value.rational()
        if rational is not None:
            return rational
        raise InputError(f"{_quoted(str(value))} is not a rational number")
    hint = "; a table with symbols is a SymbolicTable" if getattr(value, "free_symbols", None) else ""
    raise InputError(f"{_quoted(str(value))} is not a number{hint}")


def _from_text(text: str) -> Fraction:
    if len(text) > MAX_NUMBER_DIGITS:
        raise InputError(f"{_quoted(text)} has more than {MAX_NUMBER_DIGITS} digits")
    match = _TEXT.fullmatch(text.strip().replace("−", "-"))
    if not match:
        raise InputError(f"{_quoted(text)} is not a number")
    top, bottom = match[1], "100" if match[3] else match[2] or "1"
    if any(abs(int(part.lower().partition("e")[2] or 0)) > MAX_NUMBER_DIGITS for part in (top, bottom)):
        raise InputError(f"{_quoted(text)} has an exponent beyond {MAX_NUMBER_DIGITS}")
    divisor = Fraction(bottom)
    if not divisor:
        raise InputError(f"{_quoted(text)} divides by zero")
    return Fraction(top) / divisor


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:37] + "...")
