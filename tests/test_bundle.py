"""`python run.py bundle`, on a tiny course whose packages come from an index in a folder."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

import run
from tools import bundle

PYTHON = sysconfig.get_python_version()
PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "mcsim"
version = "1"
dependencies = ["shell"]
"""
PACKAGES = {
    "shell": ["console; sys_platform == 'win32'", "terminal; sys_platform != 'win32'"],
    "console": [],
    "terminal": [],
}


def publish(index, name, needs):
    (index / name).mkdir(parents=True)
    wheel = f"{name}-1-py3-none-any.whl"
    (index / name / "index.html").write_text(f'<a href="{wheel}">{wheel}</a>')
    about = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1"]
    about += [f"Requires-Dist: {each}" for each in needs]
    with zipfile.ZipFile(index / name / wheel, "w") as archive:
        archive.writestr(f"{name}.py", "")
        archive.writestr(f"{name}-1.dist-info/METADATA", "\n".join(about))
        archive.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr(f"{name}-1.dist-info/RECORD", "")


@pytest.fixture
def course(tmp_path, monkeypatch):
    for name, needs in PACKAGES.items():
        publish(tmp_path / "index", name, needs)
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "index").as_uri())
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    folder = tmp_path / "course"
    (folder / "mcsim").mkdir(parents=True)
    (folder / "mcsim" / "__init__.py").touch()
    (folder / "mcsim" / "__main__.py").write_text("import shell, sys; print('ran', *sys.argv[1:])")
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "requirements.txt").write_text("-e .")
    for name in ("run.py", "LICENSE"):
        shutil.copy(run.ROOT / name, folder)
    return folder


def run_in(folder, command):
    words = [sys.executable, folder / "run.py", command]
    return subprocess.run(words, capture_output=True, text=True)


def test_a_bundle_installs_and_runs_after_it_is_moved_and_the_index_has_gone(course, tmp_path):
    bundle.bundle(course, tmp_path / "made", run.this_platform(), PYTHON)
    shutil.rmtree(tmp_path / "index")
    shutil.rmtree(course)
    folder = (tmp_path / "made").rename(tmp_path / "my course")
    done = run_in(folder, "lab")
    assert done.stdout.endswith("ran lab notebooks\n"), done.stderr
    assert "needs the course's repository" in run_in(folder, "test").stderr


@pytest.mark.parametrize(
    ("system", "own"), [("win_amd64", "console"), ("macosx_arm64", "terminal")]
)
def test_a_bundle_holds_what_its_own_platform_needs_and_refuses_another(
    course, tmp_path, system, own
):
    folder = tmp_path / "made"
    bundle.bundle(course, folder, system, "3.12" if PYTHON == "3.11" else "3.11")
    wheels = {path.name.split("-")[0] for path in folder.glob("wheels/*.whl")}
    assert wheels == {"mcsim", "shell", own}
    assert f"on {system}, and this is Python {PYTHON}" in run_in(folder, "lab").stderr
    assert not (folder / ".venv").exists()


def test_a_failure_names_the_package_and_leaves_no_folder(course, tmp_path):
    shutil.rmtree(tmp_path / "index" / "console")
    with pytest.raises(SystemExit, match="console"):
        bundle.bundle(course, tmp_path / "dist" / "made", "win_amd64", "3.12")
    assert list((tmp_path / "dist").iterdir()) == []


def test_a_folder_that_is_there_is_not_replaced(tmp_path):
    with pytest.raises(SystemExit, match="already there"):
        bundle.main(["--platform", "win_amd64", "--out", str(tmp_path)])
