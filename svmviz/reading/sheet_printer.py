"""A program that reads a workbook from its input and prints the visible sheets as text.

calamine fills in the whole rectangle between a sheet's furthest cells, and aborts its process
if that does not fit in memory. So it runs in a process of its own, whose memory is limited and
all given back afterwards. Nothing of svmviz is imported here, so that it starts quickly.

Each sheet is a form feed and its name in JSON, then a line for each row with tabs between cells.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

DAMAGED, TOO_LARGE = 3, 4  # exit codes


def main(longest_cell: int, memory_bytes: int, output_bytes: int) -> int:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS offer no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            for line in _lines(sys.stdin.buffer.read(), longest_cell):
                output_bytes -= output.write(line.encode() + b"\n")
                if output_bytes < 0:
                    return TOO_LARGE
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in Rust is not an Exception.
        return TOO_LARGE if "Cell limit" in str(error) else DAMAGED
    return 0


def _lines(content: bytes, longest_cell: int) -> Iterator[str]:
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


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
