"""What Your turn says, as a student reads it."""

import math
import re
from itertools import chain

import pytest

from svmviz.practice import exercise, turn_for, work
from svmviz.practice.numbers import Notation, written
from tests.practice.helpers import blobs
from tests.practice.test_turns import SQUARE, perceptron, sgd, smo

FRACTION, DECIMAL = r"(?<![\d.])\d+/\d", r"\d\.\d"
FAULTS = r"–|\bnan\b|\binf\b|(?<![\d./])1·|\(−1\)·|/1(?![\d.])|\+ −|− −|-"


def test_a_vector_is_all_fractions_or_all_decimals():
    assert written([2.714, 0.82]) == "(2.714, 0.82)"
    assert written([1 / 3, 0.82, -2]) == "(1/3, 41/50, −2)"
    assert written([math.pi, 123456, 1e-17]) == "(3.1416, 123456, 0)"
    assert Notation.of(0.5, math.inf)([0.5, math.inf]) == "(1/2, ∞)"


def test_a_coefficient_of_one_is_not_written():
    assert turn_for(perceptron()).step([1]).worked == (
        "w = (0, 0) − (−1, −1) = (1, 1); b = 0 − 1 = −1"
    )
    assert turn_for(perceptron(learning_rate=0.5)).step([0]).worked == (
        "w = (0, 0) + (1/2)·(1, 2) = (1/2, 1); b = 0 + 1/2 = 1/2"
    )


def test_a_batch_in_which_nothing_pulls_says_so():
    model = sgd(SQUARE, learning_rate=1.0, batch_size=1, C=100)
    assert turn_for(model, (1,)).step([]).worked.startswith("No point pulls. w = ")


@pytest.mark.parametrize("data", [SQUARE, blobs(gap=0.3), (blobs(gap=0.3)[0].round(2), blobs()[1])])
def test_no_line_of_a_step_mixes_notations_or_has_a_gap(data):
    runs = [(perceptron(data, learning_rate=r), (0,), [[], [0], [1]]) for r in (1, 0.5, 0.123)]
    for size in (1, 2, 8):
        runs += [(sgd(data, batch_size=size, optimizer=o), (1,), [[]]) for o in ("sgd", "adam")]
    for options in {"C": 0.5}, {"kernel": "rbf"}, {"class_weight": {1: 2, -1: 1}}:
        runs.append((smo(data, **options), (0, 1, 0), [[], [0, 1], [3, 2]]))
    for model, move, picks in runs:
        for turn in turn_for(model), turn_for(model, move):
            for step in map(turn.step, picks):
                for line in step.prompt, step.hint, step.worked, *step.given.values():
                    assert not re.search(FAULTS, line), line
                    assert not (re.search(FRACTION, line) and re.search(DECIMAL, line)), line


@pytest.mark.parametrize("page", ["perceptron", "soft_margin", "kernel_svm"])
def test_no_line_of_a_solution_has_a_gap(page):
    for seed in range(40):
        working = work(exercise(page, seed))
        for line in working.task, working.answer, *chain(*working.steps):
            assert not re.search(FAULTS, line), line


def test_a_weighted_bound_is_not_called_c():
    given = turn_for(smo(class_weight={1: 2, -1: 1})).step([0, 1]).given
    assert "C₁ = 2" in given["Point 1"]
