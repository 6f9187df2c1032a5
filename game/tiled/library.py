"""What pytmx reads correctly: the encodings of tile data, and the cutting of a tile sheet."""

import sys
from types import ModuleType
from typing import cast
from xml.etree.ElementTree import Element, SubElement

from game.tiled.grid import Box


def _import_pytmx() -> ModuleType:
    """pytmx imports pygame wherever it is installed, which the rules and simulator must not."""
    withheld = [] if "pygame" in sys.modules else ["pygame", "pytmx.util_pygame"]
    sys.modules.update(dict.fromkeys(withheld))  # type: ignore[arg-type]
    try:
        from pytmx import pytmx
    finally:
        for name in withheld:
            del sys.modules[name]
    return cast("ModuleType", pytmx)


_pytmx = _import_pytmx()


def unpack_gids(text: str, encoding: str) -> list[int]:
    """Uncompressed CSV or Base64 as gids with their flags. Raises `ValueError`."""
    gids: list[int] = _pytmx.unpack_gids(text, encoding)
    return gids


def cut_sheet(size: tuple[int, int], tile: tuple[int, int], margin: int, spacing: int) -> list[Box]:
    """The rectangle of each tile in a sheet of this real size, by tile id."""
    # pytmx looks a margin's width past the sheet's far edges, so it is told of a smaller sheet.
    width, height = size[0] - margin, size[1] - margin
    root = Element("map")
    layout = {"tilewidth": tile[0], "tileheight": tile[1], "margin": margin, "spacing": spacing}
    tileset = SubElement(root, "tileset", {k: str(v) for k, v in layout.items()}, firstgid="1")
    SubElement(tileset, "image", source="sheet", width=str(width), height=str(height))
    sheet = _pytmx.TiledMap()
    sheet.filename = ""
    for gid in range(most_tiles(size, tile, spacing)):
        sheet.register_gid(gid + 1)
    sheet.parse_xml(root)
    return [Box(*rectangle) for _, rectangle, _ in filter(None, sheet.images)]


def most_tiles(size: tuple[int, int], tile: tuple[int, int], spacing: int) -> int:
    """How many tiles the sheet would hold with no margin."""
    columns = (size[0] + spacing) // (tile[0] + spacing)
    return columns * ((size[1] + spacing) // (tile[1] + spacing))
