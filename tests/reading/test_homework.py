"""Fractions, roots, and points as textbooks print them."""

import io
import math

import pytest

from svmviz.core.errors import DataError
from svmviz.reading import read_points
from tests.node import needs_node, run_node

ROOT = math.sqrt(2)
EXACT = {
    "1/2": 0.5,
    "-3/4": -0.75,
    "−½": -0.5,
    "1 / 4": 0.25,
    "sqrt(2)": ROOT,
    "-√2": -ROOT,
    "1/sqrt(2)": 1 / ROOT,
    "2√2": 2 * ROOT,
    "(1+sqrt(2))/2": (1 + ROOT) / 2,
    "π/2": math.pi / 2,
    "2pi": 2 * math.pi,
}
NOT_NUMBERS = ["1/2/2024", "3/2024", "1/0", "sqrt(-1)", "1 1/2", "1-1/2", "1/2√2", "sqrt(2"]
PRINTED = [
    "+1: (2,2), (4,4)\n-1: (0,1), (1,-1)",
    "+1: (2,2), (4,4); −1: (0,1), (1,−1).",
    "+1: (2,2) (4,4)  -1: (0,1) (1,-1)",
    "Class +1: {(2, 2), (4, 4)}\r\n\r\nClass -1: {(0, 1), (1, -1)}",
    "Problem 3\nPositive examples (y = +1): (2, 2) and (4, 4)\nNegative (y = -1): (0, 1), (1, -1)",
    "y = +1: [2 2]^T, [4 4]^T\ny = -1: [0 1]^T, [1 -1]^T\nFind the SVM with C = 10.",
    "+1:\n(2,2)\n(4,4)\n-1:\n(0,1)\n(1,-1)",
    "+1: x1 = (2,2)ᵀ, x2 = (4,4)ᵀ\n-1: x3 = (0,1)ᵀ, x4 = (1,-1)ᵀ",
    "+1: A(2|2), B(4|4)\n-1: C(0|1), D(1|-1)",
    "＋1：（2，2），（4，4）\n－1：（0，1），（1，－1）",
    "(2,2), (4,4): +1\n(0,1), (1,-1): -1",
    "x1=(2,2), y1=+1\nx2=(4,4), y2=+1\nx3=(0,1), y3=-1\nx4=(1,-1), y4=-1",
    "D = {((2,2),+1), ((4,4),+1), ((0,1),-1), ((1,-1),-1)}",
    "X = [[2, 2], [4, 4], [0, 1], [1, -1]]\ny = [1, 1, -1, -1]",
    "(2,2,1), (4,4,1), (0,1,-1), (1,-1,-1)",
    "(4/2, sqrt(4)), +1\n(4, 4), +1\n(0, 1), -1\n(1, -1), -1",
    "+1 (2,2) (4,4)\n-1 (0,1) (1,-1)",
    "+1, (2,2)\n+1, (4,4)\n-1, (0,1)\n-1, (1,-1)",
    "Point\tClass\n(2,2)\t+1\n(4,4)\t+1\n(0,1)\t-1\n(1,-1)\t-1",
    "Class 1\n(2,2), (4,4)\nClass -1\n(0,1), (1,-1)",
    "(2,2);+1\n(4,4);+1\n(0,1);-1\n(1,-1);-1",
    "(2,2), (4,4) +1\n(0,1), (1,-1) -1",
    "+1: 2,2\n+1: 4,4\n-1: 0,1\n-1: 1,-1",
]


def read(text, **choices):
    return read_points(io.StringIO(text), **choices)


@pytest.mark.parametrize("row", ["{},{},{}", "{};{};{}", "{}\t{}\t{}", "({}, {}), {}"])
@pytest.mark.parametrize("cell", EXACT)
def test_exact_coordinates(cell, row):
    rows = [(cell, cell, 1), (3, 5, 1), (7, 1, -1)]
    points = read("\n".join(row.format(*cells) for cells in rows))
    assert points.X.ravel().tolist() == pytest.approx([EXACT[cell]] * 2 + [3, 5, 7, 1])
    assert (points.y.tolist(), points.notes) == ([1, 1, -1], ())


@pytest.mark.parametrize("cell", NOT_NUMBERS)
def test_what_only_looks_exact_is_named(cell):
    with pytest.raises(DataError, match=r"Row 3: .* is not a number"):
        read(f"a,b,k\n1.5,2,u\n{cell},3,v\n4.5,1,u")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("at", "1/2/2024 1/3/2024 2/3/2024"),
        ("at", "3/4 3/5 3/6"),
        ("at", "03/04 03/05 10/11"),
        ("at", "120/80 135/85 110/70"),
        ("at", "2021/22 2022/23 2023/24"),
        ("Date", "3/4 3/5 3/7"),
        ("at", "pi K p"),
    ],
)
def test_dates_and_the_like_are_not_features(heading, cells):
    rows = (f"\n{cell},{k}.5,{k * k}.5,{k % 2}" for k, cell in enumerate(cells.split()))
    points = read(f"{heading},a,b,label" + "".join(rows))
    assert points.feature_names == ("a", "b")
    assert points.notes[0].endswith(f"row numbers: {heading}.")


def test_a_column_that_could_be_dates_is_noted():
    points = read("a,b,k\n3/4,pi,u\n1/2,pi/2,v\n1/4,0,u")
    assert points.X.tolist() == [[0.75, math.pi], [0.5, math.pi / 2], [0.25, 0]]
    assert points.notes == (
        'Values like "3/4" in column "a" were read as fractions, not as dates.',
    )


@pytest.mark.parametrize("text", PRINTED)
def test_points_as_printed(text):
    points = read(text)
    assert points.X.tolist() == [[2, 2], [4, 4], [0, 1], [1, -1]]
    assert points.y.tolist() == [1, 1, -1, -1]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Class A: (3,3), (4,3)\nClass B: (1,1)", "A B"),
        ("A: (3,3), (4,3)\nB: (1,1)", "A B"),
        ("ω1 = {(3,3)^T, (4,3)^T}, ω2 = {(1,1)^T}", "ω1 ω2"),
        (
            "The positive points are (3,3) and (4,3), and the negative point is (1,1).",
            "positive negative",
        ),
        (
            "已知训练数据集，其正例点是x1=(3,3)T，x2=(4,3)T，负例点是x3=(1,1)T，试求超平面。",
            "正例 负例",
        ),
    ],
)
def test_named_classes_as_printed(text, names):
    points, (first, second) = read(text), names.split()
    assert points.X.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert points.y.tolist() == [first, first, second]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+1: (2,2), (4,x)\n-1: (0,0), (1,0)", r'"\(4,x\)" is neither'),
        ("+1: (2,x), (4,4)\n-1: (0,0), (1,0)", "is neither"),
        ("+1: (2,2), 4,4, (5,5)\n-1: (0,0)", '"4,4" is neither'),
        ("+1: (2,2), (4,4)\n-1: (0,0), (1,0", r'"\(1,0" is neither'),
        ("+1: (2,2), (4,4)\n-1: (0,0)\n(1,o)", "is neither"),
        ("+1: (2,2), (4,4)\n-1: 0,0", '"-1: 0,0" is neither'),
        ("+1: 2, 2\n-1: 0, 0", "one point or several"),
        ("+1: (2,2), (4,4,4)\n-1: (0,0)", "number of coordinates"),
        ("(2,2), (4,4)\n-1: (0,0)", r"\(2, 2\) has no class"),
    ],
)
def test_a_mistyped_point_is_never_dropped(text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_points_on_a_line():
    points = read("+1: 1, 1/2, 6\n-1: 4, 5")
    assert (points.X.ravel().tolist(), points.y.tolist()) == ([1, 0.5, 6, 4, 5], [1, 1, 1, -1, -1])


def test_an_accountants_brackets_are_not_points():
    points = read("a;b;k\n(1,5);(2,5);u\n(3,5);4;v")
    assert points.X.tolist() == [[-1.5, -2.5], [-3.5, 4]]


def test_a_table_with_a_pair_in_its_title_is_still_a_table():
    assert read("Origin: (0, 0)\na,b,k\n1.5,2,u\n3.5,4,v").X.tolist() == [[1.5, 2], [3.5, 4]]


@needs_node
def test_type_points_reads_them_as_a_file_is_read():
    # It takes a class to a line. Longer forms go through Your data.
    pastes = [PRINTED[k] for k in (0, 1, 3, 6, 7, 9, 10, 11, 14, 15)]
    mistyped = ["+1: (2,2), (4,x)", "+1: (2,2), 4,4", "+1: (2,2), (4,4  -1: (0,1)"]
    found = run_node("typed.js", {"cells": [*EXACT, *NOT_NUMBERS], "pastes": pastes + mistyped})
    assert found["numbers"] == pytest.approx([*EXACT.values(), *[None] * len(NOT_NUMBERS)])
    for text, rows in zip(pastes + mistyped, found["rows"], strict=True):
        if text in mistyped:
            assert any(None in row or len(row) < 3 for row in rows), text
        else:
            assert rows == [[2, 2, 1], [4, 4, 1], [0, 1, -1], [1, -1, -1]], text


@needs_node
def test_type_points_reads_a_class_of_points_on_a_line():
    pastes = [
        "+1: 1, 2, 6\n-1: 4, 5",
        "+1: (1), (2), (6)\n-1: (4), (5)",
        "Class +1: {1, sqrt(4), 12/2}; class −1: {4; 5}.",
        "1, +1\n2, +1\n6, +1\n4, -1\n5, -1",
    ]
    given = {"cells": [], "pastes": [*pastes, "+1: (1, 2)", "+1: 1 2"], "onALine": True}
    *found, pair, unparted = run_node("typed.js", given)["rows"]
    assert found == [[[1, 1], [2, 1], [6, 1], [4, -1], [5, -1]]] * len(pastes)
    assert (pair, unparted) == ([[1, 2, 1]], [[None, 1]])  # which the table refuses
