import numpy as np
import pytest

from mcsim.arena import entrant


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(autouse=True)
def no_pacing(monkeypatch):
    """A panel's agents answer at once, without the pause that lets an eye follow."""
    monkeypatch.setattr("mcsim.panel.host.REPLY_SECONDS", 0)
    monkeypatch.setattr("mcsim.panel.host.SELF_PLAY_SECONDS", 0)


@pytest.fixture
def started(monkeypatch):
    """The ids of the processes that entries have been started in."""
    ids = []

    class Noted(entrant.Child):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            ids.append(self._process.pid)

    monkeypatch.setattr(entrant, "Child", Noted)
    return ids
