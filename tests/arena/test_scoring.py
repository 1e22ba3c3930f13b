import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import Estimate, TicTacToe, match, read_games, write_games
from mcsim.arena.betting import Bets, anytime_score
from mcsim.classroom.tournament.standings import add_up
from tests.games import Pile


def first(state, rng):
    return state.legal_moves()[0]


def wise(state, rng):
    return state.left % 4 or 1


def test_players_that_use_no_chance_are_counted_once():
    result = match(Pile(9), first, wise, games=100, seed=1)
    assert (result.losses, len(result.records), result.score.n) == (100, 100, 2)
    assert result.score == match(Pile(9), first, wise, games=2).score and 0.5 in result.score
    assert "count once" in str(result) and "openings=" in str(result)
    assert add_up(result.records)[1].score == result.score  # The tournament's rule is the same.


def test_a_list_of_starts_that_goes_round_again_is_counted_once():
    starts = [Pile(9), Pile(10), Pile(11)]
    once, often = (match(starts, first, wise, games).score for games in (6, 60))
    assert once == often and once.n == 6
    assert match([Pile(9)] * 3, first, wise, 6).score.n == 2


def test_games_that_recur_by_chance_all_count():
    result = match(Pile(3), "random", "random", games=200, seed=1)
    assert result.score.n == 200 and "count once" not in str(result)


def test_a_repeated_pairing_keeps_its_share_of_the_points_and_widens_the_interval():
    repeated = match(Pile(9), first, wise, games=40).records
    varied = match(Pile(9), first, "random", games=40, seed=1)
    (row,) = (row for row in add_up(repeated + varied.records) if row.name == "first")
    assert (row.score.value, row.games, row.score.n) == (varied.score.value / 2, 80, 42)
    # Half of the score rests on a single pair, so it is less sure than the other half alone.
    assert row.score.high - row.score.low > varied.score.high - varied.score.low


def test_each_pair_begins_with_its_own_random_moves(tmp_path):
    result = match(Pile(21), first, wise, games=60, seed=1, openings=3)
    begins = [tuple(record.moves[:3]) for record in result.records]
    assert begins[::2] == begins[1::2] and len(set(begins)) > 10 and result.score.n == 60
    assert {record.opening for record in result.records} == {3}
    write_games(result.records, tmp_path / "games.json")
    assert read_games(tmp_path / "games.json", start=Pile(21)) == result.records


def test_rolls_are_not_counted_among_the_random_moves():
    home, away = match("einstein", "random", "random", games=2, seed=1, openings=3).records
    assert home.moves[:7] == away.moves[:7] and home.moves != away.moves


def test_an_opening_leaves_a_game_to_play():
    result = match("tictactoe", first, first, games=40, seed=1, openings=8)
    assert all(len(record.moves) == 9 for record in result.records)
    for openings, words in [(9, "too many"), (-1, "whole number"), (True, "whole number")]:
        with pytest.raises(ValueError, match=words):
            match("tictactoe", first, first, games=2, openings=openings)


def test_a_match_stops_when_decided_at_the_same_pair_for_any_workers():
    def run(executor=None):
        players = Pile(21), "random", "flat:playouts=1"
        return match(*players, 2000, 1, executor, openings=1, stop_early=True)

    result = run()
    assert len(result.records) == result.score.n < 2000 and result.score.high < 0.5
    assert str(result).endswith("flat:playouts=1 is the stronger")
    pairs = np.reshape([each.score(at % 2) for at, each in enumerate(result.records)], (-1, 2))
    assert 0.5 in anytime_score(pairs.mean(axis=1)[:-1])
    for workers in (1, 3):
        with ThreadPoolExecutor(workers) as threads:
            assert (again := run(threads)) == result and again.records == result.records


def test_a_match_that_is_not_decided_says_so():
    result = match(Pile(9), "random", "random", games=40, seed=1, stop_early=True)
    assert str(result).endswith("After 40 games: undecided")


def test_one_pair_played_over_and_over_decides_nothing():
    result = match(Pile(9), first, wise, games=2000, stop_early=True)
    assert len(result.records) == 40 and 0.5 in result.score and "openings=" in str(result)


def test_the_top_of_a_list_does_not_decide_a_match():
    def lucky(state, rng):
        return wise(state, rng) if state.left < 4 or rng.random() < 0.99 else 1

    starts = [Pile(left) for left in range(5, 45)]
    result = match(starts, lucky, first, games=2000, seed=1, stop_early=True)
    assert max(record.start.left for record in result.records) > 5 + len(result.records) // 2


def test_equal_players_seldom_have_a_winner_however_long_one_looks(rng):
    def finds_a_winner():
        bets = Bets()
        for score in rng.integers(2, size=200):  # Pairs that end alike vary the most.
            bets.add(score)
            if bets.is_decided():
                return True
        return False

    assert np.mean([finds_a_winner() for _ in range(200)]) <= 0.05


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(st.sampled_from([0, 0.25, 0.5, 0.75, 1]), min_size=1, max_size=8), st.integers(1, 9)
)
def test_the_interval_and_the_rule_for_stopping_agree(some, times):
    scores, bets = some * times, Bets()
    for score in scores:
        bets.add(score)
    found, mirror = anytime_score(scores), anytime_score([1 - score for score in scores])
    assert 0 <= found.low <= found.value <= found.high <= 1
    assert bets.is_decided() == (not found.low < 0.5 < found.high)
    assert mirror.low == pytest.approx(1 - found.high)


def test_elo_is_the_score_on_another_scale():
    result = match(TicTacToe.start(), "random", "random", games=40, seed=1)
    for part in ("value", "low", "high"):
        points = getattr(result.elo, part)
        assert 1 / (1 + 10 ** (-points / 400)) == pytest.approx(getattr(result.score, part))
    sweep = match(Pile(9), wise, first, games=2).elo
    assert isinstance(sweep, Estimate) and sweep.value == sweep.high == math.inf
    assert str(sweep) == f"inf (95% interval {sweep.low:.0f} to inf, n = 2)"
