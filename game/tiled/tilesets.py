"""Reads tilesets, and the objects that draw on them directly or through a template."""

from bisect import bisect_right
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from game.engine.errors import BadInput, blaming
from game.engine.records import Point
from game.tiled import library, limits
from game.tiled.files import Files, class_of, located, number, portable, whole
from game.tiled.grid import Box
from game.tiled.model import Cutting, MapObject, Tile
from game.tiled.objects import from_template, read_object
from game.tiled.properties import Classes, colour, kind_named
from game.tiled.stamps import TILE_BITS

Tileset: TypeAlias = dict[int, Tile]

_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class Palette:
    """The tilesets of one map or template, each under its first gid."""

    def __init__(self, tilesets: dict[int, Tileset]) -> None:
        self._tilesets = tilesets
        self._firsts = sorted(tilesets)

    def tile(self, gid: int) -> Tile:
        bare = gid & TILE_BITS
        if place := bisect_right(self._firsts, bare):
            first = self._firsts[place - 1]
            if tile := self._tilesets[first].get(bare - first):
                return tile
        raise BadInput(f"uses tile {bare}, which none of the tilesets has")


class Tilesets:
    """All the tilesets that a map and its templates use, each read once."""

    def __init__(self, files: Files, classes: Classes) -> None:
        self.tiles: dict[str, Tile] = {}
        self._files = files
        self._classes = classes
        self._read: dict[Element, Tileset] = {}
        self._palettes: dict[Element, Palette] = {}

    def palette(self, document: Element, folder: Path) -> Palette:
        if document not in self._palettes:
            self._palettes[document] = Palette(
                {
                    whole(node, "firstgid", 1, least=1): self._tileset(node, folder)
                    for node in document.findall("tileset")
                }
            )
        return self._palettes[document]

    def object(self, node: Element, palette: Palette, folder: Path, offset: Point) -> MapObject:
        name = f" '{node.get('name')}'" if node.get("name") else ""
        with blaming(f"object{name} (id {node.get('id', 0)})"):
            if source := node.get("template"):
                path = located(folder, source)
                with blaming(f"template {source}"):
                    template = self._files.document(path, "template")
                    self._files.budget.spend(limits.UNFOLDED_BYTES, self._files.versions[path][1])
                    if (model := template.find("object")) is None:
                        raise BadInput("holds no object")
                    if "gid" not in node.attrib:
                        palette = self.palette(template, path.parent)
                node = from_template(node, model)
            gid = whole(node, "gid")
            tile = palette.tile(gid) if gid else None
            return read_object(node, tile, offset, self._classes, self._files.budget)

    def cutting(self, parent: Element, folder: Path) -> Cutting | None:
        """The whole of an element's picture, at its real size, whatever size was saved."""
        image = parent.find("image")
        if image is None:
            return None
        if not (source := image.get("source")):
            if image.find("data") is not None:
                raise BadInput("embedded pictures are not supported; use a picture file")
            return None
        path, key = located(folder, source), image.get("trans")
        with blaming(f"picture {source}"):
            box = Box(0, 0, *self._files.picture_size(path))
            return Cutting(path, box, colour(key) if key else "")

    def _tileset(self, node: Element, folder: Path) -> Tileset:
        source = node.get("source")
        with blaming(f"tileset {source or repr(node.get('name', ''))}"):
            if source:
                path = located(folder, source)
                node, folder = self._files.document(path, "tileset"), path.parent
            if node not in self._read:
                self._read[node] = self._tiles(node, folder)
            return self._read[node]

    def _tiles(self, node: Element, folder: Path) -> Tileset:
        details = {whole(child, "id"): child for child in node.findall("tile")}
        self._files.budget.spend(limits.TILES, len(details))
        cuttings = self._sheet(node, folder) or self._collection(details, folder)
        shift = next(node.iterfind("tileoffset"), Element("tileoffset"))
        plain = partial(
            Tile,
            offset=(number(shift, "x"), number(shift, "y")),
            anchor=_ANCHORS.get(node.get("objectalignment", ""), _ANCHORS["bottomleft"]),
            fills_cell=node.get("tilerendersize") == "grid",
            keeps_aspect=node.get("fillmode") == "preserve-aspect-fit",
        )
        tiles = {}
        for index, cutting in cuttings.items():
            tile = plain(self._art(index, cutting), cutting)
            if index in details:
                with blaming(f"tile {index}"):
                    tile = self._detailed(tile, details[index], cuttings, folder)
            tiles[index] = self.tiles[tile.art] = tile
        return tiles

    def _sheet(self, node: Element, folder: Path) -> dict[int, Cutting]:
        sheet = self.cutting(node, folder)
        if sheet is None:
            return {}
        size = whole(node, "tilewidth", least=1), whole(node, "tileheight", least=1)
        margin, spacing = whole(node, "margin"), whole(node, "spacing")
        self._files.budget.spend(limits.TILES, library.most_tiles(sheet.size, size, spacing))
        boxes = library.cut_sheet(sheet.size, size, margin, spacing)
        return {i: Cutting(sheet.path, box, sheet.colour_key) for i, box in enumerate(boxes)}

    def _collection(self, details: dict[int, Element], folder: Path) -> dict[int, Cutting]:
        cuttings = {}
        for index, node in details.items():
            if picture := self.cutting(node, folder):
                x, y, (width, height) = whole(node, "x"), whole(node, "y"), picture.size
                box = Box(x, y, whole(node, "width") or width, whole(node, "height") or height)
                limits.check_size(x + box.width, y + box.height)
                cuttings[index] = picture._replace(box=box)
        return cuttings

    def _art(self, index: int, cutting: Cutting) -> str:
        art = _stem(cutting.path)
        if cutting.box != (0, 0, *self._files.picture_size(cutting.path)):
            art = f"{art}#{index}"
        return f"{art}:{len(self.tiles)}" if art in self.tiles else art

    def _detailed(
        self, tile: Tile, node: Element, cuttings: dict[int, Cutting], folder: Path
    ) -> Tile:
        kind = kind_named(class_of(node))
        frames = [
            (cuttings[whole(frame, "tileid")], whole(frame, "duration"))
            for frame in node.findall("animation/frame")
            if whole(frame, "tileid") in cuttings
        ]
        shapes = [
            self.object(_without_tile(shape), Palette({}), folder, (0.0, 0.0))
            for shape in node.findall("objectgroup/object")
        ]
        properties = self._classes.read(node, kind)
        return replace(
            tile, kind=kind, properties=properties, shapes=tuple(shapes), frames=tuple(frames)
        )


@lru_cache(maxsize=1)
def _stem(path: Path) -> str:
    """A sheet's thousands of tiles all ask in turn."""
    return portable(path.stem)


def _without_tile(shape: Element) -> Element:
    """A collision shape may come from a template, but is never itself a tile."""
    bare = Element("object", shape.attrib, gid="0")
    bare.extend(shape)
    return bare
