"""SMO takes the same steps however a machine rounds."""

import os
import pickle
import platform
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Gram, Kernel
from svmviz.solvers.kkt import State
from svmviz.solvers.running.lockstep import solve_in_lockstep
from svmviz.solvers.running.runs import record, solve_recorded
from svmviz.solvers.smo import select_pair
from tests.solvers.naive import kernel_matrix, moons

RBF, LINEAR, ONES = Kernel("rbf", gamma=1), Kernel("linear"), np.ones(60)
PROBLEMS = {
    "C": lambda X, y: Dual.of_classes(RBF, X, y, 10),
    "C on a grid": lambda X, y: Dual.of_classes(LINEAR, X.round(1), y, 1),
    "C with copies": lambda X, y: Dual.of_classes(RBF, X[np.arange(60) % 40], y, 10),
    "nu": lambda X, y: Dual.of_nu(RBF, X, y, ONES, 0.3),
    "nu, mirrored": lambda X, y: Dual.of_nu(
        RBF, np.vstack([X[:30], -X[:30]]), np.append(y[:30], -y[:30]), ONES, 0.5
    ),
    "nu, tiny": lambda X, y: Dual.of_nu(LINEAR, X * 1e-6, y, ONES, 0.5),
    "nu, huge": lambda X, y: Dual.of_nu(LINEAR, X * 1e6, y, ONES, 0.5),
    "one class": lambda X, y: Dual.of_one_class(RBF, X, ONES, 0.2),
    "regression": lambda X, y: Dual.of_tube(RBF, X, np.sin(3 * X[:, 0]), 1, 0.1),
    "prices": lambda X, y: Dual.of_tube(RBF, X, 1e8 * np.sin(3 * X[:, 0]), 1e8, 1e7),
}
ELSEWHERE = """
import pickle, sys
from svmviz.solvers.running.runs import solve_recorded
pairs = [solve_recorded(each, 1e-3, 300).pair for each in pickle.load(sys.stdin.buffer)]
pickle.dump(pairs, sys.stdout.buffer)
"""


def run_on(K, problem):
    gram = Gram(K.diagonal(), lambda i: K[i], lambda weights: K @ weights)
    return record(State(problem, gram, problem.start), 1e-3, 10_000, ())


@pytest.mark.parametrize("name", PROBLEMS)
def test_noise_in_the_last_digit_of_the_gram_matrix_changes_no_step(name):
    for seed in range(20):
        problem = PROBLEMS[name](*moons(60, seed))
        K = kernel_matrix(problem.kernel, problem.X, problem.X)
        noise = np.random.RandomState(seed).randint(-1, 2, K.shape) * np.spacing(K)
        plain, noisy = run_on(K, problem), run_on(K + np.triu(noise) + np.triu(noise, 1).T, problem)
        assert plain.status == "converged"
        assert_array_equal(noisy.pair, plain.pair)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names an x86 processor")
@pytest.mark.slow
def test_an_older_processor_takes_the_same_steps():
    problems = [pose(*moons(60, seed)) for pose in PROBLEMS.values() for seed in range(20)]
    older = {
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    }
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=pickle.dumps(problems),
        env=os.environ | older,
        cwd=Path(__file__).parents[2],
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    for problem, pairs in zip(problems, pickle.loads(done.stdout), strict=True):
        assert_array_equal(solve_recorded(problem, 1e-3, 300).pair, pairs)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
@pytest.mark.parametrize(("lead", "pair"), [(1e-10, (0, 2)), (1e-8, (1, 3))])
def test_the_first_point_wins_unless_a_later_one_leads_by_a_billionth(lead, pair, scale):
    problem = Dual.of_classes(LINEAR, np.eye(4), np.array([1.0, 1, -1, -1]), 1)
    problem = replace(problem, p=scale * np.array([1, 1 + lead, 1, 1 + lead]))
    assert select_pair(State(problem, problem.gram(), problem.start)) == pair


def test_a_tolerance_finer_than_a_tie_is_still_reached():
    X, y = moons(60)
    far_from_zero = Dual.of_tube(RBF, X, 1e8 + np.sin(3 * X[:, 0]), 1, 0.1)
    assert solve_recorded(far_from_zero, 1e-3, 10_000).status == "converged"
    assert solve_recorded(PROBLEMS["C"](X, y), 1e-13, 10_000).status == "converged"


@pytest.mark.parametrize("tol", [1e-3, 1e-11])
def test_machines_in_lockstep_break_ties_as_one_alone_does(tol):
    X, rows = moons(60)[0].round(1)[np.arange(60) % 45], np.arange(60)
    K, labels = RBF(X, X), [moons(60, seed)[1] for seed in range(20)]
    together = solve_in_lockstep(K, [(rows, y, ONES) for y in labels], tol, 10_000)
    assert len(together) >= 10
    for m, trace in together:
        alone = solve_recorded(Dual.of_classes(RBF, X, labels[m], 1), tol, 10_000)
        assert_array_equal(trace.pair, alone.pair)
        assert_array_equal(trace.moved_to, alone.moved_to)
