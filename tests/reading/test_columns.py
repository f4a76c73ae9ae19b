"""Which columns are proposed, and choosing others."""

import io

import pandas as pd
import pytest

from svmviz.core.errors import DataError
from svmviz.reading import read_table

A = [i * 1.5 for i in range(12)]
B = [i * i for i in range(12)]
TWO = [0, 1] * 6
THREE = ["u", "v", "w"] * 4
IDS = [9000 + 37 * i for i in range(12)]


def table(columns):
    return read_table(io.StringIO(pd.DataFrame(columns).to_csv(index=False)))


@pytest.mark.parametrize(
    ("columns", "features", "label"),
    [
        ({"sex": TWO, "a": A, "bought": TWO}, ("sex", "a"), "bought"),
        ({"Species": THREE, "a": A, "year": TWO}, ("a", "year"), "Species"),
        ({"y": TWO, "x1": A, "x2": TWO}, ("x1", "x2"), "y"),
        ({"x": A, "y": TWO, "z": THREE}, ("x", "y"), "z"),
        ({"a": A, "sex": TWO, "target": A}, ("a", "sex"), "target"),
        ({"a": A, "k": TWO, "batch": [1] * 12}, ("a", "batch"), "k"),
        ({"User ID": IDS, "a": A, "k": TWO}, ("a",), "k"),
        ({"a": A, "b": B, "k": TWO, "groupId": TWO}, ("a", "b"), "k"),
        ({"n": range(1, 13), "a": A, "k": TWO}, ("a",), "k"),
        ({"n": range(112, 100, -1), "a": A, "b": B, "k": TWO}, ("a", "b"), "k"),
        ({"a": [1, 2, 3], "b": [5, 2, 9], "k": [1, 1, -1]}, ("a", "b"), "k"),
        ({"x": range(12), "y": B, "k": TWO}, ("x", "y"), "k"),
        ({"index": A, "b": B, "k": TWO}, ("index", "b"), "k"),
        ({"x": range(12), "y": A}, ("x", "y"), None),
    ],
)
def test_proposals(columns, features, label):
    proposed = table(columns)
    assert (proposed.features, proposed.label) == (features, label)


def test_regression_needs_its_label_named():
    regression = table({"x": B, "y": A})
    with pytest.raises(DataError, match="Name the label, one of: x, y"):
        regression.points()
    points = regression.points(label="y")
    assert (points.X.ravel().tolist(), points.y.tolist()) == (B, A)


def test_columns_by_name_or_position():
    points = table({"a": A, "b": B, "k": TWO, "kind": THREE}).points(["B", 0], 2)
    assert (points.feature_names, points.label_name) == (("b", "a"), "k")
    assert points.X[2].tolist() == [4, 3]


def test_a_query_column_is_neither_feature_nor_label():
    points = table({"a": A, "k": THREE, "Query": TWO}).points()
    assert (points.feature_names, points.label_name) == (("a",), "k")
    assert points.qid.tolist() == TWO


def test_names_are_unique():
    read = read_table(io.StringIO("a,a,,k\n1.5,2,3,u\n4,5,6,v"))
    assert list(read.frame.columns) == ["a", "a (2)", "column 3", "k"]
    assert read.numeric == ("a", "a (2)", "column 3")


@pytest.mark.parametrize(
    ("features", "label", "message"),
    [
        (["c"], None, 'no column "c". The columns are: a, k, kind'),
        ([3], None, 'no column "3"'),
        (["kind"], "k", "does not hold numbers"),
        (["a", "A"], "k", '"a" is chosen twice'),
        (["a", 0], "k", '"a" is chosen twice'),
        (["a", "k"], "k", "both a feature and the label"),
        ([], "k", "no feature"),
    ],
)
def test_impossible_choices(features, label, message):
    with pytest.raises(DataError, match=message):
        table({"a": A, "k": TWO, "kind": THREE}).points(features, label)


ROOMS = [2, 3, 4] * 4
PRICES = [100 + 13 * i for i in range(12)]


@pytest.mark.parametrize(
    ("columns", "label", "others"),
    [
        ({"Type": THREE, "Weight": A, "Height": B, "Bruised": TWO}, "Type", ("Bruised",)),
        ({"fruit": THREE, "Weight": A, "Bruised": TWO}, "fruit", ("Bruised",)),
        ({"area": A, "rooms": ROOMS, "price": PRICES}, "price", ("rooms",)),
        ({"area": A, "rooms": ROOMS, "bill": PRICES}, "rooms", ("bill",)),
        ({"town": THREE, "area": A, "price": PRICES}, "town", ("price",)),
        ({"passed": TWO, "age": A, "salary": PRICES}, "passed", ("salary",)),
        ({"Class": ROOMS, "age": A, "Survived": TWO}, "Class", ("Survived",)),
        ({"species": THREE, "a": A, "sex": TWO}, "species", ("sex",)),
        ({"label": THREE, "a": A, "sex": TWO}, "label", ()),
        ({"fruit": THREE, "a": A, "b": B}, "fruit", ()),
        ({"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1], "y": [0, 1, 1, 0]}, "y", ()),
    ],
)
def test_a_guessed_label_is_noted_with_its_rivals(columns, label, others):
    read = table(columns)
    assert (read.label, read.other_labels) == (label, others)
    note = f'"{label}" was taken as the label. It could also be: {", ".join(others)}.'
    assert (note in read.points().notes) == bool(others)
    assert not any("taken as the label" in note for note in read.points(label=label).notes)


@pytest.mark.parametrize(
    ("first", "is_feature"),
    [
        ([1000025 + 2917 * i for i in range(11)] + [1000025], False),
        ([61634, *(1000025 + 12917 * i for i in range(11))], False),
        ([150000 + 2500 * i for i in range(12)], True),
        ([15021 + 2917 * i for i in range(12)], True),
    ],
    ids=["one repeated", "uneven lengths", "prices", "pay"],
)
def test_serial_numbers_without_a_header_are_dropped_and_noted(first, is_feature):
    text = pd.DataFrame({0: first, 1: A, 2: B, 3: TWO}).to_csv(index=False, header=False)
    points = read_table(io.StringIO(text)).points()
    assert points.feature_names == ("column 1",) * is_feature + ("column 2", "column 3")
    assert any(note.endswith("row numbers: column 1.") for note in points.notes) != is_feature


def test_a_column_of_thousands_of_names_can_still_be_the_label():
    names = [f"name{k}" for k in range(6_000)]
    points = table({"a": [1.5] * 6_001, "who": [*names, "NA"]}).points(label="who")
    assert points.y.tolist() == names
