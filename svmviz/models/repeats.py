"""An example drawn again from one seed after another, with every model refitted and tested."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone

from svmviz.arrays import Ints
from svmviz.core import recipes
from svmviz.core.tasks import TWO_CLASSES
from svmviz.models import budget
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.problem import Problem, held_out, split
from svmviz.solvers.running.work import meter

SEEDS = 20
FRESH = 1000  # test points for each seed
HELD_OUT = 0.3  # of a real data set, unless the page holds out a share of its own


def can_repeat(recipe: Mapping[str, Any] | None) -> bool:
    return recipe is not None and recipe["shape"] in (*recipes.SHAPES, *recipes.CLASSICS)


def drawn(recipe: Mapping[str, Any], seed: int, share: float, standardise: bool) -> Problem:
    """A made-up example is tested on fresh points. A real one is shuffled, and split anew."""
    if recipe["shape"] in recipes.CLASSICS:
        points = recipes.generate(recipe, TWO_CLASSES)
        points = points.rows(np.random.RandomState(seed).permutation(len(points)))
        return split(points, TWO_CLASSES, held_out(points.label, share or HELD_OUT), standardise)
    points = recipes.generate({**recipe, "seed": seed}, TWO_CLASSES)
    points = points.rows(np.flatnonzero(~held_out(points.label, share)))
    far_seed = _later(seed, recipes.SEED.high // 2)  # which no repeat trains on
    fresh = recipes.generate({**recipe, "seed": far_seed, "size": FRESH}, TWO_CLASSES)
    X, label = np.vstack([points.X, fresh.X]), np.append(points.label, fresh.label)
    tested = np.arange(len(X)) >= len(points)
    return split(replace(points, X=X, label=label), TWO_CLASSES, tested, standardise)


def _later(seed: int, by: int) -> int:
    return (seed + by) % (recipes.SEED.high + 1)


@dataclass(frozen=True)
class Repeats:
    recipe: Mapping[str, Any]
    share: float
    standardise: bool
    seeds: list[int]  # those that the budget reached
    tested: int  # points, for each seed
    mistakes: dict[str, Ints]  # by model and seed
    overflowed: list[str]  # the models that did on some seed, and so have no figures
    unfinished: int  # seeds on which SMO met its step limit
    unconverged: int  # seeds on which the perceptron never stopped making mistakes

    @property
    def is_fresh(self) -> bool:
        return self.recipe["shape"] in recipes.SHAPES

    def duel(self, first: str, second: str) -> tuple[int, int, int]:
        """On how many seeds the first made fewer mistakes, as many, and more."""
        lead = self.mistakes[second] - self.mistakes[first]
        return int((lead > 0).sum()), int((lead == 0).sum()), int((lead < 0).sum())


def repeat(models: Mapping[str, Fitted], problem: Problem, share: float) -> Repeats:
    """From the page's own seed onwards. A seed counts only if the budget paid for all its fits."""
    recipe: Any = problem.points.recipe
    standardise, work = problem.scaler is not None, meter()
    seeds, rounds, tested, unfinished, unconverged = list[int](), [], 0, 0, 0
    price = sum(map(_price, models.values()))
    work.spend(price)  # the page's own fits
    for count in range(SEEDS):
        if not work.affords(price):
            break
        seed, before = _later(recipe.get("seed", 0), count), work.spent
        again = drawn(recipe, seed, share, standardise)
        refits = [_refitted(model, again) for model in models.values()]
        duals = [one for one in refits if isinstance(one, KernelModel)]
        if any(one.work.ran_out for one in duals):
            break
        seeds.append(seed)
        rounds.append([one and _mistakes(one) for one in refits])
        tested = len(again.test)
        unfinished += any(one.status == "step_limit" for one in duals)
        perceptrons = (one for one in refits if isinstance(one, PerceptronModel))
        unconverged += any(one.status != "converged" for one in perceptrons)
        price = work.spent - before
    columns = zip(models, zip(*rounds, strict=True), strict=False)
    mistakes = {name: np.array(each) for name, each in columns if None not in each}
    overflowed = [name for name in models if name not in mistakes]
    return Repeats(
        recipe, share, standardise, seeds, tested, mistakes, overflowed, unfinished, unconverged
    )


def _refitted(model: Fitted, problem: Problem) -> Fitted | None:
    refit = model.attempt(clone(model.estimator), problem)
    if not isinstance(model, KernelModel):  # which counts its own work
        meter().spend(_price(refit or model))
    return refit if getattr(refit, "is_usable", True) else None


def _mistakes(model: Fitted) -> int:
    tested = model.problem.test
    return round(len(tested) * (1 - model.accuracy(tested)))


def _price(model: Fitted) -> float:
    """Of fitting it. The perceptron and SGD have step limits, so they can be charged afterwards."""
    if isinstance(model, KernelModel):
        return model.work.spent
    n, steps = len(model.problem.train), getattr(model, "steps", 0)
    per_step = 22_000 + 3 * n + 100 * getattr(model.estimator, "batch_size", 0)
    return float(2.5 * budget.FIT + 1000 * n + steps * per_step)
