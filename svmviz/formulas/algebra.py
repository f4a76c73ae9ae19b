"""Joins the parts of a formula into a tree, and refuses what has no meaning."""

import math
from dataclasses import dataclass
from typing import Any

from svmviz.formulas.tokens import mistake
from svmviz.formulas.tree import Tree, constant_value, is_constant
from svmviz.locale import _


@dataclass(frozen=True)
class Vector:
    """A multiple of x, z or x - z. A product or a norm must turn it into a number."""

    name: str
    position: int
    scale: Tree = 1.0


Value = Tree | Vector


@dataclass
class Algebra:
    points: dict[str, str]  # each letter that may name a point, and its "x" or "z"
    one_feature: bool  # then a point is also a number

    def number(self, value: Value) -> Tree:
        if not isinstance(value, Vector):
            return value
        if self.one_feature:
            only: Tree = ["-", ["x", 1], ["z", 1]] if value.name == "x - z" else [value.name, 1]
            return times(value.scale, only)
        problem = _("this is a vector, and a number is needed. Try x1, dot(x, z) or dist(x, z).")
        if "z" not in self.points:
            problem = _("this is a vector, and a number is needed. Try x1, x2 or norm(x).")
        raise mistake(problem, value.position)

    def apply(self, name: str, operands: list[Value], position: int) -> Value:
        """The operation `name`, typed at `position`."""
        match name, operands:
            case "dot" | "*", [Vector() as u, Vector() as v]:
                return times(times(u.scale, v.scale), dot(u.name, v.name, position))
            case "dist", [Vector() as u, Vector() as v]:
                return self.apply("norm", [self.apply("-", [u, v], position)], position)
            case "norm" | "abs", [Vector() as u]:
                return ["sqrt", self.apply("^", [u, 2.0], position)]
            case "^", [Vector() as u, 2.0]:
                return times(
                    1.0 if u.scale == 1 else ["^", u.scale, 2.0], dot(u.name, u.name, position)
                )
            case "-", [Vector("x" | "z", _, 1.0) as u, Vector("x" | "z", _, 1.0) as v] if (
                u.name != v.name
            ):
                return Vector("x - z", u.position, 1.0 if u.name == "x" else -1.0)
            case "*" | "/" | "neg", [Vector() as u, *others]:
                return Vector(
                    u.name, u.position, self.number(self.apply(name, [u.scale, *others], position))
                )
            case "*", [factor, Vector() as v]:
                return Vector(v.name, v.position, times(self.number(factor), v.scale))
            case "dot" | "dist", _:
                problem = _("{name} takes the two points, as in {name}(x, z).")
                if "z" not in self.points:
                    problem = _("there is only one point here. Try dot(x, x) or norm(x).")
                raise mistake(problem.format(name=name), position)
            case "norm" | "abs", [["sqrt", _] as length]:  # ||x|| is read as two pairs of bars
                return length
            case "^", [["sqrt", ["dist2"]], 2.0]:
                return ["dist2"]
        tree: list[Any] = ["abs" if name == "norm" else name, *map(self.number, operands)]
        if is_constant(tree) and not math.isfinite(value := constant_value(tree)):
            if name == "/" and constant_value(tree[2]) == 0:
                raise mistake(_("this divides by zero."), position)
            if math.isnan(value):
                raise mistake(_("this has no real value."), position)
            raise mistake(_("this number is too large."), position)
        return tree


def times(a: Tree, b: Tree) -> Tree:
    return b if a == 1 else a if b == 1 else ["*", a, b]


def dot(u: str, v: str, position: int) -> Tree:
    if u == v == "x - z":
        return ["dist2"]
    if "x - z" in (u, v):
        raise mistake(_("x − z can be multiplied only by a number or by itself."), position)
    return ["dot", *sorted([u, v])]
