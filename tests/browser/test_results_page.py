from mcsim import tournament
from mcsim.classroom.tournament.page import results_page
from tests.classroom.made_up import made_up_class

SCRIPT = '</script><script>alert(1)</script><img src="x" onerror="alert(2)">'
LONG = "Wolfeschlegelsteinhausenbergerdorff_2024118832_assignsubmission_file_"
NAMES = [SCRIPT, LONG, "欧阳娜娜", "late", "Li", "Lin", *(f"entry {n}" for n in range(7))]


def test_a_phone_finds_and_replays_a_game(browser, expect, tmp_path, monkeypatch):
    made_up_class(tmp_path, NAMES, monkeypatch)
    result = tournament("tictactoe", tmp_path, 2, 1)
    (path := tmp_path / "results.html").write_text(results_page(result), "utf-8")
    page = browser.new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    events = []
    for kind in ("dialog", "pageerror", "console"):
        page.on(kind, lambda event: events.append(event))
    page.on("request", lambda request: request.url.startswith(path.as_uri()) or events.append(1))
    page.goto(path.as_uri())

    for table in (".standings", ".cross"):
        names = page.locator(f"{table} th a")
        assert names.all_inner_texts() == [row.name for row in result.standings]
        assert names.evaluate_all("all => all.every(a => a.scrollWidth <= a.clientWidth)")
        shown = page.locator(f"{table} td[data-column]")
        edges = shown.evaluate_all("all => all.map(cell => cell.getBoundingClientRect())")
        assert len(edges) == len(NAMES) * (7 if table == ".standings" else len(NAMES) - 1)
        assert all(0 <= box["left"] < box["right"] <= 390 for box in edges)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 28, 34)")
    ties = sum(score == 0.5 for row in result.standings for score in row.against.values())
    assert page.locator(".cross .tied").count() == ties > 0

    expect(page.locator("#found")).to_have_text("156 games")
    page.click("#more")
    expect(page.locator("#list li")).to_have_count(100)
    for typed, found in [("Li", "24 games"), ("li", "46 games"), ("娜", "24 games"), ("?", "No")]:
        page.fill("#entry", typed)
        expect(page.locator("#found")).to_contain_text(found)

    page.locator(".standings th a", has_text="onerror").click()
    page.fill("#opponent", "欧阳")
    page.locator("#list a").first.click()
    record = next(each for each in result.records if set(each.players) == {SCRIPT, "欧阳娜娜"})
    expect(page.locator("#players")).to_contain_text(SCRIPT)
    page.click("#next")
    expect(page.locator("#caption")).to_contain_text(f"X plays {record.moves[0]}, in 0.412 s")
    page.click("#last")
    squares = page.locator("#board div:not(.label)").all_inner_texts()
    assert "".join(square or "." for square in squares) == record.final.cells()
    page.go_back()
    expect(page.locator("#replay")).to_be_hidden()

    page.locator(".standings").get_by_text("late", exact=True).click()
    page.check("#forfeits")
    page.locator("#list a").first.click()
    page.reload()
    expect(page.locator("#outcome")).to_have_text(
        "late forfeited: took more than 1 s over a move (1.251 s by the clock, 0.03 s of CPU)."
    )
    page.click("#close")
    expect(page.locator("#replay")).to_be_hidden()
    page.close()
    assert events == []
