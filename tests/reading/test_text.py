"""Delimited text as people save and type it."""

import io

import numpy as np
import pytest

from svmviz.core.errors import DataError
from svmviz.reading import grid, numbers, read_points, read_table, source

CLEAN = "width,height,kind\n1.5,-2,cat\n2.25,1200.5,dog\n0.5,4,cat\n0.5,4,cat\n"
X = [[1.5, -2], [2.25, 1200.5], [0.5, 4], [0.5, 4]]
Y = ["cat", "dog", "cat", "cat"]
SEMICOLONS = CLEAN.replace(",", ";")
TABS = CLEAN.replace(",", "\t")

SAME = {
    "clean": CLEAN,
    "tabs": TABS,
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  " + CLEAN.replace(",", "    "),
    "tabs and spaces": CLEAN.replace(",", " ", 3).replace(",", "\t"),
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "thousands with points": SEMICOLONS.replace(".", ",").replace("1200", "1.200"),
    "thousands with spaces": TABS.replace("1200", "1\u202f200"),
    "thousands with apostrophes": CLEAN.replace("1200", "1'200"),
    "unicode minus": CLEAN.replace("-", "−"),
    "accountant's minus": CLEAN.replace("-2", "(2)"),
    "currency": CLEAN.replace("-2", "-$2").replace("1200.5", "1200.5 €"),
    "units": "width,height,kind\n1.5 cm,-2,cat\n2.25 cm,1200.5,dog\n0.5cm,4,cat\n0.5 cm,4,cat",
    "exponent": CLEAN.replace("1200.5", "1.2005E+03"),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "stray spaces": CLEAN.replace(",", " ,  "),
    "quotes": CLEAN.replace("cat", '"cat"').replace("1.5", '"1.5"'),
    "title": "Pets, measured in May\nYear,2024\n\n" + CLEAN,
    "title over spaces": "Pets that we measured on 3 May\n" + CLEAN.replace(",", " "),
    "row of units": CLEAN.replace("kind\n", "kind\ncm,cm,\n"),
    "notes and totals": CLEAN + "Total,1206.5,\n4.75,1206.5,Sum\n\nSource: our own survey\n",
    "repeated header": CLEAN.replace("dog\n", "dog\nwidth,height,kind\n"),
    "comments": "# " + CLEAN.replace("dog\n", "dog\n# 9,9,dog\n").replace(",", " "),
    "full stop": CLEAN.replace("cat", "cat.", 1),
    "full-width letters": CLEAN.replace("cat", "ｃａｔ", 1),
    "full-width commas in one row": CLEAN.replace("2.25,", "2.25，"),
    "full-width comma ending a row": CLEAN.replace("dog", "dog，"),
    "quoted header": CLEAN.replace("width", '"width"'),
    "full-width digits": CLEAN.replace("1200.5", "１２００．５"),
    "sep line beyond ASCII": "sep=¦\n" + CLEAN.replace(",", "¦"),
    "long preamble": "A line about the instrument\n" * 90 + CLEAN,
    "mixed case": CLEAN.replace("cat", "CAT", 1),
    "row names from R": 'width height kind\n"1" 1.5 -2 cat\n"2" 2.25 1200.5 dog\n'
    '"3" .5 4 cat\n"4" .5 4 cat',
}


def read(text, **columns):
    return read_points(io.StringIO(text), **columns)


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_gives_the_clean_files_points(text):
    points = read(text)
    assert points.X.tolist() == X
    assert points.y.tolist() == Y
    assert (points.feature_names, points.label_name) == (("width", "height"), "kind")


@pytest.mark.parametrize("separator", ["\t", "; ", " | "])
@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_spaces_inside_cells_do_not_split_them(separator, space):
    rows = [["a", "b", "kind"], ["1,5", "914,5", "cat"]]
    rows += [[f"{k},5", f"2{space}739,5", "size 10 or 12"] for k in (7, 3, 9, 4)]
    points = read("\n".join(map(separator.join, rows)))
    assert points.X.tolist() == [[1.5, 914.5], *([k + 0.5, 2739.5] for k in (7, 3, 9, 4))]
    assert points.y.tolist() == ["cat", *["size 10 or 12"] * 4]


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("utf-8-sig", "größe,höhe,art", ["süß", "säuerlich"]),
        ("utf-16", "größe,höhe,art", ["süß", "säuerlich"]),
        ("cp1252", "durée,température,catégorie", ["été", "hiver très froid"]),
        ("gbk", "密度,含糖率,好瓜", ["是", "否"]),
        ("shift_jis", "長さ,重さ,種類", ["りんご", "みかん"]),
    ],
)
def test_encodings(encoding, header, classes):
    text = header + "".join(f"\n{i}.5,{i % 7}.25,{classes[i % 2]}" for i in range(12))
    points = read_points(io.BytesIO(text.encode(encoding)))
    assert ",".join((*points.feature_names, points.label_name)) == header
    assert points.y.tolist() == classes * 6


def test_a_path_and_an_upload_read_twice(tmp_path):
    path = tmp_path / "misnamed.xlsx"
    path.write_text(CLEAN)
    upload = io.BytesIO(CLEAN.encode())
    for file in (path, str(path), upload, upload):
        assert read_points(file).X.tolist() == X
    with pytest.raises(DataError, match="cannot be opened"):
        read_points(tmp_path / "absent.csv")


@pytest.mark.parametrize("text", ["3,3,1\n4,3,1\n1,1,-1", "(3, 3), +1\n(4, 3), +1\n(1, 1), −1"])
def test_homework_without_a_header(text):
    points = read(text)
    assert points.X.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert points.y.tolist() == [1, 1, -1]
    assert (points.X.dtype, points.y.dtype) == (np.float64, np.int64)


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n1.5,2,1\n2.5,3,0\n4.5,1,1",
        ",0,1,2\n0,1.5,2,1\n1,2.5,3,0\n2,4.5,1,1",
        "2019,2020,class\n1.5,2,1\n2.5,3,0\n4.5,1,1",
    ],
)
def test_a_header_of_numbers_is_not_a_point(text):
    assert read(text).X.tolist() == [[1.5, 2], [2.5, 3], [4.5, 1]]


def test_a_row_of_sums_needs_no_caption():
    points = read("".join(f"{i}.5,2,{i % 2}\n" for i in range(10)) + "50,20,5")
    assert points.y.tolist() == [0, 1] * 5
    assert points.notes == ("Skipped row 11, which is the sum of the rows above it.",)


@pytest.mark.parametrize(
    "classes", [("+", "-"), ("None", "mild"), ("good", "average"), ("2", "3+")]
)
def test_classes_that_look_like_something_else(classes):
    text = "a,b,k" + "".join(f"\n{i}.5,{i * i},{classes[i % 2]}" for i in range(6))
    assert read(text).y.tolist() == list(classes) * 3


def test_rows_without_a_needed_value_are_counted():
    text = "a,b,k\n1.5,,u\n2,3,v\n\n4,NA,u\n5,6,\n7,8,u"
    assert read(text).X.tolist() == [[2, 3], [7, 8]]
    assert read(text).notes == ("Left out 3 rows with a missing value, the first being row 2.",)
    assert read(text, features=["a"]).notes == ("Left out 1 row with a missing value: row 6.",)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a;b;k\n1,234;0,5;u\n2,500;3;v", [1.234, 2.5]),
        ("a;b;k\n1,234;0.5;u\n2,500;3;v", [1234, 2500]),
        ("a;b;k\n1.234;0,5;u\n2.500;3;v", [1234, 2500]),
        ("a;b;k\n1.234;5;u\n2.500;3;v", [1.234, 2.5]),
    ],
)
def test_other_numbers_settle_an_ambiguous_one(text, values):
    points = read(text)
    assert points.X[:, 0].tolist() == values
    assert any("thousands" in note for note in points.notes) == (values[0] > 1000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("width,height,kind\n", "no rows of numbers"),
        (CLEAN.replace("1.5", "1.x"), 'Row 2: "1.x" in column "width" is not a number'),
        ("Title\n\n" + CLEAN.replace("2.25", "2.2.5"), 'Row 5: "2.2.5"'),
        (CLEAN + "about 3,4,dog", 'Row 6: "about 3"'),
        (CLEAN.replace("2.25", "-inf"), "Row 3: -inf"),
        (CLEAN.replace("2.25", "1e999"), "Row 3: inf"),
        (CLEAN.replace("2.25", "2e15"), r"Row 3: 2e\+15"),
        (CLEAN.replace("2.25", "2,25"), "Row 3 has more cells"),
        (CLEAN.replace("dog", '"dog'), "Row 3 has a quotation mark"),
        ("a;b;k\n1,234;5;u\n2,500;3;v", "Row 2: .* decimals or thousands"),
        ("a;b;k\n19.000;5;u\n20.500;3;v\n43.000;4;v", "Row 2: .* decimals or thousands"),
        ("x1,0,1,0,1\nx2,0,0,1,1\ny,-1,1,1,-1", "on its side"),
        ("# name: X\n# type: matrix\n1 2\n", "Octave"),
        ("<table><tr><td>1", "HTML"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_a_guess_at_the_decimal_mark_is_noted():
    notes = read("a;b;k\n1.234;5;u\n2.567;3;v").notes
    assert notes == ('Numbers like "1.234" in column "a" were read as decimals.',)


def test_a_faulty_column_spoils_only_itself():
    table = read_table(io.StringIO(CLEAN.replace("2.25", "oops")))
    assert table.points(["height"]).X.ravel().tolist() == [-2, 1200.5, 4, 4]


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reading_in_small_pieces_changes_nothing(text, monkeypatch):
    whole = read(text)
    monkeypatch.setattr(source, "PASSAGE_CHARACTERS", 10)
    monkeypatch.setattr(grid, "BLOCK_CELLS", 5)
    monkeypatch.setattr(numbers, "BLOCK_CELLS", 5)
    pieces = read(text)
    assert (pieces.X.tolist(), pieces.y.tolist(), pieces.notes) == (X, Y, whole.notes)


def test_a_fault_far_down_a_long_file_names_its_row():
    rows = ['"a",b,label', "", *(f"{k}.5,{k % 7}.25,{k % 2}" for k in range(60_000))]
    rows[55_000] = "1.5,2.2.5,1"
    with pytest.raises(DataError, match=r'Row 55001: "2\.2\.5" in column "b"'):
        read("\n".join(rows))


def test_a_header_is_found_above_many_rows_with_gaps():
    points = read("a,b,k\n" + "1.5,,u\n" * 30 + "2.5,3.5,v\n4.5,1.5,u\n" * 20)
    assert (points.feature_names, len(points.y)) == (("a", "b"), 40)


def test_a_stray_second_unit_is_a_fault_and_several_are_names():
    rows = "".join(f"\n{k * k} cm,{k}.5,{'uv'[k % 2]}" for k in range(30))
    with pytest.raises(DataError, match='Row 32: "2 m"'):
        read(f"a,b,k{rows}\n2 m,3.5,u")
    seats = read("seat,b,k\n12A,1.5,u\n14A,2.5,v\n3B,3.5,u\n9A,4.5,v")
    assert seats.feature_names == ("b",)


@pytest.mark.parametrize(
    "header",
    [
        "kind\tno\twidth\theight\tripe\nd\tc\tc\tc\td\nclass\tmeta\t\t\tignore",
        "kind\tno\twidth\theight\tripe\ncat dog\tstring\tcontinuous\tc\t0 1\nc\tm\t\t\ti",
        "kind\tno\twidth\theight\tripe\n\t\t\t\t\nclass\tweight\t\t\tmeta",
        "cD#kind\tmC#no\tC#width\theight\ti#ripe",
    ],
)
def test_orange_headers_say_what_each_column_is_for(header):
    rows = (f"\n{Y[k]}\t{k}.5\t{a}\t{b}\t{k % 2}" for k, (a, b) in enumerate(X))
    points = read(header + "".join(rows))
    assert (points.X.tolist(), points.y.tolist(), points.label_name) == (X, Y, "kind")
    assert points.feature_names == ("width", "height")
    assert points.notes == ("Not used as features, going by the file's header: no, ripe.",)


def test_an_orange_file_without_flags_has_no_missing_row():
    points = read(TABS.replace("kind\n", "kind\nc\tc\td\n\t\t\n"))
    assert (points.X.tolist(), points.feature_names, points.notes) == (X, ("width", "height"), ())


def test_one_decimal_far_down_settles_the_numbers_above_it():
    rows = "".join(f"{k};1,{k:03};{'uv'[k % 2]}\n" for k in range(150, 0, -1))
    assert read(f"a;b;k\n{rows}0.5;7;u", features=["b"]).X[0, 0] == 1150
    assert read(f"a;b;k\n{rows}0,5;7;u", features=["b"]).X[0, 0] == 1.15
