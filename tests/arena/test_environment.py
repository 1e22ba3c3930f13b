import copy
import pickle
import re
import sys
from pathlib import Path

import pytest

from mcsim import CHANCE, Einstein, Gomoku, TicTacToe, env
from mcsim.core.registry import GAMES
from tests.games import Pig, Pile, Race
from tests.panel.own_games import Flip

zoo = pytest.importorskip("pettingzoo.test", reason="install requirements-dev.txt for mcsim[rl]")


def game_id(game):
    return game if isinstance(game, str) else type(game).__name__


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # As at any game's end.
@pytest.mark.filterwarnings("error::UserWarning:pettingzoo.utils")
@pytest.mark.parametrize("game", [*GAMES, Gomoku.start(6), Pile(9), Race(), Flip()], ids=game_id)
def test_pettingzoos_own_tests_pass(game):
    zoo.api_test(env(game))
    zoo.seed_test(lambda: env(game))


def first_legal_game(game, seed):
    """The positions that the agents met, and their last rewards."""
    game.reset(seed=seed)
    positions, rewards = [], {}
    for name in game.agent_iter():
        seen, rewards[name], over, _, _ = game.last()
        positions.append(game.position)
        if not over:
            assert name == f"player_{game.position.player()}"
            assert list(seen["action_mask"].nonzero()[0]) == game.position.legal_moves()
        game.step(None if over else seen["action_mask"].argmax())
    return positions, rewards


def test_the_dice_follow_the_seed_and_the_winner_gets_the_reward():
    game = env("einstein")
    positions, rewards = first_legal_game(game, 1)
    assert all(state.player() != CHANCE for state in positions)
    winner = positions[-1].winner
    assert rewards == {f"player_{winner}": 1, f"player_{1 - winner}": -1}
    assert first_legal_game(game, None)[0] != positions == first_legal_game(game, 1)[0]
    assert first_legal_game(env(TicTacToe.from_text("XOX/XOO/OX.")), 1)[1] == {
        "player_0": 0,
        "player_1": 0,
    }


def test_faces_are_not_actions():
    assert env(Pig()).action_space("player_0").n == 2


@pytest.mark.parametrize("action", [4, 9, -1, None, 1.5, "b2"])
def test_a_bad_action_changes_nothing(action):
    game = env("tictactoe", render_mode="ansi")
    game.reset()
    game.step(4)
    with pytest.raises(ValueError, match="action"):
        game.step(action)
    assert game.agent_selection == "player_1"
    assert game.render() == TicTacToe.from_text(".../.X./...").diagram()
    assert not game.observe("player_0")["action_mask"].any()


def test_a_copy_goes_its_own_way():
    game = env(Pile(9))
    game.reset()
    for other in [copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        other.step(2)
        assert (other.position.left, game.position.left) == (7, 9)


def test_mistakes_are_explained(monkeypatch):
    for game, words in [("go", "unknown game"), (Einstein, "is a class"), (Pile(0), "is over")]:
        with pytest.raises(ValueError, match=words):
            env(game)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match="pip install pettingzoo"):
        env("tictactoe")


def test_the_code_on_the_page_runs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "training-data.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert sorted(capsys.readouterr().out.split()) == ["-1.0", "1.0", "player_0", "player_1"]


@pytest.mark.parametrize(
    ("actions", "ending"),
    [
        ([0, 3, 1, 4, 2], [("player_1", -1), ("player_0", 1)]),
        ([0, 3, 1, 4, 8, 5], [("player_0", -1), ("player_1", 1)]),
        ([0, 1, 2, 4, 3, 5, 7, 6, 8], [("player_1", 0), ("player_0", 0)]),
    ],
)
def test_after_the_last_move_the_other_agent_comes_next_as_in_pettingzoos_games(actions, ending):
    game, heard = env("tictactoe"), []
    game.reset()
    for action in actions:
        game.step(action)
    for name in game.agent_iter():
        heard.append((name, game.last()[1]))
        game.step(None)
    assert heard == ending
