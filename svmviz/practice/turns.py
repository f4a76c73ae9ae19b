"""Which kind of turn each model gets."""

from collections.abc import Sequence
from typing import Any

from svmviz.models.kernel import KernelModel
from svmviz.models.model import Model
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.sgd import SGDModel
from svmviz.practice.perceptron import PerceptronTurn
from svmviz.practice.sgd import SGDTurn
from svmviz.practice.smo import SMOTurn
from svmviz.practice.turn import Turn


def turn_for(model: Model, moves: Sequence[float] = ()) -> Turn[Any]:
    if isinstance(model, PerceptronModel):
        return PerceptronTurn(model, moves)
    if isinstance(model, SGDModel):
        return SGDTurn(model, moves)
    if isinstance(model, KernelModel):
        return SMOTurn(model, moves)
    raise TypeError(f"The steps of {type(model).__name__} cannot be taken by hand.")
