import pytest


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """The window draws a fresh seed for each game that it starts."""
    monkeypatch.setattr("secrets.randbits", lambda _: 3)
