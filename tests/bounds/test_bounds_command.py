import pytest
import sympy

from symbolic import Table


@pytest.mark.parametrize(
    ("options", "lower", "upper"),
    [
        ("--signals 2 --accuracy 0.8", "0.278072", "0.6"),
        ("--signals 3 --accuracy 2/3", "0.333333", "0.918296"),
        ("--signals 2 --accuracy 80% --responses 2", "0.278072", "0.395816"),
        ("--signals 2 --accuracy 0.8 --responses 3", "0.278072", "0.6"),
        ("--prior 0.6,0.35,0.05 --accuracy 0.7", "0.112079", "0.588376"),
        ("--prior 12,7,1 --accuracy 0.7", "0.112079", "0.588376"),
    ],
)
def test_bounds_come_with_tables_that_attain_them(cli, options, lower, upper):
    data = cli("bounds", *options.split(), "--json", "--digits", 6).json
    assert (data["lower"]["value"], data["upper"]["value"]) == (lower, upper)
    for side in ("lower", "upper"):
        information = Table(data[f"{side}_table"]).mutual_information()
        assert float(information) == pytest.approx(float(sympy.sympify(data[side]["exact"])))


def test_an_information_gives_a_range_of_accuracy(cli):
    assert cli("bounds", "--signals", 2, "--information", 0.5, "--json").json == {
        "lower": {"exact": "3/4", "value": "0.75"},
        "upper": {"exact": None, "value": "0.889972135561640448738188295665"},
    }


def test_very_many_signals_get_bounds_without_tables(cli):
    data = cli("bounds", "--signals", 2**50, "--accuracy", 0.5, "--json").json
    assert (data["upper"]["exact"], data["upper_table"]) == ("49", None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--signals 1 --accuracy 1", "from 2"),
        ("--signals 3 --accuracy 0.3", "at least 1/3"),
        ("--signals 3 --accuracy 80", "from 1/3 (about 0.333333) to 1, not 80"),
        ("--signals 3 --accuracy high", "--accuracy: 'high' is not a number"),
        ("--signals 3 --information 2", "to log2(3)"),
        ("--signals 3 --accuracy 0.9 --responses 2", "to 2/3"),
        ("--signals 5 --accuracy 0.5 --responses 3", "known for 2 responses"),
        ("--prior 3,2,1 --accuracy 0.6 --responses 2", "equally likely"),
        ("--prior 0.5,0.4 --accuracy 0.8", "adds up to 0.9"),
        ("--prior 1.5,-0.5 --accuracy 0.8", "entry 2"),
        ("--signals 2 --accuracy 0.8 --digits 0", "--digits"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(cli, options, message):
    run = cli("bounds", *options.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err
