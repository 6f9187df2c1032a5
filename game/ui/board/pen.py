"""The pen: smooth overlays in board coordinates. Line widths are in layout units."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, repeat
from math import tau

import pygame
from pygame import FRect, Vector2
from shapely import Polygon, get_parts
from shapely.geometry.base import BaseGeometry

from game.engine.records import Point
from game.ui.board.allowance import Allowance
from game.ui.board.camera import BUTTONS, Camera
from game.ui.board.overlay import Lines as Lines
from game.ui.board.overlay import Overlay, overlay
from game.ui.board.sizes import Look, Sizes
from game.ui.kit import svg, theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour, faded

UNDER_STROKE = "#1A1208A0"
_GLASS_EDGE = 8
_GAP = 3
"""Layout units between a nudged label and its neighbour."""
_TRUE_TO = 0.003
"""Board units by which an outline may stray: a third of a pixel at the closest zoom."""


class Pen:
    def __init__(self, canvas: Canvas, camera: Camera) -> None:
        self.canvas = canvas
        self.camera = camera
        self.taken: list[FRect] = []
        """The parts of the layout that labels must keep off. A pen lasts for one frame."""
        self.notices: list[FRect] = []
        """Those of them that will be drawn over whatever the board shows there."""
        self.glazes: list[Overlay] = []
        """The regions that the ground is to be drawn with."""
        self.allowance = Allowance(camera)

    @cached_property
    def _origin(self) -> tuple[int, int]:
        return self.camera.origin

    @cached_property
    def _in_view(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the viewport, on the board."""
        view, zoom = self.camera.viewport.move(-Vector2(self._origin)), self.camera.zoom
        return view.left / zoom, view.top / zoom, view.right / zoom, view.bottom / zoom

    @property
    def area(self) -> FRect:
        """The part of the layout that shows the board."""
        return FRect([side / self.canvas.scale for side in self.camera.viewport])

    @property
    def clear(self) -> FRect:
        """The part of `area` that no track or caption covers."""
        return FRect([side / self.canvas.scale for side in self.camera.clear])

    @property
    def free(self) -> FRect:
        """The part of `clear` for a panel: off the legend at the foot, and the corner buttons."""
        clear = self.clear
        height = clear.height - 12 - self.camera.legend
        return FRect(clear.left + 16, clear.top + 8, clear.width - 24 - BUTTONS, height)

    def px(self, length: float) -> int:
        """A length on the board, in pixels."""
        return max(1, round(length * self.camera.zoom))

    def shows(self, at: Point, radius: float) -> bool:
        """Whether anything within so far of a point is in view."""
        left, top, right, bottom = self._in_view
        return left - radius < at[0] < right + radius and top - radius < at[1] < bottom + radius

    def sized(
        self, picture: Sizes[Look], pixels: int, /, *look: Look.args, **named: Look.kwargs
    ) -> pygame.Surface:
        """A picture whose size follows the zoom. For a few frames after one, it may be soft."""
        return picture.or_scaled(self.allowance.take_a_picture, pixels, *look, **named)

    def sprite(self, picture: pygame.Surface, at: Point) -> None:
        (left, top), zoom = self._origin, self.camera.zoom
        x, y = left + at[0] * zoom, top + at[1] * zoom
        corner = (round(x) - picture.width // 2, round(y) - picture.height // 2)
        self.canvas.surface.blit(picture, corner)

    def sprites(self, make: Callable[[], pygame.Surface], places: Iterable[Point]) -> None:
        """A picture, about a unit wide, in many places. It is made only if one is in view."""
        left, top, right, bottom = self._in_view
        left, top, right, bottom = left - 1, top - 1, right + 1, bottom + 1
        if seen := [(x, y) for x, y in places if left < x < right and top < y < bottom]:
            picture, zoom = _in_runs(make()), self.camera.zoom
            x0, y0 = self._origin[0] - picture.width // 2, self._origin[1] - picture.height // 2
            corners = [(x0 + round(x * zoom), y0 + round(y * zoom)) for x, y in seen]
            self.canvas.surface.fblits(zip(repeat(picture), corners))

    def glow(self, at: Point, radius: float, colour: Colour, opacity: float = 1) -> None:
        picture = svg.glow(min(1024, 8 * max(1, self.px(radius) // 4)), colour)
        picture.set_alpha(round(255 * min(max(opacity, 0), 1)))
        self.sprite(picture, at)

    def ring(
        self,
        at: Point,
        radius: float,
        colour: Colour,
        width: float = 2,
        fill: Colour = "",
        dash: float = 0,
    ) -> None:
        scale = self.canvas.scale
        if not self.shows(at, radius + 1):
            return
        if self.px(radius) < 150:
            self.sprite(
                _ring(self.px(radius), svg.paint(fill, colour, width * scale, dash * scale)), at
            )
        elif not (fill or dash) and self.px(radius) < 500:
            self.sprite(_hoop(self.px(radius), colour, self.canvas.px(width)), at)
        elif dash and not fill:
            self._dashes_round(at, radius, pygame.Color(colour), width, dash)
        else:
            self.shape([svg.around([radius] * 96, centre=at)], fill, colour, width, dash)

    def _dashes_round(
        self, at: Point, radius: float, ink: pygame.Color, width: float, dash: float
    ) -> None:
        """Rasterising a bow's range would take 20 to 100 ms. Pygame draws these opaque, so a
        fainter ink makes thinner dashes."""
        surface, middle = self.canvas.surface, Vector2(self.camera.to_pixels(at))
        spoke, thick = Vector2(self.px(radius), 0), self.canvas.px(width * ink.a / 255)
        long, ink.a = self.canvas.px(dash), 255
        seen = surface.get_clip().inflate(2 * long, 2 * long)
        count = round(tau * spoke.x / (1.8 * long))
        for turn in (tau * n / count for n in range(count)):
            if seen.collidepoint(start := middle + spoke.rotate_rad(turn)):
                end = middle + spoke.rotate_rad(turn + long / spoke.x)
                pygame.draw.aaline(surface, ink, start, end, thick)

    def shape(
        self,
        rings: Iterable[Sequence[Point]],
        fill: Colour = "",
        stroke: Colour = "",
        width: float = 2,
        dash: float = 0,
    ) -> None:
        """Closed outlines; one inside another is a hole."""
        scale = self.canvas.scale
        self._paths(
            rings, (svg.paint(fill, stroke, width * scale, dash * scale),), width, closed=True
        )

    def glass(
        self, rings: Iterable[Sequence[Point]], colour: Colour, strength: float = 0.2
    ) -> None:
        """A region as a faint fill with a soft, then a crisp, edge."""
        self._paths(rings, _glassy(colour, strength, self.canvas.scale), _GLASS_EDGE, closed=True)

    def glaze(self, rings: Lines, colour: Colour, strength: float) -> None:
        """`glass` that is drawn with a map's ground, later: quicker, if it seldom changes."""
        looks = _glassy(colour, strength, self.canvas.scale)
        if region := self._overlay(rings, looks, _GLASS_EDGE, closed=True):
            self.glazes.append(region)

    def line(
        self, points: Sequence[Point], colour: Colour, width: float = 3, dash: float = 0
    ) -> None:
        scale = self.canvas.scale
        under = faded(UNDER_STROKE, 0.6 * pygame.Color(colour).a / 255)
        looks = (
            svg.paint("", under, (width + 2.5) * scale, dash * scale),
            svg.paint("", colour, width * scale, dash * scale),
        )
        self._paths([points], looks, width + 2.5, closed=False)

    def quick_line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A `line` that can be drawn by the dozen. It is opaque, and has no round joins."""
        legs = list(pairwise(map(self.camera.to_pixels, points)))
        for ink, wide in ((UNDER_STROKE[:7], width + 1.5), (colour, width - 0.5)):
            for start, end in legs:
                pygame.draw.aaline(self.canvas.surface, ink, start, end, self.canvas.px(wide))

    def arrow(
        self, points: Sequence[Point], colour: Colour, width: float = 3.5, *, quick: bool = False
    ) -> None:
        tip = Vector2(points[-1])
        tail = next((it for it in reversed(points) if tip.distance_to(it) > 0.05), None)
        if tail is None:
            return
        back = (tail - tip).normalize() * width * 3.6 * self.canvas.scale / self.camera.zoom
        neck = tip + back * min(0.7, tip.distance_to(tail) / back.length())
        (self.quick_line if quick else self.line)([*points[:-1], (neck.x, neck.y)], colour, width)
        self.shape([arrowhead(tip, back)], colour, UNDER_STROKE, 1.2)

    def pill(
        self,
        at: Point,
        words: str,
        ink: Colour = theme.TEXT,
        fill: Colour = theme.PLATE,
        icon: str = "",
        below: float = 0,
    ) -> None:
        """A label centred on a point of the board, or so many layout units below it."""
        x, y = self.camera.to_layout(at)
        self.label((x, y + below), words, ink, fill, icon)

    def label(self, centre: Point, words: str, ink: Colour, fill: Colour, icon: str = "") -> None:
        """A pill at a point of the layout, or as near it as the earlier labels allow."""
        area = self._nudged(widgets.pill_area(centre, words, icon))
        self.taken.append(widgets.pill(self.canvas, area.center, words, ink, fill, icon))

    def _nudged(self, wanted: FRect) -> FRect:
        if wanted.collidelist(self.taken) < 0:
            return wanted
        places = [
            place
            for it in (it.inflate(2 * _GAP, 2 * _GAP) for it in self.taken)
            for place in (
                wanted.move_to(bottom=it.top),
                wanted.move_to(top=it.bottom),
                wanted.move_to(right=it.left),
                wanted.move_to(left=it.right),
            )
            if place.collidelist(self.taken) < 0
        ]
        clear, centre = self.clear, Vector2(wanted.center)
        if clear.collidepoint(centre):
            places = [it for it in places if clear.contains(it)] or places
        return min(places, key=lambda it: centre.distance_to(it.center))

    def _paths(
        self, lines: Iterable[Sequence[Point]], looks: tuple[str, ...], widest: float, closed: bool
    ) -> None:
        if picture := self._overlay(lines, looks, widest, closed):
            picture.draw(self.canvas.surface, self.allowance)

    def _overlay(
        self, lines: Iterable[Sequence[Point]], looks: tuple[str, ...], widest: float, closed: bool
    ) -> Overlay | None:
        frozen = tuple(tuple(line) for line in lines if len(line) > 1)
        return overlay(frozen, looks, closed, self.canvas.px(widest / 2 + 1.5)) if frozen else None


@lru_cache(maxsize=64)
def _in_runs(picture: pygame.Surface) -> pygame.Surface:
    """A copy whose blank pixels SDL skips. The picture must never change."""
    copy = picture.copy()
    copy.set_alpha(255, pygame.RLEACCEL)
    return copy


@lru_cache(maxsize=32)
def _glassy(colour: Colour, strength: float, scale: float) -> tuple[str, ...]:
    return (
        svg.paint(faded(colour, strength), "#1A120850", 3.6 * scale),
        svg.paint("", faded(colour, 0.2), _GLASS_EDGE * scale),
        svg.paint("", theme.lighter(colour, 0.65), 1.6 * scale),
    )


def arrowhead(tip: Vector2, back: Vector2) -> list[Point]:
    """Its corners. `back` runs from the tip along the shaft, and is as long as a barb."""
    corners = tip, tip + back.rotate(28), tip + back * 0.75, tip + back.rotate(-28)
    return [(it.x, it.y) for it in corners]


def rings_of(region: BaseGeometry) -> Lines:
    """The outlines and holes of a shapely region."""
    polygons = (
        part
        for part in get_parts(region.simplify(_TRUE_TO))
        if isinstance(part, Polygon) and not part.is_empty
    )
    rings = (ring for polygon in polygons for ring in (polygon.exterior, *polygon.interiors))
    return tuple(tuple((x, y) for x, y in ring.coords) for ring in rings)


@lru_cache(maxsize=128)
def _ring(radius: int, look: str) -> pygame.Surface:
    half = radius + 8
    return svg.draw(svg.circle(half, half, radius, look), (2 * half, 2 * half))


@lru_cache(maxsize=4)
def _hoop(radius: int, colour: Colour, width: int) -> pygame.Surface:
    """A plain ring so large that the SVG would take a frame's time, as a blast's does."""
    half = radius + width
    picture = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    picture.fill(f"{colour[:7]}00")
    pygame.draw.aacircle(picture, colour[:7], (half, half), radius + width // 2, width)
    picture.set_alpha(pygame.Color(colour).a)
    return picture
