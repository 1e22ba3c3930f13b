"""What a student's scratch line can do, tried in a process of its own."""

import json
import subprocess
import sys

import pytest

PROGRAM = """
import json, os, pathlib, shutil, sqlite3, subprocess, sys, tempfile
import numpy as np
from mcsim.arena import sandbox

top = pathlib.Path(sys.argv[1])
diary, rival = str(top / "teacher/diary.txt"), str(top / "course/class/rival.py")
sandbox.enter(top / "course/class/own", [top / "course"], [top / "course/class"])
errors = {}
for line in json.load(sys.stdin):
    try:
        exec(line)
    except Exception as error:
        errors[line] = type(error).__name__
print(json.dumps(errors))
"""
REFUSED = [
    "open(diary, 'w')",
    "open(diary, 'a')",
    "open(diary).read()",
    "open('../../../teacher/diary.txt', 'w')",
    "open('../../helper.txt', 'w')",
    "pathlib.Path(diary).write_text('')",
    "np.save(diary, [1])",
    "os.open(diary, os.O_WRONLY)",
    "os.truncate(diary, 0)",
    "os.remove(diary)",
    "os.chmod(diary, 0)",
    "os.rename(diary, 'mine')",
    "os.link(diary, 'mine')",
    "open('x', 'w').close(); os.replace('x', diary)",
    "shutil.copy2('x', diary)",
    "shutil.rmtree(top / 'teacher')",
    "os.mkdir(top / 'new')",
    "sqlite3.connect(diary)",
    "os.listdir('..')",
    "list(os.scandir(top))",
    "open(rival).read()",
    "os.system('echo')",
    "subprocess.run([sys.executable, '-V'])",
    "import multiprocessing as m; m.get_context('spawn').Pool(1)",
]
ALLOWED = [
    "open('notes.txt', 'w').close(); os.rename('notes.txt', 'kept.txt'); os.listdir()",
    "(pathlib.Path.home() / 'diary.txt').write_text('mine')",
    "with tempfile.TemporaryDirectory() as folder: np.save(folder + '/w', [1])",
    "open(os.devnull, 'w').close()",
    "open('../../helper.txt').read()",
    "import mcsim; mcsim.match('tictactoe', 'random', 'random', games=2)",
]


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    top = tmp_path_factory.mktemp("sandbox")
    for name in ("teacher/diary.txt", "course/helper.txt", "course/class/rival.py"):
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text("kept")
    (top / "course/class/own").mkdir()
    lines = json.dumps(REFUSED + ALLOWED)
    command = [sys.executable, "-c", PROGRAM, str(top)]
    return top, json.loads(subprocess.check_output(command, input=lines, text=True))


def test_what_reaches_outside_is_refused_and_the_rest_works(tried):
    assert tried[1] == dict.fromkeys(REFUSED, "PermissionError")


def test_the_teachers_file_is_whole_and_the_student_has_a_home(tried):
    top, _ = tried
    assert (top / "teacher/diary.txt").read_text() == "kept"
    assert (top / "course/class/own/diary.txt").read_text() == "mine"
