"""What strains one server: large uploads, large fits, and a stream of short visits.

`python -m benchmarks.strain Paste` runs only the trials with that word in their name.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from benchmarks.measuring import print_table, verdict
from benchmarks.pages import chinese_corpus
from benchmarks.reading import write_tall, write_wide
from benchmarks.servers import Copy, copy_of_the_app
from benchmarks.student import Student, visit
from svmviz.hosts.streamlit.departures import SWEEP_SECONDS

LIMIT_MB, KEPT_MB, SLOWDOWN = 600, 60, 4
SERVER_MB = 690  # the least that Community Cloud gives
VISITS, DESCRIPTORS = 300, 256
ROWS = "x1,x2,label\n3,3,1\n4,3,1\n1,1,-1"


def csv(write: Callable[[Path, int], None], rows: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, "data.csv"), rows)
        return path.read_bytes()


async def use(student: Student, content: bytes) -> None:
    await student.upload(content)
    await student.accept()


async def memory(
    copy: Copy, route: str, content: bytes, visitors: int, kept: float = KEPT_MB
) -> tuple[str, bool]:
    """The visitors stay, with their fits: a sample of a table, but the whole of a text."""
    lines = content.splitlines()
    async with AsyncExitStack() as room:
        students = [await room.enter_async_context(visit(copy.url, route)) for _ in range(visitors)]
        await use(students[0], b"\n".join(lines[:9] + lines[-9:]))
        before = copy.megabytes()  # with the readers imported
        await asyncio.gather(*(use(student, content) for student in students))
        await asyncio.sleep(2 * SWEEP_SECONDS)
        after = copy.megabytes()
    figures = f"{before:.0f} MB before, {copy.peak:.0f} at the peak, {after:.0f} after"
    return figures, copy.peak < LIMIT_MB and after - before < kept


async def left_open(copy: Copy, content: bytes, visitors: int, limit: int) -> tuple[str, bool]:
    """All upload at once, and none goes on. Each has a preview, or a refusal."""
    async with AsyncExitStack() as room:
        arrivals = (visit(copy.url, "kernel_svm") for _ in range(visitors))
        students = [await room.enter_async_context(one) for one in arrivals]
        await use(students[0], ROWS.encode())
        before = copy.megabytes()
        await asyncio.gather(*(student.upload(content) for student in students))
        await asyncio.sleep(2 * SWEEP_SECONDS)
        after = copy.megabytes()
    alerts = [student._parts.get("alert") for student in students]
    refused = sum(alert is not None and "no room" in alert[0].body for alert in alerts)
    figures = f"{before:.0f} MB before, {copy.peak:.0f} at the peak, {after:.0f} after"
    return f"{figures}; {refused} refused", copy.peak < limit and refused < visitors


async def paste_time(url: str) -> float:
    async with visit(url, "kernel_svm") as student:
        start = time.perf_counter()
        await student.paste(ROWS)
        await student.accept()
        return time.perf_counter() - start


async def paste_during_uploads(copy: Copy, content: bytes) -> tuple[str, bool]:
    lone, beside = median([await paste_time(copy.url) for _ in range(7)]), []
    async with visit(copy.url, "kernel_svm") as other:
        for _ in range(2):
            uploading = asyncio.create_task(use(other, content))
            while not uploading.done():
                beside.append(await paste_time(copy.url))
                await asyncio.sleep(lone)
            await uploading
    usual, worst = median(beside) / lone, max(beside) / lone
    figures = f"{1000 * lone:.0f} ms alone; {usual:.1f} times that, and {worst:.1f} at worst"
    return f"{figures}, of {len(beside)}", worst <= SLOWDOWN


async def short_visits(copy: Copy) -> tuple[str, bool]:
    most = 0
    for number in range(1, VISITS + 1):
        try:
            async with visit(copy.url, "kernel_svm"):
                most = max(most, copy.process.num_fds())
        except Exception as error:
            return f"Visit {number} failed: {error!r}", False
    return f"None failed; at most {most} descriptors and {copy.peak:.0f} MB", True


def rows() -> Iterator[list[str]]:
    tall, wide, text = csv(write_tall, 196_000), csv(write_wide, 12_000), chinese_corpus().encode()
    small = f"Under {LIMIT_MB} MB, and within {KEPT_MB} MB afterwards"
    limited = ["sh", "-c", f'ulimit -n {DESCRIPTORS} && exec "$@"', "sh", sys.executable]
    trials = [
        ("Three upload 19 MB at once", small, None, memory, ("kernel_svm", tall, 3)),
        *(
            (
                f"{name} leave a 19 MB upload dialog open",
                f"Under {limit} MB",
                None,
                left_open,
                (tall, n, limit),
            )
            for name, n, limit in (("Ten", 10, LIMIT_MB), ("Thirty", 30, SERVER_MB))
        ),
        ("One uploads 12,000 x 785", small, None, memory, ("kernel_svm", wide, 1)),
        (
            "Two fit the largest Chinese text at once",
            f"Under {LIMIT_MB} MB",
            None,
            memory,
            ("text", text, 2, LIMIT_MB),
        ),
        (
            "Paste three rows while another uploads",
            f"Within {SLOWDOWN} times",
            *(None, paste_during_uploads, (tall,)),
        ),
        (
            f"{VISITS} short visits under `ulimit -n {DESCRIPTORS}`",
            "None fails",
            *([*limited, "-m", "svmviz"], short_visits, ()),
        ),
    ]
    for name, target, command, trial, arguments in trials:
        if all(word in name for word in sys.argv[1:]):
            with copy_of_the_app(command) as copy:
                figures, is_met = asyncio.run(trial(copy, *arguments))
            yield [name, figures, target, verdict(is_met)]


if __name__ == "__main__":
    print_table("Strain", ["Trial", "Measured", "Target", "Result"], rows())
