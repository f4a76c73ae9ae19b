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
MATRIX, COMPRESSED = 14, 15
PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
CELL, CHAR, SPARSE, NUMERIC = 1, 4, 5, range(6, 16)
COMPLEX_FLAG = 0x800


def variables(content: bytes) -> Iterator[bytes]:
    """Each real or text array, as a MAT file of its own. Raises ValueError on a damaged one."""
    header = content[:HEADER_BYTES]
    order = "<" if header.endswith(b"IM") else ">"
    size = cells = 0
    for kind, data in islice(
        _parts(memoryview(content)[HEADER_BYTES:], order), limits.FILE_COLUMNS
    ):
        if kind == COMPRESSED:
            size += _unpacked_size(data)
            check_unpacked(size)
            kind, data = next(_parts(memoryview(zlib.decompress(data)), order))
        if kind == MATRIX and (count := _count_values(data, order)):
            cells += count
            check_unpacked(cells * BYTES_PER_CELL)
            yield b"".join((header, struct.pack(order + "II", MATRIX, len(data)), data))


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
