"""No file gets round the limits, however small it is or whatever it declares."""

import io
import json
import struct
import sys
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.sparse import csc_array

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.reading import guards, read_points, read_table

ROWS = [[1.5, 2, "u"], [3, 4, "v"]]


def refused(content, message):
    with pytest.raises(DataError, match=message):
        read_points(io.StringIO(content) if isinstance(content, str) else io.BytesIO(content))


@pytest.fixture
def small_unpacked_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_UNPACKED_BYTES", 2 * limits.MEGABYTE)


def with_part(workbook, content):
    file = io.BytesIO(workbook)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/extra.xml", content)
    return bytearray(file.getvalue())


def test_size():
    refused(b"1" * (limits.FILE_BYTES + 1), "limit of 20 MB")
    refused("是" * (limits.FILE_BYTES // 2), "limit of 20 MB")


@pytest.mark.parametrize("row", ["1,2,a\n", "1 1:2\n", "\n" * 9 + "1,2,a\n"])
def test_rows(row):
    refused(row * 201_000, "rows than the limit of 200,000")


def test_the_row_limit_is_exact(monkeypatch, xlsx):
    monkeypatch.setattr(limits, "FILE_ROWS", 4)
    rows = [["Title"], ["a", "b", "k"], *ROWS, *ROWS]
    assert len(read_points(io.BytesIO(xlsx(rows))).y) == 4
    refused(xlsx(rows + ROWS[:1]), "rows than the limit of 4")
    refused(xlsx(ROWS * 100), "rows than the limit of 4")


def test_columns(xlsx, mat):
    for content in (
        "1," * 2_000 + "a",
        "1 " * 500_000,
        "1 1000000000:1\n0 1:1",
        f"1 {'9' * 5_000}:1\n0 1:1",
        xlsx([[1] * 2_001]),
        json.dumps([{f"c{k}": 1} for k in range(2_001)]),
        mat(X=np.ones((2, 2_001)), y=[0, 1]),
    ):
        refused(content, "columns than the limit of 2,000")


def test_sparse_data_is_measured_as_dense(mat):
    refused("1 999:1\n" * 30_000, "limit of 200 MB")
    refused(mat(X=csc_array((100_000, 900))), "limit of 200 MB")


def test_declared_dimensions(mat):
    content = mat(X=np.ones((3, 2)))
    refused(content.replace(struct.pack("<ii", 3, 2), struct.pack("<ii", 2**30, 2)), "rows than")


@pytest.mark.usefixtures("small_unpacked_limit")
def test_compressed_files(xlsx, mat):
    refused(mat(X=np.zeros((1_000, 400)), compress=True), "Unpacked")
    refused(with_part(xlsx(ROWS), " " * 3_000_000), "Unpacked")


@pytest.mark.usefixtures("small_unpacked_limit")
def test_a_structs_fields_are_measured_too(mat):
    refused(mat(data={"X": np.zeros((1_000, 400), complex)}, compress=True), "Unpacked")
    refused(mat(data={"X": csc_array((1_000, 400))}), "Unpacked")
    refused(mat(data={"X": np.zeros((200_001, 1), np.uint8)}), "rows than")


@pytest.mark.slow
def test_a_matrix_just_within_the_limit_opens(mat):
    content = mat(X=np.zeros((24_900, 999)), y=np.arange(24_900) % 2, compress=True)
    assert read_table(io.BytesIO(content)).data.shape == (24_900, 1_000)


def test_opening_has_a_time_limit(monkeypatch, xlsx, mat):
    monkeypatch.setattr(guards, "OPENING_SECONDS", 0.001)
    for content in (xlsx(ROWS), mat(X=np.ones((3, 2)))):
        refused(content, "longer than the limit of 0.001 seconds")


def test_a_type_code_that_scipy_trusts_ends_only_the_reading(mat):
    content, doubles = mat(X=np.ones((3, 2))), struct.pack("<II", 9, 48)
    refused(content.replace(doubles, struct.pack("<II", 14, 48)), r"^The MATLAB file is damaged\.$")


@pytest.mark.usefixtures("small_unpacked_limit")
def test_a_zip_that_understates_its_size(xlsx):
    content = with_part(xlsx(ROWS), " " * 3_000_000)
    refused(content.replace(struct.pack("<I", 3_000_000), struct.pack("<I", 10)), "Unpacked")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
@pytest.mark.parametrize("corner", ["ALL60000", "XFD1048576"])
def test_a_stray_cell_in_a_sheets_far_corner_ends_only_the_reading(corner):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active[corner] = 1, 2
    book.save(file)
    refused(file.getvalue(), "limit of 400 MB. Delete any stray cells")


def test_json_is_counted_before_it_is_parsed():
    refused("[" + '{"a": 1},' * 700_000 + " and never closed", "rows than the limit")


def test_two_columns_of_a_sparse_file_leave_the_rest_sparse():
    text = "".join(f"{k % 2} {k % 2 + 1}:{k}.5 999:1\n" for k in range(5_000))
    read_points(io.StringIO("1 1:1\n0 2:1"))  # so that imports are not counted
    tracemalloc.start()
    table = read_table(io.StringIO(text))
    points, preview = table.points([0, 1]), table.frame
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert points.X[:3].tolist() == [[0.5, 0], [0, 1.5], [2.5, 0]]
    assert preview.shape == (100, 1_000)
    assert peak < 5_000 * 999 * 8 / 4


def test_a_table_holds_small_whole_numbers_in_a_byte_and_the_rest_exactly():
    rows = [[k % 256, -k, k + 0.5, k + 0.1, 2**24 + 1 + 2 * k] for k in range(1_000)]
    text = "a,b,c,d,e,label\n" + "".join(",".join(map(str, row)) + ",cat\n" for row in rows)
    table = read_table(io.StringIO(text))
    assert table.points(list("abcde")).X.tolist() == rows
    assert table.data.memory_usage(index=False, deep=True).sum() < 1_000 * (1 + 2 + 4 + 8 + 8 + 2)
