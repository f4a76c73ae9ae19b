import json
import math
import re

import numpy as np
import pytest

from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.estimators.perceptron import Perceptron
from svmviz.formulas.kernels import evaluate_number
from svmviz.models.kernel import KernelModel
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.sgd import SGDModel
from svmviz.practice import turn_for
from svmviz.stage.runs import perceptron_run, sgd_run, smo_run
from tests.practice.helpers import blobs, fitted

SQUARE = [(1, 2), (-1, -1), (2, 1), (-2, -2)], [1, -1, 1, -1]


def perceptron(data=SQUARE, tested=(), **options):
    return fitted(PerceptronModel, Perceptron(pocket=False, **options), *data, tested)


def sgd(data, tested=(), **options):
    return fitted(SGDModel, LinearSVM(max_steps=12, random_state=0, **options), *data, tested)


def smo(data=SQUARE, tested=(), kernel="linear", **options):
    return fitted(KernelModel, KernelSVM(kernel, **options), *data, tested)


def typed(names, values):
    return {name: f"{value:.12g}" for name, value in zip(names.split(), values, strict=True)}


def given(question):
    """Each line's numbers, as a student would copy them."""
    numbers = r"(?<![a-z])−?\d[\d./]*(?:e[−+]\d+)?"
    return {
        each["label"]: np.array([evaluate_number(n) for n in re.findall(numbers, each["text"])])
        for each in question["given"]
    }


@pytest.mark.parametrize("rule", ["worst", "cyclic", "random"])
@pytest.mark.parametrize("has_b", [True, False])
def test_the_perceptrons_own_steps_are_right_on_paper(rule, has_b):
    ours = Perceptron(rule, 0.3, 15, 0, False, has_b)
    model = fitted(PerceptronModel, ours, *blobs(gap=0.5), [0, 3], coef_init=[-1, 0.5])
    moves = ()
    for row in model.problem.train[ours.trace_.point]:
        turn = turn_for(model, moves)
        numbers = given(turn.question([row]))
        *x, y = numbers[f"Point {row + 1}"]
        push = numbers["Learning rate"] * y
        values = [*(numbers["w"] + push * x), *(numbers["b"] + push)]
        reply = turn.answer([row], typed("w1 w2 b", values), 1)
        assert reply.right
        moves += reply.moves
    assert np.array_equal(turn_for(model, moves).model.f, model.f)
    assert np.array_equal(turn_for(model).finished().f, model.f)


def test_the_cyclic_rule_goes_on_from_the_students_row():
    model = perceptron(blobs(gap=0.3), rule="cyclic", max_steps=5)
    turn = turn_for(model, (9,))
    wrong = np.flatnonzero(model.problem.y * turn.model.f <= 0)
    assert turn.finished().estimator.trace_.point[:2].tolist() == [9, wrong[wrong > 9][0]]
    assert (turn.model.status, model.status) == ("step_limit", "not_separable")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ((-0.5, -0.5, 0.5), "label's sign"),
        ((0.5, 0.5, 0), "b has to be updated"),
        ((1, 1, -1), "learning rate"),
        ((0.5, 7, -0.5), "check w₂"),
    ],
)
def test_perceptron_slips_are_named(values, cause):
    reply = turn_for(perceptron(learning_rate=0.5)).answer([1], typed("w1 w2 b", values), 1)
    assert (reply.right, reply.moves) == (False, ())
    assert cause in reply.message


def test_help_grows_with_each_attempt_and_any_way_of_writing_a_number_counts():
    turn = turn_for(perceptron(learning_rate=0.5))
    wrong = typed("w1 w2 b", (7, 7, 7))
    first, second, third = (turn.answer([1], wrong, n).message for n in (1, 2, 3))
    assert first == "Not yet: check w₁, w₂ and b."
    assert turn.answer([1], {"w1": "x+"}, 1).message.startswith("w₁")
    assert "Add rate·y·x" in second
    assert "= (1/2, 1/2)" in third
    assert "1/2" not in first + second
    assert turn.answer([1], {"w1": "0,5", "w2": "sqrt(1/4)", "b": "−1/2"}, 1).moves == (1,)


def test_a_correct_or_held_out_point_is_no_move():
    turn = turn_for(perceptron(blobs(gap=0.3), tested=[5]), (0,))
    correct = next(r for r in turn.model.problem.train if r % 2 == 0 and turn.model.f[r] > 0)
    assert "not misclassified" in turn.answer([correct], {}, 1).message
    assert "trains on" in turn.answer([5], {}, 1).message


@pytest.mark.parametrize("bad", [-1, 0.5, 99, 1e300, math.nan, math.inf])
def test_a_bad_move_ends_the_list(bad):
    assert turn_for(perceptron(blobs(gap=0.1)), (0, bad, 1)).moves == (0,)
    assert turn_for(sgd(blobs()), (1, bad, 1)).moves == (1,)
    assert turn_for(smo(blobs()), (0, 1, 0, bad, 3, 0, 2, 3, 0)).moves == (0, 1, 0)


@pytest.mark.parametrize("moves", [(0, 0, 0), (0, 2, 0), (0, 1), (0, 1, -1), (0, 1, 0.9)])
def test_smo_drops_moves_that_do_not_raise_d(moves):
    assert turn_for(smo(), moves).model.steps == 0


def test_a_run_by_hand_has_at_most_200_moves():
    turn = turn_for(perceptron(([(1, 1), (1, 1)], [1, -1])), (0, 1) * 500)
    assert (turn.model.steps, turn.done, turn.question()["pick"]) == (200, True, 0)
    assert not turn.answer([0], typed("w1 w2 b", (1, 1, 1)), 1).right


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge", "log_loss"])
@pytest.mark.parametrize("size", [2, 8])
def test_sgd_can_be_worked_from_the_numbers_given(loss, size):
    model = sgd(blobs(offset=50), [2], loss=loss, batch_size=size, class_weight={1: 3, -1: 1})
    path = model.estimator.trace_.path()
    for t in range(12):
        turn = turn_for(model, (1,) * t)
        question, total, pullers = turn.question(), 0, []
        numbers = given(question)
        for row in question["batch"]:
            *u, y, c = numbers[f"Point {row + 1}"][:4]
            m = y * (numbers["w"] @ u + numbers["b′"][0])
            pull = {"hinge": m < 1, "squared_hinge": 2 * max(1 - m, 0)}
            strength = pull.get(loss, 1 / (1 + math.exp(m)))
            total = total + c * strength * y * np.array(u)
            pullers += [row] * bool(strength)
        w = numbers["w"] + numbers["Learning rate"] * (total / size - numbers["w"] / numbers["C·n"])
        assert turn.answer(pullers, typed("w1 w2", w), 1).moves == (1,)
        assert turn.answer(pullers, typed("w1 w2", path[t + 1, :2]), 1).right
        assert not turn.answer(pullers, typed("w1 w2", path[t, :2]), 1).right
        assert np.allclose(turn.model.w, path[t, :2])


def test_sgd_slips_are_named():
    model = sgd(SQUARE, learning_rate=0.1, batch_size=4, C=0.25)
    turn, trace = turn_for(model, (1,)), model.estimator.trace_
    w, shrink, pull = turn.model.w, trace.shrink[1, :2], trace.pull[1, :2]
    for values, cause in [(w + pull, "shrink"), (w + 10 * (shrink + pull), "learning rate")]:
        assert cause in turn.answer([0, 1, 2, 3], typed("w1 w2", values), 1).message
    assert "Point 4 pulls too" in turn.answer([0, 1, 2], {}, 1).message


def test_adam_asks_for_the_direction():
    turn = turn_for(sgd(SQUARE, optimizer="adam", batch_size=4))
    assert turn.answer([0, 1, 2, 3], {"d1": "3/2", "d2": "3/2"}, 1).right


@pytest.mark.parametrize(
    "options", [{}, {"kernel": "rbf"}, {"kernel": "poly", "class_weight": {1: 2, -1: 1}}]
)
def test_smos_own_steps_are_right_on_paper(options):
    model, moves = smo(blobs(gap=0.6, offset=3), [1], **options), ()
    for t, places in enumerate(model.trace.pair[:12]):
        turn, (p, q) = turn_for(model, moves), model.problem.train[places[:: (-1) ** t]]
        numbers = given(turn.question([p, q]))
        (y1, a1, C1, E1), (y2, a2, C2, E2), k11, k22, k12 = numbers.values()
        eta = (k11 + k22 - 2 * k12)[0]
        low, high = (a2 - a1, C1 + a2 - a1) if y1 != y2 else (a1 + a2 - C1, a1 + a2)
        alpha = np.clip(a2 + y2 * (E1 - E2) / eta, max(0, low), min(C2, high))
        reply = turn.answer([p, q], typed("eta alpha", (eta, alpha)), 1)
        assert reply.right
        moves += reply.moves
    turn = turn_for(model, moves)
    assert np.array_equal(turn.model.trace.alpha, model.trace.alpha_at(turn.model.steps))
    assert np.array_equal(turn.finished().f, model.f)


def test_a_slide_may_stop_short_and_the_solver_goes_on():
    model = smo()
    turn = turn_for(model)
    slider = turn.question([1, 0])["slider"]
    assert [slider[name] for name in ("rows", "slope", "eta", "high")] == [[0, 1], 2, 13, 1]
    short = turn_for(model, turn.answer([1, 0], {"delta": "0.1"}, 1).moves)
    assert short.model.trace.alpha.tolist() == [0.1, 0.1, 0, 0]
    assert short.model.trace.dual[-1] == pytest.approx(0.2 - 13 * 0.01 / 2)
    assert short.finished().trace.dual[-1] == pytest.approx(model.trace.dual[-1], rel=1e-4)
    assert turn.answer([0, 1], {"delta": "0.154"}, 1).moves == (0, 1, 0)
    assert not any(turn.answer([0, 1], {"delta": d}, 1).right for d in ("0", "-1", "0.9", "2"))


def test_smo_explains_slips_and_stuck_pairs():
    turn = turn_for(smo(C=0.1))
    assert "did not clip" in turn.answer([0, 1], {"eta": "13", "alpha": "2/13"}, 1).message
    assert "direction" in turn.answer([0, 1], {"eta": "13", "alpha": "-2/13"}, 1).message
    assert "cannot raise D" in turn.question([0, 2])["prompt"]
    assert "SMO would take" in turn.answer([0, 2], {}, 3).message


def test_the_fast_solver_and_a_hard_margin_can_be_practised():
    turn = turn_for(smo(C=math.inf, solver="fast"))
    assert turn.solver_steps == smo(C=math.inf).steps > 0
    assert json.loads(json.dumps(turn.question([0, 1]), allow_nan=False))["slider"]["high"] > 0
    assert turn_for(smo(blobs(gap=0.1), C=math.inf), (0, 1, 0)).done


def test_the_stage_replays_only_the_students_steps():
    data = blobs(gap=0.3)
    cases = [(perceptron(data), (3,), perceptron_run), (sgd(data), (1,), sgd_run)]
    for model, move, spec in [*cases, (smo(data, kernel="rbf"), (0, 1, 0), smo_run)]:
        before = model.steps
        for count in (0, 1):
            turn = turn_for(model, move * count)
            assert type(turn.model) is type(model)
            assert (spec(turn.model)["steps"], turn.done) == (count, False)
        assert model.steps == turn.solver_steps == before > 1
