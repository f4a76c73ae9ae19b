"""The two models that are set by ν: the ν-SVM and the one-class SVM."""

import math
from typing import Any

import numpy as np
from sklearn import svm

from svmviz.arrays import Floats
from svmviz.caching import cached_property
from svmviz.core import settings as s
from svmviz.core.numbers import number
from svmviz.core.setting_kinds import Number, Settings
from svmviz.estimators.nu_svm import NuSVM, largest_nu
from svmviz.estimators.one_class_svm import OneClassSVM
from svmviz.locale import N_, _
from svmviz.models import budget
from svmviz.models.account import Account
from svmviz.models.checks import Ruling
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel, kernel_arguments, resolved
from svmviz.models.model import Advice, Remedies
from svmviz.models.problem import CannotFit, Problem
from svmviz.solvers.separability import is_separable

KERNEL_SAMPLE = 200  # points that show how much a kernel varies
NU = Number(
    name="nu",
    label="ν",
    default=0.3,
    low=0.01,
    high=1.0,
    step=0.01,
    help=N_(
        "At most this share of the points are margin errors, inside the street or on the wrong "
        "side. At least this share are support vectors."
    ),
)


class NuModel(KernelModel):
    """P and D are those of the ν dual, where each α is at most 1 and the margins lie at ±ρ."""

    box, class_weight = 1.0, None

    @property
    def nu(self) -> float:
        return float(self.estimator.nu)

    @property
    def C(self) -> float:
        return 1 / float(self.trace.scale[-1])

    @property
    def total(self) -> float:
        return self.nu * len(self.problem.train)

    def rho(self, of: Fitted) -> float:
        return self.total / (float(np.abs(of.coef if of.coef is not None else 0).sum()) or 1.0)

    def dual(self, of: Fitted) -> float:
        return -of.squared_norm * self.rho(of) * self.rho(of) / 2

    def primal(self, of: Fitted) -> float:
        return self.rho(of) * (
            float(self.slack(of)[self.problem.train].sum()) - self.total
        ) - self.dual(of)

    def peer(self) -> Any:
        # It measures its tolerance before dividing by ρ.
        return svm.NuSVC(nu=self.estimator.nu, **self.peer_arguments() | {"tol": 1e-3 / self.C})

    def levers(self) -> list[str]:
        return [_("a larger ν"), *self.softer()]

    def trouble(self, remedies: Remedies) -> Advice:
        if self.status != "not_separable":
            return super().trouble(remedies)
        return Advice(_("The classes overlap too much to leave a margin at this ν. Raise it."))


class OutlineModel(NuModel):
    @cached_property
    def tolerance(self) -> float:
        [dual] = self.estimator.dual_problems(self.problem.training[0])
        return float(super().tolerance * dual.unit)

    def slack(self, of: Fitted) -> Floats:
        return np.maximum(-of.f, 0)

    def primal(self, of: Fitted) -> float:
        slack = self.slack(of)[self.problem.train].sum()
        return float(of.squared_norm / 2 + slack + self.total * of.b)

    def columns(self) -> list[tuple[str, Any]]:
        return [("f", self.f), ("ξ", self.slack(self)), ("α", self.coef), self.kkt_column()]

    def peer(self) -> Any:
        return svm.OneClassSVM(
            nu=self.estimator.nu, **self.peer_arguments() | {"tol": self.tolerance / 2}
        )

    def measure(self, one: Fitted) -> dict[str, float]:
        """A point within the tolerance of the outline is inside. `predict` has no tolerance."""
        counts = {"outliers": one.f < -self.tolerance, "flagged": one.f < 0}
        outside = {key: rows.sum() for key, rows in counts.items()}
        return {"b": math.nan, "rho": -one.b} | self.objectives(one) | outside

    def account_of(self, one: Fitted) -> Account:
        """Where f is flat, all else is the solver's noise."""
        account = super().account_of(one)
        return account.keeping(["support"]) if self.is_flat else account

    def compare(self, one: Fitted) -> dict[str, float]:
        return {"apart": float(np.abs(one.f - self.f).max())}

    def remark(self) -> Advice | None:
        other_kernel: Remedies = {_("Use the RBF kernel"): {s.KERNEL.name: "rbf"}}
        if self.estimator.nu == 1:
            message = _(
                "At ν = 1 every α is at its bound, so no point holds the outline, and it shrinks "
                "to nothing. Lower ν."
            )
            return Advice(message)
        if self.estimator.kernel == "linear" and self.is_flat and self._surrounds_origin():
            message = _(
                "No outline. The linear kernel can only cut the points off from the origin with a "
                "line, and these surround it."
            )
            return Advice(message, other_kernel)
        if self.estimator.kernel == "linear":
            message = _("No outline. The linear kernel only cuts the points off from the origin.")
            return Advice(message, other_kernel)
        if self.is_flat:
            message = _("No outline: with this kernel, f is as good as 0 everywhere.")
            return Advice(message, {} if self.kernel.name == "rbf" else other_kernel)
        return super().remark()

    def _surrounds_origin(self) -> bool:
        X = self.problem.training[0]
        return not is_separable(np.vstack([X, [0, 0]]), np.append(np.ones(len(X)), -1))

    def obstacle(self) -> Ruling | None:
        if self.estimator.nu < 1:
            return super().obstacle()
        reason = _("Every α is at its bound, so any large enough ρ is optimal. We take the least.")
        return Ruling("none", _("at ν = 1 scikit-learn finds no ρ"), reason)


def _arguments(problem: Problem, settings: Settings) -> dict[str, Any]:
    return {
        name: value
        for name, value in kernel_arguments(settings, problem).items()
        if name != s.C.name
    }


def _affordable(estimator: Any, problem: Problem) -> Any:
    """The start already has ν·n support vectors, so no run can cost less than their f, twice."""
    n, kernel = len(problem.train), resolved(estimator, problem)
    price = n * budget.support_price(kernel, problem.X, n + len(problem.points))
    if estimator.nu * price > budget.WHOLE:
        message = _(
            "With this kernel and so many points, even SMO's starting point is over the page's "
            "budget. Try a smaller ν, a simpler kernel or fewer points."
        )
        raise CannotFit("unusable", message)
    return estimator


def fit_nu(problem: Problem, settings: Settings) -> NuModel:
    # At the limit itself one class has no free α, and scikit-learn's b is not finite.
    most = np.floor(1000 * largest_nu(problem.training[1]) - 1e-6) / 1000
    nu = min(settings[NU], max(float(most), 1e-4))
    model = NuModel.fit(_affordable(NuSVM(nu, **_arguments(problem, settings)), problem), problem)
    if nu == settings[NU]:
        return model
    message = _("These class sizes allow ν only up to {limit}, so this is the fit for ν = {nu}.")
    limit = number(largest_nu(problem.training[1]))
    return model.studied(
        lambda studies, _model: studies.refusing(message.format(limit=limit, nu=nu))
    )


def fit_outline(problem: Problem, settings: Settings, nu: float) -> OutlineModel:
    """f has no margin to set its scale, so where the kernel barely varies it needs more digits."""
    estimator = _affordable(OneClassSVM(nu, **_arguments(problem, settings)), problem)
    sample = problem.training[0][:KERNEL_SAMPLE]
    with np.errstate(over="ignore", invalid="ignore"):
        K = resolved(estimator, problem)(sample, sample)
        spread = max(np.ptp(K), 1e-4 * np.abs(K).max()) if np.ptp(K) else 1
    if spread <= 0.1:
        estimator.tol *= 10.0 ** math.floor(math.log10(max(spread, 1e-100)))
    return OutlineModel.fit(estimator, problem)
