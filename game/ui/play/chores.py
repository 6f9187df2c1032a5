"""Work done ahead, a step at a time while nothing is drawn, so that no frame waits for it."""

import gc
from collections.abc import Generator
from importlib import import_module
from itertools import islice

from game.ui.play.card_slot import CardSlot
from game.ui.play.stage import Stage


class Chores:
    def __init__(self, stage: Stage, card: CardSlot) -> None:
        self._steps = _once_a_game(stage, card)

    def step(self) -> bool:
        """False if there was nothing left to do."""
        return any(True for _ in islice(self._steps, 1))

    def close(self) -> None:
        self._steps.close()


def _once_a_game(stage: Stage, card: CardSlot) -> Generator[None, None, None]:
    # Sweeping all that is loaded for garbage takes several frames, so it is done once a game.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    yield
    import_module("icepool")
    yield
    for key in list(stage.view.pieces):
        card.rehearse(key)
        yield
    yield from stage.scene.work_ahead()
