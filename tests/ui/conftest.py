import pytest

from mcsim.ui import host


@pytest.fixture(autouse=True)
def no_pacing(monkeypatch):
    monkeypatch.setattr(host, "REPLY_SECONDS", 0)
    monkeypatch.setattr(host, "SELF_PLAY_SECONDS", 0)
