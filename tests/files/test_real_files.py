"""Other people's files and published values, from the reference folder."""

import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy


def rounds_to(number, printed):
    return Decimal(number["value"]).quantize(Decimal(printed)) == Decimal(printed)


def floats(shares):
    return [float(share["value"]) for share in shares]


def joint_entropy(frame):
    return entropy(frame.value_counts(), base=2)


def binned(frame, bins):
    numeric = frame.select_dtypes("number")
    return frame.assign(**{name: pd.cut(frame[name], bins, labels=False) for name in numeric})


def anneal(path):
    lines = path.read_text().splitlines()
    attributes = [line.split("'")[1] for line in lines if line.startswith("@attribute")]
    numeric = [line.split("'")[1] for line in lines if line.startswith("@attribute") and line.endswith("real")]
    rows = [line.split(",") for line in lines[lines.index("@data") + 1 :] if line.startswith("'")]
    return pd.DataFrame(rows, columns=attributes).astype(dict.fromkeys(numeric, float))


DATA_SETS = {
    "Iris.csv": (lambda path: pd.read_csv(path).drop(columns="Id"), ["--exclude", "Id"], 5),
    "Arthritis.csv": (lambda path: pd.read_csv(path, keep_default_na=False).iloc[:, 2:], ["--exclude", "ID"], 4),
    "anneal.arff": (anneal, [], 9),
}


def test_every_sample_gives_its_values(cli, shared):
    for case in json.loads((shared / "samples/expected.json").read_text()):
        result = cli("table", shared / "samples" / case["file"], *case["args"], "--json").json
        assert rounds_to(result["mutual_information"], case["mutual_information"]), case
        assert result["shape"] == case.get("shape", result["shape"]), case
        for key in case.keys() & {"accuracy", "observed_accuracy"}:
            assert result[key]["exact"] == case[key], case


def test_published_values_agree_to_their_printed_digits(cli, shared, saved):
    [iris] = cli("triangle", shared / "samples/Iris.csv", "--source", "--exclude", "Id", "--json").json["triangles"]
    balances = {balance["name"].lower(): balance for balance in iris["balances"]}
    for balance in balances.values():
        balance["entropy"] = {"value": Decimal(balance["uniform"]["value"]) - Decimal(balance["divergence"]["value"])}
    parts = {"H_U": "uniform", "H_P": "entropy", "DeltaH": "divergence", "M": "shared", "VI": "remaining"}
    for case in json.loads((shared / "cases/published.json").read_text()):
        if "table" in case:
            path = saved("\n".join(",".join(map(str, row)) for row in case["table"]))
            number = cli("table", path, "--json").json[case["key"]]
        else:
            _, name, part, *_ = case["quantity"].split()
            number = balances[name.lower()][parts[part]]
        assert rounds_to(number, case["printed"]), case


def test_the_morse_triangles_agree_with_scipy(cli, shared):
    path = shared / "samples/rothkopf_morse.csv"
    counts = pd.read_csv(path, index_col=0).to_numpy()
    own = [entropy(counts.sum(axis=axis), base=2) for axis in (1, 0)]
    information = sum(own) - entropy(counts.ravel(), base=2)
    sides = np.array([[np.log2(36) - h, information, h - information] for h in own]) / np.log2(36)
    [triangle] = cli("triangle", path, "--json").json["triangles"]
    for name, expected in (("signal", sides[0]), ("response", sides[1]), ("aggregate", sides.mean(axis=0))):
        assert floats(triangle[name]) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", DATA_SETS)
def test_source_and_channel_triangles_agree_with_scipy(cli, shared, name):
    load, arguments, bins = DATA_SETS[name]
    path = shared / "samples" / name
    frame = binned(load(path), bins)
    uniform, whole = np.log2(frame.nunique()), joint_entropy(frame)

    [source] = cli("triangle", path, "--source", *arguments, "--json").json["triangles"]
    total = np.zeros(3)
    for column in frame:
        own, remaining = joint_entropy(frame[[column]]), whole - joint_entropy(frame.drop(columns=column))
        parts = np.array([uniform[column] - own, own - remaining, remaining])
        total += parts
        if uniform[column]:
            assert floats(source["variables"][column]) == pytest.approx(parts / uniform[column], abs=1e-10), column
        else:
            assert source["variables"][column] == [None] * 3
    assert floats(source["aggregate"]) == pytest.approx(total / uniform.sum(), abs=1e-10)

    *inputs, output = frame.columns
    [channel] = cli("triangle", path, "--channel", "--outputs", output, *arguments, "--json").json["triangles"]
    information = joint_entropy(frame[inputs]) + joint_entropy(frame[[output]]) - whole
    for side, columns in (("input", inputs), ("output", [output])):
        own, most = joint_entropy(frame[columns]), uniform[columns].sum()
        assert floats(channel[side]) == pytest.approx(
            np.array([most - own, information, own - information]) / most, abs=1e-10
        )
