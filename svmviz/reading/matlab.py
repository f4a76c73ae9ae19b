"""MATLAB's .mat files: a matrix X and a vector y, or one matrix that is the whole table."""

import io
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import matlab_parts, proposing
from svmviz.reading.guards import check_shape, refusing
from svmviz.reading.table import Table, tabulate

Arrays = dict[str, NDArray[Any]]


def recognises(content: bytes) -> bool:
    return content[124:128] in (b"\0\1IM", b"\1\0MI", b"\0\2IM")


def read(content: bytes) -> Table:
    if content[124:126] == b"\0\2":
        raise DataError(_("MATLAB 7.3 files cannot be read. Save it with save -v7."))
    with refusing(_("The MATLAB file is damaged.")):
        arrays = _load(content)
    matrices = {name: a for name, a in arrays.items() if a.ndim == 2}
    vectors = {name: a for name, a in arrays.items() if a.ndim == 1}
    x_name = _pick({n: a for n, a in arrays.items() if n.lower() == "x"} or matrices, arrays)
    X = arrays[x_name].reshape(len(arrays[x_name]), -1)
    if X.dtype.kind == "U":
        raise DataError(_("The file has no column of numbers."))

    vectors.pop(x_name, None)
    named = {n: a for n, a in vectors.items() if n.lower() == "y" or proposing.is_label_name(n)}
    labels = named or {name: a for name, a in vectors.items() if len(a) in X.shape}
    y_name = _pick(labels, arrays) if labels else None
    if y_name and len(arrays[y_name]) != len(X):
        X = X.T  # Some courses keep a point in each column.
        if len(arrays[y_name]) != len(X):
            message = _('"{label}" does not have one value for each row of "{matrix}".')
            raise DataError(message.format(label=y_name, matrix=x_name))
    check_shape(*X.shape)

    names = [f"x{i + 1}" for i in range(X.shape[1])]
    frame = pd.DataFrame(X, index=range(1, len(X) + 1), columns=names, dtype=float)
    if y_name:
        y = arrays[y_name]
        y_heading = y_name if y_name in named else "label"
        frame = frame.assign(**{y_heading: y if y.dtype.kind == "U" else y.astype(float)})
    unused = ", ".join(name for name in arrays if name not in (x_name, y_name))
    notes = [_("These variables were not read: {names}.").format(names=unused)] if unused else []
    return tabulate(frame, notes)


def _load(content: bytes) -> Arrays:
    """The matrices and the vectors, by name. Scalars are left out."""
    from scipy.io import loadmat

    arrays = {}
    for variable in matlab_parts.variables(content):
        file: Any = io.BytesIO(variable)  # SciPy's type stubs know only of paths.
        loaded: dict[str, Any] = dict(loadmat(file, spmatrix=False))
        name, array = loaded.popitem()
        if name.startswith("__"):
            continue
        if not isinstance(array, np.ndarray):
            array.check_format(full_check=True)
            array = array.toarray()
        if array.dtype.kind in "OU":
            texts = ("".join(np.ravel(text)).strip() for text in array.flat)
            array = np.array([text[: limits.NAME_CHARACTERS] for text in texts])
        if array.size > 1:
            arrays[name[: limits.NAME_CHARACTERS]] = array.squeeze()
    return arrays


def _pick(candidates: Arrays, arrays: Arrays) -> str:
    if len(candidates) != 1:
        message = _("Name the points X and their labels y. The file's arrays are: {names}.")
        raise DataError(message.format(names=", ".join(arrays) or "–"))
    return next(iter(candidates))
