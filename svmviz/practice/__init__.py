"""Students take the steps, check their own answers, and get new exercises."""

from svmviz.practice.methods import check_answer, exercise, is_exercise, marker_for, turn_for, work
from svmviz.practice.turn import MAX_MOVES

__all__ = ["MAX_MOVES", "check_answer", "exercise", "is_exercise", "marker_for", "turn_for", "work"]
