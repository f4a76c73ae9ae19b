"""Students take the steps, check their own answers, and get new exercises."""

from svmviz.practice.checking import Finding, check_line, check_multipliers
from svmviz.practice.exercises import Exercise, exercise
from svmviz.practice.printing import sheet, solution
from svmviz.practice.turn import MAX_MOVES, Reply, Turn
from svmviz.practice.turns import turn_for

__all__ = [
    "MAX_MOVES",
    "Exercise",
    "Finding",
    "Reply",
    "Turn",
    "check_line",
    "check_multipliers",
    "exercise",
    "sheet",
    "solution",
    "turn_for",
]
