"""The bounds as SymPy expressions, which `evalf` and `lambdify(..., "mpmath")` evaluate to any precision.

`symbolic.bounds` has the same functions on exact numbers.
"""

from typing import Any

import mpmath
import sympy

from symbolic import bounds
from symbolic.exact import exact, log2, to_fraction

__all__ = [
    "binary_entropy",
    "eta",
    "fano",
    "fano_inverse",
    "information_lower",
    "information_upper",
    "kovalevsky",
    "kovalevsky_inverse",
]


class eta(sympy.Function):
    """-x log2(x), and 0 at 0. `rewrite(sympy.log)` writes it out."""

    @classmethod
    def eval(cls, x: Any) -> Any:
        if x.is_zero:
            return sympy.S.Zero
        return -x * sympy.log(x, 2) if x.is_number and x.is_positive else None

    def fdiff(self, argindex: int = 1) -> Any:
        return -(sympy.log(self.args[0]) + 1) / sympy.log(2)

    def _eval_rewrite_as_log(self, x: Any, **hints: Any) -> Any:
        return -x * sympy.log(x, 2)

    @staticmethod
    def _imp_(x: Any) -> Any:
        return -x * mpmath.log(x, 2) if x else x


class fano_inverse(sympy.Function):
    """fano_inverse(h, M): the greatest accuracy at H(S|R) = h. With M = 2 it is the inverse of H2 on [1/2, 1]."""

    nargs = 2

    @classmethod
    def eval(cls, entropy: Any, signals: Any) -> Any:
        if entropy.is_zero:
            return sympy.S.One
        return 1 / signals if entropy == sympy.log(signals, 2) else None

    def fdiff(self, argindex: int = 1) -> Any:
        if argindex != 1:
            return super().fdiff(argindex)
        return 1 / sympy.log((1 - self) / (self * (self.args[1] - 1)), 2)

    def _eval_mpmath(self) -> Any:
        return self._imp_, self.args

    @staticmethod
    def _imp_(entropy: Any, signals: Any) -> Any:
        h, m = to_fraction(mpmath.nstr(mpmath.mpf(entropy), mpmath.mp.dps + 5)), int(signals)
        if h > log2(m) and mpmath.almosteq(entropy, mpmath.log(m, 2)):  # log M, rounded upwards
            return mpmath.mpf(1) / m
        return mpmath.mpf(bounds.fano_inverse(h, m).decimal(mpmath.mp.dps + 5))


def _expression(value: Any) -> Any:
    """A float means its shortest decimal, and text is never evaluated."""
    return value if isinstance(value, sympy.Basic) else sympy.sympify(exact(value), strict=True)


def binary_entropy(x: Any) -> Any:
    x = _expression(x)
    return eta(x) + eta(1 - x)


def fano(accuracy: Any, signals: Any) -> Any:
    """The greatest H(S|R) at this accuracy."""
    a = _expression(accuracy)
    return binary_entropy(a) + (1 - a) * sympy.log(_expression(signals) - 1, 2)


def kovalevsky(accuracy: Any) -> Any:
    """The least H(S|R) at this accuracy."""
    a = _expression(accuracy)
    k = sympy.floor(1 / a)
    share = k * ((k + 1) * a - 1)
    return share * sympy.log(k, 2) + (1 - share) * sympy.log(k + 1, 2)


def kovalevsky_inverse(entropy: Any) -> Any:
    """The least accuracy at this H(S|R)."""
    h = _expression(entropy)
    k = sympy.floor(2**h)
    return 1 / k - (h - sympy.log(k, 2)) / (k * (k + 1) * sympy.log((k + 1) / k, 2))


def information_lower(accuracy: Any, signals: Any) -> Any:
    """The least I(S;R) of equally likely signals."""
    return sympy.log(_expression(signals), 2) - fano(accuracy, signals)


def information_upper(accuracy: Any, signals: Any) -> Any:
    """The greatest I(S;R) of equally likely signals."""
    return sympy.log(_expression(signals), 2) - kovalevsky(accuracy)
