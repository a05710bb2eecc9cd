"""Searching for proofs. Nothing here is trusted: it only proposes steps to the kernel."""

from proofs_checks.prove.search import METHODS, contradictory, prove

__all__ = ["METHODS", "contradictory", "prove"]
