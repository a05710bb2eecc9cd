from fractions import Fraction as F
from itertools import product
from math import comb, prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symbolic import Table
from symbolic.ensembles import combined_accuracy, erasure_bound
from symbolic.errors import InputError
from symbolic.risk import abstention_loss, best_strategy, break_even_accuracy, risk_bounds

SYMMETRIC, ERASURE = Table([[4, 1], [1, 4]]), Table([[3, 2, 0], [0, 2, 3]])
costs = st.fractions(-1, 2, max_denominator=12)


@st.composite
def counts(draw, most_signals=4):
    width = draw(st.integers(1, 4))
    row = st.lists(st.integers(0, 6), min_size=width, max_size=width)
    return [draw(row.filter(any)), *(draw(row) for _ in range(draw(st.integers(1, most_signals - 1))))]


def fair(rows):
    return Table([[F(n, sum(row)) for n in row] for row in rows])


fair_binary = counts(2).filter(lambda rows: any(rows[1])).map(fair)


@given(counts(), st.data())
def test_no_rule_beats_the_best_strategy(rows, data):
    loss = [data.draw(st.lists(st.integers(-3, 5), min_size=3, max_size=3)) for _ in rows]
    total = sum(map(sum, rows))
    risks = {
        rule: F(sum(n * loss[s][rule[r]] for s, row in enumerate(rows) for r, n in enumerate(row)), total)
        for rule in product(range(3), repeat=len(rows[0]))
    }
    strategy = best_strategy(Table(rows), loss)
    assert strategy.risk == min(risks.values())
    best = {rule for rule, risk in risks.items() if risk == strategy.risk}
    assert set(product(*(actions or range(3) for actions in strategy.actions))) == best


@given(counts())
def test_zero_one_risk_is_the_error(rows):
    assert best_strategy(Table(rows)).risk == 1 - Table(rows).accuracy()


@given(counts(), costs)
def test_risk_lies_within_its_bounds(rows, cost):
    table = Table(rows)
    least, greatest = risk_bounds(table.accuracy(), cost, signals=len(rows))
    assert least <= best_strategy(table, abstention_loss(len(rows), cost)).risk <= greatest


@given(st.integers(2, 5), st.fractions(0, 1, max_denominator=10), costs)
def test_erasure_and_symmetric_channels_attain_the_risk_bounds(m, sure, cost):
    erasure = Table([[*(sure * (r == s) for r in range(m)), 1 - sure] for s in range(m)])
    symmetric = Table([[sure * (r == s) + (1 - sure) / m for r in range(m)] for s in range(m)])
    risks = tuple(best_strategy(table, abstention_loss(m, cost)).risk for table in (erasure, symmetric))
    assert risks == risk_bounds(erasure.accuracy(), cost, signals=m)


@given(st.fractions(F(1, 2), 1, max_denominator=20), costs)
def test_the_break_even_accuracy_is_the_least_that_suffices(accuracy, cost):
    target, needed = risk_bounds(accuracy, cost)[0], break_even_accuracy(accuracy, cost)
    assert risk_bounds(needed, cost)[1] <= target
    assert needed == F(1, 2) or risk_bounds(needed - F(1, 10**6), cost)[1] > target


def test_the_lie_detectors():
    loss = np.array([[0, 1, 0.1], [1, 0, 0.1]])
    assert best_strategy(SYMMETRIC, loss).risk == F(1, 10)
    assert best_strategy(ERASURE, loss).risk == F(1, 25)
    assert best_strategy(ERASURE, loss).actions == ((0,), (2,), (1,))
    assert break_even_accuracy(0.8, 0.1) == F(24, 25)


@given(counts(), st.integers(0, 4))
def test_combined_accuracy_is_that_of_the_product_table(rows, n):
    sequences = list(product(range(len(rows[0])), repeat=n))
    joint = [[sum(row) * prod(F(row[r], sum(row) or 1) for r in seen) for seen in sequences] for row in rows]
    assert combined_accuracy(Table(rows), n) == Table(joint).accuracy()


@given(fair_binary, st.integers(1, 8))
def test_more_observations_help_but_never_beyond_erasure(table, n):
    assert combined_accuracy(table, n - 1) <= combined_accuracy(table, n) <= erasure_bound(table.accuracy(), n)


def test_three_observations_of_the_introductory_tables():
    assert combined_accuracy(SYMMETRIC, 3) == F(112, 125)
    assert combined_accuracy(ERASURE, 3) == erasure_bound(0.8, 3) == F(121, 125)


def test_more_information_need_not_combine_better():
    lopsided = Table([[9, 1], [3, 7]])
    assert lopsided.accuracy() == SYMMETRIC.accuracy()
    assert lopsided.mutual_information() > SYMMETRIC.mutual_information()
    assert combined_accuracy(lopsided, 3) == F(439, 500) < combined_accuracy(SYMMETRIC, 3)


def test_many_observations_match_closed_forms():
    majority = F(sum(comb(1001, k) * 4**k for k in range(501, 1002)), 5**1001)
    assert combined_accuracy(SYMMETRIC, 1001) == majority
    assert combined_accuracy(Table([[4] * 30 + [1] * 30, [1] * 30 + [4] * 30]), 1001) == majority
    assert combined_accuracy(ERASURE, 200) == erasure_bound(0.8, 200)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: best_strategy(SYMMETRIC, [[0, 1]]), "1 rows"),
        (lambda: best_strategy(SYMMETRIC, [[0, 1], [1]]), "same number"),
        (lambda: best_strategy(SYMMETRIC, [0, 1]), "matrix"),
        (lambda: risk_bounds(0.4, 0.1), "between 1/2 and 1"),
        (lambda: risk_bounds(1, 0.1, signals=1), "from 2"),
        (lambda: erasure_bound(80, 3), "between 1/2 and 1"),
        (lambda: combined_accuracy(SYMMETRIC, -1), "whole number"),
        (lambda: combined_accuracy(Table([range(1, 21), range(20, 0, -1)]), 100), "too many"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
