"""Pictures of ships, and of the marks that show a facing."""

import io
import math
from functools import lru_cache

import pygame
from pygame import Surface

from game.board.hexes import FACINGS, Facing
from game.engine.records import Point
from game.resources import ASSETS
from game.tiled.background import Fetchable
from game.ui.board.pen import Pen
from game.ui.board.sizes import in_sizes
from game.ui.kit import svg, theme
from game.ui.kit.theme import Colour
from game.ui.scenes.knight_hawks.geometry import heading, hexagon, toward

_MASTER = 400
_LARGE = 110
"""Turning blurs a picture, so a ship of fewer pixels is turned at twice its size."""
_SHIPS = ASSETS / "art" / "ships"


def ship(art: str, colour: Colour, pixels: int, degrees: float = 0, ghost: bool = False) -> Surface:
    """A ship `pixels` long. A ghost shows where one would be, or was."""
    pixels, degrees = _rounded(pixels, degrees)
    return _ship(pixels, art, colour, degrees, ghost)


def draw_ship(
    pen: Pen, at: Point, degrees: float, span: float, art: str, colour: Colour, ghost: bool = False
) -> None:
    pixels, degrees = _rounded(pen.px(span), degrees)
    pen.sprite(pen.sized(_ship, pixels, art, colour, degrees, ghost), at)


def _rounded(pixels: int, degrees: float) -> tuple[int, int]:
    """Ships that look the same share a picture."""
    return max(8, pixels // 2 * 2), round(degrees / 4) * 4 % 360


def draw_nose(pen: Pen, at: Point, degrees: float, span: float, colour: Colour) -> None:
    """The arrowhead that stands before a ship's bow."""
    size = max(pen.canvas.px(15), pen.px(span * 0.22))
    picture = pen.sized(arrowhead, size, colour, round(degrees) % 360)
    pen.sprite(picture, toward(at, degrees, span * 0.57))


def draw_hexagon(
    pen: Pen, at: Point, span: float, fill: Colour, stroke: Colour, width: float, dash: float = 0
) -> None:
    """Those of one size and look share a picture."""
    if pen.shows(at, span):
        scale = pen.canvas.scale
        look = svg.paint(fill, stroke, width * scale, dash * scale)
        pen.sprite(pen.sized(_hexagon, pen.px(span), look, pen.canvas.px(width)), at)


@in_sizes(32)
def _hexagon(pixels: int, look: str, margin: int) -> Surface:
    across, down = (math.ceil(it * pixels) + margin for it in (1 / 2, 4 / 7))
    return svg.draw(svg.path([hexagon((across, down), pixels)], look), (2 * across, 2 * down))


@in_sizes(128)
def arrowhead(pixels: int, colour: Colour, degrees: int) -> Surface:
    corners = [toward((0, 0), degrees + turn, 92) for turn in (0, 140, -140)]
    corners.insert(2, toward((0, 0), degrees, -34))
    body = svg.path([corners], svg.paint(colour, theme.INK, 10))
    return svg.draw(body, (pixels, pixels), (-100, -100, 200, 200))


@in_sizes(192)
def facing_ticks(pixels: int, facings: frozenset[Facing], colour: Colour) -> Surface:
    """A small point towards each of these facings, or a dot for all six."""
    if len(facings) == len(FACINGS):
        return _in_a_hex(svg.circle(0, 0, 6, svg.paint(colour)), 6, pixels)
    points = [
        [
            toward((0, 0), heading(it) + turn, reach)
            for turn, reach in ((0, 36), (17, 22), (-17, 22))
        ]
        for it in sorted(facings)
    ]
    return _in_a_hex(svg.path(points, svg.paint(colour)), 36, pixels)


def _in_a_hex(body: str, reach: float, pixels: int) -> Surface:
    """A picture no larger than a mark needs, in a hex that is 100 of its units wide."""
    half = math.ceil(reach * pixels / 100)
    out = 100 * half / pixels
    return svg.draw(body, (2 * half, 2 * half), (-out, -out, 2 * out, 2 * out))


@in_sizes(192)
def _ship(pixels: int, art: str, colour: Colour, degrees: int, ghost: bool) -> Surface:
    finer = 2 if degrees % 180 and pixels < _LARGE else 1
    picture = pygame.transform.smoothscale(master(art, colour), (finer * pixels,) * 2)
    if degrees % 180:
        picture = pygame.transform.rotozoom(picture, degrees, 1)
    elif degrees:
        picture = pygame.transform.flip(picture, True, True)
    if finer > 1:
        picture = pygame.transform.smoothscale_by(picture, 1 / finer)
    if ghost:
        picture.fill("#606060C8", special_flags=pygame.BLEND_RGBA_MULT)
        picture.fill(theme.darker(colour, 0.25), special_flags=pygame.BLEND_RGB_ADD)
    return picture


@Fetchable
@lru_cache(maxsize=16)
def master(art: str, colour: Colour) -> Surface:
    """A class with no picture of its own is drawn as a frigate."""
    file = _SHIPS / f"{art}.svg"
    known = art.replace("-", "").isalnum() and file.is_file()
    drawing = (file if known else _SHIPS / "frigate.svg").read_text(encoding="utf-8")
    drawing = drawing.replace("#FF00FF", colour).replace("#800080", theme.darker(colour, 0.45))
    picture = pygame.image.load_sized_svg(io.BytesIO(drawing.encode()), (_MASTER, _MASTER))
    return svg.for_blitting(picture)
