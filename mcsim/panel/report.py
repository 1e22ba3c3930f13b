"""Everything that the play panel shows, worked out from a host's state as plain data."""

from itertools import takewhile
from typing import Any

from mcsim.arena.review import Review
from mcsim.core.abilities import move_name
from mcsim.core.game import agent_name
from mcsim.language.messages import looked_up
from mcsim.panel import commentary
from mcsim.panel.board import Marks, has_move
from mcsim.panel.companion import Companion
from mcsim.panel.host import Host
from mcsim.panel.referee import Referee, Turn
from mcsim.panel.wording import said, verbatim
from mcsim.ui.scene import Scene

WIDTH = 448  # The browser scales the picture to the room that there is.


def picture(host: Host) -> Scene:
    """The board as it is shown now."""
    return host.board.draw(_shown(host.referee).state, _marks(host), WIDTH)


def still(host: Host) -> Scene:
    """The picture that a saved notebook keeps: the game, or an example if it has not begun."""
    board, turns = host.board, host.referee.turns
    state, marks = _shown(host.referee).state, _marks(host)
    # A set-up is drawn at random, and the picture is to be the same on every run.
    start = board.start if board.can_arrange(turns[0].state) else turns[0].state
    caption = "Run the cell to play."
    if all(turn.is_roll for turn in turns[:-1]) and board.is_opening(turns[0].state):
        for before, move in board.example(start):
            state = before.play(move)
            marks = Marks(move, before) if has_move(before) else marks
            caption = "An example game. Run the cell to play your own."
    drawn = board.draw(state, marks, WIDTH)
    scene = Scene(WIDTH, drawn.height + 34, f"{caption} {drawn.description}")
    scene.inset(drawn, WIDTH / 2, drawn.height / 2, max(WIDTH, drawn.height))
    scene.text((WIDTH / 2, drawn.height + 19), caption, 16, "soft")
    return scene


def report(host: Host) -> dict[str, Any]:
    """The data from which the browser draws the panel."""
    referee, board = host.referee, host.board
    state, scene = _shown(referee).state, picture(host)
    marks = _marks(host)
    agent_to_move = not (referee.now.state.is_over() or referee.arranging)
    agent_to_move = agent_to_move and not referee.is_persons(referee.now)
    waiting = bool(referee.loaded) and not referee.now.state.is_over()
    library, path = host.library, verbatim(host.autosave.last_path)
    return {
        "title": board.title,
        "picture": (scene.reworded(said) if board.is_shipped else scene).markup(),
        "grid": _grid(host, marks, scene),
        "buttons": [[move, move_name(state, move)] for move in board.buttons(state)],
        "rated": _rated(marks) if marks.judged is state else [],
        "status": _status(host),
        "rules": board.rules(state),
        "notice": host.notice,
        "aboutFile": host.about_file,
        "legend": _legend(host, marks),
        "spoken": verbatim(_spoken(marks)),
        "outlook": _outlook(host),
        "sides": board.sides,
        "colours": board.colours,
        "dice": _dice(host),
        "companions": [_companion(host, side, marks) for side in (0, 1)],
        "written": path and f"This game is written to {path}",
        "menu": host.menu.listed(board.offers(referee.turns[0].state)),
        "chosen": [_chosen(host, side) for side in (0, 1)],
        "names": _names(host),
        "clocks": referee.clocks(),
        "running": _running(host),
        "mover": None if state.is_over() or _verdict(referee) else board.mover(state),
        "moves": _moves(host),
        "shown": referee.shown,
        "last": len(referee.turns) - 1,
        "seen": host.agent_moves,
        "thinking": host.thinker.question is not None,
        "open": marks.playable,
        "canUndo": referee.undo_target() is not None,
        "canGoBack": bool(host.earlier),
        "canHint": has_move(state),
        "canReview": bool(_decisions(referee)) or referee.reviewing,
        "review": _review(host),
        "canPause": waiting or (agent_to_move and (referee.paused or None not in referee.seats)),
        "paused": waiting or (referee.paused and not referee.is_persons(referee.now)),
        "estimates": host.show_estimates,
        "library": [library.opened if referee.loaded else 0, len(library.records)]
        if library
        else [0, 0],
    }


def _shown(referee: Referee) -> Turn:
    return referee.turns[referee.shown]


def _chosen(host: Host, side: int) -> tuple[str, str]:
    """What a side's menus show. In a loaded game that is the player whom the file names."""
    if (loaded := host.referee.loaded) and side not in host.reseated:
        return said(f"{verbatim(loaded.players[side]) or 'Unnamed'} (in the file)"), ""
    return host.menu.chosen[side]


def _names(host: Host) -> dict[str, str]:
    """What to show for each choice in a menu, and for each control of a seated player."""
    titles = [*host.menu.kinds, *(_chosen(host, side)[0] for side in (0, 1))]
    companions = [seat for seat in host.referee.seats if isinstance(seat, Companion)]
    others = [strength for strengths in host.menu.kinds.values() for strength in strengths]
    others += [control.label for seat in companions for control in seat.controls()]
    return {name: name for name in others} | {title: host.menu.label(title) for title in titles}


def _verdict(referee: Referee) -> Any:
    """The result off the board of a loaded game, while its last position is shown."""
    return referee.loaded.verdict if referee.loaded and not referee.reviewing else None


def _grid(host: Host, marks: Marks, scene: Scene) -> dict[str, Any] | None:
    if (grid := host.board.grid(_shown(host.referee).state, marks, WIDTH)) is None:
        return None
    frame = grid.frame
    return {
        "columns": frame.columns,
        "labels": grid.labels,
        "draggable": list(grid.draggable),
        "left": frame.left / scene.width,
        "top": frame.top / scene.height,
        "width": frame.pitch * frame.columns / scene.width,
        "height": frame.pitch * len(grid.labels) / frame.columns / scene.height,
    }


def _decisions(referee: Referee) -> list[Turn]:
    """The turns before the one shown in which a player, and not the die, has moved."""
    return [turn for turn in referee.turns[: referee.shown] if not turn.is_roll]


def _marks(host: Host) -> Marks:
    shown, earlier = _shown(host.referee), _decisions(host.referee)
    marks = Marks(earlier[-1].move, earlier[-1].state) if earlier else Marks()
    referee = host.referee
    playable = referee.arranging or (not referee.reviewing and referee.is_persons(shown))
    marks = marks._replace(held=host.held, playable=playable and not _verdict(referee))
    if hint := referee.hint:
        return marks._replace(estimates=hint.estimates, best=hint.move, judged=shown.state)
    if review := _review_here(host):
        return commentary.marks_at(review, referee.shown, marks)
    if host.show_estimates and earlier and earlier[-1].thought:
        return marks._replace(estimates=earlier[-1].thought.estimates, judged=earlier[-1].state)
    return marks


def _review_here(host: Host) -> Review | None:
    """The review, if it has reached the position that is shown and no hint stands in its place."""
    if host.reviewer and not host.referee.hint:
        review = host.reviewer.review
        return review if host.referee.shown >= review.first else None
    return None


def _review(host: Host) -> dict[str, Any] | None:
    if host.reviewer is None:
        return None
    running, review, board = host.reviewer.running, host.reviewer.review, host.board
    summary = "Reviewing, from the end backwards." if running else "The review was stopped."
    if not review.first:
        summary = " ".join(commentary.summary(board, review))
    if host.reviewer.network:
        summary += f" The judge is {verbatim(agent_name(host.reviewer.network))}."
    return {
        "running": running,
        "done": len(review.steps),
        "total": len(review.record.moves) + 1,
        "graph": commentary.graph(board, review, WIDTH, host.referee.shown).reworded(said).markup(),
        "span": [commentary.LEFT / WIDTH, 1 - commentary.RIGHT / WIDTH],
        "summary": summary,
        "mistakes": commentary.turning_points(board, review),
    }


def _companion(host: Host, side: int, marks: Marks) -> dict[str, Any] | None:
    """The controls and picture of the player of `side`. One that has both sides is shown once."""
    seats = host.referee.seats
    if not isinstance(seat := seats[side], Companion) or (side == 1 and seat is seats[0]):
        return None
    # It has no reasons to give for another program's move.
    is_own = marks.last is not None and seats[marks.before.player()] in (seat, None)
    scene = seat.picture(marks.before, marks.last if is_own else None)
    return {
        "whose": "Both sides" if seats[0] is seats[1] else host.board.sides[side],
        "controls": seat.controls(),
        "picture": scene.reworded(said).markup() if scene else "",
    }


def _dice(host: Host) -> dict[str, Any] | None:
    referee, board = host.referee, host.board
    rolls = [turn for turn in referee.turns if turn.is_roll]
    if not (rolls or board.has_dice):
        return None
    at = referee.roll_turn()
    # The faces of the last roll stay on show, so that the buttons keep their places.
    faces = {}
    if rolls:
        state = (referee.turns[at] if at is not None else rolls[-1]).state
        faces = {int(face): move_name(state, face) for face in state.legal_moves()}
    first = board.mover(referee.turns[0].state)
    return {
        "arranging": referee.arranging,
        "first": "" if first is None else board.sides[first],
        "byHand": referee.dice_by_hand,
        "faces": [[face, name] for face, name in faces.items()],
        "due": at is not None,
        "canTakeBack": referee.last_roll() is not None,
    }


def _running(host: Host) -> int | None:
    if host.thinker.question and not host.thinker.question.is_hint:
        return int(host.thinker.question.turn.state.player())
    return host.referee.running()


def _status(host: Host) -> str:
    referee, sides = host.referee, host.board.sides
    state, earlier = _shown(referee).state, _decisions(referee)
    if referee.reviewing:
        return (
            f"Looking back: after move {len(earlier)}." if earlier else "Looking back: the start."
        )
    if state.is_over():
        return host.board.result(state)
    if verdict := _verdict(referee):
        winner = sides[verdict.score < 0.5]
        return "Drawn off the board." if verdict.score == 0.5 else f"{winner} wins off the board."
    if referee.loaded and not (host.thinker.question or referee.is_persons(referee.now)):
        return "Unfinished. Play on continues it."
    if referee.arranging:
        return "Arrange your pieces, then Start."
    if (side := host.board.mover(state)) is None:
        return "Roll, and enter the outcome."
    mover = sides[side]
    if referee.awaits_roll:
        return f"Roll for {mover}, and enter the face."
    if host.thinker.question and host.thinker.is_preparing:
        return f"{getattr(host.thinker.question.agent, 'preparation', 'Getting ready')}…"
    if host.thinker.question:
        return "Looking for a hint…" if host.thinker.question.is_hint else f"{mover} is thinking…"
    if not referee.is_persons(referee.now):
        return f"Paused. {mover} to move."
    before = reversed(referee.turns[: referee.shown])
    rolled = ", ".join(reversed([turn.name for turn in takewhile(lambda t: t.is_roll, before)]))
    rolled = verbatim(rolled)
    if rolled and host.board.rolls_each_turn:
        return f"{mover} rolled {rolled} and is to move."
    if rolled:
        return f"Rolled {rolled}. {mover} to move."
    if not earlier:
        return f"{mover} to move."
    last = earlier[-1]
    return f"{sides[last.state.player()]} played {verbatim(last.name)}. {mover} to move."


def _legend(host: Host, marks: Marks) -> str:
    if host.referee.arranging:
        return "Drag one piece onto another, or tap the two, to swap them."
    review = _review_here(host)
    if review and (words := commentary.about_position(host.board, review, host.referee.shown)):
        return words
    if marks.judged is None:
        if verdict := _verdict(host.referee):
            return f"The reason: {verbatim(looked_up(verdict.reason or 'none is given'))}."
        return ""
    side = host.board.sides[marks.judged.player()]
    # A move that has a button has no square on which to write its estimate.
    undrawn = [move for move in host.board.buttons(marks.judged) if move in marks.estimates]
    listed = _spoken(marks._replace(estimates={move: marks.estimates[move] for move in undrawn}))
    if marks.best is not None:
        hint = f"Hint: {verbatim(move_name(marks.judged, marks.best))}."
        if listed:
            return f"{hint} The numbers are {side}'s chances after each move: {verbatim(listed)}."
        return f"{hint} The numbers are {side}'s chances after each move."
    if listed:
        return (
            f"The numbers are the chances that {side} saw in each of its moves: {verbatim(listed)}."
        )
    if marks.estimates:
        return f"The numbers are the chances that {side} saw in each of its moves."
    return ""


def _rated(marks: Marks) -> list[tuple[int, str, bool]]:
    """For the buttons: each move that has an estimate, with it, and whether it is the best."""
    scores = marks.estimates.items()
    return [(int(move), f"{score:.0%}", bool(move == marks.best)) for move, score in scores]


def _spoken(marks: Marks) -> str:
    """The best few estimates in words, for a screen reader."""
    best = sorted(marks.estimates.items(), key=lambda item: -item[1])[:9]
    return ", ".join(f"{move_name(marks.judged, move)} {value:.0%}" for move, value in best)


def _outlook(host: Host) -> dict[str, Any]:
    """Player 0's chances in the opinion of the last agent to give one."""
    shown = _shown(host.referee)
    if shown.state.is_over():
        return {"share": float(shown.state.score(0)), "text": "Final score"}
    if verdict := _verdict(host.referee):
        return {"share": verdict.score, "text": "Final score"}
    if review := _review_here(host):
        share, text = commentary.outlook(host.board, review, host.referee.shown)
        return {"share": share, "text": text}
    opinions = [(turn, turn.thought) for turn in _decisions(host.referee)[-2:]]
    for turn, opinion in reversed([*opinions, (shown, host.referee.hint)]):
        if opinion and opinion.move in opinion.estimates and (host.show_estimates or turn is shown):
            side, score = turn.state.player(), float(opinion.estimates[opinion.move])
            who = "the hint" if turn is shown else host.board.sides[side]
            text = f"Chance of winning, says {who}"
            if host.board.has_draws:
                text = f"Chance of winning, says {who} (a draw is half)"
            return {"share": score if side == 0 else 1 - score, "text": text}
    return {"share": None, "text": "Chance of winning: no estimate"}


def _moves(host: Host) -> list[dict[str, Any]]:
    """The entries of the move list, each with the turn at which its result is shown."""
    turns = host.referee.turns
    moves: list[dict[str, Any]] = []
    for at, turn in enumerate(turns[:-1], 1):
        if not host.board.rolls_each_turn:
            side = None if turn.is_roll else int(turn.state.player())
            moves.append({"name": turn.name, "side": side, "at": at})
        elif not turn.is_roll:  # Here every move has one roll, and the two are listed together.
            name = f"{turns[at - 2].name}: {turn.name}" if at > 1 else turn.name
            skip = at < len(turns) - 1 and turns[at].is_roll
            moves.append({"name": name, "side": turn.state.player(), "at": at + skip})
    return moves
