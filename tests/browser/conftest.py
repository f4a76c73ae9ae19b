import os

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.driver import Visitor, launch_chromium, serve
from tests.browser.slow_link import slow_link

NO_BROWSER = "Chromium is not installed"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error as error:
            if os.environ.get("CI"):
                pytest.fail(f"{NO_BROWSER}\n{error}")
            pytest.skip(NO_BROWSER)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser):
    with serve() as (url, _process):
        yield url


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors, each in a fresh browser. Afterwards none may have met an error."""
    made, faults = [], []

    def make(url=server, **options):
        options = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"} | options
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        own = (url, "blob:", "data:", "file:", "http://127.0.0.1:")
        page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        made.append(page)
        return Visitor(page, url)

    yield make
    for page in made:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert faults == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture(scope="session")
def slow_server(server):
    with slow_link(server) as url:
        yield url


@pytest.fixture
def hasty(new_visitor, slow_server):
    """A visitor who is 150 ms from the server, each way."""
    return new_visitor(slow_server)


@pytest.fixture
def phone(new_visitor):
    return new_visitor(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
