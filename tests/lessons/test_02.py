import functools
import math
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

from mcsim import CHANCE
from mcsim.chance import cards, forgers
from mcsim.chance.blackjack import HIT, SITUATIONS, STICK, Blackjack, Hand, situation
from mcsim.chance.dice import loaded_sum_chances, sum_chances
from mcsim.chance.solitaire import best_values, exact_value, greedy
from mcsim.chance.wager import expected_gain
from tests.lessons.folds import folded_code
from tests.lessons.running import Lesson


@pytest.fixture(scope="module")
def lesson():
    return Lesson("02")


@functools.cache
def busts(state):
    """The chance that the dealer goes bust, from a state with only the dealer's cards to come."""
    if state.is_over():
        return state.dealer.total > 21
    assert state.player() == CHANCE
    return np.mean([busts(state.play(card)) for card in state.legal_moves()])


def mistakes(policy):
    """For each state that the policy gets wrong, the best move."""
    best = greedy(best_values(Blackjack()))
    return {s: best(s, None) for s in SITUATIONS if policy(s, None) != best(s, None)}


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_dice_and_coins(lesson):
    exact = sum_chances(2)
    assert exact[11] == 2 * exact[12]
    assert all(exact[total + 1] - exact[total] == Fraction(1, 36) for total in range(2, 7))
    assert (lesson["exact_five"], lesson["exact_alike"]) == (Fraction(1, 36), Fraction(1, 4))


def test_the_wager(lesson):
    assert 0 in lesson.cell("fair = gains").value
    assert [expected_gain(p, q) for p, q in [(0.5, 0.5), (0.5, 0), (0, 0)]] == [0, -0.5, 1]
    assert {expected_gain(Fraction(p, 20), Fraction(3, 8)) for p in range(21)} == {Fraction(-1, 8)}
    lesson.says(f"= {expected_gain(0.75, 1)}$ against constant heads")
    lesson.says(f"= {expected_gain(0.75, 0)}$ against constant tails")
    assert lesson["p"] == 3 / 8 and expected_gain(3 / 8, 0) == expected_gain(3 / 8, 1) == -1 / 8


def test_cards_and_rare_hands(lesson):
    ways = lesson["ways"]
    assert lesson["exact_aces"] == Fraction(1, 221) and ways == cards.WAYS
    assert lesson["accepted"].mean() / lesson["exact_four"] == approx(7, abs=0.7)
    hands = cards.classify(lesson["hands"][lesson["accepted"]][:15])
    assert (hands == cards.KINDS.index("Full house")).mean() > 0.5
    assert ways["Full house"] == 6 * ways["Four of a kind"]
    lesson.says(f"There are {ways['Full house']:,} full houses")
    lesson.says(f"makes {ways['Four of a kind']} hands")
    lesson.says(f"only {sum(ways.values()):,} different")
    chances = np.array(list(ways.values())) / cards.ALL_HANDS
    assert 4 < (1 - (1 - chances) ** 100).sum() < 5
    assert round((1 - (1 - chances) ** 10_000).sum()) == 8
    assert (1 - chances[-2:].sum()) ** 10_000 > 0.8
    shown = lesson.cell("cards.count_all").value.text
    assert shown.count("hands)") == 10
    lesson.says(f"ten rows has one {1 - 0.95 ** len(ways):.0%} of the time")
    assert 400 / chances[-1] > 50 * cards.ALL_HANDS


def test_conditional_chances(lesson):
    both = lesson.cell("kept = ").value
    assert both.value == approx(1 / 11, abs=0.006) and both.n == approx(30_000, rel=0.05)
    knowing, guessing = (
        lesson["switching_wins"](lesson[f"{h}_host"]) for h in ("knowing", "guessing")
    )
    assert (knowing.value, guessing.value) == approx((2 / 3, 1 / 2), abs=0.02)
    assert guessing.n / knowing.n == approx(2 / 3, abs=0.02)


def test_the_medical_test(lesson, rng):
    def person(rng):
        ill = rng.random() < 0.01
        return ill, rng.random() < (0.9 if ill else 0.1)

    found = lesson["chance_given"](person, lambda p: p[0], lambda p: p[1], 100_000, rng)
    assert (found.value, found.n / 100) == approx((9 / 108, 108), rel=0.12)
    lesson.says(f"About {9 / 108:.0%}")
    lesson.says(f"raise the chance to {9 * 0.9 / (9 * 0.9 + 99 * 0.1):.0%}")


def test_importance_sampling(lesson, rng):
    lesson.says(f"hold about {round(4e6 / math.comb(20, 5), -1):.0f} royal")
    lesson.says(f"deal {1 / lesson['weight']:.0f} times")
    assert lesson["royal"].sum() == approx(258, abs=65)
    exact = lesson["exact"]
    lesson.says(f"1 in {round(1 / exact, -3):,.0f}")
    _, loaded, sixes = (
        lesson["importance_sampling"](20, 100, loading, 100_000, rng)
        for loading in lesson["loadings"].values()
    )
    assert loaded.value == approx(exact, rel=0.03) and loaded.high < 1.02 * loaded.value
    assert sixes.high < exact / 3
    shown = lesson.cell("loadings = ").value.text.splitlines()
    assert shown[-2].endswith("yes |") and shown[-1].endswith("no |")

    def with_others(count):
        rest = loaded_sum_chances(count, [1 / 6] * 5 + [0])[max(0, 6 * count - 20) :].sum()
        return math.comb(20, count) * rest / 6 ** (20 - count)

    assert sum(map(with_others, range(8, 21))) > 0.9 * exact
    other = 1 - lesson["loadings"]["Nearly all sixes"][-1]
    assert 100_000 * math.comb(20, 8) * other**8 < 0.001  # Such throws expected in a run, at most.


def test_the_values_of_simple_policies(lesson):
    values = {limit: exact_value(Blackjack(), lesson["stick_at"](limit)) for limit in (12, 17, 20)}
    lesson.says(f"best of the three, at {max(values.values()):.3f}")
    rows = lesson.cell("def value_of").value.text.splitlines()[2:]
    assert [float(row.split("|")[2]) for row in rows] == approx(list(values.values()), abs=0.015)
    # Going bust together, which would be a draw in a fair game, explains the whole shortfall.
    both_bust = busts(Blackjack(Hand(20), Hand(), "dealer's card")) ** 2
    assert values[17] == approx(0.5 - both_bust / 2, abs=0.003)


def test_the_dealers_card_matters(lesson):
    rows = lesson.cell("13 against a 6").value.text.splitlines()[2:]
    (stick_6, hit_6), (stick_10, hit_10) = (map(float, row.split("|")[2:4]) for row in rows)
    assert stick_6 > hit_6 and stick_10 < hit_10
    lesson.says(f"bust {busts(situation(13, 6).play(STICK)):.0%} of the time")
    lesson.says(f"only {busts(situation(13, 10).play(STICK)):.0%}.")


def test_the_learner_comes_close_to_the_best_policy(lesson):
    policy, exact = lesson["policy"], best_values(Blackjack())
    best = exact_value(Blackjack(), lesson["best"])
    lesson.says(f"best value, {best:.3f},")
    lesson.says(f"you lose {1 - 2 * best:.3f} a round")
    assert best - exact_value(Blackjack(), policy) < 0.005
    wrong = mistakes(policy)
    excused = [s for s in wrong if s.you.soft or abs(exact[s, HIT] - exact[s, STICK]) < 0.05]
    assert 8 <= len(wrong) <= 24 and len(excused) > 0.8 * len(wrong)
    assert not any(state.you.total >= 17 and not state.you.soft for state in wrong)
    rng = np.random.default_rng(0)
    episodes = (lesson["play_episode"](Blackjack(), lesson["best"], rng) for _ in range(3000))
    assert np.mean([state.you.soft for choices, _ in episodes for state, _ in choices]) < 0.15


@pytest.mark.parametrize(("epsilon", "wrong"), [(0, 0), (0.2, 6)])
def test_values_that_allow_for_exploring_stay_wrong_in_six_states(lesson, epsilon, wrong):
    lesson.says("Six would stay wrong for ever")

    @functools.cache
    def value(state):
        if state.is_over():
            return state.score(0)
        after = [value(state.play(move)) for move in state.legal_moves()]
        at_random = 1 if state.player() == CHANCE else epsilon
        return at_random * sum(after) / len(after) + (1 - at_random) * max(after)

    values = {(s, move): value(s.play(move)) for s in SITUATIONS for move in (STICK, HIT)}
    assert len(mistakes(greedy(values))) == wrong


def test_the_experiment_on_exploring(lesson):
    names = dict(lesson.cells[-1].names)
    # Other tests draw from the lesson's generator, so start it where the experiment's cell does.
    names["rng"].bit_generator.state = np.random.default_rng(8).bit_generator.state
    fewer = "range({0: 6, 1: 8}.get(epsilon, 4))"  # Most learners where an interval must be narrow.
    exec(folded_code("02").replace("plt.show()", "").replace("range(15)", fewer), names)
    plt.close()
    never, seldom, *middle, always = names["results"]
    dealer = exact_value(Blackjack(), lesson["stick_at"](17))
    lesson.says(f"copying the dealer, which is worth {dealer:.3f}")
    assert never.high < min(each.value for each in [seldom, *middle, always])
    assert always.high < dealer and seldom.low < dealer
    lesson.says("at about 0.466")
    for each in middle:
        assert max(seldom.value, dealer) < each.value == approx(0.466, abs=0.003)
    assert max(each.low for each in middle) < min(each.high for each in middle)
    assert exact_value(Blackjack(), lesson["policy"]) > dealer + 0.01
    assert np.mean([move == HIT for move in mistakes(names["learners"][0]).values()]) > 0.7


def test_a_greedy_learner_drops_good_moves_that_lost_at_first(lesson, rng):
    parts = lesson["play_episode"], lesson["epsilon_greedy"]
    values = lesson["mc_control"](Blackjack(), 20_000, 0, rng, *parts)
    assert np.mean([values.get(choice) == 0 for choice in mistakes(greedy(values)).items()]) > 0.5


def test_kerrichs_coin(lesson):
    exact = 2 * sum(math.comb(10_000, heads) for heads in range(5067, 5300)) / 2**10_000
    assert lesson.cell("rng.binomial").value.value == approx(exact, abs=0.005)
    lesson.says(f"about {exact:.0%} of the time")


def test_the_discussion_of_the_open_problem(lesson, rng):
    def tests_failed(rows):
        changes = (np.diff(rows) != 0).sum(axis=1)
        sixes = np.lib.stride_tricks.sliding_window_view(rows, 6, axis=1).sum(axis=2) % 6 == 0
        lead = abs(np.cumsum(2 * rows - 1, axis=1)).max(axis=1)
        return np.array([changes >= 170, ~sixes.any(axis=1), lead <= 7])

    real = tests_failed(rng.integers(0, 2, size=(20_000, 300)))
    assert real[0].mean() == approx(0.01, abs=0.003) and (real[1:].mean(axis=1) < 0.01).all()
    lesson.says(f"accuse about {real.any(axis=0).mean():.0%} of honest")
    for forger, least in [(1, 0.99), (2, 1), (3, 1)]:
        rows = forgers.forge(forger, 1000, rng)
        assert tests_failed(rows)[forger - 1].mean() >= least
        assert (abs(rows.sum(axis=1) - 150) > 17).mean() < 0.05  # Counting heads misses them.


def test_the_same_learner_learns_another_game(lesson):
    game, perfect = lesson["Bullseye"], lesson["perfect"]
    assert [perfect(game(to_go), None) for to_go in range(1, 8)] == [4, 4, 4, 4, 6, 6, 4]
    assert exact_value(game(), perfect) - exact_value(game(), lesson["learned"]) < 0.02
