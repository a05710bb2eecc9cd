"""Methods that remove a function: by cases, by a simpler equal, or by applying its inverse to both sides."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from proofs_checks.kernel.normal import normal
from proofs_checks.kernel.rational import Monomial, Polynomial, Rational, spelling
from proofs_checks.kernel.substitution import at
from proofs_checks.language.domain import literal
from proofs_checks.language.tree import Term, call, number, subterms
from proofs_checks.prove.draft import Stuck, replaced
from proofs_checks.prove.real.algebra import (
    added,
    as_logarithm,
    coefficients,
    factors,
    linear_in,
    log_argument,
    negation,
    root_degree,
    varying,
)
from proofs_checks.prove.real.region import Region
from proofs_checks.prove.real.site import Goal, Site
from proofs_checks.prove.routine import open_piece, piecewise_terms
from proofs_checks.prove.spelling import product

_HALF = number(Fraction(1, 2))


def by_pieces(site: Site, statement: Term) -> None:
    """Take the cases of the innermost min, max or abs."""
    piece = next(piecewise_terms(statement), None)
    if piece is None:
        raise Stuck
    options = open_piece(site.steered, piece).args
    for kept, other in (options, options[::-1]):
        if site.region.allows(kept.args[0]) and site.attempt(_one_piece, piece, kept, other):
            return site.steered.show_rewritten(statement, *kept.args[1].args)
    assumptions = [option.args[:1] for option in options]
    with site.opening("cases", assumptions, claim=statement, among=call("or", *options)) as sites:
        for inner, option in zip(sites, options, strict=True):
            inner.steered.show_rewritten(statement, *option.args[1].args)
    return None


def _one_piece(site: Site, piece: Term, kept: Term, other: Term) -> None:
    site.show(kept.args[0])
    options = open_piece(site.steered, piece)
    with site.steered.opening("cases", claim=kept.args[1], among=options) as drafts:
        inner = drafts[options.args.index(other)]
        value, wanted = other.args[1].args[1], kept.args[1].args[1]
        inner.apply("algebra", claim=kept.args[1], form=added(piece - value, value - wanted))


def _define_inverse(site: Site, y: Term) -> None:
    for axiom in ("H2inv-range", "H2inv"):
        site.steered.apply(axiom, y=y)


def by_unknown(site: Site, goal: Goal) -> None:
    """Treat a floor, a ceiling or an inverse entropy as a new variable, with what defines it as conditions."""
    heads = ("floor", "ceil", "H2inv")
    term = next((t for t in reversed(list(subterms(goal.statement))) if t.head in heads), None)
    if term is None:
        raise Stuck
    (x,) = term.args
    if term.head == "H2inv":
        _define_inverse(site, x)
        ends = [call("<", _HALF, term), call("<", term, 1)]
        known = [
            end if site.region.allows(end) and site.attempt(Site.show, end) else call("<=", *end.args) for end in ends
        ]
        known.append(call("=", x, call("H2", term)))
    elif term.head == "floor":
        site.steered.apply("floor", x=x)
        known = [call("integer", term), call("<=", term, x), call("<", x, term + 1)]
    else:
        site.steered.apply("floor", x=-x)
        known = [call("integer", term), call("<", term - 1, x), call("<=", x, term)]
    new = site.draft.fresh("p" if term.head == "H2inv" else "k")
    conditions = [replaced(each, term, new) for each in (*site.region.conditions, *known)]
    site.generalised(replaced(goal.statement, term, new), conditions, {new.value: term})


def by_simpler_terms(site: Site, statement: Term) -> None:
    """Rewrite a variable power as exp, exp of a logarithm as a power, or a root of a product as a product."""
    for term in reversed(list(subterms(statement))):
        if term.head == "^" and term.args[1].names and term.args[0].names:
            base, exponent = term.args
            if not site.region.allows(call(">", base, 0)):
                if site.region.signs(base) != {0, 1}:
                    raise Stuck
                return site.split(statement, base, number(0), ("<", "=", ">"))
            return site.steered.show_rewritten(statement, *site.steered.apply("power", x=base, y=exponent).args)
        if (simpler := _simpler(site.region, term)) and normal(simpler) != normal(term):
            degree = literal(term.args[1]).denominator if term.head == "^" and literal(term.args[1]) else 2  # type: ignore[union-attr]
            t = site.draft.fresh("t", statement)
            function = call(
                "fun",
                t,
                t**degree if term.head == "sqrt" or literal(term.args[-1]) and term.head == "^" else call("ln", t),
            )
            for sides in ((term, simpler), (simpler, term)):
                reflect(site, function, call("<=", *sides))
            return site.steered.show_rewritten(statement, term, simpler)
    raise Stuck


def _simpler(area: Region, term: Term) -> Term | None:
    if term.head == "exp" or (term.head == "^" and term.args[1].names):
        exponent = normal(call("log", term))
        powers = []
        for atom in sorted(exponent.atoms, key=spelling):
            parts = linear_in(exponent, atom) if atom.head == "log" and atom.args[0].head == "abs" else None
            if parts and parts[0].constant and (sign := area.direction(log_argument(atom))):
                powers.append(area.spelled(normal(sign * log_argument(atom))) ** parts[0].constant)
                exponent = parts[1]
        rest = normal(exponent.term * call("ln", 2))
        return product([*powers, call("exp", area.spelled(rest))] if rest else powers) if powers else None
    power = Fraction(1, 2) if term.head == "sqrt" else literal(term.args[1]) if term.head == "^" else None
    if power is None or power.denominator == 1 or not term.names:
        return None
    rest, powers = normal(term.args[0]), []
    for factor, times in factors(rest):
        sign = area.direction(factor.term)
        if not area.defines(area.spelled(factor)) or (sign is None and times % 2):
            return None
        base = area.spelled(factor if sign != -1 else -factor)
        powers.append((base if sign else call("abs", base)) ** (times * power))
        rest = normal(rest.term / base**times)
    simpler = product([area.spelled(rest) ** power, *powers])
    return simpler if area.defines(simpler) else None


def reflect(site: Site, function: Term, relation: Term) -> None:
    """Show `a <= b` or `a < b` from the same between the values of a strictly rising function."""
    lesser, greater = relation.args
    site.show(call(relation.head, at(function, lesser), at(function, greater)))
    with site.cases(relation, relation, negation(relation)) as (_, opposite):
        # The region stays as it was: the supposed case has no points to be guided by.
        _rise(opposite.within(site.region), function, call("<" if relation.head == "<=" else "<=", greater, lesser))


def _rise(site: Site, function: Term, ends: Term) -> None:
    """A `monotone` step for one of the standard functions, which only needs the ends to lie in its range."""
    t, body = function.args
    low, high = ends.args
    if body.head == "neg":
        limits = [call("<=", _HALF, low), call("<=", high, 1)]
    else:
        limits = [call("<=" if body.head == "^" else "<", number(0), low)]
    for limit in limits:
        site.show(limit)
    with site.steered.opening("monotone", function=function, ends=ends) as drafts:
        for draft, relation in zip(drafts, ("<=", "<"), strict=True):
            known = []
            for limit, step in zip(limits, (call(relation, low, t), call(relation, t, high)), strict=False):
                first, second = (limit, step) if limit.args[1] is step.args[0] and limit is limits[0] else (step, limit)
                known.append(call(min(relation, limit.head), first.args[0], second.args[1]))
                gaps = (each.args[1] - each.args[0] for each in (first, second))
                draft.apply("algebra", claim=known[-1], form=added(*gaps))
            Site(draft, Region((), frozenset()).where(*known), site.search, site.depth).steered  # noqa: B018


def by_logarithms(site: Site, goal: Goal) -> None:
    """Join a sum of logarithms into one, and compare the two products."""
    atoms = varying(goal.value) or [atom for atom in sorted(goal.value.atoms, key=spelling) if atom.head == "log"]
    parts = as_logarithm(goal.value, atoms) if all(atom.head == "log" for atom in atoms) else None
    if not parts or not (sign := site.region.direction(parts[0].term)):
        raise Stuck
    scale, counts, rest = parts
    sides: dict[bool, list[Term]] = {
        True: [number(2) ** site.region.spelled(rest * Rational.of(sign))] if rest else [],
        False: [],
    }
    for atom, count in counts.items():
        inside = site.region.spelled(Rational.of(atom)).args[0]
        sides[count * sign > 0].append(inside if abs(count) == 1 else inside ** abs(count))
    lesser, greater = product(sides[False]), product(sides[True])
    t = site.draft.fresh("t", goal.term)
    _rise(site, call("fun", t, call("log", t)), call("<" if goal.strict else "<=", lesser, greater))
    difference = call("log", greater) - call("log", lesser)
    site.by_form(goal.statement, site.region.spelled(scale * Rational.of(sign)) * difference)


def by_vanishing_parts(site: Site, goal: Goal) -> None:
    """A constant whose logarithms have irrational coefficients is 0 if the logarithms of each coefficient cancel."""
    groups: dict[Monomial, Polynomial] = defaultdict(dict)
    for monomial, coefficient in goal.value.top.items():
        logs = frozenset(pair for pair in monomial if pair[0].head == "log")
        groups[monomial - logs][logs] = coefficient
    if len(groups) < 2 or goal.variables:
        raise Stuck
    summands = []
    for outside, inside in groups.items():
        part = site.region.spelled(Rational(inside))
        site.show(call("=", part, 0))
        summands.append(site.region.spelled(Rational({outside: Fraction(1)}, goal.value.bottom)) * part)
    site.by_form(goal.statement, added(*summands))


def by_inverse(site: Site, goal: Goal) -> None:
    """Isolate a root, an exponential or an inverse entropy, and undo it on both sides."""
    for term, slope, rest, function in _isolated(site, goal):
        if site.attempt(_undo, goal, term, slope, rest, function):
            return
    raise Stuck


def _isolated(site: Site, goal: Goal) -> Iterator[tuple[Term, Rational, Rational, Term]]:
    """The gap as slope*term + rest, with a rising function that undoes the term."""
    t = site.draft.fresh("t", goal.term)
    atoms = varying(goal.value) or sorted(goal.value.atoms, key=spelling)
    for atom in atoms:
        if atom.head == "H2inv" and (parts := linear_in(goal.value, atom)):
            yield site.region.spelled(Rational.of(atom)), *parts, call("fun", t, -call("H2", t))
    if not goal.value.is_polynomial:
        return
    for kind in ([atom for atom in atoms if atom.head == "exp"], [atom for atom in atoms if root_degree(atom)]):
        groups: dict[Monomial, Polynomial] = defaultdict(dict)
        for monomial, coefficient in goal.value.top.items():
            groups[frozenset(pair for pair in monomial if pair[0] in kind)][monomial] = coefficient
        if len(groups) == 2:
            one, other = (Rational(part) for _, part in sorted(groups.items(), key=lambda item: not item[0]))
            degree = lcm(*map(root_degree, kind))
            yield number(1), one, other, call("fun", t, t**degree if degree else call("ln", t))
        elif kind and kind[0].head == "sqrt" and len(kind) <= 4:
            for atom in kind:
                if (parts := coefficients(goal.value, atom)).keys() == {0, 1}:
                    yield number(1), parts[1] * Rational.of(atom), parts[0], call("fun", t, t**2)


def _undo(site: Site, goal: Goal, term: Term, slope: Rational, rest: Rational, function: Term) -> None:
    area, relation = site.region, "<" if goal.strict else "<="
    if term.head == "H2inv":
        return _undo_inverse_entropy(site, goal, term, slope, rest, function)
    one, other = area.spelled(slope), area.spelled(rest)
    for part in (one, other):
        if area.direction(part) is None:
            return site.split(goal.statement, part, number(0), ("<", ">="))
    if area.direction(one) == area.direction(other):
        for part in (one, other):
            site.show(Goal.of(part, goal.strict and area.signs(part) == {1}).statement)
        return site.by_form(goal.statement, added(one, other))
    greater, lesser = (one, area.spelled(-rest)) if area.direction(one) == 1 else (other, area.spelled(-slope))
    if function.args[1].head == "ln" and 0 in area.signs(lesser):
        return site.split(goal.statement, lesser, number(0), ("<", "=", ">"))
    return reflect(site, function, call(relation, lesser, greater))


def _undo_inverse_entropy(site: Site, goal: Goal, term: Term, slope: Rational, rest: Rational, function: Term) -> None:
    area, level = site.region, site.region.spelled(-rest / slope)
    sign = area.direction(slope.term)
    if sign is None or any(each.head == "H2inv" for each in subterms(slope.term)):
        raise Stuck
    _define_inverse(site, term.args[0])
    for other in subterms(level):
        if other.head == "H2inv":
            _define_inverse(site, other.args[0])
    relation = call("<" if goal.strict else "<=", *(level, term)[::sign])
    end = _HALF if sign > 0 else number(1)
    if area.signs(sign * (level - end)) <= {-1}:
        site.show(call("<", *(level, end)[::sign]))
        site.by_form(relation, added(sign * (term - end), sign * (end - level)))
    elif -1 in area.signs(sign * (level - end)):
        return site.split(goal.statement, *(level, end)[::sign], ("<", ">="))
    else:
        entropies = call(relation.head, -call("H2", relation.args[0]), -call("H2", relation.args[1]))
        for each in subterms(relation):
            if each.head == "H2inv" and call("H2", each) in subterms(entropies):
                entropies = replaced(entropies, call("H2", each), each.args[0])
        site.show(entropies)
        summands = [entropies.args[1] - entropies.args[0]]
        summands += [
            s * (call("H2", x) - x.args[0]) for s, x in zip((1, -1), relation.args, strict=True) if x.head == "H2inv"
        ]
        site.by_form(call(relation.head, *(at(function, x) for x in relation.args)), added(*summands))
        reflect(site, function, relation)
    return site.by_form(
        goal.statement,
        site.signed(slope * Rational.of(sign), strict=goal.strict) * (relation.args[1] - relation.args[0]),
    )
