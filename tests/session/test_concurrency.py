"""One visitor's slow work must not hold up another's."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from svmviz import KernelSVM
from tests.visits import visit


@pytest.mark.parametrize("method", ["fit", "decision_function"])
def test_a_large_fit_and_a_small_one_can_be_inside_the_estimator_at_once(method, monkeypatch):
    both_inside, real = threading.Barrier(2, timeout=30), getattr(KernelSVM, method)

    def waiting(*arguments, **named):
        both_inside.wait()
        return real(*arguments, **named)

    monkeypatch.setattr(KernelSVM, method, waiting)
    sessions = [visit("kernel_svm", {"shape": "moons", "size": size}) for size in (20, 2500)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda one: one.result().show.status, sessions)) == ["converged"] * 2
