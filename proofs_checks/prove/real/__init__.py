"""Inequalities between real expressions, proved by calculus."""

from proofs_checks.prove.real.tactic import calculus

__all__ = ["calculus"]
