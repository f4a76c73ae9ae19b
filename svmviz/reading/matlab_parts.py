"""The variables of a MAT file that are safe to hand to SciPy.

SciPy trusts the sizes and type codes in a file: it allocates what they declare, and a wrong
code can bring down the process. So the file's outline of tagged parts is checked first.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from itertools import islice

from svmviz.core import limits
from svmviz.reading.guards import BYTES_PER_CELL, check_shape, check_unpacked

HEADER_BYTES = 128
# Codes from MathWorks' "MAT-File Format": the types of parts, then the classes of arrays.
NAME_TYPE, MATRIX, COMPRESSED = 1, 14, 15
PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
CELL, STRUCT, CHAR, SPARSE, NUMERIC = 1, 2, 4, 5, range(6, 16)
COMPLEX_FLAG = 0x800
SOLE_NAME = "array"


def variables(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Each real or text array's name, and a MAT file that holds it alone, as `SOLE_NAME`.

    A struct's field is named as in `train.X`. Raises ValueError on a damaged file.
    """
    header = content[:HEADER_BYTES]
    order = "<" if header.endswith(b"IM") else ">"
    cells = 0
    for name, array in islice(_arrays(memoryview(content), order), limits.FILE_COLUMNS):
        if name and (count := _count_values(array, order)):
            cells += count
            check_unpacked(cells * BYTES_PER_CELL)
            yield name, b"".join((header, *_renamed(array, order)))


def _arrays(content: memoryview, order: str) -> Iterator[tuple[str, memoryview]]:
    size = 0
    for kind, data in islice(_parts(content[HEADER_BYTES:], order), limits.FILE_COLUMNS):
        if kind == COMPRESSED:
            size += _unpacked_size(data)
            check_unpacked(size)
            kind, data = next(_parts(memoryview(zlib.decompress(data)), order))
        if kind == MATRIX:
            _flags, _dimensions, (_kind, name) = islice(_parts(data, order), 3)
            yield from _with_fields(_text(name), data, order)


def _with_fields(name: str, array: memoryview, order: str) -> Iterator[tuple[str, memoryview]]:
    """The array itself or, if it is a single struct, its fields."""
    parts = (data for _kind, data in _parts(array, order))
    flags, dimensions, _name = islice(parts, 3)
    is_struct = struct.unpack_from(order + "I", flags)[0] & 0xFF == STRUCT
    if not is_struct or dimensions != struct.pack(order + "II", 1, 1):
        yield name, array
        return
    (width,), names = struct.unpack(order + "I", next(parts)), next(parts)
    for start, field in zip(range(0, len(names), max(width, 1)), parts, strict=False):
        if len(field):
            yield from _with_fields(f"{name}.{_text(names[start : start + width])}", field, order)


def _text(name: memoryview) -> str:
    return bytes(name[: limits.NAME_CHARACTERS]).partition(b"\0")[0].decode("latin-1")


def _renamed(array: memoryview, order: str) -> list[bytes | memoryview]:
    """A field has no name of its own, and SciPy takes a nameless array for something else."""
    parts = list(islice(_parts(array, order), 3 + limits.FILE_ROWS))
    parts[2] = (NAME_TYPE, memoryview(SOLE_NAME.encode()))
    pieces: list[bytes | memoryview] = []
    for kind, data in parts:
        pieces += [struct.pack(order + "II", kind, len(data)), data, bytes(-len(data) % 8)]
    return [struct.pack(order + "II", MATRIX, sum(map(len, pieces))), *pieces]


def _unpacked_size(data: memoryview) -> int:
    stream, size = zlib.decompressobj(), 0
    for start in range(0, len(data), 10_000):
        size += len(stream.decompress(data[start : start + 10_000]))
        check_unpacked(size)
    return size


def _parts(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    while len(data) >= 8:
        kind, size = struct.unpack_from(order + "II", data)
        if kind >> 16:  # Up to four bytes are packed into the tag itself.
            kind, size, start, end = kind & 0xFFFF, kind >> 16, 4, 8
        else:
            start, end = 8, 8 + size + (0 if kind == COMPRESSED else -size % 8)
        if start + size > min(end, len(data)):
            raise ValueError("a part is cut short")
        yield kind, data[start : start + size]
        data = data[end:]


def _count_values(array: memoryview, order: str, nested: bool = False) -> int:
    """How many values an array declares, or 0 for a kind of array that cannot hold points."""
    parts = _parts(array, order)
    flags = next(parts)[1]
    (word, _capacity) = struct.unpack(order + "II", flags)
    kind = word & 0xFF
    allowed = (CHAR,) if nested else (CELL, CHAR, SPARSE, *NUMERIC)
    if kind not in allowed or word & COMPLEX_FLAG:
        return 0
    dimensions, _name = next(parts)[1], next(parts)
    if len(dimensions) != 8:
        return 0
    shape = struct.unpack(order + "II", dimensions)
    check_shape(max(shape), min(shape))
    count = math.prod(shape)
    if kind == CELL:
        if min(shape) != 1:
            return 0
        texts = [
            part == MATRIX and len(data) and _count_values(data, order, nested=True)
            for part, data in islice(parts, count)
        ]
        return sum(texts) if len(texts) == count and all(texts) else 0
    expected = 3 if kind == SPARSE else 1
    if [part in PLAIN_TYPES for part, _data in islice(parts, expected)] != [True] * expected:
        raise ValueError("an array's values are missing")
    return count
