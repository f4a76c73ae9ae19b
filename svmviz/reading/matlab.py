"""MATLAB's .mat files: a matrix X and a vector y, or one matrix that is the whole table."""

import json
import pickle
import struct
from collections.abc import Sequence
from typing import Any

import pandas as pd

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import opener, proposing, storage
from svmviz.reading.guards import check_shape, check_unpacked, open_apart, refusing
from svmviz.reading.proposing import Role
from svmviz.reading.table import Table, listed, tabulate

Arrays = dict[str, Any]  # NumPy's, or SciPy's sparse ones
MEMORY_BYTES = 800 * limits.MEGABYTE  # SciPy takes 620 for the largest matrix allowed


def recognises(content: bytes) -> bool:
    return content[124:128] in (b"\0\1IM", b"\1\0MI", b"\0\2IM") or _is_version_4(content)


def _is_version_4(content: bytes) -> bool:
    """It has no signature, and opens with an array's type code, shape and name."""
    for order, machine in (("<", 0), (">", 1000)) if len(content) > 20 else ():
        code, _rows, _columns, is_complex, name_bytes = struct.unpack_from(order + "5I", content)
        if 0 <= code - machine <= 52 and is_complex <= 1 and 1 < name_bytes <= 64:
            return content[20:21].isalpha()
    return False


def read(content: bytes) -> Table:
    if _is_version_4(content):
        raise DataError(_("MATLAB -v4 files cannot be read. Save it with save -v7."))
    if content[124:126] == b"\0\2":
        raise DataError(_("MATLAB 7.3 files cannot be read. Save it with save -v7."))
    with refusing(_("The MATLAB file is damaged.")):
        everything = _load(content)
    if not everything:
        message = _(
            "The MATLAB file holds no matrix of real numbers. Tables, objects and arrays of "
            "structs cannot be read: save the points as X and their labels as y."
        )
        raise DataError(message)
    outside = {name: a for name, a in everything.items() if "." not in name}
    has_points = any(a.ndim == 2 or name.lower() == "x" for name, a in outside.items())
    arrays = outside if has_points else everything
    matrices = {name: a for name, a in arrays.items() if a.ndim == 2}
    vectors = {name: a for name, a in arrays.items() if a.ndim == 1}
    called_x = {name: a for name, a in arrays.items() if _field(name).lower() == "x"}
    x_name = _pick(called_x or matrices, everything)
    X = arrays[x_name].reshape(arrays[x_name].shape[0], -1)
    if X.dtype.kind == "U":
        raise DataError(_("The file has no column of numbers."))

    vectors.pop(x_name, None)
    named = {name: a for name, a in vectors.items() if _names_labels(_field(name))}
    labels = named or {name: a for name, a in vectors.items() if len(a) in X.shape}
    y_name = _pick(labels, everything) if labels else None
    if y_name and len(arrays[y_name]) != X.shape[0]:
        X = X.T  # Some courses keep a point in each column.
        if len(arrays[y_name]) != X.shape[0]:
            message = _('"{label}" does not have one value for each row of "{matrix}".')
            raise DataError(message.format(label=y_name, matrix=x_name))
    check_shape(*X.shape)

    columns = storage.matrix_columns(X, [f"x{i + 1}" for i in range(X.shape[1])])
    roles: dict[str, Role] = {}
    if y_name:
        y, heading = arrays[y_name], _field(y_name) if y_name in named else "label"
        roles = {**dict.fromkeys(columns, "feature"), heading: "label"}
        columns[heading] = pd.Categorical(y) if y.dtype.kind == "U" else storage.compact(y)
    unused = [name for name in everything if name not in (x_name, y_name)]
    note = _("These variables were not read: {names}.").format(names=listed(unused))
    data = pd.DataFrame(columns, index=range(1, X.shape[0] + 1), copy=False)
    return tabulate(data, roles, [note] if unused else [])


def _field(name: str) -> str:
    return name.rpartition(".")[2]


def _names_labels(name: str) -> bool:
    return name.lower() == "y" or proposing.is_label_name(name)


def _load(content: bytes) -> Arrays:
    code, output = open_apart("matlab", content, limits.NAME_CHARACTERS, MEMORY_BYTES)
    if code == opener.OVERSIZE:
        _check(json.loads(output))
        check_unpacked(limits.FILE_UNPACKED_BYTES + 1)
    if code == opener.NO_MEMORY:
        message = _("The MATLAB file is damaged, or takes more than {limit} MB to open.")
        raise DataError(message.format(limit=MEMORY_BYTES // limits.MEGABYTE))
    if code:
        raise DataError(_("The MATLAB file is damaged."))
    arrays: Arrays = pickle.loads(output)
    for array in arrays.values():
        _check(array.shape)
    return arrays


def _check(shape: Sequence[int]) -> None:
    """Either side may turn out to be the rows."""
    check_shape(*sorted([*shape, 1, 1], reverse=True)[:2])


def _pick(candidates: Arrays, arrays: Arrays) -> str:
    if len(candidates) != 1:
        message = _("Name the points X and their labels y. The file's arrays are: {names}.")
        raise DataError(message.format(names=listed(list(arrays))))
    return next(iter(candidates))
