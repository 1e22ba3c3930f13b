"""The book, built from the saved notebooks and read in Chromium on a dark phone."""

import functools
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from book.__main__ import build
from mcsim.language.notebooks import language_of
from mcsim.pi.exercises import workbook
from tests.browser.lab import PATIENCE_MS

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(ROOT.glob("notebooks/[0-9][0-9]_*.ipynb"))
PAGES = [
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for path in (*CHAPTERS, *ROOT.glob("docs/*.md"))
]
CHINESE = [
    "zh/index.html",
    *(f"zh/{page}" for page in PAGES if "notebooks" in page or "project" in page),
]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "course"
    folder.mkdir()
    (folder / "stale.html").write_text("a page of an earlier build")
    assert build(folder, ["-D", "repository=https://github.com/a-school/course.git"]) == 0
    assert not (folder / "stale.html").exists()
    return folder


@pytest.fixture(scope="module")
def address(site):
    """The book below the top of a server, as GitHub Pages puts it."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


@pytest.fixture
def phone(browser, address):
    """A page that fails its test on a script's error, a missing file or an outside request."""
    page = browser.new_page(
        viewport={"width": 390, "height": 800},
        has_touch=True,
        color_scheme="dark",
        reduced_motion="reduce",
        base_url=address,
    )
    page.set_default_timeout(PATIENCE_MS)
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(address), refuse)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    yield page
    page.close()
    assert faults == []


def test_every_link_within_the_book_leads_somewhere(site):
    pages = {
        path: BeautifulSoup(path.read_bytes(), "html.parser")
        for path in (site / name for name in ("index.html", "README.html", *PAGES, *CHINESE))
    }
    anchors = {path: {tag["id"] for tag in page.find_all(id=True)} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.find_all(["a", "img"]):
            link = urlsplit(tag.get("href") or tag["src"])
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.is_file(), (path.name, link)
                if link.fragment and target in anchors:
                    assert unquote(link.fragment) in anchors[target], link
    menu = pages[site / "index.html"].select(".sidebar-tree a")
    assert sorted(link["href"] for link in menu) == sorted(PAGES)


def test_every_page_fits_a_phone_with_its_formulas_set_and_its_answers_folded(phone, expect):
    formulas = 0
    for name in ("index.html", *PAGES, *CHINESE):
        phone.goto(name)
        phone.evaluate("window.MathJax?.startup.promise")
        formulas += phone.locator("mjx-container").count()
        assert phone.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0, name
        # MathJax shows a command that it does not know in red.
        assert phone.locator('mjx-container [style*="color: red"]').count() == 0, name
        assert phone.locator("details[open], details details, details :is(h2, h3)").count() == 0
        assert phone.locator('img[src^="data:"], article img:not([alt])').count() == 0, name
        phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert phone.evaluate("document.documentElement.scrollWidth") == 390, name
        shares = phone.locator(".picture img").evaluate_all(
            "all => all.map(image => image.clientWidth / image.getAttribute('width'))"
        )
        assert all(share > 0.74 for share in shares), name
        assert shares or "notebooks/" not in name
    assert formulas > 100
    expect(phone.locator("body")).to_have_css("background-color", "rgb(19, 20, 22)")


def test_a_reader_opens_a_prediction_a_hint_and_a_solution(phone, expect):
    phone.goto("notebooks/01_pi.html")
    prediction = phone.locator("details:has(.picture)").first
    expect(prediction.locator("img")).to_be_hidden()
    prediction.get_by_text("Predict, then open this").tap()
    prediction.locator("img").scroll_into_view_if_needed()
    expect(prediction.locator("img")).not_to_have_js_property("naturalWidth", 0)

    exercise = workbook.find("ball_volume")
    cell = phone.locator(".cell", has_text="check(ball_volume)")
    hints = [f"Hint {number + 1}" for number in range(len(exercise.hints))]
    expect(cell.locator("summary")).to_have_text([*hints, "Solution"])
    code = cell.locator("details pre")
    expect(code).to_be_hidden()
    cell.get_by_text("Solution", exact=True).tap()
    assert code.inner_text() == exercise.source()
    expect(phone.get_by_text("not attempted yet")).to_have_count(0)


def test_each_chapter_has_its_download_and_its_binder_button(site, phone):
    for chapter in CHAPTERS:
        page = (site / "notebooks" / f"{chapter.stem}.html").read_text("utf-8")
        copy = site / "notebooks" / chapter.name
        assert json.loads(copy.read_bytes()) == json.loads(chapter.read_bytes())
        assert f'href="{copy.name}"' in page
        chinese = site / "zh" / "notebooks" / chapter.name
        assert language_of(chinese.read_text("utf-8")) == "zh"
        assert f"tree/notebooks/zh/{chapter.name}" in chinese.with_suffix(".html").read_text(
            "utf-8"
        )
        assert f"/gh/a-school/course/HEAD?urlpath=doc/tree/notebooks/{chapter.name}" in page
    phone.goto("notebooks/00_start_here.html")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download the notebook").tap()
    assert download.value.suggested_filename == "00_start_here.ipynb"


@pytest.mark.parametrize(
    ("words", "title"), [("blackjack", "2. Dice, coins and cards"), ("概率", "Glossary")]
)
def test_the_search_finds_a_page(phone, expect, words, title):
    phone.goto("")
    phone.locator(".nav-overlay-icon").tap()
    phone.get_by_placeholder("Search").fill(words)
    phone.keyboard.press("Enter")
    phone.locator("#search-results").get_by_role("link", name=title, exact=True).tap()
    expect(phone.locator("h1")).to_contain_text(title)


def test_a_reader_switches_to_chinese_opens_a_hint_and_searches(phone, expect):
    phone.goto("notebooks/01_pi.html")
    phone.get_by_role("link", name="中文").tap()
    expect(phone.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(phone.locator(".cell summary", has_text="提示 1").first).to_be_visible()
    phone.get_by_role("link", name="English").tap()
    expect(phone.locator("h1")).to_contain_text("Estimating")
    for words, page in (("置信区间", "01_pi"), ("马尔可夫链 Metropolis", "08_random_walks")):
        phone.goto(f"zh/search.html?q={words}")
        expect(phone.locator(f'#search-results a[href^="notebooks/{page}"]').first).to_be_visible()
    expect(phone.locator('#search-results a[href^="notebooks/06"]')).to_have_count(0)
