"""The permutation test of independence, for one table of counts or a stack of them."""

import numpy as np
from numpy.typing import NDArray

from symbolic.estimation.jackknife import Array

MAX_SHUFFLED_CELLS = 20_000
MAX_SHUFFLED_ITEMS = 10**9 - 1  # NumPy's hypergeometric sampler takes no more


def independence_p(counts: Array, shuffles: int, generator: np.random.Generator) -> Array:
    """How often a random table with the same margins has as much information, counting the table itself as one.

    With the margins fixed, the information rises with Σ n·ln n over the cells. The random tables are drawn cell by
    cell, all at once, so the time does not grow with the number of items.
    """
    unplaced = np.repeat(counts.sum(-2).astype(np.int64).T[:, None], shuffles, axis=1)  # response, shuffle, table
    statistic = np.zeros(unplaced.shape[1:])
    for row_total in counts.sum(-1).astype(np.int64).T:
        wanted, later = row_total, unplaced.sum(0)
        for column in unplaced:
            later -= column
            drawn = generator.hypergeometric(column, later, wanted)
            statistic += _n_log_n(drawn)
            column -= drawn
            wanted = wanted - drawn
    observed = _n_log_n(counts).sum((-2, -1))
    as_extreme = statistic >= observed * (1 - 1e-13)  # rounding must not make an equal table count as less extreme
    return (as_extreme.sum(0) + 1) / (shuffles + 1)


def gated(low: Array, p: Array, level: float) -> Array:
    """An interval reaches down to 0 unless the test rejects independence at the interval's one-sided level."""
    return np.where(p < (1 - level) / 2, low, 0)


def _n_log_n(n: NDArray[np.number]) -> Array:
    return n * np.log(np.maximum(n, 1))
