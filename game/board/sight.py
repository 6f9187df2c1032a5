"""Who can see whom: a few lines from base to base, and what each of them crosses."""

from collections.abc import Callable, Collection
from math import dist, hypot
from typing import TypeAlias, cast

from msgspec import Struct

from game.board.bases import Base
from game.board.chipmunk import Convex, Kinds
from game.board.crowd import Circle
from game.board.lines import Polyline, between, step
from game.board.measure import SLACK, overlapping
from game.board.obstacles import Hit, Obstacle, nearest_first
from game.board.shapes import Footprint, spines
from game.board.spaces import OPAQUE, SCREEN
from game.board.table import Table
from game.engine.records import Point

Blocks: TypeAlias = Callable[[Obstacle], bool]
"""Asked of each base and each part that `stops_sight`: does it stop this look? If not, it masks."""

_ACROSS = (0.0, -1.0, 1.0, -0.5, 0.5)
"""Where lines begin and end across a base, in radii, middle first."""
_MAIN = 3
"""So many of those are joined in every way. The rest are tried last, each with its like."""


class Sight(Struct, frozen=True):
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


class _Screen(Struct, gc=False):
    shape: Convex | Circle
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
    eyes, marks = _across(viewer, viewer, target), _across(target, viewer, target)
    lines = _open_lines(eyes, marks, stoppers)
    if not lines:
        stopped = _hits(stoppers, viewer.centre, [target.centre])
        return Sight(middle, stopped[0], _hits(screens, viewer.centre, [target.centre]))
    views = []
    for eye, mark in lines:
        views.append((_hits(screens, eye, marks[:_MAIN]), eye, mark))
        if not views[-1][0]:
            break
    blockers, eye, mark = min(views, key=lambda view: len(view[0]))
    return Sight(_drawn(viewer, target, eye, mark), None, blockers)


def sees(
    table: Table,
    viewer: Base,
    target: Base,
    ignore: Collection[str] = (),
    blocks: Blocks | None = None,
) -> bool:
    """`sight(...).clear`, at less cost."""
    if (ahead := first_part(table, viewer.centre, target.centre, OPAQUE)) is None:
        if not table.bases:
            return True
    elif _is_wall(ahead, ignore, blocks) and _walls_off(spine(ahead), viewer, target):
        return False
    stoppers = [s for s in _screens(table, viewer, target, ignore, blocks) if s.stops]
    if not stoppers:
        return True
    eyes, marks = _across(viewer, viewer, target), _across(target, viewer, target)
    return bool(_open_lines(eyes, marks, stoppers, enough=1))


def in_plain_view(table: Table, viewer: Base, target: Base) -> bool:
    """`sight(...).whole`, at less cost."""
    if viewer.centre == target.centre:
        return True
    eyes, marks = _across(viewer, viewer, target), _across(target, viewer, target)
    if _each_is_masked(table, viewer, eyes, marks[:_MAIN]):
        return False
    screens = _screens(table, viewer, target, (), None)
    if not screens:
        return True
    shapes = [it.shape for it in screens]

    def sees_all(eye: Point) -> bool:
        return all(_is_open(eye, mark, shapes) for mark in marks[:_MAIN])

    if any(map(sees_all, eyes[:_MAIN])):
        return True
    stoppers = [it for it in screens if it.stops]
    return any(map(sees_all, eyes[_MAIN:])) and any(
        sees_all(eye) for eye, _ in _open_lines(eyes, marks, stoppers)
    )


def _each_is_masked(table: Table, viewer: Base, eyes: list[Point], marks: list[Point]) -> bool:
    """Whether cover is the first thing between every eye and one mark or another."""
    first = table.scenery.space.first
    for eye in eyes:
        for mark in marks:
            if met := first(mark, eye, 0.0, SCREEN):
                part = met[2]
                if part.effect.stops_bases or (
                    part.effect.cover and not overlapping(viewer, part.thing)
                ):
                    break
        else:
            return False
    return True


def first_part(table: Table, start: Point, end: Point, kinds: Kinds = SCREEN) -> Obstacle | None:
    """The first terrain that stops or masks a line. Most looks are settled by it alone."""
    if start == end:
        return None
    met = table.scenery.space.first(start, end, 0.0, kinds)
    return met and met[2]


def spine(part: Obstacle) -> Polyline:
    """A line that lies within a part that stops bases, and within those that continue it."""
    return spines(part.joined).get(cast("Footprint", part.thing), ())


def _is_wall(part: Obstacle, ignore: Collection[str], blocks: Blocks | None) -> bool:
    solid = part.effect.stops_sight and part.effect.stops_bases and part.id not in ignore
    return solid and (blocks is None or blocks(part))


def _walls_off(wall: Polyline, viewer: Base, target: Base) -> bool:
    """Whether a line runs from side to side of the corridor between two bases, and so cuts every
    look along it."""
    (ax, ay), (bx, by) = viewer.centre, target.centre
    apart, half = hypot(bx - ax, by - ay), max(viewer.radius, target.radius, SLACK)
    dx, dy = (bx - ax) / apart, (by - ay) / apart
    came_in, last = 0.0, None
    for x, y in wall:
        along, off = (x - ax) * dx + (y - ay) * dy, (x - ax) * dy - (y - ay) * dx
        if last is not None:
            was_along, was_off = last
            for side in (-half, half) if was_off < off else (half, -half):
                if (was_off < side) != (off < side):
                    at = was_along + (along - was_along) * (side - was_off) / (off - was_off)
                    if came_in == -side and 0 < at < apart:
                        return True
                    came_in = side if 0 < at < apart else 0.0
        if not 0 < along < apart:
            came_in = 0.0
        last = along, off
    return False


def _screens(
    table: Table, viewer: Base, target: Base, ignore: Collection[str], blocks: Blocks | None
) -> list[_Screen]:
    """Whatever lies in the corridor between two bases."""
    start, end = viewer.centre, target.centre
    if start == end:
        return []
    screens = []
    width, scenery, crowd = max(viewer.radius, target.radius), table.scenery, table.crowd
    for _, shape, part in scenery.space.along(start, end, width, SCREEN):
        if part.id in ignore:
            continue
        effect = part.effect
        stops = effect.stops_sight and (blocks is None or blocks(part))
        if not effect.stops_bases:
            if overlapping(viewer, part.thing):
                continue
            if effect.stops_sight and overlapping(target, part.thing):
                if not effect.cover:
                    continue
                stops = False
        screens.append(_Screen(shape, part, stops))
    for _, circle in crowd.met(start, end, width, viewer.id, ignore) if crowd.bases else ():
        if circle.id != target.id:
            base = crowd.obstacle(circle.id)
            screens.append(_Screen(circle, base, blocks is None or blocks(base)))
    return screens


def _open_lines(
    eyes: list[Point], marks: list[Point], stoppers: list[_Screen], enough: int = _MAIN
) -> list[tuple[Point, Point]]:
    """For each place to look from that has one, a line that nothing stops."""
    shapes = [it.shape for it in stoppers]
    for shape in shapes:
        # A convex shape that cuts both flanks cuts every line between them.
        if shape.met(eyes[1], marks[1]) is not None and shape.met(eyes[2], marks[2]) is not None:
            return []
    found: list[tuple[Point, Point]] = []
    for eye in eyes[:_MAIN]:
        for mark in marks[:_MAIN]:
            if _is_open(eye, mark, shapes):
                found.append((eye, mark))
                break
        if len(found) == enough:
            break
    others = zip(eyes[_MAIN:], marks[_MAIN:], strict=True)
    return found or [(eye, mark) for eye, mark in others if _is_open(eye, mark, shapes)]


def _is_open(eye: Point, mark: Point, shapes: list[Convex | Circle]) -> bool:
    """A shape that cuts the line is moved to the front, being likely to cut the next one too."""
    for n, shape in enumerate(shapes):
        if shape.met(eye, mark) is not None:
            shapes[0], shapes[n] = shape, shapes[0]
            return False
    return True


def _across(base: Base, viewer: Base, target: Base) -> list[Point]:
    """The points on the diameter of a base that lies square to the look."""
    (x, y), (ax, ay), (bx, by) = base.centre, viewer.centre, target.centre
    scale = max(base.radius - 2 * SLACK, 0.0) / hypot(bx - ax, by - ay)
    right, down = (by - ay) * scale, (bx - ax) * scale
    return [(x - right * side, y + down * side) for side in _ACROSS]


def _hits(screens: list[_Screen], eye: Point, marks: list[Point]) -> tuple[Hit, ...]:
    """Each obstacle that lies between an eye and any of the marks, once."""
    hits = []
    for screen in screens:
        for mark in marks:
            if (share := screen.shape.met(eye, mark)) is not None:
                at = between(eye, mark, share)
                hits.append(Hit(share * dist(eye, mark), at, screen.obstacle))
                break
    if len(hits) < 2:
        return tuple(hits)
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
