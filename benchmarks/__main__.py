"""`make bench`: every benchmark in turn, each in a process of its own."""

import subprocess
import sys

for name in ("solvers", "ranking", "reading", "screen", "pages", "strain", "classroom"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
