"""Prints the requirements of `make floors`: each library at its floor, and the tests' tools."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
TOOLS = ("openpyxl==", "pytest==", "pytest-xdist==")

if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = project["dependencies"] + project["optional-dependencies"]["notebook"]
    pins = (ROOT / "requirements-dev.txt").read_text(encoding="utf-8").split()
    print(*(one.replace(">=", "==") for one in libraries), sep="\n")
    print(*(pin for pin in pins if pin.startswith(TOOLS)), sep="\n")
