"""What a tournament returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from mcsim.arena.matches import games_in_words
from mcsim.classroom.tournament import marks, standings
from mcsim.classroom.tournament.swiss import Round
from mcsim.classroom.tournament.times import MoveTime
from mcsim.core.record import Record

if TYPE_CHECKING:
    from mcsim.classroom.tournament.crosstable import CrossTable


@dataclass(frozen=True, repr=False)
class TournamentResult:
    """The `standings`, best first, and every game. `resumed` of them come from an earlier run.

    `times` has a list for each of the `records`. `rounds` are those of a Swiss tournament, and
    `not_taken` has the name of each file that did not play, with why. `earlier` is the folder
    that keeps the saved results which these have replaced, if there were any.
    """

    standings: list[standings.Standing]
    seed: int
    records: list[Record]
    resumed: int = field(compare=False)
    times: Sequence[Sequence[MoveTime]] = field(default=(), compare=False)
    seconds: float = field(default=1.0, compare=False)
    yardsticks: Sequence[str] = ()
    rounds: Sequence[Round] = ()
    not_taken: Sequence[tuple[str, str]] = field(default=(), compare=False)
    earlier: Path | None = field(default=None, compare=False)

    def cross_table(self) -> "CrossTable":
        """The picture of each entry's score against each opponent."""
        from mcsim.classroom.tournament.crosstable import CrossTable

        return CrossTable(self.standings, self.yardsticks)

    def __repr__(self) -> str:
        table = standings.to_text(standings.table(self.standings, self.yardsticks))
        return "\n".join([title(self), table, *self._notes()])

    def _repr_html_(self) -> str:
        from mcsim.classroom.tournament.crosstable import for_notebook

        table = standings.table(self.standings, self.yardsticks)
        return for_notebook(title(self), table, self._notes(), self.cross_table())

    def _notes(self) -> list[str]:
        kept = [f"The results that these replace are in {self.earlier}."] if self.earlier else []
        return notes(self) + kept


def title(result: TournamentResult) -> str:
    """The tournament in a line."""
    count = len(result.standings)
    entries = "1 entry" if count == 1 else f"{count} entries"
    rounds = f"{len(result.rounds)} Swiss rounds, " if result.rounds else ""
    earlier = f" ({result.resumed:,} from an earlier run)" if result.resumed else ""
    return f"{entries}, {rounds}{games_in_words(len(result.records))}{earlier}, seed {result.seed}"


def notes(result: TournamentResult) -> list[str]:
    """What is said below the standings."""
    lines = standings.forfeit_notes(result.standings)
    # An entry that cannot be imported loses the same way each time too, whatever the opening.
    repeating = [
        row.name
        for row in result.standings
        for met in row.meetings.values()
        if met.score.n < met.wins + met.draws + met.losses and not met.forfeits()
    ]
    if repeating:
        lines.append(
            f"In some pairings of {', '.join(dict.fromkeys(repeating))}, the same two games were "
            "played again and again, so the intervals count them once. For varied games, begin "
            "each pair with random moves: --openings 4, with another --out."
        )
    if result.rounds:
        lines.append("Equal scores are ranked by Opponents, the mean score of the entries met.")
    if result.yardsticks:
        lines.append(marks.caution(result.standings[0].games // len(result.yardsticks)))
    if result.not_taken:
        lines.append(f"Not taken: {', '.join(name for name, _ in result.not_taken)}")
    return [line for line in lines if line]
