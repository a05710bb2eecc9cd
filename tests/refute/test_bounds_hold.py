"""Every true bound, and Proposition 6, on generated tables. All comparisons are exact."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs_checks import strategies
from symbolic import Table, bounds
from symbolic.exact import binary_entropy, binary_entropy_inverse, log2

each_size = pytest.mark.parametrize("signals", [*range(2, 13), 17])
few = settings(max_examples=15)


def any_table(signals, uniform=False):
    return strategies.tables(signals=signals, uniform=uniform) | strategies.additive_tables(
        signals=signals, uniform=uniform
    )


def with_a_twin(table):
    """The table with one more response, whose posterior is that of the first that occurs."""
    column = table.responses.index(next(iter(table.posteriors())))
    return Table([[*row, 2 * row[column]] for row in table.counts])


@given(any_table(2, uniform=True))
def test_binary_bounds_and_their_inverses(table):
    accuracy, information = table.accuracy(), table.mutual_information()
    assert 1 - binary_entropy(accuracy) <= information <= 2 * accuracy - 1
    assert (information + 1) / 2 <= accuracy <= binary_entropy_inverse(1 - information)


@given(any_table(2, uniform=True))
def test_binary_bounds_are_attained_exactly_in_the_stated_cases(table):
    accuracy, information = table.accuracy(), table.mutual_information()
    conditional = set(table.conditional_accuracies().values())
    assert (information == 1 - binary_entropy(accuracy)) == (len(conditional) == 1)
    assert (information == 2 * accuracy - 1) == (conditional <= {Fraction(1, 2), 1})


@each_size
@few
@given(data=st.data())
def test_bounds_for_equally_likely_signals(signals, data):
    table = data.draw(any_table(signals, uniform=True))
    accuracy, information = table.accuracy(), table.mutual_information()
    assert log2(signals) - bounds.fano(accuracy, signals) <= information <= log2(signals) - bounds.kovalevsky(accuracy)
    lower, upper = bounds.accuracy_bounds(information, signals=signals)
    assert lower <= accuracy <= upper


@each_size
@few
@given(data=st.data())
def test_bounds_for_any_prior(signals, data):
    table = data.draw(any_table(signals))
    accuracy, doubt = table.accuracy(), table.conditional_entropy()
    assert Fraction(1, signals) <= max(table.prior()) <= accuracy <= 1
    assert max(2 * (1 - accuracy), -log2(accuracy)) <= bounds.kovalevsky(accuracy) <= doubt
    assert doubt <= bounds.fano(accuracy, signals) <= log2(signals)
    assert 0 <= table.mutual_information() <= min(table.signal_entropy(), table.response_entropy())
    lower, upper = bounds.information_bounds(accuracy, prior=table.prior())
    assert lower <= table.mutual_information() <= upper


@each_size
@few
@given(data=st.data())
def test_aggregation_gains_nothing(signals, data):
    table, mapping = data.draw(strategies.aggregations(any_table(signals)))
    merged = table.aggregate(mapping)
    assert merged.accuracy() <= table.accuracy()
    assert merged.mutual_information() <= table.mutual_information()


@each_size
def test_all_four_cases_of_merging_two_responses(signals):
    cases = set()

    @settings(max_examples=40)
    @given(strategies.aggregations(any_table(signals) | any_table(signals).map(with_a_twin), simple=True))
    def merging(drawn):
        table, mapping = drawn
        merged, guesses, posteriors = table.aggregate(mapping), table.bayes_classifier(), table.posteriors()
        [(first, second)] = [(r, t) for r, t in combinations(mapping, 2) if mapping[r] == mapping[t]]
        if set(guesses[first]) & set(guesses[second]):
            cases.add("a")
            assert merged.accuracy() == table.accuracy()
        else:
            cases.add("b")
            assert merged.accuracy() < table.accuracy()
        if posteriors[first] == posteriors[second]:
            cases.add("c")
            assert merged.mutual_information() == table.mutual_information()
        else:
            cases.add("d")
            assert merged.mutual_information() < table.mutual_information()

    merging()
    assert cases == set("abcd")
