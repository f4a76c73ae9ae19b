"""MATLAB files with several sets, or with labels that cannot be read."""

import io
import struct
import zlib

import numpy as np
import pytest
from scipy.sparse import csc_array

from svmviz.core.errors import DataError
from svmviz.reading import read_points, read_table

X = np.array([[1.5, 0], [0, 1], [3, 1]])
Y = np.array([1, 0, 1])


@pytest.mark.parametrize(
    "names",
    [
        "Xtrain Ytrain Xtest Ytest",
        "X y Xval yval",
        "X_tr y_tr X_te y_te",
        "trainX trainY testX testY",
        "train_data train_labels test_data test_labels",
        "train train_label test test_label",
    ],
)
def test_each_pair_is_a_sheet_and_the_training_pair_is_first(mat, names):
    x, y, held_x, held_y = names.split()
    file = io.BytesIO(mat(**{held_x: X + 10, held_y: 1 - Y, x: X, y: Y}))
    first, second = read_table(file), read_table(file, 1)
    assert first.sheets == second.sheets == (f"{x}, {y}", f"{held_x}, {held_y}")
    assert (first.sheet, second.sheet) == first.sheets
    assert list(first.data.columns) == list(second.data.columns)
    assert held_x in first.notes[0]
    assert (first.points().X.tolist(), first.points().y.tolist()) == (X.tolist(), [1, 0, 1])
    assert (second.points().X[0, 0], second.points().y.tolist()) == (11.5, [0, 1, 0])


def test_pairs_in_structs_are_chosen_by_name(mat):
    sets = {name: {"X": X + k, "y": Y} for k, name in enumerate(["test", "val", "train"])}
    file = io.BytesIO(mat(**sets))
    assert read_table(file).sheets == ("train.X, train.y", "val.X, val.y", "test.X, test.y")
    for sheet in ("val.X, val.y", "VAL.x"):
        assert read_points(file, sheet=sheet).X[0, 0] == 2.5
    with pytest.raises(DataError, match=r'no sheet "dev".*"train\.X, train\.y", '):
        read_points(file, sheet="dev")


def test_points_without_labels_are_not_a_pair(mat):
    table = read_table(io.BytesIO(mat(Xtrain=X, ytrain=Y, Xtest=X)))
    assert table.sheets == ("Xtrain, ytrain",)
    assert table.notes == ("These variables were not read: Xtest.",)


def categorical(name, compress):
    """The variable that MATLAB writes for one. Its values are elsewhere, in a private format."""

    def element(kind, data):
        return struct.pack("<2I", kind, len(data)) + data + bytes(-len(data) % 8)

    def array(kind, *parts):
        return element(14, element(6, struct.pack("<2I", kind, 0)) + b"".join(parts))

    shape, values = struct.pack("<2i", 6, 1), struct.pack("<6I", 0xDD000000, 2, 1, 1, 1, 1)
    reference = array(13, element(5, shape), element(1, b""), element(6, values))
    names = (element(1, text) for text in (name.encode(), b"MCOS", b"categorical"))
    variable = array(17, *names, reference)
    packed = zlib.compress(variable)
    return struct.pack("<2I", 15, len(packed)) + packed if compress else variable


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize(("x", "y"), [("X", "y"), ("meas", "species"), ("Xtrain", "Ytrain")])
def test_categorical_labels_are_refused_by_name(mat, x, y, compress):
    with pytest.raises(DataError, match=f'"{y}" cannot be read as labels.*cellstr'):
        read_points(io.BytesIO(mat(**{x: X}) + categorical(y, compress)))


def test_another_object_is_only_noted(mat):
    points = read_points(io.BytesIO(mat(X=X, y=Y) + categorical("site", True)))
    assert points.notes == ("These variables were not read: site.",)


@pytest.mark.parametrize("y", [np.eye(3), Y * 1j, np.array([1, "a", 2], dtype=object)])
def test_a_column_of_the_points_never_stands_in_for_the_labels(mat, y):
    with pytest.raises(DataError, match='"y" '):
        read_points(io.BytesIO(mat(X=X, y=y)))


def test_logical_sparse_points_and_labels(mat):
    points = read_points(io.BytesIO(mat(X=csc_array(X > 0), y=csc_array(Y[:, None] > 0))))
    assert (points.X.tolist(), points.y.tolist()) == ([[1, 0], [0, 1], [1, 1]], [1, 0, 1])
