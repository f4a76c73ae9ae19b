"""What a visitor costs, and a hall that opens one link at once."""

import asyncio
import random
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

import numpy as np

from benchmarks.classroom import USUAL
from benchmarks.measuring import print_table, verdict
from benchmarks.servers import Copy, copy_of_the_app
from benchmarks.student import visit
from svmviz.decks import files
from svmviz.decks.slides import Deck
from svmviz.experiments.catalogue import lessons

BARE = [sys.executable, "-m", "streamlit", "run", "benchmarks/bare.py"]
OVER_BARE, OVER_LONE = 2.5, 5
ROUNDS, EACH, HALL, SECONDS = 11, 20, 100, 5


def deck_link() -> str:
    """Four slides of the first lecture, as a teacher would hand them out."""
    names = ("xor", "support-vectors", "outlier", "hinge")
    slides = tuple(lessons()[0][name].slide for name in names)
    return f"lessons?deck={files.to_link(Deck({'en': 'Week 1'}, slides))}"


async def arrive(room: AsyncExitStack, url: str, route: str, delay: float = 0) -> float:
    """The seconds until the page is whole, with its verdict."""
    await asyncio.sleep(delay)
    start = time.perf_counter()
    student = await room.enter_async_context(visit(url, route))
    if student.afterword is None:
        await student.read_verdict()
    return time.perf_counter() - start


async def arrival_cost(copy: Copy, route: str) -> float:
    async with AsyncExitStack() as room:
        before = copy.seconds()
        for _ in range(EACH):
            await arrive(room, copy.url, route)
        return (copy.seconds() - before) / EACH


async def edit_cost(copy: Copy, route: str) -> float:
    async with visit(copy.url, route) as student:
        rng, before = random.Random(), copy.seconds()
        for _ in range(2 * EACH):
            await (student.move_a_point(rng) if route else student.change(kind="undo"))
        return (copy.seconds() - before) / (2 * EACH)


def costs() -> None:
    trials = {
        "An arrival at a shared scene": (arrival_cost, USUAL),
        "An arrival at a shared deck": (arrival_cost, deck_link()),
        "An edit, until its view": (edit_cost, USUAL),
    }
    with copy_of_the_app() as ours, copy_of_the_app(BARE) as bare:

        def row(name: str) -> list[str]:
            cost, route = trials[name]
            pairs = [
                (asyncio.run(cost(ours, route)), asyncio.run(cost(bare, ""))) for _ in range(ROUNDS)
            ]
            own, least = map(median, zip(*pairs, strict=True))
            times = f"{1000 * own:.1f} ms", f"{1000 * least:.1f} ms"
            return [name, *times, f"{own / least:.1f}", verdict(own <= OVER_BARE * least)]

        heading = ["", "Ours", "Bare", "Ratio", f"Within {OVER_BARE} times"]
        print_table("Processor time", heading, map(row, trials))


async def hall(url: str, route: str) -> list[float]:
    rng = random.Random(0)
    async with AsyncExitStack() as room:
        delays = [rng.uniform(0, SECONDS) for _ in range(HALL)]
        return await asyncio.gather(*(arrive(room, url, route, delay) for delay in delays))


async def alone(url: str, route: str) -> float:
    async with AsyncExitStack() as room:
        return median([await arrive(room, url, route, 0.2) for _ in range(15)])


def halls() -> None:
    with copy_of_the_app() as copy:
        route = deck_link()
        waits = {name: asyncio.run(hall(copy.url, route)) for name in ("Just started", "Warm")}
        lone = asyncio.run(alone(copy.url, route))

    def row(name: str) -> list[str]:
        usual, slow = np.percentile(waits[name], [50, 95])
        times = f"{1000 * usual:.0f} ms", f"{1000 * slow:.0f} ms"
        return [name, *times, f"{slow / lone:.1f}", verdict(slow <= OVER_LONE * lone)]

    print_table(
        f"{HALL} open one deck within {SECONDS} s, where a lone arrival takes {1000 * lone:.0f} ms",
        ["Server", "Median", "95th percentile", "Over lone", f"Within {OVER_LONE} times"],
        map(row, waits),
    )


if __name__ == "__main__":
    costs()
    halls()
