"""Tiles baked from a map's fine pictures, for a close view in a large window."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pygame import Surface

from game.engine.records import TerrainId
from game.engine.terrain import Terrain
from game.tiled.pictures import MapPictures
from game.ui.board.areas import Cell
from game.ui.board.bakery import Bakery
from game.ui.board.pen import Pen

LARGE_WINDOW = 1.5
"""The least scale of a window that is worth the fine pictures' memory: 2400 by 1350."""
_SOFT = 1.15
"""Enlarged by more than this, the map's own pictures look soft."""
_TILES_KEPT = 24
"""Besides those in view."""


def wants_close_up(pen: Pen, pixels_per_inch: int) -> bool:
    return pen.canvas.scale >= LARGE_WINDOW and pen.camera.zoom > _SOFT * pixels_per_inch


class CloseUp:
    def __init__(self, map_path: Path) -> None:
        self.tiles: dict[Cell, Surface] = {}
        self._bakery = Bakery(MapPictures(map_path, fine=True))

    def bake(
        self, wanted: Sequence[Cell], terrain: Mapping[TerrainId, Terrain], light: Surface | None
    ) -> Iterator[Cell]:
        """Each of these tiles that is missing, in turn."""
        self._bakery.follow(terrain)
        self._bakery.light = light
        for cell in wanted:
            if cell not in self.tiles:
                self.tiles[cell] = self._bakery.bake(cell)
                yield cell
        for cell in [it for it in self.tiles if it not in wanted][:-_TILES_KEPT]:
            del self.tiles[cell]

    def forget(self, stale: set[Cell]) -> None:
        self.tiles = {cell: it for cell, it in self.tiles.items() if cell not in stale}
