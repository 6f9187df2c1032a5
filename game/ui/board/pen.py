"""The pen: smooth overlays in board coordinates. Line widths are in layout units."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Vector2
from shapely import Polygon, get_parts
from shapely.geometry.base import BaseGeometry

from game.engine.records import Point
from game.ui.board.camera import Camera
from game.ui.kit import svg, theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour, faded

Lines = tuple[tuple[Point, ...], ...]
UNDER_STROKE = "#1A1208A0"
_CLIP_GRID = 256


class Pen:
    def __init__(self, canvas: Canvas, camera: Camera) -> None:
        self.canvas = canvas
        self.camera = camera

    @property
    def area(self) -> FRect:
        """The part of the layout that shows the board."""
        return FRect([side / self.canvas.scale for side in self.camera.viewport])

    @property
    def clear(self) -> FRect:
        """The part of `area` that no track or caption covers."""
        return FRect([side / self.canvas.scale for side in self.camera.clear])

    def px(self, length: float) -> int:
        """A length on the board, in pixels."""
        return max(1, round(length * self.camera.zoom))

    def sprite(self, picture: pygame.Surface, at: Point, flags: int = 0) -> None:
        x, y = self.camera.to_pixels(at)
        corner = (round(x) - picture.width // 2, round(y) - picture.height // 2)
        self.canvas.surface.blit(picture, corner, special_flags=flags)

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
        if self.px(radius) < 150:
            self.sprite(
                _ring(self.px(radius), svg.paint(fill, colour, width * scale, dash * scale)), at
            )
        else:
            self.shape([svg.around([radius] * 96, centre=at)], fill, colour, width, dash)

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
        self._paths(rings, (svg.paint(fill, stroke, width * scale, dash * scale),), closed=True)

    def glass(
        self, rings: Iterable[Sequence[Point]], colour: Colour, strength: float = 0.2
    ) -> None:
        """A region as a faint fill with a soft, then a crisp, edge."""
        scale = self.canvas.scale
        looks = (
            svg.paint(faded(colour, strength), "#1A120850", 3.6 * scale),
            svg.paint("", faded(colour, 0.2), 8 * scale),
            svg.paint("", theme.lighter(colour, 0.65), 1.6 * scale),
        )
        self._paths(rings, looks, closed=True)

    def line(
        self, points: Sequence[Point], colour: Colour, width: float = 3, dash: float = 0
    ) -> None:
        scale = self.canvas.scale
        under = faded(UNDER_STROKE, 0.6 * pygame.Color(colour).a / 255)
        looks = (
            svg.paint("", under, (width + 2.5) * scale, dash * scale),
            svg.paint("", colour, width * scale, dash * scale),
        )
        self._paths([points], looks, closed=False)

    def arrow(self, points: Sequence[Point], colour: Colour, width: float = 3.5) -> None:
        tip = Vector2(points[-1])
        tail = next((it for it in reversed(points) if tip.distance_to(it) > 0.05), None)
        if tail is None:
            return
        back = (tail - tip).normalize() * width * 3.6 * self.canvas.scale / self.camera.zoom
        neck = tip + back * min(0.7, tip.distance_to(tail) / back.length())
        self.line([*points[:-1], (neck.x, neck.y)], colour, width)
        head = [tip, tip + back.rotate(28), tip + back * 0.75, tip + back.rotate(-28)]
        self.shape([[(it.x, it.y) for it in head]], colour, UNDER_STROKE, 1.2)

    def pill(
        self,
        at: Point,
        words: str,
        ink: Colour = theme.TEXT,
        fill: Colour = "#141820EB",
        icon: str = "",
        below: float = 0,
    ) -> None:
        """A label centred on a point of the board, or so many layout units below it."""
        x, y = self.camera.to_layout(at)
        widgets.pill(self.canvas, (x, y + below), words, ink, fill, icon)

    def _paths(
        self, lines: Iterable[Sequence[Point]], looks: tuple[str, ...], closed: bool
    ) -> None:
        frozen = tuple(tuple(line) for line in lines if len(line) > 1)
        if not frozen:
            return
        zoom, (left, top) = self.camera.zoom, self.camera.origin
        box = _bounds(frozen, zoom).inflate(self.canvas.px(24), self.canvas.px(24))
        # Only what is near the screen is rasterised; the grid keeps the picture while panning.
        seen = self.camera.viewport.move(-left, -top)
        x, y = (side // _CLIP_GRID * _CLIP_GRID for side in seen.topleft)
        near = pygame.Rect(x, y, seen.w + _CLIP_GRID, seen.h + _CLIP_GRID)
        if box.w * box.h > near.w * near.h:
            box = box.clip(near)
        if box.colliderect(seen):
            draw = _large if box.w * box.h > 200_000 else _small
            picture = draw(frozen, zoom, (box.x, box.y, box.w, box.h), looks, closed)
            self.canvas.surface.blit(picture, box.move(left, top))


def rings_of(region: BaseGeometry) -> Lines:
    """The outlines and holes of a shapely region."""
    polygons = (
        part for part in get_parts(region) if isinstance(part, Polygon) and not part.is_empty
    )
    rings = (ring for polygon in polygons for ring in (polygon.exterior, *polygon.interiors))
    return tuple(tuple((x, y) for x, y in ring.coords) for ring in rings)


def _bounds(lines: Lines, zoom: int) -> pygame.Rect:
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    left, top = math.floor(min(xs) * zoom), math.floor(min(ys) * zoom)
    return pygame.Rect(left, top, max(xs) * zoom - left + 1, max(ys) * zoom - top + 1)


def _rasterise(
    lines: Lines, zoom: int, box: tuple[int, int, int, int], looks: tuple[str, ...], closed: bool
) -> pygame.Surface:
    placed = [[(x * zoom - box[0], y * zoom - box[1]) for x, y in line] for line in lines]
    return svg.draw("".join(svg.path(placed, look, closed=closed) for look in looks), box[2:])


_small = lru_cache(maxsize=64)(_rasterise)
_large = lru_cache(maxsize=8)(_rasterise)


@lru_cache(maxsize=128)
def _ring(radius: int, look: str) -> pygame.Surface:
    half = radius + 8
    return svg.draw(svg.circle(half, half, radius, look), (2 * half, 2 * half))
