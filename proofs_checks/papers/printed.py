"""A number as a paper prints it, and whether a value bears it out."""

import re
from dataclasses import dataclass
from fractions import Fraction

from symbolic.errors import InputError
from symbolic.exact import Exact, to_fraction

MAX_PRINTED_LENGTH = 200
MAX_EXPONENT_DIGITS = 3

_SPELLING = str.maketrans("−–⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "---0123456789", "{}")
_RAISED = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_DECIMAL = re.compile(
    r"(?P<sign>[+-]?)(?=\.?\d)(?P<whole>\d*)(?:\.(?P<places>\d*))?"
    rf"(?:(?:[eE]|\s*[×x*·]\s*10\^)(?P<exponent>[+-]?\d{{1,{MAX_EXPONENT_DIGITS}}}))?\s*(?P<percent>%?)",
    re.ASCII,
)
_FRACTION = re.compile(r"[+-]?\d+\s*/\s*\d+", re.ASCII)


@dataclass(frozen=True)
class Printed:
    """`step` is the worth of the last printed digit. It is 0 for a fraction, which has to be exact."""

    text: str
    value: Fraction
    step: Fraction = Fraction(0)

    @classmethod
    def read(cls, text: str) -> "Printed":
        if len(text) > MAX_PRINTED_LENGTH:
            raise InputError(f"a printed number has a limit of {MAX_PRINTED_LENGTH} characters")
        bare = (
            _RAISED.sub(r"^\g<0>", text).translate(_SPELLING).strip().removesuffix("bits").removesuffix("bit").strip()
        )
        if _FRACTION.fullmatch(bare):
            return cls(text, to_fraction(bare))
        match = _DECIMAL.fullmatch(bare)
        if not match:
            advice = "decimals take a point" if "," in text else "write it as 0.278, .3, 80%, 1.6e-4 or 2/3"
            raise InputError(f"{text[:40]!r} is not a printed number; {advice}")
        places = match["places"] or ""
        step = Fraction(10) ** (int(match["exponent"] or 0) - len(places) - 2 * len(match["percent"]))
        return cls(text, int(match["sign"] + match["whole"] + places) * step, step)

    def verdict(self, value: Exact) -> str:
        """agrees, truncated or wrong. A value halfway between two may be rounded away from 0, or to the even one."""
        if not self.step:
            return "agrees" if value == self.value else "wrong"
        digits = abs(self.value) / self.step
        excess = (value - self.value) / self.step * (-1 if self.value < 0 else 1)
        half = Fraction(1, 2)
        if -half <= excess < half or (digits % 2 == 0 and excess == half):
            return "agrees"
        return "truncated" if digits >= 10 and 0 <= excess < 1 else "wrong"
