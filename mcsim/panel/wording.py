"""A panel's report in the reader's language."""

from typing import Any

from mcsim.language.messages import translated

# Pictures, the names of moves, and what the browser sends back to say what was chosen.
_KEPT = {"picture", "graph", "colours", "buttons", "moves", "faces", "menu", "chosen", "controls"}


def in_language(shown: dict[str, Any]) -> dict[str, Any]:
    """The report with its words translated, and the `names` to show for its menus and controls."""
    choices = [name for title, strengths in shown["menu"] for name in (title, *strengths)]
    choices += [name for chosen in shown["chosen"] for name in chosen]
    choices += [each.label for seat in shown["companions"] if seat for each in seat["controls"]]
    return _translated(shown) | {"names": {name: translated(name) for name in choices}}


def _translated(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: each if key in _KEPT else _translated(each) for key, each in part.items()}
    if isinstance(part, list | tuple):
        return type(part)(map(_translated, part))
    return translated(part) if isinstance(part, str) else part
