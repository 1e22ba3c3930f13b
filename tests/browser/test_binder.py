"""JupyterLab set up by binder/postBuild, and started with the options that BinderHub gives it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mcsim.classroom.lab import FIRST
from tests.browser.lab import Lab, serving

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(sys.platform != "linux", reason="Binder is Linux"),
]

ROOT = Path(__file__).parents[2]


def test_a_bare_link_opens_chapter_0_and_any_other_goes_its_own_way(
    browser, expect, tmp_path, monkeypatch
):
    prefix, home = tmp_path / "prefix", tmp_path / "home"
    shutil.copytree(ROOT / "notebooks", home / "notebooks", ignore=lambda *_: ["zh"])
    monkeypatch.setenv("NB_PYTHON_PREFIX", str(prefix))
    # A stand-in for Python makes the copies, but only notes what it would compile, and for what.
    (python := tmp_path / "python").write_text(
        f'#!/bin/sh\n[ "$2" = mcsim ] && exec "{sys.executable}" "$@"\necho "$NUMBA_CPU_NAME $*"'
    )
    python.chmod(0o755)
    with_it = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    # An upload through GitHub's web page loses the files' modes. Binder makes each script
    # executable just before it is run.
    binder = shutil.copytree(ROOT / "binder", home / "binder", copy_function=shutil.copyfile)
    (binder / "postBuild").chmod(0o755)
    built = subprocess.check_output(["./binder/postBuild"], cwd=home, env=with_it)
    (binder / "start").chmod(0o755)
    words = ["python", "-m", "mcsim.classroom.precompile"]
    assert built.endswith(subprocess.check_output([binder / "start", *words], env=with_it))
    assert built.endswith(b" -m mcsim.classroom.precompile\n")
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(prefix / "etc" / "jupyter"))
    options = ["--ServerApp.base_url=/user/visitor/", f"--ServerApp.root_dir={home}"]
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", *options]
    with serving(tmp_path, *command) as server, browser.new_page() as page:
        Lab(page, server).page.goto(f"{server.url}?token={server.token}")
        expect(page.get_by_role("heading", name="Start here")).to_be_visible()
        assert f"/user/visitor/doc/tree/notebooks/{FIRST}" in page.url
        page.goto(f"{server.url}doc/tree/notebooks/zh/{FIRST}?token={server.token}")
        expect(page.get_by_role("heading", name="从这里开始")).to_be_visible()
        page.goto(f"{server.url}voila/render/notebooks/demos/menu.ipynb?token={server.token}")
        expect(page.locator('a[href*="gomoku.ipynb"]')).to_be_visible()
