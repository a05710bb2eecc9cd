"""The lemma library. Each lemma is an outline, filled in and checked by the kernel when it is first asked for."""

from functools import cache
from importlib import import_module

from proofs_checks.kernel.theorem import Theorem
from proofs_checks.prove.library.script import OUTLINES

_CHAPTERS = (
    "sums",
    "functions",
    "logarithms",
    "posteriors",
    "entropies",
    "information",
    "processing",
    "decoding",
    "binary",
    "fano",
    "layers",
    "mixtures",
    "kovalevsky",
    "score_bounds",
    "gain",
    "merging",
    "two_responses",
)


def names() -> list[str]:
    """The names of all lemmas."""
    for chapter in _CHAPTERS:
        import_module(f"{__name__}.{chapter}")
    return list(OUTLINES)


@cache
def theorem(name: str) -> Theorem:
    """The lemma of that name, as the kernel accepted it."""
    names()
    return OUTLINES[name].checked()
