"""The still picture of an offline page, however few or flat the points."""

import re

import numpy as np
import pytest

from svmviz.core import scenes
from svmviz.decks.slides import PARTS, Deck, Slide
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.hosts.offline import offline_deck

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
PAGES = ["perceptron", "kernel_svm", "regression", "one_class", "multiclass", "ranking"]


def picture(page, *drawings):
    """Of a deck with a slide for each list of (x1, x2)."""
    slides = []
    for name, rows in enumerate(drawings):
        labels = [k % 2 * (page not in ("regression", "one_class")) for k in range(len(rows))]
        points = {"x1": [x for x, _ in rows], "x2": [y for _, y in rows], "label": labels}
        scene = scenes.from_document({"version": 1, "page": page, "points": points}, CATALOGUE)
        slides.append(Slide(str(name), {"en": dict.fromkeys(PARTS, "")}, scene))
    return "".join(
        re.findall(
            '<svg role="img" aria-label="T".*</svg>', offline_deck(Deck({"en": "T"}, tuple(slides)))
        )
    )


@pytest.mark.parametrize("page", PAGES)
def test_a_deck_that_opens_with_no_points_is_pictured_by_its_first_slide_with_some(page):
    assert picture(page, []) == ""
    assert picture(page, [], [(1, 1)]).count('<circle cx="300.0" cy="300.0"') == 1


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("other", [(0, 0), (1, 0), (0, 1), (1e-310, 0)])
def test_points_with_no_spread_are_in_the_frame(page, other):
    places = re.findall('c[xy]="(.*?)"', picture(page, [(0, 0), other]))
    assert [0 < float(place) < 600 for place in places] == [True] * 4


def test_the_boundary_between_points_in_a_row_is_an_upright_line():
    path = re.search('d="(.*?)"', picture("kernel_svm", [(0, 0), (2, 0)]))[1]
    across, down = np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2).T
    assert (set(across), np.ptp(down)) == ({300}, 600)
