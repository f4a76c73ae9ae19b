"""The two models that are set by ν: the ν-SVM and the one-class SVM."""

from typing import Any

import numpy as np
from sklearn import svm

from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.numbers import number, percent
from svmviz.core.setting import Number, Settings
from svmviz.estimators.nu_svm import NuSVM, largest_nu
from svmviz.estimators.one_class_svm import OneClassSVM
from svmviz.locale import N_, _
from svmviz.models import script
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel, kernel_arguments
from svmviz.models.model import Advice, Remedies
from svmviz.models.problem import Problem

NU = Number(
    name="nu",
    label="ν",
    default=0.3,
    low=0.01,
    high=1.0,
    step=0.01,
    help=N_(
        "At most this share of the points are errors, and at least this share are support vectors."
    ),
)


class NuModel(KernelModel):
    """P and D are those of the ν dual, where each α is at most 1 and the margins lie at ±ρ."""

    box = 1.0

    @property
    def C(self) -> float:
        return 1 / float(self.trace.scale[-1])

    @property
    def total(self) -> float:
        return float(self.estimator.nu * len(self.problem.train))

    def rho(self, of: Fitted) -> float:
        return self.total / (float(np.abs(of.coef if of.coef is not None else 0).sum()) or 1.0)

    def dual(self, of: Fitted) -> float:
        return -of.squared_norm * self.rho(of) ** 2 / 2

    def primal(self, of: Fitted) -> float:
        return self.rho(of) * (
            float(self.slack(of)[self.problem.train].sum()) - self.total
        ) - self.dual(of)

    def peer(self) -> Any:
        # It measures its tolerance before dividing by ρ.
        return svm.NuSVC(nu=self.estimator.nu, **self.peer_arguments() | {"tol": 1e-3 / self.C})

    def trouble(self, remedies: Remedies) -> Advice:
        if self.status != "not_separable":
            return super().trouble(remedies)
        return Advice(_("The classes overlap too much to leave a margin at this ν. Raise it."))


class OutlineModel(NuModel):
    ending = script.ONE_CLASS

    def slack(self, of: Fitted) -> Floats:
        return np.maximum(-of.f, 0)

    def primal(self, of: Fitted) -> float:
        slack = self.slack(of)[self.problem.train].sum()
        return float(of.squared_norm / 2 + slack + self.total * of.b)

    def columns(self) -> list[tuple[str, Any]]:
        return [("f", self.f), ("ξ", self.slack(self)), ("α", self.coef), self.kkt_column()]

    def peer(self) -> Any:
        return svm.OneClassSVM(nu=self.estimator.nu, **self.peer_arguments())

    def scores(self, one: Fitted) -> dict[str, str]:
        """Points on the outline, to within the solvers' tolerance, are inside."""
        outside = one.f[self.problem.train] < -2 * self.estimator.tol
        return {_("Outliers"): percent(float(outside.mean()))}


def _arguments(problem: Problem, settings: Settings) -> dict[str, Any]:
    return {
        name: value
        for name, value in kernel_arguments(settings, problem).items()
        if name != s.C.name
    }


def fit_nu(problem: Problem, settings: Settings) -> NuModel:
    # At the limit itself one class has no free α, and scikit-learn's b is not finite.
    most = np.floor(1000 * largest_nu(problem.training[1]) - 1e-6) / 1000
    nu = min(settings[NU], max(float(most), 1e-4))
    model = NuModel.fit(NuSVM(nu, **_arguments(problem, settings)), problem)
    if nu == settings[NU]:
        return model
    message = _("These class sizes allow ν only up to {limit}, so this is the fit for ν = {nu}.")
    limit = number(largest_nu(problem.training[1]))
    return model.studied(
        lambda studies, _model: studies.refusing(message.format(limit=limit, nu=nu))
    )


def fit_outline(problem: Problem, settings: Settings, nu: float) -> OutlineModel:
    return OutlineModel.fit(OneClassSVM(nu, **_arguments(problem, settings)), problem)
