"""Chinese copies of the course: where they go, and how they are marked."""

import json

from mcsim.classroom.lab import FIRST
from mcsim.classroom.marking.chapters import course, read_cells
from mcsim.cli import main
from mcsim.language.catalogues import translations
from mcsim.language.messages import translated
from mcsim.language.notebooks import language_of
from tests.classroom.marking.notebooks import SIXES, rows


def copy(folder, *options):
    assert main(["lab", str(folder), "--copy-only", *options]) == 0


def languages(folder):
    paths = folder.rglob(FIRST)
    return {p.parent.name: language_of(p.read_text("utf-8")) for p in paths}


def test_a_folder_keeps_its_language_and_the_other_one_goes_within_it(tmp_path):
    copy(folder := tmp_path / "mine", "--language", "zh", "--student")
    assert translations("zh", "project")["# The final project"][2:] in (
        (folder / "project.html").read_text("utf-8")
    )
    (folder / FIRST).unlink()
    copy(folder)
    assert languages(folder) == {"mine": "zh"}
    copy(folder, "--language", "en")
    assert languages(folder) == {"mine": "zh", "en": "en"}


def test_the_marker_sees_the_same_sittings_and_cells_in_a_chinese_copy(tmp_path):
    copy(tmp_path, "--language", "zh")
    for chapter, path in zip(course(), sorted(tmp_path.glob("*.ipynb")), strict=True):
        cells = [cell for cell in read_cells(path) if "setup" not in cell.tags]
        assert cells == [cell for cell in chapter.lesson_in("zh") if "setup" not in cell.tags]


def test_a_chinese_notebook_gets_the_same_marks_and_a_chinese_page(tmp_path):
    answers = {"count_sixes": SIXES, "share_even": "def share_even(rolls):\n    return 7"}
    (handed_in := tmp_path / "class").mkdir()
    for language in ("en", "zh"):
        copy(tmp_path / language, "--language", language)
        notebook = json.loads((tmp_path / language / FIRST).read_bytes())
        for cell in notebook["cells"]:
            for name, answer in answers.items():
                if "".join(cell["source"]).startswith(f"def {name}"):
                    cell["source"] = answer
        (handed_in / f"{language}.ipynb").write_text(json.dumps(notebook))
    assert main(["mark", str(handed_in), "--out", str(tmp_path / "marks")]) == 0
    english, chinese = rows(tmp_path / "marks" / "grades.csv")
    differences = {column for column in english if english[column] != chinese[column]}
    assert english["total"] == "1" and differences == {"student", "files", "feedback"}
    pages = [
        (tmp_path / "marks" / row["feedback"]).read_text("utf-8") for row in (english, chinese)
    ]
    for words in ("Your code", "not yet right", "not attempted yet"):
        assert words in pages[0] and words not in pages[1] and translated(words, "zh") in pages[1]
