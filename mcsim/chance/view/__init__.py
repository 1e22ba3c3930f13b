"""Chapter 2's figures and widgets."""

from mcsim.chance.view.cards import Dealer, hand, rarity
from mcsim.chance.view.dice import DiceSums, bell, histogram, outcomes
from mcsim.chance.view.wager import Wager, fortunes, safest

__all__ = [
    "Dealer",
    "DiceSums",
    "Wager",
    "bell",
    "fortunes",
    "hand",
    "histogram",
    "outcomes",
    "rarity",
    "safest",
]
