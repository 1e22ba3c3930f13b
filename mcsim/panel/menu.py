"""The players that a panel offers for each side, and which of them is chosen."""

from collections.abc import Callable, Iterable, Mapping

from mcsim.core import registry
from mcsim.core.game import Agent, agent_name
from mcsim.panel.board import Offer
from mcsim.panel.companion import Companion
from mcsim.panel.wording import verbatim

PERSON = "person"


class Menu:
    """Kinds of player by title, each with its agents by strength. None stands for a person."""

    def __init__(
        self,
        offers: Iterable[Offer],
        own: Mapping[str, Agent],
        companion_for: Callable[[Agent], Companion | None],
    ) -> None:
        self._companion_for = companion_for
        self._companions: list[tuple[Agent, Companion]] = []  # Each with the agent it stands for.
        self.companion: Companion | None = None  # The last one chosen, or else the first offered.
        self.kinds: dict[str, dict[str, Agent | None]] = {"Person": {"": None}}
        for title, strengths in offers:
            self.kinds[title] = {level: self._make(spec) for level, spec in strengths.items()}
        self._offered = set(self.kinds) - {"Person"}
        for title, agent in own.items():
            self._add(title, self._make(agent))
        self.chosen = [("Person", ""), ("Person", "")]

    def put(self, side: int, player: str | Agent) -> Agent | None:
        """Choose "person", a named agent or a callable for `side`, adding it if it is new."""
        is_person = isinstance(player, str) and player.strip().lower() == PERSON
        agent = None if is_person else self._make(player)
        known = (
            (title, strength)
            for title, strengths in self.kinds.items()
            for strength, offered in strengths.items()
            if offered == agent
        )
        found = next(known, None)
        if found is None and agent is not None:
            found = (self._add(agent_name(agent), agent), "")
        assert found is not None
        self.choose(side, *found)
        return agent

    def listed(self, offers: Iterable[Offer]) -> list[tuple[str, list[str]]]:
        """Each kind with its strengths, without those that a loaded game's `offers` lack."""
        unfit = self._offered - {title for title, _ in (*offers, *self.chosen)}
        return [(title, list(each)) for title, each in self.kinds.items() if title not in unfit]

    def label(self, title: str) -> str:
        """What to show for a kind of player. One that the user has brought keeps its name."""
        return title if title == "Person" or title in self._offered else verbatim(title)

    def choose(self, side: int, title: str, strength: str | None) -> Agent | None:
        """Choose from the menu; with no `strength`, the middle one."""
        strengths = list(self.kinds[title])
        if strength not in strengths:
            strength = strengths[len(strengths) // 2]
        assert strength is not None
        self.chosen[side] = (title, strength)
        if isinstance(agent := self.kinds[title][strength], Companion):
            self.companion = agent
        return agent

    def _make(self, spec: str | Agent) -> Agent:
        agent = registry.agent(spec)
        for known, its_companion in self._companions:
            if known == agent:
                return its_companion
        if (companion := self._companion_for(agent)) is None:
            return agent
        self._companions.append((agent, companion))
        self.companion = self.companion or companion
        return companion

    def _add(self, title: str, agent: Agent | None) -> str:
        while title in self.kinds:
            title += " (yours)"
        self.kinds[title] = {"": agent}
        return title
