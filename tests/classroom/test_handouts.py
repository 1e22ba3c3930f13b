import re
from urllib.parse import unquote

import nbformat
import pytest

from mcsim.classroom.handouts import relinked, web_page
from mcsim.classroom.lab import FIRST, copy_notebooks, notebook_folder
from mcsim.cli import main


def hand_out(folder):
    assert main(["lab", str(folder), "--student", "--copy-only"]) == 0


def test_a_students_copy_has_every_cell_and_no_output(tmp_path):
    hand_out(tmp_path)
    for source in notebook_folder().glob("[0-9]*.ipynb"):
        lesson, copy = (nbformat.read(path, 4) for path in (source, tmp_path / source.name))
        nbformat.validate(copy)
        assert copy.metadata == lesson.metadata
        for ours, theirs in zip(lesson.cells, copy.cells, strict=True):
            if ours.cell_type == "code":
                assert theirs == {**ours, "outputs": [], "execution_count": None}
            elif ".md" not in ours.source:
                assert theirs == ours


@pytest.mark.parametrize("options", [[], ["--student"]])
def test_every_link_in_a_copy_leads_to_a_page_and_a_heading_in_it(tmp_path, options):
    assert main(["lab", str(tmp_path), "--copy-only", *options]) == 0
    pages = {path: path.read_text("utf-8") for path in tmp_path.rglob("*.html")}
    for path in tmp_path.glob("*.ipynb"):
        prose = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown"]
        pages[path] = web_page("\n\n".join(prose))
    followed = set()
    for path, page in pages.items():
        for link, anchor in re.findall(r'<a href="(?!http)([^"#]*)#?([^"]*)"', page):
            target = (path.parent / link).resolve() if link else path
            assert target in pages, f"{path.name} links to {link}"
            assert not anchor or f' id="{unquote(anchor)}"' in pages[target], (path.name, anchor)
            followed.add((path.name, target.name))
    assert ("06_your_own_game.ipynb", "own-game.html") in followed
    assert ("project.html", "tournament.html") in followed
    assert ">标准误</td>" in pages[tmp_path / "glossary.html"]
    assert "<code>mcsim starter" in pages[tmp_path / "project.html"]


def test_a_link_to_what_is_not_handed_out_becomes_words_and_code_is_left_alone():
    places = {"docs/a.md": "manual/a.html", "docs/b.md": "b.html"}
    text = "[B](b.md#top), [rules](../mcsim/rules.py), [web](https://a.org/b.md), `f[0](b.md)`"
    expected = "[B](../b.html#top), rules, [web](https://a.org/b.md), `f[0](b.md)`"
    assert relinked(text, "docs/a.md", places) == expected
    assert "<title>A &amp; B</title>" in web_page("# A & B")


def test_the_originals_get_no_copies_beside_them():
    assert copy_notebooks(notebook_folder()) == ([], [])


def test_handing_out_again_adds_what_is_missing_and_replaces_nothing(tmp_path, capsys):
    hand_out(tmp_path)
    for name in (FIRST, "project.html", "manual/zero.html", "manual/gomoku.html"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "01_pi.ipynb").unlink()
    capsys.readouterr()
    hand_out(tmp_path)
    kept = re.findall(r"Kept your (\S+)\. ", capsys.readouterr().out)
    assert kept == [FIRST, "manual", "project.html"]
    assert [(tmp_path / name).read_text() for name in (FIRST, "project.html")] == ["mine"] * 2
    assert (tmp_path / "01_pi.ipynb").is_file()
