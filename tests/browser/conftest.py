import os

import pytest

from tests.browser.lab import QUIET, Lab, find_chromium, serving


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and in CI the browser tests may not skip")
    pytest.skip(reason)


@pytest.fixture(scope="package")
def browser():
    chromium = find_chromium()
    if chromium is None:
        missing("Chromium is not on PATH; install it, or set MCSIM_CHROMIUM to the program")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("Playwright is not installed; pip install -r requirements-dev.txt")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(browser, server):
    """Opens a browser window with the given options."""
    labs = []
    for layout in server.folder.parent.glob("workspaces/*"):
        layout.unlink()  # So that no earlier test's tabs are opened again.

    def window(**options):
        page = browser.new_page(**{"viewport": {"width": 1400, "height": 1000}} | options)
        labs.append(Lab(page, server))
        return labs[-1]

    yield window
    for lab in labs:
        lab.shut_kernels()
        lab.page.close()
