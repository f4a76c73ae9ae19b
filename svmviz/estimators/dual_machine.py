"""A kernel machine that is learned by posing a dual problem to one of the two solvers."""

from typing import Any, ClassVar, Literal

import numpy as np

from svmviz.arrays import Floats
from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.kernel_machine import KernelMachine
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows
from svmviz.solvers.running.runs import solve_recorded
from svmviz.solvers.traces import SMOTrace

Solver = Literal["smo", "fast"]


class DualMachine(KernelMachine):
    _cures: ClassVar = {
        "step_limit": f"{STANDARDISE}, lower C, raise max_steps or use solver='fast'.",
        "not_separable": "No hard margin exists with this kernel: use a finite C.",
        "diverged": f"{STANDARDISE}, lower C, gamma or degree, or mend a kernel that gives NaN.",
    }

    def dual_problems(self, X: Any, y: Any = None, sample_weight: Any = None) -> list[Dual]:
        """What `fit` solved, given its arguments again: a problem for each trace, in order.

        A model does not keep them, since they hold all the data.
        """
        raise NotImplementedError

    def _solve(self, problem: Dual) -> SMOTrace:
        solve = solve_fast if self.solver == "fast" else solve_recorded
        return solve(problem, float(self.tol), int(self.max_steps))

    def _keep_one_machine(self, X: Rows, problem: Dual, trace: SMOTrace) -> None:
        coefficients = (problem.y * trace.alpha).reshape(-1, X.shape[0]).sum(axis=0)
        self._keep_support(X, np.flatnonzero(coefficients), coefficients[None])
        self.n_support_ = np.array([len(self.support_)], np.int32)
        self.intercept_ = trace.b[-1:].copy()
        self._normals = normal(problem, trace)[None]
        self.n_iter_: Any = trace.steps


@np.errstate(over="ignore", invalid="ignore")
def normal(problem: Dual, trace: SMOTrace) -> Floats:
    """w, which is empty unless the kernel is linear."""
    if problem.kernel.name != "linear":
        return np.empty(0)
    return finite(problem.normal(trace.alpha) / trace.scale[-1])
