"""Runs the stage's JavaScript in Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

JS = Path(__file__).with_name("js")
needs_node = pytest.mark.skipif(
    not (shutil.which("node") or os.environ.get("CI")), reason="Node is not installed"
)


def run_node(script, given):
    """What a script in tests/js prints, as JSON, for this input."""
    done = subprocess.run(
        ["node", JS / script], input=json.dumps(given), text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
