"""Notebooks as students hand them in."""

import csv
import json

SET_UP = "import numpy as np\nfrom mcsim.start.exercises import check, hint, solution, yours"
SIXES = "def count_sixes(rolls):\n    return list(rolls).count(6)\n\ncheck(count_sixes)"
EVEN = "def share_even(rolls):\n    return 1 - np.mean(rolls % 2)\n\ncheck(share_even)"


def notebook(*cells):
    """The text of a notebook whose saved outputs all claim success. A heading makes a text cell."""
    claim = {"output_type": "stream", "name": "stdout", "text": "Exercise: correct."}
    code = {"cell_type": "code", "metadata": {}, "outputs": [claim], "execution_count": 1}
    text = {"cell_type": "markdown", "metadata": {}}
    listed = [
        {**(text if cell.startswith("## ") else code), "source": cell.splitlines(keepends=True)}
        for cell in cells
    ]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def lesson_cells(chapter, solved):
    """A lesson's code and its sittings' headings, perhaps with each shown solution pasted in."""
    cells, sitting, names = [], 0, iter(chapter.exercises)
    for cell in chapter.lesson:
        if cell.sitting != sitting:
            cells.append(f"## Sitting {(sitting := cell.sitting)}")
        if solved and "exercise" in cell.tags:
            loans = [line for line in cell.code.splitlines() if "yours(" in line]
            name = next(names)
            cells.append(
                "\n".join([*loans, chapter.workbook.find(name).source(), f"check({name})"])
            )
        else:
            cells.append(cell.code)
    return cells


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
