"""The demo server's kernels, with scripted visitors. tests/browser/test_demos.py has real ones."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from tornado.httpclient import HTTPClientError

from benchmarks.demo_load import Scripted, free_port, processes, serving
from mcsim.classroom.demo import voila_command
from mcsim.classroom.lab import name_clashes, notebook_folder, open_lab
from mcsim.cli import main

DEMOS = notebook_folder() / "demos"
PAGE = "voila/render/tictactoe.ipynb"
SILENT_SECONDS = 15


def identity(process):
    """On Windows, python.exe starts the real one with the same arguments: the two count as one."""
    return tuple(process.cmdline()[1:]) if os.name == "nt" else process.pid


@pytest.fixture(scope="module")
def crowded_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    for name in ("random", "numpy", "tornado", "my_agent"):
        (folder / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    return folder


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log"


@pytest.fixture(scope="module")
def server(crowded_folder, log, tmp_path_factory):
    """Started among a learner's files, with a temporary folder too long for a socket's path."""
    (temporary := tmp_path_factory.mktemp("temporary") / ("long" * 20)).mkdir()
    port = free_port()
    command = voila_command(port, classroom=False, visitors=2)
    command += ["--no-browser", f"--Kernels.silent_seconds={SILENT_SECONDS}"]
    options = {"cwd": crowded_folder, "env": os.environ | {"TMPDIR": str(temporary)}}
    with open(log, "w") as file, serving(command, port, stderr=file, **options) as process:

        def count():
            while process.is_running():
                with contextlib.suppress(psutil.Error, OSError):  # One may end meanwhile.
                    return len(set(map(identity, processes(process))))

        resting = count()
        yield port, lambda: count() - resting


async def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.1)


async def get(port, path):
    visitor = Scripted(port)
    return await visitor.client.fetch(f"http://{visitor.address}/{path}", raise_error=False)


def test_the_third_of_two_visitors_is_refused_until_one_leaves(server):
    port, kernels = server

    async def story():
        three = [Scripted(port) for _ in range(3)]
        ends = await asyncio.gather(*(v.arrive(PAGE) for v in three), return_exceptions=True)
        (refusal,) = filter(None, ends)
        assert isinstance(refusal, HTTPClientError) and refusal.code == 503
        assert b"Every place is taken" in refusal.response.body
        assert b"Tic-tac-toe" in (await get(port, "")).body  # The menu still opens.
        assert kernels() == 2
        late = three.pop(ends.index(refusal))
        await three[0].leave()
        await three[0].closed
        assert kernels() == 1
        await late.arrive(PAGE)
        await asyncio.gather(late.leave(), late.leave(), three[1].leave())
        await until(lambda: kernels() == 0)

    asyncio.run(story())


def test_a_silent_page_loses_its_kernel_and_a_quiet_one_keeps_it(server):
    port, kernels = server

    async def story():
        quiet, vanished = Scripted(port), Scripted(port)
        await quiet.arrive(PAGE)
        await vanished.arrive(PAGE)
        vanished.socket.protocol._write_frame = lambda *_, **__: None  # It answers no more pings.
        await until(lambda: kernels() == 1)
        assert not quiet.closed.done()
        await quiet.leave()

    asyncio.run(story())


def test_a_mistyped_address_or_an_abandoned_page_holds_no_place(server):
    port, kernels = server

    async def story():
        assert (await get(port, "voila/render/chess.ipynb")).code == 404
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"GET /{PAGE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert b"200" in await reader.readline() and kernels() == 1
        writer.close()
        await until(lambda: kernels() == 0)
        two = [Scripted(port), Scripted(port)]
        await asyncio.gather(*(visitor.arrive(PAGE) for visitor in two))
        await asyncio.gather(*(visitor.leave() for visitor in two))

    asyncio.run(story())


def test_a_page_that_outlives_its_kernel_is_told_so_with_no_traceback(server, log):
    port, _ = server

    async def story():
        visitor = Scripted(port)
        await visitor.arrive(PAGE)
        address = f"api/kernels/{visitor.kernel}"
        assert json.loads((await get(port, address)).body)["execution_state"] != "dead"
        await visitor.leave()
        assert json.loads((await get(port, address)).body)["execution_state"] == "dead"
        assert (await get(port, f"{address}/channels")).code == 410
        for mistyped in ("voila/render/chess.ipynb", "chess", "voila/files/chess.png"):
            assert (await get(port, mistyped)).code in (403, 404)

    asyncio.run(story())
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize("path", sorted(DEMOS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_demonstration_has_its_heading_as_title_and_is_on_the_menu(path):
    notebook = nbformat.read(path, as_version=4)
    assert notebook.cells[0].source.splitlines()[0] == f"# {notebook.metadata.get('title')}"
    assert path.stem == "menu" or f"]({path.name})" in (DEMOS / "menu.ipynb").read_text("utf-8")


def test_a_learners_files_do_not_replace_pythons_modules(crowded_folder, monkeypatch):
    command = [sys.executable, "-m", "mcsim", "lab", ".", "--copy-only"]
    done = subprocess.run(command, cwd=crowded_folder, capture_output=True, text=True, check=True)
    assert "rename random.py" in done.stderr and "my_agent" not in done.stderr
    assert [path.stem for path in name_clashes(crowded_folder)] == ["numpy", "random", "tornado"]

    monkeypatch.chdir(crowded_folder)
    monkeypatch.setattr("mcsim.classroom.lab.hand_over", subprocess.call)
    assert open_lab(crowded_folder, ["--version"]) == 0


def test_a_server_for_no_visitors_is_refused(capsys):
    assert main(["demo", "--visitors", "0"]) == 2 and "--visitors" in capsys.readouterr().err
