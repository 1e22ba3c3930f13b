"""`mcsim demo`: every page in real Voila, on a phone, with no address but its own in reach."""

import contextlib
import re
import socket
import subprocess
import sys
import time

import pytest

from tests.browser.lab import PATIENCE_MS, drag_slider, press, square

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def address(browser):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "mcsim", "demo", "--no-browser", f"--port={port}"]
    server, deadline = subprocess.Popen(command), time.monotonic() + 400
    try:
        while True:
            assert server.poll() is None and time.monotonic() < deadline
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.3)
        yield f"http://127.0.0.1:{port}/"
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture
def page_of(browser, address):
    """Follows a link of the menu in a new window. A request for another host fails the test."""
    pages, outside = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def follow(link, width=390):
        page = browser.new_page(viewport={"width": width, "height": 900})
        pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        page.route(lambda url: not url.startswith((address, "blob:")), refuse)
        page.goto(address)
        page.get_by_role("link", name=link).click()
        page.locator(".mcsim").first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert "import" not in page.locator("body").inner_text()
        return page

    yield follow
    for page in pages:
        page.goto("about:blank")  # Voila ends a kernel when its page is left.
        page.close()
    assert outside == []


@pytest.mark.parametrize(
    ("link", "button", "caption"),
    [
        ("Rain on a circle", "Step", "of 200 drops"),
        ("Tree search", "Step", "Select:"),
        ("Gomoku that learns", "Play", re.compile("so far: [1-9]")),
    ],
)
def test_the_animations_run(link, button, caption, page_of, expect):
    page = page_of(link)
    page.get_by_role("button", name=button).click()
    expect(page.locator(".mcsim-screen p")).to_contain_text(caption)
    picture = page.locator(".mcsim-screen").get_by_role("img").bounding_box()
    assert picture["height"] > picture["width"] > 300  # Stacked, and not merely shrunk.


def test_the_dice_slider_moves(page_of, expect):
    page = page_of("Dice and the wager")
    drag_slider(page.locator("body"), 0, 0.0)
    expect(page.get_by_alt_text("One die is flat")).to_be_visible()


def test_the_einstein_and_gomoku_boards_play(page_of, expect):
    page = page_of("EinStein")
    press(page, "Start")
    expect(page.locator(".mc-status")).to_contain_text("Red rolled")
    panel = page_of("Gomoku and renju").locator(".mcsim-panel").last
    square(panel, "h8,").click()
    expect(panel.locator(".mc-status")).to_contain_text("White played")


def test_two_visitors_never_share_a_game(page_of, expect):
    one, other = page_of("Tic-tac-toe"), page_of("Tic-tac-toe", width=1280)
    for page, name in ((one, "a1"), (other, "c3")):
        square(page, name).click()
    for page, name in ((one, "a1"), (other, "c3")):
        expect(page.locator(".mc-moves button")).to_have_count(2)
        expect(page.locator(".mc-moves button").first).to_have_text(f"1. {name}")
