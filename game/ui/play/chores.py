"""Work done ahead, a step at a time while nothing is drawn, so that no frame waits for it."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from importlib import import_module
from itertools import chain, islice

from game.ui.kit import text
from game.ui.play.card_slot import CardSlot
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Aim, Tool

SHORT_SWEEPS = (2_000, 2, 1_000_000)
"""The garbage collector's thresholds in the window: a full sweep would take several frames."""
_SWEEPS_OVERDUE = 20
_TOKEN_SIZES = (8, 24)
"""A distant token and a near one, from whose models a zoom scales the others."""
_CLOSE_TOKEN = 56
"""One a side is enough, since they share a disc. One of each would take 10 MB."""
_SLOW_TO_IMPORT = ("icepool", "game.tiled.painter", "PIL.PngImagePlugin", "PIL.JpegImagePlugin")
"""The first frame does without these, and a later one should not wait for them."""


class Chores:
    def __init__(self, stage: Stage, card: CardSlot) -> None:
        self.stage = stage
        self._once = _once_a_game(stage, card)
        self._for_the_tool: Iterator[None] = iter(())
        self._in_hand: tuple[object, ...] = ()
        self._for_the_view: Iterator[None] = iter(())
        self._shown: tuple[object, ...] = ()

    def step(self, tool: Tool | None) -> bool:
        """False if there was nothing left to do."""
        stage = self.stage
        if (now := (tool, *tool.desk.selected) if tool else ()) != self._in_hand:
            self._in_hand = now
            self._for_the_tool = _once_a_selection(stage, tool) if tool else iter(())
        if (shown := (stage.view, stage.camera.origin, stage.camera.zoom)) != self._shown:
            self._shown, self._for_the_view = shown, stage.scene.work_ahead()
        steps = chain(self._once, self._for_the_tool, self._for_the_view)
        return any(True for _ in islice(steps, 1))

    def close(self) -> None:
        """Let go of the scene's pictures, which unfinished work would hold."""
        self._once = self._for_the_tool = self._for_the_view = iter(())


def _once_a_game(stage: Stage, card: CardSlot) -> Iterator[None]:
    # What is loaded by now is swept this once, and then set aside from the collector.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*SHORT_SWEEPS)
    _give_back_memory()
    yield
    for module in _SLOW_TO_IMPORT:
        import_module(module)
        yield
    yield from text.measure_ahead()
    for key in list(stage.view.pieces):
        card.rehearse(key)
        if piece := stage.view.pieces.get(key):
            for radius in _TOKEN_SIZES:
                stage.scene.portrait(piece, radius)
        yield
    for piece in {it.seat: it for it in stage.view.pieces.values()}.values():
        stage.scene.portrait(piece, _CLOSE_TOKEN)
        yield


def _give_back_memory() -> None:
    """Left to itself, glibc keeps the room that the last game's pictures took."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def _once_a_selection(stage: Stage, tool: Tool) -> Iterator[None]:
    """Aim a copy of the tool at each piece in view, so that the odds against it are cached."""
    if gc.get_count()[2] > _SWEEPS_OVERDUE:
        gc.collect()
        yield
    camera = stage.camera
    for key in list(stage.view.pieces) if len(tool.desk.selected) == 1 else ():
        if (at := stage.position(key)) and camera.viewport.collidepoint(camera.to_pixels(at)):
            copy(tool).aim(Aim(at, key))
            yield
