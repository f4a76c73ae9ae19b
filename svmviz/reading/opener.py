"""A program that opens the workbook or MATLAB file on its input, and prints what it holds.

calamine fills in the whole rectangle between a sheet's furthest cells, and SciPy trusts the sizes
and type codes in a file. Either can bring down its process, so they get one of their own, whose
memory is limited and all given back. Nothing of svmviz is imported, so that it starts quickly.
"""

import io
import json
import math
import os
import pickle
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

DAMAGED, NO_MEMORY, OVERSIZE = 3, 4, 5  # exit codes
COMPRESSED = (b"\x0f\0\0\0", b"\0\0\0\x0f")  # a MATLAB variable's tag, in either byte order
OPAQUE = object()  # stands for a MATLAB object, such as a categorical, whose values are hidden


class Oversize(Exception):
    """Its arguments are the shape that is to blame, if one is."""


def main(kind: str, longest_text: int, memory_bytes: int, room: int) -> int:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each thread would reserve some of the memory.
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS offer no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
    write = {"workbook": _write_sheets, "matlab": _write_arrays}[kind]
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        try:
            write(sys.stdin.buffer.read(), output, longest_text, room)
        except Oversize as error:
            output.write(json.dumps(error.args).encode())
            return OVERSIZE
        except MemoryError:
            return NO_MEMORY
        except BaseException as error:  # A panic in Rust is not an Exception.
            return NO_MEMORY if "Cell limit" in str(error) else DAMAGED
    return 0


def _write_sheets(content: bytes, output: IO[bytes], longest_cell: int, room: int) -> None:
    """For each, a form feed and its name in JSON, then a line a row with tabs between cells."""
    for line in _lines(content, longest_cell):
        room -= output.write(line.encode() + b"\n")
        if room < 0:
            raise Oversize


def _lines(content: bytes, longest_cell: int) -> Iterator[str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            yield "\f" + json.dumps(about.name[:longest_cell])
            sheet = book.get_sheet_by_name(about.name)
            if sheet.start is not None:
                margin = "\t" * sheet.start[1]  # Its rows start at the first column in use.
                for row in sheet.iter_rows():
                    yield (margin + "\t".join([_text(v, longest_cell) for v in row])).rstrip("\t")
            del sheet  # before the next one is loaded


def _text(value: object, longest: int) -> str:
    if not isinstance(value, float):
        return " ".join(str(value)[:longest].split())
    text = repr(value).removesuffix(".0")
    # A fourth decimal shows that 1.234, stored as a number, does not mean a thousand and more.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def _write_arrays(content: bytes, output: IO[bytes], longest: int, room: int) -> None:
    """A pickle of the arrays by name, with None for what cannot be read, and the objects' names."""
    import numpy as np

    arrays: dict[str, Any] = {}
    size, objects = 0, set()
    for name, array in _variables(content, room):
        if array is OPAQUE:
            objects.add(name[:longest])
        if array is None or array is OPAQUE:
            arrays[name[:longest]] = None
            continue
        size += 8 * math.prod(array.shape)
        if size > room:
            raise Oversize(*array.shape)
        if not isinstance(array, np.ndarray):
            array.check_format(full_check=True)
            array = array if min(array.shape) > 1 else array.toarray()
        elif array.dtype.kind in "OU":
            array = np.array(["".join(np.ravel(text)).strip()[:longest] for text in array.flat])
            size += array.nbytes
        if math.prod(array.shape) > 1:
            arrays[name[:longest]] = array.squeeze() if isinstance(array, np.ndarray) else array
    pickle.dump((arrays, objects), output, protocol=5)


def _variables(content: bytes, room: int) -> Iterator[tuple[str, Any]]:
    """Each is measured before it is loaded, since not every system limits the memory."""
    from scipy.io import matlab

    library: Any = matlab  # SciPy's type stubs know only of paths.
    size = 0
    for name, file in library.varmats_from_mat(io.BytesIO(content)):
        variable = file.getvalue()[128:]
        for piece in _unpacked(variable):
            if (size := size + len(piece)) > room:
                raise Oversize
        try:
            ((_name, shape, kind),) = library.whosmat(file)
        except (
            TypeError
        ):  # An object, such as a categorical, has no shape, and SciPy no name for it.
            found = re.search(rb"[A-Za-z]\w*", next(_unpacked(variable), variable)[24:200])
            yield found[0].decode() if found else name, OPAQUE
            continue
        if not name or name.startswith("__"):
            continue
        if (
            len(shape) > 2
            or kind in ("function", "object")
            or (kind == "struct" and shape != (1, 1))
        ):
            yield name, OPAQUE if kind == "object" else None
        elif 8 * math.prod(shape) > room:
            raise Oversize(*shape)
        else:
            yield from _plain(name, library.loadmat(file, spmatrix=False)[name])


def _unpacked(variable: bytes) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    for start in range(8, len(variable), 10_000) if variable[:4] in COMPRESSED else ():
        yield stream.decompress(variable[start : start + 10_000])


def _plain(name: str, array: Any) -> Iterator[tuple[str, Any]]:
    """An array of real numbers or text, or those in a single struct, named as in `train.X`."""
    if array.ndim > 2 or type(array).__name__.startswith("Matlab"):
        yield name, OPAQUE if type(array).__name__ in ("MatlabOpaque", "MatlabObject") else None
    elif array.dtype.names and array.shape == (1, 1):
        for field in array.dtype.names:
            yield from _plain(f"{name}.{field}", array[field].item())
    elif array.dtype.kind in "biufU" or (array.dtype.kind == "O" and _lists_texts(array)):
        yield name, array
    else:
        yield name, None


def _lists_texts(cells: Any) -> bool:
    texts = (cell is not None and cell.dtype.kind == "U" and cell.size for cell in cells.flat)
    return 1 in cells.shape and all(texts)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
