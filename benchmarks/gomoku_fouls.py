"""Check `Gomoku.fouls` against a file of judged renju positions, under all eight symmetries.

Each line of the file is JSON with "black", "white" and "fouls", as in
tests/samples/renju-fouls.jsonl.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from mcsim import Gomoku

EMPTY = Gomoku.start(15, "renju")


def symmetries() -> list[dict[str, str]]:
    """Where each point goes under each turn and reflection of the board."""
    names = np.array([EMPTY.name(point) for point in range(225)]).reshape(15, 15)
    images = [np.rot90(side, turns) for side in (names, names.T) for turns in range(4)]
    return [dict(zip(names.ravel().tolist(), im.ravel().tolist(), strict=True)) for im in images]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path)
    rows = [json.loads(line) for line in parser.parse_args().positions.read_text().splitlines()]
    wrong = 0
    for to in symmetries():
        for number, row in enumerate(rows, 1):
            black, white = ([to[name] for name in row[side]] for side in ("black", "white"))
            found = Gomoku.from_stones(black, white, rules="renju", to_move="black").fouls()
            if found != {to[name]: kind for name, kind in row["fouls"].items()}:
                wrong += 1
                print(f"line {number}, with a1 moved to {to['a1']}: found {found}")
    print(f"{len(rows)} positions under 8 symmetries: {wrong} disagreements")
    return int(wrong > 0)


if __name__ == "__main__":
    raise SystemExit(main())
