"""Check my answer: what is asked for, and one verdict on every box that is filled."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np

from svmviz.arrays import Floats
from svmviz.locale import _
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Model
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.sgd import SGDModel
from svmviz.practice.checking import (
    Finding,
    Goal,
    is_whole,
    judge_against,
    judge_line,
    judge_multipliers,
    judge_separation,
)
from svmviz.practice.exercises import SGD_STEPS
from svmviz.practice.numbers import Unreadable, indexed, joined, read
from svmviz.practice.turn import M

TWO_DECIMALS = 0.01  # a sheet's answer is exact, and its neighbours are other short fractions


@dataclass(frozen=True)
class Marker(Generic[M]):
    """A subclass says what one solver's page or sheet asks for, and judges it."""

    model: M

    @property
    def takes_multipliers(self) -> bool:
        return False

    @property
    def needs_b(self) -> bool:
        return True

    def question(self) -> str:
        raise NotImplementedError

    def mark_line(self, w: Floats, b: float, any_scale: bool) -> Finding:
        """An empty box is NaN."""
        raise NotImplementedError

    def mark_multipliers(self, alpha: Floats, b: float) -> Finding:
        raise NotImplementedError

    def asked(self) -> str:
        parts, is_scaled = [self.question()], self.model.problem.scaler is not None
        if is_scaled and self.model.w is not None:
            parts.append(_("Give w and b in the data's own units, as on the axes."))
        if is_scaled and self.takes_multipliers:
            parts.append(_("α belongs to the standardised data."))
        return " ".join([*parts, _("Fractions and expressions such as sqrt(2) will do.")])

    def check(self, w: Sequence[str], b: str, alpha: str | Sequence[str]) -> Finding:
        size = self.model.problem.X.shape[1]
        labels, texts = [*(indexed("w", k) for k in range(size)), "b"], [*w, *[""] * size][:size]
        try:
            typed = zip(labels, [*texts, b], strict=True)
            values = np.array([read(*box) if box[1].strip() else math.nan for box in typed])
            multipliers = read_multipliers(self.model, alpha)
        except Unreadable as error:
            return Finding(messages=[str(error)])

        normal, intercept = values[:-1], float(values[-1])
        empty = [label for label, value in zip(labels, values, strict=True) if math.isnan(value)]
        has_alpha, has_w = multipliers is not None, not np.isnan(normal).all()
        parts = []
        if has_w or not has_alpha:
            parts.append(self._check_line(normal, intercept, empty, has_alpha))
        if multipliers is not None:  # b goes with w if there is one
            own_b = math.nan if has_w and self.model.w is not None else intercept
            parts.append(self.mark_multipliers(multipliers, own_b))
        return together(parts)

    def _check_line(self, w: Floats, b: float, empty: list[str], has_alpha: bool) -> Finding:
        if self.model.w is None:
            return Finding().say(_("With this kernel the boundary is no line. Type α instead."))
        found = self.mark_line(w, b, not has_alpha) if len(empty) <= len(w) else Finding()
        empty = [label for label in empty if label != "b" or self.needs_b]
        if empty and has_alpha and found.boxes:  # α is a whole answer, so the rest may stay empty
            found.right = all(found.boxes.values())
        elif empty:
            found.say(_("Type a number for {field}.").format(field=joined(empty)))
        return found


class SMOMarker(Marker[KernelModel]):
    takes_multipliers = True

    def question(self) -> str:
        if self.model.w is None:
            return _("Type the optimum's α, and its b if you like.")
        return _("Type the optimum's w and b, its α, or both.")

    def mark_line(self, w: Floats, b: float, any_scale: bool) -> Finding:
        return judge_line(self.model, w, b, any_scale)

    def mark_multipliers(self, alpha: Floats, b: float) -> Finding:
        praise = _("Right: every constraint and KKT condition holds, with b = {b}.")
        shown = self.model.trace.alpha if self.model.status == "converged" else None
        return judge_multipliers(self.model, alpha, b, praise, shown)


class SGDMarker(Marker[SGDModel]):
    @property
    def takes_multipliers(self) -> bool:
        return self.model.loss == "hinge"

    def question(self) -> str:
        return _("Type the w and b where SGD ends, or those of the optimum.")

    def mark_line(self, w: Floats, b: float, any_scale: bool) -> Finding:
        return judge_descent(self.model, w, b, any_scale)

    def mark_multipliers(self, alpha: Floats, b: float) -> Finding:
        if self.model.loss != "hinge":
            return Finding().say(_("α is checked only for the hinge loss. Type w and b instead."))
        praise = _("Right: this is the optimum's α, with b = {b}.")
        return judge_multipliers(self.model, alpha, b, praise)


class SGDSheetMarker(SGDMarker):
    takes_multipliers = False

    def question(self) -> str:
        return _("Type w and b after the sheet's {steps} steps.").format(steps=SGD_STEPS)

    def mark_line(self, w: Floats, b: float, any_scale: bool) -> Finding:
        return judge_sheet(self.model, w, b)


class PerceptronMarker(Marker[PerceptronModel]):
    @property
    def needs_b(self) -> bool:
        return bool(self.model.estimator.fit_intercept)

    def question(self) -> str:
        return _("Type the w and b of a line that separates the classes.")

    def mark_line(self, w: Floats, b: float, any_scale: bool) -> Finding:
        if not is_whole(w, b if self.needs_b else 0):
            return Finding()
        return judge_separation(self.model, w, b, self.needs_b)

    def mark_multipliers(self, alpha: Floats, b: float) -> Finding:
        problem, (X, y) = self.model.problem, self.model.problem.training
        own_b = float(alpha @ y) if self.needs_b else 0.0
        w, own_b = problem.line_in_data_units((alpha * y) @ X, own_b)
        found = judge_separation(self.model, w, own_b if math.isnan(b) else b, self.needs_b)
        return replace(found, boxes={"α": found.right})


class PerceptronSheetMarker(PerceptronMarker):
    def mark_line(self, w: Floats, b: float, any_scale: bool) -> Finding:
        """By hand any mistake may be fixed next, so another line than the sheet's is right too."""
        found, model = super().mark_line(w, b, any_scale), self.model
        if found.right and model.w is not None:
            sheet = Goal(model.problem, model.w, model.b, model.b, TWO_DECIMALS)
            if not sheet.is_met(w, b):
                found.say(_("The sheet's steps end on another line."))
        return found


def read_multipliers(model: Model, alpha: str | Sequence[str]) -> Floats | None:
    if not "".join(alpha).strip():
        return None
    rows = model.problem.train.tolist()
    texts = entries(alpha, len(rows)) if isinstance(alpha, str) else alpha
    if len(texts) != len(rows):
        message = _("Type one α for each of the {count} training points, in order.")
        raise Unreadable(message.format(count=len(rows)))
    return np.array([read(indexed("α", row), text) for row, text in zip(rows, texts, strict=True)])


def entries(text: str, count: int) -> list[str]:
    """A comma may part two entries or be a decimal point: take the reading with the right count."""
    text = text.strip()
    separators = r"[;；\n]", r",\s+|[，、]", r",?\s+", r"[,，]"
    readings = (re.split(each, bare) for bare in (unwrapped(text), text) for each in separators)
    return next((parts for parts in readings if len(parts) == count), [])


def unwrapped(text: str) -> str:
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]", "（）") else text


def after(model: Model, steps: int, tolerance: float | None = None) -> Goal:
    """Where SGD stands then."""
    line = model.estimator.trace_.path()[steps]
    return Goal(model.problem, line[:-1], line[-1], line[-1], tolerance)


def judge_sheet(model: Model, w: Floats, b: float) -> Finding:
    found = judge_against(after(model, SGD_STEPS, TWO_DECIMALS), w, b)
    if found.right:
        message = _("Right: this is where SGD stands after the sheet's {steps} steps.")
        return found.say(message, steps=SGD_STEPS)
    if is_whole(w, b) and judge_line(model, w, b, any_scale=False).right:
        message = _("This is the optimum, but the sheet asks where SGD stands after {steps} steps.")
        return found.say(message, steps=SGD_STEPS)
    for step in range(1, model.steps + 1):
        if after(model, step, TWO_DECIMALS).is_met(w, b):
            message = _(
                "This is where SGD stands after step {step}. The sheet ends at step {last}."
            )
            return found.say(message, step=step, last=SGD_STEPS)
    return found


def judge_descent(model: Model, w: Floats, b: float, any_scale: bool) -> Finding:
    """A student may mean where SGD ends or the optimum, so the reply says which it took."""
    best = judge_line(model, w, b, any_scale)
    end = Finding() if model.status == "diverged" else judge_against(after(model, -1), w, b)
    is_exact = best.right and judge_line(model, w, b, any_scale=False).right
    if is_exact:
        return best.say(_("SGD ends there too.") if end.right else _("SGD does not end there."))
    if end.right:
        end.say(_("Right: this is where SGD ends."))
        return end.say(_("It is not the optimum.")) if best.boxes else end
    if not best.right and sum(end.boxes.values()) > sum(best.boxes.values()):
        end.messages.insert(0, _("Your answer is compared with where SGD ends."))
        return end
    if best.boxes and not best.right:
        best.messages.insert(0, _("Your answer is compared with the optimum."))
    return best


def together(parts: list[Finding]) -> Finding:
    """Right only if every part is. The reply names the right boxes and the wrong ones."""
    boxes = {label: mark for part in parts for label, mark in part.boxes.items()}
    good, bad = ([label for label in boxes if boxes[label] == mark] for mark in (True, False))
    faulty = [part for part in parts if not part.right]
    drawn = next((part for part in [*faulty, *parts] if part.b is not None), parts[0])
    if not faulty and len(parts) == 1:
        return parts[0]
    verdict = [_("Not yet: check {fields}.").format(fields=joined(bad))] if bad else []
    if good:
        verdict.append(_("You have {fields} right.").format(fields=joined(good)))
    if faulty:
        said = [" ".join(verdict), *(line for part in faulty for line in part.messages)]
    else:
        line, multipliers = parts
        praise = line.messages if line.b is not None else multipliers.messages[:1]
        said = [*praise[:1], *verdict, *praise[1:], *multipliers.messages[1:]]
    rows = sorted({row for part in parts for row in part.rows})
    messages = list(dict.fromkeys(filter(None, said)))
    return replace(drawn, right=not faulty, messages=messages, boxes=boxes, rows=rows)
