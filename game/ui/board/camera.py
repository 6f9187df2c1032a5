"""The camera: which part of the board is on the screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.engine.records import Point

ZOOM_STEP = 1.2
CLOSEST = 96
"""Pixels per board unit at a scale of 1."""
BUTTONS = 56
"""The room that the buttons take down the right edge, in layout units."""
LEGEND_ROW = 48
"""The room that a legend of one row takes at the foot, likewise."""
NEAR_ENOUGH = 0.8
"""The share of the best zoom at which the camera would rather stay than change."""
_BY_A_PIECE = 28
"""The room that is left round a piece's middle, in layout units."""
_JUST_ZOOMED = 4
"""Counts down at each update: so the frame after a zoom finds it one less."""


class Shot(NamedTuple):
    """Where a camera looked, whatever the window's size."""

    centre: Point
    zoom: float
    by_hand: bool


class Camera:
    """`zoom` is a whole number of pixels per board unit, so that cached scenery tiles meet."""

    def __init__(self, size: Point) -> None:
        self.size = size
        self.viewport = pygame.Rect(0, 0, 1260, 760)
        self.clear = self.viewport
        """The part of the viewport that no track covers, on which the view is centred."""
        self.legend: float = LEGEND_ROW
        """The room kept for the legend at the foot of the board, in layout units."""
        self.foot_is_hidden = False
        """Whether something covers all of that row, so that the view may go further down."""
        self.scale = 1.0
        self.zoom = 24
        self.centre = Vector2(size) / 2
        self.zoomed_by_hand = False
        """Whether the player has chosen the zoom since the screen last framed something."""
        self.margin = 2.5
        """How far past the board's edge the view may go."""
        self.wants_pictures = False
        """Whether the last frame was left short of its small pictures."""
        self._rough_frames = 0
        self._goal: Vector2 | None = None

    def resize(self, viewport: pygame.Rect, scale: float, clear: pygame.Rect) -> None:
        if (viewport, scale, clear) != (self.viewport, self.scale, self.clear):
            zoom = self.zoom * scale / self.scale
            self.viewport, self.scale, self.clear = viewport, scale, clear
            self._set(self.centre, zoom)

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel at which the board's top left corner lies."""
        (x, y), centre, zoom = self.clear.center, self.centre, self.zoom
        return round(x - centre.x * zoom), round(y - centre.y * zoom)

    @property
    def is_rough(self) -> bool:
        """Whether the picture is still sharpening after a zoom."""
        return self._rough_frames > 0

    @property
    def has_just_zoomed(self) -> bool:
        """In the first frame at a new zoom, which has the most to draw."""
        return self._rough_frames >= _JUST_ZOOMED - 1

    @property
    def shot(self) -> Shot:
        return Shot((self.centre.x, self.centre.y), self.zoom / self.scale, self.zoomed_by_hand)

    def cut_to(self, shot: Shot) -> None:
        self._goal, self.zoomed_by_hand = None, shot.by_hand
        self._set(Vector2(shot.centre), shot.zoom * self.scale)

    def note_a_zoom(self) -> None:
        """The picture may take a few frames to sharpen."""
        self._rough_frames = _JUST_ZOOMED

    def stay_rough(self) -> None:
        """Something was left rough in this frame, and needs another."""
        self._rough_frames = max(self._rough_frames, 2)

    def to_pixels(self, point: Point) -> Point:
        x, y = self.origin
        return x + point[0] * self.zoom, y + point[1] * self.zoom

    def to_layout(self, point: Point) -> Point:
        x, y = self.to_pixels(point)
        return x / self.scale, y / self.scale

    def to_board(self, layout: Point) -> Point:
        x, y = self.origin
        return (layout[0] * self.scale - x) / self.zoom, (layout[1] * self.scale - y) / self.zoom

    def board_under(self, area: pygame.FRect) -> pygame.FRect:
        """The part of the board that lies under an area of the layout."""
        return pygame.FRect(
            self.to_board(area.topleft), Vector2(area.size) * self.scale / self.zoom
        )

    def pan(self, by: Point) -> None:
        """Drag the board by so many layout units."""
        self._goal = None
        self._set(self.centre - Vector2(by) * self.scale / self.zoom, self.zoom)

    def zoom_by(self, steps: float, about: Point | None = None) -> None:
        """Zoom in or out, keeping still the board under a point of the layout."""
        self._goal, self.zoomed_by_hand = None, True
        self.note_a_zoom()
        fixed = Vector2(self.to_board(about)) if about else self.centre
        wanted = self.zoom * ZOOM_STEP**steps
        zoom = self._allowed(math.ceil(wanted) if steps > 0 else math.floor(wanted))
        self._set(fixed + (self.centre - fixed) * self.zoom / zoom, zoom)

    def frame(self, points: Sequence[Point], padding: float = 2, closest: float = 40) -> None:
        """Show all these points, as large as fits but no closer than `closest`."""
        self._goal, self.zoomed_by_hand = None, False
        xs, ys = zip(*(points or ((0, 0), self.size)), strict=True)
        spans = (max(xs) - min(xs) + 2 * padding, max(ys) - min(ys) + 2 * padding)
        across = self.clear.w - 2 * BUTTONS * self.scale
        zoom = min(across / spans[0], self.clear.h / spans[1], closest * self.scale)
        self._set(Vector2(max(xs) + min(xs), max(ys) + min(ys)) / 2, int(zoom))

    def close_in(self, points: Sequence[Point]) -> None:
        """Frame these points; with a glide and not a cut, if the present zoom will do."""
        centre, zoom = self.centre, self.zoom
        self.frame(points)
        if NEAR_ENOUGH * self.zoom <= zoom <= self.zoom:
            self._set(self.centre, zoom)
            self.glide_from(centre)
        elif self.zoom != zoom:
            self.note_a_zoom()

    def glide_from(self, centre: Vector2) -> None:
        """Step back to an earlier centre, and glide from there to the present one."""
        self._goal, self.centre = self.centre, centre

    def glide_by(self, by: Point) -> None:
        """Slide the board by so many layout units, further past its edge than usual if need be."""
        self._goal = self.centre - Vector2(by) * self.scale / self.zoom

    def show_all(self) -> None:
        """The player's request for the whole table."""
        self.frame((), padding=0.6)
        self.zoomed_by_hand = True

    def reveal(self, points: Sequence[Point], clearance: float = 2) -> None:
        """Glide the shortest way that brings these points into view, the last above all."""
        goal, _ = self._destination()
        half = Vector2(self.clear.size) / 2 / self.zoom
        for point in points:
            for axis in (0, 1):
                reach = max(half[axis] - clearance, half[axis] / 2)
                goal[axis] = min(max(goal[axis], point[axis] - reach), point[axis] + reach)
        goal = self._within_bounds(goal)
        self._goal = goal if goal.distance_to(self.centre) > 0.01 else None

    def shows(self, point: Point) -> bool:
        return self.clear.collidepoint(self.to_pixels(point))

    def has_room_for(self, points: Sequence[Point], clearance: float = 2) -> bool:
        """Whether `reveal` could show them all at the present zoom."""
        spans = (max(axis) - min(axis) + 2 * clearance for axis in zip(*points, strict=True))
        return all(
            span * self.zoom <= room for span, room in zip(spans, self.clear.size, strict=True)
        )

    def keep_in_view(self, points: Sequence[Point]) -> None:
        """Show these points, if any is out of view. A zoom that the player chose is left alone."""
        if all(map(self.shows, points)):
            return
        if self.zoomed_by_hand or self.has_room_for(points):
            self.reveal(points)
        else:
            self.close_in(points)

    def keep_off_the_foot(self, points: Sequence[Point]) -> None:
        """Glide on until those of these points that are in view are above the legend's row, or
        the highest is at the top."""
        goal, zoom = self._destination()
        seen = pygame.FRect(goal, (0, 0)).inflate(Vector2(self.clear.size) / zoom)
        foot, spare = seen.bottom - self.legend * self.scale / zoom, _BY_A_PIECE * self.scale / zoom
        ys = [y for x, y in points if seen.collidepoint(x, y)]
        if ys and (lift := min(max(ys) - foot + spare, min(ys) - seen.top - spare)) > 0:
            self._goal = goal + Vector2(0, lift)

    def _destination(self) -> tuple[Vector2, int]:
        """The centre and the zoom once any glide is over."""
        return Vector2(self.centre if self._goal is None else self._goal), self.zoom

    def reveal_one_of(self, points: Sequence[Point]) -> None:
        """Bring these points into view, unless one of them is there already."""
        if points and not any(map(self.shows, points)):
            self.reveal(points)

    def update(self, seconds: float) -> bool:
        """Glide on; true if the view must be drawn again."""
        sharpening, self._rough_frames = self.is_rough, max(self._rough_frames - 1, 0)
        if self._goal is None:
            return sharpening
        self.centre = self.centre.lerp(self._goal, 1 - math.exp(-9 * seconds))
        if self.centre.distance_to(self._goal) * self.zoom < 1:
            self.centre, self._goal = self._goal, None
        return True

    def _allowed(self, zoom: float) -> int:
        whole = min(self.clear.w / (self.size[0] + 2), self.clear.h / (self.size[1] + 2))
        return max(1, round(min(max(zoom, int(whole)), CLOSEST * self.scale)))

    def _set(self, centre: Vector2, zoom: float) -> None:
        self.zoom = self._allowed(zoom)
        self.centre = self._within_bounds(centre)

    def _within_bounds(self, centre: Vector2) -> Vector2:
        bounded = Vector2()
        further = 0, self.foot_is_hidden * (self.legend + _BY_A_PIECE) * self.scale / self.zoom
        for axis in (0, 1):
            middle = self.size[axis] / 2
            slack = max(0, middle + self.margin - self.clear.size[axis] / 2 / self.zoom)
            bounded[axis] = min(max(centre[axis], middle - slack), middle + slack + further[axis])
        return bounded
