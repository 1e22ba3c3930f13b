from pathlib import Path

import pytest

from mcsim import TicTacToe, match
from mcsim.core.record import Record
from mcsim.tictactoe.records import read_rows, training_rows, write_rows

GAME = Record.replay(TicTacToe.start(), ["a3", "b2", "b3"])
ROWS = [[0] * 9 + [0], [-1, 0, 0, 0, 0, 0, 0, 0, 0, 4], [1, 0, 0, 0, -1, 0, 0, 0, 0, 1]]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in ROWS)


def test_rows_are_from_the_movers_side():
    assert training_rows([GAME]).tolist() == ROWS


def test_rows_survive_a_file(tmp_path):
    rows = training_rows(match("tictactoe", "random", "random", games=200, seed=1).records)
    write_rows(rows, tmp_path / "rows.csv")
    assert (read_rows(tmp_path / "rows.csv") == rows).all()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "My rows, 2 March\n\n" + CLEAN.replace(",", "; ") + ";;;\n",
        CLEAN.replace(",", "\t").replace("0", "0.0"),
        CLEAN.replace(",", "\uff0c").replace("-", "\u2212"),
        "```csv\n" + CLEAN.replace("0", "0.000000000000000000e+00") + "```\n",
        ",a3,b3,c3,a2,b2,c2,a1,b1,c1,move,my note\n"
        + "".join(f'7,{line},"good, I think"\n' for line in CLEAN.split()),
        "MOVE,a3,b3,c3,a2,b2,c2,a1,b1,c1\n"
        + "".join(",".join(map(str, row[9:] + row[:9])) + "\n" for row in ROWS),
    ],
)
def test_rows_as_people_save_them(text, tmp_path):
    (tmp_path / "rows.csv").write_text(text, encoding="utf-16")
    assert read_rows(tmp_path / "rows.csv").tolist() == ROWS


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("-1,-1,-1,1,1,0,0,0,0,5", "game is over"),
        ("1,-1,0,0,0,0,0,0,0,0", "taken"),
        ("1,1,0,0,0,0,0,0,0,4", "as many marks"),
        ("0,0,0,0,0,0,0,0,4", "nine cells"),
        ("total", "not a whole number"),
    ],
)
def test_a_bad_row_is_named(line, words, tmp_path):
    (tmp_path / "rows.csv").write_text(CLEAN + line)
    with pytest.raises(ValueError, match=f"rows.csv, line 4: .*{words}"):
        read_rows(tmp_path / "rows.csv")


def test_the_sample_opens_and_an_empty_cell_is_named(tmp_path):
    sample = Path(__file__).parents[1] / "samples" / "rows.csv"
    assert read_rows(sample).tolist() == ROWS
    (tmp_path / "rows.csv").write_text(sample.read_text().replace("-1,0,0", "-1,,0", 1))
    with pytest.raises(ValueError, match="line 3: the cell under b3 is empty"):
        read_rows(tmp_path / "rows.csv")
