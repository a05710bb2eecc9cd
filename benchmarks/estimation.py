"""Simulate the estimates on known populations: bias, coverage, width, false positives and power.

Prints Markdown, and exits with 1 if a method misses its aim where users are not warned.
"""

import argparse
import math
import sys
from collections.abc import Iterator
from statistics import NormalDist

import numpy as np

from symbolic.estimation import jackknife
from symbolic.estimation.cautions import cautions
from symbolic.estimation.jackknife import Array, Fit
from symbolic.estimation.shuffling import gated, independence_p

SIZES = (200, 1000, 5000)
LEVEL, LEAST_COVERAGE, MOST_FALSE_POSITIVES = 0.95, 0.93, 0.06
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
SHUFFLES = 99  # fewer than a single estimate takes; the permutation test keeps its level at any number
BIT = math.log(2)
TABLE_A, TABLE_B = np.array([[4, 1], [1, 4]]) / 10, np.array([[3, 2, 0], [0, 2, 3]]) / 10


def symmetric(signals: int, accuracy: float) -> Array:
    return np.where(np.eye(signals), accuracy, (1 - accuracy) / (signals - 1)) / signals


def ratings(d: float) -> Array:
    edges = [-math.inf, *np.linspace(-1.5, 1.5, 7), math.inf]
    return np.diff([[NormalDist(mean).cdf(edge) for edge in edges] for mean in (-d / 2, d / 2)]) / 2


def skewed(signals: int, responses: int) -> Array:
    """Independent, with each class 0.6 times as frequent as the one before."""
    joint = np.outer(0.6 ** np.arange(signals), 0.6 ** np.arange(responses))
    return joint / joint.sum()


def populations() -> Iterator[tuple[str, Array]]:
    for accuracy in (0.5, 0.55, 0.8, 0.99):
        yield f"2×2, accuracy {accuracy}", symmetric(2, accuracy)
    yield "3×3, one rare signal", symmetric(3, 0.98) * 3 * np.array([[0.9], [0.08], [0.02]])
    for d in (0, 0.3, 1.5):
        yield f"2×8, ratings at d = {d}", ratings(d)
    yield "2×8, skewed", skewed(2, 8)
    for accuracy in (0.1, 0.2, 0.6, 0.9, 0.98):
        yield f"10×10, accuracy {accuracy}", symmetric(10, accuracy)
    yield "10×10, skewed", skewed(10, 10)
    yield "30×30, accuracy 0.6", symmetric(30, 0.6)


def equally_informative(joint: Array) -> Array:
    """An erasure channel with the prior and the information of `joint`: a different table under a true null."""
    prior = joint.sum(1)
    seen = max(jackknife.plug_in(joint), 0) / -(prior @ np.log(prior))
    return np.column_stack([np.diag(prior) * seen, prior * (1 - seen)])


class Simulation:
    def __init__(self, runs: int, seed: int) -> None:
        self.runs, self.generator = runs, np.random.default_rng(seed)

    def runs_for(self, joint: Array) -> int:
        return self.runs if len(joint) <= 10 else math.ceil(self.runs / 10)

    def draw(self, joint: Array, items: int) -> Array:
        runs = self.runs_for(joint)
        return self.generator.multinomial(items, joint.ravel(), runs).reshape(runs, *joint.shape).astype(float)

    def interval(self, counts: Array, fitted: Fit) -> tuple[Array, Array]:
        low, high = jackknife.interval(fitted, Z)
        low = gated(low, independence_p(counts, SHUFFLES, self.generator), LEVEL)
        ceiling = math.log(min(counts.shape[1:]))
        return low.clip(0, ceiling), high.clip(0, ceiling)

    def unpaired(self, first: Array, second: Array, items: int) -> tuple[Array, Array]:
        """For each run: whether the test rejects, and whether it warns."""
        tables = self.draw(first, items), self.draw(second, items)
        fits = [jackknife.fit(counts) for counts in tables]
        return jackknife.unpaired_gap(*fits).score() > Z, warned(tables[0], fits[0]) | warned(tables[1], fits[1])

    def paired(self, joint: Array, items: int) -> tuple[Array, Array]:
        """The same, for a population of (signal, first response, second response)."""
        cells = np.nonzero(joint)
        counts = self.generator.multinomial(items, joint[cells], self.runs_for(joint)).astype(float)
        tables = jackknife.paired_tables(cells, counts)
        fits = [jackknife.fit(table) for table in tables]
        gap = jackknife.paired_gap(*fits, cells, counts)
        return gap.score() > Z, warned(tables[0], fits[0]) | warned(tables[1], fits[1])


def warned(counts: Array, fitted: Fit) -> Array:
    return np.any(list(cautions(counts, fitted).values()), axis=0)


def independent_given_signal(first: Array, second: Array) -> Array:
    return first[:, :, None] * second[:, None, :] / first.sum(1)[:, None, None]


def often_agreeing(joint: Array) -> Array:
    """Two responses with one law. For half of the items the second copies the first."""
    return (independent_given_signal(joint, joint) + joint[:, :, None] * np.eye(joint.shape[1])) / 2


def report_population(simulation: Simulation, name: str, joint: Array, items: int) -> bool:
    """Print one row. It passes if the errors that come without a warning stay within the aims."""
    truth, counts = max(jackknife.plug_in(joint), 0), simulation.draw(joint, items)
    fitted = jackknife.fit(counts)
    low, high = simulation.interval(counts, fitted)
    missed, warning = (low > truth + 1e-12) | (high < truth - 1e-12), warned(counts, fitted)
    erasure = equally_informative(joint)
    tests = [
        [simulation.unpaired(joint, other, items) for other in (joint, erasure)],
        [simulation.paired(both, items) for both in (often_agreeing(joint), independent_given_signal(joint, erasure))],
    ]
    false_positives = [max(rejected.mean() for rejected, _ in nulls) for nulls in tests]
    biases = [(values.mean() - truth) / BIT for values in (jackknife.plug_in(counts), fitted.value)]
    cells = [
        *(name, f"{truth / BIT:.3f}", str(items)),
        *(f"{bias:+.4f}" for bias in biases),
        percent(1 - missed.mean(), missed.mean() > 1 - LEAST_COVERAGE),
        f"{np.mean(high - low) / BIT:.3f}",
        *(percent(share, share > MOST_FALSE_POSITIVES) for share in false_positives),
        f"{100 * warning.mean():.0f}",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    silent = [(rejected & ~warns).mean() for nulls in tests for rejected, warns in nulls]
    return (missed & ~warning).mean() <= 1 - LEAST_COVERAGE and max(silent) <= MOST_FALSE_POSITIVES


def percent(share: float, misses: bool) -> str:
    return f"**{100 * share:.1f}**" if misses else f"{100 * share:.1f}"


def report_power(simulation: Simulation, items: int) -> bool:
    counts = simulation.draw(TABLE_A, items)
    fitted = jackknife.fit(counts)
    low, high = simulation.interval(counts, fitted)
    widths = (high - low) / np.ptp(np.quantile(jackknife.plug_in(counts), [0.025, 0.975]))
    unpaired, _ = simulation.unpaired(TABLE_A, TABLE_B, items)
    paired, _ = simulation.paired(independent_given_signal(TABLE_A, TABLE_B), items)
    warnings = warned(counts, fitted).mean()
    print(
        f"| {items} | {widths.mean():.2f} | {widths.max():.2f} | {100 * unpaired.mean():.1f} "
        f"| {100 * paired.mean():.1f} | {100 * warnings:.0f} |"
    )
    return items < 5000 or (widths.max() <= 1.25 and min(unpaired.mean(), paired.mean()) >= 0.95 and not warnings)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4000, help="samples of each population (a tenth for 30×30)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    simulation = Simulation(args.runs, args.seed)
    print(
        "| Population | I | Items | Bias before | Bias after | Coverage % | Width "
        "| False positives %, unpaired | Paired | Warned % |\n|---|" + "--:|" * 9
    )
    passed = [report_population(simulation, name, joint, n) for name, joint in populations() for n in SIZES]
    print("\n| Items | Mean width ratio | Greatest | Power %, unpaired | Paired | Warned % |\n|" + "--:|" * 6)
    passed += [report_power(simulation, items) for items in SIZES]
    print(f"\nRows that miss an aim without a warning: {passed.count(False)}")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
