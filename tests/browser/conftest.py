"""The fixtures end with this package: Django's ORM refuses to work while Playwright's event loop runs."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import MISSING, QUIET, find_chromium
from tests.browser.site import Site
from tests.browser.window import PATIENCE_MS, Windows
from tests.installation import Installation

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    path = find_chromium()
    if path is None:
        pytest.fail(MISSING, pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def windows(browser):
    opened = Windows(browser)
    yield opened
    opened.close()
    assert opened.faults == []


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("site"), HF_HUB_OFFLINE="1").serving() as installation:
        yield Site(installation)
