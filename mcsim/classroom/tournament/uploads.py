"""From a class's hand-ins to entries: one for each student, with the files that it may have."""

import itertools
from collections.abc import Sequence
from contextlib import suppress

from mcsim.arena.entries import PYTHON, Entry, Files, gather, main_files, packed_entry, read_entry
from mcsim.classroom.downloads import CLUTTER, Item
from mcsim.classroom.handins import HandIn, hand_ins
from mcsim.classroom.tournament.journal import JOURNAL
from mcsim.core.text import printable
from mcsim.records import reading

Left = list[tuple[str, str]]
"""The name of each hand-in that does not play, with why."""

_HELPER = "it is a helper, which the .py files beside it may use"


def read_uploads(download: Item, yardsticks: Sequence[Entry] = ()) -> tuple[list[Entry], Left]:
    """The entries in a folder or zip, and what is left out."""
    handed = hand_ins(download, _is_shared)
    loose = {each: item for each in handed for item in each.items.values() if _is_loose(each)}
    shared = [item for item in loose.values() if _may_be_helper(item)]
    found: dict[HandIn, Entry] = {}
    reasons: dict[HandIn, str] = {}
    for each in handed:
        try:
            found[each] = _from_item(loose[each], shared) if each in loose else _from_platform(each)
        except (ValueError, OSError) as error:
            reasons[each] = printable(getattr(error, "strerror", None) or str(error))
    used = {path.resolve() for entry in [*found.values(), *yardsticks] for path in entry.helpers}
    reasons |= {
        each: _HELPER
        for each, item in loose.items()
        if item in shared and item.path.resolve() in used
    }
    playing = (each for each in handed if each not in reasons)
    for _, own in itertools.groupby(list(playing), lambda each: each.student):
        attempts = list(own)  # The earliest comes first.
        first_with: dict[str, HandIn] = {}
        for each in attempts:
            if each.attempt != attempts[-1].attempt:
                reasons[each] = "a later attempt is taken"
            elif (digest := found[each].digest) and first_with.setdefault(digest, each) is not each:
                reasons[each] = f"it is a copy of {found[first_with[digest]].origin}"
    taken = [each for each in handed if each not in reasons]
    entries = [found[each]._replace(name=str(each.student)) for each in taken]
    return entries, [(_called(each), why) for each, why in reasons.items()]


def _is_loose(hand_in: HandIn) -> bool:
    """Whether it is a file, folder or zip that no platform has named."""
    return not hand_in.student.platform


def _called(hand_in: HandIn) -> str:
    if _is_loose(hand_in):
        return str(*hand_in.items.values())
    return f"{hand_in.student} {hand_in.attempt}".strip()


def _from_item(item: Item, shared: list[Item]) -> Entry:
    if item.parts[-1].startswith("_"):
        raise ValueError("its name begins with _, as only a helper's may")
    if item.problem:
        raise ValueError(item.problem)
    beside = [each.path for each in shared if each.path.parent == item.path.parent]
    return read_entry(item.path, beside)._replace(origin=str(item))


def _from_platform(hand_in: HandIn) -> Entry:
    items, origin = hand_in.items, f"{hand_in.student.platform} {hand_in.attempt}".strip()
    files = gather({name: item.path for name, item in items.items() if not item.problem})
    try:
        return packed_entry(str(hand_in.student), origin, files)
    except ValueError as why:
        unread = (name for name in items if items[name].problem not in ("", CLUTTER))
        notes = [f"{name}: {items[name].problem}" for name in unread]
        raise ValueError("; ".join([str(why), *notes])) from None


def _may_be_helper(item: Item) -> bool:
    """Whether other entries may have a copy: never of an entry, a report or any results."""
    name, inside = item.parts[-1], {each.parts[-1] for each in item.inside or ()}
    if item.problem or name.lower().endswith((".ipynb", ".zip")) or JOURNAL in inside:
        return False
    is_meant = name.startswith("_") or "__init__.py" in inside
    return is_meant or not main_files(_code(list(item.files())))


def _is_shared(items: list[Item]) -> bool:
    """Whether these may be two students' files: two agents tie for the top, or are zipped apart."""
    code = _code(items)
    mains = main_files(code)
    if len(mains) != 1:
        return bool(mains)
    before, is_zipped, _ = mains[0].rpartition(".zip/")
    outside = {name: code[name] for name in code if not name.startswith(before + is_zipped)}
    return bool(main_files(outside))


def _code(items: list[Item]) -> Files:
    code = {}
    for item in items:
        if PYTHON.search(item.parts[-1]) and not item.problem:
            with suppress(OSError):  # Reading it as an entry will say what is wrong.
                code[str(item)] = reading.read_bytes(item.path)
    return code
