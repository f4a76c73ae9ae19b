"""Whatever is read, the outcome is usable points or a DataError."""

import io
import random

import numpy as np
import pytest
from scipy.sparse import csc_array

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.reading import read_points

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TEXTS = (
    "Title\nid,a,b,label\n1,1.5,2,u\n2,3,-4,v\n3,5,6e2,u\nTotal,9.5,,\n",
    "1,5;2;1\n3;4,25;0\n5;1.200,5;1\n",
    "1 qid:1 1:0.5 2:1\n0 qid:1 2:3\n1 qid:2 1:4\n",
    "@relation r\n@attribute a real\n@attribute k {u,v}\n@data\n1.5,u\n2,v\n?,u\n",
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
    try:
        points = read_points(file)
    except DataError as error:
        message = str(error)
    else:
        assert points.X.shape == (len(points.y), len(points.feature_names))
        assert points.X.size
        assert (abs(points.X) <= limits.LARGEST_COORDINATE).all()
        return
    assert message.endswith(".")


@pytest.mark.parametrize("seed", range(len(TEXTS)))
def test_mistyped_text(seed):
    rng = random.Random(seed)
    for _ in range(15):
        characters = list(TEXTS[seed])
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(characters) + 1)
            characters[at : at + rng.choice([0, 1, 5])] = [rng.choice(PIECES)]
        check(io.StringIO("".join(characters)))


@pytest.mark.parametrize("seed", range(2))
def test_damaged_bytes(seed, xlsx, mat):
    rng = random.Random(seed)
    X = np.array([[1.5, 0], [0, 2], [3, 4]])
    for content in (
        xlsx([["a", "b", "k"], [1.5, 2, "u"], [3, 4, "v"]]),
        mat(X=X, y=[1, 0, 1], compress=True),
        mat(X=csc_array(X), y=[1, 0, 1]),
        mat(X=X, y=np.array(["u", "v", "u"], dtype=object)),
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
