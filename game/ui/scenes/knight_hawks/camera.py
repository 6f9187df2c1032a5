"""A camera for a map whose action is far apart, and may lie beyond its edges."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from game.engine.records import Point
from game.rules.knight_hawks.movement import OFF_MAP_LIMIT
from game.ui.board.camera import BUTTONS, CLOSEST, NEAR_ENOUGH, Camera

NEAREST = 80
"""The closest that the view goes by itself, in layout units to a hex."""
SMALLEST_SHIP = 68
"""In layout units. Ships outgrow their hexes rather than shrink below it."""
_CLEARANCE = 40


class SpaceCamera(Camera):
    def __init__(self, size: Point) -> None:
        super().__init__(size)
        self.margin = OFF_MAP_LIMIT + 3
        self.inset = 0.0
        """The room that a panel takes at the left, in layout units."""
        self.inset_bottom = 0.0
        """How far down it reaches."""
        self._zoom_goal: int | None = None

    @property
    def zooming(self) -> bool:
        return self._goal is not None and self._zoom_goal not in (None, self.zoom)

    @property
    def hex_width(self) -> float:
        """In layout units."""
        return self.zoom / self.scale

    @property
    def ship_span(self) -> float:
        """The length of a ship's picture, in board units."""
        return max(1.25, SMALLEST_SHIP / self.hex_width)

    @property
    def open_area(self) -> FRect:
        """The part of the layout in which no panel covers the board."""
        left, top, width, height = (side / self.scale for side in self.clear)
        return FRect(left + self.inset, top, width - self.inset - BUTTONS, height)

    def room_at(self, y: float) -> FRect:
        """Where labels may lie at that height. Below the panels it reaches the left edge."""
        area = self.open_area
        area.height -= self.legend
        if y > self.inset_bottom + _CLEARANCE:
            area.union_ip(area.move(-self.inset, 0))
        return area

    def uncover(self, points: Sequence[Point]) -> None:
        """Slide the least that brings these points clear of every panel and button."""
        spots = [FRect(self.to_layout(it), (0, 0)).inflate(40, 40) for it in points]
        box, area = spots[0].unionall(spots), self.open_area
        area.height -= self.legend
        if not area.contains(box):
            moved = box.clamp(area)
            self.glide_by((moved.x - box.x, moved.y - box.y))

    def keep_in_view(self, points: Sequence[Point]) -> None:
        if not all(self.open_area.collidepoint(self.to_layout(it)) for it in points):
            self.take_in(points)

    def take_in(self, points: Sequence[Point], padding: float = 2) -> None:
        """Glide and zoom to show these points, unless they are well shown already. A zoom that
        the player chose is kept for as long as they fit in it."""
        if not points:
            return
        area, (xs, ys) = self.open_area, zip(*points, strict=True)
        spans = max(xs) - min(xs) + 2 * padding, max(ys) - min(ys) + 2 * padding
        fitting = min(area.w / spans[0], area.h / spans[1])
        self.zoomed_by_hand &= self.hex_width <= fitting
        if self.zoomed_by_hand:
            self.uncover(points)
            return
        zoom = self._allowed(min(fitting, NEAREST) * self.scale)
        if zoom * NEAR_ENOUGH <= self.zoom:
            inner = area.inflate(-self.hex_width, -self.hex_width)
            if all(inner.collidepoint(self.to_layout(it)) for it in points):
                self._goal = None
                return
            zoom = min(zoom, self.zoom)
        off_centre = Vector2(area.center) * self.scale - self.clear.center
        self._goal = Vector2(max(xs) + min(xs), max(ys) + min(ys)) / 2 - off_centre / zoom
        self._zoom_goal = zoom

    def update(self, seconds: float) -> bool:
        goal, wanted = self._goal, self._zoom_goal
        if goal is None or wanted is None or wanted == self.zoom:
            self._zoom_goal = None
            return super().update(seconds)
        super().update(seconds)
        gap = wanted - self.zoom
        self.zoom += int(math.copysign(math.ceil(abs(gap) * (1 - math.exp(-9 * seconds))), gap))
        self._goal = goal
        return True

    def _destination(self) -> tuple[Vector2, int]:
        centre, zoom = super()._destination()
        return centre, (self.zooming and self._zoom_goal) or zoom

    def _allowed(self, zoom: float) -> int:
        farthest = min(self.clear.size[i] / (self.size[i] + OFF_MAP_LIMIT) for i in (0, 1))
        return max(1, int(min(max(zoom, farthest), CLOSEST * self.scale)))
