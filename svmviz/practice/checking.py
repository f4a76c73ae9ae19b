"""Check a student's own (w, b) or α against the constraints, KKT and the optimum."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.locale import N_, _
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Model
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.sgd import SGDModel
from svmviz.practice.numbers import Unreadable, indexed, read, written
from svmviz.practice.sgd import point_weights
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.optimum import OPTIMUM_STEPS, optimum
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.losses import LOSSES

CLOSE = 0.02  # in y·f, and as a share of w or α
MOST_NAMED = 5  # points that get a sentence each

WRONG_SIDE = N_("Point {point} is misclassified: y·f = {value}, which must be above 0.")
INSIDE = N_("Point {point} breaks the constraint y·f ≥ 1: y·f = {value}.")
TOO_NEAR = N_("Point {point} breaks KKT: α < C needs y·f ≥ 1, but y·f = {value}.")
TOO_FAR = N_("Point {point} breaks KKT: α > 0 needs y·f ≤ 1, but y·f = {value}.")
OUT_OF_BOX = N_("Point {point} breaks the constraint 0 ≤ α ≤ C: α = {value}.")
OTHER_B = N_("Your b differs from ours, but every b from {low} to {high} is optimal.")


@dataclass
class Finding:
    """What to say and what to draw, in the model's units. With no b there is nothing to draw."""

    right: bool = False
    messages: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # at fault
    w: list[float] | None = None
    b: float | None = None
    coef: list[float] | None = None  # α·y at each of the visitor's points

    def blame(self, model: Model, faulty: Bools, sentence: str, values: Floats) -> None:
        rows = model.problem.train[faulty].tolist()
        for row, value in zip(rows[:MOST_NAMED], values[faulty], strict=False):
            self.messages.append(_(sentence).format(point=row + 1, value=written(value, 4)))
        if len(rows) > MOST_NAMED:
            more = _("More points with this fault: {count:,}.")
            self.messages.append(more.format(count=len(rows) - MOST_NAMED))
        self.rows = sorted({*self.rows, *rows})

    def blame_kkt(self, model: Model, dual: Dual, alpha: Floats, margins: Floats) -> None:
        self.blame(model, is_below_c(dual, alpha) & (margins < 1 - CLOSE), TOO_NEAR, margins)
        self.blame(model, (alpha > 0) & (margins > 1 + CLOSE), TOO_FAR, margins)

    def say(self, sentence: str, **numbers: float) -> "Finding":
        self.messages.append(sentence.format(**{k: written(v) for k, v in numbers.items()}))
        return self


@np.errstate(all="ignore")
def check_line(model: Model, w: Sequence[str], b: str) -> Finding:
    size = model.problem.X.shape[1]
    if model.w is None:
        return Finding().say(_("With this kernel the boundary is no line. Type α instead."))
    try:
        texts = [*w, *[""] * size][:size]
        normal = np.array([read(indexed("w", k), text) for k, text in enumerate(texts)])
        intercept = read("b", b) if b.strip() or has_intercept(model) else 0.0
    except Unreadable as error:
        return Finding(messages=[str(error)])
    judge = judge_separation if isinstance(model, PerceptronModel) else judge_line
    return judge(model, normal, intercept)


@np.errstate(all="ignore")
def check_multipliers(model: Model, alpha: str | Sequence[str], b: str = "") -> Finding:
    """`alpha` has an entry for each training point. Without a b, the best one is taken."""
    (X, y), rows = model.problem.training, model.problem.train.tolist()
    texts = entries(alpha, len(y)) if isinstance(alpha, str) else alpha
    if len(texts) != len(y):
        message = _("Type one α for each of the {count} training points, in order.")
        return Finding().say(message, count=len(y))
    try:
        values = np.array([read(indexed("α", r), t) for r, t in zip(rows, texts, strict=True)])
        intercept = read("b", b) if b.strip() else None
    except Unreadable as error:
        return Finding(messages=[str(error)])
    if isinstance(model, PerceptronModel):
        own_b = float(values @ y) if has_intercept(model) else 0.0
        return judge_separation(model, (values * y) @ X, own_b if intercept is None else intercept)
    if loss_of(model) != "hinge":
        return Finding().say(_("α is checked only for the hinge loss. Type w and b instead."))
    return judge_multipliers(model, values, intercept)


def entries(text: str, count: int) -> list[str]:
    """A comma may part two entries or be a decimal point: take the reading with the right count."""
    text = text.strip()
    separators = r"[;；\n]", r",\s+|[，、]", r",?\s+", r"[,，]"
    readings = (re.split(each, bare) for bare in (unwrapped(text), text) for each in separators)
    return next((parts for parts in readings if len(parts) == count), [])


def unwrapped(text: str) -> str:
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]", "（）") else text


def judge_separation(model: Model, w: Floats, b: float) -> Finding:
    (X, y), found = model.problem.training, Finding(w=w.tolist(), b=b)
    margins = y * (X @ w + b)
    noise = 1e-14 * (np.abs(X) @ np.abs(w) + abs(b))  # 0.1 + 0.2 - 0.3 lies on the line
    found.blame(model, ~(margins > noise), WRONG_SIDE, margins)
    if b and not has_intercept(model):
        return found.say(_("This perceptron has no intercept, so b must be 0."))
    found.right = not found.rows
    return found.say(_("Right: this line separates the classes.")) if found.right else found


def judge_line(model: Model, w: Floats, b: float) -> Finding:
    dual, loss, found = dual_of(model), LOSSES[loss_of(model)], Finding(w=w.tolist(), b=b)
    X, y, margins, alpha = dual.X, dual.y, dual.y * (dual.X @ w + b), None
    if dual.is_hard:
        found.blame(model, (dual.C > 0) & (margins < 1 - CLOSE), INSIDE, margins)
    if isinstance(model, SGDModel) and loss_of(model) != "hinge":
        best_w, low, lowest = optimum(X, y, model.C, model.estimator.loss, point_weights(model))
        high = low
    else:
        end = solve_fast(dual, 1e-7, OPTIMUM_STEPS)
        if end.status != "converged":
            return found.say(_("The solver finds no optimum here to compare with."))
        alpha, best_w, lowest = end.alpha, dual.normal(end.alpha), float(end.dual[-1])
        low, high = b_limits(dual, alpha, X @ best_w)

    negligible = 1e-4 / np.ptp(X, axis=0).max()  # a w this short leaves f flat over the data

    def is_optimal(w: Floats, b: float) -> bool:
        # b is compared at the data's centre, where an error in w does not move f.
        level = b + (w - best_w) @ X.mean(axis=0)
        near = np.linalg.norm(w - best_w) <= CLOSE * np.linalg.norm(best_w) + negligible
        return bool(near and low - CLOSE <= level <= high + CLOSE)

    scale = float(w @ best_w / (best_w @ best_w)) if np.linalg.norm(best_w) > negligible else 0.0
    if is_optimal(w, b):
        found = Finding(True, w=found.w, b=b).say(_("Right: this is the optimum."))
        if abs(b + (w - best_w) @ X.mean(axis=0) - (low + high) / 2) > 2 * CLOSE:
            found.say(_(OTHER_B), low=low, high=high)
        return found
    if scale and is_optimal(w / scale, b / scale):
        if scale < 0:
            return found.say(_("This is the right line with its sides swapped: negate w and b."))
        message = _("Right line, at another scale. Divide w and b by {scale} for the optimum.")
        return Finding(True, w=found.w, b=b).say(message, scale=scale)
    if found.rows:
        return found.say(_("An infeasible line has no P. The optimum is {best}."), best=lowest)
    value = float(w @ w / 2 + (0 if dual.is_hard else dual.C @ loss.value(margins)))
    message = _("Your P is {value}, which is {gap} from the optimum, {best}.")
    found.say(message, value=value, gap=abs(value - lowest), best=lowest)
    if alpha is not None:
        found.blame_kkt(model, dual, alpha, margins)
    if found.rows:
        found.messages.insert(1, _("Held against the optimal α:"))
    return found


def judge_multipliers(model: Model, alpha: Floats, b: float | None) -> Finding:
    dual, coef = dual_of(model), np.zeros(len(model.problem.points))
    coef[model.problem.train] = signed = alpha * dual.y
    scores = dual.gram().times(signed)
    if not np.isfinite(scores @ signed):
        return Finding().say(_("{field} is too large.").format(field="α"))
    low, high = b_limits(dual, alpha, scores)
    b = (low + high) / 2 if b is None else b
    w = (signed @ dual.X).tolist() if dual.kernel.name == "linear" else None
    found = Finding(w=w, b=b, coef=coef.tolist())
    found.blame(model, (alpha < 0) | (alpha > dual.C * (1 + CLOSE / 2)), OUT_OF_BOX, alpha)
    if abs(signed.sum()) > CLOSE / 2 * np.abs(alpha).sum():
        found.say(_("Σαy must be 0, but it is {total}."), total=signed.sum())
    if found.messages:
        return found.say(_("Until α keeps the constraints, its D says nothing of the optimum."))

    found.blame_kkt(model, dual, alpha, dual.y * (scores + b))
    end = solve_fast(dual, 1e-7, OPTIMUM_STEPS)
    if found.rows:
        if low <= high + 2 * CLOSE:
            return found.say(_("Your α is optimal, but it needs b = {b}."), b=(low + high) / 2)
        if end.status != "converged":
            return found.say(_("The solver finds no optimum here to compare with."))
        value, best = alpha.sum() - scores @ signed / 2, end.dual[-1]
        message = _("Your D is {value}, which is {gap} from the optimum, {best}.")
        return found.say(message, value=value, gap=abs(best - value), best=best)
    found.right = True
    found.say(_("Right: every constraint and KKT condition holds, with b = {b}."), b=b)
    is_shown = isinstance(model, KernelModel) and model.status == "converged"
    ours = model.estimator.trace_.alpha if is_shown else end.alpha
    if not dual.kernel.is_valid:
        found.say(_("With this kernel, KKT does not prove that no other α is better."))
    elif np.abs(alpha - ours).max() > 2 * CLOSE * ours.max():
        found.say(_("Your α differs from ours, but it is just as good."))
    if low < high and abs(b - (low + high) / 2) > 2 * CLOSE:
        found.say(_(OTHER_B), low=low, high=high)
    return found


def b_limits(dual: Dual, alpha: Floats, scores: Floats) -> tuple[float, float]:
    """The least and the greatest b that KKT allows this α. They cross if it allows none."""
    on_margin, can_grow, can_shrink = dual.y - scores, is_below_c(dual, alpha), alpha > 0
    floors, ceilings = np.where(dual.y > 0, [can_grow, can_shrink], [can_shrink, can_grow])
    low, high = on_margin[floors].max(initial=-math.inf), on_margin[ceilings].min(initial=math.inf)
    return float(low if floors.any() else high), float(high if ceilings.any() else low)


def is_below_c(dual: Dual, alpha: Floats) -> Bools:
    return alpha < dual.C * (1 - CLOSE / 2)


def dual_of(model: Model) -> Dual:
    X, y = model.problem.training
    if isinstance(model, SGDModel):
        return Dual.of_classes(Kernel("linear"), X, y, model.C * point_weights(model))
    dual: Dual = model.estimator.dual_problems(X, y)[0]
    return dual


def loss_of(model: Model) -> str:
    return model.estimator.loss if isinstance(model, SGDModel) else "hinge"


def has_intercept(model: Model) -> bool:
    return not isinstance(model, PerceptronModel) or bool(model.estimator.trace_.fit_intercept)
