"""A tournament's games added up: the standings, and the same as CSV and as plain text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from wcwidth import wcswidth

from mcsim.arena.matches import count_forfeits, games_in_words
from mcsim.arena.scoring import Pair, Sample, samples, tally
from mcsim.classroom import spreadsheet
from mcsim.classroom.tournament.swiss import BYE, Round
from mcsim.core.estimate import Estimate
from mcsim.core.record import Record


class Meeting(NamedTuple):
    """How an entry fared against one opponent. The wins and losses include those by forfeit."""

    wins: int
    draws: int
    losses: int
    score: Estimate
    won_by_forfeit: int
    lost_by_forfeit: int

    def percent(self) -> str:
        """The score in %. It reads 0, 50 or 100 only if it is exactly that."""
        value = 100 * self.score.value
        shown = (f"{value:.{digits}f}" for digits in range(9))
        return next((s for s in shown if float(s) == value or float(s) % 50), f"{value}")

    def forfeits(self) -> str:
        """Such as "+2F" for two games won by forfeit, and "−1F" for one lost so."""
        counts = ("+", self.won_by_forfeit), ("−", self.lost_by_forfeit)
        return " ".join(f"{sign}{count}F" for sign, count in counts if count)


class Standing(NamedTuple):
    """How one entry fared: in all, `against` each opponent, and its `forfeits` by reason.

    In a Swiss tournament, the mean score of its `opponents` breaks ties.
    """

    rank: int
    name: str
    score: Estimate
    wins: int
    draws: int
    losses: int
    forfeits: Counter[str]
    against: dict[str, float]
    meetings: dict[str, Meeting] = {}  # noqa: RUF012 (it is never changed)
    opponents: float | None = None
    byes: int = 0

    @property
    def games(self) -> int:
        """How many it played. The `n` of its score counts repeated games once."""
        return self.wins + self.draws + self.losses

    def excuse(self) -> str:
        """The commonest reason for its forfeits, or "" if it has none."""
        if not self.forfeits:
            return ""
        (reason, count), *others = self.forfeits.most_common()
        rest = self.forfeits.total() - count
        return reason + (f" (and {games_in_words(rest)} for other reasons)" if others else "")


def add_up(
    records: Sequence[Record], yardsticks: Sequence[str] = (), rounds: Sequence[Round] = ()
) -> list[Standing]:
    """The standings, best first, from records in which the games of a pair are neighbours.

    `yardsticks` get no row. `rounds` are those of a Swiss tournament.
    """
    pairs: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for home, away in zip(records[::2], records[1::2], strict=True):
        pairs[home.players].append((home, away))
    found: dict[str, dict[str, list[Sample]]] = defaultdict(lambda: defaultdict(list))
    for players, played in pairs.items():
        for seat in (0, 1):
            found[players[seat]][players[1 - seat]] += samples(played, seat)
    reasons: dict[str, Counter[str]] = defaultdict(Counter)
    for (name, reason), count in count_forfeits(records).items():
        reasons[name][reason] = count
    # Each forfeit by its loser and its winner.
    lost = Counter(r.players[:: -1 if r.verdict.score else 1] for r in records if r.verdict)
    rows = []
    for name in (name for name in found if name not in yardsticks):
        meetings = {
            other: Meeting(*tally(each), lost[other, name], lost[name, other])
            for other, each in found[name].items()
        }
        every_pair = [pair for each in found[name].values() for pair in each]
        wins, draws, losses, score = tally(every_pair)
        against = {other: meeting.score.value for other, meeting in meetings.items()}
        rows.append(Standing(0, name, score, wins, draws, losses, reasons[name], against, meetings))
    if rounds:
        rows = _with_tie_breaks(rows, rounds)
    merit = {row.name: (-row.score.value, -(row.opponents or 0)) for row in rows}
    rows.sort(key=lambda row: (merit[row.name], row.name))
    merits = [merit[row.name] for row in rows]
    return [row._replace(rank=1 + merits.index(merit[row.name])) for row in rows]


def _with_tie_breaks(rows: list[Standing], rounds: Sequence[Round]) -> list[Standing]:
    scores = {row.name: row.score.value for row in rows}
    met = defaultdict(list)
    for one, other in (pair for pairs in rounds for pair in pairs):
        met[one].append(other)
        met[other].append(one)
    return [
        row._replace(
            # Rounded, so that equal means are equal floats.
            opponents=round(fmean(scores[name] for name in met[row.name] if name != BYE), 9),
            byes=met[row.name].count(BYE),
        )
        for row in rows
    ]


def shown_ranks(standings: Sequence[Standing]) -> list[str]:
    """The ranks, with "=" after those that are shared."""
    sharing = Counter(row.rank for row in standings)
    return [f"{row.rank}=" if sharing[row.rank] > 1 else str(row.rank) for row in standings]


def table(standings: Sequence[Standing], yardsticks: Sequence[str] = ()) -> list[list[str]]:
    """A header and then a row for each entry. The second column has the names."""

    def interval(score: Estimate) -> str:
        return f"{score.low:.0%} to {score.high:.0%}"

    rows = []
    for rank, row in zip(shown_ranks(standings), standings, strict=True):
        cells = {"Rank": rank, "Entry": row.name}
        for name in yardsticks:
            score = row.meetings[name].score
            cells[f"Against {name}"] = f"{score.value:.1%} ({interval(score)})"
        cells |= {"Score": f"{row.score.value:.1%}", "95% interval": interval(row.score)}
        if row.opponents is not None:
            cells |= {"Opponents": f"{row.opponents:.1%}", "Byes": str(row.byes)}
        counts = zip(("Games", "Won", "Drew", "Lost", "Forfeited"), _counts(row), strict=True)
        rows.append(cells | {title: f"{count:,}" for title, count in counts})
    return [list(rows[0]), *(list(cells.values()) for cells in rows)]


def forfeit_notes(standings: Sequence[Standing]) -> list[str]:
    """A sentence for each entry that forfeited."""
    return [
        f"{row.name} forfeited {games_in_words(row.forfeits.total())}: {row.excuse()}"
        for row in standings
        if row.forfeits
    ]


def to_text(rows: Sequence[Sequence[str]]) -> str:
    """The `table` for a terminal."""
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [gap + cell for gap, cell in zip(gaps, row, strict=True)]
        padded[1] = row[1] + gaps[1]
        lines.append("  ".join(padded))
    return "\n".join(lines)


def to_csv(standings: Sequence[Standing], yardsticks: Sequence[str] = ()) -> str:
    """The text of standings.csv."""

    def shares(score: Estimate, ending: str = "") -> dict[str, object]:
        values = {"score": score.value, "low": score.low, "high": score.high}
        return {title + ending: f"{value:.4f}" for title, value in values.items()}

    rows = []
    for row in standings:
        cells = {"rank": row.rank, "name": row.name, **shares(row.score)}
        cells.update(
            zip(("games", "wins", "draws", "losses", "forfeits"), _counts(row), strict=True)
        )
        cells["reason"] = row.excuse()
        if row.opponents is not None:
            cells |= {"opponents": f"{row.opponents:.4f}", "byes": row.byes}
        for name in yardsticks:
            cells |= shares(row.meetings[name].score, f" against {name}")
        rows.append(cells)
    return spreadsheet.to_csv([list(rows[0]), *(cells.values() for cells in rows)])


def _counts(row: Standing) -> tuple[int, ...]:
    return row.games, row.wins, row.draws, row.losses, row.forfeits.total()
