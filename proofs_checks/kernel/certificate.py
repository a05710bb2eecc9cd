"""Proofs as plain data. Nothing here is believed until `theorem.accept` has run it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from proofs_checks.language.tree import Term


class Rejected(Exception):
    """A step does not follow. This says nothing about the truth of the claim."""


@dataclass(frozen=True, eq=False)
class Step:
    """One use of a rule, an axiom or an earlier lemma, with its named terms and a proof for each branch it opens."""

    rule: str
    terms: Mapping[str, Term]
    branches: tuple[Proof, ...] = ()


Proof = tuple[Step, ...]
