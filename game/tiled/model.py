"""A Tiled map as plain data, in pixels, with its templates, groups and classes worked out."""

from collections.abc import Iterator
from math import cos, radians, sin
from pathlib import Path
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from game.engine.records import Point
from game.tiled.files import Version
from game.tiled.grid import Box, Cell, Grid
from game.tiled.properties import Properties

ZONE_CLASSES = ("centre", "deployment", "edge", "lamp", "room")
"""The classes that mark a place. An object of any other class is terrain."""

Rgba: TypeAlias = tuple[float, float, float, float]
"""Each from 0 to 1."""
WHITE: Rgba = (1.0, 1.0, 1.0, 1.0)


def turned(point: Point, degrees: float, origin: Point = (0.0, 0.0)) -> Point:
    """An offset from `origin`, turned clockwise on the screen, as a position."""
    x, y = point
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return origin[0] + x * c - y * s, origin[1] + x * s + y * c


class Cutting(NamedTuple):
    """A rectangle of a picture file."""

    path: Path
    box: Box
    colour_key: str = ""

    @property
    def size(self) -> tuple[int, int]:
        return self.box.width, self.box.height


class Tile(Struct, frozen=True, eq=False):
    art: str
    """Unique in its map: the picture file's stem, with `#<id>` if the tile is only part of it."""
    cutting: Cutting
    kind: str = ""
    properties: Properties = {}
    shapes: tuple["MapObject", ...] = ()
    """Its collision shapes, measured from its top left."""
    frames: tuple[tuple[Cutting, int], ...] = ()
    """Its animation, with each frame's milliseconds."""
    offset: Point = (0.0, 0.0)
    anchor: Point = (0.0, 1.0)
    """Where an object's position lies on it, as fractions of its width and height."""
    fills_cell: bool = False
    keeps_aspect: bool = False

    def showing(self, milliseconds: int) -> Cutting:
        if not self.frames:
            return self.cutting
        left = milliseconds % (sum(length for _, length in self.frames) or 1)
        for cutting, length in self.frames:
            left -= length
            if left < 0:
                return cutting
        return self.cutting

    @property
    def stands(self) -> bool:
        """Whether it is terrain even when painted on a tile layer."""
        return bool(self.kind and self.shapes)


class Stamp(Struct, frozen=True):
    """A tile on the map: scaled to `size` (negative where mirrored), then turned clockwise."""

    tile: Tile
    centre: Point
    size: Point
    angle: float = 0.0


class Text(Struct, frozen=True):
    words: str
    pixel_size: int
    colour: str
    wraps: bool
    align: Point
    """Across and down its box, from 0 to 1."""


class MapObject(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    kind: str
    """Its class or else its tile's, in lower case with hyphens between words."""
    shape: str
    """rectangle, ellipse, capsule, polygon, polyline, point, text or tile."""
    origin: Point
    """What it turns about, with its layer's offset added."""
    size: Point = (0.0, 0.0)
    angle: float = 0.0
    points: tuple[Point, ...] = ()
    """A polygon's or polyline's corners, from its origin and before it is turned."""
    stamp: Stamp | None = None
    text: Text | None = None
    visible: bool = True
    opacity: float = 1.0
    properties: Properties = {}

    @property
    def is_terrain(self) -> bool:
        return bool(self.kind) and self.kind not in ZONE_CLASSES

    def __str__(self) -> str:
        name = f" '{self.name}'" if self.name else ""
        return f"object{name} (id {self.id})" if self.id else f"tile{name}"


class Layer(Struct, frozen=True, kw_only=True):
    """A layer of any type. Its groups' offsets, opacity, tint and visibility are folded in."""

    name: str = ""
    offset: Point = (0.0, 0.0)
    opacity: float = 1.0
    tint: Rgba = WHITE
    parallax: Point = (1.0, 1.0)
    visible: bool = True
    properties: Properties = {}
    cells: dict[Cell, int] = {}
    """The gid of each painted cell, flags included."""
    objects: tuple[MapObject, ...] = ()
    """In file order. On a tile layer, these are the cells whose tiles stand as terrain."""
    sorted_by_y: bool = True
    picture: Cutting | None = None
    repeats: tuple[bool, bool] = (False, False)


class TiledMap(Struct, frozen=True, kw_only=True, eq=False):
    path: Path
    grid: Grid
    extent: Box
    """The table, in cells: the whole of a fixed map, or the painted part of an infinite one."""
    canvas: Box
    """The pixels that Tiled exports, which for an infinite map are whole chunks."""
    layers: tuple[Layer, ...]
    """From the bottom up."""
    tiles: dict[str, Tile]
    """Every tile of every tileset, by its art key."""
    brushes: dict[int, Stamp]
    """For each gid on a tile layer, its stamp measured from the top left of a cell."""
    properties: Properties
    background: str
    versions: dict[Path, Version]
    """Every file that was read."""
    true_colour: set[Path]
    """The pictures among them that are plain RGB or RGBA, in PNG or JPEG."""

    @property
    def table(self) -> Box:
        return self.grid.pixels(self.extent)

    def objects(self) -> Iterator[tuple[Layer, MapObject]]:
        return ((layer, it) for layer in self.layers for it in layer.objects)
