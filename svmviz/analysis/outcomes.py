"""How a fit ended, in a headline, and what to try when it did not end well."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from svmviz.analysis.fits import Fit
from svmviz.analysis.measures import is_flat
from svmviz.analysis.numbers import excess, percent
from svmviz.core import settings as s
from svmviz.core.points import wants_standardising
from svmviz.core.setting import Value
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.estimators.perceptron import Perceptron
from svmviz.locale import _, ngettext


@dataclass(frozen=True)
class Advice:
    text: str
    remedies: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)  # button: settings


def headline(fit: Fit, optimum: float = math.nan) -> str:
    trace = fit.model.trace_
    steps = trace.steps
    if fit.status == "not_separable":
        return _("Not separable")
    if fit.status == "diverged":
        return _("Diverged")
    if isinstance(fit.model, LinearSVM) and optimum > 0:
        gap = excess(trace.objective[-1], optimum)
        if fit.status == "converged":
            return _("Ends {gap} above the optimum").format(gap=gap)
        return _("Step limit: {gap} above the optimum").format(gap=gap)
    if getattr(fit.model, "solver", "") == "fast":
        if fit.status != "converged":
            return _("Step limit, in the fast solver")
        if not fit.model.kernel_.is_valid:
            return _("Converged, by the fast solver")
        return _("The optimum, by the fast solver")
    if fit.status == "converged":
        message = ngettext("Converged in {steps:,} step", "Converged in {steps:,} steps", steps)
    else:
        message = _("Step limit after {steps:,} steps")
    return message.format(steps=steps)


def advice(fit: Fit) -> Advice | None:
    problem = fit.problem
    if fit.status == "converged":
        return _note_on_success(fit)
    remedies: dict[str, Mapping[str, Value]] = {}
    unscaled = problem.scaler is None and wants_standardising(problem.points.X)
    if unscaled and fit.status != "not_separable":
        remedies[_("Standardise")] = {s.STANDARDISE.name: "on"}
    if isinstance(fit.model, Perceptron):
        return Advice(_perceptron_trouble(fit.status), remedies)
    if isinstance(fit.model, LinearSVM):
        return _sgd_trouble(fit, remedies)
    return _smo_trouble(fit, remedies)


def _note_on_success(fit: Fit) -> Advice | None:
    problem = fit.problem
    if problem.task == "two_classes" and is_flat(fit):
        return Advice(
            _(
                "Here w = 0: the classes cancel out, so there is no boundary to draw. "
                "Move some points apart, or try another kernel or a larger C."
            )
        )
    if len(problem.hidden):
        kept, everything = len(problem.train), len(problem.train) + len(problem.hidden)
        message = _(
            "Fitted again on {kept:,} support vectors out of {everything:,} points: the same "
            "boundary, from a stored model that is {saving} smaller."
        )
        saving = percent(1 - kept / everything)
        return Advice(message.format(kept=kept, everything=everything, saving=saving))
    if _is_out_of_reach(fit):
        message = _(
            "At this scale, each point's kernel barely reaches the next. Standardise, or lower γ."
        )
        return Advice(message, {_("Standardise"): {s.STANDARDISE.name: "on"}})
    return None


def _is_out_of_reach(fit: Fit) -> bool:
    kernel, problem = getattr(fit.model, "kernel_", None), fit.problem
    if not (kernel and kernel.uses_distance) or problem.scaler is not None:
        return False
    span = float(np.ptp(problem.X, axis=0).max())
    return span > 20 and bool(kernel.of(np.square(span / 5)) < 0.01)


def _perceptron_trouble(status: str) -> str:
    if status == "not_separable":
        return _(
            "No line separates these classes, so the perceptron never settles. "
            "Try the soft margin or a kernel."
        )
    if status == "diverged":
        return _("The numbers overflowed. Standardise the data.")
    return _(
        "Step limit. A separating line exists, but the gap is narrow for the size of the data. "
        "Standardise, or move the classes apart."
    )


def _sgd_trouble(fit: Fit, remedies: dict[str, Mapping[str, Value]]) -> Advice:
    constant = fit.model.learning_rate != "auto"
    if constant and fit.model.optimizer == "sgd":
        remedies[_("Use Adam")] = {s.OPTIMIZER.name: "adam"}
    if constant:
        remedies[_("Automatic rate")] = {s.SCHEDULE.name: "auto"}
    if fit.status == "diverged":
        return Advice(_("SGD diverged: the rate is too large for this data."), remedies)
    if constant:
        return Advice(_("This constant rate has not settled by the step limit."), remedies)
    message = _("Step limit. SGD is slow to find a narrow margin: try more steps or a smaller C.")
    return Advice(message, remedies)


def _smo_trouble(fit: Fit, remedies: dict[str, Mapping[str, Value]]) -> Advice:
    if math.inf == fit.model.C:
        remedies[_("Use a soft margin")] = {s.HARD_MARGIN.name: False}
    if fit.status == "not_separable":
        message = _("There is no hard margin: this kernel cannot separate these classes.")
    elif fit.status == "diverged":
        message = _("The numbers overflowed. Standardise, or lower γ, the degree or C.")
    elif fit.model.solver == "smo":
        message = _("Step limit: this is as far as SMO got, and it is not the optimum.")
        remedies[_("Show the optimum")] = {s.FAST.name: True}
    else:
        message = _("Step limit: this is not the optimum. Standardise, or lower C or γ.")
    return Advice(message, remedies)
