import itertools
from fractions import Fraction as F

import mpmath
import numpy
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.stats import entropy

from symbolic import Table, bounds, formulas

weights = st.integers(0, 3) | st.integers(0, 50)
shares = st.fractions(0, 1, max_denominator=24)


def priors(most=12):
    free = st.lists(weights, min_size=2, max_size=most).filter(any)
    return (free | st.integers(2, most).map(lambda m: [1] * m)).map(lambda w: [F(x, sum(w)) for x in w])


def tables(signals, responses):
    row = responses.map(lambda k: st.lists(weights, min_size=k, max_size=k))
    return st.tuples(signals, row).flatmap(lambda t: st.lists(t[1], min_size=t[0], max_size=t[0]))


@settings(max_examples=150)
@given(priors(), shares)
def test_both_bounds_are_attained_for_any_prior(prior, share):
    accuracy = max(prior) + share * (1 - max(prior))
    found = bounds.information_bounds(accuracy, prior=prior)
    for table, bound in zip(bounds.extreme_tables(accuracy, prior=prior), found, strict=True):
        assert (list(table.prior()), table.accuracy()) == (prior, accuracy)
        assert table.mutual_information() == bound
        assert table.shape[1] <= len(prior) + 1


@settings(max_examples=150)
@given(tables(st.integers(2, 12), st.integers(1, 6)).filter(lambda rows: any(map(any, rows))))
def test_every_table_lies_within_its_bounds(rows):
    table = Table(rows)
    lower, upper = table.information_bounds()
    assert lower <= table.mutual_information() <= upper
    lower, upper = bounds.accuracy_bounds(table.mutual_information(), prior=table.prior())
    assert lower <= table.accuracy() <= upper


@given(priors(), shares)
def test_the_inverses_return_the_accuracy_exactly(prior, share):
    accuracy = max(prior) + share * (1 - max(prior))
    lower, upper = bounds.information_bounds(accuracy, prior=prior)
    assert bounds.accuracy_bounds(lower, prior=prior).upper == accuracy
    assert bounds.accuracy_bounds(upper, prior=prior).lower == accuracy


@given(priors(4), shares)
def test_the_upper_bound_is_the_optimum_of_a_linear_program(prior, share):
    """Mix all posteriors on a grid so that the prior and the accuracy come out, with the least mean entropy."""
    accuracy = max(prior) + share * (1 - max(prior))
    grid = numpy.array([p for p in itertools.product(range(5), repeat=len(prior)) if any(p)], dtype=float)
    grid /= grid.sum(axis=1, keepdims=True)
    targets = [*map(float, prior), float(accuracy)]
    best = linprog(entropy(grid, base=2, axis=1), A_eq=numpy.vstack([grid.T, grid.max(axis=1)]), b_eq=targets)
    upper = bounds.information_bounds(accuracy, prior=prior).upper
    assert float(upper) == pytest.approx(entropy(targets[:-1], base=2) - best.fun, abs=1e-7)


@given(priors(6), st.floats(0.3, 5))
def test_the_lower_bound_is_the_rate_that_blahut_arimoto_finds(prior, slope):
    p = numpy.array(prior, dtype=float)
    kernel, output = numpy.exp(-slope * (1 - numpy.eye(len(p)))), numpy.full(len(p), 1 / len(p))
    for _ in range(3000):
        output *= (p / (kernel @ output)) @ kernel
    joint = (p / (kernel @ output))[:, None] * kernel * output
    rate = entropy(p, base=2) + entropy(joint.sum(axis=0), base=2) - entropy(joint.ravel(), base=2)
    accuracy = min(max(F(numpy.trace(joint)), max(prior)), 1)
    assert float(bounds.information_bounds(accuracy, prior=prior).lower) == pytest.approx(rate, abs=1e-4)


two_response_priors = priors(2) | st.integers(3, 8).map(lambda m: [F(1, m)] * m)


@given(two_response_priors, st.data())
def test_tables_with_two_responses_lie_within_bounds_that_are_attained(prior, data):
    table = Table([[p * x, p * (1 - x)] for p in prior for x in [data.draw(shares)]])
    accuracy, setting = table.accuracy(), {"prior": prior, "responses": 2}
    found = bounds.information_bounds(accuracy, **setting)
    assert found.lower <= table.mutual_information() <= found.upper
    for extreme, bound in zip(bounds.extreme_tables(accuracy, **setting), found, strict=True):
        assert (list(extreme.prior()), extreme.accuracy(), extreme.mutual_information()) == (prior, accuracy, bound)
        assert extreme.shape[1] <= 2


@pytest.mark.parametrize(("prior", "accuracy"), [([1, 1], F(4, 5)), ([7, 3], F(9, 11)), ([1] * 5, F(1, 3))])
def test_the_two_response_bounds_invert(prior, accuracy):
    setting = {"prior": prior, "responses": 2}
    lower, upper = bounds.information_bounds(accuracy, **setting)
    assert bounds.accuracy_bounds(lower, **setting).upper == accuracy
    assert bounds.accuracy_bounds(upper, **setting).lower == accuracy
    root, step = F(bounds.accuracy_bounds("0.3", **setting).lower.decimal(100)), F(1, 10**99)
    below, above = (bounds.information_bounds(root + shift, **setting).upper for shift in (-step, step))
    assert below < F(3, 10) < above


@pytest.mark.parametrize("signals", [2, 3, 7])
@pytest.mark.parametrize("share", [F(0), F(1, 7), F(1, 2), F(1)])
def test_the_sympy_formulas_are_the_exact_bounds(signals, share):
    a, h, m = sympy.symbols("a h M")
    accuracy, level = F(1, signals) + share * (1 - F(1, signals)), share
    lower, upper = bounds.information_bounds(accuracy, signals=signals)
    pairs = [
        (formulas.information_lower(a, m), lower),
        (formulas.information_upper(a, m), upper),
        (formulas.fano_inverse(h, m), bounds.fano_inverse(level, signals)),
        (formulas.kovalevsky_inverse(h), bounds.kovalevsky_inverse(level)),
    ]
    with mpmath.workdps(60):
        point = [mpmath.mpf(x.numerator) / x.denominator for x in (accuracy, level, signals)]
        for formula, number in pairs:
            substituted = mpmath.mpf(formula.subs({a: accuracy, h: level, m: signals}).evalf(60))
            for value in (substituted, sympy.lambdify([a, h, m], formula, "mpmath")(*point)):
                assert mpmath.almosteq(value, mpmath.mpf(number.decimal(60)), 1e-50, 1e-50)
