"""The worked solutions of the exercises on the rules, the bound and the evaluation."""

import math

from mcsim.core.game import Rng
from mcsim.einstein import evaluation
from mcsim.einstein.rules import Einstein


def movable(face: int, alive: list[int]) -> set[int]:
    lower = [piece for piece in alive if piece <= face]
    higher = [piece for piece in alive if piece >= face]
    return {*sorted(lower)[-1:], *sorted(higher)[:1]}


def upper_bound(wins: float, pulls: int, total: int, c: float) -> float:
    if pulls == 0:
        return math.inf
    return wins / pulls + c * math.sqrt(math.log(total) / pulls)


def credits_for(owners: list[int], red_score: float) -> list[float]:
    return [red_score if owner == 0 else 1 - red_score for owner in owners]


def wins_this_turn(state: Einstein) -> float:
    def can_win(rolled: Einstein) -> bool:
        return any(rolled.play(move).is_over() for move in rolled.legal_moves())

    return sum(can_win(state.play(face)) for face in range(1, 7)) / 6


def move_chance(piece: int, alive: list[int]) -> float:
    below = max((other for other in alive if other < piece), default=0)
    above = min((other for other in alive if other > piece), default=7)
    return (above - below - 1) / 6  # Every face strictly between its two neighbours.


def games_to_show(share: float) -> int:
    return math.ceil(1.96**2 * share * (1 - share) / (share - 0.5) ** 2)


def judge(state: Einstein, rng: Rng) -> float:
    if state.is_over():
        return state.score(0)
    return 1 / (1 + math.exp(-0.3 * evaluation.quick_evaluate(state)))
