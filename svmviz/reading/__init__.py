"""A visitor's file, read into points. The only other outcome is a `DataError`.

bytes -> grid of cells -> numbers -> header and body -> typed columns -> Table -> Points
"""

from collections.abc import Sequence

import pandas as pd

from svmviz.reading.formats import read_table
from svmviz.reading.json_tables import SceneNotTable
from svmviz.reading.source import Source
from svmviz.reading.table import Column, Points, Table

__all__ = ["Points", "SceneNotTable", "Table", "read_points", "read_table"]


def read_points(
    path_or_file: Source | pd.DataFrame,
    *,
    features: Sequence[Column] | None = None,
    label: Column | None = None,
    sheet: str | int | None = None,
) -> Points:
    """Read labelled points from delimited text, xlsx, LIBSVM, MATLAB, ARFF, JSON or a DataFrame.

    `features`, `label` and `sheet` (a workbook's, or a MATLAB file's pair) are names or 0-based
    positions. Left out, they are proposed from the file.

    Raises `DataError`, naming the cause, for one that cannot be used.
    """
    return read_table(path_or_file, sheet).points(features, label)
