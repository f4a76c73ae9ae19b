"""A real redis-server on loopback, which keeps nothing on the disk."""

import os
import shutil
import socket
import subprocess
import time

import pytest
import redis


class RedisServer:
    def __init__(self):
        if not shutil.which("redis-server"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Redis is not installed")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(["redis-server", *flags], stdout=subprocess.DEVNULL)
        for _ in range(400):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    break
            time.sleep(0.05)
        self.client = redis.Redis.from_url(self.url)
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.process.wait()
