"""Servers on loopback for the load benchmarks: copies of the app, and nginx before them."""

import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.browser.driver import ROOT, serve

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


class Copy:
    def __init__(self, url: str, process: psutil.Process) -> None:
        self.url, self.process = url, process
        self.peak = 0.0  # megabytes

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def seconds(self) -> float:
        """Of processor time."""
        return sum(self.process.cpu_times()[:2])


@contextmanager
def copy_of_the_app(command: Sequence[str] | None = None) -> Iterator[Copy]:
    with serve(command) as (url, process):
        copy, done = Copy(url, psutil.Process(process.pid)), threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                copy.peak = max(copy.peak, copy.megabytes())

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield copy
        finally:
            done.set()
            watcher.join()


@contextmanager
def nginx_before(copies: Sequence[Copy]) -> Iterator[str]:
    """With the very configuration that docs/hosting.md gives, but for its ports."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    settings = manual.partition("```nginx\n")[2].partition("```")[0]
    addresses = (copy.url.removeprefix("http://") for copy in copies)
    settings = re.sub(r"127\.0\.0\.1:\d+", lambda _: next(addresses), settings)
    settings = re.sub(r"listen \d+", f"listen 127.0.0.1:{port}", settings)
    with tempfile.TemporaryDirectory() as folder:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        files = "access_log off;" + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        Path(folder, "nginx.conf").write_text(settings.replace("http {", "http {" + files))
        Path(folder).chmod(0o755)  # started by root, its workers run as nobody
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        process = subprocess.Popen([*command, "-g", "daemon off; pid nginx.pid;"])
        try:
            while process.poll() is None and not Path(folder, "nginx.pid").exists():
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            process.wait()
