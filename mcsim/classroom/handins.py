"""Whose each file is. A platform's id or a folder says so; otherwise two names are two students."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from mcsim.classroom.downloads import CLUTTER, Item
from mcsim.records.archives import safe_name

_ID = r"[1-9]\d*"
_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
# The word before the date is "attempt", in the teacher's language.
_BLACKBOARD = re.compile(r"(?P<id>.+?_.+?)_[^_\d]+_(?P<date>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
_CANVAS_ANONYMOUS = re.compile(rf"(LATE_)?anon_(?P<id>[A-Za-z\d]{{5}})_{_ID}_(?P<file>.+)")
_CANVAS_QUIZ = re.compile(rf"(?P<name>[^\sA-Z]+?)(?P<id>{_ID})_question_{_ID}_{_ID}_(?P<file>.+)")
_CANVAS = re.compile(
    rf"(?P<name>[^\sA-Z]+?)(_LATE|_late)?_(?P<id>{_ID})_({_ID}_(?P<file>.+)|(text|link)\.html)"
)
_ENDING = re.compile(r"\.((ipynb|py)(\.txt|\.json)?|zip|rar|7z|tar|tar\.gz|tgz)$", re.IGNORECASE)

IsShared = Callable[[list[Item]], bool]
"""Whether these files hold two answers to one task, and so may be two students'."""


class Student(NamedTuple):
    """A student as a `platform` knows them; or with no platform, the `name` of a file or folder."""

    name: str
    id: str = ""
    platform: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


@dataclass(eq=False)
class HandIn:
    """What a student handed in at one `attempt`, as `items` under the student's own names."""

    student: Student
    attempt: str = ""
    items: dict[str, Item] = field(default_factory=dict)

    def files(self) -> dict[PurePosixPath, Item]:
        """Each file by its path within the hand-in, in which a zip is a folder."""
        return {
            PurePosixPath(name, *file.parts[len(item.parts) :]): file
            for name, item in self.items.items()
            for file in item.files()
            if file.problem != CLUTTER
        }


class _Label(NamedTuple):
    """What a platform has made of a file's name. `file` is "" for its own folders and receipts."""

    student: Student
    attempt: str
    file: str


def hand_ins(download: Item, is_shared: IsShared) -> list[HandIn]:
    """All the hand-ins in a folder or zip, by student, and a student's earliest first."""
    found = _hand_ins(download.inside or [], is_shared, prefix="", is_all=True)
    return sorted(
        found, key=lambda each: (str(each.student).casefold(), each.student, each.attempt)
    )


def _hand_ins(items: list[Item], is_shared: IsShared, prefix: str, is_all: bool) -> list[HandIn]:
    """The hand-ins among the `items` of one folder, which may hold all that there is."""
    items = [item for item in items if item.problem != CLUTTER]
    may_be_one = is_all and not is_shared([file for item in items for file in item.files()])
    labels = _labels(items, fewest_names=1 if may_be_one else 2)
    found, alone = list(_from_platforms(labels)), len(items) == 1
    for item in (item for item in items if item not in labels):
        name, has_all = prefix + _ENDING.sub("", item.parts[-1]), is_all and alone
        if item.inside and (_holds_download(item, has_all) or is_shared(list(item.files()))):
            # The name of a folder that is alone tells no one apart.
            found += _hand_ins(item.inside, is_shared, prefix if alone else f"{name}/", has_all)
        else:
            found.append(HandIn(Student(name), items={item.parts[-1]: item}))
    return found


def _holds_download(folder: Item, has_all: bool = False) -> bool:
    inside = folder.inside or []
    return bool(_labels(inside, fewest_names=1 if has_all else 2)) or any(
        map(_holds_download, inside)
    )


def _from_platforms(labels: dict[Item, _Label]) -> Iterator[HandIn]:
    found: dict[tuple[Student, str], HandIn] = {}
    # Of two uploads with one name, the later has the larger number, and takes the other's place.
    for item in sorted(labels, key=lambda item: (len(item.parts[-1]), item.parts[-1])):
        student, attempt, file = labels[item]
        file = safe_name(file)  # What is left of a name may be `..`.
        items = found.setdefault((student, attempt), HandIn(student, attempt)).items
        if not file:
            items.update({each.parts[-1]: each for each in item.inside or ()})
        elif student.platform == "Canvas":  # It calls a second helpers.py helpers-1.py.
            items[re.sub(r"-\d+(?=\.py$)", "", file)] = item
        else:
            items[file] = item
    yield from found.values()


def _labels(items: list[Item], fewest_names: int) -> dict[Item, _Label]:
    """The label of each of a folder's items that a platform has named."""
    labels, blackboard, canvas = {}, {}, {}
    for item in items:
        name = item.parts[-1]
        if found := _MOODLE.fullmatch(name):
            labels[item] = _label(found, "Moodle")
        elif found := _BLACKBOARD.fullmatch(name):
            blackboard[item] = found
        elif found := _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS_QUIZ.fullmatch(name):
            labels[item] = _label(found, "Canvas")
        elif found := _CANVAS.fullmatch(name):
            canvas[item] = _label(found, "Canvas")
    task = _words_of_task([found["id"].split("_") for found in blackboard.values()])
    for item, found in blackboard.items():
        user = "_".join(found["id"].split("_")[task:])
        labels[item] = _Label(Student("", user, "Blackboard"), found["date"], found["file"] or "")
    # hw_2302_101_Ann looks like Canvas's too. But Canvas gives a class many names, one to an id.
    students = {label.student for label in canvas.values()}
    names = Counter(student.id for student in students)
    canvas = {item: label for item, label in canvas.items() if names[label.student.id] == 1}
    if len({label.student.name for label in canvas.values()}) >= fewest_names:
        labels |= canvas
    return labels


def _words_of_task(names: list[list[str]]) -> int:
    """In TASK_user, either may hold underscores. The task is what the users have in common."""
    places = zip(*(words[:-1] for words in names), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, places)))
    return max(1, shared) if any(words != names[0] for words in names) else 1


def _label(found: re.Match[str], platform: str) -> _Label:
    parts = found.groupdict(default="")
    return _Label(Student(parts.get("name", ""), parts["id"], platform), "", parts["file"])
