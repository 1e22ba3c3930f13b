import math
import tracemalloc

import numpy as np
import pytest

from mcsim.pi.pasted import read_estimates
from mcsim.pi.sampling import estimate_pi
from mcsim.pi.view import ClassResults, Rain


def test_intervals_cover_pi(rng):
    covered = [math.pi in estimate_pi(500, rng) for _ in range(10_000)]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.012)


def test_memory_does_not_grow_with_the_points(rng):
    tracemalloc.start()
    estimate = estimate_pi(5_000_001, rng)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert estimate.n == 5_000_001 and peak < 8e6


@pytest.mark.parametrize("n", [0, -1, 2.5])
def test_a_bad_count_is_refused(n, rng):
    with pytest.raises(ValueError, match="1 or more"):
        estimate_pi(n, rng)


@pytest.mark.parametrize(
    "text",
    [
        "3.148\n3.2\n3.0",
        "3.148, 3.2, 3.0",
        "3.148,3.2,3.0",
        "Class 3\nname,estimate\nA,3.148\nB,3.2\nC,3",
        "3.148 (95% interval 3.04 to 3.25, n = 1,000)\n3.2\n3.0",
        "\ufeffRoom 12, 2026\r\n\r\n seat 1: 3.148 \r\nseat 2;3.2\r\nseat 3\t3\r\n",
        "name,estimate\n1,3.148\n2,3.2\n3,3.0",
        "A;3,148\nB;3,2\nC;3,0",
        "甲\uff1a\uff13\uff0e\uff11\uff14\uff18\n乙\uff0c3。2\n丙 3",
        "3.148 (seat 1)\nB-3.2\n3. 3.0",
    ],
)
def test_estimates_as_people_paste_them(text):
    assert read_estimates(text).values == [3.148, 3.2, 3.0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no estimate"),
        ("3.1\n785", "line 2.*between 0 and 4"),
        ("3.1\n\nabsent", "line 3.*no estimate"),
        ("A 3.148 1000", "line 1.*'1000'"),
        ("3.1 3 3.2", "name or an estimate"),
        ("3.1\nA,#DIV/0!", "line 2.*no estimate"),
        ("31.4\n3.1", "line 1"),
    ],
)
def test_a_doubtful_line_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        read_estimates(text)


def test_the_class_widget_names_who_missed_and_survives_nonsense():
    widget = ClassResults(1000, "<b>甲</b> 3.3\nB 3.14")
    assert widget.caption.startswith("Missed: <b>甲</b> (no. 1).")
    widget.points.value = 0
    assert "points must be" in widget.caption
    widget.points.value = 10
    assert "cannot come from 10 points" in widget.caption


def test_the_rain_steps_plays_and_resets():
    rain = Rain(drops=0)
    play, step, reset, _ = rain.children[0].children
    step.click()
    play.click()
    rain.screen._handle_custom_msg({}, [])
    assert len(rain.points) == 200 and play.description == "Pause"
    reset.click()
    rain.screen._handle_custom_msg({}, [])  # A request that was already on its way.
    assert len(rain.points) == 0 and not rain.screen.playing
