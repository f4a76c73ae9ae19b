"""A formula as a tree of allowed operations, and its value on arrays.

A tree is plain JSON, because stage/web/core/expression.js evaluates it too:

    2.5                                a number
    ["pi"], ["e"]
    ["x", 1], ["z", 2]                 a coordinate, counted from 1
    ["dot", "x", "z"]                  x·z, or x·x or z·z
    ["dist2"]                          ‖x - z‖²
    ["+", tree, tree], ["exp", tree]   one of the OPERATIONS
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

Tree = float | list[Any]

CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATIONS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "tanh": np.tanh,
    "sin": np.sin,
    "cos": np.cos,
    "min": np.minimum,
    "max": np.maximum,
}


@np.errstate(all="ignore")
def evaluate(tree: Tree, measure: Callable[..., Any]) -> Any:
    """`measure` gives the value of each leaf that depends on the points. Overflow stays ±inf."""

    def value(node: Tree) -> Any:
        if not isinstance(node, list):
            return float(node)
        name, *operands = node
        if name in OPERATIONS:
            return OPERATIONS[name](*map(value, operands))
        return CONSTANTS[name] if name in CONSTANTS else measure(*node)

    return value(tree)


def is_constant(tree: Tree) -> bool:
    if not isinstance(tree, list) or tree[0] in CONSTANTS:
        return True
    return tree[0] in OPERATIONS and all(map(is_constant, tree[1:]))


def points_read(tree: Any) -> set[str]:
    """Which of "x" and "z" it depends on."""
    if isinstance(tree, list):
        return set().union(*map(points_read, tree))
    return {"x", "z"} if tree == "dist2" else {tree} & {"x", "z"}


def constant_value(tree: Tree) -> float:
    return float(evaluate(tree, lambda *leaf: math.nan))


def at_z(tree: Any) -> Any:
    """The same formula with z in the place of x."""
    if isinstance(tree, list):
        return [at_z(part) for part in tree]
    return "z" if tree == "x" else tree
