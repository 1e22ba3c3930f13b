"""A review in words and pictures: for the terminal, a notebook and the play panel."""

import math
import re
import textwrap

from mcsim.arena.ratings import Rating
from mcsim.arena.review import Mistake, Review
from mcsim.core.abilities import parse_move
from mcsim.core.game import CHANCE
from mcsim.panel.board import Board, Marks
from mcsim.ui.scene import Point, Scene

MOST_MISTAKES, MOST_WINS = 5, 3
LEFT, RIGHT = 42, 10  # The graph's margins.
_HEIGHT, _TOP, _BOTTOM, _PAGE = 166, 8, 38, 864


def in_words(board: Board, review: Review) -> str:
    """The whole review as lines of text."""
    mistakes = [about_mistake(board, review, each) for each in review.mistakes[:MOST_MISTAKES]]
    return "\n".join([*summary(board, review), *mistakes, *forced_wins(board, review).values()])


def summary(board: Board, review: Review) -> list[str]:
    """How the first player's chance changed, what part dice and choices had, and what is unsure."""
    (first, second), opening = board.sides, review.record.opening
    begin, end = (review.steps[at].rating for at in (opening, -1))
    said = []
    if opening in review.unjudged:
        said.append(f"{first}'s chance ended at {in_percent(end)}.")
    else:
        said.append(f"{first}'s chance went from {in_percent(begin)} to {in_percent(end)}.")
    if preset := _count(review, opening):
        said.append(f"Nobody is blamed for the preset opening of {_plural(preset, 'move')}.")
    if unjudged := len(review.unjudged):
        said.append(
            f"The time was too short to judge {unjudged} of the {len(review.steps)} positions. "
            "For a longer look, use review(record, seconds=5)."
        )
    elif any(step.state.player() == CHANCE for step in review.steps[opening:-1]):
        one, other = map(_points, review.given_away)
        said.append(f"The dice gave {board.sides[review.luck < 0]} {_points(abs(review.luck))}.")
        said.append(f"{first}'s choices gave away {one}, and {second}'s {other}.")
    if not review.mistakes:
        said.append("No move was shown to be a mistake.")
    return said


def in_percent(rating: Rating) -> str:
    """A rating as "100%" if it is exact, and otherwise as a range such as "30–55%"."""
    if rating.is_exact:
        return f"{rating.chance:.0%}"
    return f"{math.floor(100 * rating.low)}–{math.ceil(100 * rating.high)}%"


def about_mistake(board: Board, review: Review, mistake: Mistake) -> str:
    """One mistake, as in "Move 7: Black played h8 (0%); g7 was better (52–87%)."."""
    played, better = map(in_percent, _ratings(review, mistake))
    return (
        f"Move {_count(review, mistake.number) + 1}: {board.sides[mistake.player]} played "
        f"{mistake.played} ({played}); {mistake.better} was better ({better})."
    )


def turning_points(board: Board, review: Review) -> list[tuple[int, str]]:
    """The worst mistakes and the last forced wins, each with the number of its position."""
    worst = review.mistakes[:MOST_MISTAKES]
    said = [(each.number, about_mistake(board, review, each)) for each in worst]
    return said + list(forced_wins(board, review).items())[-MOST_WINS:]


def outlook(board: Board, review: Review, number: int) -> tuple[float | None, str]:
    """Player 0's chance in a position if it has been judged, and the words to put beside it."""
    rating = review.steps[number - review.first].rating
    if number in review.unjudged:
        return None, "The time was too short to judge this position"
    if rating.is_exact:
        return rating.chance, "Chance of winning, says the review"
    first, percent = board.sides[0], in_percent(rating)
    return rating.chance, f"Chance of winning, says the review ({first}: {percent})"


def about_position(board: Board, review: Review, number: int) -> str:
    """What there is to say of the position before `record.moves[number]`."""
    said = [about_mistake(board, review, m) for m in review.mistakes if m.number == number]
    if number in review.lines:
        winner, line = _winner(board, review, number), ", ".join(review.lines[number])
        said.append(f"{winner} wins by force: {line}.")
    return " ".join(said)


def marks_at(review: Review, number: int, marks: Marks) -> Marks:
    """`marks`, with the position's better move and forced win if it has them."""
    step = review.steps[number - review.first]
    marks = marks._replace(line=step.line, estimates={}, judged=None)
    for mistake in review.mistakes:
        if mistake.number == number and step.better is not None:
            moves = parse_move(step.state, mistake.played), step.better
            chances = (rating.chance for rating in _ratings(review, mistake))
            estimates = dict(zip(moves, chances, strict=True))
            return marks._replace(estimates=estimates, best=step.better, judged=step.state)
    return marks


def graph(board: Board, review: Review, width: float, shown: int | None = None) -> Scene:
    """The first player's chance through the game, in a band that shows its uncertainty.

    A roll or a preset move is dashed, and a mistake has a dot.
    """
    scene = Scene(width, _HEIGHT, f"{board.sides[0]}'s chance of winning, move by move")
    last, foot = len(review.record.moves), scene.height - _BOTTOM

    def point(number: int, chance: float) -> Point:
        x = LEFT + (width - LEFT - RIGHT) * number / max(last, 1)
        return x, foot - chance * (foot - _TOP)

    scene.box(LEFT, _TOP, width - LEFT - RIGHT, foot - _TOP, fill="tile")
    ranges = list(enumerate(review.ranges, review.first))
    lows, highs = ([point(at, ends[end]) for at, ends in ranges] for end in (0, 1))
    if lows != highs:
        scene.line(lows + highs[::-1], fill="blue", opacity=0.25)
    for chance in (0, 0.5, 1):
        scene.line([point(0, chance), point(max(last, 1), chance)], stroke="rule", width=1)
        scene.text((LEFT - 5, point(0, chance)[1]), f"{chance:.0%}", 13, "soft", anchor="end")
    draws = " (a draw is half)" if board.has_draws else ""
    scene.text((width / 2, foot + 13), scene.description + draws, 13, "soft")
    if lows != highs:
        scene.text((width / 2, foot + 29), "The band is the range in which it may lie", 13, "soft")
    if shown is not None:
        scene.line([point(shown, 0), point(shown, 1)], stroke="gold", width=4)
    points = {at: point(at, chance) for at, chance in enumerate(review.chances, review.first)}
    unjudged = set(review.unjudged)
    for at, step in enumerate(review.steps[:-1], review.first):
        if not {at, at + 1} & unjudged:  # A line through those would only draw noise.
            is_choice = step.state.player() != CHANCE and at >= review.record.opening
            colour, thickness = ("ink", 2.4) if is_choice else ("soft", 1.3)
            ends = [points[at], points[at + 1]]
            scene.line(ends, stroke=colour, width=thickness, dashed=not is_choice)
    for mistake in review.mistakes[:MOST_MISTAKES]:
        colour = board.colours[mistake.player]
        scene.circle(*points[mistake.number], 5, fill=colour, stroke="paper", width=1.5)
    return scene


def poster(board: Board, review: Review) -> Scene:
    """The summary, the graph, and the three worst mistakes on the board."""
    sentences = summary(board, review) + list(forced_wins(board, review).values())[-MOST_WINS:]
    said = [row for sentence in sentences for row in textwrap.wrap(sentence, 90)]
    worst, side = review.mistakes[:3], _PAGE / 3 - 16
    boards = []
    for mistake in worst:
        state = review.steps[mistake.number - review.first].state
        width = min(side, 1.35 * board.picture_width(state))
        boards.append(board.draw(state, marks_at(review, mistake.number, Marks()), width))
    top = 24 * len(said) + 8
    height = top + _HEIGHT + 10 + max((each.height + 70 for each in boards), default=0)
    scene = Scene(_PAGE, height, in_words(board, review).replace("\n", " "))
    for row, words in enumerate(said):
        scene.text((4, 14 + 24 * row), words, 17, bold=row == 0, anchor="start")
    scene.inset(graph(board, review, _PAGE), _PAGE / 2, top + _HEIGHT / 2, _PAGE)
    for column, (mistake, drawn) in enumerate(zip(worst, boards, strict=True)):
        x = (column + 0.5) * _PAGE / 3
        for row, words in enumerate(
            re.split("[:;] ", about_mistake(board, review, mistake), maxsplit=2)
        ):
            scene.text((x, top + _HEIGHT + 22 + 20 * row), words.rstrip("."), 15, bold=row == 0)
        scene.inset(drawn, x, top + _HEIGHT + 78 + drawn.height / 2, max(drawn.width, drawn.height))
    return scene


def forced_wins(board: Board, review: Review) -> dict[int, str]:
    """By position: each forced win where it first stands, and each that its player passed over."""
    lines, chances = review.lines, dict(enumerate(review.chances, review.first))
    said, doubts = {}, {each.number: each for each in set(review.losses()) - set(review.mistakes)}
    for number, line in lines.items():
        is_new = number - 1 not in lines or chances[number - 1] != chances[number]
        if (slip := doubts.get(number)) and chances[number] == 1 - slip.player:
            # The move played may win too, so it is not called a mistake.
            said[number] = (
                f"Move {_count(review, number) + 1}: {board.sides[slip.player]} played "
                f"{slip.played} and passed over a forced win: {', '.join(line)}."
            )
        elif is_new and len(line) > 1:
            winner, way = _winner(board, review, number), ", ".join(line)
            if moves := _count(review, number):
                said[number] = f"After move {moves}, {winner} wins by force: {way}."
            else:
                said[number] = f"From the start, {winner} wins by force: {way}."
    return said


def _winner(board: Board, review: Review, number: int) -> str:
    return board.sides[review.chances[number - review.first] < 0.5]


def _ratings(review: Review, mistake: Mistake) -> tuple[Rating, Rating]:
    """The mover's rating after the move that was played, and after the better one."""
    better, played = review.steps[mistake.number - review.first :][:2]
    return played.rating.turned_to(mistake.player), better.rating.turned_to(mistake.player)


def _count(review: Review, number: int) -> int:
    """How many moves come before `record.moves[number]`, leaving the rolls out as a board does."""
    state, count = review.record.start, 0
    for name in review.record.moves[:number]:
        count += state.player() != CHANCE
        state = state.play(parse_move(state, name))
    return count


def _points(share: float) -> str:
    return _plural(max(round(100 * share), 0), "point")


def _plural(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"
