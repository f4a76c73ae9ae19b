"""Hold a student's own line or α against the constraints, KKT and the optimum.

A typed w or b is in the data's units, and NaN if its box is empty. So is each that is reported.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.locale import N_, _, ngettext
from svmviz.models.model import Model
from svmviz.models.problem import Problem
from svmviz.practice.numbers import Notation, indexed
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.optimum import OPTIMUM_STEPS, optimum
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.losses import LOSSES
from svmviz.solvers.running.work import meter

CLOSE = 0.02  # in y·f, and as a share of w or α
THREE_DIGITS = 0.005  # of a figure
MOST_NAMED = 5  # points that get a sentence each

WRONG_SIDE = N_("Point {point} is misclassified: y·f = {value}, which must be above 0.")
INSIDE = N_("Point {point} breaks the constraint y·f ≥ 1: y·f = {value}.")
TOO_NEAR = N_("Point {point} breaks KKT: α < C needs y·f ≥ 1, but y·f = {value}.")
TOO_FAR = N_("Point {point} breaks KKT: α > 0 needs y·f ≤ 1, but y·f = {value}.")
OUT_OF_BOX = N_("Point {point} breaks the constraint 0 ≤ α ≤ C: α = {value}.")
OTHER_B = N_("Your b differs from ours, but every b from {low} to {high} is optimal.")
NO_OPTIMUM = N_("The solver finds no optimum here to compare with.")


@dataclass
class Finding:
    """What to say, and what to draw in the model's units. With no b there is nothing to draw."""

    right: bool = False
    messages: list[str] = field(default_factory=list)  # if it is right, the first says so
    boxes: dict[str, bool] = field(default_factory=dict)  # which are right, by their labels
    rows: list[int] = field(default_factory=list)  # at fault
    w: list[float] | None = None
    b: float | None = None
    coef: list[float] | None = None  # α·y at each of the visitor's points

    def blame(self, model: Model, faulty: Bools, sentence: str, values: Floats) -> None:
        rows = model.problem.train[faulty].tolist()
        named = values[faulty][:MOST_NAMED]
        notation = Notation.of(named, digits=4)
        for row, value in zip(rows, named, strict=False):
            self.messages.append(_(sentence).format(point=row + 1, value=notation(value)))
        if (count := len(rows) - MOST_NAMED) > 0:
            more = ngettext(
                "{count:,} more point has this fault.",
                "{count:,} more points have this fault.",
                count,
            )
            self.messages.append(more.format(count=count))
        self.rows = sorted({*self.rows, *rows})

    def blame_kkt(self, model: Model, dual: Dual, alpha: Floats, margins: Floats) -> None:
        self.blame(model, is_below_c(dual, alpha) & (margins < 1 - CLOSE), TOO_NEAR, margins)
        self.blame(model, (alpha > 0) & (margins > 1 + CLOSE), TOO_FAR, margins)

    def say(self, sentence: str, **numbers: float) -> "Finding":
        notation = Notation.of(*numbers.values())
        self.messages.append(sentence.format(**{k: notation(v) for k, v in numbers.items()}))
        return self


@dataclass(frozen=True)
class Goal:
    """A line that an answer should be, in the model's units. Any b from low to high will do."""

    problem: Problem
    w: Floats
    low: float
    high: float
    tolerance: float | None = None  # in w and in b, if not `CLOSE`

    @property
    def negligible(self) -> float:
        """A w this short leaves f flat over the data."""
        return float(1e-4 / (np.ptp(self.problem.training[0], axis=0).max() or 1))

    def marks(self, w: Floats, b: float) -> dict[str, bool]:
        """For each box that is filled, whether it is right."""
        errors = np.abs(self.problem.line_in_model_units(w, 0)[0] - self.w)
        filled = np.flatnonzero(~np.isnan(w)).tolist()
        reach = self.tolerance or CLOSE * np.linalg.norm(self.w) + self.negligible
        near = bool(np.linalg.norm(errors[filled]) <= reach)
        # If w is too far off, at least one of its entries is off by more than this.
        each = reach / math.sqrt(len(w))
        marks = {indexed("w", k): near or bool(errors[k] <= each) for k in filled}
        if math.isnan(b):
            return marks
        if near and len(filled) == len(w):
            return marks | {"b": self._allows(self.level(w, b))}
        return marks | {"b": self.has_b(b)}

    def is_met(self, w: Floats, b: float) -> bool:
        return is_whole(w, b) and all(self.marks(w, b).values())

    def level(self, w: Floats, b: float) -> float:
        """b is compared at the data's centre, where an error in w does not move f."""
        w, b = self.problem.line_in_model_units(w, b)
        return float(b + (w - self.w) @ self.problem.training[0].mean(axis=0))

    def has_b(self, b: float) -> bool:
        """As a figure of its own, whatever w it came with."""
        return self._allows(b - data_b(self.problem, self.w, 0), THREE_DIGITS * abs(b))

    def _allows(self, level: float, slack: float = 0) -> bool:
        slack = max(slack, self.tolerance or CLOSE)
        return bool(self.low - slack <= level <= self.high + slack)


def is_whole(w: Floats, b: float) -> bool:
    return not np.isnan([*w, b]).any()


def data_b(problem: Problem, w: Floats | None, b: float) -> float:
    """A curved f has the same b in either units."""
    return b if w is None else problem.line_in_data_units(w, b)[1]


def judge_separation(model: Model, w: Floats, b: float, has_b: bool) -> Finding:
    problem, (X, y) = model.problem, model.problem.training
    w, b = problem.line_in_model_units(w, b)
    if not has_b:
        # Through the mean of standardised data, b is no round number in the data's units.
        rounding = CLOSE * np.linalg.norm(w) if problem.scaler else 0
        b = 0.0 if math.isnan(b) or abs(b) <= rounding else b
    found, margins = Finding(w=w.tolist(), b=b), y * (X @ w + b)
    noise = 1e-14 * (np.abs(X) @ np.abs(w) + abs(b))  # 0.1 + 0.2 - 0.3 lies on the line
    found.blame(model, ~(margins > noise), WRONG_SIDE, margins)
    if b and not has_b:
        message = _("This perceptron has no intercept, so b must be 0.")
        if problem.scaler:
            message = _("The line must pass through the data's mean, so this w needs b = {b}.")
        found.say(message, b=data_b(problem, w, 0))
    found.right = not found.messages
    found.boxes = dict.fromkeys(("w", "b"), found.right)
    return found.say(_("Right: this line separates the classes.")) if found.right else found


def judge_against(goal: Goal, w: Floats, b: float) -> Finding:
    """Box by box. A whole line is drawn."""
    found = Finding(goal.is_met(w, b), boxes=goal.marks(w, b))
    if is_whole(w, b):
        normal, found.b = goal.problem.line_in_model_units(w, b)
        found.w = normal.tolist()
    if not found.boxes.get("b", True) and goal.has_b(b):
        found.say(_("Your b is close, but rounding has moved the line. Type more digits."))
    return found


def judge_line(model: Model, w: Floats, b: float, any_scale: bool = True) -> Finding:
    problem, dual, loss = model.problem, model.posed(), LOSSES[model.loss]
    X, y, alpha = dual.X, dual.y, None
    normal, intercept = problem.line_in_model_units(w, b)
    margins = y * (X @ normal + intercept)
    infeasible = dual.is_hard & (dual.C > 0) & (margins < 1 - CLOSE)
    if model.loss != "hinge":
        best_w, low, lowest = optimum(
            X, y, model.estimator.C, model.loss, model.weights[problem.train]
        )
        high = low
    else:
        end = solve_fast(dual, 1e-7, OPTIMUM_STEPS)
        if end.status != "converged":
            found = Finding(w=normal.tolist(), b=intercept if is_whole(w, b) else None)
            found.blame(model, infeasible, INSIDE, margins)
            return found.say(_(NO_OPTIMUM))
        alpha, best_w, lowest = end.alpha, dual.normal(end.alpha), float(end.dual[-1])
        low, high = b_limits(dual, alpha, X @ best_w)

    goal = Goal(problem, best_w, low, high)
    found = judge_against(goal, w, b)
    if not is_whole(w, b):
        return found
    if found.right:
        found.say(_("Right: this is the optimum."))
        if abs(goal.level(w, b) - (low + high) / 2) > 2 * CLOSE:
            found.say(
                _(OTHER_B), low=data_b(problem, best_w, low), high=data_b(problem, best_w, high)
            )
        return found
    is_flat = np.linalg.norm(best_w) <= goal.negligible
    scale = 0.0 if is_flat else float(normal @ best_w / (best_w @ best_w))
    is_same_line = bool(scale) and goal.is_met(w / scale, b / scale)
    if is_same_line and scale > 0 and any_scale:
        message = _("Right line, at another scale. Divide w and b by {scale} for the optimum.")
        found = Finding(True, boxes=dict.fromkeys(found.boxes, True), w=found.w, b=found.b)
        return found.say(message, scale=scale)
    found.blame(model, infeasible, INSIDE, margins)
    if is_same_line and scale > 0:
        message = _("The line is in its place, but α fixes its scale: divide w and b by {scale}.")
        return found.say(message, scale=scale)
    if is_same_line:
        return found.say(_("This is the right line with its sides swapped: negate w and b."))
    if found.rows:
        message = _("A line that breaks a constraint has no objective P. The optimum is {best}.")
        found.say(message, best=lowest)
    else:
        value = float(normal @ normal / 2 + (0 if dual.is_hard else dual.C @ loss.value(margins)))
        message = _("Your objective P is {value}, which is {gap} from the optimum, {best}.")
        found.say(message, value=value, gap=abs(value - lowest), best=lowest)
    if problem.scaler:
        found.say(_("P is measured on the standardised data."))
    if alpha is not None and not found.rows:
        place = len(found.messages)
        found.blame_kkt(model, dual, alpha, margins)
        if found.rows:
            found.messages.insert(place, _("With the optimal α, your line breaks KKT."))
    return found


def judge_multipliers(
    model: Model, alpha: Floats, typed_b: float, praise: str, shown: Floats | None = None
) -> Finding:
    """Without a b, the best one is taken. `shown` is the α on the page, if that is an optimum."""
    problem, dual, coef = model.problem, model.posed(), np.zeros(len(model.problem.points))
    coef[problem.train] = signed = alpha * dual.y
    if not meter().affords(support=2 * int(np.count_nonzero(alpha))):
        return Finding().say(_("With this kernel, checking so many α is over the page's budget."))
    scores = dual.gram().times(signed)
    if not np.isfinite(scores @ signed):
        return Finding().say(_("{field} is too large.").format(field="α"))
    end = solve_fast(dual, 1e-7, OPTIMUM_STEPS)
    is_known, has_b = end.status == "converged", not math.isnan(typed_b)
    w = signed @ dual.X if dual.kernel.name == "linear" else None
    # From the model's b to the data's. The optimum's w is free of the rounding in a typed α.
    shift = data_b(problem, dual.normal(end.alpha) if is_known and w is not None else w, 0)
    low, high = b_limits(dual, alpha, scores)
    b = typed_b - shift if has_b else (low + high) / 2
    found = Finding(
        boxes={"α": False}, w=None if w is None else w.tolist(), b=b, coef=coef.tolist()
    )
    if has_b and is_known:
        least, most = b_limits(dual, end.alpha, dual.gram().times(end.alpha * dual.y))
        found.boxes["b"] = least - CLOSE <= b <= most + CLOSE
    found.blame(model, (alpha < 0) | (alpha > dual.C * (1 + CLOSE / 2)), OUT_OF_BOX, alpha)
    if abs(signed.sum()) > CLOSE / 2 * np.abs(alpha).sum():
        found.say(_("Σαy must be 0, but it is {total}."), total=signed.sum())
    if found.messages:
        return found.say(_("Until α keeps the constraints, its D says nothing of the optimum."))

    found.blame_kkt(model, dual, alpha, dual.y * (scores + b))
    if found.rows:
        if has_b and low <= high + 2 * CLOSE:
            found.boxes = {"α": True, "b": False}
            return found.say(_("Your α needs b = {b}."), b=(low + high) / 2 + shift)
        if not is_known:
            return found.say(_(NO_OPTIMUM))
        value, best = alpha.sum() - scores @ signed / 2, end.dual[-1]
        message = _("Your dual objective D is {value}, which is {gap} from the optimum, {best}.")
        return found.say(message, value=value, gap=abs(best - value), best=best)
    found.right, found.boxes = True, dict.fromkeys(("α", "b")[: 1 + has_b], True)
    found.say(praise, b=b + shift)
    ours = end.alpha if shown is None else shown
    if not dual.kernel.is_valid:
        found.say(_("With this kernel, KKT does not prove that no other α is better."))
    elif np.abs(alpha - ours).max() > 2 * CLOSE * ours.max():
        found.say(_("Your α differs from ours, but it is just as good."))
    if low < high and abs(b - (low + high) / 2) > 2 * CLOSE:
        found.say(_(OTHER_B), low=low + shift, high=high + shift)
    return found


def b_limits(dual: Dual, alpha: Floats, scores: Floats) -> tuple[float, float]:
    """The least and the greatest b that KKT allows this α. They cross if it allows none."""
    on_margin, can_grow, can_shrink = dual.y - scores, is_below_c(dual, alpha), alpha > 0
    floors, ceilings = np.where(dual.y > 0, [can_grow, can_shrink], [can_shrink, can_grow])
    low, high = on_margin[floors].max(initial=-math.inf), on_margin[ceilings].min(initial=math.inf)
    return float(low if floors.any() else high), float(high if ceilings.any() else low)


def is_below_c(dual: Dual, alpha: Floats) -> Bools:
    return alpha < dual.C * (1 - CLOSE / 2)
