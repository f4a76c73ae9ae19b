import re

import numpy as np
import pytest

from svmviz.exports.sheets import sheet, solution
from svmviz.models import perceptron, sgd
from svmviz.practice import exercise, work

PAGES = ["perceptron", "soft_margin", "kernel_svm"]
RELEASED = [
    (
        "perceptron",
        0,
        [[-3, 3], [-3, -3], [-2, 3], [-1, -1], [-3, 1]],
        [0, 1, 0, 1, 1],
        "w = (−3, −5), b = 1",
    ),
    (
        "perceptron",
        9999,
        [[-1, -3], [-2, -3], [1, 1], [-3, 2], [-1, 3]],
        [0, 0, 0, 1, 1],
        "w = (−1, 1), b = −3",
    ),
    (
        "soft_margin",
        0,
        [[1, -2], [-3, 1], [0, 2], [2, -1]],
        [0, 1, 1, 0],
        "w = (−9/8, 11/16), b = −1/2",
    ),
    (
        "soft_margin",
        9999,
        [[3, -1], [1, 2], [-2, 0], [-2, -1]],
        [1, 1, 0, 0],
        "w = (13/16, 1), b = 1/2",
    ),
    ("kernel_svm", 0, [[0, 1], [0, -1], [0, -2], [2, 0]], [1, 0, 0, 1], "α = (3/10, 1/2, 0, 1/5)"),
    ("kernel_svm", 6, [[-2, -2], [0, 1], [-1, -2], [-1, 0]], [1, 0, 1, 0], "α = (0, 0, 1/2, 1/2)"),
    (
        "kernel_svm",
        9999,
        [[0, 0], [1, 1], [-1, 1], [-1, -1]],
        [1, 1, 0, 0],
        "α = (1/2, 0, 1/4, 1/4)",
    ),
]


@pytest.mark.parametrize(("page", "seed", "X", "label", "answer"), RELEASED)
def test_a_released_exercise_never_changes(page, seed, X, label, answer):
    made = exercise(page, seed)
    assert (made.points.X.tolist(), made.points.label.tolist()) == (X, label)
    assert work(made).answer.startswith(answer)


@pytest.mark.parametrize("page", PAGES)
def test_every_number_is_an_integer_or_a_short_fraction(page):
    for seed in range(0, 10_000, 333):
        made = exercise(page, seed)
        working = work(made)
        assert np.array_equal(made.points.X, made.points.X.round())
        assert len(working.steps) >= 2
        assert not re.search(r"\d\.\d|\de", str([working.steps, working.answer]))


def test_settings_are_those_that_the_pages_allow():
    declared = [perceptron.RULE, perceptron.RATE, sgd.RATE, sgd.STEPS, sgd.BATCH_SIZE, sgd.SCHEDULE]
    values = exercise("perceptron", 1).settings | exercise("soft_margin", 1).settings
    assert all(setting.allows(values[setting.name]) for setting in declared)


@pytest.mark.parametrize("page", PAGES)
def test_pages_stand_alone_and_only_the_solution_has_the_answer(page):
    made = exercise(page, 7)
    answer = work(made).answer.split(";")[0]
    assert answer in solution(made)
    assert answer not in sheet(made)
    for html in sheet(made), solution(made):
        assert html.count("<circle") + html.count("<rect") == len(made.points)
        assert not re.search(r"<script|http|src=|href=|url\(", html)
