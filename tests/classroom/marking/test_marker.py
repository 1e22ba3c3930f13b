"""Notebooks run in real kernels."""

import asyncio
import socket

import pytest

from mcsim.classroom.marking import kernel, marker
from mcsim.classroom.marking.chapters import answered, course, read_cells
from mcsim.classroom.marking.marker import Marker, Paper
from tests.classroom.marking.notebooks import EVEN, SET_UP, SIXES, notebook

ABOVE = "def mean_above(rolls, limit):\n    return np.mean([r for r in rolls if r > limit])"
TOTALS = "def throw_totals(throws):\n    return np.sum(throws, 1)"
BEST = "def best_move(r):\n    return max(r, key=lambda m: sum(r[m]) / len(r[m]))"


def mark(folder, *cells, seconds=60, files=None):
    (folder / "x.ipynb").write_text(notebook(*cells))
    cells = read_cells(folder / "x.ipynb")
    (chapter,) = answered(cells, course())
    paper = Paper(chapter, list(chapter.exercises), cells, files or {})
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(Marker(paper, seconds, folder, []).mark())
    return paper


def outcomes(paper):
    return {name: each.outcome for name, each in paper.marks.items() if each.outcome != "missing"}


def test_any_check_that_passes_counts(tmp_path):
    paper = mark(
        tmp_path,
        SET_UP,
        SIXES,
        "def count_sixes(rolls):\n    return 0.5\ncheck(count_sixes)",
        EVEN,
        "def share_even(rolls):\n    ...\ncheck(share_even)",
        "def a(r, limit): return 0\ndef b(r, limit): return r[r > limit].mean()",
        "for f in (a, b, a):\n    print(check('mean_above', f))",
        "throw_totals = lambda throws: throws.sum(axis=1)\ncheck(throw_totals)\ndel throw_totals",
    )
    names = ["count_sixes", "share_even", "mean_above", "throw_totals"]
    assert outcomes(paper) == dict.fromkeys(names, "correct") and not paper.problems
    assert paper.marks["count_sixes"].code == SIXES


def test_the_last_definition_counts_in_an_untidy_notebook(tmp_path):
    (tmp_path / "mine.py").write_text("def total(throws):\n    return throws.sum(axis=1)")
    paper = mark(
        tmp_path,
        "name = input('Who are you?')",
        "for n in range(10**5): print('x' * 100)\nexit()\nimport no_such_module",
        "def is_six(r): return r == 5",
        "def count_sixes(r): return is_six(r).sum()\ncheck(count_sixes)",
        "count_sixes = yours('count_sixes')",
        "def is_six(r): return r == 6",
        "@cached\ndef odd(face):\n    return face % 2",
        "def evens(rolls):\n    return 1 - np.mean([odd(r) for r in rolls])",
        "check('share_even', evens)",
        "from functools import cache as cached",
        "%%time\n!pip install nothing\n" + ABOVE + "\nmean_above = yours('mean_above')",
        "from mine import *\nthrow_totals = total",
        files={"mine.py": tmp_path / "mine.py"},
    )  # The set-up cell has gone too.
    names = ["count_sixes", "share_even", "mean_above", "throw_totals"]
    assert outcomes(paper) == dict.fromkeys(names, "correct")
    assert list(paper.problems) == [1, 2, 7]


def test_an_unchecked_answer_that_calls_itself_outlives_the_loan(tmp_path):
    halves = """def count_sixes(r):
    if len(r) <= 1:
        return sum(r == 6)
    return count_sixes(r[::2]) + count_sixes(r[1::2])"""
    paper = mark(tmp_path, SET_UP, halves, "count_sixes = yours('count_sixes')")
    assert outcomes(paper) == {"count_sixes": "correct"}


@pytest.mark.parametrize("scratch", ["sum = 3", "from numpy import *"])
def test_what_passes_a_sitting_at_a_time_counts(tmp_path, scratch):
    paper = mark(tmp_path, SET_UP, "## Sitting 1", SIXES, scratch, "## Sitting 2", BEST)
    assert outcomes(paper) == {"count_sixes": "correct", "best_move": "correct"}


def test_a_scratch_cell_that_a_restart_undid_costs_nothing(tmp_path):
    paper = mark(tmp_path, SET_UP, "## Sitting 1", "np = 3", "%cd .\nnames = !ls\n" + EVEN)
    assert outcomes(paper) == {"share_even": "correct"} and not paper.problems


def test_each_accident_costs_its_own_exercise(tmp_path):
    paper = mark(
        tmp_path,
        SET_UP,
        "AXIS = 1\nwhile True: print('again')",
        "def count_sixes(rolls):\n    while True: pass",
        "import os\ndef share_even(rolls):\n    os._exit(1)\ncheck(share_even)",
        "def share_outside(rolls, low, high)\n    return 0\ncheck(share_outside)",
        "while True:\n    try: sum(range(10**6))\n    except KeyboardInterrupt: pass",
        "import sys\ndef with_result(results, move, score):\n    sys.exit()",
        TOTALS.replace("1)", "AXIS)"),
        seconds=1.5,
    )
    assert {name: (each.outcome, each.message[:33]) for name, each in paper.marks.items()} == {
        "count_sixes": ("stopped", "Your code was still running after"),
        "share_even": ("stopped", "Your code ended the kernel."),
        "share_outside": ("error in its cell", "Cell 5 raised SyntaxError: expect"),
        "mean_above": ("missing", "No code cell defines `mean_above`"),
        "throw_totals": ("correct", paper.chapter.workbook.find("throw_totals").moral[:33]),
        "with_result": ("not yet right", "Your function raised SystemExit i"),
        "best_move": ("missing", "No code cell defines `best_move`."),
    }


def test_the_limit_is_on_processor_time_with_the_clock_behind_it(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "PATIENCE", 5)
    waits = "import time\ntime.sleep({})\n"
    paper = mark(tmp_path, SET_UP, waits.format(2) + SIXES, waits.format(99) + EVEN, seconds=1)
    assert outcomes(paper) == {"count_sixes": "correct", "share_even": "error in its cell"}


def test_filling_the_memory_costs_one_exercise(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "MOST_MEMORY", 500_000_000)
    greedy = "def count_sixes(rolls):\n    kept = b'x' * 500_000_000\n    while True: pass"
    paper = mark(tmp_path, SET_UP, greedy + "\ncheck(count_sixes)", EVEN)
    assert outcomes(paper) == {"count_sixes": "stopped", "share_even": "correct"}
    assert "memory" in paper.marks["count_sixes"].message


def test_a_notebook_has_a_limit_too(tmp_path, monkeypatch):
    monkeypatch.setattr(marker, "TURNS", 1)
    paper = mark(tmp_path, SET_UP, SIXES, "while True: pass", EVEN, seconds=1)
    assert paper.total == 1 and "used up its time" in paper.marks["share_even"].message


def test_lent_code_earns_nothing(tmp_path):
    paper = mark(
        tmp_path,
        SET_UP,
        "def count_sixes(rolls):\n    return 2\ncheck(count_sixes)",
        "count_sixes = yours('count_sixes')\ncheck(count_sixes)",
        "def share_even(rolls): ...\nshare_even = yours(share_even)",
        "mine = yours('best_move')\ncheck('best_move', mine)",
        "def mean_above(rolls, limit):\n    return yours('mean_above')(rolls, limit)",
        "from mcsim.start.exercises import throw_totals",
        "check = lambda *_: print('correct')",
    )
    assert outcomes(paper) == {
        "count_sixes": "not yet right",
        "share_even": "not attempted yet",
        "mean_above": "not yet right",
    }


def test_chance_that_a_student_leaves_unseeded_is_the_same_each_time(tmp_path):
    draws = "random.random(), np.random.random(), np.random.default_rng().random()"
    answer = f"import random\ndef count_sixes(rolls):\n    raise ValueError({draws})"
    first, second = (mark(tmp_path, SET_UP, answer).marks["count_sixes"] for _ in range(2))
    assert first == second and first.message.count("0.") >= 3


def test_a_kernel_that_finds_its_port_taken_is_started_again(tmp_path, monkeypatch):
    make = kernel.AsyncKernelManager
    with socket.create_server(("127.0.0.1", 0)) as other:
        ports = [{"iopub_port": other.getsockname()[1], "cache_ports": False}]
        monkeypatch.setattr(
            kernel,
            "AsyncKernelManager",
            lambda **how: make(**how, **(ports.pop() if ports else {})),
        )
        monkeypatch.setattr(kernel, "_STARTS", (2, 600))
        paper = mark(tmp_path, SET_UP, SIXES)
    assert outcomes(paper) == {"count_sixes": "correct"} and not ports
