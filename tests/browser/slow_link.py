"""A proxy on loopback that holds every byte back, as a classroom's network does."""

import asyncio
import threading
from contextlib import contextmanager, suppress

DELAY = 0.15  # seconds, each way


async def _relay(reader, writer, delay):
    loop, waiting = asyncio.get_running_loop(), asyncio.Queue()

    async def read():
        with suppress(OSError):
            while data := await reader.read(1 << 18):
                waiting.put_nowait((loop.time() + delay, data))
        waiting.put_nowait((loop.time() + delay, b""))

    reading = asyncio.create_task(read())
    with suppress(OSError):
        while True:
            due, data = await waiting.get()
            await asyncio.sleep(due - loop.time())
            if not data:
                break
            writer.write(data)
            await writer.drain()
    reading.cancel()
    writer.close()


@contextmanager
def slow_link(url, delay=DELAY):
    """Yields an address that leads to the server at `url`."""
    port, ready, found = int(url.rpartition(":")[2]), threading.Event(), {}

    async def connect(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                _relay(reader, far_writer, delay), _relay(far_reader, writer, delay)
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
