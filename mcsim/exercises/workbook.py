"""Exercises: a check that explains a wrong answer, hints one at a time, and the solution."""

import ast
import dis
import inspect
import itertools
import re
import sys
import textwrap
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, ClassVar, NamedTuple

from IPython.display import display

from mcsim.exercises.checks import Wrong
from mcsim.exercises.lent import is_learners, stands_for, try_without
from mcsim.language.messages import looked_up, translated
from mcsim.ui.tables import literal, message

Which = str | Callable[..., Any]
"""An exercise's name, or a function that bears its name."""

CORRECT, WRONG, UNTOUCHED = "correct", "not yet right", "not attempted yet"

_NO_ANSWER: Any = object()


class Feedback(NamedTuple):
    """The outcome of a check: "correct", "not yet right" or "not attempted yet", and why."""

    outcome: str
    message: str


@dataclass(frozen=True)
class Exercise:
    """A worked `solution`, a `test` that raises Wrong, `hints`, and a `moral` for a pass.

    An answer may not call the solution, or any of the `ready_made` functions, which would do its
    work for it.
    """

    solution: Callable[..., Any]
    test: Callable[[Any], None]
    hints: Sequence[str]
    moral: str
    ready_made: Sequence[Callable[..., Any]] = ()

    @property
    def name(self) -> str:
        """What the reader's function is called."""
        return self.solution.__name__

    def source(self) -> str:
        """The solution as a reader would type it, without type annotations."""
        text = textwrap.dedent(inspect.getsource(self.solution))
        lines = text.splitlines()
        functions = [each for each in ast.walk(ast.parse(text)) if type(each) is ast.FunctionDef]
        for function in sorted(functions, key=lambda each: -each.lineno):
            for argument in ast.walk(function.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            first = last = function.lineno - 1
            while not lines[last].partition("  #")[0].endswith(":"):
                last += 1
            comment = "".join(lines[last].partition("  #")[1:])
            header = f"def {function.name}({ast.unparse(function.args)}):{comment}"
            lines[first : last + 1] = [" " * function.col_offset + header]
        return "\n".join(lines) + "\n"


class Workbook:
    """One chapter's exercises."""

    _loaded: ClassVar[list["Workbook"]] = []  # A lesson may use another chapter's exercises too.

    def __init__(self, *exercises: Exercise) -> None:
        self.exercises = exercises
        self._hints_seen: Counter[str] = Counter()
        self._checked: set[str] = set()
        self._passed: dict[str, Any] = {}
        self._loaded.append(self)

    def judge(self, which: Which, answer: Any) -> Feedback:
        """What `check` shows."""
        exercise = self.find(which)
        if _is_stub(answer):
            return Feedback(UNTOUCHED, "Replace each `...` and run the cell again.")
        if stands_for(answer, exercise.solution):
            return Feedback(
                UNTOUCHED,
                f"That is the course's own `{exercise.name}`, as `yours` lends it. "
                "Run the cell that defines yours, and check that.",
            )
        try:
            if not callable(answer):
                raise Wrong(
                    f"Pass the function itself, with no brackets: `check({exercise.name})`."
                )
            try_without([exercise.solution, *exercise.ready_made], exercise.test, answer)
        except Wrong as mistake:
            return Feedback(WRONG, str(mistake))
        except (Exception, SystemExit) as error:
            return Feedback(WRONG, _accident(error))
        return Feedback(CORRECT, exercise.moral)

    def is_attempt(self, which: Which, answer: Any) -> bool:
        """Whether `answer` is more than an outline, and is not what `yours` has lent."""
        return not (_is_stub(answer) or stands_for(answer, self.find(which).solution))

    def check(self, which: Which, answer: Any = _NO_ANSWER) -> None:
        """Try your function, as in `check(minimax)`, and say what is wrong if it fails.

        For a function with another name, say which exercise it answers: `check("minimax", mine)`.
        """
        if answer is _NO_ANSWER and not callable(which):
            raise ValueError(
                translated("give check your function itself, with no brackets or quotes")
            )
        answer = which if answer is _NO_ANSWER else answer
        book, exercise = self.locate(which)
        name = exercise.name
        outcome, reply = book.judge(name, answer)
        book._checked.add(name)
        if outcome == CORRECT:
            book._passed[name] = answer
        else:
            reply += f' For help, run `hint("{name}")` or `solution("{name}")` in a new cell.'
            if not stands_for(answer, exercise.solution):
                book._passed.pop(name, None)
        form = looked_up("**Exercise `{0}`: {1}.** {2}")
        display(message("> " + form.format(name, translated(outcome), translated(reply))))

    def yours(self, *names: Which) -> Any:
        """For each name, your function if it has passed its check, and otherwise the course's.

        The lesson goes on with what this returns, so you can skip an exercise and come back to it.
        """
        found, mine, lent, unchecked = [], list[str](), list[str](), []
        for book, each in map(self.locate, names):
            found.append(book._passed.get(each.name, each.solution))
            (mine if each.name in book._passed else lent).append(f"`{each.name}`")
            if each.name not in book._checked:
                unchecked.append(f"`check({each.name})`")
        sentences = [f"Using your {', '.join(mine)}."] if mine else []
        if lent:
            sentences.append(f"Using the course's {', '.join(lent)} until yours has passed.")
        if unchecked:
            sentences.append(
                "A new or restarted kernel has forgotten any earlier pass: run your code with "
                f"{', '.join(unchecked)} in this notebook, and then this cell again."
            )
        display(message(f"*{translated(' '.join(sentences))}*"))
        return found[0] if len(found) == 1 else found

    def hint(self, which: Which) -> None:
        """Show a hint for an exercise, as in `hint("minimax")`. Each call adds another."""
        book, exercise = self.locate(which)
        book._hints_seen[exercise.name] += 1
        hints, seen = exercise.hints, book._hints_seen[exercise.name]
        form, given = looked_up("**Hint {0} of {1}.** {2}"), map(translated, hints[:seen])
        shown = [form.format(at, len(hints), hint) for at, hint in enumerate(given, 1)]
        if seen < len(hints):
            shown.append("Run this cell again for another.")
        display(message("> " + "\n>\n> ".join(shown)))

    def solution(self, which: Which) -> None:
        """Show one way to solve an exercise, as in `solution("minimax")`."""
        _, exercise = self.locate(which)
        display(message(f"```python\n{exercise.source()}```\n\n{exercise.moral}"))

    def find(self, which: Which) -> Exercise:
        """The exercise with that name."""
        return self._search([self], which)[1]

    def locate(self, which: Which) -> tuple["Workbook", Exercise]:
        """An exercise of this workbook, or else of another that is loaded, with its workbook."""
        return self._search([self, *self._loaded], which)

    def _search(self, books: list["Workbook"], which: Which) -> tuple["Workbook", Exercise]:
        names = _names_of(which) if callable(which) else [which]
        for book, name in itertools.product(books, names):
            for exercise in book.exercises:
                if exercise.name == name:
                    return book, exercise
        known = ", ".join(exercise.name for exercise in self.exercises)
        advice = (
            f"no exercise of this chapter is called {names[0]!r}; they are {known}. To check a "
            'function of another name, give both: check("exercise", function)'
        )
        raise ValueError(translated(advice))


def _names_of(function: Any) -> list[str]:
    """A function's own name, and the learner's variables that hold it: a lambda has only those."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()) if is_learners(frame))
    variables = next((frame.f_globals | dict(frame.f_locals) for frame in frames), {})
    holders = [name for name, value in variables.items() if value is function]
    return [getattr(function, "__name__", type(function).__name__), *holders]


def _is_stub(answer: Any) -> bool:
    """Whether `answer` is empty but for a docstring, or still has `name = ...` or `return ...`."""
    if isinstance(answer, type):
        return any(map(_is_stub, vars(answer).values()))
    if not isinstance(answer, FunctionType):
        return answer is ...
    steps = [step for step in dis.get_instructions(answer) if step.opname not in ("RESUME", "NOP")]
    if all(step.argval is None and step.opname.startswith(("LOAD_CO", "RETURN")) for step in steps):
        return True
    uses = ("STORE_FAST", "STORE_DEREF", "RETURN")  # And not an index, as in `array[...]`.
    return any(
        step.argval is ... and (step.opname.startswith(uses) or following.opname.startswith(uses))
        for step, following in itertools.pairwise([*steps, steps[-1]])
    )


def _accident(error: BaseException) -> str:
    theirs = [
        step.line
        for frame, step in zip(
            (frame for frame, _ in traceback.walk_tb(error.__traceback__)),
            traceback.extract_tb(error.__traceback__),
            strict=False,
        )
        if is_learners(frame)
    ]
    line = theirs[-1] if theirs else ""
    kind, quoted, detail = type(error).__name__, literal(line), literal(error).rstrip(".")
    if "truth value of an array" in str(error):
        if line and re.search(r"\b(and|or)\b", line):
            return "Join masks with `&` or `|`, not `and` or `or`, and put brackets round each."
        if line and re.search(r"(?<![.\w])(max|min)\(", line):
            return "To compare every element of an array, use `np.maximum` or `np.minimum`."
        fault = "Python needs a single True or False, and got a whole mask."
        if line:
            fault = (
                f"Python needs a single True or False in the line *{quoted}*, and got a whole mask."
            )
        return (
            f"{fault} An `if` cannot ask about every element at once: count with `mask.sum()`, or "
            "pick with `array[mask]`. Beside `&` or `|`, each comparison needs round brackets."
        )
    if line and detail:
        return f"Your function raised {kind} in the line *{quoted}*: {detail}."
    if line:
        return f"Your function raised {kind} in the line *{quoted}*."
    return f"Your function raised {kind}: {detail}." if detail else f"Your function raised {kind}."
