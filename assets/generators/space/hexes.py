"""The space map's tileset: nearly transparent hexes, so that the nebula shows through."""

import random
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw

WIDTH, HEIGHT, SIDE = 70, 80, 40
FINE = 8
"""Hexes are drawn this many times too large and then shrunk."""
STARRY_HEXES = 7

Ink = tuple[int, int, int]
GRID: Ink = (143, 180, 230)
UPF: Ink = (74, 168, 245)
PIRATES: Ink = (240, 100, 45)
GOLD: Ink = (230, 188, 106)
STARLIGHT: tuple[Ink, ...] = ((255, 255, 255), (188, 212, 255), (255, 226, 189))


def _corners(scale: float) -> list[tuple[float, float]]:
    x, y, shoulder = WIDTH / 2, HEIGHT / 2, SIDE / 2
    ring = [(0, -y), (x, -shoulder), (x, shoulder), (0, y), (-x, shoulder), (-x, -shoulder)]
    return [((x + across * scale) * FINE, (y + down * scale) * FINE) for across, down in ring]


def _plain() -> Image.Image:
    """Each hex draws the inner half of its outline, and its neighbours draw the rest."""
    tile = Image.new("RGBA", (WIDTH * FINE, HEIGHT * FINE))
    pen = ImageDraw.Draw(tile)
    pen.polygon(_corners(1), (*GRID, 42))
    # Quite clear pixels lose their colour, which would dim the lines when the map is shrunk.
    pen.polygon(_corners(0.974), (*GRID, 3))
    return tile


def _starry(chance: random.Random) -> Image.Image:
    tile = _plain()
    for _ in range(chance.randint(1, 2)):
        at = (chance.uniform(10, WIDTH - 10) * FINE, chance.uniform(18, HEIGHT - 18) * FINE)
        ink = (*chance.choice(STARLIGHT), chance.randint(90, 190))
        ImageDraw.Draw(tile).circle(at, chance.uniform(0.6, 1.2) * FINE, ink)
    return tile


def _tinted(ink: Ink) -> Image.Image:
    tile = _plain()
    pen = ImageDraw.Draw(tile)
    pen.polygon(_corners(0.93), (*ink, 110))
    for step in range(12):
        pen.polygon(_corners(0.9 - step * 0.03), (*ink, 52 - step * 3))
    return tile


def _centre() -> Image.Image:
    tile = _tinted(GOLD)
    pen = ImageDraw.Draw(tile)
    x, y, arm = WIDTH * FINE / 2, HEIGHT * FINE / 2, 10 * FINE
    pen.line([(x - arm, y), (x + arm, y)], (*GOLD, 150), 2 * FINE)
    pen.line([(x, y - arm), (x, y + arm)], (*GOLD, 150), 2 * FINE)
    return tile


def bake(folder: Path) -> None:
    """Write hexes.png and hexes.tsx. The map refers to the tiles by their order."""
    chance = random.Random(55)
    starry = [_starry(chance) for _ in range(STARRY_HEXES)]
    tiles = [_plain(), *starry, _tinted(UPF), _tinted(PIRATES), _centre()]
    strip = Image.new("RGBA", (WIDTH * len(tiles), HEIGHT))
    for column, tile in enumerate(tiles):
        strip.paste(tile.reduce(FINE), (column * WIDTH, 0))
    strip.save(folder / "hexes.png", optimize=True)

    count = str(len(tiles))
    tileset = ElementTree.Element("tileset", version="1.8", name="hexes")
    tileset.attrib.update(
        tilewidth=str(WIDTH), tileheight=str(HEIGHT), tilecount=count, columns=count
    )
    ElementTree.SubElement(
        tileset, "image", source="hexes.png", width=str(strip.width), height=str(HEIGHT)
    )
    ElementTree.indent(tileset, " ")
    ElementTree.ElementTree(tileset).write(folder / "hexes.tsx", "UTF-8", xml_declaration=True)
