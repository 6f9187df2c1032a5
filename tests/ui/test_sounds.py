import wave

import numpy as np
import pytest

from game.lessons import library
from game.resources import ASSETS
from game.ui.screens.learn import open_lesson
from tests.ui.window import Window

FILES = {path.stem: path for path in (ASSETS / "sounds").glob("*.wav")}


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_sound_is_short_and_quiet_and_does_not_pop(name):
    with wave.open(str(FILES[name])) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        assert len(samples) / file.getframerate() < 1.1
    assert 0.1 < abs(samples).max() <= 0.5
    assert samples[0] == samples[-1] == 0


@pytest.mark.parametrize(
    ("lesson", "sounds"),
    [
        ("trapped-chest", {"step", "dice", "blast"}),
        ("close-combat", {"blow"}),
        ("alkemy-shooting", {"shot"}),
        ("hawks-weapons", {"laser"}),
    ],
)
def test_play_makes_its_sounds(lesson, sounds):
    window, heard = Window(), set()
    window.shell.sounds.play = heard.add
    open_lesson(window.shell, library.files()[lesson])
    while not window.send(seconds=0.1).screen.at_the_end:
        pass
    assert sounds <= heard - {""} <= FILES.keys()
