"""Small seeded problems that come out in tidy fractions.

Classes share these by their seeds, so what a released generator draws and accepts never changes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats
from svmviz.core.points import PointSet, Value
from svmviz.practice.numbers import as_fraction
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.kkt import State
from svmviz.solvers.losses import LOSSES
from svmviz.solvers.perceptron import perceptron
from svmviz.solvers.running.descents import descend
from svmviz.solvers.running.runs import solve_recorded
from svmviz.solvers.smo import take_step

SGD_STEPS = 4  # on paper. Each step doubles the denominators
SMO_STEPS, PERCEPTRON_STEPS = 4, 6  # at most
UNWEIGHTED: dict[str, Value] = {"weight": 1.0, "balanced": False}
Draft = tuple[Floats, Floats, dict[str, Value]] | None  # X, y and settings, unless it is untidy
Drafter = Callable[[np.random.RandomState, int], Draft]


@dataclass(frozen=True)
class Exercise:
    page: str
    seed: int
    points: PointSet
    settings: dict[str, Value]  # all that its page's fit reads, by their names in a scene

    def is_posed_by(self, points: PointSet, settings: Mapping[str, Value]) -> bool:
        """A run that goes on past the sheet's last step still starts with the sheet's."""
        ours = self.points
        same = np.array_equal(points.X, ours.X) and np.array_equal(points.label, ours.label)
        asked = {name: value for name, value in self.settings.items() if name != "sgd_steps"}
        return same and all(settings.get(name) == value for name, value in asked.items())


def draw(drafter: Drafter, page: str, seed: int) -> Exercise:
    rng = np.random.RandomState(seed)
    while (draft := drafter(rng, seed)) is None:
        pass
    X, y, settings = draft
    points = PointSet(X, (y > 0).astype(np.intp))
    return Exercise(page, seed, points, settings | {"standardise": "off", "test_share": 0.0})


def grid_points(rng: np.random.RandomState, count: int, reach: int) -> Floats:
    side = 2 * reach + 1
    cells = rng.permutation(side * side)[:count]
    return np.column_stack(np.divmod(cells, side)).astype(np.float64) - reach


def draft_perceptron(rng: np.random.RandomState, seed: int) -> Draft:
    X, line = grid_points(rng, 5, 3), rng.randint(-2, 3, 3)
    y = np.sign(X @ line[:2] + line[2])
    if not y.all() or abs(y.sum()) > 1:
        return None
    trace = perceptron(X, y, "cyclic", 1.0, PERCEPTRON_STEPS, rng, False, np.zeros(3), True)
    if trace.status != "converged" or trace.steps < 3:
        return None
    rule: dict[str, Value] = {"perceptron_form": "primal", "rule": "cyclic", "perceptron_rate": 1.0}
    start = {"through_origin": False, "start_w1": 0.0, "start_w2": 0.0, "start_b": 0.0}
    return X, y, rule | start | {"first_point": 1}


def draft_sgd(rng: np.random.RandomState, seed: int) -> Draft:
    X, y = grid_points(rng, 4, 3), rng.permutation([1.0, 1.0, -1.0, -1.0])
    X[-1] = 0 - X[:-1].sum(axis=0)  # the mean is the origin, so centring changes nothing
    if np.abs(X).max() > 3 or len(np.unique(X, axis=0)) < 4:
        return None
    batches = np.random.RandomState(seed)
    trace = descend(X, y, 0.5, np.ones(4), LOSSES["hinge"], "sgd", 1.0, 2, SGD_STEPS, batches, 0)[0]
    steps = zip(trace.batch, trace.path(), strict=False)
    margins = np.array([y[batch] * (X[batch] @ wb[:2] + wb[2]) for batch, wb in steps])
    pullers = (margins < 1).sum(axis=1)
    if (margins == 1).any() or 1 not in pullers or trace.objective[-1] >= trace.objective[0]:
        return None
    rate: dict[str, Value] = {"optimizer": "sgd", "schedule": "constant", "rate": 1.0}
    run = {"batch_size": 2, "sgd_steps": SGD_STEPS, "solver_seed": seed}
    return X, y, {"C": 0.5, "loss": "hinge", **UNWEIGHTED, **rate, **run}


def sheet_pairs(problem: Dual) -> list[tuple[int, int]]:
    """The pairs that a sheet prescribes: SMO's, except that the last digit breaks a tie.

    They decide which drafts are tidy, so they must not follow the solver's rule. Small whole
    coordinates make the kernel exact, and so these are the same on every machine.
    """
    centred = problem.centred()[0]
    K, pairs = centred.gram(), list[tuple[int, int]]()
    state = State(centred, K, centred.start)
    while state.violation >= 1e-3 and len(pairs) < SMO_STEPS:
        I_up, I_low, E = state.breach.I_up, state.breach.I_low, state.errors
        i = I_up.item(E[I_up].argmin())
        curvatures = np.maximum(K.diagonal + K.diagonal[i] - 2 * K.column(i), 1e-300)
        j = I_low.item(((E - E[i]) / np.sqrt(curvatures))[I_low].argmax())
        pairs.append(take_step(state, i, j)[:2])
    return pairs


def draft_smo(rng: np.random.RandomState, seed: int) -> Draft:
    kernel = Kernel("poly", 1.0, 2, 1.0) if seed % 2 else Kernel("linear")
    X, y = grid_points(rng, 4, 1 if seed % 2 else 2), rng.permutation([1.0, 1.0, -1.0, -1.0])
    C = (0.25, 0.5, 1.0, 2.0)[rng.randint(4)]
    problem = Dual.of_classes(kernel, X, y, C)
    trace = solve_recorded(problem, 1e-3, SMO_STEPS, sheet_pairs(problem))
    if trace.steps < 2 or trace.violation[-1] > 1e-12 or not (trace.alpha % C).any():
        return None  # too short, unfinished, or with no free α to fix b
    if kernel.name == "linear" and np.abs((trace.alpha * y) @ X).max() < 1e-9:
        return None
    small = all(as_fraction(value, 16) is not None for value in [*trace.moved_to.flat, *trace.b])
    sums = [*trace.slope, *trace.dual, *(trace.slope / trace.curvature)]
    if not small or any(as_fraction(value, 32) is None for value in sums):
        return None
    shape: dict[str, Value] = {"gamma": 1.0, "degree": 2, "coef0": 1.0} if seed % 2 else {}
    off = ("hard_margin", "fast", "support_only", "probabilities", "leave_one_out")
    plain: dict[str, Value] = {"margin_by": "C", **UNWEIGHTED, **dict.fromkeys(off, False)}
    return X, y, {"kernel": kernel.name, "C": C, **shape, **plain}
