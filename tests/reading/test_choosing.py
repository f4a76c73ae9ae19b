"""What a page proposes for a file."""

from io import StringIO

import numpy as np
import pytest

from svmviz.core.points import PointSet
from svmviz.core.tasks import RANKING, REGRESSION, TWO_CLASSES
from svmviz.reading import choosing, read_table

FLATS = "area,rooms,price\n" + "".join(f"{k}.5,{k % 3},{k * k}.25\n" for k in range(30))
PETS = "length,weight,kind\n" + "".join(f"{k}.5,{k * k}.5,{'ab'[k % 2]}\n" for k in range(30))


@pytest.mark.parametrize(
    ("text", "task", "expected"),
    [
        (FLATS, TWO_CLASSES, ("rooms", ("price",))),
        (FLATS, RANKING, ("rooms", ("price",))),
        (FLATS, REGRESSION, ("price", ("rooms",))),
        (PETS, TWO_CLASSES, ("kind", ())),
        (PETS, REGRESSION, ("weight", ())),
        ("x,y\n0.5,1.5\n1.5,2.25\n2.5,4.5", REGRESSION, ("y", ())),
    ],
)
def test_the_proposed_label_suits_the_page(text, task, expected):
    assert choosing.label_for(read_table(StringIO(text)), task) == expected


@pytest.mark.parametrize(
    ("X", "standardise"),
    [
        ([[0.24, 0.04], [0.77, 0.46]], False),
        ([[-1, -1], [0.5, 1]], False),
        ([[0.001, 0.002], [0.004, 0.003]], True),
        ([[100, 120], [400, 380]], True),
        ([[18, 15_000], [60, 150_000]], True),
        ([[0, 0], [1, 1]], False),
        ([[1, 1], [4.5, 3]], False),
        ([[0.5, 0.5]], False),
    ],
)
def test_auto_standardises_only_unequal_huge_or_tiny_ranges(X, standardise):
    points = PointSet(np.array(X, float), np.zeros(len(X), np.intp))
    assert choosing.prepared(points).standardise is standardise
