"""Pictures of cards and poker hands."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib.figure import Figure

from mcsim.chance.cards import ALL_HANDS, KINDS, WAYS, card_name, classify, deal, strength
from mcsim.core.estimate import Estimate
from mcsim.ui.charts import chart, new_figure, plain_numbers
from mcsim.ui.colours import COLOUR
from mcsim.ui.live import Frame, Live
from mcsim.ui.scene import Scene


def draw_cards(scene: Scene, cards: list[int], left: float, top: float) -> None:
    """Add a row of cards to `scene`."""
    for place, card in enumerate(cards):
        name, x = card_name(card), left + 76 * place
        colour = "crimson" if name[-1] in "♦♥" else "black"
        scene.box(x, top, 68, 98, 8, fill="white", stroke="soft", width=1.5)
        scene.text((x + 8, top + 19), name[:-1], 24, colour, bold=True, anchor="start")
        # The selector asks for the plain glyph, where a phone would show a coloured emoji.
        scene.text((x + 36, top + 62), name[-1] + "\ufe0e", 48, colour)


def hand(cards: Iterable[int]) -> Scene:
    """Cards laid side by side."""
    row = list(cards)
    scene = Scene(76 * len(row) + 4, 106, " ".join(card_name(card) for card in row))
    draw_cards(scene, row, 4, 4)
    return scene


@chart
def rarity(counts: Mapping[str, int]) -> Figure:
    """For each kind of hand, the estimate and its interval as multiples of the exact value."""
    figure, axes = new_figure(height=4.4)
    n = sum(counts.values())
    for row, (kind, hits) in enumerate(counts.items()):
        ratio = Estimate.proportion(hits, n).times(ALL_HANDS / WAYS[kind])
        axes.hlines(row, max(ratio.low, 0.01), ratio.high, color=COLOUR["blue"], lw=3)
        axes.plot(ratio.value or np.nan, row, "o", color=COLOUR["blue"])
    axes.axvline(1, color=COLOUR["ink"], lw=1.2, ls="--")
    axes.set_yticks(range(len(counts)), [f"{kind}: {hits:,}" for kind, hits in counts.items()])
    axes.set(xscale="log", xlim=(0.1, 10), xticks=(0.1, 0.2, 0.5, 1, 2, 5, 10))
    axes.set_xlabel("Estimate and 95% interval, as multiples of the exact probability")
    axes.invert_yaxis()
    figure.suptitle(f"In {n:,} deals, the rarer the hand, the rougher its estimate")
    plain_numbers(axes.xaxis)
    return figure


class Dealer(Live):
    """Deals poker hands, and keeps count of each kind beside the count to be expected."""

    def __init__(self, seed: int | None = 3) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self._reset()
        self.show(
            self.button("Deal", lambda: self._deal(1)),
            self.button("Deal 100", lambda: self._deal(100)),
            self.button("Deal 10,000", lambda: self._deal(10_000)),
            self.button("Reset", self._reset, "undo"),
        )

    def draw(self) -> Frame:
        n = self.seen.total()
        kind, cards = self._hands["Latest hand"]
        latest, names = KINDS[kind], " ".join(map(card_name, cards))
        scene = Scene(864, 320, f"{latest}: {names}")
        for row, (name, (kind, cards)) in enumerate(self._hands.items()):
            scene.text(
                (4, 18 + 158 * row), f"{name}: {KINDS[kind].lower()}", 19, bold=True, anchor="start"
            )
            draw_cards(scene, sorted(cards, key=lambda card: -(card % 13)), 4, 42 + 158 * row)
        rows = [("Kind of hand", "Seen", "Expected")]
        rows += [
            (kind, f"{self.seen[kind]:,}", f"{n * WAYS[kind] / ALL_HANDS:,.2f}") for kind in KINDS
        ]
        for row, (label, seen, expected) in enumerate(rows):
            y = 18 + 28.5 * row
            if label == latest:
                scene.box(440, y - 14, 420, 28, 6, fill="glow")
            scene.text((450, y), label, 17, bold=not row, anchor="start")
            scene.text((725, y), seen, 17, bold=not row, anchor="end")
            scene.text((850, y), expected, 17, "soft", bold=not row, anchor="end")
        return scene, f"Hands dealt: {n:,}. {latest}: {names}."

    def _reset(self) -> None:
        self.seen: Counter[str] = Counter()
        self._hands: dict[str, tuple[int, list[int]]] = {}
        self._deal(1)

    def _deal(self, count: int) -> None:
        hands = deal(count, 5, self._rng)
        kinds = classify(hands)
        self.seen.update(KINDS[kind] for kind in kinds)
        self._hands["Latest hand"] = (int(kinds[-1]), hands[-1].tolist())
        rivals = [cards for _, cards in self._hands.values()] + hands[kinds == kinds.max()].tolist()
        best = max(rivals, key=strength)
        self._hands["Best so far"] = (strength(best)[0], best)
