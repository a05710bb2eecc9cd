"""Near an end where a gap is undefined, a smooth function in it is replaced by a polynomial on its safe side.

For instance log(x)*log(1 - x) has no continuous spelling at 0, but x*log(x) has.
"""

from collections.abc import Iterator
from itertools import takewhile
from math import factorial

from proofs_checks.kernel.normal import normal
from proofs_checks.kernel.rational import Rational
from proofs_checks.language.tree import Term, call
from proofs_checks.prove.real.algebra import ZERO, added, linear_in, varying
from proofs_checks.prove.real.numeric import Point, constant
from proofs_checks.prove.real.site import Goal, Site
from proofs_checks.prove.real.slopes import put, slope_of

_MAX_ORDER = 4
_FEWEST_POINTS = 5  # of the grid next to the end, at which a replacement has to be good enough


def replacements(site: Site, goal: Goal, end: Term, points: list[Point]) -> Iterator[tuple[Term, Term, Term, int]]:
    """The goal as `weight*surplus + rest` with no negative part, and for how many of the points that lasts."""
    area, (x,) = site.region, goal.variables
    for atom in varying(goal.value):
        parts, function = linear_in(goal.value, atom), area.spelled(Rational.of(atom))
        sign = parts and points[1].sign(parts[0].term)
        if not parts or not sign or atom is x or not constant(put(slope_of(function, x), x, end)).is_finite():
            continue
        for polynomial in _polynomials(function, x, end):
            weight = area.spelled(parts[0] * Rational.of(sign))
            surplus = area.spelled((Rational.of(atom) - polynomial) * Rational.of(sign))
            rest = area.spelled(parts[0] * polynomial + parts[1])
            wanted = call("and", call(">=", weight, 0), call(">=", surplus, 0), goal.on(rest))
            count = len(list(takewhile(lambda point: point.truth(wanted) is not False, points)))  # noqa: B023
            if count >= _FEWEST_POINTS:
                yield weight, surplus, rest, count
                break


def _polynomials(function: Term, x: Term, end: Term) -> Iterator[Rational]:
    """The Taylor polynomials, each also with its last term doubled, which puts it on the other side."""
    taylor = ZERO
    for order in range(_MAX_ORDER + 1):
        last = normal(put(function, x, end) / factorial(order) * (x - end) ** order)
        taylor, function = taylor + last, slope_of(function, x)
        if last and order:
            yield from (taylor, taylor + last)


def by_replacement(site: Site, goal: Goal, weight: Term, surplus: Term, rest: Term) -> None:
    for statement in (goal.on(rest), call(">=", weight, 0), call(">=", surplus, 0)):
        site.show(statement)
    site.by_form(goal.statement, added(weight * surplus, rest))
