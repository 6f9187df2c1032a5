"""Square tiles of a large picture, scaled to the zoom as they come into view."""

from collections import OrderedDict
from collections.abc import Callable, Iterable

import pygame
from pygame import Rect, Surface

from game.ui.board.allowance import Allowance
from game.ui.board.areas import Cell, cells
from game.ui.board.glaze import Glaze
from game.ui.board.pen import Pen
from game.ui.board.stretch import blit_stretched
from game.ui.kit.art import blank_like

_KEPT_BYTES = 16_000_000


class ScaledTiles:
    """Just after a zoom only a few tiles a frame are scaled smoothly, and the rest roughly."""

    def __init__(self, inches: int) -> None:
        self.inches = inches
        self._side = 0
        self._smooth: OrderedDict[Cell, Surface] = OrderedDict()
        self._larger: dict[Cell, Surface] = {}
        """Tiles of a closer zoom, which are quicker to shrink than their sources."""
        self._glaze = Glaze()

    def draw(self, pen: Pen, seen: Rect, source: Callable[[Cell], Surface]) -> None:
        """`seen` is the part of the picture in view, in pixels at this zoom."""
        side = self.inches * pen.camera.zoom
        if side != self._side:
            self._larger = self._larger | self._smooth if side < self._side else {}
            self._side, self._smooth = side, OrderedDict()
        wanted = {it: self._tile(it, source, pen.allowance) for it in cells(seen, side)}
        if pen.camera.is_rough:
            self._lay(pen, wanted)
            for region in pen.glazes:
                region.draw(pen.canvas.surface, pen.allowance)
        else:
            self._larger = {}
            self._lay(pen, self._glaze.over(wanted, pen.glazes, pen.camera.zoom))
        while len(self._smooth) > max(2 * len(wanted), _KEPT_BYTES // (4 * side * side)):
            self._smooth.popitem(last=False)

    def replace(self, cell: Cell, source: Surface) -> None:
        self._smooth[cell] = _scaled(source, self._side)

    def forget(self, stale: Iterable[Cell]) -> None:
        for cell in stale:
            for tiles in (self._smooth, self._larger):
                tiles.pop(cell, None)

    def _lay(self, pen: Pen, tiles: dict[Cell, Surface]) -> None:
        side, (left, top) = self._side, pen.camera.origin
        for (x, y), tile in tiles.items():
            area = Rect(left + x * side, top + y * side, side, side)
            blit_stretched(pen.canvas.surface, tile, area)

    def _tile(self, cell: Cell, source: Callable[[Cell], Surface], allowance: Allowance) -> Surface:
        """The smooth one; or, with no time to make it, one to be stretched."""
        if cell in self._smooth:
            self._smooth.move_to_end(cell)
        elif allowance.has_time():
            tile = source(cell)
            self._smooth[cell] = tile if tile.width == self._side else _scaled(tile, self._side)
        return self._smooth.get(cell) or self._larger.get(cell) or source(cell)


def _scaled(tile: Surface, side: int) -> Surface:
    return pygame.transform.smoothscale(tile, (side, side), blank_like(tile, (side, side)))
