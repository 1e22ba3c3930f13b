"""Run chapter 7's own cells with other seeds, and count how often each of its tests holds.

Training rounds differently on each kind of processor, so on another machine the lesson's seed is
another sample. Whatever the lesson says must therefore be true of nearly every seed.
"""

import argparse
import contextlib
import io
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import nbformat
from IPython.core.interactiveshell import InteractiveShell

from mcsim.zero.agent import opinion
from tests.lessons import test_07
from tests.lessons.running import Lesson, Ran, lesson_path

TESTS = {
    7: [test_07.test_the_imitator_overfits],
    10: [test_07.test_search_overrules_and_improves_a_policy],
    11: [test_07.test_the_readers_loop_learns],
    12: [test_07.test_the_three_tools, test_07.test_the_package_searches_as_the_reader_does],
    13: [
        test_07.test_the_network_learns_to_block_a_three,
        test_07.test_a_minute_of_gomoku,
        test_07.test_the_ablations_in_play,
        test_07.test_the_ablations_in_training,
    ],
    15: [test_07.test_the_stand_in_game_is_learned],
}


def reseeded(sitting: int, repeat: int, cells: list[Any]) -> Iterator[Any]:
    """The set-up cell and one sitting, with 1,000 times `repeat` added to every seed."""
    now = 0
    for cell in cells:
        now += "## Sitting" in cell.source
        cell.source = re.sub(r"(seed=|default_rng\()", rf"\g<1>{1000 * repeat} + ", cell.source)
        if now in (0, sitting):
            yield cell


def run(sitting: int, repeat: int) -> Lesson:
    """The lesson once that sitting has run. What its cells print is not kept."""
    shell, ran = InteractiveShell.instance(), []
    shell.reset()
    for cell in reseeded(sitting, repeat, nbformat.read(lesson_path("07"), as_version=4).cells):
        if cell.cell_type == "code":
            result = shell.run_cell(cell.source)
            result.raise_error()
            ran.append(Ran(cell.source, [], result.result, "", dict(shell.user_ns)))
    return Lesson("07", ran)


def figures(sitting: int, lesson: Any) -> dict[str, float]:
    """The numbers that a sitting's prose rests on."""
    if sitting in (7, 11):
        curves = lesson["blundered" if sitting == 7 else "curves"]
        ends = {name: list(curve.values()) for name, curve in curves.items()}
        first = {f"{name}, at first": curve[0].value for name, curve in ends.items()}
        return first | {f"{name}, at last": curve[-1].value for name, curve in ends.items()}
    if sitting == 10:
        return {f"{sims} simulations": lesson["rates"][sims].value for sims in (0, 5, 10, 60)}
    if sitting == 12:
        return {"Largest gap in visits": max(abs(one - two) for _, one, two in lesson["visits"])}
    if sitting == 15:
        return {name: score.value for name, score in lesson["progress"].items()}
    three = lesson["three"]
    priors, _ = opinion(lesson["networks"][-1], three)
    return {
        "Prior of the two blocks": priors[three.parse("b4")] + priors[three.parse("f4")],
        "Against tree search": lesson.cell("uct:sims=5000").value.score.value,
        **{name: score.value for name, score in lesson["scores"].items()},
        **{name: statistics.mean(runs) for name, runs in lesson["runs"].items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sittings", nargs="+", type=int, choices=TESTS, default=list(TESTS))
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--first", type=int, default=1, help="repeat 0 is the lesson as it stands")
    options = parser.parse_args()
    held, found = Counter[str](), defaultdict(list)
    for repeat in range(options.first, options.first + options.repeats):
        for sitting in options.sittings:
            shown = io.StringIO()  # The lesson's pictures and progress bars are not wanted.
            with contextlib.redirect_stdout(shown), contextlib.redirect_stderr(shown):
                lesson = run(sitting, repeat)
            failed = []
            for test in TESTS[sitting]:
                try:
                    test(lesson)
                except AssertionError:
                    failed.append(test.__name__)
                held[test.__name__] += test.__name__ not in failed
            numbers = figures(sitting, lesson)
            for name, value in numbers.items():
                found[sitting, name].append(value)
            row = " ".join(f"{value:.3f}" for value in numbers.values())
            print(f"Repeat {repeat}, sitting {sitting}: {row}", *failed, flush=True)
    for (sitting, name), values in found.items():
        spread = f"{min(values):.3f} to {max(values):.3f}"
        print(f"Sitting {sitting}, {name}: median {statistics.median(values):.3f}, {spread}")
    for name, count in held.items():
        print(f"{name} held in {count} of {options.repeats} repeats")


if __name__ == "__main__":
    main()
