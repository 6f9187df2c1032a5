import os
import signal

import pytest
from hypothesis import settings

from game.board.bases import Based

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def _centre(piece):
    assert piece.at is not None, f"{piece.name} is off the table, and has no centre"
    return piece.at


# For speed the game gives None here, unchecked. In the tests no caller gets away with that.
Based.centre = property(_centre)


@pytest.fixture(autouse=True)
def own_user_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SANDTABLE_HOME", str(tmp_path / "home"))


@pytest.fixture
def ctrl_c():
    """Presses it, even in a run that was started in the background with it ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, previous)
