"""Who can see whom: a few lines from base to base, and what each of them crosses."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import dist
from typing import NamedTuple, TypeAlias

import pymunk

from game.board.bases import Base
from game.board.lines import between, step
from game.board.measure import SLACK, overlapping
from game.board.obstacles import Hit, Obstacle, nearest_first
from game.board.spaces import SCREEN
from game.board.table import Table
from game.engine.records import Point

Blocks: TypeAlias = Callable[[Obstacle], bool]
"""Asked of each base and each part that `stops_sight`: does it stop this look? If not, it masks."""

_ACROSS = (0.0, -1.0, 1.0)
"""Where lines begin and end across a base, in radii, middle first."""
_BETWEEN = (-0.5, 0.5)


@dataclass(frozen=True, slots=True)
class Sight:
    """What one base sees of another, from the best place on its own base."""

    line: tuple[Point, Point]
    """The line to draw: a clear one if there is any, otherwise the middle one."""
    blocker: Hit | None = None
    """What stops `line` first, when no line is clear."""
    blockers: tuple[Hit, ...] = ()
    """All that stops or masks any part of the target, nearest the viewer first."""

    @property
    def clear(self) -> bool:
        """At least one line gets through."""
        return self.blocker is None

    @property
    def masked(self) -> bool:
        """The target is seen, but partly hidden or behind cover."""
        return self.clear and bool(self.blockers)

    @property
    def whole(self) -> bool:
        """The whole target is in plain view."""
        return not self.blockers


class _Screen(NamedTuple):
    shape: pymunk.Shape
    obstacle: Obstacle
    stops: bool


def sight(
    table: Table,
    viewer: Base,
    target: Base,
    ignore: Collection[str] = (),
    blocks: Blocks | None = None,
) -> Sight:
    """Look from one base to another. `clear` is the same both ways; `masked` need not be."""
    middle = _drawn(viewer, target, viewer.centre, target.centre)
    screens = _screens(table, viewer, target, ignore, blocks)
    if not screens:
        return Sight(middle)
    stoppers = [screen for screen in screens if screen.stops]
    lines = _open_lines(viewer, target, stoppers)
    if not lines:
        stopped = _hits(stoppers, viewer.centre, [target.centre])
        return Sight(middle, stopped[0], _hits(screens, viewer.centre, [target.centre]))
    marks = [_across(target, viewer, target, side) for side in _ACROSS]
    views = []
    for eye, mark in lines:
        views.append(Sight(_drawn(viewer, target, eye, mark), None, _hits(screens, eye, marks)))
        if views[-1].whole:
            break
    return min(views, key=lambda view: len(view.blockers))


def sees(
    table: Table,
    viewer: Base,
    target: Base,
    ignore: Collection[str] = (),
    blocks: Blocks | None = None,
) -> bool:
    """`sight(...).clear`, at less cost."""
    if (ahead := _ahead(table, viewer, target)) is None and not table.bases:
        return True
    if ahead and _is_wall(ahead, ignore, blocks) and _cuts_all(ahead.shape, viewer, target):
        return False
    stoppers = [s for s in _screens(table, viewer, target, ignore, blocks) if s.stops]
    return not stoppers or bool(_open_lines(viewer, target, stoppers, enough=1))


def in_plain_view(table: Table, viewer: Base, target: Base) -> bool:
    """`sight(...).whole`, at less cost."""
    ahead = _ahead(table, viewer, target)
    if ahead and ahead.obstacle.effect.stops_bases and _cuts_all(ahead.shape, viewer, target):
        return False
    screens = _screens(table, viewer, target, (), None)
    if not screens:
        return True
    marks = [_across(target, viewer, target, side) for side in _ACROSS]
    return any(
        not any(screen.shape.segment_query(eye, mark) for screen in screens for mark in marks)
        for eye, _ in _open_lines(viewer, target, [it for it in screens if it.stops])
    )


def _ahead(table: Table, viewer: Base, target: Base) -> _Screen | None:
    """The first part on the middle line. Most looks are settled by it alone."""
    if viewer.centre == target.centre:
        return None
    hit = table.scenery.space.segment_query_first(viewer.centre, target.centre, 0, SCREEN)
    if hit is None:
        return None
    part = table.scenery.obstacles[hit.shape]
    return _Screen(hit.shape, part, part.effect.stops_sight)


def _is_wall(screen: _Screen, ignore: Collection[str], blocks: Blocks | None) -> bool:
    part = screen.obstacle
    solid = screen.stops and part.effect.stops_bases and part.id not in ignore
    return solid and (blocks is None or blocks(part))


def _cuts_all(shape: pymunk.Shape, viewer: Base, target: Base) -> bool:
    """A convex shape that cuts both flanks cuts every line between them."""
    left, right = _flanks(viewer, target)
    return bool(shape.segment_query(*left) and shape.segment_query(*right))


def _flanks(viewer: Base, target: Base) -> tuple[tuple[Point, Point], tuple[Point, Point]]:
    (ax, ay), (bx, by) = viewer.centre, target.centre
    apart = dist((ax, ay), (bx, by))
    x, y = (ay - by) / apart, (bx - ax) / apart
    a, b = max(viewer.radius - 2 * SLACK, 0.0), max(target.radius - 2 * SLACK, 0.0)
    return (
        ((ax - x * a, ay - y * a), (bx - x * b, by - y * b)),
        ((ax + x * a, ay + y * a), (bx + x * b, by + y * b)),
    )


def _screens(
    table: Table, viewer: Base, target: Base, ignore: Collection[str], blocks: Blocks | None
) -> list[_Screen]:
    """Whatever lies in the corridor between two bases."""
    if viewer.centre == target.centre:
        return []
    screens = []
    width = max(viewer.radius, target.radius)
    for layer in table.layers:
        for hit in layer.space.segment_query(viewer.centre, target.centre, width, SCREEN):
            obstacle = layer.obstacles[hit.shape]
            if obstacle.id in (viewer.id, target.id) or obstacle.id in ignore:
                continue
            effect = obstacle.effect
            stops = effect.stops_sight and (blocks is None or blocks(obstacle))
            if not effect.stops_bases:
                if overlapping(viewer, obstacle.thing):
                    continue
                if effect.stops_sight and overlapping(target, obstacle.thing):
                    if not effect.cover:
                        continue
                    stops = False
            screens.append(_Screen(hit.shape, obstacle, stops))
    return screens


def _open_lines(
    viewer: Base, target: Base, stoppers: list[_Screen], enough: int = len(_ACROSS)
) -> list[tuple[Point, Point]]:
    """For each place to look from that has one, a line that nothing stops."""

    def line(near: float, far: float) -> tuple[Point, Point]:
        return _across(viewer, viewer, target, near), _across(target, viewer, target, far)

    def is_open(ends: tuple[Point, Point]) -> bool:
        return not any(screen.shape.segment_query(*ends) for screen in stoppers)

    if any(_cuts_all(screen.shape, viewer, target) for screen in stoppers):
        return []
    found: list[tuple[Point, Point]] = []
    for near in _ACROSS:
        if ends := next(filter(is_open, (line(near, far) for far in _ACROSS)), None):
            found.append(ends)
            if len(found) == enough:
                break
    return found or list(filter(is_open, (line(side, side) for side in _BETWEEN)))


def _across(base: Base, viewer: Base, target: Base, side: float) -> Point:
    """A point on the diameter of a base that lies square to the look."""
    (x, y), (ax, ay), (bx, by) = base.centre, viewer.centre, target.centre
    scale = side * max(base.radius - 2 * SLACK, 0.0) / dist((ax, ay), (bx, by))
    return x - (by - ay) * scale, y + (bx - ax) * scale


def _hits(screens: list[_Screen], eye: Point, marks: list[Point]) -> tuple[Hit, ...]:
    """Each obstacle that lies between an eye and any of the marks, once."""
    hits = []
    for shape, obstacle, _ in screens:
        for mark in marks:
            if found := shape.segment_query(eye, mark):
                share = found.alpha
                hits.append(Hit(share * dist(eye, mark), between(eye, mark, share), obstacle))
                break
    first: dict[tuple[str, int], Hit] = {}
    for hit in sorted(hits, key=nearest_first):
        first.setdefault(hit.obstacle.key, hit)
    return tuple(first.values())


def _drawn(viewer: Base, target: Base, eye: Point, mark: Point) -> tuple[Point, Point]:
    """A line from or to a centre is drawn from or to the rim."""
    return (
        step(eye, mark, viewer.radius) if eye == viewer.centre else eye,
        step(mark, eye, target.radius) if mark == target.centre else mark,
    )
