"""Ask the room: a hall joins, answers, is asked again, and waits. Every phone is a socket."""

import asyncio
import os
import random
import secrets
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.arriving import BARE, edit_cost
from benchmarks.measuring import print_table, verdict
from benchmarks.servers import Copy, copy_of_the_app
from benchmarks.student import Student, visit
from tests.browser.driver import PLAIN
from tests.room.redis_server import RedisServer

SLIDE = "lessons/widest-street"
SECONDS, BRISK = 10, 0.4  # to join, to answer and to wait; and between the teacher's requests
COUNTED, REACHED, CORES, MEGABYTES = 2, 3, 1 / 3, 500


class Teacher:
    def __init__(self, page: Student) -> None:
        self.page, self.token, self.lock = page, secrets.token_hex(16), asyncio.Lock()
        self.view: dict[str, Any] = {"held": ""}
        self.counts: list[tuple[float, int]] = []  # when, and how many answers

    async def say(self, *steps: dict[str, str]) -> None:
        message = {"token": self.token, "number": time.time_ns() // 1000, "steps": steps}
        async with self.lock:
            self.view = await self.page.steer(message | {"backup": {}, "held": self.view["held"]})
        self.counts.append((time.perf_counter(), self.view["answers"]))

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(BRISK)
            await self.say()


class Phone:
    def __init__(self, page: Student, code: str) -> None:
        self.page = page
        self.call = {"token": secrets.token_hex(16), "code": code, "language": "en", "number": 0}

    async def say(self, *answers: dict[str, Any]) -> None:
        self.call["number"] += 1
        await self.page.call({**self.call, "answers": answers})
        await self.until(lambda seat: seat["heard"] == self.call["number"])

    async def until(self, holds: Callable[[dict[str, Any]], bool]) -> float:
        while not holds(self.page.seat):
            await self.page.listen()
        return time.perf_counter()

    async def send(self, value: list[float]) -> None:
        given = {"round": self.page.seat["round"], "serial": 1, "value": value}
        await self.say(given | {"name": "", "receipt": ""})
        if not self.page.seat["kept"]:
            raise RuntimeError("An answer was not taken")

    async def answer(self, rng: random.Random) -> float:
        """Returns when Send was pressed."""
        await asyncio.sleep(rng.uniform(0, SECONDS))
        start = time.perf_counter()
        await self.send([rng.uniform(-3, 3) for _ in range(4)])
        return start


async def lecture(copies: Sequence[Copy], size: int) -> list[float]:
    """An answer that is lost raises."""
    rng = random.Random(0)
    async with AsyncExitStack() as hall:
        route = SLIDE.replace("/", "?lesson=")
        teacher = Teacher(await hall.enter_async_context(visit(copies[0].url, route)))
        await teacher.say({"do": "ask", "at": SLIDE, "round": "rfirst"})
        watching = asyncio.create_task(teacher.watch())

        async def join(k: int) -> tuple[Phone, float]:
            await asyncio.sleep(rng.uniform(0, SECONDS))
            start = time.perf_counter()
            page = await hall.enter_async_context(visit(copies[k % len(copies)].url, "join"))
            await (phone := Phone(page, teacher.view["code"])).say()
            return phone, time.perf_counter() - start

        phones, joining = zip(*await asyncio.gather(*map(join, range(size))), strict=True)
        sent = sorted(await asyncio.gather(*(phone.answer(rng) for phone in phones)))
        await teacher.say()
        if teacher.view["answers"] != size:
            raise RuntimeError("An answer was lost")
        # The projector has only a count, so the k-th answer is counted once that reaches k.
        counted = [
            next(when for when, count in teacher.counts if count > k) - start
            for k, start in enumerate(sent)
        ]

        start = time.perf_counter()
        arrivals = [phone.until(lambda seat: seat["round"] == "rsecond") for phone in phones]
        asking = teacher.say({"do": "ask", "at": SLIDE, "round": "rsecond"})
        reached = max((await asyncio.gather(asking, *arrivals))[1:]) - start

        await asyncio.sleep(1)
        before = sum(copy.seconds() for copy in copies)
        await asyncio.sleep(SECONDS)
        cores = (sum(copy.seconds() for copy in copies) - before) / SECONDS
        watching.cancel()
    return [np.percentile(joining, 95), np.percentile(counted, 95), reached, cores]


def row(name: str, copies: Sequence[Copy], size: int) -> list[str]:
    joined, counted, reached, cores = asyncio.run(lecture(copies, size))
    peak, slack = max(copy.peak for copy in copies), len(copies)
    is_light = slack > 1 or (cores < CORES and peak < MEGABYTES)
    met = counted <= slack * COUNTED and reached <= slack * REACHED and is_light
    times = (f"{seconds:.2f} s" for seconds in (joined, counted, reached))
    return [f"{size}, {name}", *times, f"{cores:.2f}", f"{peak:.0f} MB", verdict(met)]


def main() -> None:
    with copy_of_the_app(BARE) as bare:
        least = np.median([asyncio.run(edit_cost(bare, "")) for _ in range(5)])
    print(f"\nIf 100 phones asked Streamlit once a second, it would take {100 * least:.2f} cores.")
    rows = []
    for name, command in (("svmviz", None), ("streamlit run app.py", PLAIN)):
        with copy_of_the_app(command) as copy:
            rows.append(row(name, [copy], 100))
    if shutil.which("redis-server"):
        with (
            RedisServer() as redis,
            patch.dict(os.environ, SVMVIZ_REDIS_URL=redis.url),
            copy_of_the_app() as one,
            copy_of_the_app() as two,
        ):
            rows.append(row("two copies with Redis", [one, two], 300))
    heading = ["Students", "Joined", "Counted", "Next question", "Cores, waiting", "Peak of a copy"]
    print_table("Ask the room", [*heading, "Targets"], rows)


if __name__ == "__main__":
    main()
