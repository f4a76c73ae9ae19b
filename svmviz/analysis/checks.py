"""Our answer beside scikit-learn's: a small table, and a sentence that gives the verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from sklearn import clone
from sklearn.svm import LinearSVR

from svmviz.analysis import measures, references
from svmviz.analysis.fits import Fit
from svmviz.analysis.numbers import duration, excess, number, percent, tidy, vector
from svmviz.analysis.references import attempt, counterpart, gave_up
from svmviz.core.points import stratified_rows
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.estimators.perceptron import Perceptron
from svmviz.locale import _

Row = Mapping[str, str]  # column heading: value


@dataclass(frozen=True)
class Check:
    agrees: bool
    verdict: str
    rows: Mapping[str, Row]  # by the model's name
    reference: Fit | None = None  # the one to draw over ours


def check(ours: Fit) -> Check:
    problem, model = ours.problem, ours.model
    if ours.status == "not_separable" and not isinstance(model, Perceptron):
        return Check(False, _("There is no solution to compare. SVC would never stop here."), {})
    if needs_a_sample(ours):
        return _check_on_a_sample(ours)
    theirs = attempt(counterpart(model, len(problem.train)), problem)
    others = [theirs]
    if theirs is None:
        agrees, verdict = False, overflowed()
    elif isinstance(model, Perceptron):
        agrees, verdict = _judge_perceptron(ours, theirs)
    elif isinstance(model, LinearSVM):
        agrees, verdict = _judge_sgd(ours, theirs)
    else:
        agrees, verdict = _judge_smo(ours, theirs)

    if isinstance(model, LinearSVM):
        others += [references.their_sgd(ours), references.their_linear_svc(problem, model.C)]
        verdict += " " + _("LinearSVC draws another line: it squares the hinge and penalises b.")
    if problem.task == "regression" and model.kernel == "linear":
        others.append(attempt(LinearSVR(C=model.C, epsilon=model.epsilon, random_state=0), problem))
        verdict += " " + _("LinearSVR differs a little, because it also penalises b.")
    C = getattr(model, "C", math.nan)
    rows = {name_of(fit): describe(fit, C, ours) for fit in (ours, *others) if fit is not None}
    return Check(agrees, verdict, rows, theirs)


def check_each(fits: Mapping[str, Fit]) -> Check:
    """Several kernels at once, by their titles. Those that disagree give their reasons."""
    checks = {title: check(fit) for title, fit in fits.items()}
    reasons = [f"{title}: {found.verdict}" for title, found in checks.items() if not found.agrees]
    rows = {
        f"{title}, {name}": {heading: cell for heading, cell in row.items() if heading != "w"}
        for title, found in checks.items()
        for name, row in found.rows.items()
    }
    return Check(
        not reasons, " ".join(reasons) or _("Every kernel agrees with scikit-learn."), rows
    )


def overflowed() -> str:
    return _("scikit-learn's numbers overflowed. Standardise, or lower γ or the degree.")


def name_of(fit: Fit) -> str:
    library = "svmviz" if hasattr(fit.model, "trace_") else "scikit-learn"
    return f"{library} {type(fit.model).__name__}"


def describe(fit: Fit, C: float, ours: Fit) -> Row:
    """One model's figures. `C` is the price of slack at which its objective is measured."""
    problem = fit.problem
    row = {"w": "–" if fit.w is None else vector(fit.w), "b": tidy(fit.b)}
    if C > 0:
        if problem.task != "regression":
            row[_("Margin")] = number(measures.margin(fit))
        row[_("Primal P")] = number(measures.primal(fit, C), 5)
        if ours.coef is not None:
            row[_("Dual D")] = number(measures.dual(fit), 5)
        row[_("Support vectors")] = "–" if fit.coef is None else f"{np.count_nonzero(fit.coef):,}"
    if problem.task == "regression":
        errors = (fit.f - problem.y) * (problem.scaler.scale[1] if problem.scaler else 1)
        for heading, rows in ((_("Train RMSE"), problem.train), (_("Test RMSE"), problem.test)):
            if len(rows):
                row[heading] = number(math.sqrt(np.mean(errors[rows] ** 2)))
        row[_("Largest difference")] = tidy(float(np.abs(fit.f - ours.f).max()), 2)
    else:
        row |= accuracies(fit) | agreement(fit, ours)
    return row | {_("Time"): duration(fit.seconds)}


def accuracies(fit: Fit) -> dict[str, str]:
    parts = ((_("Train accuracy"), fit.problem.train), (_("Test accuracy"), fit.problem.test))
    return {name: percent(measures.accuracy(fit, rows)) for name, rows in parts if len(rows)}


def agreement(fit: Fit, ours: Fit) -> dict[str, str]:
    same = float(np.mean(fit.predicted == ours.predicted))
    return {_("Same predictions"): "–" if fit is ours else percent(same)}


def needs_a_sample(ours: Fit) -> bool:
    laplacian = getattr(ours.model, "kernel", "") == "laplacian"
    return laplacian and len(ours.problem.train) > references.CALLABLE_KERNEL_POINTS


def sample_note() -> str:
    return _(
        "scikit-learn needs the whole kernel matrix for this kernel, so both were fitted again "
        "on a sample of {size:,} points."
    ).format(size=references.CALLABLE_KERNEL_POINTS)


def _check_on_a_sample(ours: Fit) -> Check:
    problem = ours.problem
    rows = stratified_rows(problem.points.label[problem.train], references.CALLABLE_KERNEL_POINTS)
    result = check(Fit.of(clone(ours.model), problem.only(problem.train[rows])))
    return Check(result.agrees, f"{result.verdict} {sample_note()}", result.rows)


def _judge_perceptron(ours: Fit, theirs: Fit) -> tuple[bool, str]:
    if ours.status == "not_separable":
        return False, _("No line separates these points, so each stops wherever its steps run out.")
    if ours.status != "converged":
        return False, _("Ours stopped before it found a separating line, so the two may differ.")
    if np.allclose(ours.f, theirs.f, rtol=1e-9, atol=1e-9 * np.abs(ours.f).max()):
        return True, _("Agrees with scikit-learn, weight for weight.")
    if measures.accuracy(theirs, theirs.problem.train) < 1:
        return False, _("Ours separates the points. scikit-learn ran out of passes first.")
    return True, _(
        "Both separate the points. The lines differ because scikit-learn takes the mistakes in "
        "order, and a perceptron stops at the first line that works."
    )


def _judge_sgd(ours: Fit, theirs: Fit) -> tuple[bool, str]:
    if gave_up(theirs):
        return False, _their_limit()
    if ours.status == "diverged":
        return False, _("Ours diverged, so it is nowhere near SVC's optimum.")
    objective, best = (measures.primal(fit, ours.model.C) for fit in (ours, theirs))
    gap = excess(objective, best)
    if objective <= 1.01 * best:
        message = _("Agrees with scikit-learn: our objective is {gap} above SVC's optimum.")
        return True, message.format(gap=gap)
    message = _("Our objective is {gap} above SVC's optimum, because SGD has not settled.")
    return False, message.format(gap=gap)


def _judge_smo(ours: Fit, theirs: Fit) -> tuple[bool, str]:
    if ours.status != "converged":
        return False, _("Ours stopped before the optimum, so the two differ.")
    if gave_up(theirs):
        return False, _their_limit()
    ours_dual, their_dual = measures.dual(ours), measures.dual(theirs)
    difference = abs(ours_dual - their_dual) / max(abs(their_dual), 1e-300)
    if difference <= 1e-4:
        message = _("Agrees with scikit-learn: the dual objectives match to four digits or more.")
        if len(ours.model.support_) != len(theirs.model.support_):
            message += " " + _("The support vectors differ, since several α are equally good.")
        return True, message
    if not ours.model.kernel_.is_valid:
        return False, _(
            "This kernel is not positive semi-definite, so two correct solvers may stop at "
            "different points."
        )
    message = _(
        "The dual objectives differ by {gap}, and the higher is the better. Both solvers stop at "
        "a tolerance, and scikit-learn keeps kernel values in single precision."
    )
    return False, message.format(gap=f"{number(100 * difference, 2)}%")


def _their_limit() -> str:
    return _(
        "scikit-learn reached its step limit, so its figures are not the optimum. "
        "Standardising or a smaller C would help it."
    )
