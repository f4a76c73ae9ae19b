"""The perceptron by hand. A move is the row of a misclassified point."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.utils import check_random_state

from svmviz.arrays import Floats
from svmviz.locale import _
from svmviz.models.perceptron import PerceptronModel
from svmviz.practice.numbers import Notation, enough_digits, tolerance_for, written
from svmviz.practice.turn import Field, Step, Turn, point_name, vector_fields
from svmviz.solvers.perceptron import next_in_order, perceptron
from svmviz.solvers.traces import PerceptronTrace


class PerceptronTurn(Turn[PerceptronModel]):
    picks = 1

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, solved: PerceptronModel, moves: Sequence[float] = ()) -> None:
        super().__init__(solved)
        self._trace: PerceptronTrace = solved.estimator.trace_
        self._rate, self._wb = self._trace.learning_rate, self._trace.start
        self._chosen: list[int] = []
        for (row,) in self._split(moves):
            if self._is_over() or row not in self._place or self._margins[self._place[row]] > 0:
                break
            self._chosen.append(i := self._place[row])
            self._wb = self._wb + self._change(self._X[i], self._y[i] * self._rate)
        self.moves = tuple(moves[: len(self._chosen)])
        self.model = self._run(len(self._chosen), goes_on=False)

    def finished(self) -> PerceptronModel:
        return self._run(max(self._solved.estimator.max_steps, len(self._chosen)), goes_on=True)

    def step(self, places: list[int]) -> Step:
        w, b, rate, has_b = self._wb[:-1], self._wb[-1], self._rate, self._trace.fit_intercept
        first = self._next_mistake()
        look = _("Work out y·f = y·(w·x + b). A point is misclassified if that is 0 or less.")
        answer = _("Point {point} is misclassified: y·f = {margin}.")
        answer = answer.format(point=self._rows[first] + 1, margin=written(self._margins[first]))
        if len(places) != 1:
            shown = Notation.of(self._wb, rate)
            given = {"w": shown(w), "b": shown(b), _("Learning rate"): shown(rate)}
            return Step(_("Pick one misclassified point."), look, answer, given)

        (i,) = places
        x, y, row, size = self._X[i], self._y[i], self._rows[i], len(w) + has_b
        change = self._change(x, rate * y)
        tolerance = tolerance_for(change)
        digits = enough_digits(
            lambda wb, x, rate: wb + self._change(x, rate * y), [self._wb, x, rate], tolerance
        )
        new, shown = self._wb + change, Notation.of(self._wb, x, rate, digits=digits)
        line = Notation.of(self._wb, x, rate, new, digits=digits)
        worked = f"w = {line(w)} {line.plus(rate * y, line(x))} = {line(new[:-1])}"
        if has_b:
            worked += f"; b = {line(b)} {line.plus(rate * y)} = {line(new[-1])}"
        slips = [
            (self._wb + self._change(x, rate), _("You dropped the label's sign: here y = −1.")),
            (self._wb - change, _("That is the wrong direction: add the change.")),
            (np.append(new[:-1], b), _("w is right, but b has to be updated too.")),
            (self._wb + self._change(x, y), _("You forgot the learning rate.")),
            (change, _("That is only the change. Add it to the old value.")),
        ]
        step = Step(
            _("Type the new w and b.") if has_b else _("Type the new w. Here b stays 0."),
            _("Add rate·y·x to w, and rate·y to b.") if has_b else _("Add rate·y·x to w."),
            worked,
            {
                "w": shown(w),
                "b": shown(b),
                _("Learning rate"): shown(rate),
                point_name(row): f"x = {shown(x)}, y = {shown(y)}",
            },
            fields=[*vector_fields("w", len(w), tolerance), Field("b", "b", tolerance)][:size],
            expected=new[:size],
            slips=[(values[:size], cause) for values, cause in slips],
            move=(row,),
        )
        if self._margins[i] <= 0:
            return step
        objection = _("Point {point} is not misclassified: y·f = {margin}, which is above 0.")
        objection = objection.format(point=row + 1, margin=written(self._margins[i]))
        return replace(step, objection=objection, hint=look, worked=answer)

    def _next_mistake(self) -> int:
        """The one that a hint names. Under the cyclic rule, it is the solver's."""
        ours, wrong = self._solved.estimator, np.flatnonzero(self._margins <= 0)
        previous = [ours.first_point - 1, *self._chosen][-1] if ours.rule == "cyclic" else -1
        return next_in_order(wrong, previous) if len(wrong) else 0

    @property
    def _margins(self) -> Floats:
        return np.asarray(self._y * (self._X @ self._wb[:-1] + self._wb[-1]))

    def _change(self, x: Floats, length: float) -> Floats:
        return np.asarray(length * np.append(x, self._trace.fit_intercept))

    def _is_over(self) -> bool:
        return self._trace.status == "diverged" or bool((self._margins > 0).all())

    def _run(self, max_steps: int, goes_on: bool) -> PerceptronModel:
        ours, old = self._solved.estimator, self._trace
        pocket = goes_on and (ours.rule != "cyclic" if ours.pocket == "auto" else ours.pocket)
        rng = check_random_state(ours.random_state)
        options = ours.rule, self._rate, max_steps, rng, pocket, old.start, old.fit_intercept
        trace = perceptron(self._X, self._y, *options, self._chosen, ours.first_point)
        if trace.status == "not_separable" and not goes_on:
            trace = replace(trace, status="step_limit")  # the verdict is part of the future
        return self._with(trace, coef_=trace.best_w[None], intercept_=np.array([trace.best_b]))
