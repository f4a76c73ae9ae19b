"""Models as the stage replays them."""

import base64
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from svmviz.arrays import Floats
from svmviz.core.points import PointSet, Value
from svmviz.core.tasks import TWO_CLASSES
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.formulas.kernels import FormulaKernel
from svmviz.locale import _
from svmviz.models.account import Account
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Advice, Model
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.problem import Problem, Scaler
from svmviz.models.sgd import SGDModel
from svmviz.models.wide import Machine
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.ties import FLAT, TIE, WIDEST_TIE
from svmviz.solvers.traces import SMOTrace
from svmviz.stage.specs import (
    AccountSpec,
    KernelSpec,
    MarginSpec,
    Packed,
    PerceptronSpec,
    Practice,
    Precision,
    RunSpec,
    SGDSpec,
    SMOSpec,
    Standings,
    StillSpec,
)

PRECISION = Precision(tol=KernelSVM().tol, tie=TIE, widestTie=WIDEST_TIE, flat=FLAT)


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
    own: bool = False  # the line on show is the visitor's, so no verdict may stand beside it
    faults: Mapping[str, str] = field(default_factory=dict)  # by the setting at fault
    overruled: Mapping[str, Value] = field(default_factory=dict)  # what the fit took instead
    placed: Problem | None = None  # the points, on a page where the fit decides where they lie
    standings: Standings | None = None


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


def in_the_plane(lines: Floats) -> Floats:
    """Rows of w and b, as the stage reads them: with a w₂, which is 0 for a single feature."""
    return np.insert(lines, 1, 0, axis=1) if lines.shape[1] == 2 else lines


def finite_or_none(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def kernel_spec(kernel: Kernel) -> KernelSpec:
    return KernelSpec(
        name=kernel.name,
        gamma=kernel.gamma,
        degree=kernel.degree,
        coef0=kernel.coef0,
        params=dict(kernel.params),
    )


def own_spec(own: FormulaKernel) -> KernelSpec:
    return {**kernel_spec(Kernel(own.kind)), "tree": own.tree}


def kernel_of(model: Model) -> KernelSpec:
    if model.own:
        return own_spec(model.own)
    lift = model.problem.lift
    return kernel_spec(Kernel(lift.name) if lift else model.kernel or Kernel("linear"))


def account_spec(account: Account) -> AccountSpec:
    w = None if account.w is None else account.w.tolist()
    return AccountSpec(w=w, figures=dict(account.figures))


def heading(kind: str, model: Model, title: str = "") -> RunSpec:
    return RunSpec(
        kind=kind,
        title=title,
        headline=model.headline(),
        status=model.status,
        steps=model.steps,
        account=account_spec(model.account),
        flat=model.is_usable and model.is_flat,
        noise=model.noise if model.is_usable else 0,
    )


def blank_run(title: str, headline: str) -> RunSpec:
    """Holds the place of a model that is missing from a row of plots."""
    return RunSpec(kind="blank", title=title, headline=headline, status="", steps=0)


def smo_or_blank(model: KernelModel, title: str) -> RunSpec:
    return smo_run(model, title) if model.is_usable else blank_run(title, model.headline())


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
    trace, kernel = model.estimator.trace_, model.kernel
    run: PerceptronSpec = {
        **heading("dual_perceptron" if kernel else "perceptron", model, title),
        "rule": model.rule,
        "rate": trace.learning_rate,
        "point": pack_indices(model.problem.train[trace.point]),
        "path": pack(trace.b if kernel else in_the_plane(trace.path(*model.problem.training))),
        "mistakes": pack_indices(trace.mistakes),
        "bound": finite_or_none(model.bound),
        "hasB": model.estimator.fit_intercept,
    }
    return {**run, "kernel": kernel_spec(kernel)} if kernel else run


def sgd_run(model: SGDModel, title: str = "", with_optimum: bool = True) -> SGDSpec:
    trace, best = model.estimator.trace_, model.optimum
    known = best.status == "converged"
    goal = smo_run(model.by_dual) if model.by_dual else still_run(best)
    goal["headline"], goal["status"] = best.title, best.status
    goal["account"] = account_spec(model.optimum_account)
    return {
        **heading("sgd", model, title),
        "lossName": model.estimator.loss,
        "adam": model.estimator.optimizer == "adam",
        "path": pack(in_the_plane(trace.path())),
        "batch": pack_indices(model.problem.train[trace.batch]),
        "rate": pack(trace.rate),
        "shrink": pack(in_the_plane(trace.shrink)[:, :2]),
        "pull": pack(trace.pull[:, -1]),
        "centre": trace.centre.tolist(),
        "penalty": pack(trace.penalty),
        "loss": pack(trace.loss),
        "lowest": finite_or_none(model.primal(best)) if known else None,
        "optimum": goal if known and with_optimum else None,
    }


def _steps_of(trace: SMOTrace) -> Any:
    return {
        "scale": pack([] if trace.rho is None else trace.scale),
        "start": pack(trace.start),
        "pair": pack_indices(trace.pair),
        "movedTo": pack(trace.moved_to),
        "slope": pack(trace.slope),
        "curvature": pack(trace.curvature),
        "b": pack(trace.b),
        "violation": pack(trace.violation),
        "dual": pack(trace.dual),
        "primal": pack(trace.primal),
    }


def in_margin_view(
    machine: Machine,
    tips: Sequence[str] = (),
    columns: Sequence[str] = (),
    ink: Floats | None = None,
    note: str = "",
) -> Show:
    """`tips` and `ink`, from 0 to 1, are what the pointer shows of each of the machine's rows."""
    train, test = np.flatnonzero(~machine.tested), np.flatnonzero(machine.tested)
    run: MarginSpec = {  # type: ignore[typeddict-item]  # the steps bring the other keys
        **_steps_of(machine.trace),  # type: ignore[typeddict-item]
        "kind": "margin",
        "headline": machine.headline(),
        "status": machine.status,
        "steps": machine.trace.steps,
        "account": account_spec(machine.account),
        "flat": machine.is_flat,
        "kernel": kernel_spec(machine.kernel),
        "valid": machine.kernel.is_valid,
        "C": machine.params["C"],
        "weights": (1, 1),
        "epsilon": 0,
        "tolerance": 2 * PRECISION["tol"],
        "rows": pack_indices(train),
        "signs": pack(machine.y[train]),
        "f": pack(machine.f),
        "bRange": None,
        "kept": pack_indices(machine.kept),
        "heights": pack(machine.heights[:-1], "<f4"),
        "tips": list(tips),
        "columns": list(columns),
    }
    if ink is not None:
        run["ink"] = pack(255 * ink, "u1")
    places, label = np.column_stack([machine.across, machine.f]), (machine.y > 0).astype(np.intp)
    axes, names = (_("widest spread"), "f(x)"), tuple(machine.names)
    points = PointSet(places, label, None, axes, names, split=machine.split)
    # The places need no scaling. This one only tells the stage which figures to mark.
    scaler = Scaler(np.zeros(2), np.ones(2)) if machine.examples.standardised else None
    placed = Problem(points, TWO_CLASSES, train, test, scaler)
    return Show((run,), machine.status, machine.advice(), note=note, placed=placed)


def smo_run(model: KernelModel, title: str = "", kind: str = "smo", epsilon: float = 0) -> SMOSpec:
    trace, (rows, signs), studies = model.trace, model.multipliers, model.studies
    run: SMOSpec = {
        **heading(kind, model, title),  # type: ignore[typeddict-item]  # optional keys follow
        "kernel": kernel_of(model),
        "valid": model.is_valid,
        "C": finite_or_none(model.box),
        "weights": model.class_weights,
        "epsilon": epsilon,
        "tolerance": model.tolerance,
        "rows": pack_indices(rows),
        "signs": pack(signs),
        **_steps_of(trace),  # type: ignore[typeddict-item]
        "f": pack(model.f),
        "bRange": model.b_interval(),
    }
    if model.nu:
        run["nu"] = model.nu
    if model.problem.task.labels == 1 and not model.problem.task.has_target:
        run["classes"] = (-1, 0)
    if studies.platt:
        run["platt"] = studies.platt
    if studies.missed is not None:
        run["missed"] = studies.missed
    if studies.undecided:
        run["undecided"] = len(studies.undecided)
    if studies.ridge:
        coef, b = studies.ridge
        run["ridge"] = {
            **still_run(model, kernel=run["kernel"]),
            "w": None,
            "coef": pack(coef),
            "b": b,
        }
    return run
