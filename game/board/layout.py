"""A Tiled map as a table: its size, its zones and the terrain that stands on it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game.engine.errors import blaming
from game.engine.records import Point, TerrainId
from game.engine.terrain import Layout, Part, Terrain
from game.tiled import limits
from game.tiled.loader import read_map
from game.tiled.model import Layer, MapObject, Stamp, TiledMap, turned
from game.tiled.outlines import extent_of, parts_of, rounded
from game.tiled.settings import pixels_per_inch, settings_of

LINE_THICKNESS = 0.1
"""In inches, for a line with no `thickness` property."""


def read_table(path: Path) -> tuple[Layout, dict[TerrainId, Terrain]]:
    """The layout, and the terrain in file order. It is read again only when a file changes."""
    tiled = read_map(path)
    with blaming(path):
        layout, terrain = _table(tiled)
    return layout, {it.id: it for it in terrain}


def in_play(layer: Layer, it: MapObject) -> bool:
    """Hidden terrain is not drawn, so it must not block. Zones count on a hidden layer too."""
    return bool(it.kind) and it.visible and (layer.visible or not it.is_terrain)


@lru_cache(maxsize=8)
def _table(tiled: TiledMap) -> tuple[Layout, tuple[Terrain, ...]]:
    surveyor = _Surveyor(tiled)
    objects = [it for layer, it in tiled.objects() if in_play(layer, it)]
    ids = _unique(it.name or it.kind for it in objects)
    surveyed = [(it, surveyor.terrain(it, id_)) for it, id_ in zip(objects, ids, strict=True)]
    zones = tuple(zone for it, zone in surveyed if not it.is_terrain)
    stock = _stock(tiled, objects)
    placeable = map(surveyor.terrain, stock, _unique(it.name for it in stock))
    layout = Layout(*surveyor.size, zones, tuple(placeable))
    return layout, tuple(terrain for it, terrain in surveyed if it.is_terrain)


def _unique(names: Iterable[str]) -> list[TerrainId]:
    """A slug for each name, numbered from 2 where it is taken."""
    ids: dict[TerrainId, None] = {}
    uses: Counter[str] = Counter()
    for name in names:
        id_ = slug = re.sub(r"[\W_]+", "-", name.lower()).strip("-") or "object"
        while id_ in ids:
            uses[slug] += 1
            id_ = f"{slug}-{uses[slug] + 1}"
        ids[id_] = None
    return list(ids)


def _stock(tiled: TiledMap, objects: list[MapObject]) -> list[MapObject]:
    """Each placeable tile at the table's corner, as large as where the map first uses it."""
    sizes = {it.stamp.tile: it.stamp.size for it in reversed(objects) if it.stamp}
    corner = tiled.table.x, tiled.table.y
    stock = []
    for art, tile in tiled.tiles.items():
        with blaming(f"tile '{art}'"):
            if not (tile.kind and settings_of(tile.properties).get("placeable")):
                continue
        width, height = sizes.get(tile, tile.cutting.size)
        stamp = Stamp(tile, corner, (abs(width), abs(height)))
        stock.append(
            MapObject(
                id=0,
                name=art,
                kind=tile.kind,
                shape="tile",
                origin=corner,
                stamp=stamp,
                properties=tile.properties,
            )
        )
    return stock


class _Surveyor:
    """Turns pixels into inches or, on a hex map, into columns and rows."""

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self._budget = limits.Budget()
        self._hexes = bool(tiled.grid.stagger_axis)
        inch = pixels_per_inch(tiled)
        across, down = tiled.grid.step if self._hexes else (inch, inch)
        self._scale = 1 / across, 1 / down
        cells = float(tiled.extent.width), float(tiled.extent.height)
        self.size = cells if self._hexes else self._scaled((tiled.table.width, tiled.table.height))
        with blaming(f"at {inch:g} pixels_per_inch"):
            limits.TABLE.check(max(self.size))

    def terrain(self, it: MapObject, id_: TerrainId) -> Terrain:
        with blaming(it):
            properties = settings_of(it.properties)
            self._budget.spend(limits.UNFOLDED_BYTES, len(repr(properties)))
            thickness = float(properties.get("thickness", LINE_THICKNESS))
            if stamp := it.stamp:
                centre, size, angle = stamp.centre, stamp.size, stamp.angle
                parts = self._tile_parts(stamp, it.kind, thickness)
            else:
                middle, size = extent_of(it)
                centre, angle = turned(middle, it.angle, it.origin), it.angle
                upright = replace(it, origin=(0.0, 0.0), angle=0.0)
                parts = self._parts(upright, it.kind, middle, self._scale, thickness)
        return Terrain(
            id=id_,
            kind=it.kind,
            name=str(properties.get("label") or it.name.strip() or it.kind),
            at=self._position(centre),
            angle=round(angle % 360.0, 4) % 360,
            parts=tuple(parts),
            art=stamp.tile.art if stamp else "",
            size=self._scaled(size),
            properties=properties | ({"tiled_id": it.id} if it.id else {}),
        )

    def _tile_parts(self, stamp: Stamp, kind: str, thickness: float) -> list[Part]:
        """Its collision shapes or, if it has none, its rectangle."""
        width, height = size = stamp.tile.cutting.size
        scale = self._scale[0] * stamp.size[0] / width, self._scale[1] * stamp.size[1] / height
        rectangle = MapObject(id=0, name="", kind="", shape="rectangle", origin=(0, 0), size=size)
        parts = []
        for shape in stamp.tile.shapes or (rectangle,):
            self._budget.spend(limits.UNFOLDED_BYTES, len(repr(shape.properties)))
            own = float(settings_of(shape.properties).get("thickness", thickness))
            parts += self._parts(shape, shape.kind or kind, (width / 2, height / 2), scale, own)
        return parts

    def _parts(
        self, shape: MapObject, kind: str, centre: Point, scale: Point, thickness: float
    ) -> list[Part]:
        parts = list(parts_of(shape, kind, centre, scale, thickness))
        corners = sum(len(part.points) for part in parts)
        self._budget.spend(limits.CORNERS, max(corners, len(shape.points)))
        return parts

    def _scaled(self, size: Point) -> Point:
        return rounded((size[0] * self._scale[0], size[1] * self._scale[1]))

    def _position(self, pixel: Point) -> Point:
        table, extent = self._tiled.table, self._tiled.extent
        x, y = pixel[0] - table.x, pixel[1] - table.y
        if not self._hexes:
            return self._scaled((x, y))
        column, row = self._tiled.grid.cell_at((x, y))
        if 0 <= x <= table.width and 0 <= y <= table.height:
            # A point in a notch of the map's ragged edge belongs to the hex beside it.
            column, row = min(max(column, 0), extent.width - 1), min(max(row, 0), extent.height - 1)
        return float(column), float(row)
