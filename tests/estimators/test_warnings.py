import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmviz import KernelSVM, KernelSVR, LinearSVM, Perceptron, RankSVM
from svmviz.estimators.base import quietly
from tests.solvers.naive import blobs, moons

pytestmark = pytest.mark.filterwarnings("error")

X, Y = moons()


@pytest.mark.parametrize(
    ("model", "scale", "status", "cure"),
    [
        (Perceptron(), 1, "not_separable", "use LinearSVM or KernelSVM"),
        (Perceptron(), 1e200, "diverged", "StandardScaler"),
        (LinearSVM(max_steps=2, random_state=0), 1, "step_limit", "raise max_steps"),
        (LinearSVM(0.01, learning_rate=100), 1, "diverged", "lower learning_rate"),
        (KernelSVM(max_steps=2), 1, "step_limit", "solver='fast'"),
        (KernelSVM("linear", math.inf), 1, "not_separable", "finite C"),
        (KernelSVM(solver="fast"), 1e200, "diverged", "StandardScaler"),
        (KernelSVR(max_steps=2), 1, "step_limit", "raise max_steps"),
        (RankSVM(max_steps=1), 1, "step_limit", "raise max_steps"),
        (RankSVM(), 1e200, "diverged", "StandardScaler"),
    ],
    ids=str,
)
def test_a_status_other_than_converged_warns_once_with_its_cure(model, scale, status, cure):
    with pytest.warns(
        ConvergenceWarning, match=f"{type(model).__name__} .*{status}.*{cure}"
    ) as seen:
        model.fit(X * scale, Y)
    assert model.status_ == status
    assert [warning.filename for warning in seen] == [__file__]


def test_unscaled_age_and_pay_warn_in_cross_validation_and_the_cure_works():
    points, y = blobs(100, distance=2)
    X, model = points * [8, 25_000] + [40, 80_000], KernelSVM("linear", max_steps=2000)
    with pytest.warns(ConvergenceWarning, match="StandardScaler"):
        cross_val_score(model, X, y)
    assert cross_val_score(make_pipeline(StandardScaler(), model), X, y).mean() > 0.85


def test_many_machines_give_one_warning():
    with pytest.warns(ConvergenceWarning) as seen:
        KernelSVM(max_steps=1).fit(X, np.arange(len(X)) % 4)
    assert len(seen) == 1


def test_a_page_can_fit_quietly_without_silencing_anyone_else():
    with quietly(), ThreadPoolExecutor(1) as other:
        assert Perceptron().fit(X, Y).status_ == "not_separable"
        assert isinstance(other.submit(Perceptron().fit, X, Y).exception(), ConvergenceWarning)
    with pytest.warns(ConvergenceWarning):
        Perceptron().fit(X, Y)
