"""SGD by hand. The seed draws the batches, so a move is only a 1 for each step done."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from svmviz.arrays import Floats
from svmviz.locale import _, ngettext
from svmviz.models.sgd import SGDModel
from svmviz.practice.numbers import Notation, enough_digits, listed, tolerance_for, written
from svmviz.practice.turn import Step, Turn, point_name, vector_fields
from svmviz.solvers.losses import LOSSES
from svmviz.solvers.traces import SGDTrace

STRENGTHS = {"hinge": "1", "squared_hinge": "2·(1 − y·f)", "log_loss": "1/(1 + exp(y·f))"}
LONG_BATCH = 4  # beyond this many points, the sum is added up for the student


def who_pulls(rows: Sequence[int]) -> str:
    if not rows:
        return _("No point pulls.")
    message = ngettext("Point {points} pulls.", "Points {points} pull.", len(rows))
    return message.format(points=listed(rows))


class SGDTurn(Turn[SGDModel]):
    picks = None

    def __init__(self, solved: SGDModel, moves: Sequence[float] = ()) -> None:
        super().__init__(solved)
        trace: SGDTrace = solved.estimator.trace_
        valid = takewhile(lambda move: move[0] == 1, self._split(moves))
        self._trace, self._t = trace, (t := min(len(list(valid)), trace.steps))
        changes = {name: vars(trace)[name][:t] for name in ("batch", "rate", "shrink", "pull")}
        so_far = replace(
            trace,
            status=trace.status if t == trace.steps else "step_limit",
            penalty=trace.penalty[: t + 1],
            loss=trace.loss[: t + 1],
            **changes,
        )
        plane = so_far.path()[-1]
        self.moves = (1,) * t
        self.model = self._with(so_far, coef_=plane[None, :-1], intercept_=plane[-1:])

    def finished(self) -> SGDModel:
        return self._solved

    def step(self, places: list[int]) -> Step:
        trace, t, ours = self._trace, self._t, self._solved.estimator
        batch, loss, is_adam = np.sort(trace.batch[t]), LOSSES[ours.loss], ours.optimizer == "adam"
        rows, size, y = [self._rows[i] for i in batch], len(batch), self._y[batch]
        everyone = self._solved.weights[self._rows]
        weights, Cn = everyone[batch] / everyone.mean(), ours.C * everyone.sum()
        wb = np.vstack([np.zeros(len(trace.centre) + 1), trace.shrink + trace.pull])[: t + 1]
        wb, U, rate = wb.cumsum(axis=0)[-1], self._X[batch] - trace.centre, trace.rate[t]

        def margins(wb: Floats, U: Floats) -> Floats:
            return np.asarray((y[:, None] * np.column_stack([U, np.ones(size)])) @ wb)

        def outcome(w: Floats, total: Floats, rate: float, Cn: float) -> Floats:
            downhill = total / size - w / Cn
            return downhill if is_adam else w + rate * downhill

        def rule(wb: Floats, U: Floats, weights: Floats, rate: float, Cn: float) -> Floats:
            return outcome(wb[:-1], (weights * loss.pull(margins(wb, U)) * y) @ U, rate, Cn)

        w, m = wb[:-1], margins(wb, U)
        pulls = weights * loss.pull(m)
        pulling, chosen = (m < 1) | (ours.loss == "log_loss"), np.isin(batch, places)
        total = (pulls * y) @ U
        new = outcome(w, total, rate, Cn)
        tolerance = tolerance_for(new if is_adam else new - w)
        digits = enough_digits(rule, [wb, U, weights, rate, Cn], tolerance)

        shown, is_weighted = (
            Notation.of(wb, U, weights, rate, Cn, digits=digits),
            np.ptp(everyone) > 0,
        )
        given = {
            _("Mean of the data"): written(trace.centre, digits),
            "w": shown(w),
            "b′": shown(wb[-1]),
            _("Learning rate"): shown(rate),
            "C·n": shown(Cn),
        }
        for k, row in enumerate(rows):
            # On paper, a point this near its margin could go either way.
            is_told = size > LONG_BATCH or abs(m[k] - 1) < 1e-3
            line = Notation.of(wb, U, weights, rate, Cn, m[k], digits=digits) if is_told else shown
            text = f"u = {line(U[k])}, y = {line(y[k])}"
            text += f", c = {line(weights[k])}" if is_weighted else ""
            text += f", y·f = {line(m[k])} {'<' if m[k] < 1 else '≥'} 1" if is_told else ""
            given[point_name(row)] = text
        if size > LONG_BATCH:
            given[_("S for the points picked")] = written((chosen * pulls * y) @ U, digits)

        terms = ["c"] * bool(is_weighted) + [STRENGTHS[ours.loss]] * (ours.loss != "hinge")
        formula = f"d = {shown.over('S', size)} − w/(C·n), S = Σ {'·'.join([*terms, 'y', 'u'])}"
        pullers = [row for row, pulls_now in zip(rows, pulling, strict=True) if pulls_now]
        line = Notation.of(w, total, rate, Cn, new, digits=digits)
        sums = f"{line.over(line(total), size)} − {line.over(line(w), Cn)}"
        update = f"d = {sums}" if is_adam else f"w = {line(w)} {line.plus(rate, f'[{sums}]')}"
        worked = f"{who_pulls(pullers)} {update} = {line(new)}"
        slips = [
            (outcome(w, total, rate, np.inf), _("You forgot to shrink w by w/(C·n).")),
            (outcome(w, total, 1, Cn), _("You forgot the learning rate.")),
            (outcome(w, pulls @ U, rate, Cn), _("You dropped a label's sign: multiply by y.")),
            (outcome(w, total, rate, -Cn), _("The shrink has the wrong sign: w gets smaller.")),
            (-new if is_adam else 2 * w - new, _("That is the wrong direction: add the change.")),
        ]
        for count in (1, max(len(pullers), 1)):
            cause = _("Divide S by the size of the whole batch.")
            slips.append((outcome(w, total * size / count, rate, Cn), cause))
        return Step(
            self._prompt(is_adam, bool(is_weighted), formula),
            self._hint(is_adam),
            worked,
            given,
            self._objection(places, batch.tolist(), chosen != pulling, m),
            vector_fields("d" if is_adam else "w", len(w), tolerance),
            new,
            slips,
            move=(1,),
            extras={"batch": rows},
        )

    def _prompt(self, is_adam: bool, is_weighted: bool, formula: str) -> str:
        frame = _("SGD measures from the mean: u = x − mean, and f = w·u + b′.")
        if is_adam:
            task = _("Pick the batch's points that pull, and type d. Adam turns d into a step.")
        else:
            task = _("Pick the batch's points that pull, and type the new w.")
        parts = [frame, task, _("Downhill is {formula}.").format(formula=formula)]
        if is_weighted:
            parts.append(
                _("Here n adds up the weights, and c is a point's weight over their mean.")
            )
        return " ".join(parts)

    def _hint(self, is_adam: bool) -> str:
        if self._solved.estimator.loss == "log_loss":
            who = _("With the logistic loss, every point of the batch pulls.")
        else:
            who = _("A point pulls if y·f < 1, and S adds up only those.")
        return who if is_adam else who + " " + _("The new w is w + rate·d.")

    def _objection(self, places: list[int], batch: list[int], mistaken: Floats, m: Floats) -> str:
        if outside := [self._rows[i] for i in places if i not in batch]:
            return _("Point {point} is not in this batch.").format(point=outside[0] + 1)
        if not mistaken.any():
            return ""
        if not places:
            return _("First pick the points that pull.")
        k = int(mistaken.argmax())
        if batch[k] in places:
            message = _("Point {point} does not pull: y·f = {margin}.")
        else:
            message = _("Point {point} pulls too: y·f = {margin}.")
        return message.format(point=self._rows[batch[k]] + 1, margin=written(m[k]))

    def _is_over(self) -> bool:
        return self._t == self._trace.steps
