"""A visitor's file, read into points. The only other outcome is a `DataError`.

bytes -> rows of cells -> header and body -> typed columns -> Table -> Points
"""

from collections.abc import Sequence

from svmviz.reading.formats import read_table
from svmviz.reading.source import Source
from svmviz.reading.table import Column, Points, Table

__all__ = ["Points", "Table", "read_points", "read_table"]


def read_points(
    path_or_file: Source, *, features: Sequence[Column] | None = None, label: Column | None = None
) -> Points:
    """Read labelled points from delimited text, xlsx, LIBSVM, MATLAB or ARFF.

    `features` and `label` are column names or 0-based positions. Left out, they are proposed
    from the file. Raises `DataError`, naming the cause, for a file that cannot be used.
    """
    return read_table(path_or_file).points(features, label)
