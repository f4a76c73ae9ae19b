"""SMO by hand. A move is two rows and a length δ, where 0 stands for the whole step."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.caching import cached_property
from svmviz.estimators.dual_machine import normal
from svmviz.locale import _
from svmviz.models import budget
from svmviz.models.kernel import KernelModel
from svmviz.practice.numbers import (
    Notation,
    enough_digits,
    indexed,
    joined,
    read,
    tolerance_for,
    written,
)
from svmviz.practice.turn import MAX_MOVES, Field, Reply, Step, Turn, point_name
from svmviz.solvers.dual import Dual
from svmviz.solvers.kkt import State
from svmviz.solvers.running.runs import chosen_step, solve_recorded
from svmviz.solvers.running.work import allowing
from svmviz.solvers.smo import clip, compute_b, select_pair, solve_one_variable

WHOLE_STEP = 0
FEWEST_MOVES = 5
FLAT = 1e-12  # a slope this small is rounding
NEAR_THE_TOP = 0.01  # of the whole step: a slider cannot land on the top exactly


@dataclass(frozen=True)
class Segment:
    """A pair's line through the box, pointing uphill: αᵢ gains yᵢ·δ, and αⱼ loses yⱼ·δ."""

    i: int
    j: int
    slope: float
    eta: float
    low: float
    high: float
    top: float

    @classmethod
    def of(cls, state: State, i: int, j: int) -> "Segment":
        i, j = sorted((i, j), key=state.errors.item)
        slope, K = state.errors.item(j) - state.errors.item(i), state.K
        eta = K.diagonal.item(j) + K.diagonal.item(i) - 2 * K.column(i).item(j)
        top = clip(state, i, j, solve_one_variable(slope, eta))
        low, high = -clip(state, j, i, math.inf), clip(state, i, j, math.inf)
        return cls(i, j, slope, eta, low, high, top)

    def gain(self, delta: float) -> float:
        return delta * (self.slope - self.eta * delta / 2)

    def allows(self, delta: float) -> bool:
        return 0 < delta <= self.high and self.gain(delta) > 0

    @property
    def obstacle(self) -> str:
        if self.slope < FLAT and self.eta >= 0:
            return _("This pair cannot raise D: its errors are equal, so it is at its top already.")
        if self.top == 0:
            return _("This pair cannot raise D: uphill, one of its α would leave the box at once.")
        if math.isinf(self.top):
            return _("Along this pair D rises without limit, so there is no step to take.")
        return ""


class SMOTurn(Turn[KernelModel]):
    picks, move_size = 2, 3

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, solved: KernelModel, moves: Sequence[float] = ()) -> None:
        super().__init__(solved)
        self._dual: Dual = solved.estimator.dual_problems(self._X, self._y)[0]
        centred = self._dual.centred()[0]
        self._state = State(centred, centred.gram(), centred.start)
        self._chosen: list[tuple[int, int, float]] = []
        for first, second, delta in self._split(moves):
            places = [self._place[row] for row in {first, second} if row in self._place]
            if self._is_over() or len(places) != 2:
                break
            segment = Segment.of(self._state, self._place[first], self._place[second])
            if segment.obstacle or not (delta == WHOLE_STEP or segment.allows(delta)):
                break
            self._chosen.append((segment.i, segment.j, delta))
            chosen_step(self._state, *self._chosen[-1])
        self.moves = tuple(moves[: 3 * len(self._chosen)])
        self.model = self._run(self._chosen, len(self._chosen))

    @property
    def most_moves(self) -> int:
        """Each view replays the moves, at two columns of the kernel matrix each, and f as well."""
        price = 8 * self._solved.work.per_support
        return int(np.clip(budget.MOVES * budget.WHOLE // max(price, 1), FEWEST_MOVES, MAX_MOVES))

    @cached_property
    def solver_steps(self) -> int:
        ours = self._solved.estimator  # the fast solver records no steps to count
        return (self._solved if ours.solver == "smo" else self._run([], ours.max_steps)).steps

    def finished(self) -> KernelModel:
        return self._run(self._chosen, max(self._solved.estimator.max_steps, len(self._chosen)))

    def step(self, places: list[int]) -> Step:
        state, rows = self._state, self._rows
        hint = _("Try a point that breaks its KKT condition, with one whose error differs widely.")
        first, second = (rows[i] + 1 for i in select_pair(state))
        advice = _("SMO would take points {first} and {second}.").format(first=first, second=second)
        if len(places) != 2:
            return Step(_("Pick any two points."), hint, advice)
        segment = Segment.of(state, *places)
        if segment.obstacle:
            return Step(segment.obstacle + " " + _("Pick another pair."), hint, advice)

        # As in Platt's paper: solve for the second α, and clip it to its ends L and H.
        y, alpha, bounds = self._y[places], state.alpha[places], self._dual.C[places]
        E = state.errors[places] + compute_b(state)
        K = self._dual.kernel(self._X[places], self._X[places])
        way = y[1] if places[1] == segment.i else -y[1]
        eta, new = segment.eta, alpha[1] + way * segment.top
        ends = np.sort(alpha[1] + way * np.array([segment.low, segment.high]))
        free = alpha[1] + way * solve_one_variable(segment.slope, eta)

        def rule(alpha: Floats, E: Floats, K: Floats, C: Floats) -> Floats:
            eta = K[0, 0] + K[1, 1] - 2 * K[0, 1]
            other = alpha[1] + y[0] * y[1] * (alpha[0] - np.array([0, C[0]]))  # the first at 0, C
            top = alpha[1] + (y[1] * (E[0] - E[1]) / eta if eta > 0 else way * math.inf)
            return np.array([eta, np.clip(top, max(0, other.min()), min(C[1], other.max()))])

        tolerances = tolerance_for(eta), tolerance_for(segment.top)
        digits = enough_digits(rule, [alpha, E, K, bounds], tolerances)
        names, (p, q) = [indexed("α", rows[i]) for i in places], (rows[i] + 1 for i in places)
        shown = Notation.of(alpha, E, K, bounds, digits=digits)
        # With class weights, a point's bound is not the C of the controls.
        is_weighted = (self._dual.C != self._solved.C).any()
        limits = [indexed("C", rows[i]) if is_weighted else "C" for i in places]
        given = {
            point_name(rows[i]): f"y = {shown(y[k])}, α = {shown(alpha[k])}, "
            f"{limits[k]} = {shown(bounds[k])}, E = f − y = {shown(E[k])}"
            for k, i in enumerate(places)
        }
        entries = {f"k({p}, {p})": K[0, 0], f"k({q}, {q})": K[1, 1], f"k({p}, {q})": K[0, 1]}
        given |= {name: shown(value) for name, value in entries.items()}
        line = Notation.of(alpha, E, K, eta, free, ends, digits=digits)
        worked = f"η = {line(K[0, 0])} + {line.term(K[1, 1])} − 2·{line.factor(K[0, 1])}"
        worked += f" = {line(eta)}; "
        if eta > 0:
            shift = line.plus(y[1], line.over(f"({line(E[0])} − {line.term(E[1])})", eta))
            worked += f"{names[1]} = {line(alpha[1])} {shift} = {line(free)}; "
        worked += _("kept between {low} and {high}, {name} = {value}.").format(
            low=line(ends[0]), high=line(ends[1]), name=names[1], value=line(new)
        )
        backwards = 2 * alpha[1] - free
        slips = [
            (free, _("You did not clip α: the pair has to stay in the box.")),
            (np.clip(free, 0, bounds[1]), _("Clip further: the other α must stay in the box too.")),
            (backwards, _("That is the wrong direction: check the label and the errors' order.")),
        ]
        slips.append((np.clip(backwards, *ends), slips[-1][1]))
        formulas = [
            f"η = k({p}, {p}) + k({q}, {q}) − 2·k({p}, {q})",
            f"{names[1]} ← {names[1]} + {indexed('y', q - 1)}"
            f"·({indexed('E', p - 1)} − {indexed('E', q - 1)})/η",
        ]
        return Step(
            _("Slide along the segment, or type η and the clipped {name}.").format(name=names[1]),
            _(
                "Use {formulas}, then clip so that each α stays between 0 and its bound. If η is "
                "not positive, go uphill to the end."
            ).format(formulas=joined(formulas)),
            worked,
            given,
            fields=[Field("eta", "η", tolerances[0]), Field("alpha", names[1], tolerances[1])],
            expected=[eta, new],
            slips=[(np.array([eta, value]), cause) for value, cause in slips],
            move=(rows[places[0]], rows[places[1]], WHOLE_STEP),
            extras={"slider": self._slider(segment)},
        )

    def _slider(self, segment: Segment) -> dict[str, object]:
        pair = [segment.i, segment.j]
        return {
            "rows": [self._rows[i] for i in pair],
            "alpha": self._state.alpha[pair].tolist(),
            "signs": self._y[pair].tolist(),
            "bounds": [None if math.isinf(C) else C for C in self._dual.C[pair].tolist()],
            "slope": segment.slope,
            "eta": segment.eta,
            # A hard margin's segment may have no end, and a slider needs two.
            "low": segment.low + 0.0 if math.isfinite(segment.low) else -segment.top,
            "high": segment.high if math.isfinite(segment.high) else 2.5 * segment.top,
            "dual": float(self.model.trace.dual[-1]),
        }

    def _mark(self, step: Step, typed: Mapping[str, str], attempt: int) -> Reply:
        if not typed.get("delta", "").strip():
            return super()._mark(step, typed, attempt)
        pair, delta = step.move[:2], read("δ", typed["delta"])
        segment = Segment.of(self._state, *(self._place[row] for row in pair))
        if abs(delta - segment.top) <= NEAR_THE_TOP * segment.top:
            message = _("That is the top: D rises by {gain}.")
            return Reply(True, step.move, message.format(gain=written(segment.gain(segment.top))))
        if math.isclose(delta, segment.high, rel_tol=1e-6):
            delta = segment.high
        if delta > segment.high:
            return step.wrong(_("You did not clip α: the pair has to stay in the box."), attempt)
        if not segment.allows(delta):
            return step.wrong(_("Slide the way that raises D, and stop near the top."), attempt)
        gains = segment.gain(delta), segment.gain(segment.top)
        gain, most = map(Notation.of(gains), gains)
        message = _("D rises by {gain}. At the top it would have risen by {most}.")
        return Reply(True, (*pair, delta), message.format(gain=gain, most=most))

    def _is_over(self) -> bool:
        hopeless = self._solved.status in ("diverged", "not_separable")
        return hopeless or not self._state.violation >= self._solved.estimator.tol

    def _run(self, chosen: list[tuple[int, int, float]], max_steps: int) -> KernelModel:
        work = self._solved.work  # the same allowance, so that the solver alone gets as far
        with allowing(work.limit, work.per_value, work.per_support) as spent:
            trace = solve_recorded(self._dual, self._solved.estimator.tol, max_steps, chosen)
        by_class = [np.flatnonzero((trace.alpha > 0) & (self._y == sign)) for sign in (-1, 1)]
        support = np.concatenate(by_class)
        model = self._with(
            trace,
            solver="smo",
            support_=support,
            n_support_=np.array([len(rows) for rows in by_class]),
            support_vectors_=self._X[support],
            dual_coef_=(trace.alpha * self._y)[None, support],
            intercept_=trace.b[-1:],
            _normals=normal(self._dual, trace)[None],
        )
        return replace(model, work=spent)
