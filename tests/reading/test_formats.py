"""Workbooks, LIBSVM, ARFF and MATLAB files."""

import gzip
import io

import numpy as np
import pytest
from scipy.io import savemat
from scipy.sparse import csc_array

from svmviz.core.errors import DataError
from svmviz.reading import read_points, read_table

X = np.array([[1.234, 0], [0, -2], [3, 4.5]])
Y = np.array([1, 0, 1], dtype=np.uint8)
ARFF = """% pets
@RELATION pets
@attribute 'body length' real [0, 9]
@attribute weight numeric
@attribute name string
@attribute class {chat, 'gros bébé'}
@data
1.234, 0, 'Tom, Jr', chat
% a comment
0, -2, ?, 'gros bébé'
?, 1, Rex, chat
3, 4.5, Kit, chat
"""


def read(content):
    return read_points(io.BytesIO(content if isinstance(content, bytes) else content.encode()))


def test_workbook_with_a_cover_a_title_and_numbers_as_text(xlsx):
    rows = [["Pets"], [], [None, "a", "b", "ok"], [None, 1.234, 0, True]]
    rows += [[None, 0, "−2", False], [None, 3, "4,5", True], [None, "Total", 2.5]]
    points = read(xlsx([["Version", 2]], rows))
    assert points.X.tolist() == X.tolist()
    assert points.y.tolist() == ["True", "False", "True"]
    assert points.notes[0] == 'Only the sheet "Sheet1" was read.'
    assert points.notes[1].endswith("rows 1, 7.")


def test_workbook_errors_name_the_sheets_row(xlsx):
    with pytest.raises(DataError, match='Row 4: "tall"'):
        read(xlsx([["a", "b", "k"], [], [1, 2, "u"], [3, "tall", "v"], [5, 6, "u"]]))


def test_libsvm_fills_in_zeros():
    points = read("# pets\n+1 1:1.234 \n\n-1\t2:-2 # thin\r\n+1 1:3 2:4.5\n-1\n")
    assert points.X.tolist() == [*X.tolist(), [0, 0]]
    assert points.y.tolist() == [1, -1, 1, -1]
    assert (points.feature_names, points.qid) == (("feature 1", "feature 2"), None)


def test_libsvm_with_queries_and_indices_from_zero():
    points = read("2 qid:7 0:1\n0.5 qid:7 1:2\n1 qid:9 0:3 1:4\n")
    assert points.X.tolist() == [[1, 0], [0, 2], [3, 4]]
    assert (points.y.tolist(), points.qid.tolist()) == ([2, 0.5, 1], [7, 7, 9])
    assert points.feature_names == ("feature 0", "feature 1")


def test_arff():
    points = read(ARFF)
    assert points.X.tolist() == X.tolist()
    assert points.y.tolist() == ["chat", "gros bébé", "chat"]
    assert points.feature_names == ("body length", "weight")
    assert points.notes[-1] == "Left out 1 row with a missing value: row 11."


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X, "y": Y, "Xval": X + 1, "yval": 1 - Y, "C": 1},
        {"X": X, "y": Y, "compress": True},
        {"X": X.T, "Y": Y},
        {"X": csc_array(X), "y": Y},
        {"inputs": X, "answers": Y, "about": {"year": 2020}},
        {"data": {"X": X, "y": Y, "year": 2020}},
        {"study": {"train": {"inputs": csc_array(X), "labels": Y}}, "compress": True},
        {"inputs": X, "answers": Y, "fit": {"X": X + 1, "y": 1 - Y}},
        {"data": np.column_stack([X, Y])},
    ],
)
def test_matlab(mat, arrays):
    points = read(mat(**arrays))
    assert points.X.tolist() == X.tolist()
    assert (2 * points.y - 1).tolist() == [1, -1, 1]


@pytest.mark.parametrize("dtype", [object, str])
def test_matlab_class_names(mat, dtype):
    names = ["cat", "horse", "cat"]
    assert read(mat(meas=X, species=np.array(names, dtype=dtype))).y.tolist() == names


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"a": X, "b": X}, "Name the points X.*a, b"),
        ({"X": X, "y": np.ones(5)}, "one value for each row"),
        ({"train": {"X": X}, "test": {"X": X}}, "train.X, test.X"),
        ({"rows": np.zeros(3, [("a", float), ("k", float)])}, "arrays of structs"),
        ({"X": X * 1j, "y": Y}, "Name the points X"),
        ({"X": X + np.inf, "y": Y}, "Row 1: inf"),
    ],
)
def test_matlab_refusals(mat, arrays, message):
    with pytest.raises(DataError, match=message):
        read(mat(**arrays))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1 1:1\n\n0 1:2\n1 2:1 1:3\n0 1:4\n", "Row 4 is not in LIBSVM's form"),
        ("1 1:1\n0 1:0,5\n", "Row 2 is not in LIBSVM's form"),
        ("1 qid:1 1:1\n0 1:2\n", "Row 2 has no qid"),
        ("1 1:1\n0 1:inf\n", "Row 2: inf"),
        (ARFF + "1, 2, 3, Bo, chat", "Row 13 does not have one value"),
        (ARFF + "1, 2", "Row 13 does not have one value"),
        (ARFF + "{0 1, 3 chat}", "Sparse ARFF"),
        (ARFF.partition("@data")[0], "no @data"),
        (b"PK\x03\x04 and no more", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        (b"MATLAB 7.3".ljust(124) + b"\0\2IM", "save -v7"),
        (gzip.compress(b"1,2,a", mtime=0), "Unpack it"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_matlab_version_4_is_refused_by_name():
    file = io.BytesIO()
    savemat(file, {"X": X, "y": Y}, format="4")
    with pytest.raises(DataError, match="-v4 files cannot be read"):
        read_points(file)


def test_a_workbook_offers_each_sheet_that_holds_a_table(xlsx):
    train, test = ([["a", "b", "k"], [n, 2.5, "u"], [3.5, 4.5, "v"]] for n in (1.5, 9.5))
    file = io.BytesIO(xlsx([["About"]], train, [], test))
    table = read_table(file)
    assert (table.sheet, table.sheets) == ("Sheet1", ("Sheet1", "Sheet3"))
    assert table.notes == ('The sheet "Sheet1" was read. These hold data too: Sheet3.',)
    for sheet in ("sheet3", 3):
        points = read_points(file, sheet=sheet)
        assert (points.X[0, 0], points.notes) == (9.5, ())
    with pytest.raises(DataError, match=r'no sheet "Test"\. The sheets are: Sheet, Sheet1'):
        read_points(file, sheet="Test")
    with pytest.raises(DataError, match="not an xlsx workbook"):
        read_points(io.StringIO("1,2,u"), sheet="Test")


def test_a_table_far_into_a_sheet_keeps_its_row_numbers(xlsx):
    rows = [[None, None, *row] for row in (["a", "b", "k"], [1.5, 2, "u"], [3, None, "v"])]
    points = read(xlsx([[], [], *rows, [None, None, 5, 6, "v"]]))
    assert points.notes == ("Left out 1 row with a missing value: row 5.",)


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ('7, 8, Bo, chat % Bo\'s own, "odd"', "chat"),
        ("7,8,Bo,chat%thin", "chat"),
        (r"7, 8, 'Bo\'s, 5% {1}', 'l\'autre'", "l'autre"),
        (r"""7, 8, 'a, b', "a \"big\", one\\" """, 'a "big", one\\'),
        ("7, 8, O'Brien, chat", "chat"),
        ("7, 8, Bo, chat, {2.5} % twice", "chat"),
    ],
)
def test_arff_comments_escapes_and_weights(row, name):
    points = read(ARFF + row)
    assert (points.X[-1].tolist(), points.y[-1], len(points.y)) == ([7, 8], name, 4)
    assert any("weights were not read" in note for note in points.notes) == ("{2.5}" in row)


def test_keel_names_its_inputs_and_output_wherever_they_are():
    header = "".join(f"@attribute {name} real[0,9]\n" for name in ("a", "Ill", "b", "c", "class"))
    rows = "1.5,0,2,5,1\n<null>,1,3,6,0\n2.5,1,4,7,0\n"
    points = read(f"@relation r\n{header}@inputs a, b, class\n@outputs Ill\n@data\n{rows}")
    assert (points.feature_names, points.label_name) == (("a", "b", "class"), "Ill")
    assert (points.X.tolist(), points.y.tolist()) == ([[1.5, 2, 1], [2.5, 4, 0]], [0, 1])
    assert points.notes[-1] == "Left out 1 row with a missing value: row 11."


def test_a_workbook_without_a_value_has_no_rows(xlsx):
    with pytest.raises(DataError, match="no rows of data"):
        read(xlsx([]))
