"""MATLAB's .mat files: pairs of a matrix X and a vector y, or one matrix that is the table."""

import json
import pickle
import re
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import opener, proposing, storage
from svmviz.reading.guards import check_shape, check_unpacked, open_apart, refusing
from svmviz.reading.proposing import Role
from svmviz.reading.table import Table, listed, sheet_named, tabulate

Arrays = dict[str, Any]  # NumPy's, SciPy's sparse ones, or None for one that cannot be read
MEMORY_BYTES = 800 * limits.MEGABYTE  # SciPy takes 620 for the largest matrix allowed
# What is left of a name without one of these says which set it belongs to: Xtest, test_labels.
POINTS_WORD = "x|data|features?|feats?|fea|inputs?|images?|samples|points|patterns|inst|matrix|set"
LABELS_WORD = "y|labels?|lbls?|targets?|class(?:es)?|outputs?|gnd"


def recognises(content: bytes) -> bool:
    return content[124:128] in (b"\0\1IM", b"\1\0MI", b"\0\2IM") or _is_version_4(content)


def _is_version_4(content: bytes) -> bool:
    """It has no signature, and opens with an array's type code, shape and name."""
    for order, machine in (("<", 0), (">", 1000)) if len(content) > 20 else ():
        code, _rows, _columns, is_complex, name_bytes = struct.unpack_from(order + "5I", content)
        if 0 <= code - machine <= 52 and is_complex <= 1 and 1 < name_bytes <= 64:
            return content[20:21].isalpha()
    return False


def read(content: bytes, sheet: str | int | None = None) -> Table:
    """Each pair of points and labels is a sheet, and the training pair comes first."""
    if _is_version_4(content):
        raise DataError(_("MATLAB -v4 files cannot be read. Save it with save -v7."))
    if content[124:126] == b"\0\2":
        raise DataError(_("MATLAB 7.3 files cannot be read. Save it with save -v7."))
    with refusing(_("The MATLAB file is damaged.")):
        everything, objects = _load(content)
    readable = {name: a for name, a in everything.items() if a is not None}
    if not readable:
        message = _(
            "The MATLAB file holds no matrix of real numbers. Tables, objects and arrays of "
            "structs cannot be read: save the points as X and their labels as y."
        )
        raise DataError(message)
    # A struct beside the points is more likely a model or its settings than more data.
    outside = {name: a for name, a in everything.items() if "." not in name}
    has_points = any(readable[n].ndim == 2 or n.lower() == "x" for n in outside if n in readable)
    arrays = outside if has_points else everything
    pairs = _pairs(arrays, LABELS_WORD) or _pairs_with_t(arrays) or [_only_pair(arrays, objects)]
    sheets = [", ".join(filter(None, pair)) for pair in pairs]
    # A pair also answers to the name of its points.
    asked = next((s for s in sheets if s.lower().startswith(f"{sheet}, ".lower())), sheet)
    at = 0 if asked is None else sheets.index(sheet_named(asked, sheets))

    notes = []
    if sheet is None and len(pairs) > 1:
        message = _('The pair "{sheet}" was read. These hold data too: {others}.')
        notes.append(message.format(sheet=sheets[0], others=listed([f'"{s}"' for s in sheets[1:]])))
    if unused := [name for name in everything if not any(name in pair for pair in pairs)]:
        notes.append(_("These variables were not read: {names}.").format(names=listed(unused)))
    # Every pair has the same headings, so that one choice of columns suits them all.
    heading = _field(pairs[0][1]) if _names_labels(_field(pairs[0][1])) else "label"
    table = _table(everything, *pairs[at], heading, notes)
    return replace(table, sheets=tuple(sheets), sheet=sheets[at])


def _pairs(arrays: Arrays, labels_word: str) -> list[tuple[str, str]]:
    """Points and labels whose names match, as Xtest and ytest do, or train.X and train.y."""
    labels: dict[str, list[str]] = {}
    for name in arrays:
        for stem in _stems(name, labels_word):
            labels.setdefault(stem, []).append(name)
    pairs = {}
    for name, array in arrays.items():
        is_matrix = array is not None and array.ndim == 2
        stems = _stems(name, POINTS_WORD) | {_bare(name)} if is_matrix else _stems(name, "x")
        partners = {y for stem in stems for y in labels.get(stem, ()) if y != name}
        if array is not None and len(partners) == 1:
            pairs[name] = partners.pop()
    # Where two matrices claim the same labels, as X and data might, only X is sure.
    claims = Counter(pairs.values())
    sure = [(x, y) for x, y in pairs.items() if claims[y] == 1 or _stems(x, "x")]
    return sorted(sure, key=lambda pair: _place(pair[0]))


def _pairs_with_t(arrays: Arrays) -> list[tuple[str, str]]:
    """t is as often time as targets, so it must look like classes and have no rival."""
    pairs = [(x, t) for x, t in _pairs(arrays, "t") if _suits(arrays[t], arrays[x])]
    pairs = [(x, t) for x, t in pairs if len(pd.unique(arrays[t])) <= _most_classes(arrays[t])]
    rest = [name for name in arrays if not any(name in pair for pair in pairs)]
    has_rival = any(
        _names_labels(_field(name)) or any(_suits(arrays[name], arrays[x]) for x, _t in pairs)
        for name in rest
    )
    return [] if has_rival else pairs


def _most_classes(vector: Any) -> int:
    return min(proposing.FEW_VALUES, max(2, len(vector) - 1))


def _suits(vector: Any, points: Any) -> bool:
    return vector is not None and vector.ndim == 1 and len(vector) in points.shape


def _bare(name: str) -> str:
    return re.sub(r"[._]", "", name).lower()


def _stems(name: str, words: str) -> set[str]:
    patterns = (f"(?:{words})(.*)", f"(.*?)(?:{words})")
    return {found[1] for pattern in patterns if (found := re.fullmatch(pattern, _bare(name)))}


def _place(name: str) -> tuple[bool, bool, bool, bool]:
    """Training, then plain X, then any others, then validation and test."""
    stems = " ".join(_stems(name, POINTS_WORD) | {_bare(name)})
    trains = re.search(r"train|learn|\b(tr|trn|app)\b", stems)
    tests, validates = re.search(r"test|\b(te|ts|tst|t)\b", stems), re.search("val|cv|dev", stems)
    return not trains, _bare(name) != "x", bool(tests), bool(validates)


def _only_pair(everything: Arrays, objects: set[str]) -> tuple[str, str]:
    """The only matrix, and the only vector that suits it, or "" if the matrix is the table."""
    arrays = {name: a for name, a in everything.items() if a is not None}
    called_x = [name for name in arrays if _field(name).lower() == "x"]
    x_name = _pick(called_x or [name for name, a in arrays.items() if a.ndim == 2], everything)
    vectors = [name for name, a in arrays.items() if a.ndim == 1 and name != x_name]
    named = [name for name in vectors if _names_labels(_field(name))]
    suited = [name for name in vectors if _suits(arrays[name], arrays[x_name])]
    labels = [name for name in suited if _field(name).lower() != "t"] or suited
    # Labels that cannot be read must not leave a column of the points to stand in for them.
    others = [name for name in everything if name != x_name and name not in vectors]
    sure = [n for n in others if _field(n).lower() == "y" or proposing.is_label_heading(_field(n))]
    lost = sure or [name for name in others if name in objects and _names_labels(_field(name))]
    unknown = [name for name in others if name in objects and called_x]
    labels = named or lost or labels or unknown[:1]
    return x_name, _pick(labels, everything) if labels else ""


def _table(arrays: Arrays, x_name: str, y_name: str, heading: str, notes: list[str]) -> Table:
    X = arrays[x_name].reshape(arrays[x_name].shape[0], -1)
    if X.dtype.kind == "U":
        raise DataError(_("The file has no column of numbers."))
    y = arrays.get(y_name)
    if y_name and y is None:
        message = _(
            '"{label}" cannot be read as labels. If it is categorical, a string array or a table, '
            "convert it with cellstr or double, and save the file again."
        )
        raise DataError(message.format(label=y_name))
    if y is not None and (y.ndim > 1 or len(y) != X.shape[0]):
        X = X.T  # Some courses keep a point in each column.
        if y.ndim > 1 or len(y) != X.shape[0]:
            message = _('"{label}" does not have one value for each row of "{matrix}".')
            raise DataError(message.format(label=y_name, matrix=x_name))
    check_shape(*X.shape)

    columns = storage.matrix_columns(X, [f"x{i + 1}" for i in range(X.shape[1])])
    roles: dict[str, Role] = {}
    if y is not None:
        roles = {**dict.fromkeys(columns, "feature"), heading: "label"}
        columns[heading] = pd.Categorical(y) if y.dtype.kind == "U" else storage.compact(y)
    return tabulate(pd.DataFrame(columns, index=range(1, X.shape[0] + 1), copy=False), roles, notes)


def _field(name: str) -> str:
    return name.rpartition(".")[2]


def _names_labels(name: str) -> bool:
    return name.lower() == "y" or proposing.is_label_name(name)


def _load(content: bytes) -> tuple[Arrays, set[str]]:
    """The variables, and the names of those that are objects."""
    code, output = open_apart("matlab", content, limits.NAME_CHARACTERS, MEMORY_BYTES)
    if code == opener.OVERSIZE:
        _check(json.loads(output))
        check_unpacked(limits.FILE_UNPACKED_BYTES + 1)
    if code == opener.NO_MEMORY:
        message = _("The MATLAB file is damaged, or takes more than {limit} MB to open.")
        raise DataError(message.format(limit=MEMORY_BYTES // limits.MEGABYTE))
    if code:
        raise DataError(_("The MATLAB file is damaged."))
    arrays, objects = pickle.loads(output)
    for array in arrays.values():
        _check(() if array is None else array.shape)
    return arrays, objects


def _check(shape: Sequence[int]) -> None:
    """Either side may turn out to be the rows."""
    check_shape(*sorted([*shape, 1, 1], reverse=True)[:2])


def _pick(candidates: list[str], arrays: Arrays) -> str:
    if len(candidates) != 1:
        message = _("Name the points X and their labels y. The file's arrays are: {names}.")
        raise DataError(message.format(names=listed(list(arrays))))
    return candidates[0]
