"""Rewriting a form's logs over pairwise coprime numbers, and cancelling or factoring its polynomials."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from flint import fmpz, fmpz_mpoly_ctx

from symbolic.exact.forms import FACTORED_BELOW, MAX_TERMS, Factor, Form, Polynomial, combine, is_constant, multiply

MAX_FACTORED_TERMS = 300  # larger polynomials are not searched for factors


def rebased(form: Form) -> Form:
    """The same number, in logs of pairwise coprime odd numbers. Those and 1 are linearly independent."""
    expansions = _coprime_expansions(factor for factor in form.factors() if isinstance(factor, int))

    def rewrite(polynomial: Polynomial) -> Polynomial:
        parts = []
        for monomial, coefficient in polynomial.items():
            product: Polynomial = {(): 1}
            for factor in monomial:
                product = multiply(product, expansions[factor] if isinstance(factor, int) else {(factor,): 1})
                if len(monomial) > 2 and len(product) * len(polynomial) > 20 * MAX_TERMS:
                    return polynomial
            parts.append((coefficient, product))
        return combine(*parts)

    return Form(rewrite(form.top), rewrite(form.bottom)) if expansions else form


def _coprime_expansions(numbers: Iterable[int]) -> dict[int, Polynomial]:
    pieces = {n: _pieces(n) for n in numbers}
    distinct = {piece for found in pieces.values() for piece in found}
    large = sorted(piece for piece in distinct if piece >= FACTORED_BELOW)
    base = _refined(distinct.difference(large), large)
    over_base = {piece: _over(piece, base) for piece in distinct}
    return {n: combine(*((times, over_base[piece]) for piece, times in found.items())) for n, found in pieces.items()}


def _pieces(n: int) -> Counter[int]:
    """Numbers whose product is n, with their multiplicities. Those below FACTORED_BELOW are prime."""
    pieces: Counter[int] = Counter()
    if n >= FACTORED_BELOW:
        for divisor in range(3, 1000, 2):
            while n % divisor == 0:
                n //= divisor
                pieces[divisor] += 1
    for piece, times in fmpz(n).factor() if n < FACTORED_BELOW else [(n, 1)]:
        pieces[int(piece)] += times
    return pieces


def _refined(base: set[int], pending: list[int]) -> set[int]:
    """Extend a pairwise coprime `base` until each pending number is a product of its members."""
    while pending:
        n = pending.pop()
        if n == 1 or n in base:
            continue
        member = next((member for member in base if math.gcd(member, n) > 1), None)
        if member is None:
            base.add(_least_root(n))
        else:
            common = math.gcd(member, n)
            base.remove(member)
            pending += [n // common, member // common, common]
    return base


def _least_root(n: int) -> int:
    whole = fmpz(n)
    while whole.is_perfect_power():
        whole = next(whole.root(k) for k in itertools.count(2) if whole.root(k) ** k == whole)
    return int(whole)


def _over(n: int, base: set[int]) -> Polynomial:
    if n in base:
        return {(n,): 1}
    expansion: Polynomial = {}
    for member in base:
        while n % member == 0:
            n //= member
            expansion[member,] = expansion.get((member,), 0) + 1
    assert n == 1
    return expansion


def cancelled(form: Form) -> Form:
    """The same number, without a polynomial that divides both sides."""
    top, bottom = form.top, form.bottom
    if is_constant(top) or is_constant(bottom):
        return form
    some = next(iter(top))
    if some in bottom and not combine((bottom[some], top), (-top[some], bottom)):
        return Form({(): top[some]}, {(): bottom[some]})
    if len(top) + len(bottom) > MAX_FACTORED_TERMS:
        return form
    factors = form.factors()
    above, below = _to_flint(top, factors), _to_flint(bottom, factors)
    common = above.gcd(below)
    return Form(_from_flint(above / common, factors), _from_flint(below / common, factors))


def factored(polynomial: Polynomial) -> tuple[int, list[tuple[Form, int]]]:
    """A non-zero polynomial as a whole number times powers of polynomials."""
    if is_constant(polynomial):
        return polynomial[()], []
    if len(polynomial) > MAX_FACTORED_TERMS:
        return 1, [(Form(polynomial), 1)]
    factors = Form(polynomial).factors()
    content, parts = _to_flint(polynomial, factors).factor()
    return int(content), [(Form(_from_flint(part, factors)), int(times)) for part, times in parts]


def _to_flint(polynomial: Polynomial, factors: list[Factor]) -> Any:
    ring = fmpz_mpoly_ctx.get(("x", len(factors)), "lex")
    return ring.from_dict({tuple(map(monomial.count, factors)): c for monomial, c in polynomial.items()})


def _from_flint(polynomial: Any, factors: list[Factor]) -> Polynomial:
    return {
        tuple(factor for factor, times in zip(factors, powers, strict=True) for _ in range(times)): int(c)
        for powers, c in polynomial.to_dict().items()
    }
