"""Our estimators against scikit-learn's on one thread. Run with `python -m benchmarks.solvers`."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn import linear_model
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.measuring import peak_megabytes, print_table, timed, timed_in_turn, verdict
from svmviz import KernelSVM, Perceptron
from svmviz.arrays import Floats, Ints

SIZES = (200, 2000, 10_000)
SETTINGS = (("rbf", 1), ("rbf", 1000), ("linear", 1), ("linear", 100))
SVC_WORK = 6_000_000_000  # iterations × points, after which SVC is stopped


def blobs(n: int, distance: float) -> tuple[Floats, Ints]:
    y = np.arange(n) % 2
    return np.random.RandomState(0).randn(n, 2) + distance * y[:, None], y


SHAPES: dict[str, Callable[[int], tuple[Floats, Ints]]] = {
    "moons": partial(make_moons, noise=0.3, random_state=0),
    "circles": partial(make_circles, noise=0.12, factor=0.5, random_state=0),
    "overlapping blobs": partial(blobs, distance=1.5),
    "separable blobs": partial(blobs, distance=8),
}


@dataclass(frozen=True)
class Race:
    ours: float
    theirs: float
    svc_was_stopped: bool
    is_as_good: bool

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    def cells(self) -> list[str]:
        ratio = ("≤ " if self.svc_was_stopped else "") + f"{self.ratio:.3g}"
        as_good = "yes" if self.is_as_good else "no"
        return [f"{self.ours * 1000:.1f}", f"{self.theirs * 1000:.1f}", as_good, ratio]

    def judged(self, target: float) -> list[str]:
        return [*self.cells(), f"≤ {target}", verdict(self.is_as_good and self.ratio <= target)]


RACE_COLUMNS = ["Ours, ms", "SVC, ms", "Dual as good", "Ratio", "Target", "Result"]


def race(X: Floats, y: Ints, kernel: str, C: float, solver: Any) -> Race:
    (ours, model), (theirs, svc) = timed_in_turn(
        lambda: KernelSVM(kernel, C, solver=solver).fit(X, y),
        lambda: SVC(kernel=kernel, C=C, max_iter=SVC_WORK // len(y)).fit(X, y),
    )

    def dual(fitted: Any) -> float:
        support, weights = fitted.support_vectors_, fitted.dual_coef_[0]
        pulls = model.kernel_.weighted_sum(support, support, weights)
        return float(np.abs(weights).sum() - weights @ pulls / 2)

    is_as_good = model.status_ == "converged" and dual(model) >= (1 - 1e-4) * dual(svc)
    return Race(ours, theirs, bool(svc.fit_status_), is_as_good)


def recorded_fits() -> None:
    print_table(
        "A recorded fit: noisy moons, C = 1",
        ["Points", "Kernel", *RACE_COLUMNS],
        (
            [n, kernel, *race(*SHAPES["moons"](n), kernel, 1, "smo").judged(3)]
            for kernel, n in product(("rbf", "linear"), (200, 500, 1000, 2000))
        ),
    )


def fast_fits() -> None:
    races = {
        (n, shape, kernel, C): race(*SHAPES[shape](n), kernel, C, "fast")
        for n, shape, (kernel, C) in product(SIZES, SHAPES, SETTINGS)
    }
    print_table(
        "The fast solver, case by case (≤: SVC was stopped early, so the ratio is an upper bound)",
        ["Points", "Data", "Kernel", "C", *RACE_COLUMNS],
        ([*case, *result.judged(3)] for case, result in races.items()),
    )

    X, y = blobs(200, distance=1.5)
    pixels = race(100 * X + 300, y, "linear", 1, "fast")
    ratios = [result.ratio for result in races.values()]
    all_as_good = all(result.is_as_good for result in races.values())
    measures = [
        (f"Geometric mean of {len(ratios)} cases", geometric_mean(ratios), 0.3, all_as_good),
        ("Worst case", max(ratios), 3, all_as_good),
        ("200 overlapping points in pixel units, linear", pixels.ratio, 0.01, pixels.is_as_good),
    ]
    print_table(
        "The fast solver's time over SVC's",
        ["Measure", "Ratio", "Target", "Result"],
        (
            [name, f"{ratio:.3g}", f"≤ {target}", verdict(is_as_good and ratio <= target)]
            for name, ratio, target, is_as_good in measures
        ),
    )


def growth() -> None:
    def row(solver: Any, kernel: str, C: float) -> list[object]:
        model = KernelSVM(kernel, C, max_steps=5000, solver=solver)
        fits = [partial(model.fit, *SHAPES["moons"](n)) for n in SIZES]
        times = " / ".join(f"{timed(fit)[0] * 1000:.0f}" for fit in fits)
        peaks = [peak_megabytes(fit) for fit in fits]
        memory = " / ".join(f"{peak:.1f}" for peak in peaks)
        return [solver, kernel, C, times, model.status_, memory, "≤ 100", verdict(peaks[-1] <= 100)]

    cases = [("smo", "rbf", 1), *(("fast", *setting) for setting in SETTINGS)]
    print_table(
        "Growth at 200 / 2,000 / 10,000 points: noisy moons, max_steps = 5000",
        ["Solver", "Kernel", "C", "Time, ms", "Last status", "Peak, MB", "Target, MB", "Result"],
        (row(*case) for case in [*cases, ("fast", "rbf", 1_000_000), ("fast", "laplacian", 1000)]),
    )


def wide_perceptron() -> None:
    rng = np.random.RandomState(0)
    X, y = rng.randn(2000, 1000), rng.randint(2, size=2000)
    (ours, model), (theirs, _) = timed_in_turn(
        partial(Perceptron().fit, X, y), partial(linear_model.Perceptron().fit, X, y)
    )
    times = [f"{ours * 1000:.0f}", f"{theirs * 1000:.0f}", f"{ours / theirs:.3g}"]
    print_table(
        "The perceptron on 2,000 x 1,000 random labels",
        ["Status", "Ours, ms", "scikit-learn, ms", "Ratio", "Target", "Result"],
        [[model.status_, *times, "≤ 10", verdict(ours <= 10 * theirs)]],
    )


def many_classes() -> None:
    def row(n: int, features: int, spread: float, kernel: str) -> list[object]:
        X, y = make_blobs(n, features, centers=50, cluster_std=spread, random_state=0)
        fits = partial(KernelSVM(kernel).fit, X, y), partial(SVC(kernel=kernel).fit, X, y)
        rounds = [timed_in_turn(*fits) for _ in range(3)]
        ours, theirs = (min(each[side][0] for each in rounds) for side in (0, 1))
        peak = peak_megabytes(partial(rounds[0][0][1].predict, X))
        figures = [
            f"{ours * 1000:.0f}",
            f"{theirs * 1000:.0f}",
            f"{peak:.0f}",
            f"{ours / theirs:.3g}",
        ]
        return [n, features, spread, kernel, *figures, "≤ 3", verdict(ours <= 3 * theirs)]

    sizes = [
        (1000, 2, 1),
        (2500, 20, 1),
        (2500, 64, 8),
        (5000, 10, 1),
        (5000, 10, 5),
        (10_000, 2, 1),
    ]
    heading = ["Points", "Features", "Spread", "Kernel", "Ours, ms", "SVC, ms", "Predict, MB"]
    print_table(
        "Fifty classes of blobs, recorded",
        [*heading, "Ratio", "Target", "Result"],
        [*(row(*size, "rbf") for size in sizes), row(2500, 20, 1, "linear")],
    )


def main() -> None:
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        recorded_fits()
        fast_fits()
        growth()
        wide_perceptron()
        many_classes()


if __name__ == "__main__":
    main()
