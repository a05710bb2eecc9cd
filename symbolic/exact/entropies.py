"""Fano's function H2(a) + (1 - a) log(M - 1) of a form, and its inverse. With M = 2 they are H2 and H2inv."""

from collections.abc import Iterator
from fractions import Fraction

from symbolic.exact.balls import ends
from symbolic.exact.deciding import MAX_BITS, sign
from symbolic.exact.elementary import log2, lone_atom
from symbolic.exact.errors import Undefined
from symbolic.exact.forms import ONE, ZERO, Atom, Form, constant, logs, symbol
from symbolic.exact.rewriting import is_known_zero, tidied


def fano(x: Form, signals: int) -> Form:
    x = tidied(x)
    rest = ONE - x
    signs = sign(x), sign(rest)
    if -1 in signs:
        raise Undefined("the entropy of a probability outside [0, 1]")
    for side in (x, rest) if signals == 2 else (x,):
        atom = lone_atom(side)
        if atom and (atom.kind, atom.detail) == ("fano", signals):
            return atom.argument
    tail = rest * logs([(signals - 1, 1)])
    return tail if 0 in signs else tail - x * log2(x) - rest * log2(rest)


def fano_inverse(y: Form, signals: int) -> Form:
    """The branch with values in [1/M, 1]."""
    chance = constant(Fraction(1, signals))
    above_least, below_most = sign(y), sign(logs([(signals, 1)]) - y)
    if above_least < 0 or below_most < 0:
        raise Undefined(f"no accuracy has an entropy outside [0, log {signals}]")
    if not above_least or not below_most:
        return chance if above_least else ONE
    root = symbol(Atom("fano", y, signals))
    for guess in _guesses(y, root):
        near = (guess - root).ball(128).contains(0)
        if near and sign(guess - chance) > 0 and sign(ONE - guess) > 0 and is_known_zero(fano(guess, signals) - y):
            return guess
    return root


def _guesses(y: Form, root: Form) -> Iterator[Form]:
    """Closed forms that the root might have: a nearby fraction, and what multiplies an irrational's log in y."""
    height = min(y.height() + 16, MAX_BITS // 4)
    ball = root.ball(4 * height + 64)
    low, high = ends(ball)
    fraction = high.limit_denominator(2**height)
    if low <= fraction <= high:
        yield constant(fraction)
    for atom in y.atoms():
        if atom.kind == "log2":
            top = {tuple(f for f in m if f is not atom): c for m, c in y.top.items() if m.count(atom) == 1}
            weight = ZERO - Form(top, y.bottom)
            yield from (weight, ONE - weight)
