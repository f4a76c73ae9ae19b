"""A proxy on loopback that holds every byte back, as a classroom's network does."""

import asyncio
import threading
from contextlib import contextmanager, suppress

DELAY = 0.15  # seconds, each way


class Traffic:
    """Counts what reaches the browser, over all its connections, and holds it to one rate."""

    def __init__(self, bytes_a_second=float("inf")):
        self.delivered, self._rate, self._free_at = 0, bytes_a_second, 0.0

    async def carry(self, size):
        now = asyncio.get_running_loop().time()
        self._free_at = max(self._free_at, now - 0.002) + size / self._rate  # a sleep ends late
        await asyncio.sleep(self._free_at - now)
        self.delivered += size


async def _relay(reader, writer, delay, traffic=None):
    loop, waiting = asyncio.get_running_loop(), asyncio.Queue()

    async def read():
        with suppress(OSError):
            while data := await reader.read(1 << 13 if traffic else 1 << 18):
                waiting.put_nowait((loop.time() + delay, data))
        waiting.put_nowait((loop.time() + delay, b""))

    reading = asyncio.create_task(read())
    with suppress(OSError):
        while True:
            due, data = await waiting.get()
            await asyncio.sleep(due - loop.time())
            if not data:
                break
            if traffic:
                await traffic.carry(len(data))
            writer.write(data)
            await writer.drain()
    reading.cancel()
    writer.close()


@contextmanager
def slow_link(url, delay=DELAY, traffic=None):
    """Yields an address that leads to the server at `url`."""
    port, ready, found = int(url.rpartition(":")[2]), threading.Event(), {}

    async def connect(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                _relay(reader, far_writer, delay), _relay(far_reader, writer, delay, traffic)
            )
        writer.close()

    async def serve():
        server = await asyncio.start_server(connect, "127.0.0.1", 0)
        found.update(
            port=server.sockets[0].getsockname()[1],
            loop=asyncio.get_running_loop(),
            end=asyncio.Event(),
        )
        ready.set()
        await found["end"].wait()
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    ready.wait()
    try:
        yield f"http://127.0.0.1:{found['port']}"
    finally:
        found["loop"].call_soon_threadsafe(found["end"].set)
        thread.join()
