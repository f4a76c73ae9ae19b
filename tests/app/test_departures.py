import asyncio
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.servers import copy_of_the_app
from benchmarks.student import visit
from svmviz.hosts.streamlit.departures import MOST_ABSENT


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no descriptors to count")
@pytest.mark.slow
def test_those_who_leave_stop_costing_descriptors_and_one_who_stays_keeps_their_session():
    async def descriptors_after(copy, visits):
        for _ in range(visits):
            async with visit(copy.url, "perceptron"):
                pass
        return copy.process.num_fds()

    async def lesson(copy):
        async with visit(copy.url, "perceptron") as stayer:
            full = await descriptors_after(copy, MOST_ABSENT + 2)
            assert await descriptors_after(copy, 15) < full + 15  # three each, if they were kept
            await stayer.move_a_point(random.Random(0))
            assert stayer.view["acknowledged"] == 1

    # Once a browser test has run, Playwright's event loop occupies this thread.
    with copy_of_the_app() as copy, ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, lesson(copy)).result()
