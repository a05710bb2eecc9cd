"""What a table of counts says about the population behind it. These are estimates in floats, never exact values."""

from symbolic.estimation.results import Difference, Estimate, compare, compare_paired, estimate

__all__ = ["Difference", "Estimate", "compare", "compare_paired", "estimate"]
