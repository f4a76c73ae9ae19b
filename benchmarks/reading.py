"""`read_points` against pandas on large files. Run with `python -m benchmarks.reading`."""

import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import psutil

from benchmarks.measuring import print_table, verdict
from svmviz.reading import read_points, read_table

Reader = Callable[[Path], object]
ROUNDS = 5
SMALL_ROWS = 50  # in the file that a process reads first, so that imports are not counted


def tall(rows: int) -> pd.DataFrame:
    rng = np.random.RandomState(0)
    frame = pd.DataFrame(rng.randn(rows, 10).round(6)).add_prefix("x")
    return frame.assign(label=rng.randint(2, size=rows))


def write_tall(path: Path, rows: int) -> None:
    tall(rows).to_csv(path, index=False)


def write_wide(path: Path, rows: int) -> None:
    rng = np.random.RandomState(0)
    pixels = rng.randint(1, 10, (rows, 784)) * (rng.rand(rows, 784) < 0.2)
    frame = pd.DataFrame(pixels).add_prefix("pixel")
    frame.assign(label=rng.randint(10, size=rows)).to_csv(path, index=False)


def write_libsvm(path: Path, rows: int) -> None:
    indices = np.random.RandomState(0).randint((1, 500), (500, 999), (rows, 2))
    path.write_text("".join(f"{k % 2} {i}:0.5 {j}:1.5 999:1\n" for k, (i, j) in enumerate(indices)))


def write_workbook(path: Path, rows: int) -> None:
    book, frame = openpyxl.Workbook(write_only=True), tall(rows)
    sheet = book.create_sheet()
    for row in (frame.columns, *frame.itertuples(index=False)):
        sheet.append(list(row))
    book.save(path)


def read_excel(path: Path) -> object:
    return pd.read_excel(path, engine="calamine")


def two_columns(path: Path) -> object:
    return read_table(path).points([0, 1])


def small_twin(path: Path) -> Path:
    return path.with_stem("small " + path.stem)


def written(path: Path, write: Callable[[Path, int], None], rows: int) -> Path:
    write(path, rows)
    write(small_twin(path), SMALL_ROWS)
    return path


def seconds(read: Reader, path: Path) -> float:
    """Processor time, with that of the process which opens a workbook."""

    def clock() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    start = clock()
    read(path)
    return clock() - start


def read_when_told(read: Reader, path: Path, pipe: Connection) -> None:
    read(small_twin(path))
    pipe.send("ready")
    pipe.recv()
    result = read(path)
    pipe.send("done")
    pipe.recv()
    del result


def resident_bytes(process: psutil.Process) -> int:
    total = process.memory_info().rss
    with suppress(psutil.NoSuchProcess):
        # Until it starts its own program, a child shares its parent's memory.
        started = [child for child in process.children() if child.cmdline() != process.cmdline()]
        total += sum(child.memory_info().rss for child in started)
    return int(total)


def megabytes(read: Reader, path: Path) -> float:
    """How far a fresh process grows at most. tracemalloc would miss Arrow and calamine."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    reader = context.Process(target=read_when_told, args=(read, path, theirs))
    reader.start()
    theirs.close()
    ours.recv()
    process = psutil.Process(reader.pid)
    before = peak = resident_bytes(process)
    ours.send("read")
    while not ours.poll(0.001):
        peak = max(peak, resident_bytes(process))
    peak = max(peak, resident_bytes(process))
    ours.send("leave")
    reader.join()
    return (peak - before) / 1e6


def row(title: str, ours: float, theirs: float, unit: str, target: float | None) -> list[object]:
    ratio = ours / theirs
    figure = f"{ratio:.2f} ({ours:.3g} {unit} against {theirs:.3g} {unit})"
    return [
        title,
        figure,
        *(["", ""] if target is None else [f"≤ {target}", verdict(ratio <= target)]),
    ]


def against_pandas(
    title: str, path: Path, peer: Reader, time_target: float, memory_target: float | None = None
) -> list[list[object]]:
    title = f"{path.stat().st_size / 1e6:.1f} MB {title}"
    rounds = [(seconds(read_points, path), seconds(peer, path)) for _ in range(ROUNDS)]
    ours, theirs = np.min(rounds, axis=0)
    peaks = megabytes(read_points, path), megabytes(peer, path)
    return [
        row(f"{title}: time over pandas's", ours, theirs, "s", time_target),
        row(f"{title}: memory over pandas's", *peaks, "MB", memory_target),
    ]


def against_the_array(title: str, path: Path) -> list[list[object]]:
    title = f"{path.stat().st_size / 1e6:.1f} MB {title}"
    array = read_points(path).X.nbytes / 1e6
    return [
        row(f"{title}: memory over the array's", megabytes(read_points, path), array, "MB", 1.3),
        row(
            f"{title}: the same, taking two columns",
            megabytes(two_columns, path),
            array,
            "MB",
            None,
        ),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tall_csv = written(folder / "tall.csv", write_tall, 196_000)
        wide_csv = written(folder / "wide.csv", write_wide, 12_000)
        sparse = written(folder / "sparse.txt", write_libsvm, 24_000)
        workbook = written(folder / "book.xlsx", write_workbook, 163_000)
        print_table(
            "Reading files",
            ["Measure", "Ratio", "Target", "Result"],
            against_pandas("CSV, 196,000 x 11", tall_csv, pd.read_csv, 4)
            + against_pandas("CSV, 12,000 x 785", wide_csv, pd.read_csv, 4, 1.5)
            + against_the_array("LIBSVM, 24,000 x 999", sparse)
            + against_pandas("workbook, 163,000 x 11", workbook, read_excel, 2),
        )


if __name__ == "__main__":
    main()
