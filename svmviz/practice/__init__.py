"""Students take the steps, check their own answers, and get new exercises."""

from svmviz.practice.answers import asked, check_answer, takes_multipliers
from svmviz.practice.checking import Finding
from svmviz.practice.exercises import Exercise, exercise
from svmviz.practice.turn import MAX_MOVES, Reply, Turn
from svmviz.practice.turns import turn_for

__all__ = [
    "MAX_MOVES",
    "Exercise",
    "Finding",
    "Reply",
    "Turn",
    "asked",
    "check_answer",
    "exercise",
    "takes_multipliers",
    "turn_for",
]
