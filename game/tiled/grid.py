"""Where a map's cells lie, in pixels: square cells, or hexes in any of Tiled's four layouts."""

from collections.abc import Iterable
from itertools import product
from math import dist
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.engine.errors import BadInput
from game.engine.records import Point
from game.tiled.files import whole

Cell: TypeAlias = tuple[int, int]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def within(self, other: "Box") -> "Box | None":
        """The part of it that lies in the other, if any does."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None


class Grid(Struct, frozen=True):
    cell: tuple[int, int]
    """A cell's width and height."""
    step: tuple[int, int]
    """From one column to the next, and from one row to the next."""
    stagger_axis: str = ""
    """On a hex map, "x" if every other column is shifted and "y" if every other row is."""
    stagger_parity: int = 1
    order: str = "right-down"

    def corner(self, column: int, row: int) -> tuple[int, int]:
        """The top left of the rectangle round a cell."""
        x, y = column * self.step[0], row * self.step[1]
        if self.stagger_axis == "x" and column % 2 == self.stagger_parity:
            y += self.cell[1] // 2
        if self.stagger_axis == "y" and row % 2 == self.stagger_parity:
            x += self.cell[0] // 2
        return x, y

    def centre(self, column: int, row: int) -> Point:
        x, y = self.corner(column, row)
        return x + self.cell[0] / 2, y + self.cell[1] / 2

    def cell_at(self, point: Point) -> Cell:
        column, row = int(point[0] // self.step[0]), int(point[1] // self.step[1])
        near = product((column, column - 1, column + 1), (row, row - 1, row + 1))
        return min(near, key=lambda cell: dist(self.centre(*cell), point))

    def pixels(self, cells: Box) -> Box:
        """The rectangle that a block of cells covers."""
        width = (cells.width - 1) * self.step[0] + self.cell[0]
        height = (cells.height - 1) * self.step[1] + self.cell[1]
        if self.stagger_axis == "x" and cells.width > 1:
            height += self.cell[1] // 2
        if self.stagger_axis == "y" and cells.height > 1:
            width += self.cell[0] // 2
        return Box(cells.x * self.step[0], cells.y * self.step[1], width, height)

    def in_drawing_order(self, cells: Iterable[Cell]) -> list[Cell]:
        if self.stagger_axis:
            return sorted(cells, key=lambda cell: self.corner(*cell)[::-1])
        across = -1 if self.order.startswith("left") else 1
        down = -1 if self.order.endswith("up") else 1
        return sorted(cells, key=lambda cell: (cell[1] * down, cell[0] * across))


def read_grid(root: Element) -> Grid:
    orientation = root.get("orientation", "orthogonal")
    if orientation == "hexagonal":
        return _hexes(root)
    if orientation != "orthogonal":
        name = "isometric (staggered)" if orientation == "staggered" else orientation
        raise BadInput(
            f"{name} maps are not supported; in Tiled's Map Properties, "
            "set Orientation to Orthogonal or Hexagonal"
        )
    cell = whole(root, "tilewidth", least=1), whole(root, "tileheight", least=1)
    return Grid(cell, cell, order=root.get("renderorder", "right-down"))


def _hexes(root: Element) -> Grid:
    """Odd sizes are rounded as Tiled has done since 1.10.1."""
    width, height = whole(root, "tilewidth", least=2), whole(root, "tileheight", least=2)
    side = whole(root, "hexsidelength")
    parity = 0 if root.get("staggerindex") == "even" else 1
    if root.get("staggeraxis") == "x":
        slope, height = (width - side) // 2, height & ~1
        return Grid((side + 2 * slope, height), (side + slope, height), "x", parity)
    slope, width = (height - side) // 2, width & ~1
    return Grid((width, side + 2 * slope), (width, side + slope), "y", parity)
