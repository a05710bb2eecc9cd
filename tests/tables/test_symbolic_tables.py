import pytest
import sympy

from symbolic import InputError, SymbolicTable, formulas

a, p = sympy.symbols("a p")
HALF = sympy.Rational(1, 2)
GIVEN = [a >= HALF, a <= 1]


def test_the_extreme_observations_have_their_closed_forms():
    least = SymbolicTable([[a / 2, (1 - a) / 2], [(1 - a) / 2, a / 2]], given=GIVEN)
    most = SymbolicTable([[a - HALF, 1 - a, 0], [0, 1 - a, a - 0.5]], given=GIVEN)
    assert least.accuracy() == most.accuracy() == a
    assert least.mutual_information() == 1 - formulas.binary_entropy(a)
    assert most.mutual_information() == most.uncertainty_coefficient() == 2 * a - 1
    assert most.conditional_accuracies() == {0: 1, 1: HALF, 2: 1}


def test_a_maximum_that_the_conditions_leave_open_stays_open():
    table = SymbolicTable([[a], [1 - a]], given=[a >= 0, a <= 1])
    assert [table.accuracy().subs(a, x) for x in (0, HALF, 1)] == [1, HALF, 1]


@pytest.mark.parametrize("point", [{a: "1/2", p: "1/3"}, {a: "4/5", p: "9/10"}, {a: 1, p: 0}])
def test_expressions_agree_with_the_table_at_a_point(point):
    table = SymbolicTable(
        [[p * a, p * (1 - a), 1], [(1 - p) * (1 - a), (1 - p) * a, a]], given=[*GIVEN, p >= 0, p <= 1]
    )
    values = {symbol: sympy.Rational(value) for symbol, value in point.items()}
    for measure in ("accuracy", "mutual_information", "conditional_entropy"):
        expected = float(getattr(table.at(point), measure)())
        assert float(getattr(table, measure)().subs(values)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("given", "message"),
    [([a >= 0], "row 1, column 2"), ([a > 1, a <= 1], "contradict"), (["a <= 1"], "not a SymPy inequality")],
)
def test_unusable_conditions_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        SymbolicTable([[a, 1 - a]], given=given)


def test_a_point_outside_the_conditions_is_refused():
    with pytest.raises(InputError, match="a >= 1/2"):
        SymbolicTable([[a, 1 - a]], given=GIVEN).at({a: 0.25})
