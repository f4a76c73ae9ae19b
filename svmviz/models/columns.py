"""From a table to what a solver sees. Only the training rows decide the encoding and the scale."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack
from sklearn import datasets
from sklearn.preprocessing import StandardScaler

from svmviz.arrays import Floats, Ints
from svmviz.caching import Commons, cached_property
from svmviz.core import limits
from svmviz.core.columns import ColumnTable
from svmviz.core.points import TESTING, TRAINING, wants_standardising
from svmviz.estimators.kernel_machine import variance
from svmviz.locale import _
from svmviz.models.evaluation import Scaling, standardising
from svmviz.models.problem import CannotFit, Scaler, held_out
from svmviz.models.vote import Votes, votes
from svmviz.models.wide import Examples
from svmviz.solvers.rows import Rows, dense, is_sparse

MOST_FEATURES = 5000  # once the text columns are encoded
# A matrix of more entries than this, with a smaller share of them filled, stays sparse.
DENSE_ENTRIES, DENSE_SHARE = 200_000, 0.25
MOST_DENSE = 2 * limits.TABLE_VALUES  # entries, past which it stays sparse however full
_ENCODED = Commons(64 * limits.MEGABYTE)  # each view asks several times


@cache
def _example(name: str) -> ColumnTable:
    found = getattr(datasets, f"load_{name}")()
    names, classes, label = map(str, found.feature_names), found.target_names, found.target
    if name == "breast_cancer":  # so that the positive class is the disease
        classes, label = classes[::-1], 1 - label
    levels: list[list[str]] = [[] for _name in found.feature_names]
    rows = 1 + np.arange(len(label)), np.full(len(label), TRAINING)
    return ColumnTable([*names], levels, csc_array(found.data), classes.tolist(), label, *rows)


# Each view asks several times. The limits on a table bound what this holds.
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
    is_counts: bool  # its columns of numbers are many and mostly 0

    @property
    def bytes(self) -> int:
        """Of the features, and of the table that they keep alive."""
        return sum(one.size * (12 if is_sparse(one) else 8) for one in (self.X, self.table.values))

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
    def votes(self) -> Callable[..., Votes]:
        """From a machine's `params`, as keywords. Every pair and every visitor share the answer."""
        examples = self.examples
        return lru_cache(maxsize=8)(lambda **params: votes(examples, params))

    def scaling_for(self, pair: tuple[int, int]) -> Scaling | None:
        """For some training rows of a pair. As on the plot, the other classes' count too."""
        others = self.train[~np.isin(self.table.label[self.train], pair)]
        if not (self.is_scaled and len(others)):
            return standardising if self.is_scaled else None
        rest = cache(lambda: StandardScaler(with_mean=not is_sparse(self.X)).fit(self.X[others]))
        return lambda X: deepcopy(rest()).partial_fit(X).transform

    @cached_property
    def usual_gamma(self) -> float:
        """What `SVC` calls "scale"."""
        X = self.examples.features(self.train)
        if self.is_scaled and is_sparse(X):  # as if shifted, or a column of years would shrink γ
            spread = float(StandardScaler(with_mean=False).fit(X).var_.sum())
        else:
            spread = len(self.names) * variance(X)
        return 1 / spread if spread > 1e-300 else 1.0

    def in_table_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        if not self.is_scaled:
            return w, b
        if is_sparse(self.X):  # which is scaled, and not shifted
            return np.asarray(standardising(self.X[self.train])(w[None])[0]), b
        scaler = Scaler.of(self.X[self.train])
        return w / scaler.scale, float(b - w / scaler.scale @ scaler.mean)


def encoded(table: ColumnTable, left_out: frozenset[str], share: float, scaling: str) -> Encoded:
    key = table, left_out, share, scaling
    return _ENCODED.get(key, lambda: _encode(*key), lambda data: limits.MEGABYTE + data.bytes)


def _encode(table: ColumnTable, left_out: frozenset[str], share: float, scaling: str) -> Encoded:
    split = table.split if table.split.any() else TESTING * held_out(table.label, share)
    train = np.flatnonzero(split == TRAINING)
    if len(table.classes) < 2 or len(set(table.label[train])) < len(table.classes):
        raise CannotFit("one_class", _("There must be two classes, and training rows of each."))
    used = np.flatnonzero([name not in left_out for name in table.names])
    if not len(used):
        raise CannotFit("no_points", _("Every column is left out."))
    numeric = [k for k in used if not table.levels[k]]
    names, parts = [table.names[k] for k in numeric], [table.values[:, numeric]]
    # Numbers that are mostly 0 are counts of one kind, and scaling would magnify the rarest.
    is_many = len(table) * len(numeric) > DENSE_ENTRIES
    is_counts = is_many and parts[0][train].nnz < DENSE_SHARE * len(train) * len(numeric)
    for k in filter(table.levels.__getitem__, used):
        codes = table.values[:, [k]].toarray().astype(np.intp)
        seen = np.unique(codes[train])  # a text that no training row has gets no feature
        names += [f"{table.names[k]} = {table.levels[k][code]}" for code in seen]
        parts.append(csc_array(codes == seen, dtype=float))
        if len(names) > MOST_FEATURES:
            message = _("Encoding the text columns gives over {limit:,} features. Leave some out.")
            raise CannotFit("unusable", message.format(limit=MOST_FEATURES))
    X: Any = csr_array(hstack(parts))
    entries, training = len(table) * len(names), X[train]
    ends = np.vstack([dense(training.min(axis=0)), dense(training.max(axis=0))])
    is_wanted = scaling == "auto" and not is_counts and wants_standardising(ends)
    is_full = training.nnz >= DENSE_SHARE * len(train) * len(names)
    if entries <= DENSE_ENTRIES or (is_full and entries <= MOST_DENSE):
        X = X.toarray()
    return Encoded(table, used, names, X, split, scaling == "on" or is_wanted, is_counts)
