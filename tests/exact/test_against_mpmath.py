"""Random expressions, computed twice. Few distinct leaves make the rewriting rules fire often."""

import operator
import random
from fractions import Fraction

import mpmath
import pytest
import sympy

from symbolic import exact

UNARY = [
    (lambda x: exact.log2(abs(x) + 1), lambda x: mpmath.log(abs(x) + 1, 2)),
    (lambda x: exact.ln(x * x + 2), lambda x: mpmath.log(x * x + 2)),
    (lambda x: exact.sqrt(abs(x) + 1), lambda x: mpmath.sqrt(abs(x) + 1)),
    (lambda x: exact.exp(x / (1 + abs(x))), lambda x: mpmath.exp(x / (1 + abs(x)))),
    (lambda x: exact.power(2, min(x, 9)), lambda x: 2 ** min(x, mpmath.mpf(9))),
    (lambda x: x**2, lambda x: x**2),
]
BINARY = [operator.add, operator.sub, operator.mul, operator.mul, lambda x, y: x / (abs(y) + 1)]


def expression(rng, depth):
    if depth == 0:
        leaf = rng.choice([1, 2, 3, 7, 8, Fraction(1, 2), Fraction(-1, 3)])
        return exact.exact(leaf), mpmath.mpf(leaf.numerator) / leaf.denominator
    x, approximate = expression(rng, depth - 1)
    if rng.random() < 0.55:
        ours, theirs = rng.choice(UNARY)
        return ours(x), theirs(approximate)
    y, other = (x, approximate) if rng.random() < 0.2 else expression(rng, rng.randrange(depth))
    operation = rng.choice(BINARY)
    return operation(x, y), operation(approximate, other)


@pytest.mark.parametrize("seed", range(4))
def test_values_agree_to_100_digits(seed):
    rng = random.Random(seed)
    with mpmath.workdps(200):
        for _ in range(60):
            number, expected = expression(rng, 4)
            assert mpmath.almosteq(mpmath.mpf(number.decimal(105)), expected, 1e-100, 1e-150)


def test_sympy_reads_the_closed_forms():
    rng = random.Random(0)
    for _ in range(30):
        number, expected = expression(rng, 3)
        for read in (sympy.sympify(number), sympy.sympify(number.formula(for_sympy=True))):
            assert float(read) == pytest.approx(float(expected), abs=1e-9)
