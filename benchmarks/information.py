"""Exact mutual information, to a correctly rounded float, against libraries that use floating point.

Needs scikit-learn, dit and pycm. Each time includes building the library's own object from a NumPy array.
"""

import math
import time
from collections.abc import Callable

import dit
import numpy
import pycm
from sklearn.metrics import mutual_info_score

from symbolic import Table

CASES = [(3, 1000), (10, 1000), (30, 1000), (100, 1000), (300, 1000), (1000, 1000), (1000, 10**6)]
SECONDS = 0.5  # each method is repeated for this long, and its best time counts


def ours(counts: numpy.ndarray) -> float:
    return float(Table(counts).mutual_information())


def with_sklearn(counts: numpy.ndarray) -> float:
    return mutual_info_score(None, None, contingency=counts) / math.log(2)


def with_dit(counts: numpy.ndarray) -> float:
    return dit.shannon.mutual_information(dit.Distribution.from_ndarray(counts / counts.sum()), [0], [1])


def with_pycm(counts: numpy.ndarray) -> float:
    return pycm.ConfusionMatrix(matrix=counts).MutualInformation


PEERS = {"scikit-learn": with_sklearn, "dit": with_dit, "pycm": with_pycm}


def best_time(method: Callable[[numpy.ndarray], float], counts: numpy.ndarray) -> tuple[float, float]:
    times: list[float] = []
    while sum(times) < SECONDS:
        start = time.perf_counter()
        value = method(counts)
        times.append(time.perf_counter() - start)
    return min(times), value


def main() -> None:
    print(f"| Table | Counts below | infobounds | {' | '.join(f'÷ {name}' for name in PEERS)} |")
    print("|---" * (3 + len(PEERS)) + "|")
    for size, limit in CASES:
        counts = numpy.random.default_rng(0).integers(0, limit, (size, size))
        seconds, value = best_time(ours, counts)
        ratios = []
        for name, method in PEERS.items():
            theirs, estimate = best_time(method, counts)
            assert math.isclose(estimate, value, rel_tol=1e-3), f"{name} gives {estimate}, not {value}"
            ratios.append(f"{seconds / theirs:.2g}")
        print(f"| {size}×{size} | {limit:,} | {seconds * 1000:.3g} ms | {' | '.join(ratios)} |", flush=True)


if __name__ == "__main__":
    main()
