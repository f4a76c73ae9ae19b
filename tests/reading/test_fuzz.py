"""Whatever is read, the outcome is usable points or a DataError."""

import io
import random

import numpy as np
import pytest
from scipy.sparse import csc_array

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.reading import Points, read_points

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TEXTS = (
    "Title\nid,a,b,label\n1,1.5,2,u\n2,3,-4,v\n3,5,6e2,u\nTotal,9.5,,\n",
    "1,5;2;1\n3;4,25;0\n5;1.200,5;1\n",
    "1 qid:1 1:0.5 2:1\n0 qid:1 2:3\n1 qid:2 1:4\n",
    "@relation r\n@attribute a real\n@attribute k {u,v}\n@data\n1.5,u\n2,v\n?,u\n",
    '[{"a": 1.5, "b": 2, "k": "uuuuuuuuuuuuuuuuuuuuuuuuuuuuuu"}, {"a": 2.5, "b": 4, "k": "v"}]',
)
PIECES = [
    *"\n\n,,;\t \"'#%:.-019e({\0是−\ud800",
    "inf",
    "1e308",
    "NA",
    "label",
    "qid",
    " cm",
    "sep=",
]


def check(file):
    """The points, or else the refusal's message."""
    try:
        points = read_points(file)
    except DataError as error:
        return str(error)
    assert points.X.shape == (len(points.y), len(points.feature_names))
    assert points.X.size
    assert (abs(points.X) <= limits.LARGEST_COORDINATE).all()
    return points


@pytest.mark.parametrize("seed", range(len(TEXTS)))
def test_mistyped_text(seed):
    rng, outcomes = random.Random(seed), set()
    for _ in range(40):
        characters = list(TEXTS[seed])
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(characters) + 1)
            characters[at : at + rng.choice([0, 1, 5])] = [rng.choice(PIECES)]
        outcomes.add(type(check(io.StringIO("".join(characters)))))
    assert outcomes == {Points, str}


@pytest.mark.parametrize("piece", [piece for piece in PIECES if piece != "\n"], ids=ascii)
def test_a_slip_in_one_row_is_blamed_on_that_row_or_spoils_no_other(piece):
    rows = [[k + 0.25, 20.5 - k] for k in range(8)]
    lines = ["a,b,label", *(f"{a},{b},{'uv'[k % 2]}" for k, (a, b) in enumerate(rows))]
    for at in range(0, len(lines[4]) + 1, 2):
        slipped = [*lines[:4], lines[4][:at] + piece + lines[4][at:], *lines[5:]]
        outcome = check(io.StringIO("\n".join(slipped)))
        if isinstance(outcome, str):
            assert outcome.startswith(("Row 5:", "Row 5 "))
        else:
            assert outcome.X[[0, 1, 2, -4, -3, -2, -1]].tolist() == rows[:3] + rows[4:]
            assert len(outcome.X) == 8 or any("row 5" in note for note in outcome.notes)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_damaged_bytes(seed, xlsx, mat):
    rng = random.Random(seed)
    X = np.array([[1.5, 0], [0, 2], [3, 4]])
    for content in (
        xlsx([["a", "b", "k"], [1.5, 2, "u"], [3, 4, "v"]]),
        mat(X=X, y=[1, 0, 1], compress=True),
        mat(X=csc_array(X), y=[1, 0, 1]),
        mat(X=X, y=np.array(["u", "v", "u"], dtype=object)),
        mat(data={"X": X, "y": [1, 0, 1]}),
        TEXTS[0].encode("utf-16"),
    ):
        for _ in range(12):
            damaged = bytearray(content)
            for _ in range(rng.randint(1, 3)):
                damaged[rng.randrange(len(damaged))] = rng.choice([0, 14, 255, rng.randrange(256)])
            check(io.BytesIO(damaged[: rng.choice([None, None, rng.randrange(len(damaged))])]))


@pytest.mark.parametrize("seed", range(10))
def test_any_table_comes_back_exactly(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(4, 30), rng.integers(1, 5))) * 10.0 ** rng.integers(-8, 9)
    y = rng.integers(2, size=len(X))
    separator = ",;\t |"[seed % 5]
    text = "\n".join(separator.join(map(str, [*x, k])) for x, k in zip(X, y, strict=True))
    points = read_points(io.StringIO(text.replace(".", ",") if seed > 5 else text))
    assert (points.X.tolist(), points.y.tolist()) == (X.tolist(), y.tolist())
