"""Goals in one variable.

The range is cut at the zeros of the gap. Next to a zero the gap is shown to rise, by the same method one derivative
further on; away from zeros it is enclosed. An infinite end is brought to 0 by a change of variable.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from proofs_checks.kernel.normal import SIGNS, normal
from proofs_checks.kernel.rational import Rational, spelling
from proofs_checks.kernel.rules import boxes_needed
from proofs_checks.language.tree import Term, call, number, subterms
from proofs_checks.prove.draft import Stuck
from proofs_checks.prove.real.algebra import excess, line, negation, varying
from proofs_checks.prove.real.numeric import Number, Point, constant, sign_of
from proofs_checks.prove.real.region import Bound, Region, region
from proofs_checks.prove.real.sampling import grid
from proofs_checks.prove.real.site import THREE_WAYS, Goal, Move, Site
from proofs_checks.prove.real.slopes import falls_towards, from_anchor, from_ends, is_concave, put, slope_of
from proofs_checks.prove.real.tangents import by_replacement, replacements
from proofs_checks.prove.real.zeros import crossings, exactly, is_close, simple_between

FEW_BOXES, MANY_BOXES = 6, 400


class Curve:
    """The gap of a goal between the constant bounds of its variable."""

    def __init__(self, area: Region, goal: Goal) -> None:
        (self.x,) = goal.variables
        self.goal, self.term = goal, goal.term
        bounds = [bound for bound in area.bounds(self.x) if not bound.term.names]
        bounds.sort(key=lambda bound: (bound.side * constant(bound.term).mid(), bound.strict))
        self.ends: dict[int, Bound] = {bound.side: bound for bound in bounds}
        self.limits = {side: constant(bound.term) for side, bound in self.ends.items()}
        self.points = [Point({self.x: value}) for value in grid(self.limits.get(1), self.limits.get(-1))]

    @cached_property
    def slope(self) -> Term:
        return slope_of(self.term, self.x)

    @cached_property
    def minima(self) -> list[Number]:
        return list(crossings(self.slope, self.x, self.points, rising=True))

    def at(self, value: Number) -> Point:
        return Point({self.x: value})

    def end_sign(self, side: int) -> int | None:
        """The sign at an end; None if the end is infinite or the gap is undefined there."""
        return sign_of(self.at(self.limits[side]).of(self.term)) if side in self.ends else None

    @cached_property
    def touching(self) -> list[Term]:
        """The zeros inside the range at which the gap has a minimum."""
        small = [near for near in self.minima if abs(self.at(near).of(self.term)) < 2.0**-70]
        return [zero for near in small if (zero := exactly(near, self.x, self.term, [self.slope]))]

    def failure(self) -> Number | None:
        """A point of the range at which the goal is false."""
        closed = [self.at(self.limits[side]) for side, bound in self.ends.items() if not bound.strict]
        middle_first = sorted(self.points, key=lambda point: point.is_far)
        for point in (*middle_first, *closed):
            if point.truth(self.goal.statement) is False:
                return point.of(self.x)
        for near in (*self.minima, *map(constant, self.touching)):
            if self.at(near).truth(self.goal.statement) is False:
                return near
        return None


def on_interval(site: Site, goal: Goal) -> None:
    """Show a goal in one variable from the conditions on that variable alone."""
    curve = Curve(site.region, goal)
    for bound in curve.ends.values():
        site.establish(bound)
    if (bad := curve.failure()) is not None:
        return _exclude(site, curve, bad)
    ends = [bound.statement for bound in curve.ends.values()]
    site = site.within(region(ends, [curve.x.value]))
    curve.ends = {bound.side: bound for bound in site.region.bounds(curve.x)}
    if not any(site.attempt(*move) for move in _moves(site, curve)):
        raise Stuck
    return None


def _moves(site: Site, curve: Curve) -> Iterator[Move]:
    goal, x, ends = curve.goal, curve.x, curve.ends
    signs = {side: curve.end_sign(side) for side in (1, -1)}
    clear = not curve.touching and 0 not in signs.values()
    if not curve.touching:
        yield by_enclosure, goal, FEW_BOXES if clear else 1
    slopes = {point.sign(curve.slope) for point in curve.points} - {0, None}
    bounded = len(ends) == 2
    for side in ends if not bounded else ():
        for divisor in _exponentials(goal):
            yield _from_end_of_quotient, goal, divisor, ends[side]
    for side in (1, -1):
        if slopes <= {side} and signs[side] is not None:
            if clear and None not in signs.values():
                yield by_enclosure, goal, 5 * FEW_BOXES
            yield from_anchor, goal, ends[side]
    if bounded and not curve.minima and len(slopes) == 2 and is_concave(site.region, goal, ends[1], ends[-1]):
        yield from_ends, goal, ends[1], ends[-1]
    if curve.touching:
        yield Site.split, goal.statement, (x, curve.touching[0]), THREE_WAYS if goal.strict else ("<=", ">=")
        return
    if clear and bounded:
        yield by_enclosure, goal, MANY_BOXES if None not in signs.values() else 10 * FEW_BOXES
    for near in curve.minima:
        if (turn := exactly(near, x, curve.slope)) and (not bounded or clear):
            yield Site.split, goal.statement, (x, site.region.spelled(normal(turn)))
            return
    if not bounded:
        yield _to_finite, curve
        return
    for side in (1, -1):
        if signs[side] == 0 and (cut := _rising_stretch(curve, side)):
            yield Site.split, goal.statement, (x, cut)
            return
    if list(signs.values()) == [None, None]:
        yield Site.split, goal.statement, (x, simple_between(*curve.limits.values()))
    for side in (1, -1):
        if signs[side] is None and signs[-side] is not None:
            points = curve.points[::side]
            for weight, surplus, rest, count in replacements(site, goal, ends[side].term, points):
                if count == len(points) and site.region.allows(goal.on(rest)):
                    yield by_replacement, goal, weight, surplus, rest
                else:
                    yield Site.split, goal.statement, (x, simple_between(curve.limits[side], points[count - 1].of(x)))


def _exponentials(goal: Goal) -> list[Term]:
    """The exponential parts of the terms, if there are several. Dividing by one leaves the derivative a term fewer."""
    parts = (
        frozenset(pair for pair in monomial if pair[0].head == "exp" and pair[0].names) for monomial in goal.value.top
    )
    terms = sorted((Rational({part: Fraction(1)}).term for part in set(parts) if part), key=spelling)
    return terms if len(terms) > 1 else []


def _from_end_of_quotient(site: Site, goal: Goal, divisor: Term, end: Bound) -> None:
    quotient = Goal.of(goal.term / divisor, goal.strict)
    if not falls_towards(site.region, quotient, end.x, end.term, end.side):
        raise Stuck
    from_anchor(site, quotient, end)
    site.by_form(goal.statement, divisor * quotient.term)


def _rising_stretch(curve: Curve, side: int) -> Term | None:
    """A simple number up to which the gap rises from its zero at one end, if it does not rise all the way."""
    points = curve.points[::side]
    for count, point in enumerate(points):
        if point.sign(curve.slope) == -side:
            return simple_between(curve.limits[side], points[count - 1].of(curve.x)) if count else None
    return None


def _to_finite(site: Site, curve: Curve) -> None:
    """Bring an infinite end to 0, as u = 1/x or u = exp(-x)."""
    goal, x = curve.goal, curve.x
    if not curve.ends:
        return site.split(goal.statement, (x, number(0)))
    ((side, bound),) = curve.ends.items()
    u = site.draft.fresh("u")
    exponents = (line(normal(atom.args[0]), x) for atom in varying(goal.value) if atom.head == "exp")
    rates = [parts[0].term for parts in exponents if parts]
    if rates:
        rate = min(rates, key=lambda each: abs(constant(each)).mid())
        rate = rate if sign_of(constant(rate)) == side else -rate
        new, old = call("exp", -(rate * x)), -call("ln", u) / rate
    elif any(atom.head == "exp" for atom in varying(goal.value)):
        raise Stuck
    elif side * curve.limits[side] > 0:
        new, old = side / x, side / u
    else:
        return site.split(goal.statement, (x, number(side)))
    edge = site.region.spelled(normal(put(new, x, bound.term)))
    conditions = [call("<", 0, u), call("<" if bound.strict else "<=", u, edge)]
    for condition in conditions:
        site.show(put(condition, u, new))
    return site.generalised(put(goal.statement, x, old), conditions, {u.value: new})


def _exclude(site: Site, curve: Curve, bad: Number) -> None:
    """The goal fails at `bad`. Cut off the part of the range around it, in which some other condition fails."""
    goal, x = curve.goal, curve.x
    broken = [each for each in site.region.conditions if each.head in SIGNS and curve.at(bad).truth(each) is False]
    broken = [each for each in broken if each.names == x.names]
    if not broken:
        raise Stuck
    condition = max(broken, key=lambda each: sum(point.truth(each) is False for point in curve.points))
    term, ways = excess(condition), THREE_WAYS
    if condition.head == "!=":
        return site.within(site.region.dropping(condition)).split(goal.statement, condition.args, ways)
    ends = [bound.statement for bound in curve.ends.values()]
    sign = sign_of(curve.at(bad).of(term))
    opposite = negation(condition) if condition.head != "=" else call("<" if sign == -1 else ">", *condition.args)
    refutation = Curve(region(ends, x.names), Goal(opposite))
    edges = list(crossings(term, x, sorted([*curve.points, curve.at(bad)], key=lambda point: point.of(x).mid())))
    if not edges:
        if refutation.failure() is None:
            return site.within(region(ends, x.names)).state(opposite)
        for zero in refutation.touching:
            return site.split(goal.statement, (x, zero), ways)
        for side, bound in curve.ends.items():
            if not bound.strict and curve.at(curve.limits[side]).truth(opposite) is False:
                return site.split(goal.statement, (x, bound.term), ways)
        raise Stuck
    edge = min(edges, key=lambda each: abs(each - bad).mid())
    stretch = [bad + (edge - bad) * share / 16 for share in range(17)][:: 1 if edge > bad else -1]
    turns = list(crossings(goal.term, x, list(map(curve.at, stretch))))
    turn = min(
        turns, key=lambda each: abs(each - edge).mid(), default=bad if curve.at(edge).of(goal.term) > 2.0**-40 else edge
    )
    if not is_close(turn, edge) and abs(turn - edge) > 2.0**-50:
        return site.split(goal.statement, (x, simple_between(turn, edge)))
    if exact := exactly(edge, x, term, [goal.term]):
        return site.split(goal.statement, (x, site.region.spelled(normal(exact))), ways)
    raise Stuck


def by_enclosure(site: Site, goal: Goal, limit: int) -> None:
    """Interval arithmetic over the constant bounds of the variables."""
    bounds = [bound for x in goal.variables for bound in site.region.bounds(x) if not bound.term.names]
    if not bounds or (limit > FEW_BOXES and any(each.head == "H2inv" and each.names for each in subterms(goal.term))):
        raise Stuck
    bounds.sort(key=lambda bound: bound.side * constant(bound.term).mid())
    sides = [call("<=", *bound.statement.args) for bound in bounds]
    box, bits = sides[0] if len(sides) == 1 else call("and", *sides), 64 if limit < MANY_BOXES else 256
    site.draft.check_time()
    boxes = boxes_needed(goal.statement, box, bits, limit)
    site.search.spend((boxes or limit) // 8)
    if boxes is None:
        raise Stuck
    for bound in bounds:
        site.establish(bound)
    site.steered.apply("enclosure", claim=goal.statement, box=box, bits=number(bits))
