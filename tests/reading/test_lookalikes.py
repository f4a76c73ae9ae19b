"""Files that look like another kind, and cells that look like another thing."""

import io
import math

import numpy as np
import pandas as pd
import pytest

from svmviz.core.errors import DataError
from svmviz.reading import exact, read_points, read_table
from svmviz.reading.sentences import read_sentences
from tests.node import needs_node, run_node

SIGNS = "+1: (2,2), (4,4)\n-1: (0,0), (1,0)"
X = np.arange(20).reshape(10, 2) ** 2 / 8
Y = np.array([0, 1] * 5)
TIME = np.linspace(0, 1, 10)


def read(text, **choices):
    return read_points(io.StringIO(text), **choices)


def test_long_runs_are_read_or_refused():
    assert len(read(f"{SIGNS}\n{'1 ' * 30_000}x").y) == 4
    with pytest.raises(DataError):
        read(f"+1: (1,2)\n{'{' * 30_000}x (3,4")


@pytest.mark.parametrize("last", ["-1: (3,4", "-1: [3, 4", "x (3,4"])
def test_a_bracket_left_open_beside_one_point_is_named(last):
    with pytest.raises(DataError, match="is neither a point nor a class"):
        read(f"+1: (1,2)\n{last}")


@pytest.mark.parametrize("title", ["# centres: (0, 0), (3, 3)", "centres: (0, 0), (3, 3)"])
def test_points_in_a_title_do_not_replace_the_table(title):
    assert read(f"{title}\nx,c\n" + "1.5,a\n3.2,b\n" * 20).X.tolist() == [[1.5], [3.2]] * 20


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("size\tage\n" + "1.5\t(20, 30]\n2.5\t(30, 40]\n" * 20, [1.5]),
        ("profit\tlabel\n(1,500)\ta\n(2,500)\tb\n1,200.5\ta", [-1500]),
        ("profit\tlabel\n(1,5)\ta\n(2,5)\tb\n(1,2)\ta", [-1.5]),
        ("(1,2), (2,3), a\n(4,5), (5,6), b", [1, 2, 2, 3]),
    ],
    ids=["intervals", "thousands", "decimals", "pairs"],
)
def test_brackets_in_a_table(text, first):
    assert read(text).X[0].tolist() == first


@pytest.mark.parametrize(
    "text",
    [
        f"{SIGNS}\nx = (3, 1)",
        f"{SIGNS}. x = (3, 1)",
        f"{SIGNS}\nPoint: (3, 1)",
        f"{SIGNS}\nw = (3, 1)",
        f"{SIGNS}\nClassify the point (3, 1).",
        "+1: x1 = (2,2)\n-1: x2 = (0,0)\nx = (3, 1)",
        "Class A: (1,2), (2,2)\nClass B: (3,4)\nTest point: (3,1)",
        "red: (1,2), (2,2)\nblue: (3,4)\nTest point: (3,1)",
        'X = [[3,1],[3,4]]\nnames = ["a","b"]',
    ],
)
def test_a_point_without_a_class_is_refused_by_name(text):
    with pytest.raises(DataError, match=r"\(3, 1\) has no class"):
        read(text)


@needs_node
def test_type_points_gives_the_questions_point_no_class():
    asked = [f"{SIGNS}{end}" for end in ("\nx = (3, 1)", ". x = (3, 1)", "\nClassify (3, 1)")]
    named = "+1:\nx1 = (2,2)\nx2 = (4,4)\n-1: x3 = (0,0)\nx4 = (1,0)"
    *found, whole = run_node("typed.js", {"cells": [], "pastes": [*asked, named]})["rows"]
    assert whole == [[2, 2, 1], [4, 4, 1], [0, 0, -1], [1, 0, -1]]
    for rows in found:
        assert rows[:4] == whole
        assert rows[4:] in ([[3, 1]], [[3, 1, None]])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ('X = [[1,2],[3,4],[5,5]]\ny = ["a","b","a"]', ["a", "b", "a"]),
        ("y = [1,-1,1]\nX = [[1,2],[3,4],[5,5]]", [1, -1, 1]),
        ("(1,2) in\n(3,4) out", ["in", "out"]),
        ("(1,2): training\n(3,4): test", ["training", "test"]),
        ("in: (1,2), (2,2)\nout: (3,4)", ["in", "in", "out"]),
        ("A: (1,2)\nB: (3,4)\nC: (5,5)", ["A", "B", "C"]),
        ("+1:\nx1 = (2,2)\nx2 = (4,4)\n-1: x3 = (0,0)\nx4 = (1,0)", [1, 1, -1, -1]),
        ("a,b,label\n1,2,π\n2,3,K\n3,4,π\n4,4,π", ["π", "K", "π", "π"]),
    ],
)
def test_labels(text, labels):
    assert read(text).y.tolist() == labels


def test_a_list_of_labels_that_is_short():
    with pytest.raises(DataError, match="points number 4, but their labels number 3"):
        read("X = [[1,2,0],[3,4,1],[5,5,1],[2,2,2]]\ny = [1,-1,1]")


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X, "t": TIME, "species": Y},
        {"X": X, "t": 1 - Y, "species": Y},
        {"X": X, "t": TIME, "group": Y},
        {"X": X, "t": np.arange(50), "group": Y},
        {"X": X, "t": Y},
        {"Xtrain": X, "ttrain": Y, "Xtest": X, "ttest": 1 - Y},
        {"data": np.c_[X, Y], "t": np.arange(50)},
        {"X": np.c_[X, Y], "img": np.ones((3, 3, 3))},
        {"X": np.c_[X, Y], "info": np.array([[1, "a"], [2, "b"]], dtype=object)},
    ],
    ids=" ".join,
)
def test_what_stands_beside_a_matlab_matrix(mat, arrays):
    points = read_points(io.BytesIO(mat(**arrays)))
    assert (points.X.tolist(), points.y.tolist()) == (X.tolist(), Y.tolist())


@pytest.mark.parametrize("header", ["Class,What the customer wrote", "y,Some words said here"])
@pytest.mark.parametrize("more", ["", "\npos,Nice one"])
def test_a_wordy_header_over_sentences(header, more):
    found = read_sentences(io.StringIO(f"{header}\npos,A fine film\nneg,Bad one{more}"))
    assert found.labels[:2] == ("pos", "neg")


def test_json_that_is_nearly_square_stays_upright():
    frame = pd.DataFrame(np.arange(12).reshape(3, 4) + 0.5, list("pqr"), list("abcd"))
    assert list(read_table(io.StringIO(frame.to_json())).data.columns) == list("abcd")


def test_pi_among_numbers():
    assert read("a,b,k\nπ,1,u\n0,2,v\n1,5,u").X[0, 0] == math.pi


def test_the_limit_on_formulas(monkeypatch):
    monkeypatch.setattr(exact, "MOST_FORMULAS", 2)
    signed = read("a,b,k\n-1/7,1,u\n−2/7,5,v\n+3/7,2,u\n-4/7,9,v")
    assert signed.X[:, 0].tolist() == [-1 / 7, -2 / 7, 3 / 7, -4 / 7]
    with pytest.raises(DataError, match=r'Row 4: "√5" .* limit of 2 different'):
        read("a,b,k\n√2,1,u\n√3,5,v\n√5,2,u", features=["a", "b"])
