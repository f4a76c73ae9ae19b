import math

import pytest
from sklearn.utils import estimator_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmviz import (
    KernelPerceptron,
    KernelSVM,
    KernelSVR,
    LinearSVM,
    NuSVM,
    OneClassSVM,
    Perceptron,
    RankSVM,
)
from tests.solvers.naive import blobs

EQUIVALENCE = [f"check_sample_weight_equivalence_on_{kind}_data" for kind in ("dense", "sparse")]


def beyond_the_defaults(estimator):
    """A weight must act as copies of a row to 7 digits, which the next test sets them up for."""
    if isinstance(estimator, KernelSVM | KernelSVR | NuSVM | OneClassSVM):
        return dict.fromkeys(EQUIVALENCE, "As in SVC, tol is 1e-3 and gamma ignores weights.")
    if getattr(estimator, "loss", None) == "squared_hinge":
        return dict.fromkeys(EQUIVALENCE, "The automatic rate allows for the heaviest row.")
    return {}


@parametrize_with_checks(
    [
        Perceptron(max_steps=200),
        KernelPerceptron(),
        KernelPerceptron("rbf", max_steps=200),
        LinearSVM(max_steps=100),
        LinearSVM(max_steps=100, loss="squared_hinge"),
        LinearSVM(max_steps=100, loss="log_loss"),
        KernelSVM(),
        KernelSVM("linear", solver="fast"),
        KernelSVM("precomputed", max_steps=2000),
        KernelSVR(),
        KernelSVR("precomputed", max_steps=2000),
        NuSVM(max_steps=2000),
        OneClassSVM(),
        RankSVM(),
    ],
    expected_failed_checks=beyond_the_defaults,
)
@pytest.mark.slow
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("check", EQUIVALENCE)
@pytest.mark.parametrize(
    "estimator",
    [
        *(each(gamma=0.3, tol=1e-12) for each in (KernelSVM, KernelSVR, OneClassSVM)),
        KernelSVM("linear", tol=1e-12, solver="fast"),
        NuSVM(0.2, gamma=0.3, tol=1e-12),
        LinearSVM(loss="squared_hinge", learning_rate=0.05, max_steps=100),
    ],
    ids=repr,
)
def test_a_weight_acts_as_copies_of_its_row(estimator, check):
    if isinstance(estimator, OneClassSVM):
        # Free support vectors lie on the outline, where rounding decides the side.
        estimator = ScoresAlone(**estimator.get_params())
    getattr(estimator_checks, check)(type(estimator).__name__, estimator)


class ScoresAlone(OneClassSVM):
    def predict(self, X):
        return self.score_samples(X)


@pytest.mark.parametrize(
    ("estimator", "name", "value"),
    [
        (Perceptron, "rule", "best"),
        (Perceptron, "learning_rate", 0),
        (Perceptron, "max_steps", 2.5),
        (LinearSVM, "C", math.inf),
        (LinearSVM, "optimizer", None),
        (LinearSVM, "learning_rate", "fast"),
        (LinearSVM, "batch_size", 0),
        (KernelSVM, "kernel", "gaussian"),
        (KernelSVM, "C", math.nan),
        (KernelSVM, "C", -math.inf),
        (KernelSVM, "gamma", -1),
        (KernelSVM, "degree", -1),
        (KernelSVM, "coef0", "1"),
        (KernelSVM, "tol", 0),
        (KernelSVM, "solver", "libsvm"),
        (KernelSVR, "epsilon", -0.1),
        (RankSVM, "C", 0),
        (Perceptron, "pocket", "yes"),
        (Perceptron, "fit_intercept", 0),
        (LinearSVM, "loss", "log"),
        (KernelSVM, "class_weight", "auto"),
        (KernelPerceptron, "learning_rate", -1),
        (NuSVM, "nu", 0),
        (OneClassSVM, "nu", 1.5),
    ],
)
def test_a_bad_parameter_is_named(estimator, name, value):
    with pytest.raises(ValueError, match=f"{estimator.__name__}'s {name} must be .* not {value!r}"):
        estimator(**{name: value}).fit(*blobs())
