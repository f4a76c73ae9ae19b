"""A short Python script that repeats a page's fit, and prints its account."""

import math
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from svmviz.core.numbers import percent
from svmviz.formulas.kernels import FeatureMap, FormulaKernel, formula_kernel
from svmviz.models.account import MEASURES
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Model
from svmviz.models.nu import NuModel, OutlineModel
from svmviz.models.perceptron import DualPerceptronModel, PerceptronModel
from svmviz.models.ranking import RankingModel
from svmviz.models.sgd import SGDModel
from svmviz.models.tube import TubeModel
from svmviz.solvers.kernels import Kernel

HEADER = '''"""Repeats a fit from the svmviz playground, and checks it against scikit-learn.

It needs the svmviz package: run `pip install .` in a clone of its repository.
"""

import numpy as np
import sklearn

import svmviz
'''
# How a script works out each figure of an account. Braces take the parts of `_parts`.
FIGURES = {
    "b": "{b}",
    "rho": "-b",
    "epsilon": "ours.epsilon{unit}",
    "primal": "{primal}",
    "dual": "alpha_y @ y[model.support_] - squared_norm / 2",
    "support": "len(model.support_)",
    "margin": "2 / np.sqrt(squared_norm)",
    "kernel_margin": "2 / np.sqrt(squared_norm)",
    "mistakes": "np.sum(y * f(X) <= {noise})",
    "outliers": "np.sum(f(X) < -{tolerance})",
    "flagged": "np.sum(model.predict(X) < 0)",
    "in_tube": "np.mean(np.abs(y - f(X)) - ours.epsilon <= {tolerance})",
    "ordered": "np.mean(pairs @ w > 0)",
    "train_accuracy": "np.mean(y{seen} * f(X{seen}) > {noise})",
    "validation_accuracy": "np.mean(y_validation * f(X_validation) > {noise})",
    "test_accuracy": "np.mean(y_test * f(X_test) > {noise})",
    "train_rmse": "np.sqrt(np.mean((y - f(X)) ** 2)){unit}",
    "test_rmse": "np.sqrt(np.mean((y_test - f(X_test)) ** 2)){unit}",
}
LOSSES = {
    "hinge": "np.maximum(1 - y * f(X), 0)",
    "squared_hinge": "np.maximum(1 - y * f(X), 0) ** 2",
    "log_loss": "np.logaddexp(0, -y * f(X))",
}
PEER = """
theirs = {theirs}.fit(X, y{extras})
report("scikit-learn", theirs)
"""
FROM_OUR_FIRST_POINT = """
# scikit-learn begins at its first row, so bring our first point there.
X, y = np.roll(X, -ours.first_point, axis=0), np.roll(y, -ours.first_point)"""
BUDGET = """from svmviz.solvers.running.work import allowing

# The page's budget of work ran out. Without this bound, the solver goes on.
with allowing({allowance}):
    {fit}"""


@dataclass(frozen=True)
class Plan:
    """Where one kind of model's script differs from a classifier's."""

    fit: str = "ours = {ours}.fit(X, y{extras})"
    f: str = "f, b = model.decision_function, np.ravel(model.intercept_)[0]"
    figures: Mapping[str, str] = field(default_factory=dict)
    peer: str = PEER  # left out if scikit-learn has no answer
    ending: str = ""


CLASSIFICATION = Plan()
DESCENT = Plan(
    ending="""
if ours.loss == "hinge":  # for the other losses, scikit-learn's line is the exact optimum
    optimum = svmviz.KernelSVM("linear", ours.C, tol=1e-6, solver="fast")
    optimum.set_params(class_weight=ours.class_weight).fit(X, y)
    report("The exact optimum", optimum)
    print("  Support vectors:", len(optimum.support_))
"""
)
REGRESSION = Plan(
    f="f, b = model.predict, model.intercept_[0]",
    figures={
        "primal": "squared_norm / 2 + ours.C * np.maximum(abs(y - f(X)) - ours.epsilon, 0).sum()",
        "dual": FIGURES["dual"] + " - ours.epsilon * np.abs(alpha_y).sum()",
    },
)
NU = Plan(
    f=CLASSIFICATION.f + "\nrho = ours.nu * len(X) / np.abs(model.dual_coef_).sum()",
    figures={
        "primal": f"squared_norm * rho * rho / 2 + rho * ({LOSSES['hinge']} - ours.nu).sum()",
        "dual": "-squared_norm * rho * rho / 2",
    },
)
ONE_CLASS = Plan(
    fit="ours = {ours}.fit(X)",
    figures={
        "primal": "squared_norm / 2 + (np.maximum(-f(X), 0) + ours.nu * b).sum()",
        "dual": "-squared_norm / 2",
    },
    peer=PEER.replace("X, y{extras}", "X"),
)
DUAL_PERCEPTRON = Plan(
    peer="""
# scikit-learn has no dual form, so give it features whose dot products are the kernel's values.
theirs = {theirs}.fit(X, y)
print(f"scikit-learn's train accuracy: {{theirs.score(X, y):.1%}}")
""",
    ending='print("alpha:", ours.alpha_)\n',
)
RANKING = Plan(
    fit="""better, worse = np.nonzero((y[:, None] > y) & (qid[:, None] == qid))
pairs = X[better] - X[worse]
ours = {ours}.fit(X, y, qid)""",
    f="",
    figures={"primal": "squared_norm / 2 + ours.C * np.maximum(1 - pairs @ w, 0).sum()"},
    peer="",
    ending="""
# scikit-learn has no ranking SVM, so give it every pair, each way round at half the price.
theirs = sklearn.svm.LinearSVC(C=ours.C / 2, loss="hinge", fit_intercept=False, max_iter=100_000)
theirs.fit(np.vstack([pairs, -pairs]), np.repeat([1, -1], len(pairs)))
report("scikit-learn", theirs)
""",
)
PLANS: dict[type[Model], Plan] = {
    Model: CLASSIFICATION,
    SGDModel: DESCENT,
    TubeModel: REGRESSION,
    NuModel: NU,
    OutlineModel: ONE_CLASS,
    DualPerceptronModel: DUAL_PERCEPTRON,
    RankingModel: RANKING,
}


def _plan(model: Model) -> Plan:
    return next(PLANS[kind] for kind in type(model).__mro__ if kind in PLANS)


def script(model: Model, reference: Fitted | None = None) -> str:
    """`reference` is scikit-learn's model, if the page has fitted one."""
    plan = _plan(model)
    extras = "".join(f", {name}={value!r}" for name, value in model.fit_arguments.items())
    report = textwrap.indent("\n".join(_report(model)), "    ")
    parts = [
        HEADER,
        *_data(model),
        f"\n\ndef report(name, model):\n{report}\n\n",
        _within_budget(model, plan.fit.format(ours=_call(model.estimator), extras=extras)),
        f'print("status:", ours.status_)\nreport({model.name!r}, ours)\n',
    ]
    theirs = (reference or model.check().reference) if plan.peer else None
    peer = plan.peer.format(theirs=_call(theirs.estimator), extras=extras) if theirs else ""
    if peer and isinstance(model, PerceptronModel) and model.estimator.first_point:
        peer = FROM_OUR_FIRST_POINT + peer
    return "\n".join(parts) + peer + plan.ending + model.studies.source


def _within_budget(model: Model, fit: str) -> str:
    """Where the page's budget ran out, the script has to stop at the same place."""
    if not (isinstance(model, KernelModel) and model.work.ran_out):
        return fit
    limit, per_value, per_support = model.work.limit, model.work.per_value, model.work.per_support
    return BUDGET.format(allowance=f"{limit:.0f}, {per_value}, {per_support}", fit=fit)


def _data(model: Model) -> Iterator[str]:
    """Lines that leave X and y as the solver saw them."""
    problem, points = model.problem, model.problem.points
    # Only literals carry the visitor's names: in a comment, a line break would start code.
    yield f"features = {list(points.features)!r}"
    if points.classes:
        yield f"classes = {list(points.classes)!r}"
    yield _array("X", points.columns.tolist())
    if problem.scaler:
        yield "# Standardised with the training points' own mean and standard deviation."
        yield f"mean = np.array({problem.scaler.mean[: len(points.features)].tolist()})"
        yield f"scale = np.array({problem.scaler.scale[: len(points.features)].tolist()})"
        yield "X = (X - mean) / scale"
    if problem.lift:
        yield f"x1, x2 = X.T\nX = np.column_stack([{problem.lift.source}])"
    if problem.task.has_target:
        yield "X, y = X[:, :1], X[:, 1]"
    elif problem.task.labels > 1:
        yield _array("y", problem.y.astype(int).tolist())
    if "qid" in _plan(model).fit:
        yield _array("qid", [0] * len(points) if points.query is None else points.query.tolist())
    if len(problem.test):
        yield _array("held_out", problem.test.tolist())
        for name, rows in problem.named_parts[1:]:
            is_all = len(rows) == len(problem.test)
            yield from [] if is_all else [_array(name, rows.tolist())]
            yield "X_{0}, y_{0} = X[{1}], y[{1}]".format(name, "held_out" if is_all else name)
        yield "X, y = np.delete(X, held_out, axis=0), np.delete(y, held_out)"
    if len(problem.hidden):
        yield _array("support", np.searchsorted(problem.parts[0][1], problem.train).tolist())
        yield "X_all, y_all, X, y = X, y, X[support], y[support]"


def _report(model: Model) -> Iterator[str]:
    account, parts = model.account, _parts(model)
    yield from filter(None, [_plan(model).f])
    if model.w is not None:
        yield "w = np.ravel(model.coef_)"
    if model.coef is not None:
        yield "alpha_y = model.dual_coef_[0]"
    if model.C:
        by_kernel = "alpha_y @ (f(X)[model.support_] - b)"
        yield f"squared_norm = {by_kernel if model.w is None else 'w @ w'}"
    yield "print(name)"
    if account.w is not None:
        yield f'print("  w:", {parts["w"]})'
    sources = {**FIGURES, **_plan(model).figures}
    for key in filter(sources.__contains__, account.figures):
        measure, source = MEASURES[key], sources[key].format(**parts)
        # A Windows console may have no Greek.
        label = measure.label.replace("ρ", "rho").replace("ε", "epsilon").replace("φ", "phi")
        label += " (standardised)" * account.is_marked(key)
        yield f'print(f"  {label}: {{{source}:{".1%" if measure.write is percent else ".6g"}}}")'


def _parts(model: Model) -> dict[str, Any]:
    problem, (negative, positive) = model.problem, model.class_weights
    loss = LOSSES[model.loss]
    weighted = f"np.where(y > 0, {positive}, {negative}) * " * (model.class_weights != (1, 1))
    primal = f"squared_norm / 2 + ours.C * np.sum({weighted}{loss})"
    if math.inf == model.C:
        primal = "squared_norm / 2 / min(1, np.min(y * f(X))) ** 2"
    w, b, unit, is_line = "w", "b", "", model.account.w is not None
    if problem.scaler and problem.task.has_target:
        w, unit = "w * scale[1] / scale[0]", " * scale[1]"
        b = "b * scale[1] + mean[1]" + f" - ({w})[0] * mean[0]" * is_line
    elif problem.scaler and is_line:
        w, b = "w / scale", "b - (w / scale) @ mean"
    seen = "_all" * bool(len(problem.hidden))
    units = {"w": w, "b": b, "unit": unit}
    return units | {
        "seen": seen,
        "primal": primal,
        "tolerance": model.tolerance,
        "noise": f"{model.noise:.3g}",
    }


def _array(name: str, values: list[Any]) -> str:
    items = ", ".join(str(value).replace(" ", "") for value in values)
    lines = textwrap.fill(
        items, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
    )
    return f"{name} = np.array([\n{lines}\n])"


def _call(model: Any) -> str:
    """The constructor, with the parameters that differ from its defaults."""
    if isinstance(model, Pipeline):
        steps = "".join(f"    {_call(step)},\n" for _name, step in model.steps)
        return f"sklearn.pipeline.make_pipeline(\n{steps})"
    defaults = type(model)().get_params()
    changed = {key: value for key, value in model.get_params().items() if value != defaults[key]}
    arguments = ", ".join(f"{key}={_literal(value)}" for key, value in changed.items())
    package, module, *_rest = type(model).__module__.split(".")
    module = package if package == "svmviz" else f"{package}.{module}"
    return f"{module}.{type(model).__name__}({arguments})"


def _literal(value: Any) -> str:
    if isinstance(value, FeatureMap):
        features = ", ".join(_literal(formula_kernel(f, value.one_feature)) for f in value.names)
        return f"lambda A, B: sum(phi(A, A[:1]) * phi(B, B[:1]).T for phi in [{features}])"
    if isinstance(value, FormulaKernel):
        return f"svmviz.{value!r}"
    if isinstance(value, Kernel):
        return "ours.kernel_"
    return "np.inf" if value == math.inf else repr(value)
