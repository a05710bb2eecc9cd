"""Logarithms, powers and rounding of forms, each with its domain."""

import math

from symbolic.exact import algebra
from symbolic.exact.balls import MAX_POWER_BITS, ends
from symbolic.exact.deciding import precisions, sign
from symbolic.exact.errors import Undecided, Undefined
from symbolic.exact.forms import ONE, ZERO, Atom, Form, constant, logs, symbol
from symbolic.exact.rewriting import MAX_EXPANDED_POWER, log_of_fraction, tidied, written_out


def divide(x: Form, y: Form) -> Form:
    if not sign(y):
        raise Undefined("division by zero")
    return x / y


def log2(x: Form) -> Form:
    if sign(x) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    x = tidied(x)
    value = x.constant()
    if value is not None:
        return log_of_fraction(value)
    total = ZERO
    for polynomial, side in ((x.top, 1), (x.bottom, -1)):
        content, parts = algebra.factored(polynomial)
        total += logs([(abs(content), side)])
        for part, times in parts:
            total += constant(side * times) * _log_of_magnitude(part)
    return total


def _log_of_magnitude(x: Form) -> Form:
    x = x if sign(x) > 0 else -x
    atom = lone_atom(x)
    return atom.argument if atom and atom.kind == "exp2" else symbol(Atom("log2", x))


def lone_atom(x: Form) -> Atom | None:
    """The atom that `x` consists of, if it is one."""
    atoms = x.atoms()
    return atoms[0] if atoms and x.top == {(atoms[0],): 1} and x.bottom == ONE.bottom else None


def exp2(x: Form) -> Form:
    x = tidied(x)
    limit = constant(MAX_POWER_BITS)
    if sign(x - limit) > 0 or sign(x + limit) < 0:
        raise Undecided(f"a power is outside 2^-{MAX_POWER_BITS} to 2^{MAX_POWER_BITS}")
    return written_out(x) or symbol(Atom("exp2", x))


def power(x: Form, y: Form) -> Form:
    """x^y: defined if x > 0, if x = 0 and y >= 0, or if y is whole and x is not 0."""
    x, exponent = tidied(x), tidied(y).constant()
    if exponent is not None and exponent.denominator == 1:
        n = exponent.numerator
        small = abs(n) <= MAX_EXPANDED_POWER or x.constant() is not None
        if small and abs(n) * x.height() <= MAX_POWER_BITS:
            return x**n if n >= 0 else divide(ONE, x) ** -n
    side = sign(x)
    if side > 0:
        return exp2(y * log2(x))
    if side == 0:
        if sign(y) < 0:
            raise Undefined("a negative power of zero")
        return ZERO if sign(y) else ONE
    n = floor(y)
    if sign(y - constant(n)):
        raise Undefined("a fractional power of a negative number")
    magnitude = power(-x, constant(n))
    return -magnitude if n % 2 else magnitude


def floor(x: Form) -> int:
    value = x.constant()
    if value is not None:
        return math.floor(value)
    for bits in precisions(x):
        ball = x.ball(bits)
        if ball.is_finite() and ball.rad() < 0.25:
            n = math.floor(ends(ball)[1])
            return n if sign(x - constant(n)) >= 0 else n - 1
    raise AssertionError
