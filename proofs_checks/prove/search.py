"""Choosing a prover for a claim."""

import math

from proofs_checks.kernel.certificate import Rejected
from proofs_checks.kernel.theorem import FALSE, Theorem, hypotheses
from proofs_checks.language.tree import Claim
from proofs_checks.prove.draft import Draft, OutOfTime, Stuck
from proofs_checks.prove.pruning import pruned
from proofs_checks.prove.routine import routine

METHODS = ("combinations of the conditions",)


def prove(claim: Claim, *, deadline: float = math.inf) -> Theorem | None:
    """A proof that the kernel has accepted, if one is found before `deadline` (on `time.monotonic`)."""
    try:
        draft = Draft(claim, routine, deadline)
        draft.show(draft.goal)
        return draft.finish("claim", pruned(draft))
    except (Stuck, Rejected, OutOfTime):
        return None


def contradictory(claim: Claim, *, deadline: float = math.inf) -> bool:
    """Whether the conditions, with both sides defined, are proved to hold nowhere."""
    return prove(Claim(FALSE, tuple(hypotheses(claim))), deadline=deadline) is not None
