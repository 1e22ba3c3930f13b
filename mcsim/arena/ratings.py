"""What a review learns from one search of a position, and how far that can be trusted."""

import math
import time
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self

import numpy as np

from mcsim.core.estimate import Z
from mcsim.core.game import CHANCE, Agent, Decision, Game, Rng, agent_name
from mcsim.core.registry import listing_for
from mcsim.search.agents import SolveOrSearch
from mcsim.search.exact import Solver, TooLargeError
from mcsim.search.forced import ForcedWin
from mcsim.search.mcts import MOST_SIMS, ROOT, Tree

LONGEST_LINE = 60
LISTED = 6  # An expert that lists fewer moves with any hope has found that the others lose.
MOST_MISSES = 8  # After so many failures in a row, the game's earlier positions are not solved.


class Rating(NamedTuple):
    """A player's expected score, and the range in which it may really lie."""

    chance: float
    low: float
    high: float

    @classmethod
    def exact(cls, score: float) -> Self:
        """A score that has been proved."""
        return cls(float(score), float(score), float(score))

    @classmethod
    def as_if_from(cls, games: float, average: float) -> Self:
        """Wilson's 95% interval, and its centre, for an `average` score in so many `games`."""
        centre = (games * average + Z**2 / 2) / (games + Z**2)
        margin = Z * math.sqrt(games * average * (1 - average) + Z**2 / 4) / (games + Z**2)
        return cls(centre, max(centre - margin, 0.0), min(centre + margin, 1.0))

    @property
    def is_exact(self) -> bool:
        """Whether there is no doubt about it."""
        return self.low == self.high

    def turned_to(self, player: int) -> Self:
        """Player 0's rating as `player` sees it, and the other way round."""
        return type(self)(1 - self.chance, 1 - self.high, 1 - self.low) if player == 1 else self


UNKNOWN, LOST = Rating(0.5, 0.0, 1.0), Rating.exact(0)


class Findings(NamedTuple):
    """The mover's ratings: of the position, of its likeliest `moves` in order, and of the `rest`.

    Before a roll they are player 0's. With a proof, the one move listed is a best one.
    """

    rating: Rating
    moves: dict[int, Rating]
    rest: Rating = UNKNOWN
    line: tuple[int, ...] = ()
    is_proof: bool = False


def analyst_for(start: Game, agent: Agent | None = None) -> "ByPlayouts | ByExpert":
    """The ratings of `agent`, or else the best for the game that begins at `start`, all ready."""
    expert, rng = resolve_name(listing_for(start).expert), np.random.default_rng(0)
    if agent is not None:
        return ByNetwork(agent, start, rng)
    return ByExpert(expert, start, rng) if has_expert(start) else ByPlayouts(start, rng)


def has_expert(start: Game) -> bool:
    """Whether the game that begins at `start` has an expert of its own."""
    return resolve_name(listing_for(start).expert) is not SolveOrSearch


def is_network(agent: Agent | None) -> bool:
    """Whether `agent` is a `zero`, with which a game can be reviewed."""
    return hasattr(agent, "for_seconds")


class ByPlayouts:
    """Any game: the exact value if it can be had, or else a short forced win, or else a tree."""

    def __init__(self, start: Game, rng: Rng) -> None:
        self._rng, self._misses, self._solver = rng, 0, Solver(start, any_position=True)
        ForcedWin(start)  # This and the next line compile them.
        Tree(start).prepare(rng)

    def search(self, state: Game, seconds: float, latest: float, with_line: bool) -> Findings:
        """What `seconds` can find out, by the time `latest`. Any line that it finds is given."""
        deadline, player = time.perf_counter() + seconds, state.player()
        forced, solved = ForcedWin(state), self._solved(state, deadline - 0.7 * seconds)
        if solved is not None:
            line = forced.line(deadline) if solved.rating.chance in (0, 1) else ()
            quickest = dict.fromkeys(line[:1], solved.rating)
            return solved._replace(line=line, moves=quickest or solved.moves)
        if (winner := forced.winner(deadline=time.perf_counter() + 0.3 * seconds)) is not None:
            rating, line = Rating.exact(1 - winner).turned_to(player), forced.line(deadline)
            return Findings(rating, dict.fromkeys(line[:1], rating), line=line, is_proof=True)
        # Enlarging a table may have held up those searches, and the tree must still get its share.
        now = time.perf_counter()
        if (left := min(max(deadline - now, 0.4 * seconds), latest - now)) <= 0:
            return Findings(UNKNOWN, {})
        tree = Tree(state)
        tree.grow(MOST_SIMS, self._rng, left)
        # Playouts are not best play, so their error falls far more slowly than a sample's does.
        games, children = math.sqrt(tree.visits()), tree.children()
        if player == CHANCE:
            owner = int(tree.nodes[ROOT]["owner"])
            return Findings(Rating.as_if_from(games, tree.average()).turned_to(owner), {})
        ranks = {move: (tree.visits(node), tree.average(node)) for move, node in children.items()}
        order = sorted(ranks, key=ranks.__getitem__, reverse=True)
        moves = {move: Rating.as_if_from(games, ranks[move][1]) for move in order}
        rest = LOST if len(moves) == len(set(state.legal_moves())) else UNKNOWN
        return Findings(Rating.as_if_from(games, tree.average()), moves, rest)

    def _solved(self, state: Game, deadline: float) -> Findings | None:
        if self._solver.is_spent or self._misses >= MOST_MISSES:
            return None
        self._misses += 1
        with suppress(TooLargeError):
            value, player = self._solver.value(state, deadline), state.player()
            rating, best = Rating.exact(value).turned_to(player), {}
            for move in state.legal_moves() if player != CHANCE else ():
                if math.isclose(self._solver.value(state.play(move), deadline), value):
                    best[int(move)] = rating
                    break
            self._misses = 0
            return Findings(rating, best, is_proof=True)
        return None


class ByExpert:
    """A game with an expert of its own, whose `worth` says how many games its estimate is worth."""

    def __init__(self, expert: Any, start: Game, rng: Rng) -> None:
        self._expert, self._rng = expert, rng
        expert().warm_up(start)

    def search(self, state: Game, seconds: float, latest: float, with_line: bool) -> Findings:
        """What `seconds` can find out. `with_line`, a win is played out until the time `latest`."""
        best, estimates = self._decide(state, seconds)
        order = sorted(estimates, key=lambda move: (move != best, -estimates[move]))
        moves = {move: self._rated(estimates[move]) for move in order}
        hopeful = sum(estimate > 0 for estimate in estimates.values())
        rest = LOST
        if hopeful >= LISTED and len(moves) < len(state.legal_moves()):
            last = moves[order[-1]]
            rest = Rating(last.chance / 2, 0.0, last.high)
        score = moves[best].turned_to(state.player()).chance
        line = self._line(state, score, seconds, latest) if with_line else ()
        return Findings(moves[best], moves, rest, line)

    def _rated(self, estimate: float) -> Rating:
        """The experts' estimates are right on average, so they stay. Only 0 and 1 are certain."""
        if estimate in (0, 1):
            return Rating.exact(estimate)
        return Rating.as_if_from(self._expert.worth, estimate)._replace(chance=float(estimate))

    def _line(self, state: Game, score: float, seconds: float, deadline: float) -> tuple[int, ...]:
        """The expert's play for both sides, if it is sure of a win at every move and gets it."""
        line: list[int] = []
        while score in (0, 1) and not state.is_over():
            left = deadline - time.perf_counter()
            if state.player() == CHANCE or len(line) == LONGEST_LINE or left <= 0:
                return ()
            move, estimates = self._decide(state, min(seconds, left))
            if state.player() == 1 - score and estimates[move] < 1:
                return ()
            line.append(move)
            state = state.play(move)
        return tuple(line) if line and state.score(0) == score else ()

    def _decide(self, state: Game, seconds: float) -> Decision:
        return self._expert(seconds=seconds).decide(state, self._rng)


class ByNetwork(ByExpert):
    """The agent `zero`, which gets the review's time in place of its own budget."""

    def __init__(self, agent: Any, start: Game, rng: Rng) -> None:
        if not is_network(agent):
            raise ValueError(
                f"a review takes the agent zero, as in zero:weights=FILE, not {agent_name(agent)}"
            )
        agent.warm_up(start)
        self._expert, self._rng, self._playouts = agent, rng, ByPlayouts(start, rng)

    def search(self, state: Game, seconds: float, latest: float, with_line: bool) -> Findings:
        """What `seconds` can find out. A network judges no position before a roll."""
        if state.player() == CHANCE:
            return self._playouts.search(state, seconds, latest, with_line)
        found = super().search(state, seconds, latest, with_line)
        if len(found.moves) == len(set(state.legal_moves())):
            return found
        # A move that it never tried seems worse than the best, but is not known to lose.
        return found._replace(rest=Rating(found.rating.chance / 2, 0.0, found.rating.high or 1.0))

    def _decide(self, state: Game, seconds: float) -> Decision:
        return self._expert.for_seconds(seconds).decide(state, self._rng)
