"""Runs a game for the play panel: takes its commands, and makes every change under one lock."""

import copy
import itertools
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from mcsim.arena.games import as_arranged
from mcsim.core import registry
from mcsim.core.files import FilePath
from mcsim.core.game import Agent, Decision, Game, agent_name, dismiss
from mcsim.panel.autosave import Autosave
from mcsim.panel.board import Board
from mcsim.panel.companion import Companion
from mcsim.panel.library import Library, not_loaded, repairs
from mcsim.panel.menu import Menu
from mcsim.panel.referee import Question, Referee
from mcsim.panel.reviewer import Reviewer
from mcsim.panel.thinker import Thinker
from mcsim.panel.wording import keeping, verbatim

# However fast an agent is, its move takes this long to appear, so that the eye can follow.
REPLY_SECONDS, SELF_PLAY_SECONDS = 0.3, 0.8


def in_words(error: BaseException) -> str:
    """A refusal as it was worded, and any other error with its kind and the line that raised it."""
    if isinstance(error, ValueError):
        return str(error)
    places = [f" (in {at.name}: {at.line})" for at in traceback.extract_tb(error.__traceback__)]
    return verbatim(f"{type(error).__name__}: {error}{''.join(places[-1:])}")


class Earlier(NamedTuple):
    """A game that has left the board, with all that it takes to go on with it."""

    referee: Referee
    autosave: Autosave
    chosen: list[tuple[str, str]]
    number: int


class Host:
    """One table at which games are played. `on_change` is called after anything has changed."""

    def __init__(
        self,
        game: Any,
        seats: list[Any],
        own: Mapping[str, Agent],
        seed: int | None,
        records: FilePath | bool,
    ) -> None:
        self._opening = registry.opening(game)
        self.board: Board = registry.board_for(game)
        self._openings, dice, thoughts = np.random.default_rng(seed).spawn(3)
        start = self._opening(self._openings)
        self.menu = Menu(self.board.offers(start), own, self.board.companion_for)
        agents = [self.menu.put(side, player) for side, player in enumerate(seats)]
        start = self._set_up(start, agents)
        self.referee = Referee(start, agents, dice, arranging=self._to_arrange(start, agents))
        self.held: int | None = None
        folder = self.board.records_folder if records is True else records or None
        self.autosave = Autosave(self.board, folder)
        self.lock = threading.RLock()
        self.on_change: Callable[[], None] = lambda: None
        self.notice = ""
        self.show_estimates = True
        self.about_file = False  # Whether the notice answers Load, and so stands beside it.
        self.library: Library | None = None
        self._numbers = itertools.count()
        self.number = next(self._numbers)  # Of the game on the board. Undo does not change it.
        self.earlier: deque[Earlier] = deque()  # The one that Previous game brings back is last.
        self.reseated: set[int] = set()  # The sides whose menu has been used since a load.
        self.agent_moves = 0
        self.reviewer: Reviewer | None = None
        self.thinker = Thinker(self.lock, thoughts, self._answered, self._failed, self._carry_on)

    def command(self, name: str, **details: Any) -> None:
        """Do what a control asks. A ValueError is a refusal: it becomes the notice.

        Any other error is a bug, in the game or here. It is shown too, and then raised.
        """
        with self.lock:
            held, self.held = self.held, None
            if not (self.about_file and name in ("show", "step", "hint", "seat", "reconnected")):
                self.notice, self.about_file = "", name in ("load", "import", "open")
            if name == "click":
                details.setdefault("held", held)
            try:
                getattr(self, f"_do_{name}")(**details)
            except Exception as error:
                self.notice, self.about_file = in_words(error), name in ("load", "import")
                if self.about_file:
                    self.notice = not_loaded(self.notice, details["file"])
                if not isinstance(error, ValueError):
                    raise
            finally:
                self._carry_on()

    def companion(self, side: int) -> Companion:
        """The player of `side`, if it has controls of its own, and otherwise a ValueError."""
        if not isinstance(seat := self.referee.seats[side], Companion):
            raise ValueError(f"That was for the player who had {self.board.sides[side]} before.")
        return seat

    def saved(self, label: str | None = None, side: int = 0) -> tuple[str, bytes]:
        """A file name and the content for the game so far, or for a control of `side`'s player."""
        with self.lock:
            if label:
                return self.companion(side).saved(label)
            if self.library and self.referee.loaded:
                return self.library.saved()
            return self.autosave.file(self.referee.record())

    def close(self) -> None:
        """Pause the game, call off any thinking, and end any outside program."""
        with self.lock:
            self._do_stop_review()
            self.referee.pause(True)
            self.referee.drop_hint()
            self._carry_on()
        for seat in self.referee.seats:
            dismiss(seat)

    def _do_start(self) -> None:
        """Nothing but what follows every command: an agent that has the move begins to think."""

    def _do_reconnected(self, seconds: float) -> None:
        self.referee.refund(seconds)

    def _do_click(self, square: int, seen: int, held: int | None, finger: bool = False) -> None:
        self._require_seen(seen)
        if self.referee.arranging:
            self._arrange(square, held)
            return
        self.referee.require_person()
        move, self.held, self.notice = self.board.touch(
            self.referee.now.state, square, held, finger
        )
        if move is not None:
            self._do_move(move, seen)

    def _do_move(self, move: int, seen: int) -> None:
        self._require_seen(seen)
        self.referee.play(move)
        self._after_a_move()

    def _require_seen(self, seen: int) -> None:
        if seen != self.agent_moves:
            raise ValueError("The computer moved just as you clicked. Look again, then move.")

    def _after_a_move(self) -> None:
        referee = self.referee
        if referee.now.state.is_over() and None in referee.seats:
            for seat in referee.seats:
                if isinstance(seat, Companion):
                    self._tell(seat.finished(referee.record(), self.number))

    def _arrange(self, square: int, held: int | None) -> None:
        state = self.referee.now.state
        side = self.board.owner(state, square)
        mine = side is not None and self.referee.seats[side] is None
        if not mine or (held is not None and self.board.owner(state, held) != side):
            raise ValueError("Swap two of your own pieces, or press Start.")
        if held is None:
            self.held = square
        else:
            self.referee.begin(self.board.swapped(state, held, square), arranging=True)

    def _to_arrange(self, start: Game, seats: list[Agent | None]) -> bool:
        return None in seats and self.board.can_arrange(start)

    def _do_first(self) -> None:
        if self.referee.arranging:
            self.referee.begin(self.board.other_first(self.referee.now.state), arranging=True)

    def _do_ready(self) -> None:
        if self.referee.arranging:
            self.referee.begin(self.referee.now.state)
            self.referee.pause(False)

    def _do_dice(self, by_hand: bool) -> None:
        self.referee.roll_by_hand(by_hand)

    def _do_roll(self, face: int) -> None:
        self.referee.enter_roll(face)

    def _do_unroll(self) -> None:
        self.referee.take_back_roll()

    def _set_up(self, start: Game, seats: list[Agent | None]) -> Any:
        for side, agent in enumerate(seats):
            if agent is not None:
                start = as_arranged(start, self._opening, agent, side, self._openings)
        return start

    def _do_new(self) -> None:
        start = self._set_up(self._opening(self._openings), self.referee.seats)
        if (rules := self.board.rules(start)) != self.board.rules(self.referee.now.state):
            self.notice = f"Back to this board's own game: {rules}."
        with self._keeping_the_game():
            self.referee.begin(start, arranging=self._to_arrange(start, self.referee.seats))
        self.referee.pause(False)
        self.library, self.number = None, next(self._numbers)
        self.autosave.new_game(self.referee)

    def _do_previous(self) -> None:
        if not self.earlier:
            raise ValueError("There is no other game.")
        game, leaving = self.earlier.pop(), self._as_earlier()
        if leaving:
            self.earlier.appendleft(leaving)  # So pressing again and again goes through them all.
        self.referee, self.autosave, self.menu.chosen, self.number = game
        self.referee.resume()

    def _as_earlier(self) -> Earlier | None:
        """A copy of the game, unless nobody has moved yet or it is just as it came from a file."""
        if self.referee.loaded or all(turn.is_roll for turn in self.referee.turns[:-1]):
            return None
        chosen = list(self.menu.chosen)
        return Earlier(self.referee.copy(), copy.copy(self.autosave), chosen, self.number)

    @contextmanager
    def _keeping_the_game(self) -> Iterator[None]:
        """Keep the game that this block replaces, if the block succeeds."""
        leaving = self._as_earlier()
        yield
        if leaving:
            self.earlier.append(leaving)
            self.notice = f"{self.notice} Previous game brings back the one you left.".strip()

    def _do_undo(self) -> None:
        self.referee.undo()

    def _do_hint(self) -> None:
        self.referee.ask_hint(registry.agent("expert"))

    def _do_review(self) -> None:
        self._do_stop_review()
        self.referee.drop_hint()
        if not self.referee.is_persons(self.referee.now):
            self.referee.pause(True)  # The computer's next move would end the review.
        self.reviewer = Reviewer(self.referee.record(), self.referee.seats, self._reviewed)

    def _do_stop_review(self) -> None:
        if self.reviewer:
            self.reviewer.stop()

    def _reviewed(self, error: Exception | None) -> None:
        with self.lock:
            if error:
                self._tell(f"The review could not go on. {in_words(error)}")
            self.on_change()

    def _do_pause(self, paused: bool) -> None:
        self.referee.pause(paused)
        if not paused:
            self.referee.show(len(self.referee.turns))

    def _do_show(self, at: int) -> None:
        self.referee.show(at)

    def _do_step(self, by: int) -> None:
        turns, at = self.referee.turns, self.referee.shown + by
        while 0 <= at < len(turns) - 1 and turns[at].is_roll:
            at += by
        if at >= 0:
            self.referee.show(at)

    def _do_branch(self) -> None:
        if self.referee.reviewing:
            with self._keeping_the_game():
                self.referee.rewind(self.referee.shown)
            self.autosave.new_game(self.referee)  # The game that is kept has the old file.

    def _do_seat(self, side: int, kind: str, strength: str | None = None) -> None:
        self.referee.seat(side, self.menu.choose(side, kind, strength))
        self.reseated.add(side)

    def _do_estimates(self, shown: bool) -> None:
        self.show_estimates = shown

    def _do_load(self, file: str, data: bytes) -> None:
        with repairs(file) as repaired:
            self.library = library = Library(self.board, file, data)
            self._do_open(1)
        left_out = [f"Records of other games were left out: {library.others}."]
        said = [f"Loaded {verbatim(file)}.", self.notice, *(left_out if library.others else [])]
        self.notice = " ".join(filter(None, [*said, *repaired]))

    def _do_open(self, number: int) -> None:
        if self.library is None:
            raise ValueError("No file is loaded.")
        record = self.library.open(number)
        self.notice = self.library.remarks(
            [self.menu.label(title) for title, _ in self.menu.chosen]
        )
        with self._keeping_the_game():
            self.referee.load(record)
        self.autosave.new_game(self.referee)
        self.reseated, self.number = set(), next(self._numbers)

    def _do_press(self, side: int, label: str) -> None:
        self.notice = self.companion(side).press(label)

    def _do_import(self, side: int, label: str, file: str, data: bytes) -> None:
        with repairs(file) as repaired:
            notice = keeping(self.companion(side).load(label, file, data), file)
        self.notice = " ".join([notice, *repaired])

    def _tell(self, notice: str) -> None:
        """Show `notice` about the game, unless it is empty."""
        if notice:
            self.notice, self.about_file = notice, False

    def _carry_on(self) -> None:
        """Have the right agent thinking, and no other; then report."""
        self._tell(self.autosave.note(self.referee))
        if self.reviewer and not self.reviewer.is_about(self.referee.record()):
            self.reviewer.stop()
            self.reviewer = None
        question = self.referee.question()
        if question != self.thinker.question:
            if question and hasattr(question.agent, "follow"):
                question.agent.follow(self.referee.record())  # An engine needs the order of play.
            pace = REPLY_SECONDS if None in self.referee.seats else SELF_PLAY_SECONDS
            self.thinker.ask(question, 0 if question and question.is_hint else pace)
        self.on_change()

    def _answered(self, question: Question, decision: Decision, seconds: float) -> None:
        self.referee.answer(question, decision, seconds)
        if not self.about_file:
            self.notice = ""
        if not question.is_hint:
            self.agent_moves += 1
            self._after_a_move()
        self._carry_on()

    def _failed(self, question: Question, error: BaseException) -> None:
        self.referee.give_up(question)
        self._tell(f"{verbatim(agent_name(question.agent))} could not move. {in_words(error)}")
        self._carry_on()
