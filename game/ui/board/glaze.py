"""Regions painted into copies of the ground's tiles, so that a frame need not blend them again."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.ui.board.areas import Cell
from game.ui.board.overlay import Overlay
from game.ui.kit.art import blank_like


class Glaze:
    """Keeps only the tiles of the last frame."""

    def __init__(self) -> None:
        self._regions: Sequence[Overlay] = ()
        self._tiles: dict[Cell, tuple[Surface, Surface]] = {}
        """Each as it was given, and as it is shown."""

    def over(
        self, tiles: dict[Cell, Surface], regions: Sequence[Overlay], zoom: int
    ) -> dict[Cell, Surface]:
        """The tiles, which are of that zoom, with the regions on them."""
        kept = self._tiles if regions == self._regions else {}
        self._regions, self._tiles = regions, {}
        for cell, tile in tiles.items():
            known = cell in kept and kept[cell][0] is tile
            self._tiles[cell] = kept[cell] if known else (tile, self._painted(cell, tile, zoom))
        return {cell: shown for cell, (_, shown) in self._tiles.items()}

    def _painted(self, cell: Cell, tile: Surface, zoom: int) -> Surface:
        area = Rect(cell[0] * tile.width, cell[1] * tile.height, *tile.size)
        if not (pieces := [it for region in self._regions for it in region.within(area, zoom)]):
            return tile
        copy = blank_like(tile, tile.size)
        copy.fblits([(tile, (0, 0)), *pieces])
        return copy
