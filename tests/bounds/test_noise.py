from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symbolic import InputError, bounds, noise
from symbolic.exact import PI, binary_entropy, ln

above_half = st.fractions(0, 1, max_denominator=30).filter(bool).map(lambda share: (1 + share) / 2)


def test_a_fair_coin_added_to_three_signals():
    table = noise.additive_table({0: 0.5, 1: 0.5}, signals=[1, 2, 3])
    assert table.counts == ((1, 1, 0, 0), (0, 1, 1, 0), (0, 0, 1, 1))
    assert table.responses == (1, 2, 3, 4)


def test_rows_are_shifts_of_each_other_even_across_gaps():
    table = noise.additive_table({0: 1, 5: 2}, prior=[1, 3])
    assert table.counts == ((1, 0, 0, 0, 0, 2, 0, 0), (0, 0, 3, 0, 0, 0, 0, 6))
    assert noise.additive_table({0: 1, 0.123456789: 1}).shape == (2, 4)


def test_uniform_noise_gives_the_table_of_the_thesis():
    table = noise.additive_table(noise.uniform_noise(0.8))
    assert table.responses == tuple(F(k, 6) for k in range(-15, 16, 2))
    assert table.joint[0] == (F(1, 20),) * 10 + (0,) * 6


@given(above_half)
def test_uniform_noise_attains_the_upper_bound(accuracy):
    law = noise.uniform_noise(accuracy)
    table = noise.additive_table(law)
    assert (sum(law.values()), table.accuracy(), table.mutual_information()) == (1, accuracy, 2 * accuracy - 1)


@given(above_half, st.integers(2, 7))
def test_above_one_half_the_upper_bound_is_attained_for_any_number_of_signals(accuracy, signals):
    law = noise.most_informative_noise(accuracy, signals=signals)
    table = noise.additive_table(law, signals=signals)
    assert (sum(law.values()), table.accuracy()) == (1, accuracy)
    assert table.mutual_information() == bounds.information_bounds(accuracy, signals=signals).upper


@given(st.fractions(0, 1, max_denominator=8).filter(bool), st.integers(2, 6))
def test_both_bounds_are_approached_at_the_exact_accuracy(share, signals):
    accuracy = F(1, signals) + share * (1 - F(1, signals))
    constructions = noise.least_informative_noise, noise.most_informative_noise
    for construct, bound in zip(constructions, bounds.information_bounds(accuracy, signals=signals), strict=True):
        for periods in (1, 10, 100):
            table = noise.additive_table(construct(accuracy, signals=signals, periods=periods), signals=signals)
            assert table.accuracy() == accuracy
            assert abs(table.mutual_information() - bound) < F(2, periods)


@given(above_half.filter(lambda a: a < 1) | st.just(PI / 4))
def test_geometric_noise_attains_the_lower_bound(accuracy):
    law = noise.GeometricNoise(accuracy)
    assert (law.accuracy(), law.mutual_information()) == (accuracy, 1 - binary_entropy(accuracy))


def test_the_closed_forms_are_the_sums_of_the_series():
    law = noise.GeometricNoise(0.8)
    assert (law.rate, law.scale, law.probability(1)) == (ln(2), F(3, 5), 0)
    assert law.sign_table().counts == ((4, 1), (1, 4))
    cut = noise.additive_table({n: law.probability(n) for n in range(-120, 121)})
    assert abs(cut.mutual_information() - law.mutual_information()) < F(1, 10**30)
    assert abs(cut.accuracy() - law.accuracy()) < F(1, 10**30)


@pytest.mark.parametrize(
    "make",
    [
        lambda: noise.uniform_noise(0.5),
        lambda: noise.uniform_noise(0.812345678912),
        lambda: noise.GeometricNoise(1),
        lambda: noise.most_informative_noise("1/3", signals=3),
        lambda: noise.most_informative_noise(0.5 + 1e-12),
        lambda: noise.least_informative_noise(0.8, periods=0),
        lambda: noise.additive_table({0: -1}),
        lambda: noise.additive_table({}),
        lambda: noise.additive_table({0: 1}, signals=10**9),
    ],
)
def test_impossible_or_enormous_noise_is_refused(make):
    with pytest.raises(InputError):
        make()
