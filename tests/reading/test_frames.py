"""DataFrames, and tables in JSON."""

import io
import json

import pandas as pd
import pytest

from svmviz import DataError, read_points
from svmviz.reading import SceneNotTable

PETS = pd.DataFrame({"width": [1.234, 2.5, 0.5], "height": [7, -2, 4], "kind": ["u", "v", "u"]})
X = [[1.234, 7], [2.5, -2], [0.5, 4]]


def test_a_dataframe_reads_as_its_csv_does_and_is_left_alone():
    frame = pd.DataFrame(
        {
            "id": [11, 25, 31, 47, 52],
            "width": [1.5, None, 0.1, 2.5, 4.5],
            "count": pd.array([3, 8, None, 5, 6], dtype="Int64"),
            "typed": ["1,5", " 2", "3,25", "4", 7],
            "seen": pd.date_range("2020-01-01", periods=5),
            "empty": None,
            "ripe": [True, False, True, True, False],
            "species": pd.Categorical(["cat", "dog", "cat", "Cat", "dog"]),
        },
        index=list("vwxyz"),
    )
    before = frame.copy()
    points, saved = read_points(frame), read_points(io.StringIO(frame.to_csv(index=False)))
    assert points.X.tolist() == saved.X.tolist() == [[1.5, 3, 1.5], [2.5, 5, 4], [4.5, 6, 7]]
    assert points.y.tolist() == saved.y.tolist() == ["cat", "cat", "dog"]
    assert points.notes[:-1] == saved.notes[:-1]
    assert points.notes[-1].endswith("the first being row 2.")
    points.X[:] = 0
    pd.testing.assert_frame_equal(frame, before)


def test_a_dataframes_numbers_are_never_ambiguous():
    frame = pd.DataFrame({0: [1.234, 2.567], 1: ["0,5", "1,5"], 2: ["u", "v"]})
    points = read_points(frame, features=[0, "1"])
    assert (points.X.tolist(), points.notes) == ([[1.234, 0.5], [2.567, 1.5]], ())


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame(), "no rows"),
        (PETS.assign(width=[1, "tall", 2]), 'Row 2: "tall" in column "width"'),
        (PETS.assign(width=[1, 2, float("inf")]), "Row 3: inf"),
    ],
)
def test_a_dataframes_faults_are_named(frame, message):
    with pytest.raises(DataError, match=message):
        read_points(frame)


LAYOUTS = {
    **{
        orient: PETS.to_json(orient=orient, index=orient in ("columns", "index"))
        for orient in ("records", "columns", "index", "split", "table")
    },
    "lines": PETS.to_json(orient="records", lines=True),
    "fenced": f"```json\n// pets\n{PETS.to_json()}\n```",
    "lists": json.dumps(PETS.to_dict("list"), indent=2),
    "wrapped": json.dumps({"version": 2, "pets": PETS.to_dict("records")}),
    "rows": json.dumps([list(PETS), *PETS.to_numpy().tolist()]),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_json_layouts(text):
    points = read_points(io.BytesIO(text.encode()))
    assert (points.X.tolist(), points.y.tolist()) == (X, ["u", "v", "u"])
    assert (points.feature_names, points.label_name) == (("width", "height"), "kind")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"X": X, "y": [1, 0, 1]}),
        json.dumps([[*x, k] for x, k in zip(X, [1, 0, 1], strict=True)], indent=1),
        json.dumps([{"at": x, "k": k} for x, k in zip(X, [1, 0, 1], strict=True)]),
        json.dumps([{"at": {"x": x, "y": y}, "k": int(y > 0), "by": "\ud800"} for x, y in X]),
        "[[1.234, 7, 1],\n [2.5, -2, 0],\n [.5, 4, 1],]",
        "[[1.234, 7, 1], [2.5, -2, 0], [0.5, 4, 1]]",
    ],
)
def test_nested_lists(text):
    points = read_points(io.StringIO(text))
    assert (points.X.tolist(), points.y.tolist()) == (X, [1, 0, 1])


def test_a_scene_is_refused_by_name():
    with pytest.raises(SceneNotTable, match="saved scene"):
        read_points(io.StringIO('{"version": 1, "page": "margin", "points": {"x": [1, 2]}}'))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "pets"}', "not a table"),
        ("{}", "not a table"),
        ('{"a": [1, 2], "k": [1]}', "not all of one length"),
        ('[{"a": 1},\n{"a" 2}]', "malformed at line 2"),
        ('{"a":' * 100_000, "not a table"),
    ],
    ids=lambda value: value[:20],
)
def test_json_refusals_name_the_cause(text, message):
    with pytest.raises(DataError, match=message):
        read_points(io.StringIO(text))
