"""The kinds of table on which estimates are unreliable. benchmarks/estimation.py checks that misses are warned of."""

import numpy as np
from numpy.typing import NDArray

from symbolic.estimation.jackknife import Array, Fit

FEW_ITEMS = 100
FEW_PER_SIGNAL = 10
SPARSE = 2  # standard errors of room for bias


def cautions(counts: Array, fitted: Fit) -> dict[str, NDArray[np.bool_]]:
    """Each warning, and whether it applies to each table."""
    per_signal = counts.sum(-1)
    few_items = f"There are fewer than {FEW_ITEMS} items, so intervals and tests are rough."
    rare_signal = f"A signal has fewer than {FEW_PER_SIGNAL} items, so intervals and tests are rough."
    sparse = (
        "Many cells hold a single item, so the corrected information may still be biased, its interval may miss, "
        "and tests may find false differences. Add items or merge classes."
    )
    return {
        few_items: per_signal.sum(-1) < FEW_ITEMS,
        rare_signal: ((per_signal > 0) & (per_signal < FEW_PER_SIGNAL)).any(-1),
        sparse: fitted.excess > SPARSE * np.sqrt(np.maximum(fitted.variance, fitted.null_variance)),
    }
