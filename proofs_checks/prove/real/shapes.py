"""Convexity: by the second derivative, or at kinks by a supporting line through each point."""

from proofs_checks.kernel.substitution import at
from proofs_checks.language.tree import Term, call
from proofs_checks.prove.draft import Stuck, replaced
from proofs_checks.prove.real.algebra import added
from proofs_checks.prove.real.site import Site
from proofs_checks.prove.real.slopes import put, slope_of
from proofs_checks.prove.routine import open_piece, piecewise_terms


def by_second_derivative(site: Site, statement: Term) -> None:
    low, high, function = statement.args
    t = site.draft.fresh(function.args[0].value)
    if any(t.value in piece.names for piece in piecewise_terms(at(function, t))):
        raise Stuck
    site.on_interval("convexity", t, low, high, claim=call(statement.head, low, high, call("fun", t, at(function, t))))


def by_supporting_lines(site: Site, statement: Term) -> None:
    """A function lies below its chords if it lies above a line through each of its points."""
    low, high, function = statement.args
    x = site.draft.fresh("x")
    y = site.draft.fresh("y", x)
    z = site.draft.fresh("z", x, y)
    points = call("and", call("<", x, y), call("<", y, z))
    assumptions = [call("<=", low, x), points, call("<=", z, high)]
    relation = "<=" if statement.head == "convex_on" else "<"
    with site.opening("chords", [assumptions], claim=statement, points=points) as (inner,):
        chord = call(relation, (z - x) * at(function, y), (z - y) * at(function, x) + (y - x) * at(function, z))
        _support(inner, chord, function, at(function, y), (x, y, z))


def _support(site: Site, chord: Term, function: Term, smooth: Term, points: tuple[Term, Term, Term]) -> None:
    """`smooth` is the function at the middle point, with some pieces chosen. Its tangent is the line."""
    x, y, z = points
    if piece := next((each for each in piecewise_terms(smooth) if y.value in each.names), None):
        among = open_piece(site.steered, piece)
        with site.opening("cases", [option.args[:1] for option in among.args], claim=chord, among=among) as sites:
            for inner, option in zip(sites, among.args, strict=True):
                _support(inner, chord, function, replaced(smooth, *option.args[1].args), points)
        return
    slope = slope_of(smooth, y)
    site.show(call("=", at(function, y), smooth))
    heights = [put(at(function, y), y, end) - (smooth + slope * (end - y)) for end in (x, z)]
    for height in heights:
        site.show(call(chord.head, 0, height))
    site.by_form(chord, added((z - y) * heights[0], (y - x) * heights[1], (z - x) * (smooth - at(function, y))))
