import itertools
from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import tournament
from mcsim.classroom.tournament import league
from mcsim.classroom.tournament.swiss import BYE, pair_round
from tests.classroom.made_up import made_up_class


def every_round(names):
    if not names:
        yield []
    for other in names[1:]:
        for rest in every_round([name for name in names[1:] if name != other]):
            yield [(names[0], other), *rest]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(3, 8), st.data())
def test_each_round_is_the_best_of_all_possible_ones(count, data):
    names, rounds = list("abcdefgh"[:count]), []
    field = [BYE] * (count % 2) + names
    for _ in range(len(field) - 1):
        points = data.draw(st.fixed_dictionaries(dict.fromkeys(names, st.integers(0, 4))))
        met = Counter(itertools.chain(*rounds))

        def faults(pairs, met=met, points=points):
            bye = sum(points[other] for one, other in pairs if one == BYE)
            gaps = sum((points[one] - points[other]) ** 2 for one, other in pairs if one != BYE)
            return sum(met[pair] for pair in pairs), bye, gaps

        scores = {name: points[name] / 4 for name in names}
        pairs = pair_round(names, scores, rounds, 1)
        assert sorted(itertools.chain(*pairs)) == field
        assert faults(pairs) == min(map(faults, every_round(field)))
        assert pairs == pair_round(names[::-1], scores, rounds, 1)
        assert faults(pairs)[0] == 0 or len(rounds) >= len(field) / 2
        rounds.append(pairs)


def test_the_first_round_is_drawn_by_the_seed():
    assert len({tuple(pair_round("abcdefgh", {}, [], seed)) for seed in range(5)}) > 1


def test_a_swiss_tournament_resumes_with_the_same_pairings(tmp_path, monkeypatch):
    played = made_up_class(tmp_path, [f"s{number}" for number in range(11)], monkeypatch)
    monkeypatch.setattr(league, "save", lambda *_: None)
    whole = tournament("tictactoe", tmp_path, 2, 1, swiss=5, out=tmp_path / "out")
    assert len(set(itertools.chain(*whole.rounds))) == 30 and len(whole.records) == 50
    journal = tmp_path / "out" / league.JOURNAL
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:24]))
    again = tournament("tictactoe", tmp_path, 2, swiss=5, out=tmp_path / "out")
    assert again == whole and again.resumed == 23 and played[50:] == played[23:50]
    assert tournament("tictactoe", tmp_path, 2, swiss=6, out=tmp_path / "out").resumed == 50

    rows = {row.name: row for row in whole.standings}
    assert sorted(row.byes for row in rows.values()) == [0] * 6 + [1] * 5
    for row in rows.values():
        assert row.score.n == 2 * (5 - row.byes)
        assert row.opponents == pytest.approx(fmean(rows[n].score.value for n in row.against))
    level = [
        (one, other)
        for one, other in itertools.pairwise(whole.standings)
        if one.score.value == other.score.value
    ]
    assert level and all(one.opponents >= other.opponents for one, other in level)
    assert all((a.rank == b.rank) == (a.opponents == b.opponents) for a, b in level)


def test_a_rematch_plays_new_games(tmp_path, monkeypatch):
    played = made_up_class(tmp_path, "abcd", monkeypatch)
    monkeypatch.setattr(league, "pair_round", lambda *_: [("a", "b"), ("c", "d")])
    result = tournament("tictactoe", tmp_path, 2, 1, swiss=3)
    assert len(set(played)) == len(result.records) == 12


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"swiss": 4}, "4 entries have all met after round 3"),
        ({"swiss": 1}, "swiss must be a whole number of 2 or more"),
        ({"swiss": 2, "yardsticks": ["random"]}, "not both"),
    ],
)
def test_a_wrong_number_of_rounds_is_refused(options, words, tmp_path, monkeypatch):
    made_up_class(tmp_path, "abcd", monkeypatch)
    with pytest.raises(ValueError, match=words):
        tournament("tictactoe", tmp_path, **options)
