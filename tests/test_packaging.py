import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import run
from tests.games import run_python

ROOT = Path(__file__).parent.parent


def test_the_wheel_carries_the_whole_course(tmp_path):
    pytest.importorskip("hatchling", reason="install requirements-dev.txt to build the wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = """
import mcsim.cli
mcsim.play()
mcsim.cli.main(["lab", "mine", "--copy-only"])
mcsim.cli.main(["lab", "theirs", "--copy-only", "--student"])
print(mcsim.classroom.lab.notebook_folder())
"""
    folder = Path(run_python(code, tmp_path, PYTHONPATH=tmp_path / "site").splitlines()[-1])
    assert folder == tmp_path.resolve() / "site" / "mcsim" / "notebooks"
    lessons = sorted(path.name for path in (ROOT / "notebooks").glob("0*.ipynb"))
    assert sorted(path.name for path in (tmp_path / "mine").glob("*.ipynb")) == lessons
    handed_out = sorted(path.name for path in (tmp_path / "theirs").iterdir())
    assert handed_out == [*lessons, "glossary.html", "manual", "project.html"]
    assert (tmp_path / "theirs" / "manual" / "own-game.md").is_file()
    shipped = {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
    demos = {path.relative_to(ROOT / "notebooks") for path in ROOT.glob("notebooks/demos/*.ipynb")}
    assert shipped == demos | set(map(Path, lessons))


def test_run_py_explains_itself_before_installing_anything():
    done = subprocess.run(
        [sys.executable, ROOT / "run.py", "dance"], capture_output=True, text=True
    )
    assert done.returncode == 2 and "python run.py lab" in done.stderr


def test_an_intel_mac_is_told_which_python_to_use_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / "python")
    monkeypatch.setattr(run, "this_platform", lambda: "macosx_x86_64")
    monkeypatch.setattr(run.sysconfig, "get_python_version", lambda: "3.14")
    with pytest.raises(SystemExit, match=r"Intel Mac .* 3.13, and not 3.14"):
        run.main(["lab"])
    assert list(tmp_path.iterdir()) == []
    run.check_python("macosx_x86_64", "3.13")
    run.check_python("macosx_arm64", "3.14")
