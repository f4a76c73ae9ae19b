"""Models pickled by the released commit, and calls written against it, keep working."""

import gzip
import inspect
import json
import pickle
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import svmviz
from svmviz.solvers.running.runs import solve_recorded

FIXTURES = Path(__file__).parents[1] / "fixtures" / "pickles-v1"
CASES = pickle.loads(gzip.decompress((FIXTURES / "models.pickle.gz").read_bytes()))
# The released commit left SMO's ties to rounding, so its pairs are one way of many.
DUALS = [name for name in CASES if name.startswith(("smo", "fast"))]
SIGNATURES = {
    f"{name} in {release}": (name, parameters)
    for release in ("pickles-v1", "4578e99")
    for name, parameters in json.loads(
        (FIXTURES.parent / release / "signatures.json").read_text()
    ).items()
}
TRACE_FIELDS = {
    "PerceptronTrace": "point mistakes w b learning_rate",
    "SGDTrace": "batch rate shrink pull penalty loss objective centre",
    "SMOTrace": "pair moved_to slope curvature b violation dual primal alpha start",
    "RankTrace": "w objective lower_bound violated ordered pairs",
}


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


@pytest.fixture
def model(case):
    return pickle.loads(case["pickle"])


def decisions(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def traces(model):
    return model.trace_ if isinstance(model.trace_, tuple) else (model.trace_,)


def test_it_predicts_as_it_did(case, model):
    X = case["data"][0]
    for loaded in (model, pickle.loads(pickle.dumps(model))):
        assert_allclose(loaded.predict(X), case["predictions"], atol=1e-12)
        assert_allclose(decisions(loaded, X), case["decisions"], atol=1e-12)


def test_it_keeps_its_parameters_and_gains_the_new_defaults(case, model):
    assert repr(model) == repr(clone(model)) == case["repr"]
    assert model.get_params() == type(model)().get_params() | case["parameters"]


def assert_same_steps(new, old):
    assert (new.status, new.steps) == (old.status, old.steps)
    for field in TRACE_FIELDS[type(old).__name__].split():
        assert_allclose(getattr(new, field), getattr(old, field), 1e-7, 1e-9, err_msg=field)


@pytest.mark.parametrize("case", [name for name in CASES if name not in DUALS], indirect=True)
def test_a_refit_takes_the_same_steps(case, model):
    released = traces(model)
    for old, new in zip(released, traces(model.fit(*case["data"])), strict=True):
        assert_same_steps(new, old)


@pytest.mark.parametrize("case", DUALS, indirect=True)
def test_a_refit_of_a_dual_reaches_the_same_optimum(case, model):
    released = traces(model)
    for old, new in zip(released, traces(model.fit(*case["data"])), strict=True):
        assert new.status == old.status
        assert new.dual[-1] == pytest.approx(old.dual[-1], rel=1e-6)
    # Each of the two fits may be off by `tol`.
    assert_allclose(decisions(model, case["data"][0]), case["decisions"], 0, 2 * model.tol)


@pytest.mark.parametrize("case", [name for name in DUALS if "smo" in name], indirect=True)
def test_smo_takes_the_same_steps_on_the_same_pairs(case, model):
    released, problems = traces(model), model.fit(*case["data"]).dual_problems(*case["data"])
    for old, problem in zip(released, problems, strict=True):
        assert_same_steps(solve_recorded(problem, model.tol, 10_000, old.pair.tolist()), old)


def test_its_trace_replays(case, model):
    X, y = case["data"][:2]
    last = traces(model)[-1]
    assert type(last).__name__ in repr(last)
    if isinstance(model, svmviz.Perceptron):
        path = last.path(X, np.where(y == y.max(), 1.0, -1.0))
        assert_allclose(path[-1], [*model.coef_[-1], model.intercept_[-1]])
    elif isinstance(model, svmviz.LinearSVM):
        assert_allclose(last.path()[-1], [*model.coef_[-1], model.intercept_[-1]])
    elif isinstance(model, svmviz.RankSVM):
        assert_array_equal(last.w[last.steps], model.coef_)
    else:
        assert_array_equal(last.alpha_at(last.steps), last.alpha)
        assert_allclose(model.kernel_(X, X).diagonal(), model.kernel_.diagonal(X))
        assert model.kernel_ == clone(model).fit(X, y).kernel_


@pytest.mark.parametrize(("name", "released"), SIGNATURES.values(), ids=SIGNATURES)
def test_released_arguments_keep_their_names_places_and_defaults(name, released):
    parameters = list(inspect.signature(attrgetter(name)(svmviz)).parameters.values())
    now = [f"{p.kind.name} {p.replace(annotation=p.empty)}" for p in parameters]
    for old, new in zip(released, now[: len(released)], strict=True):
        assert new == old or new.startswith(f"{old}=")  # a required one may become optional
    assert all(p.default is not p.empty for p in parameters[len(released) :])
