"""The search for counterexamples. It only proposes: every witness is confirmed by exact evaluation."""

from proofs_checks.refute.stages import Closest, Search, search

__all__ = ["Closest", "Search", "search"]
