"""A run that left tests out says so in its last lines."""

import pytest

MISSING = {
    "Chromium": "THE BROWSER TESTS DID NOT RUN. Install Chromium with `sudo apt-get install "
    "chromium`, or with `.venv/bin/python -m playwright install chromium`.",
    "Node": "THE JAVASCRIPT TESTS DID NOT RUN. Install Node with `sudo apt-get install nodejs`.",
    "Redis": "THE REDIS TESTS DID NOT RUN. Install it with `sudo apt-get install redis-server`.",
}


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    reasons = (
        {str(report.longrepr) for report in reporter.stats.get("skipped", [])} if reporter else ()
    )
    for name, advice in MISSING.items():
        if any(f"{name} is not installed" in reason for reason in reasons):
            reporter.write_line(advice, red=True, bold=True)
