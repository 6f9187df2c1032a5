"""What orders look like on the map: where moves can end, a course, a weapon's arc."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from pygame import Color, FRect
from pygame.draw import aaline
from shapely import LineString

from game.board.hexes import FACINGS, Facing, Hex, ahead
from game.engine.records import Point
from game.engine.wording import upper_first
from game.rules.knight_hawks.courses import Course
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.tables import weapon_of
from game.rules.knight_hawks.weapons import field_of_fire
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.canvas import CENTRE
from game.ui.kit.theme import Colour, faded
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.camera import SpaceCamera
from game.ui.scenes.knight_hawks.geometry import bearing, centre, heading, outline, toward
from game.ui.scenes.knight_hawks.labels import keep_off

PATH = "#9FD6FF"
_SPACE = "#1C2030"
_LEGIBLE = 30
"""The narrowest hex, in layout units, that has room for a figure."""


class Endings:
    """The hexes in which a move can end, each with its facings."""

    def __init__(self, facings: Mapping[Hex, Iterable[Facing]]) -> None:
        self.facings = {at: frozenset(it) for at, it in facings.items()}
        self.rings = outline(facings)

    @cached_property
    def _alike(self) -> dict[frozenset[Facing], list[Point]]:
        """The middles of the hexes that have the same facings, and so the same mark."""
        alike: dict[frozenset[Facing], list[Point]] = {}
        for at, ways in self.facings.items():
            alike.setdefault(ways, []).append(centre(at))
        return alike

    def draw(self, pen: Pen, colour: Colour, ticks: bool = True) -> None:
        if not ticks:
            pen.shape(self.rings, faded(colour, 0.05), faded(colour, 0.35), 1.2)
            return
        pen.glass(self.rings, colour, 0.11)
        if pen.camera.zoom < _LEGIBLE * pen.canvas.scale:
            return
        ink = faded(theme.lighter(colour, 0.4), 0.4)
        for facings, places in self._alike.items():
            pen.sprites(partial(pen.sized, sprites.facing_ticks, pen.px(1), facings, ink), places)


class Arc:
    """The hexes that a weapon covers, with its chance against the target in each."""

    def __init__(self, ship: Ship, system: str, target: Ship | None = None) -> None:
        field = field_of_fire(ship, system, target)
        self.rings = outline(field)
        weapon = weapon_of(system)
        # A battery's chance depends on range alone, so six spokes of figures say it all.
        spokes = {ahead(ship.hex, way, n) for way in FACINGS for n in range(1, weapon.range + 1)}
        ranged = "RD" in weapon.limits
        figured = (it for it in field if "FF" in weapon.limits or (ranged and it in spokes))
        self.chances = {at: field[at].needed for at in figured}
        self.caption = f"{upper_first(weapon.name)}: chance to hit"
        self.tip = centre(ahead(ship.hex, ship.facing, weapon.range))
        self.strength = 0.17 if "FF" in weapon.limits else 0.08

    def draw(
        self, pen: Pen, camera: SpaceCamera, covered: Sequence[Point], chances: Mapping[Hex, int]
    ) -> None:
        """No figure is written where a ship or a control would hide part of it."""
        pen.glass(self.rings, theme.GOLD, self.strength)
        if camera.hex_width >= _LEGIBLE:
            style = theme.Style(min(14, round(camera.hex_width * 0.3)), "bold")
            clear = 0.6 * camera.ship_span
            for at, chance in zip(map(centre, chances), chances.values(), strict=True):
                if pen.shows(at, 0.5) and all(math.dist(at, it) > clear for it in covered):
                    place = camera.to_layout(at)
                    pen.canvas.text(f"{chance}%", place, style, "#E9CF96", CENTRE)
                    pen.taken.append(FRect(0, 0, 26, 14).move_to(center=place))


def draw_hex(pen: Pen, at: Hex, colour: Colour, fill: float = 0.15, dash: float = 0) -> None:
    sprites.draw_hexagon(pen, centre(at), 0.96, faded(colour, fill), colour, 2, dash)


def draw_shot(pen: Pen, camera: SpaceCamera, start: Point, end: Point, colour: Colour) -> None:
    """An arrow from one ship to another, which stops short of both."""
    way, clear = bearing(start, end), min(camera.ship_span * 0.45, math.dist(start, end) / 4)
    ends = [toward(start, way, clear), toward(end, way, -clear)]
    pen.arrow(ends, colour, 2.4)
    keep_off(pen, ends)


def draw_ghost(
    pen: Pen, camera: SpaceCamera, ship: Ship, at: Hex, facing: Facing, colour: Colour
) -> None:
    span, degrees = camera.ship_span, heading(facing)
    draw_hex(pen, at, theme.lighter(colour, 0.7), 0.12, 5)
    sprites.draw_ship(pen, centre(at), degrees, span, ship.art, colour, ghost=True)
    sprites.draw_nose(pen, centre(at), degrees, span, theme.WHITE)


def draw_wake(pen: Pen, track: Sequence[Hex], colour: Colour) -> None:
    """Where a ship has flown. It is dimmed and not translucent, so that pygame can draw it: a
    fleet's wakes are too long to rasterise in a frame, and turn to blocks when stretched."""
    path, ink = _corners(tuple(track)), Color(_SPACE).lerp(colour, 0.3)
    for ends in pairwise(map(pen.camera.to_pixels, path)):
        aaline(pen.canvas.surface, ink, *ends, pen.canvas.px(2))
    keep_off(pen, path, 4)


@lru_cache(maxsize=32)
def _corners(track: tuple[Hex, ...]) -> list[Point]:
    """The ends of a track, and where it turns."""
    path = [centre(it) for it in track]
    return [(x, y) for x, y in LineString(path).simplify(0.01).coords] if len(path) > 1 else path


def draw_course(pen: Pen, camera: SpaceCamera, course: Course, colour: Colour = PATH) -> None:
    """The path, with each hex before the last numbered."""
    path = [centre(it) for it in course.path]
    pen.line(path, colour, 3)
    numbered = camera.hex_width >= _LEGIBLE
    keep_off(pen, path, 24 if numbered else 12)
    radius = (10.5 if numbered else 3.5) / camera.hex_width
    for number, at in enumerate(path[1:-1], 1):
        pen.ring(at, radius, colour, 1.8, theme.FRAME)
        if numbered:
            pen.canvas.text(str(number), camera.to_layout(at), theme.KEY, align=CENTRE)
