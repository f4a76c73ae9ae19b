"""A class on one server, and a hall on two behind nginx. Everyone moves a point every few seconds.

`python -m benchmarks.classroom 10` edits for 10 seconds in each trial.
"""

import asyncio
import random
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import numpy as np

from benchmarks.measuring import print_table, verdict
from benchmarks.servers import NGINX, Copy, copy_of_the_app, nginx_before
from benchmarks.student import Student, visit
from benchmarks.worst import SCENES
from tests.browser.driver import PLAIN, link

SLOWDOWN, LIMIT_MB = 5, 500
AT_THE_DOOR = 10  # who come in at once
USUAL = link("kernel_svm", {"shape": "moons", "size": 200})
BESIDE = 20
HEADING = [
    "Load",
    "Edits",
    "Checked",
    "Median",
    "95th percentile",
    "Over lone",
    "Processor an edit",
]


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    verdicts: int = 0  # that were asked for and came before the next edit
    spent: float = 0  # the servers' processor time


async def edit(student: Student, seed: int, seconds: float, pause: float, tally: Tally) -> None:
    """Like a browser, it asks for the verdict once it has rested. One in ten also sees a panel."""
    rng, end = random.Random(seed), time.monotonic() + seconds
    await asyncio.sleep(rng.uniform(0, pause))
    while (now := time.monotonic()) < end:
        # People do not keep time, so over the lesson every visitor meets every other.
        following = now + pause * rng.uniform(0.8, 1.2)
        tally.waits.append(await student.move_a_point(rng))
        if time.monotonic() + student.rest < following:
            await asyncio.sleep(student.rest)
            await student.read_verdict()
            tally.verdicts += 1
            if seed % 10 == 9:
                await student.ask_for("panels")
        await asyncio.sleep(min(following, end) - time.monotonic())


async def overreach(url: str, seconds: float, route: str) -> None:
    """Keeps the server at this scene, by moving a point as soon as all has been answered."""
    end = time.monotonic() + seconds
    async with visit(url, route) as student:
        while time.monotonic() < end:
            await student.read_verdict()
            if "map" in student.view["asks"]:
                await student.change(kind="ask", what="map")
                await student.read_verdict()
            await student.move_a_point(random.Random())


async def lesson(
    url: str, copies: Sequence[Copy], size: int, pause: float, seconds: float, heavy: str = ""
) -> Tally:
    """An error or a lost edit raises."""
    tally = Tally()
    async with AsyncExitStack() as room:
        students: list[Student] = []
        while missing := min(size - len(students), AT_THE_DOOR):
            entering = (room.enter_async_context(visit(url, USUAL)) for _ in range(missing))
            students += await asyncio.gather(*entering)
        work = [edit(one, seed, seconds, pause, tally) for seed, one in enumerate(students)]
        before = sum(copy.seconds() for copy in copies)
        await asyncio.gather(*work, *([overreach(url, seconds, heavy)] if heavy else []))
        tally.spent = sum(copy.seconds() for copy in copies) - before
    return tally


async def upload_through(url: str) -> None:
    """An upload is a request of its own, and fails unless the proxy is sticky."""
    for _ in range(8):
        async with visit(url, USUAL) as student:
            await student.upload(b"x1,x2,label\n3,3,1\n4,3,1\n1,1,-1")
            await student.accept()


def trials(
    title: str, url: str, copies: Sequence[Copy], loads: Sequence[tuple], seconds: float
) -> None:
    """Each load is a number of visitors, and their pause."""
    lone = np.median(asyncio.run(lesson(url, copies, 1, 0.3, seconds / 2)).waits)

    def row(size: int, pause: float) -> list[str]:
        tally = asyncio.run(lesson(url, copies, size, pause, seconds))
        (median, slow), edits = np.percentile(tally.waits, [50, 95]), len(tally.waits)
        peak = max(copy.peak for copy in copies)
        return [
            *(f"{size}, every {pause} s", f"{edits:,}", f"{tally.verdicts / edits:.0%}"),
            *(f"{1000 * median:.0f} ms", f"{1000 * slow:.0f} ms", f"{slow / lone:.1f}"),
            f"{1000 * tally.spent / edits:.1f} ms",
            *(f"{peak:.0f} MB", verdict(slow <= SLOWDOWN * lone and peak < LIMIT_MB)),
        ]

    print_table(
        f"{title}, where a lone visitor's median is {1000 * lone:.0f} ms",
        [*HEADING, "Peak of a copy", f"Within {SLOWDOWN} times and {LIMIT_MB} MB"],
        (row(*load) for load in loads),
    )


def beside_the_worst(copy: Copy, seconds: float) -> None:
    def slow(route: str = "") -> float:
        tally = asyncio.run(lesson(copy.url, [copy], BESIDE, 3, seconds, route))
        return np.percentile(tally.waits, 95)

    def row(name: str) -> list[str]:
        page, points, settings = SCENES[name]
        ratio = (found := slow(link(page, points, **settings))) / usual
        return [name, f"{1000 * found:.0f} ms", f"{ratio:.1f}", verdict(ratio <= SLOWDOWN)]

    usual = np.median([slow() for _ in range(3)])
    print_table(
        f"{BESIDE} edit beside one at a worst scene. Usually, the 95th percentile is "
        f"{1000 * usual:.0f} ms",
        ["Scene", "95th percentile", "Over usual", f"Within {SLOWDOWN} times"],
        map(row, SCENES),
    )


def main(seconds: int = 12) -> None:
    with copy_of_the_app() as copy:
        trials("One copy", copy.url, [copy], [(30, 3), (100, 3), (100, 10)], seconds)
        beside_the_worst(copy, seconds)
    with copy_of_the_app(PLAIN) as copy:
        trials("With no shortcut", copy.url, [copy], [(100, 3)], seconds)
    if not NGINX:
        print("\nThe hall was left out: it needs nginx.")
        return
    with copy_of_the_app() as one, copy_of_the_app() as two, nginx_before([one, two]) as url:
        trials("Two copies behind nginx", url, [one, two], [(300, 10), (300, 3)], seconds)
        asyncio.run(upload_through(url))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
