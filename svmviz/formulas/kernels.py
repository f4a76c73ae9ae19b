"""Kernels, feature maps and numbers from typed text, which is parsed and never run as code."""

import re
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.formulas.parser import Parser
from svmviz.formulas.tokens import FormulaError
from svmviz.formulas.tree import Tree, at_z, constant_value, evaluate
from svmviz.locale import _
from svmviz.solvers.rows import Rows, dot_products, is_sparse, squared_distances, squared_norms

__all__ = [
    "FeatureMap",
    "FormulaError",
    "FormulaKernel",
    "evaluate_number",
    "feature_map",
    "formula_kernel",
]

BLOCK_ENTRIES = 100_000  # each level of a formula holds a block while the next is worked out
PRINTED = {
    r"x_?1": "x₁",
    r"x_?2": "x₂",
    r"(\^|\*\*)2(?![\d.^*])": "²",
    r"(\^|\*\*)3(?![\d.^*])": "³",
    r"sqrt\((\d+)\)\s*\*?\s*(?=x)": r"√\1·",
    r"(?<!\*)\*(?!\*)": "·",
}


@dataclass(frozen=True, repr=False)
class FormulaKernel:
    text: str
    tree: Tree = field(compare=False)
    one_feature: bool = field(default=False, compare=False, kw_only=True)

    kind = "formula"  # as the choice of kernel calls it

    def __call__(self, X: Rows, Z: Rows) -> Floats:
        """k(x, z) for every row x of X and every row z of Z. It is inf or NaN where k is."""
        X, Z = as_rows(X), as_rows(Z)
        if X.shape[1] != Z.shape[1]:
            raise ValueError(f"X has {X.shape[1]} features, and Z has {Z.shape[1]}.")
        matrix = np.empty((X.shape[0], Z.shape[0]))
        size = 1 + BLOCK_ENTRIES // max(1, Z.shape[0])
        for start in range(0, X.shape[0], size):
            matrix[start : start + size] = on_pairs(self.tree, X[start : start + size], Z)
        return matrix

    def diagonal(self, X: Rows) -> Floats:
        """k(x, x) for every row."""
        return on_rows(self.tree, as_rows(X))

    def __repr__(self) -> str:
        return f"formula_kernel({self.text!r}{', one_feature=True' * self.one_feature})"


@dataclass(frozen=True, repr=False)
class FeatureMap(FormulaKernel):
    """φ. As a kernel, and in `tree`, it is φ(x)·φ(z)."""

    names: tuple[str, ...] = field(compare=False)  # each feature as it was typed
    features: tuple[Tree, ...] = field(compare=False)

    kind = "features"

    def transform(self, X: Rows) -> Floats:
        """φ(x), a row for each point."""
        return np.column_stack([on_rows(feature, as_rows(X)) for feature in self.features])

    @property
    def labels(self) -> list[str]:
        """`names` as they are printed: x₁² for x1^2."""
        labels = list(self.names)
        for typed, printed in PRINTED.items():
            labels = [re.sub(typed, printed, label) for label in labels]
        return [label.replace("x₁", "x") for label in labels] if self.one_feature else labels

    def __repr__(self) -> str:
        return f"feature_map({self.text!r})"


def formula_kernel(text: str, one_feature: bool = False) -> FormulaKernel:
    """The callable k(X, Z) for a formula such as "(1 + dot(x, z))^2".

    With `one_feature`, x and z are also numbers, as in "min(x, z)".
    """
    tree = Parser(text, {"x": "x", "z": "z", "y": "z"}, one_feature).formula()
    return FormulaKernel(text, tree, one_feature=one_feature)


def feature_map(text: str, one_feature: bool = False) -> FeatureMap:
    """φ from a list of features such as "(x1, x2, x1*x2)"."""
    names, features = zip(*Parser(text, {"x": "x"}, one_feature).features(), strict=True)
    products = [["*", feature, at_z(feature)] for feature in features]
    tree = reduce(lambda a, b: ["+", a, b], products)
    return FeatureMap(text, tree, names, features, one_feature=one_feature)


def evaluate_number(text: str) -> float:
    """A typed answer, such as "1/4", "sqrt(2)", "0,25" or "−½"."""
    if not re.search("min|max", text, re.IGNORECASE):  # where a comma parts two values
        text = re.sub(r"(?<=\d)[,，](?=\d)", ".", text)
    return constant_value(Parser(text, {}).formula())


def on_pairs(tree: Tree, X: Rows, Z: Rows) -> Any:
    def of_one_point(point: str, values: Floats) -> Floats:
        return values[:, None] if point == "x" else values

    def measure(*leaf: Any) -> Floats:
        match leaf:
            case ("dist2",):
                return squared_distances(X, Z)
            case ("dot", "x", "z"):
                return dot_products(X, Z)
            case ("dot", point, _):
                return of_one_point(point, squared_norms(X if point == "x" else Z))
        point, index = leaf
        return of_one_point(point, coordinate(X if point == "x" else Z, index))

    return evaluate(tree, measure)


def on_rows(tree: Tree, X: Rows) -> Floats:
    """The value for each row, with z = x."""

    def measure(name: str, *details: Any) -> Floats | float:
        if name == "dist2":
            return 0.0
        return squared_norms(X) if name == "dot" else coordinate(X, *details)

    return np.full(X.shape[0], evaluate(tree, measure))


def coordinate(X: Rows, index: int) -> Floats:
    if index > X.shape[1]:
        raise ValueError(_("The formula uses a second coordinate, and the points have only one."))
    return np.ravel(X[:, [index - 1]].toarray()) if is_sparse(X) else np.asarray(X[:, index - 1])


def as_rows(X: Any) -> Rows:
    if hasattr(X, "tocsr"):
        from scipy.sparse import csr_array

        return csr_array(X, dtype=np.float64)
    return np.atleast_2d(np.asarray(X, np.float64))
