"""Small tables and listings for notebooks. They are Markdown, which shows even with no kernel."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from mcsim.core.estimate import Estimate
from mcsim.language import documents
from mcsim.language.messages import translated


@dataclass(frozen=True, repr=False)
class Markdown:
    """Text that a notebook typesets."""

    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


def message(text: str) -> Markdown:
    """Markdown of the course's own, in the reader's language."""
    return Markdown(documents.markdown(text, translated))


def literal(text: object) -> str:
    """Markdown that shows `text` exactly as it is, on one line."""
    plain = " ".join(str(text).split())
    return re.sub(r"[\\`*_\[\]<>|&~]", lambda found: f"&#{ord(found[0])};", plain).replace(
        "$",
        "\uff04",  # MathJax runs after Markdown, and would see through an entity.
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markdown:
    """A table whose first column names the rows."""
    lines = [
        [literal(title) for title in header],
        [":--", *["--:"] * (len(header) - 1)],
        *([_cell(value) for value in row] for row in rows),
    ]
    return Markdown("\n".join(f"| {' | '.join(line)} |" for line in lines))


def compare(rows: Mapping[str, tuple[Estimate, float | Fraction]]) -> Markdown:
    """Simulated values beside exact ones, and whether each interval holds the exact value."""
    header = ["", "Simulated", "95% interval", "Samples", "Exact", "In the interval?"]
    lines = []
    for name, (estimate, exact) in rows.items():
        value, low, high = estimate.rounded()
        decimal = f"{float(exact):z,.{len(value.partition('.')[2])}f}"
        shown = f"{exact} = {decimal}" if isinstance(exact, Fraction) and exact % 1 else decimal
        inside = "yes" if float(exact) in estimate else "no"
        lines.append([name, value, f"{low} to {high}", estimate.n, shown, inside])
    return table(header, lines)


def listing(*functions: Any) -> Markdown:
    """The source of functions as it is now, so that a listing cannot drift from the code."""
    sources = (textwrap.dedent(inspect.getsource(function)) for function in functions)
    return Markdown("```python\n" + "\n\n".join(sources) + "```")


def _cell(value: object) -> str:
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    return literal(f"{value:.4g}" if isinstance(value, float) else value)
