"""The one way in: any Tiled map file as a `TiledMap`, or a `BadInput` that says why not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from game.engine.errors import BadInput, blaming
from game.tiled import limits
from game.tiled.cells import read_cells
from game.tiled.files import Files, class_of, flag, located, number, version_of, whole
from game.tiled.grid import Box, Cell, read_grid
from game.tiled.model import Layer, MapObject, Rgba, Stamp, TiledMap
from game.tiled.objects import opacity_of
from game.tiled.properties import Classes, colour
from game.tiled.stamps import TILE_BITS, cell_stamp, moved
from game.tiled.tilesets import Tilesets

_CHUNK = 16
_MAPS_KEPT = 8
_recent: dict[Path, TiledMap] = {}


def read_map(path: Path) -> TiledMap:
    """The same object is returned until the map or a file that it uses changes."""
    absolute = located(Path.cwd(), str(path))
    if (known := _recent.get(absolute)) and not has_changed(known):
        return known
    with blaming(path):
        _recent[absolute] = tiled = _MapReader(absolute).read()
    if len(_recent) > _MAPS_KEPT:
        del _recent[next(iter(_recent))]
    return tiled


def has_changed(tiled: TiledMap) -> bool:
    return any(version_of(path) != version for path, version in tiled.versions.items())


class _MapReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = Files()
        self._budget = self._files.budget
        self._root = self._files.document(path, "map")
        self._grid = read_grid(self._root)
        self._infinite = flag(self._root, "infinite")
        self._classes = Classes(self._files, path)
        self._tilesets = Tilesets(self._files, self._classes)
        self._palette = self._tilesets.palette(self._root, path.parent)
        self._brushes: dict[int, Stamp] = {}

    def read(self) -> TiledMap:
        root = self._root
        extent = chunks = Box(0, 0, whole(root, "width"), whole(root, "height"))
        if not self._infinite:
            self._check_extent(extent)
        layers = tuple(self._layers(root, Layer()))
        if self._infinite and (painted := [cell for layer in layers for cell in layer.cells]):
            # Hexes are counted from an unshifted row or column, so that their layout holds.
            axis = self._grid.stagger_axis
            extent = _bounds(painted, 1 + (axis == "x"), 1 + (axis == "y"), 1)
            chunks = _bounds(painted, _CHUNK, _CHUNK, _CHUNK)
        self._check_extent(extent)
        canvas = self._grid.pixels(chunks)
        for layer in layers:
            self._spend_on_picture(layer, canvas)
        background = root.get("backgroundcolor")
        return TiledMap(
            path=self._path,
            grid=self._grid,
            extent=extent,
            canvas=canvas,
            layers=layers,
            tiles=self._tilesets.tiles,
            brushes=self._brushes,
            properties=self._classes.read(root, class_of(root)),
            background=colour(background) if background else "",
            versions=self._files.versions,
            true_colour=self._files.true_colour,
        )

    def _check_extent(self, extent: Box) -> None:
        _, _, width, height = self._grid.pixels(extent)
        if min(extent.width, extent.height, width, height) < 1:
            raise BadInput("the map has no width or no height")
        limits.check_size(width, height)

    def _spend_on_picture(self, layer: Layer, canvas: Box) -> None:
        if layer.picture:
            width, height = layer.picture.size
            across = canvas.width // width + 2 if layer.repeats[0] else 1
            down = canvas.height // height + 2 if layer.repeats[1] else 1
            self._budget.spend(limits.CELLS, across * down)
            self._budget.spend(limits.DRAWN_AREA, across * width * down * height)

    def _layers(self, parent: Element, group: Layer) -> Iterator[Layer]:
        for node in parent:
            if node.tag not in ("group", "layer", "objectgroup", "imagelayer"):
                continue
            self._budget.spend(limits.LAYERS)
            with blaming(f"layer '{node.get('name', '')}'"):
                layer = self._within(group, node)
                if node.tag == "group":
                    yield from self._layers(node, layer)
                else:
                    yield self._filled(layer, node)

    def _within(self, group: Layer, node: Element) -> Layer:
        if (mode := node.get("mode", "normal")) != "normal":
            raise BadInput(f"the blend mode '{mode}' is not supported; set Blend Mode to Normal")
        (x, y), (slide_x, slide_y) = group.offset, group.parallax
        return Layer(
            name=node.get("name", ""),
            offset=(x + number(node, "offsetx"), y + number(node, "offsety")),
            opacity=group.opacity * opacity_of(node),
            tint=_tinted(group.tint, node.get("tintcolor") or "#ffffff"),
            parallax=(
                slide_x * number(node, "parallaxx", 1),
                slide_y * number(node, "parallaxy", 1),
            ),
            visible=group.visible and flag(node, "visible", True),
            properties=self._classes.read(node, class_of(node)),
        )

    def _filled(self, layer: Layer, node: Element) -> Layer:
        folder = self._path.parent
        if node.tag == "imagelayer":
            repeats = flag(node, "repeatx"), flag(node, "repeaty")
            return replace(layer, picture=self._tilesets.cutting(node, folder), repeats=repeats)
        if node.tag == "objectgroup":
            objects = tuple(
                self._tilesets.object(child, self._palette, folder, layer.offset)
                for child in node.findall("object")
            )
            return replace(layer, objects=objects, sorted_by_y=node.get("draworder") != "index")
        return self._painted(layer, read_cells(node, self._budget, self._infinite))

    def _painted(self, layer: Layer, cells: dict[Cell, int]) -> Layer:
        uses = Counter(cells.values())
        if flags_alone := {gid for gid in uses if not gid & TILE_BITS}:
            return self._painted(layer, {at: g for at, g in cells.items() if g not in flags_alone})
        area = 0.0
        for gid, count in uses.items():
            brush = self._brushes[gid] = cell_stamp(self._palette.tile(gid), gid, self._grid)
            area += count * abs(brush.size[0] * brush.size[1])
        self._budget.spend(limits.DRAWN_AREA, area)
        standing = {gid for gid in uses if self._brushes[gid].tile.stands}
        self._budget.spend(limits.OBJECTS, sum(uses[gid] for gid in standing))
        objects = (self._standing(layer, at, gid) for at, gid in cells.items() if gid in standing)
        return replace(layer, cells=cells, objects=tuple(objects))

    def _standing(self, layer: Layer, cell: Cell, gid: int) -> MapObject:
        stamp = moved(moved(self._brushes[gid], *self._grid.corner(*cell)), *layer.offset)
        self._budget.spend(limits.PROPERTIES, len(stamp.tile.properties))
        return MapObject(
            id=0,
            name=f"{stamp.tile.kind} at {cell[0]}, {cell[1]}",
            kind=stamp.tile.kind,
            shape="tile",
            origin=stamp.centre,
            stamp=stamp,
            properties=stamp.tile.properties,
        )


def _tinted(tint: Rgba, text: str) -> Rgba:
    red, green, blue, alpha = (byte / 255 for byte in bytes.fromhex(f"{colour(text)[1:]}ff")[:4])
    return tint[0] * red, tint[1] * green, tint[2] * blue, tint[3] * alpha


def _bounds(cells: Sequence[Cell], left_step: int, top_step: int, far_step: int) -> Box:
    """The block round the cells, with each edge moved out to a multiple of its step."""
    columns, rows = [cell[0] for cell in cells], [cell[1] for cell in cells]
    left, top = min(columns) // left_step * left_step, min(rows) // top_step * top_step
    right, bottom = ((max(them) // far_step + 1) * far_step for them in (columns, rows))
    return Box(left, top, right - left, bottom - top)
