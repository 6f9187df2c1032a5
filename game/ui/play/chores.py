"""Work done ahead, a step at a time while nothing is drawn, so that no frame waits for it."""

import gc
from collections.abc import Generator, Iterator
from copy import copy
from importlib import import_module
from itertools import chain, islice

from game.ui.play.card_slot import CardSlot
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Aim, Tool

SHORT_SWEEPS = (2_000, 2, 1_000_000)
"""The garbage collector's thresholds in the window: a full sweep would take several frames."""
_SWEEPS_OVERDUE = 20


class Chores:
    def __init__(self, stage: Stage, card: CardSlot) -> None:
        self.stage = stage
        self._once = _once_a_game(stage, card)
        self._for_the_tool: Iterator[None] = iter(())
        self._in_hand: tuple[object, ...] = ()

    def step(self, tool: Tool | None) -> bool:
        """False if there was nothing left to do."""
        if (now := (tool, *tool.desk.selected) if tool else ()) != self._in_hand:
            self._in_hand = now
            self._for_the_tool = _once_a_selection(self.stage, tool) if tool else iter(())
        steps = chain(self._once, self._for_the_tool)
        return any(True for _ in islice(steps, 1))

    def close(self) -> None:
        self._once.close()


def _once_a_game(stage: Stage, card: CardSlot) -> Generator[None, None, None]:
    # What is loaded by now is swept this once, and then set aside from the collector.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*SHORT_SWEEPS)
    yield
    import_module("icepool")
    yield
    for key in list(stage.view.pieces):
        card.rehearse(key)
        yield
    yield from stage.scene.work_ahead()


def _once_a_selection(stage: Stage, tool: Tool) -> Iterator[None]:
    """Aim a copy of the tool at each piece in view, so that the odds against it are cached."""
    if gc.get_count()[2] > _SWEEPS_OVERDUE:
        gc.collect()
        yield
    camera = stage.camera
    for key in list(stage.view.pieces) if tool.desk.selected else ():
        if (at := stage.position(key)) and camera.viewport.collidepoint(camera.to_pixels(at)):
            copy(tool).aim(Aim(at, key))
            yield
