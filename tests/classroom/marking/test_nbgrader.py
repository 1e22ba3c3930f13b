"""The manual's test cell for nbgrader.

nbgrader adds its menus to JupyterLab, so it is not installed beside the course. `.ci/run` puts it
in a folder of its own.
"""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

MANUAL = (Path(__file__).parents[3] / "docs" / "marking.md").read_text("utf-8")
*_, TEST_CELL = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
RIGHT = """def minimax(state):
    if state.is_over():
        return state.score(0)
    best = min if state.player() else max
    return best(minimax(state.play(move)) for move in state.legal_moves())
"""
WRONG = RIGHT.replace("min if state.player() else max", "max")


def test_the_cell_passes_a_right_answer_and_explains_a_wrong_one():
    exec(RIGHT + TEST_CELL, {})
    with pytest.raises(AssertionError, match="O does not help X"):
        exec(WRONG + TEST_CELL, {})


def write(path, answer):
    def cell(source, **role):
        usual = {"schema_version": 3, "solution": False, "grade": False, "locked": False}
        return nbformat.v4.new_code_cell(source, metadata={"nbgrader": usual | role})

    cells = [
        cell(answer, grade_id="answer", solution=True),
        cell(TEST_CELL, grade_id="test", grade=True, points=2),
    ]
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    path.parent.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def test_nbgrader_awards_the_points(tmp_path):
    api = pytest.importorskip("nbgrader.api")
    write(tmp_path / "source/games/x.ipynb", f"### BEGIN SOLUTION\n{RIGHT}### END SOLUTION")
    write(tmp_path / "submitted/right/games/x.ipynb", RIGHT)
    write(tmp_path / "submitted/wrong/games/x.ipynb", WRONG)
    for step in ("generate_assignment", "autograde"):
        subprocess.run([sys.executable, "-m", "nbgrader", step, "games"], cwd=tmp_path, check=True)
    with api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        scores = [book.find_submission("games", name).score for name in ("right", "wrong")]
    assert scores == [2, 0]
