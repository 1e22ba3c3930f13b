"""Exercises: a check that explains a wrong answer, hints one at a time, and the solution."""

import dis
import numbers
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
from IPython.display import display

from mcsim.core.arguments import whole
from mcsim.ui.tables import Markdown, listing, literal

SIGMAS = 6
"""How many standard errors a random answer may be off. A right one is that far off about twice in
a thousand million tries, which leaves room for several comparisons in one check."""


class Wrong(Exception):
    """Raised by a check. The message is Markdown, and tells the learner what to look at."""


class Verdict(NamedTuple):
    """The outcome of a check: "correct", "not yet right" or "not attempted yet", and why."""

    outcome: str
    message: str


@dataclass(frozen=True)
class Exercise:
    """A worked `solution`, a `test` that raises Wrong, `hints`, and a `moral` for a pass."""

    solution: Callable[..., Any]
    test: Callable[[Any], None]
    hints: Sequence[str]
    moral: str


class Workbook:
    """One chapter's exercises, numbered from 1."""

    def __init__(self, *exercises: Exercise) -> None:
        self.exercises = exercises
        self._hints_seen: Counter[int] = Counter()

    def judge(self, number: int, answer: Any) -> Verdict:
        """What `check` shows."""
        exercise = self._exercise(number)
        if _is_stub(answer):
            return Verdict("not attempted yet", "Replace the `...` and run the cell again.")
        try:
            if not callable(answer):
                name = exercise.solution.__name__
                raise Wrong(
                    f"Pass the function itself, with no brackets: `check({number}, {name})`."
                )
            exercise.test(answer)
        except Wrong as mistake:
            return Verdict("not yet right", str(mistake))
        except Exception as error:
            return Verdict("not yet right", _accident(error))
        return Verdict("correct", exercise.moral)

    def check(self, number: int, answer: Any) -> None:
        """Try your function for exercise `number`, and say what is wrong if it fails."""
        outcome, message = self.judge(number, answer)
        if outcome != "correct":
            message += f" For help, run `hint({number})` or `solution({number})` in a new cell."
        display(Markdown(f"> **Exercise {number}: {outcome}.** {message}"))

    def hint(self, number: int) -> None:
        """Show a hint for exercise `number`. Each call adds another."""
        hints = self._exercise(number).hints
        self._hints_seen[number] += 1
        shown = [
            f"**Hint {place} of {len(hints)}.** {hint}"
            for place, hint in enumerate(hints[: self._hints_seen[number]], 1)
        ]
        if len(shown) < len(hints):
            shown.append("Run this cell again for another.")
        display(Markdown("> " + "\n>\n> ".join(shown)))

    def solution(self, number: int) -> None:
        """Show one way to solve exercise `number`."""
        exercise = self._exercise(number)
        display(Markdown(f"{listing(exercise.solution).text}\n\n{exercise.moral}"))

    def _exercise(self, number: int) -> Exercise:
        return self.exercises[whole(number, "the exercise number", 1, len(self.exercises)) - 1]


def returned(answer: Any) -> Any:
    """`answer`, unless the learner's function returned nothing."""
    if answer is None or answer is ...:
        raise Wrong("Your function gave nothing back. Does every path end in a `return`?")
    return answer


def several(answer: Any) -> list[Any]:
    """What the learner's function returned, as a list."""
    if not np.iterable(returned(answer)):
        raise Wrong(f"Your function should return several things, not {quoted(answer)}.")
    return list(answer)


def number(answer: Any) -> float:
    """What the learner's function returned, as a number. An Estimate counts as its value."""
    value = getattr(returned(answer), "value", answer)
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if not isinstance(value, numbers.Real):
        raise Wrong(f"Your function should return one number, and it returned {quoted(answer)}.")
    return float(value)


def expect(
    call: str, found: float, right: float, within: float, mistakes: dict[float, str] | None = None
) -> None:
    """Raise Wrong unless `found` is `within` of `right`. `mistakes` explains known wrong values."""
    if abs(found - right) <= within:
        return
    known = mistakes or {}
    nearest = min(known, key=lambda value: abs(found - value), default=None)
    rough = f"{right:,.0f}" if abs(right) >= 1000 else f"{right:.4g}"
    advice = f"It should be about {rough}." if within > 1e-4 else f"It should be {right:,.7g}."
    if nearest is not None:
        # The room for a known mistake grows with its size, and for a count shrinks with it too.
        ratio = abs(nearest / (right or 1))
        if abs(found - nearest) <= within * (ratio if within > 1 else max(1, ratio)):
            advice = known[nearest]
    raise Wrong(f"`{call}` gave {found:,.7g}. {advice}")


def quoted(value: Any) -> str:
    """A short, harmless rendering of whatever the learner's function produced."""
    text = repr(value)
    return literal(text if len(text) <= 80 else text[:77] + "...")


def _is_stub(answer: Any) -> bool:
    """Whether `answer` is a function with nothing in it but a docstring and `...`."""
    if not isinstance(answer, FunctionType):
        return answer is ...
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or (step.opname.endswith(("_CONST", "_CONSTANT")) and step.argval in (None, ...))
        for step in dis.get_instructions(answer)
    )


def _accident(error: Exception) -> str:
    if "truth value of an array" in str(error):
        return "Join masks with `&` or `|`, not `and` or `or`, and put round brackets round each."
    theirs = [
        step.line
        for frame, step in zip(
            (frame for frame, _ in traceback.walk_tb(error.__traceback__)),
            traceback.extract_tb(error.__traceback__),
            strict=False,
        )
        if not frame.f_globals.get("__name__", "").startswith(("mcsim.", "numpy"))
    ]
    place = f" in the line *{literal(theirs[-1])}*" if theirs and theirs[-1] else ""
    return f"Your function raised {type(error).__name__}{place}: {literal(error).rstrip('.')}."
