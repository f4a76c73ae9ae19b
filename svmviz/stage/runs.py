"""Models as the stage replays them."""

import base64
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Advice, Model
from svmviz.models.perceptron import PerceptronModel, mistake_bound
from svmviz.models.sgd import SGDModel
from svmviz.solvers.kernels import Kernel
from svmviz.stage.specs import (
    KernelSpec,
    Packed,
    PerceptronSpec,
    Practice,
    RunSpec,
    SGDSpec,
    SMOSpec,
    StillSpec,
)


@dataclass(frozen=True, eq=False)
class Show:
    """Everything that the stage shows besides the points."""

    runs: tuple[RunSpec, ...] = ()
    status: str = "converged"
    advice: Advice | None = None
    model: Model | None = None  # the one that tables and exports describe
    note: str = ""
    practice: Practice | None = None
    concealed: bool = False  # nothing may give away how the run ends


def replay(model: Model, *runs: RunSpec) -> Show:
    return Show(runs, model.status, model.advice(), model)


def replay_smo(model: KernelModel, kind: str = "smo", epsilon: float = 0) -> Show:
    """An overflowed model has no boundary worth drawing."""
    runs = [] if model.status == "diverged" else [smo_run(model, kind=kind, epsilon=epsilon)]
    note = model.kernel.definition.width(model.kernel.gamma)
    return Show(tuple(runs), model.status, model.advice(), model, note)


def pack(values: ArrayLike, dtype: DTypeLike = "<f8") -> Packed:
    return Packed(base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode())


def pack_indices(values: ArrayLike) -> Packed:
    return pack(values, "<u2")


def finite_or_none(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def kernel_spec(kernel: Kernel) -> KernelSpec:
    return KernelSpec(
        name=kernel.name, gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0
    )


def heading(kind: str, model: Model, title: str = "") -> RunSpec:
    status, steps = model.status, model.steps
    return RunSpec(kind=kind, title=title, headline=model.headline(), status=status, steps=steps)


def still_run(one: Fitted, title: str = "", kernel: KernelSpec | None = None) -> StillSpec:
    """A finished model: a hyperplane, or an expansion in `kernel`."""
    flat = kernel is None or kernel["name"] == "linear"
    run: StillSpec = {
        "kind": "still",
        "title": title,
        "headline": one.library,
        "status": "",
        "steps": 0,
        "w": [*one.w.tolist(), 0][:2] if flat and one.w is not None else None,
        "coef": pack([] if one.coef is None else one.coef),
        "b": one.b,
        "margins": one.coef is not None,
    }
    return {**run, "kernel": kernel} if kernel else run


def perceptron_run(model: PerceptronModel, title: str = "") -> PerceptronSpec:
    trace, (X, y) = model.estimator.trace_, model.problem.training
    return {
        **heading("perceptron", model, title),
        "rule": model.estimator.rule,
        "rate": trace.learning_rate,
        "point": pack_indices(model.problem.train[trace.point]),
        "path": pack(trace.path(X, y)),
        "mistakes": pack_indices(trace.mistakes),
        "bound": None if model.status == "not_separable" else finite_or_none(mistake_bound(X, y)),
    }


def sgd_run(model: SGDModel, title: str = "", with_optimum: bool = True) -> SGDSpec:
    trace, best = model.estimator.trace_, model.optimum
    known = best.status == "converged"
    return {
        **heading("sgd", model, title),
        "adam": model.estimator.optimizer == "adam",
        "path": pack(trace.path()),
        "batch": pack_indices(model.problem.train[trace.batch]),
        "rate": pack(trace.rate),
        "shrink": pack(trace.shrink[:, :2]),
        "pull": pack(trace.pull[:, 2]),
        "centre": trace.centre.tolist(),
        "penalty": pack(trace.penalty),
        "loss": pack(trace.loss),
        "lowest": finite_or_none(model.primal(best)) if known else None,
        "optimum": smo_run(best) if known and with_optimum else None,
    }


def smo_run(model: KernelModel, title: str = "", kind: str = "smo", epsilon: float = 0) -> SMOSpec:
    trace, (rows, signs), lift = model.trace, model.multipliers, model.problem.lift
    return {
        **heading(kind, model, title),
        "kernel": kernel_spec(Kernel(lift.name) if lift else model.kernel),
        "valid": model.kernel.is_valid,
        "C": finite_or_none(model.C),
        "epsilon": epsilon,
        "rows": pack_indices(rows),
        "signs": pack(signs),
        "start": pack(trace.start),
        "pair": pack_indices(trace.pair),
        "movedTo": pack(trace.moved_to),
        "slope": pack(trace.slope),
        "curvature": pack(trace.curvature),
        "b": pack(trace.b),
        "violation": pack(trace.violation),
        "dual": pack(trace.dual),
        "primal": pack(trace.primal),
        "f": pack(model.f),
        "bRange": model.b_interval(),
    }
