"""Sound effects. With no sound device the game is silent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

from game.resources import ASSETS


class Sounds:
    """Opens the sound device when the first sound is played."""

    def __init__(self, volume: int = 0) -> None:
        self.volume = volume
        self._loaded: dict[str, pygame.mixer.Sound] | None = None

    def play(self, name: str) -> None:
        if not (name and self.volume):
            return
        if self._loaded is None:
            self._loaded = _load()
        if sound := self._loaded.get(name):
            sound.set_volume(self.volume / 100)
            sound.stop()
            sound.play()


def _load() -> dict[str, pygame.mixer.Sound]:
    with suppress(pygame.error), hushed():
        pygame.mixer.init()
        return {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
    return {}


@contextmanager
def hushed() -> Iterator[None]:
    """Drop what C libraries write to standard error: ALSA complains where there is no card."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
