"""The shadows that walls cast from one point, for a base that is looked for again and again."""

from math import atan2, ceil, dist, floor, hypot, inf, pi, tau

from game.board.bases import Base
from game.board.lines import Polyline
from game.board.sight import first_part, in_plain_view, spine
from game.board.table import Table
from game.engine.records import Point

_SECTORS = 120
_PER_RADIAN = _SECTORS / tau


class Horizon:
    """For each sector round the point, a distance beyond which all is behind a wall. It learns of
    a wall when a look first meets it, so it belongs to one lie of the land."""

    def __init__(self, centre: Point) -> None:
        self.centre = centre
        self._depths = [inf] * 2 * _SECTORS
        """It runs twice round, so that any arc is one slice."""
        self._walls: set[Polyline] = set()

    def in_plain_view(self, table: Table, viewer: Base, target: Base) -> bool:
        """`sight.in_plain_view`, of a target on the point, by a viewer whom nothing `shades`."""
        part = first_part(table, self.centre, viewer.centre)
        if part and (wall := spine(part)) and wall not in self._walls:
            self._walls.add(wall)
            self._cast(wall)
            if self.shades(viewer):
                return False
        return in_plain_view(table, viewer, target)

    def shades(self, base: Base, beyond: float = 0.0) -> bool:
        """Whether all of a base is further off than `beyond`, and behind the walls met so far."""
        (x, y), (to_x, to_y) = self.centre, base.centre
        dx, dy = to_x - x, to_y - y
        near = hypot(dx, dy) - base.radius
        if near <= beyond or near <= base.radius:
            return False
        bearing, half = (atan2(dy, dx) + tau) * _PER_RADIAN, base.radius / near * _PER_RADIAN
        return max(self._depths[int(bearing - half) : int(bearing + half) + 1]) < near

    def _cast(self, wall: Polyline) -> None:
        (x, y), depths = self.centre, self._depths
        bearings = [atan2(corner[1] - y, corner[0] - x) for corner in wall]
        for n in range(1, len(wall)):
            bearings[n] = bearings[n - 1] + (bearings[n] - bearings[n - 1] + pi) % tau - pi
        far = max([dist(corner, self.centre) for corner in wall])
        for sector in range(ceil(min(bearings) * _PER_RADIAN), floor(max(bearings) * _PER_RADIAN)):
            if far < depths[sector := sector % _SECTORS]:
                depths[sector] = depths[sector + _SECTORS] = far
