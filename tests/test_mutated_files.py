"""Whatever happens to a file, its reader gives a sound result or a ValueError that names it."""

from pathlib import Path

import pytest

from mcsim import read_games
from mcsim.core.record import Record
from mcsim.tictactoe.records import read_rows

SAMPLES = Path(__file__).parent / "samples"
PIECES = [
    *(bytes([byte]) for byte in b'()[]{};:,"\\#-.\n\r\t 019azBW\x00\xff'),
    *(word.encode() for word in ["²", "٣", "先", "null", "9" * 5000, "1e99", "AB[", "SZ[", "[]"]),
]


def mutants(data, rng, count):
    for _ in range(count):
        mutant = data
        for _ in range(rng.integers(1, 4)):
            at, other = rng.integers(len(mutant) + 1, size=2)
            piece = [b"", PIECES[rng.integers(len(PIECES))], mutant[other : other + 9]]
            mutant = mutant[:at] + piece[rng.integers(3)] + mutant[at + rng.integers(4) :]
        yield mutant


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "name", ["gomoku.sgf", "gomoku.psq", "gomoku.txt", "games-v1.json", "rows.csv"]
)
def test_a_mutated_file_is_read_or_refused(name, rng, tmp_path):
    path, opened, refused = tmp_path / name, 0, 0
    for mutant in mutants((SAMPLES / name).read_bytes(), rng, 1500):
        path.write_bytes(mutant)
        try:
            found = read_rows(path) if name == "rows.csv" else read_games(path)
        except ValueError as error:
            assert name in str(error), mutant
            refused += 1
            continue
        opened += 1
        for each in found:
            if isinstance(each, Record):
                assert Record.replay(each.start, each.moves).final == each.final
            else:
                assert each[each[9]] == 0
    assert opened > 10 and refused > 10
