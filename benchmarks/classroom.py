"""A class on one server, and a hall on two behind nginx. Everyone moves a point every few seconds.

`python -m benchmarks.classroom 10` edits for 10 seconds in each trial.
"""

import asyncio
import random
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import cycle

import numpy as np

from benchmarks.measuring import print_table, verdict
from benchmarks.servers import NGINX, Copy, copy_of_the_app, nginx_before
from benchmarks.student import Student, visit
from tests.browser.driver import link

SLOWDOWN, LIMIT_MB = 5, 500
AT_THE_DOOR = 10  # who come in at once
USUAL = link("kernel_svm", {"shape": "moons", "size": 200})
CROWDED = {"shape": "checkerboard", "size": 10_000, "noise": 1.0}
WORST = [
    link("kernel_svm", CROWDED, C=1e5, gamma=1e3),
    link("kernel_svm", CROWDED, C=1e5, gamma=5, fast=True),
    link("kernel_svm", CROWDED, C=1e5, kernel="laplacian"),
    link("kernel_svm", CROWDED, C=1e5, kernel="poly", degree=8),
]
HEADING = ["Load", "Edits", "Median", "95th percentile", "Over lone median", "Processor an edit"]


async def edit(student: Student, seed: int, seconds: float, pause: float) -> list[float]:
    rng, waits, end = random.Random(seed), [], time.monotonic() + seconds
    await asyncio.sleep(rng.uniform(0, pause))
    while time.monotonic() < end:
        # People do not keep time, so over the lesson every visitor meets every other.
        rest = asyncio.sleep(min(pause * rng.uniform(0.8, 1.2), end - time.monotonic()))
        waits.append((await asyncio.gather(student.move_a_point(rng), rest))[0])
    return waits


async def overreach(url: str, seconds: float) -> list[float]:
    routes, end = cycle(WORST), time.monotonic() + seconds
    while time.monotonic() < end:
        async with visit(url, next(routes)):
            pass
    return []


async def lesson(
    url: str, copies: Sequence[Copy], size: int, pause: float, seconds: float, heavy: bool = False
) -> tuple[list[float], float]:
    """Each edit's wait, and the servers' processor time. An error or a lost edit raises."""
    async with AsyncExitStack() as room:
        students: list[Student] = []
        while missing := min(size - len(students), AT_THE_DOOR):
            entering = (room.enter_async_context(visit(url, USUAL)) for _ in range(missing))
            students += await asyncio.gather(*entering)
        work = [edit(student, seed, seconds, pause) for seed, student in enumerate(students)]
        before = sum(copy.seconds() for copy in copies)
        waits = await asyncio.gather(*work, *([overreach(url, seconds)] if heavy else []))
        spent = sum(copy.seconds() for copy in copies) - before
    return [wait for own in waits for wait in own], spent


async def upload_through(url: str) -> None:
    """An upload is a request of its own, and fails unless the proxy is sticky."""
    for _ in range(8):
        async with visit(url, USUAL) as student:
            await student.upload(b"x1,x2,label\n3,3,1\n4,3,1\n1,1,-1")
            await student.accept()


def trials(
    title: str, url: str, copies: Sequence[Copy], loads: Sequence[tuple], seconds: float
) -> None:
    """Each load is a number of visitors, their pause, and whether one more overreaches."""
    for copy in copies:
        asyncio.run(lesson(copy.url, [copy], 1, 0.1, 1))  # the first visit imports the libraries
    lone = np.median(asyncio.run(lesson(url, copies, 1, 0.3, seconds / 3))[0])

    def row(size: int, pause: float, heavy: bool) -> list[str]:
        waits, spent = asyncio.run(lesson(url, copies, size, pause, seconds, heavy))
        (median, slow), peak = np.percentile(waits, [50, 95]), max(copy.peak for copy in copies)
        return [
            f"{size}, every {pause} s" + (", and one more at 10,000 points" if heavy else ""),
            f"{len(waits):,}",
            *(f"{1000 * median:.0f} ms", f"{1000 * slow:.0f} ms", f"{slow / lone:.1f}"),
            "" if heavy else f"{1000 * spent / len(waits):.1f} ms",
            *(f"{peak:.0f} MB", verdict(slow <= SLOWDOWN * lone and peak < LIMIT_MB)),
        ]

    print_table(
        f"{title}, where a lone visitor's median is {1000 * lone:.0f} ms",
        [*HEADING, "Peak of a copy", f"Within {SLOWDOWN} times and {LIMIT_MB} MB"],
        (row(*load) for load in loads),
    )


def main(seconds: int = 12) -> None:
    with copy_of_the_app() as copy:
        loads = [(30, 3, False), (100, 3, False), (30, 3, True)]
        trials("One copy", copy.url, [copy], loads, seconds)
    if not NGINX:
        print("\nThe hall was left out: it needs nginx.")
        return
    with copy_of_the_app() as one, copy_of_the_app() as two, nginx_before([one, two]) as url:
        loads = [(300, 10, False), (300, 3, False)]
        trials("Two copies behind nginx", url, [one, two], loads, seconds)
        asyncio.run(upload_through(url))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
