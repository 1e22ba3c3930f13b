"""Blackjack: a table to play at, and the chart of a policy."""

from collections import Counter

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch, Rectangle

from mcsim.chance.blackjack import CARDS, HIT, SITUATIONS, STICK, Blackjack, situation
from mcsim.chance.view.cards import draw_cards
from mcsim.core.game import CHANCE, Agent
from mcsim.ui.charts import chart, new_figure
from mcsim.ui.colours import COLOUR
from mcsim.ui.live import Frame, Live
from mcsim.ui.scene import Scene

_TOTALS, _SHOWN = range(12, 22), range(1, 11)


@chart
def policy_chart(policy: Agent, best: Agent | None = None) -> Figure:
    """Where `policy` hits and sticks, with a frame round each choice that differs from `best`."""
    figure, panels = new_figure(2, 5.0)
    rng = np.random.default_rng(0)
    moves = {state: policy(state, rng) for state in SITUATIONS}
    differing = {state for state in SITUATIONS if best and best(state, rng) != moves[state]}
    for axes, soft in zip(panels, (False, True), strict=True):
        hits = [[moves[situation(total, card, soft)] for card in _SHOWN] for total in _TOTALS]
        shades = ListedColormap([COLOUR["tile"], COLOUR["blue"]])
        axes.pcolormesh(_SHOWN, _TOTALS, hits, cmap=shades, vmin=STICK, vmax=HIT, ec="white")
        states = [state for state in SITUATIONS if state.you.soft == soft]
        for move, letter, colour in ((HIT, "H", "paper"), (STICK, "S", "ink")):
            chosen = [_square(state) for state in states if moves[state] == move]
            marker = MarkerStyle(rf"$\mathrm{{{letter}}}$")
            axes.scatter(*np.reshape(chosen, (-1, 2)).T, 100, COLOUR[colour], marker=marker, lw=0)
        for x, y in map(_square, differing.intersection(states)):
            frame = Rectangle((x - 0.44, y - 0.44), 0.88, 0.88, fill=False, lw=3)
            axes.add_patch(frame).set_color(COLOUR["orange"])
        axes.set(xlim=(0.45, 10.55), ylim=(11.45, 21.55), yticks=_TOTALS)
        axes.set_xticks(_SHOWN, ["A", *map(str, range(2, 11))])
        axes.set(xlabel="The dealer's card", ylabel="Your total")
        axes.set_title("Soft: an ace counts 11" if soft else "Hard hands", weight="normal")
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    keys = [
        Patch(color=COLOUR["blue"], label="H: hit"),
        Patch(color=COLOUR["tile"], label="S: stick"),
    ]
    title = f"This policy hits in {sum(move == HIT for move in moves.values())} of 200 states"
    if best:
        keys.append(Patch(fill=False, color=COLOUR["orange"], lw=3, label="not the best move"))
        title = f"This policy makes the best move in {200 - len(differing)} of 200 states"
    figure.legend(handles=keys, loc="outside lower center", ncols=3)
    figure.suptitle(title)
    return figure


def _square(state: Blackjack) -> tuple[int, int]:
    """Where `state` lies on the chart: the dealer's card, with 1 for an ace, and your total."""
    return 1 if state.dealer.soft else state.dealer.total, state.you.total


_VERDICTS = {
    "won": "The round is won.",
    "drawn": "The round is drawn.",
    "lost": "The round is lost.",
}


class BlackjackTable(Live):
    """Rounds of blackjack to play by hand, with a count of the results."""

    def __init__(self, seed: int | None = 1) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self.results: Counter[str] = Counter()
        self._hit = self.button("Hit", lambda: self._choose(HIT))
        self._stick = self.button("Stick", lambda: self._choose(STICK))
        self._next = self.button("Next round", self._deal, "refresh")
        self.state = Blackjack()
        self._deal()
        self.show(self._hit, self._stick, self._next)

    def draw(self) -> Frame:
        state = self.state
        self._hit.disabled = self._stick.disabled = state.is_over()
        self._next.disabled = not state.is_over()
        words = f"You have {state.you}, and the dealer {state.dealer.total}."
        scene = Scene(max(460, 8 + 76 * max(map(len, self._cards.values()))), 290, words)
        for row, (name, hand) in enumerate((("Dealer", state.dealer.total), ("You", state.you))):
            scene.text((4, 16 + 146 * row), f"{name}: {hand}", 19, bold=True, anchor="start")
            draw_cards(scene, self._cards[name], 4, 36 + 146 * row)
        verdict = _VERDICTS[state.stage] if state.is_over() else "Hit or stick?"
        if state.you.total == 21 and len(self._cards["You"]) == 2:
            verdict = f"Yours is a natural. {verdict}"
        won, drawn, lost = (self.results[stage] for stage in _VERDICTS)
        tally = f"So far: {won} won, {drawn} drawn, {lost} lost."
        return scene, f"{words} {verdict}\n{tally}"

    def _deal(self) -> None:
        if self.state.player() == CHANCE:  # A second click must not throw a fresh round away.
            self.state = Blackjack()
            self._cards: dict[str, list[int]] = {"You": [], "Dealer": []}
            self._draw_until_a_choice()

    def _choose(self, move: int) -> None:
        if not self.state.is_over():
            self.state = self.state.play(move)
            self._draw_until_a_choice()

    def _draw_until_a_choice(self) -> None:
        while not self.state.is_over() and self.state.player() == CHANCE:
            card, before = int(self._rng.integers(52)), self.state
            # The pictures' ranks begin at the two, and CARDS begins at the ace.
            self.state = before.play(CARDS[(card + 1) % 13])
            self._cards["Dealer" if self.state.you == before.you else "You"].append(card)
        if self.state.is_over():
            self.results[self.state.stage] += 1
