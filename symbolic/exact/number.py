"""The exact real number that the rest of the project computes with."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import arb

from symbolic.exact import deciding, display, elementary, forms, rewriting
from symbolic.exact.forms import Form
from symbolic.exact.rationals import to_fraction

MAX_FORMULA_LENGTH = 1000


def _arithmetic(operation: Callable[[Form, Form], Form], reflected: bool = False) -> Callable[[Exact, Real], Exact]:
    def method(self: Exact, other: Real) -> Exact:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        theirs = form_of(other)
        return Exact(operation(theirs, self._form) if reflected else operation(self._form, theirs))

    return method


def _comparison(relation: Callable[[float, float], bool]) -> Callable[[Exact, object], bool]:
    def method(self: Exact, other: object) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        if isinstance(other, float) and not math.isfinite(other):  # an infinity or NaN compares as it does with 0
            return relation(0, other)
        return relation(deciding.sign(self._form - form_of(other)), 0)

    return method


class Exact:
    """A real number, made by `exact` or by a measure. A comparison is right or raises Undecided.

    One number has many forms, so it cannot be hashed.
    """

    __slots__ = ("_form",)

    def __init__(self, form: Form) -> None:
        self._form = form

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(operator.sub, reflected=True)
    __truediv__ = _arithmetic(elementary.divide)
    __rtruediv__ = _arithmetic(elementary.divide, reflected=True)
    __pow__ = _arithmetic(elementary.power)
    __rpow__ = _arithmetic(elementary.power, reflected=True)
    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __neg__(self) -> Exact:
        return Exact(-self._form)

    def __pos__(self) -> Exact:
        return self

    def __abs__(self) -> Exact:
        return -self if self.sign() < 0 else self

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __floor__(self) -> int:
        return elementary.floor(self._form)

    def __ceil__(self) -> int:
        return -elementary.floor(-self._form)

    def __round__(self, places: int | None = None) -> int | Fraction:
        return round(deciding.rounded(self._form, lambda value: round(value, places), deciding.FIRST_BITS), places)

    def __float__(self) -> float:
        """The nearest float."""
        return float(deciding.rounded(self._form, float, deciding.FIRST_BITS))

    def sign(self) -> int:
        """-1, 0 or 1."""
        return deciding.sign(self._form)

    def enclose(self, bits: int) -> arb:
        """A finite Arb ball that holds the number, computed with at least `bits` bits."""
        balls = map(self._form.ball, deciding.precisions(self._form, bits))
        return next(ball for ball in balls if ball.is_finite())

    def rational(self) -> Fraction | None:
        """The number as a fraction, or None if it is not known to be one."""
        return rewriting.simplified(self._form).constant()

    def decimal(self, digits: int = 15) -> str:
        """The number correctly rounded to `digits` significant digits."""
        return display.decimal_text(self._short_form() or self._form, digits)

    def formula(self, *, for_sympy: bool = False) -> str | None:
        """A closed form in the claim language, or as SymPy reads it. None if there is no short one."""
        form = self._short_form()
        try:
            text = form and display.text(form, for_sympy=for_sympy)
        except display.NoClosedForm:
            return None
        return text if text and len(text) <= MAX_FORMULA_LENGTH else None

    def _short_form(self) -> Form | None:
        if rewriting.is_large(self._form):
            return forms.ZERO if rewriting.is_known_zero(self._form) else None
        return rewriting.simplified(self._form)

    def __str__(self) -> str:
        return self.formula() or f"{self.decimal()}..."

    __repr__ = __str__

    def __format__(self, specification: str) -> str:
        """A numeric format such as `.4f` applies to the nearest float."""
        numeric = specification.endswith(tuple("eEfFgG%"))
        return format(float(self) if numeric else str(self), specification)

    def _sympy_(self) -> Any:
        return display.to_sympy(self._short_form() or self._form)


Real = Exact | int | Fraction | float
_OPERANDS = (Exact, int, Fraction, numbers.Real, Decimal)


def form_of(value: object) -> Form:
    if isinstance(value, Exact):
        return value._form
    return forms.constant(value if type(value) is int else to_fraction(value))


def exact(value: object) -> Exact:
    """`value` as an exact number. A float means its shortest decimal, so 0.1 is 1/10."""
    return value if isinstance(value, Exact) else Exact(form_of(value))
