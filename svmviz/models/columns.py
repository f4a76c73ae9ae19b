"""From a table to what a solver sees. Only the training rows decide the encoding and the scale."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack
from sklearn import datasets

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.core.columns import ColumnTable
from svmviz.core.points import TESTING, TRAINING, wants_standardising
from svmviz.estimators.kernel_machine import variance
from svmviz.locale import _
from svmviz.models.evaluation import standardising
from svmviz.models.problem import CannotFit, Scaler, held_out
from svmviz.models.wide import Examples
from svmviz.solvers.rows import Rows, is_sparse

MOST_FEATURES = 5000  # once the text columns are encoded
# A matrix of more entries than this, with a smaller share of them filled, stays sparse.
DENSE_ENTRIES, DENSE_SHARE = 200_000, 0.25


@cache
def _example(name: str) -> ColumnTable:
    found = getattr(datasets, f"load_{name}")()
    names, classes, label = map(str, found.feature_names), found.target_names, found.target
    if name == "breast_cancer":  # so that the positive class is the disease
        classes, label = classes[::-1], 1 - label
    levels: list[list[str]] = [[] for _name in found.feature_names]
    rows = 1 + np.arange(len(label)), np.full(len(label), TRAINING)
    return ColumnTable([*names], levels, csc_array(found.data), classes.tolist(), label, *rows)


# Each view asks several times. The limits on a table bound what these two hold.
@lru_cache(maxsize=4)
def table_of(packed: str, example: str) -> ColumnTable:
    return ColumnTable.unpacked(packed) if packed else _example(example)


@dataclass(frozen=True, eq=False)
class Encoded:
    table: ColumnTable
    used: Ints  # of its columns
    names: list[str]  # of the features
    X: Rows  # in the table's units
    split: Ints
    is_scaled: bool

    @property
    def train(self) -> Ints:
        return np.flatnonzero(self.split == TRAINING)

    @cached_property
    def examples(self) -> Examples:
        X, scale = self.X, standardising(self.X[self.train]) if self.is_scaled else None

        def features(rows: Ints) -> Rows:
            return scale(X[rows]) if scale else X[rows]

        return Examples(features, self.table.label, self.table.classes, self.split, self.is_scaled)

    @cached_property
    def usual_gamma(self) -> float:
        """What `SVC` calls "scale"."""
        spread = len(self.names) * variance(self.examples.features(self.train))
        return 1 / spread if spread > 1e-300 else 1.0

    def in_table_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        if not self.is_scaled:
            return w, b
        if is_sparse(self.X):  # which is scaled, and not shifted
            return np.asarray(standardising(self.X[self.train])(w[None])[0]), b
        scaler = Scaler.of(self.X[self.train])
        return w / scaler.scale, float(b - w / scaler.scale @ scaler.mean)


@lru_cache(maxsize=4)
def encoded(table: ColumnTable, left_out: frozenset[str], share: float, scaling: str) -> Encoded:
    split = table.split if table.split.any() else TESTING * held_out(table.label, share)
    train = np.flatnonzero(split == TRAINING)
    if len(table.classes) < 2 or len(set(table.label[train])) < len(table.classes):
        raise CannotFit("one_class", _("There must be two classes, and training rows of each."))
    used = np.flatnonzero([name not in left_out for name in table.names])
    if not len(used):
        raise CannotFit("no_points", _("Every column is left out."))
    numeric = [k for k in used if not table.levels[k]]
    names, parts = [table.names[k] for k in numeric], [table.values[:, numeric]]
    for k in filter(table.levels.__getitem__, used):
        codes = table.values[:, [k]].toarray().astype(np.intp)
        seen = np.unique(codes[train])  # a text that no training row has gets no feature
        names += [f"{table.names[k]} = {table.levels[k][code]}" for code in seen]
        parts.append(csc_array(codes == seen, dtype=float))
        if len(names) > MOST_FEATURES:
            message = _("Encoding the text columns gives over {limit:,} features. Leave some out.")
            raise CannotFit("unusable", message.format(limit=MOST_FEATURES))
    X: Any = csr_array(hstack(parts))
    entries = len(table) * len(names)
    if entries <= DENSE_ENTRIES or X.nnz >= DENSE_SHARE * entries:
        X = X.toarray()
    # Columns that are mostly 0 are counts of one kind, and scaling would magnify the rarest.
    is_wanted = scaling == "auto" and not is_sparse(X) and wants_standardising(X[train])
    return Encoded(table, used, names, X, split, scaling == "on" or is_wanted)
