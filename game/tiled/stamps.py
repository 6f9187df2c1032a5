"""Where Tiled puts a tile's picture, given the flags in the top four bits of its gid."""

from game.engine.records import Point
from game.tiled.grid import Grid
from game.tiled.model import Stamp, Tile, turned

_MIRRORED, _UPSIDE_DOWN, _DIAGONAL, _HEX_120 = (1 << bit for bit in (31, 30, 29, 28))
TILE_BITS = _HEX_120 - 1


def cell_stamp(tile: Tile, gid: int, grid: Grid) -> Stamp:
    """Measured from the top left of the cell, on whose bottom left the tile stands."""
    size = grid.cell if tile.fills_cell else tile.cutting.size
    return _stamp(tile, gid, (0, grid.cell[1] - size[1]), size, bool(grid.stagger_axis))


def object_stamp(tile: Tile, gid: int, origin: Point, size: Point, angle: float) -> Stamp:
    corner = -tile.anchor[0] * size[0], -tile.anchor[1] * size[1]
    stamp = _stamp(tile, gid, corner, size, hexagonal=False)
    return Stamp(tile, turned(stamp.centre, angle, origin), stamp.size, stamp.angle + angle)


def moved(stamp: Stamp, x: float, y: float) -> Stamp:
    return Stamp(stamp.tile, (stamp.centre[0] + x, stamp.centre[1] + y), stamp.size, stamp.angle)


def _stamp(tile: Tile, gid: int, corner: Point, size: Point, hexagonal: bool) -> Stamp:
    width, height = tile.cutting.size
    scale_x, scale_y = size[0] / width, size[1] / height
    if tile.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    x = corner[0] + size[0] / 2 + tile.offset[0] * scale_x
    y = corner[1] + size[1] / 2 + tile.offset[1] * scale_y
    mirrored, upside_down, angle = bool(gid & _MIRRORED), bool(gid & _UPSIDE_DOWN), 0
    if hexagonal:
        angle = 60 * bool(gid & _DIAGONAL) + 120 * bool(gid & _HEX_120)
    elif gid & _DIAGONAL:
        mirrored, upside_down, angle = upside_down, not mirrored, 90
        # With its sides swapped, the picture keeps its bottom left corner.
        shift = (size[1] - size[0]) / 2
        x, y = x + shift, y + shift
    across, down = -1 if mirrored else 1, -1 if upside_down else 1
    return Stamp(tile, (x, y), (width * scale_x * across, height * scale_y * down), angle)
