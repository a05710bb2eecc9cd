from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs_checks.papers.printed import Printed
from symbolic.errors import InputError
from symbolic.exact import exact, log2


@pytest.mark.parametrize(
    ("printed", "value", "verdict"),
    [
        ("0.667", "2/3", "agrees"),
        ("0.666", "2/3", "truncated"),
        ("66.6%", "2/3", "truncated"),
        ("-0.666", "-2/3", "truncated"),
        ("0.665", "2/3", "wrong"),
        ("0.668", "2/3", "wrong"),
        ("0.666", "-2/3", "wrong"),
        ("0.9", "0.96", "wrong"),
        ("0.009", "0.0096", "wrong"),
        ("0.90", "0.906", "truncated"),
        ("0.25", "0.254", "agrees"),
        ("0.250", "0.254", "wrong"),
        (".3", "0.3", "agrees"),
        ("0.13", "0.125", "agrees"),
        ("0.12", "0.125", "agrees"),
        ("0.13", "0.135", "truncated"),
        ("0.00", "-0.004", "agrees"),
        ("0.00", "0.006", "wrong"),
        ("2/3", "2/3", "agrees"),
        ("2/3", "0.6666666666666666666667", "wrong"),
        ("1.6e-4", "0.000162", "agrees"),
        ("1.6 × 10^{-4}", "0.000162", "agrees"),
        ("1.6×10⁻⁴", "0.000168", "truncated"),
        ("−0.27", "-0.2718", "agrees"),
        ("80 %", "0.8", "agrees"),
        ("0.6bit", "0.6", "agrees"),
    ],
)
def test_a_printed_number_gets_its_verdict(printed, value, verdict):
    assert Printed.read(printed).verdict(exact(value)) == verdict


def test_digits_beyond_a_float_count():
    assert Printed.read("1.584962500721156181453738943948").verdict(log2(3)) == "agrees"
    assert Printed.read("1.584962500721156181453738943949").verdict(log2(3)) == "wrong"


@pytest.mark.parametrize(
    "text", ["", ".", "0,278", "nan", "1/0", "1e99999", "0.3 nat", "< 0.05", "10⁻⁴", "10²", "9" * 300]
)
def test_what_is_no_printed_number_is_refused(text):
    with pytest.raises(InputError):
        Printed.read(text)


@settings(max_examples=150)
@given(st.integers(-3000, 3000), st.integers(-2, 2), st.integers(0, 2))
def test_verdicts_agree_with_the_decimal_module(thousandths, offset, places):
    value, step = Decimal(thousandths).scaleb(-3), Decimal(1).scaleb(-places)
    printed = value.quantize(step) + offset * step
    if printed in (value.quantize(step, ROUND_HALF_UP), value.quantize(step, ROUND_HALF_EVEN)):
        expected = "agrees"
    elif printed == value.quantize(step, ROUND_DOWN) and len(printed.as_tuple().digits) > 1:
        expected = "truncated"
    else:
        expected = "wrong"
    assert Printed.read(str(printed)).verdict(exact(Fraction(value))) == expected
