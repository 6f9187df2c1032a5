"""Where ships are drawn, so that none hides another however closely they fly."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Surface, Vector2
from shapely import LineString, get_coordinates

from game.board.hexes import Hex, distance
from game.engine.records import PieceId, Point
from game.ui.board.pen import Pen
from game.ui.kit.svg import around
from game.ui.scenes.knight_hawks.geometry import centre, hexagon
from game.ui.scenes.knight_hawks.sprites import draw_hexagon

_HULL = 0.4
"""The radius that a ship keeps to itself, as a share of its picture's length."""
_IN_A_CROWD, _TAG_ROOM = 46, 11
"""In layout units: an ordinary ship's length in a crowd, and the room that its tag adds."""
_ASTRAY = 0.35
"""How far from the middle of its hex a ship may lie and still plainly be in it."""
_WAYS = -1j * np.exp(1j * np.radians([15 * n for n in sorted(range(-11, 13), key=abs)]))
"""As complex numbers: upwards first, then further round on either side."""
_RINGS = 10
"""How many rings of places are tried at once."""
_ROUND = np.array(around([1] * 24))


class Mooring(NamedTuple):
    """A ship's hex, and its size beside an ordinary ship's."""

    ship: PieceId
    hex: Hex
    size: float


class Berth(NamedTuple):
    """Where a ship is drawn, how long, and the radius that it keeps, all in board units."""

    at: Point
    span: float
    room: float
    hex: Hex
    crowded: bool
    """Whether another ship is in its hex or the next, so that its label must shrink to a tag."""

    @property
    def offset(self) -> Vector2:
        """From the middle of its hex."""
        return Vector2(self.at) - centre(self.hex)


@lru_cache(maxsize=32)
def berths(moorings: tuple[Mooring, ...], span: float, hex_width: float) -> dict[PieceId, Berth]:
    """The largest ship of each hex has first claim; the rest lie as near to it as they can."""
    largest_first = sorted(moorings, key=lambda it: -it.size)
    hosts = {it.hex: it for it in reversed(largest_first)}
    placed: dict[PieceId, Berth] = {}
    for ship, at, size in sorted(largest_first, key=lambda it: it != hosts[it.hex]):
        crowded = sum(distance(at, it.hex) <= 1 for it in moorings) > 1
        if crowded:
            length = size * max(_IN_A_CROWD / hex_width, 0.72 * span)
        else:
            # Seen from afar, ships in line shrink to their spacing rather than leave their hexes.
            gaps = (math.dist(centre(at), centre(it.hex)) for it in moorings if it.hex != at)
            length = size * min([span, *gaps])
        room = _HULL * length + crowded * _TAG_ROOM / hex_width
        place = _nearest_room(centre(at), room, list(placed.values()))
        placed[ship] = Berth(place, length, room, at, crowded)
    return placed


def _nearest_room(home: Point, room: float, others: list[Berth]) -> Point:
    """The first free place on rings that widen from home."""
    if all(math.dist(home, it.at) >= room + it.room for it in others):
        return home
    taken = np.array([[complex(*it.at)] for it in others])
    needed = np.array([[room + it.room] for it in others])
    for first in count(1, _RINGS):
        radii = np.arange(first, first + _RINGS) * room / 3
        places = complex(*home) + np.outer(radii, _WAYS).ravel()
        if len(free := places[(abs(places - taken) >= needed).all(axis=0)]):
            break
    return float(free[0].real), float(free[0].imag)


def draw_moorings(pen: Pen, moored: Iterable[Berth]) -> None:
    """Mark the hex of each ship that is drawn away from it, and tie the ship to it."""
    strays = [it for it in moored if math.dist(it.at, centre(it.hex)) > _ASTRAY]
    for at in dict.fromkeys(it.hex for it in strays):
        ships = tuple(it for it in strays if it.hex == at)
        if pen.shows(centre(at), 1 + max(math.dist(it.at, centre(at)) + it.room for it in ships)):
            pen.sprite(*_harbour(ships, pen.camera.zoom, pen.canvas.px(1)))
            draw_hexagon(pen, centre(at), 1, "#FFFFFF20", "#FFFFFFA0", 1.4)


@lru_cache(maxsize=8)
def _harbour(ships: tuple[Berth, ...], zoom: int, width: int) -> tuple[Surface, Point]:
    """An outline round a hex and the ships that belong in it, with their ties; and its middle.
    Each zoom needs a new one, and pygame draws it more quickly than SVG would."""
    home = centre(ships[0].hex)
    hulls = [np.add(ship.at, ship.room * _ROUND) for ship in ships]
    outline = get_coordinates(LineString(np.vstack([hexagon(home), *hulls])).convex_hull)
    least, most = outline.min(axis=0), outline.max(axis=0)
    middle, half = (least + most) / 2, np.ceil((most - least) / 2 * zoom) + width

    def pixels(points: ArrayLike) -> list[Point]:
        return list(((points - middle) * zoom + half - 0.5).tolist())

    picture = Surface((2 * half).tolist(), pygame.SRCALPHA)
    picture.fill("#FFFFFF00")
    pygame.draw.polygon(picture, "#FFFFFF16", pixels(outline))
    for start, end in pairwise(pixels(outline)):
        pygame.draw.aaline(picture, "#FFFFFF50", start, end, width)
    for ship in ships:
        start, end = pixels([home, ship.at])
        pygame.draw.aaline(picture, "#FFFFFF90", start, end, width)
    return picture, (middle[0], middle[1])
