"""A short Python script that repeats a page's fit, with svmviz and with scikit-learn."""

import math
import textwrap
from typing import TYPE_CHECKING, Any

from svmviz.solvers.formula import FeatureMap, FormulaKernel
from svmviz.solvers.kernels import Kernel

if TYPE_CHECKING:
    from svmviz.models.model import Model

HEADER = '''"""Repeats a fit from the svmviz playground, and checks it against scikit-learn.

It needs the svmviz package: run `pip install .` in a clone of its repository.
"""

import numpy as np
import sklearn.linear_model
import sklearn.svm
from sklearn.preprocessing import StandardScaler

import svmviz
'''
CLASSIFICATION = """
ours = {ours}.fit(X, y{extras})
theirs = {theirs}.fit(X, y{extras})

print("status:", ours.status_)
print("b:", ours.intercept_, "against", theirs.intercept_)
print("accuracy:", ours.score(X, y), "against", theirs.score(X, y))
print("same predictions:", np.mean(ours.predict(X) == theirs.predict(X)))
"""
REGRESSION = """
ours = {ours}.fit(X, y)
theirs = {theirs}.fit(X, y)

print("status:", ours.status_)
print("b:", ours.intercept_, "against", theirs.intercept_)
print("largest difference:", np.abs(ours.predict(X) - theirs.predict(X)).max())
"""
ONE_CLASS = """
ours = {ours}.fit(X)
theirs = {theirs}.fit(X)

print("status:", ours.status_)
print("rho:", ours.offset_, "against", theirs.offset_)
print("largest difference:", np.abs(ours.decision_function(X) - theirs.decision_function(X)).max())
"""
DUAL_PERCEPTRON = """
ours = {ours}.fit(X, y)

# scikit-learn has no dual form, so give it features whose dot products are the kernel's values.
values, vectors = np.linalg.eigh(ours.kernel_(X, X))
lifted = vectors * np.sqrt(values.clip(0))
theirs = sklearn.linear_model.Perceptron(fit_intercept=ours.fit_intercept, shuffle=False, tol=None)
theirs.fit(lifted, y)

print("status:", ours.status_)
print("alpha:", ours.alpha_, "b:", ours.intercept_)
print("accuracy:", ours.score(X, y), "against", theirs.score(lifted, y))
"""
RANKING = """
ours = {ours}.fit(X, y, qid)
# scikit-learn has no ranking SVM, so give it every pair, each way round at half the price.
better, worse = np.nonzero((y[:, None] > y) & (qid[:, None] == qid))
pairs = np.vstack([X[better] - X[worse], X[worse] - X[better]])
theirs = sklearn.svm.LinearSVC(C=ours.C / 2, loss="hinge", fit_intercept=False, max_iter=100_000)
theirs.fit(pairs, np.repeat([1, -1], len(better)))

print("status:", ours.status_)
print("w:", ours.coef_, "against", theirs.coef_[0])
print("pairs in order:", ours.score(X, y, qid))
"""


def script(model: "Model") -> str:
    ending = model.ending
    problem, points = model.problem, model.problem.points.rows(model.problem.train)
    # Only literals carry the visitor's names: in a comment, a line break would start code.
    parts = [HEADER, f"features = {list(points.features)!r}"]
    if points.classes:
        parts.append(f"classes = {list(points.classes)!r}")
    parts.append(_array("X", points.X.tolist()))
    if problem.scaler and len(problem.hidden):
        mean, scale = problem.scaler.mean.tolist(), problem.scaler.scale.tolist()
        parts.append(
            f"X = (X - {mean}) / {scale}  # standardised as before the others were dropped"
        )
    elif problem.scaler:
        parts.append("X = StandardScaler().fit_transform(X)")
    if problem.lift:
        parts.append(f"x1, x2 = X.T\nX = np.column_stack([{problem.lift.source}])")
    if problem.task.has_target:
        parts.append("X, y = X[:, :1], X[:, 1]")
    elif problem.task.labels > 1:
        parts.append(_array("y", problem.training[1].astype(int).tolist()))
    if "qid" in ending:
        parts.append(
            _array("qid", [0] * len(points) if points.query is None else points.query.tolist())
        )
    theirs = _call(model.peer()) if "{theirs}" in ending else ""
    extras = "".join(f", {name}={value!r}" for name, value in model.fit_arguments.items())
    parts.append(
        ending.format(ours=_call(model.estimator), theirs=theirs, extras=extras)
        + model.studies.source
    )
    text = "\n".join(parts)
    unused = [name for name in ("StandardScaler", "sklearn.linear_model") if text.count(name) == 1]
    return "".join(
        line for line in text.splitlines(True) if not line.rstrip().endswith(tuple(unused))
    )


def _array(name: str, values: list[Any]) -> str:
    items = ", ".join(str(value).replace(" ", "") for value in values)
    lines = textwrap.fill(
        items, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
    )
    return f"{name} = np.array([\n{lines}\n])"


def _call(model: Any) -> str:
    """The constructor, with the parameters that differ from its defaults."""
    defaults = type(model)().get_params()
    changed = {key: value for key, value in model.get_params().items() if value != defaults[key]}
    arguments = ", ".join(f"{key}={_literal(value)}" for key, value in changed.items())
    package, module, *_rest = type(model).__module__.split(".")
    module = package if package == "svmviz" else f"{package}.{module}"
    return f"{module}.{type(model).__name__}({arguments})"


def _literal(value: Any) -> str:
    if isinstance(value, FeatureMap):
        phi = "np.hstack([svmviz.formula_kernel(one)({0}, {0}[:1]) for one in {1!r}])"
        return f"lambda A, B: {phi.format('A', value.names)} @ {phi.format('B', value.names)}.T"
    if isinstance(value, FormulaKernel):
        return f"svmviz.formula_kernel({value.text!r})"
    if isinstance(value, Kernel):
        return "ours.kernel_"
    return "np.inf" if value == math.inf else repr(value)
