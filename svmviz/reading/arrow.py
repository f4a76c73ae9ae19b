"""pyarrow, which ships no types, and the few things that the readers ask of its strings."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

from svmviz.arrays import Bools

__all__ = ["Texts", "contain", "match", "offsets_and_bytes", "pa", "pc", "split_lines"]

Texts: TypeAlias = Any  # a pyarrow.StringArray without nulls
UNIT_SEPARATOR = "\x1f"


def offsets_and_bytes(texts: Texts) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Text k is the bytes from offset k up to offset k + 1."""
    _validity, bounds, content = texts.buffers()
    offsets = np.frombuffer(bounds, np.int32)[texts.offset : texts.offset + len(texts) + 1]
    return offsets, np.frombuffer(content or b"", np.uint8)[: offsets[-1]]


def contain(texts: Texts, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(texts, pattern))


def match(texts: Texts, pattern: str) -> Bools:
    return contain(texts, f"^(?:{pattern})$")


def split_lines(text: str, delimiter: str) -> Any:
    """A list of cells for each line. `pyarrow.csv` takes only rows that are all of one length."""
    if not delimiter.isascii():
        text, delimiter = text.replace(delimiter, UNIT_SEPARATOR), UNIT_SEPARATOR
    content = text.encode()
    codes = np.frombuffer(content, np.uint8)
    cuts = np.flatnonzero((codes == ord(delimiter)) | (codes == ord("\n")))
    cell_bounds = np.zeros(len(cuts) + 1, np.int32)
    cell_bounds[1:] = cuts - np.arange(len(cuts))
    row_bounds = np.append(0, np.flatnonzero(codes.take(cuts) == ord("\n")) + 1).astype(np.int32)
    joined = content.translate(None, f"{delimiter}\n".encode())
    cells = pa.StringArray.from_buffers(len(cuts), pa.py_buffer(cell_bounds), pa.py_buffer(joined))
    return pa.ListArray.from_arrays(row_bounds, cells)
