"""What the two estimators that are set by ν share."""

from typing import ClassVar

from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.dual_machine import DualMachine, Solver
from svmviz.estimators.kernel_machine import Gamma, KernelChoice, KernelParams


class NuMachine(DualMachine):
    _cures: ClassVar = {
        "step_limit": f"{STANDARDISE}, or raise nu or max_steps.",
        "not_separable": "The classes overlap too much to leave a margin at this nu: raise it.",
        "diverged": f"{STANDARDISE}, lower gamma or degree, or mend a kernel that gives NaN.",
    }

    def __init__(
        self,
        nu: float = 0.5,
        kernel: KernelChoice = "rbf",
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_steps: int = 100_000,
        solver: Solver = "smo",
        kernel_params: KernelParams = None,
    ) -> None:
        self.nu = nu
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tol = tol
        self.max_steps = max_steps
        self.solver = solver
        self.kernel_params = kernel_params
