import json
from pathlib import Path

import pytest

from mcsim import agent
from mcsim.gomoku.weights import Weights


def test_weights_survive_a_file_and_make_an_agent(tmp_path):
    weights = Weights.of({"my_fours": 1 / 3, "centre": -2}, squash=True, games=7)
    weights.save(tmp_path / "mine.json")
    assert Weights.load(tmp_path / "mine.json") == weights
    player = agent(f"linear:weights={tmp_path / 'mine.json'}")
    assert player.learned == weights and agent(player.label) == player
    assert agent("linear").learned == Weights.shipped() != Weights.zero()


def test_the_sample_of_version_1_opens_however_it_was_retyped():
    text = (Path(__file__).parents[1] / "samples" / "gomoku-weights-v1.json").read_text("utf-8")
    stored = Weights.of({"my_fours": 1.5, "their_open_threes": -0.25}, squash=True, games=40)
    assert Weights.from_text(text) == stored
    assert Weights.from_text(text.upper().replace("TRUE", "true").replace("40", "40.0")) == stored


def test_a_file_is_read_by_name_and_not_by_order():
    content = json.loads(Weights.shipped().to_text())
    assert Weights.from_text(json.dumps(content, sort_keys=True)) == Weights.shipped()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "newer mcsim"),
        ("mcsim-gomoku-weights", "mcsim-games", "not a file of weights"),
        ('"centre"', '"center"', "unknown feature 'center'"),
        ('"centre": 0.0,', "", "no weight for centre"),
        ('"centre": 0.0', '"centre": NaN', "weight of centre must be a number"),
        ('"centre": 0.0', '"centre": "1"', "weight of centre must be a number"),
        ('"centre": 0.0', '"centre": 1e300', "weight of centre must be a number"),
        ('"squash": false', '"squash": 3', "true or false"),
        ('"games": 0', '"games": -1', "games must be a whole number"),
        ('"weights": {', '"weights": 3, "other": {', "a number for each feature"),
        ("}", "", "not valid JSON"),
        ("{", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_file_is_explained(old, new, words, tmp_path):
    (tmp_path / "bad.json").write_text(Weights.zero().to_text().replace(old, new))
    with pytest.raises(ValueError, match=f"bad.json.*{words}"):
        agent(f"linear:weights={tmp_path / 'bad.json'}")
