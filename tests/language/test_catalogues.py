"""The translations themselves, and the command that lists what has none."""

import ast
import json
import shutil

import pytest
from babel.messages.pofile import read_po

from mcsim.classroom import handouts
from mcsim.language import catalogues, documents
from mcsim.language.catalogues import FOLDER, translations
from mcsim.language.messages import looked_up
from mcsim.language.notebooks import translate
from tests.language.faults import faults
from tools import translations as tool

ROOT = FOLDER.parents[1]
NAMES = [path.relative_to(FOLDER / "zh").with_suffix("") for path in FOLDER.rglob("*.po")]


@pytest.mark.parametrize("name", sorted(each.as_posix() for each in NAMES))
def test_a_translation_keeps_formulas_code_links_numbers_and_emphasis(name):
    known = translations("zh", name)
    found = {english: faults(english, chinese) for english, chinese in known.items()}
    assert known and {english: each for english, each in found.items() if each} == {}


@pytest.mark.parametrize(
    ("chinese", "fault"),
    [
        ("**先猜：** 用 `rng` 掷 1000 次，$n^2$ 见[这里](a.md)。", None),
        ("**先猜：** 用 `rng` 掷 100 次，$n^2$ 见[这里](a.md)。", "number 1000"),
        ("**先猜：** 用 rng 掷 1000 次，$n^2$ 见[这里](a.md)。", "code `rng`"),
        ("**先猜：** 用 `rng` 掷 1000 次，$n^3$ 见[这里](a.md)。", "formula $n^2$"),
        ("**先猜：** 用 `rng` 掷 1000 次，$n^2$ 见这里。", "link a.md"),
        ("**先猜：**用 `rng` 掷 1000 次，$n^2$ 见[这里](a.md)。", "emphasis"),
    ],
)
def test_each_kind_of_loss_is_noticed(chinese, fault):
    found = faults("**Predict:** roll 1,000 times with `rng`; $n^2$ is [here](a.md).", chinese)
    assert [fault in each for each in found] == [True] * bool(fault)


def test_no_translation_ends_the_string_that_it_stands_in():
    def checked(english):
        assert not set(looked_up(english, "zh")) & set('"`\\\n') - set(english), english
        return english

    for path in ROOT.glob("mcsim/*/web/*.js"):
        documents.javascript(path.read_text("utf-8"), checked)


def statements(cell):
    tree = ast.parse("".join(cell["source"]))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
    return [ast.unparse(each) for each in tree.body]


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/0*.ipynb")), ids=lambda p: p.stem)
def test_a_chinese_lesson_has_the_english_ones_code_and_sets_its_language(path):
    english, chinese = json.loads(path.read_bytes()), json.loads(path.read_bytes())
    translate(chinese, "zh", path.stem)
    added = []
    for before, after in zip(english["cells"], chinese["cells"], strict=True):
        if before["cell_type"] == "code":
            added += [each for each in statements(after) if each not in statements(before)]
            assert [each for each in statements(after) if each not in added] == statements(before)
    assert added == ["import mcsim", "mcsim.set_language('zh')"]


def test_the_workbooks_saved_replies_are_translated():
    notebook = json.loads((ROOT / "notebooks/06_your_own_game.ipynb").read_bytes())
    replies = ("yours has passed", "yours is saved", "not attempted yet", "Make your prediction")

    def shown():
        outputs = [each for cell in notebook["cells"] for each in cell.get("outputs", [])]
        saved = str(
            [each.get("data", each).get("text/markdown", each.get("text")) for each in outputs]
        )
        return [reply in saved for reply in replies]

    assert all(shown())
    translate(notebook, "zh", "06_your_own_game")
    assert not any(shown())


def test_a_changed_paragraph_is_english_and_listed_until_it_is_translated(tmp_path, monkeypatch):
    old = next(each for each in translations("zh", "01_pi") if len(each) > 300 and each.isascii())
    chinese, new = translations("zh", "01_pi")[old], f"{old} Or not."
    (tmp_path / "notebooks").mkdir()
    cells = [{"cell_type": "markdown", "source": [new]}]
    (tmp_path / "notebooks/01_pi.ipynb").write_text(json.dumps({"cells": cells, "metadata": {}}))
    shutil.copytree(FOLDER / "zh", tmp_path / "zh")
    for module in (tool, catalogues):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    tool.update("01_pi", {new: ""})
    with (tmp_path / "zh/01_pi.po").open("rb") as file:
        assert read_po(file)[new].string == chinese  # It is there for the translator.
    translations.cache_clear()
    try:
        assert list(tool.missing({"01_pi": {new: ""}})) == [("01_pi", new)]
        copy = json.loads(handouts.files(tmp_path, False, "zh")["01_pi.ipynb"])
        assert copy["cells"] == cells
    finally:
        translations.cache_clear()


def test_a_catalogue_saved_by_notepad_reads_the_same(tmp_path, monkeypatch):
    clean, saved = translations("zh", "demos"), tmp_path / "zh" / "saved.po"
    saved.parent.mkdir()
    saved.write_text((FOLDER / "zh/demos.po").read_text("utf-8"), "utf-8-sig", newline="\r\n")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    assert translations("zh", "saved") == clean


def test_the_command_finds_prose_comments_checks_buttons_and_the_feedback_page():
    found = tool.needed()
    assert "# Start here" in found["00_start_here"] and "# The final project" in found["project"]
    assert {"Undo", "{0} is thinking…", "Not saved."} <= set(found["messages/board"])
    assert {"Your code", "It should be about {0}."} <= set(found["messages/exercises"])
