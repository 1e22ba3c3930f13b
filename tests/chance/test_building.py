"""The checks of the exercises that build an algorithm. Each answer can make several slips."""

import functools
from collections import Counter, defaultdict

import numpy as np
import pytest

from mcsim import CHANCE, Estimate
from mcsim.chance.dice import sum_chances
from mcsim.chance.exercises import workbook
from mcsim.chance.solitaire import pick
from tests.exercising import assert_accepted, assert_explained


def chance_given(trial, event, given, n, rng, slip=""):
    if slip == "swapped":
        event, given = given, event
    hits = kept = 0
    for _ in range(n):
        outcome = trial(rng)
        if given(outcome):
            kept += 1
            hits += event(trial(rng) if slip == "second trial" else outcome)
    if slip == "constant":
        return Estimate.proportion(7, 10)
    return Estimate.proportion(hits, n if slip == "all trials" else kept)


def importance_sampling(dice, least, loaded, n, rng, slip=""):
    if slip == "exact":
        return Estimate.mean([sum(sum_chances(dice)[t] for t in range(least, 6 * dice + 1))] * 2)
    counts = rng.multinomial(dice, [1 / 6] * 6 if slip in ("fair", "plain") else loaded, size=n)
    weights = ((6 * loaded) ** -counts).prod(axis=1)
    weights = {"no weights": 1, "plain": 1, "upside down": 1 / weights}.get(slip, weights)
    hits = counts @ np.arange(1, 7) >= least + (slip == "above")
    hits |= slip == "misses too"
    return Estimate.mean(weights[hits] if slip == "hits only" else weights * hits)


def play_episode(state, policy, rng, slip=""):
    choices = []
    while not state.is_over():
        moves, ours = state.legal_moves(), state.player() != CHANCE
        moves = {"set": list(set(moves)), "first": moves[:1], "cards": range(1, 11)}.get(
            slip, moves
        )
        move = policy(state, rng) if ours or slip == "asks" else rng.choice(moves)
        before, state = state, state.play(move)
        if slip == "state lost" or (slip == "chance lost" and not ours):
            state = before
        if ours or slip == "chance too":
            choices.append((state if slip == "after" else before, move))
    score = state.score(1 if slip == "other side" else 0)
    return (score, choices) if slip == "swapped" else (choices, score)


def action_values(episodes, slip=""):
    seen = defaultdict(list)
    for choices, score in episodes:
        for choice in choices[:1] if slip == "first only" else choices:
            seen[choice].append(score)
    slips = {"total": sum, "latest": lambda s: s[-1], "all": lambda s: sum(s) / len(episodes)}
    return {choice: slips.get(slip, np.mean)(scores) for choice, scores in seen.items()}


def epsilon_greedy(state, values, epsilon, rng, slip=""):
    moves = state.legal_moves()
    if slip == "brackets":
        return max(moves, key=lambda move: values[state, move])
    worth = [values.get((state, move), 0 if slip == "zero" else 0.5) for move in moves]
    best = moves[np.argmin(worth) if slip == "lowest" else np.argmax(worth)]
    epsilon = {"never": 0, "reversed": 1 - epsilon, "fixed": 0.2 * bool(epsilon)}.get(slip, epsilon)
    others = [move for move in moves if move != best or slip != "not the best"]
    return best if rng.random() >= epsilon else rng.choice(others)


def mc_control(start, n, epsilon, rng, play, choose, slip=""):
    values, totals, visits = {}, Counter(), Counter()
    epsilon = {"random": 1, "greedy": 0, "fixed": 0.3}.get(slip, epsilon)
    known = {} if slip == "stale" else values
    for episode in range(1, n + 1):
        choices, score = play(start, lambda state, rng: choose(state, known, epsilon, rng), rng)
        for choice in choices[-1:] if slip == "last only" else choices:
            totals[choice] += values[choice] if slip == "brackets" else score
            visits[choice] += 1
            slips = {"total": totals[choice], "latest": score, "all": totals[choice] / episode}
            values[choice] = slips.get(slip, totals[choice] / visits[choice])
    return values


SLIPS = {
    chance_given: {
        "swapped": "other way round",
        "second trial": "same outcome",
        "all trials": "that you kept",
        "constant": "should be",
    },
    importance_sampling: {
        "exact": "ready-made",
        "fair": "Those dice were fair",
        "plain": "Those dice were fair",
        "no weights": "as its weight",
        "upside down": "upside down",
        "above": "equal to `least`",
        "hits only": "hits alone",
        "misses too": "falls short",
    },
    play_episode: {
        "set": "listed twice",
        "first": "ended alike",
        "cards": "game of its own",
        "asks": "move for chance",
        "chance too": "none of chance's",
        "after": "before you play",
        "state lost": "never reaches the end",
        "chance lost": "never reaches the end",
        "other side": "player 0",
        "swapped": "two things",
    },
    action_values: {
        "first only": "Every choice",
        "total": "the total",
        "latest": "latest",
        "all": "not by all",
    },
    epsilon_greedy: {
        "zero": "counts as 0.5",
        "brackets": "no value yet",
        "lowest": "highest value",
        "never": "With chance",
        "reversed": "highest value",
        "fixed": "With chance",
        "not the best": "best included",
    },
    mc_control: {
        "random": "as they are by then",
        "greedy": "`epsilon` given",
        "fixed": "`epsilon` given",
        "stale": "as they are by then",
        "brackets": "no value yet",
        "last only": "Every choice",
        "total": "not their total",
        "latest": "latest",
        "all": "visits of each choice",
    },
}


@pytest.mark.parametrize("answer", SLIPS)
def test_a_right_answer_written_another_way_passes(answer):
    assert_accepted(workbook, answer.__name__, answer)


@pytest.mark.parametrize(("answer", "slip"), [(f, slip) for f in SLIPS for slip in SLIPS[f]])
def test_known_mistakes_get_their_own_advice(answer, slip):
    mistaken = functools.partial(answer, slip=slip)
    assert_explained(workbook, answer.__name__, mistaken, SLIPS[answer][slip])


def test_a_pick_is_fair(rng):
    picks = Counter(pick([4, 7, 7], rng) for _ in range(9000))
    assert picks[4] == pytest.approx(3000, abs=270) and picks.total() == picks[4] + picks[7]
