"""An account: one model's figures, under its name and with their units.

The readout, the check, the tables and the script all read one, so no two of them can disagree.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from svmviz.arrays import Floats
from svmviz.core.numbers import count, duration, number, percent, relative, tidy, vector
from svmviz.locale import N_, _

Row = Mapping[str, str]  # label: text


class Measure(NamedTuple):
    label: str
    write: Callable[[float], str]
    scaled: bool = False  # it has no meaning in the data's units, so standardising changes it


MEASURES = {
    "b": Measure("b", tidy),
    "rho": Measure("ρ", tidy, scaled=True),
    "epsilon": Measure("ε", number),
    "primal": Measure(N_("Primal P"), partial(number, digits=5), scaled=True),
    "dual": Measure(N_("Dual D"), partial(number, digits=5), scaled=True),
    "excess": Measure(N_("Above the optimum"), relative),
    "machines": Measure(N_("Machines"), count),
    "support": Measure(N_("Support vectors"), count),
    "margin": Measure(N_("Margin"), number, scaled=True),
    "kernel_margin": Measure(N_("Margin in φ-space"), number, scaled=True),
    "mistakes": Measure(N_("Mistakes"), count),
    "outliers": Measure(N_("Outliers"), count),
    "flagged": Measure(N_("Flagged by predict"), count),
    "in_tube": Measure(N_("In the tube"), percent),
    "ordered": Measure(N_("Pairs in order"), percent),
    "train_accuracy": Measure(N_("Train accuracy"), percent),
    "validation_accuracy": Measure(N_("Validation accuracy"), percent),
    "test_accuracy": Measure(N_("Test accuracy"), percent),
    "train_rmse": Measure(N_("Train RMSE"), number),
    "test_rmse": Measure(N_("Test RMSE"), number),
    "alike": Measure(N_("Points predicted alike"), percent),
    "apart": Measure(N_("Largest difference"), partial(tidy, digits=2)),
    "steps": Measure(N_("Steps"), count),
    "seconds": Measure(N_("Time"), duration),
}


@dataclass(frozen=True, eq=False)
class Account:
    """Figures are in the data's units, unless their measure is `scaled`."""

    name: str
    figures: Mapping[str, float]  # by their keys in MEASURES
    w: Floats | None = None  # of a line in the plot's plane
    standardised: bool = False

    def __post_init__(self) -> None:
        """A figure that does not exist is left out."""
        known = {key: float(value) for key, value in self.figures.items() if math.isfinite(value)}
        object.__setattr__(self, "figures", {key: known[key] for key in MEASURES if key in known})

    def adding(self, **figures: float) -> Self:
        return replace(self, figures={**self.figures, **figures})

    def keeping(self, keys: Iterable[str]) -> Self:
        kept = {key: self.figures[key] for key in keys if key in self.figures}
        return replace(self, figures=kept, w=None)

    def is_marked(self, key: str) -> bool:
        return self.standardised and MEASURES[key].scaled

    def label(self, key: str) -> str:
        label = _(MEASURES[key].label)
        return _("{figure} (standardised)").format(figure=label) if self.is_marked(key) else label

    def text(self, key: str) -> str:
        return MEASURES[key].write(self.figures[key])

    def row(self) -> Row:
        line = {} if self.w is None else {"w": vector(self.w)}
        return line | {self.label(key): self.text(key) for key in self.figures}


def table(accounts: Iterable[Account]) -> dict[str, Row]:
    """Every row has every heading, in one order, and is empty where it has no such figure."""
    accounts = [one for one in accounts if one.figures]
    labels = [one.label(key) for key in MEASURES for one in accounts if key in one.figures]
    blank = dict.fromkeys(["w"] * any(one.w is not None for one in accounts) + labels, "")
    return {one.name: {**blank, **one.row()} for one in accounts}
