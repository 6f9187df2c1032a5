"""The real map, with where pieces moved as a glow and where they were taken off as dots."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import sqrt

import pygame
from PIL import Image, ImageDraw, ImageFilter

from game.board.shapes import footprints
from game.engine.records import Point
from game.engine.terrain import MapSource, Terrain
from game.lab.heat import Cell
from game.tiled.bundles import unpack
from game.tiled.pictures import MapPictures
from game.ui.board.plain import plain_picture
from game.ui.kit import theme

RAMP = ("#3A2BB000", "#5B34C880", "#C4409CA8", "#FF8A3CC0", "#FFE9A0D8")
"""From the least movement to the most."""
_DIMMED = "#9A9AA4"


def heat_map(
    source: MapSource,
    terrain: Iterable[Terrain],
    movement: Counter[Cell],
    losses: Counter[Cell],
    room: tuple[int, int],
) -> pygame.Surface:
    pictures = MapPictures(unpack(source))
    table = _table(pictures, terrain)
    scale = min(room[0] / table.width, room[1] / table.height)
    picture = pygame.transform.smoothscale_by(table, scale)
    picture.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    grid = pictures.map.grid
    side = scale * (grid.step[0] if grid.stagger_axis else pictures.pixels_per_inch)

    def centre(cell: Cell) -> Point:
        if not grid.stagger_axis:
            return (cell[0] + 0.5) * side, (cell[1] + 0.5) * side
        x, y = grid.centre(*cell)
        return x * scale, y * scale

    picture.blit(_glow(picture.size, movement, centre, side))
    most = max(losses.values(), default=1)
    for cell, count in losses.most_common():
        loss_dot(picture, centre(cell), max(2.5, side * 0.45 * sqrt(count / max(most, 4))))
    return picture


def loss_dot(surface: pygame.Surface, at: Point, radius: float) -> None:
    pygame.draw.aacircle(surface, theme.INK, at, radius + 1.5)
    pygame.draw.aacircle(surface, theme.TEXT, at, radius)


def heat_colour(share: float) -> pygame.Color:
    position = share * (len(RAMP) - 1)
    step = min(int(position), len(RAMP) - 2)
    return pygame.Color(RAMP[step]).lerp(RAMP[step + 1], position - step)


def _table(pictures: MapPictures, terrain: Iterable[Terrain]) -> pygame.Surface:
    table, inch = pictures.ground(), pictures.pixels_per_inch
    for it in terrain:
        if tile := pictures.tile(it.art):
            tile = pygame.transform.smoothscale(tile, [abs(side) * inch for side in it.size])
            tile = pygame.transform.flip(tile, it.size[0] < 0, it.size[1] < 0)
            tile = pygame.transform.rotozoom(tile, -it.angle, 1)
            table.blit(tile, tile.get_rect(center=(it.at[0] * inch, it.at[1] * inch)))
        elif footprints(it):
            table.blit(*plain_picture(it, inch, table.get_rect()))
    return table


def _glow(
    size: tuple[int, int], counts: Counter[Cell], centre: Callable[[Cell], Point], side: float
) -> pygame.Surface:
    """The busiest few cells all count as the most, so that one doorway does not hide the rest."""
    levels = Image.new("L", size)
    pen, most = ImageDraw.Draw(levels), sorted(counts.values() or [1])[len(counts) * 49 // 50]
    for cell, count in reversed(counts.most_common()):
        (x, y), half = centre(cell), side / 2
        pen.rectangle((x - half, y - half, x + half, y + half), min(255, 255 * count // most))
    levels = levels.filter(ImageFilter.GaussianBlur(side * 0.45))
    levels.putpalette([part for n in range(256) for part in heat_colour(n / 255)], "RGBA")
    return pygame.image.frombytes(levels.convert("RGBA").tobytes(), size, "RGBA")
