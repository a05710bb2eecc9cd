import io
from fractions import Fraction as F

import numpy
import pandas
import pytest
import scipy.sparse
import sympy
from sklearn.metrics import confusion_matrix

from symbolic import InputError, Table

ROWS = [[4, 1], [2, 3]]


@pytest.mark.parametrize(
    "rows",
    [
        ((4, 1), (2, 3)),
        [[0.4, 0.1], [0.2, 0.3]],
        [["2/5", "0.1"], [F(1, 5), "30%"]],
        [numpy.array(row) for row in ROWS],
        numpy.array(ROWS, dtype="uint8"),
        numpy.array(ROWS, dtype="float32") / 10,
        numpy.array(ROWS, dtype=object) * 10**30,
        scipy.sparse.csr_array(ROWS),
        sympy.Matrix(ROWS) / 7,
        pandas.DataFrame(ROWS),
        pandas.DataFrame(ROWS).convert_dtypes(),
        pandas.DataFrame(ROWS).astype({0: float}),
    ],
)
def test_one_table_however_it_is_held(rows):
    assert Table(rows) == Table(ROWS)


@pytest.mark.parametrize(("dtype", "top"), [("uint8", 255), ("int64", 10**9), ("int64", 2**62), ("float64", 1000)])
def test_a_large_array_equals_its_lists_without_overflow(dtype, top):
    array = numpy.random.default_rng(0).integers(0, top, (20, 25)).astype(dtype)
    fast, plain = Table(array), Table(array.tolist())
    array[:] = 1  # the table has its own copy
    assert fast == plain
    assert (fast.accuracy(), fast.mutual_information()) == (plain.accuracy(), plain.mutual_information())


@pytest.mark.parametrize("index_col", [None, 0])
@pytest.mark.parametrize("text", [",b,a\na,1,4\nb,3,2", ",2,1\n1,1,4\n2,3,2", "true,1,2\n1,4,1\n2,2,3"])
def test_a_frame_keeps_its_labels(text, index_col):
    table = Table(pandas.read_csv(io.StringIO(text), index_col=index_col))
    assert (table.shape, table.observed_accuracy()) == ((2, 2), F(7, 10))


def test_label_vectors_are_counted_as_scikit_learn_does():
    truth, guess = pandas.Series(list("aabbcc")), numpy.array(list("abbbab"))
    table = Table.from_labels(truth, guess)
    assert table == Table(confusion_matrix(truth, guess), signals=list("abc"), responses=list("abc"))
    assert (table.shape, table.observed_accuracy()) == ((3, 3), F(1, 2))


def test_observed_accuracy_needs_matching_labels():
    assert Table([[0, 1], [1, 0]]).observed_accuracy() == 0
    assert Table([[1, 2, 3], [4, 5, 6]]).observed_accuracy() is None
    assert Table(ROWS, signals=["a", "b"], responses=["x", "y"]).observed_accuracy() is None


def test_counts_are_told_from_probabilities():
    assert Table(ROWS).transpose().is_counts
    assert not Table([[0.5, 0.25], [0, 0.25]]).transpose().is_counts


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Table([[3, -1], [1, 3]]), "row 1, column 2: -1 is negative"),
        (lambda: Table(-numpy.eye(30, dtype=int)), "row 1, column 1: -1 is negative"),
        (lambda: Table(numpy.full((30, 30), numpy.nan)), "row 1, column 1: 'nan' is not a number"),
        (lambda: Table(numpy.ma.masked_equal(ROWS, 3)), "row 2, column 2"),
        (lambda: Table([[1, 2], [3, "x"]]), "row 2, column 2: 'x' is not a number"),
        (lambda: Table([[1, sympy.Symbol("a")]]), "SymbolicTable"),
        (lambda: Table([[1, 2], [3]]), "row 2 has 1 cells, but row 1 has 2"),
        (lambda: Table([1, 2]), "row 1 must be a list"),
        (lambda: Table(numpy.array(3)), "must be a list"),
        (lambda: Table("table.csv"), "must be a list"),
        (lambda: Table([]), "no cells"),
        (lambda: Table(pandas.DataFrame()), "no cells"),
        (lambda: Table([[0, 0]]), "every cell"),
        (lambda: Table(scipy.sparse.coo_array((10**6, 10**6))), "more than"),
        (lambda: Table(ROWS, signals=["a"]), "1 signal labels for 2"),
        (lambda: Table(ROWS, responses=["a", "a"]), "'a' occurs 2 times"),
        (lambda: Table(pandas.crosstab(pandas.Series([0, 1]), pandas.Series([0, 1]), margins=True)), "totals"),
        (lambda: Table.from_labels([1, 2], [1]), "2 signals but 1 responses"),
        (lambda: Table.from_labels([1, 2], [1, float("nan")]), "response of item 2 is missing"),
        (lambda: Table.from_labels(numpy.eye(2), [1, 2]), "single value"),
    ],
)
def test_a_bad_table_gets_a_message_that_names_the_place(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_class_that_is_never_predicted_keeps_its_column():
    assert Table.from_labels(["a", "b", "c", "c"], ["c"] * 4).shape == (3, 3)
    assert Table.from_labels(["a", "b", "c", "c"], ["high"] * 4).shape == (3, 1)
