"""Choosing the provers for a claim, cheapest first."""

import math
from collections.abc import Iterator

from proofs_checks.kernel.certificate import Rejected
from proofs_checks.kernel.scope import parts
from proofs_checks.kernel.theorem import FALSE, Theorem, hypotheses
from proofs_checks.language.tree import SCORES, Claim, Term, call, number, subterms
from proofs_checks.prove.draft import Draft, OutOfTime, Stuck, Tactic
from proofs_checks.prove.processing import processing_facts
from proofs_checks.prove.pruning import pruned
from proofs_checks.prove.real import calculus
from proofs_checks.prove.routine import algebraic
from proofs_checks.prove.scores import bound_facts, by_classical_bound, by_gain, by_mixtures, range_facts
from proofs_checks.prove.scores.pairs import pairs
from proofs_checks.prove.shannon import entropy_facts, shannon, with_copies

METHODS = (
    "signs of factors, derivatives and interval enclosures",
    "Shannon's inequalities and the copy lemma",
    "data processing",
    "the bounds of Fano and Kovalevsky, and those between the other scores",
)


def prove(claim: Claim, *, deadline: float = math.inf) -> Theorem | None:
    """A proof that the kernel has accepted, if one is found before `deadline` (on `time.monotonic`)."""
    try:
        draft = Draft(claim, calculus, deadline)
        for goal in parts(draft.goal):
            draft.show(goal, _by_any_method)
        return draft.finish("claim", pruned(draft))
    except (Stuck, Rejected, OutOfTime):
        return None


def contradictory(claim: Claim, *, deadline: float = math.inf) -> bool:
    """Whether the conditions, with both sides defined, are proved to hold nowhere."""
    return prove(Claim(FALSE, tuple(hypotheses(claim))), deadline=deadline) is not None


def _by_any_method(draft: Draft, goal: Term) -> None:
    if any(draft.shows(goal, tactic) for tactic in _methods(draft)):
        return
    # Most bounds need two labels, so a signal that may have only one is a case of its own.
    sizes = (call("size", pair.signal) for pair in pairs(draft.claim.statement, *draft.claim.given))
    size = next(
        (size for size in sizes if not any(draft.evident(call(r, size, n)) for r, n in (("=", 1), (">=", 2)))), None
    )
    if size is None or len(size.variables) > 1:
        raise Stuck
    with draft.opening("cases", claim=goal, among=call("or", call("=", size, 1), call(">", size, 1))) as (one, more):
        more.apply("whole-numbers", j=number(1), k=size)
        more.show(goal, _by_any_method)
        one.rewrite(one.apply("entropy-at-most-log-size", X=size.args[0]), size, number(1))
        one.show(goal, _by_any_method)


def _methods(draft: Draft) -> Iterator[Tactic]:
    """The tactics to try in turn. Between them, more facts are added to the draft."""
    terms = (draft.claim.statement, *draft.claim.given)
    heads = {term.head for term in subterms(*terms)}
    entropies = not heads.isdisjoint(("H", "I", "U"))
    if heads.isdisjoint(SCORES):
        if entropies:
            yield shannon
            yield with_copies
            entropy_facts(draft)
        yield calculus
        return
    range_facts(draft)
    yield algebraic
    yield by_classical_bound
    several = (
        len(pairs(*terms)) > 1 or len(draft.scope.variables) > 2 or not heads.isdisjoint(("function", "independent"))
    )
    if several:
        processing_facts(draft)
        yield calculus
        yield by_gain
    yield by_mixtures
    if not several:
        yield calculus
    for _ in bound_facts(draft):
        yield calculus
    if not several:
        processing_facts(draft)
    if entropies:
        yield shannon
        entropy_facts(draft)
        yield by_mixtures
    yield calculus
