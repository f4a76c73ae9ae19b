"""`make bench`: every benchmark in turn, each in a process of its own."""

import subprocess
import sys

LIBRARY = ("solvers", "ranking", "reading", "worst")
SERVER = ("screen", "pages", "all_columns", "first_load", "arriving", "strain", "classroom", "room")

for name in (*LIBRARY, *SERVER):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
