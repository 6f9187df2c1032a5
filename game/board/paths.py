"""Suggested moves. Each passes `Table.sweep` and costs what `Table.cost` says.

The mover is any base: two carriers are one wide `Disc`, with their own ids in `ignore`.
"""

from collections.abc import Collection
from math import dist, inf
from typing import NamedTuple

from game.board.bases import Base, Based, Disc
from game.board.corners import Corner
from game.board.lines import Polyline, cut, length
from game.board.measure import CONTACT, EPSILON, Thing, nearest, within
from game.board.search import Search
from game.board.spots import SNUG, nearest_free, rim, spot_facing, stand_off
from game.board.table import Table
from game.engine.records import Point

_DETOUR = 12.0
"""How much further than straight `advance` looks for a way round, besides half as far again."""
_BACK_OFF = 0.05


class Route(NamedTuple):
    path: Polyline
    """From where the base stands; a single point if it does not move."""
    cost: float

    @property
    def end(self) -> Point:
        return self.path[-1]


def path_to(
    table: Table, base: Base, goal: Point, limit: float = inf, ignore: Collection[str] = ()
) -> Route | None:
    """The cheapest way to a point, if there is one that costs at most `limit`."""
    start = base.centre
    straight = dist(start, goal)
    if straight > limit + EPSILON:
        return None
    if table.in_the_way(base, start, goal, ignore):
        if not table.fits(Disc(goal, base.radius, base.id), ignore):
            return None
    elif (cost := table.cost((start, goal), ignore)) <= straight + EPSILON:
        return Route((start, goal) if straight else (start,), cost)
    search = Search(table, base, limit, ignore, lambda point: dist(point, goal))
    goals = search.add([Corner(*goal)])
    search.add_way_out(start)
    search.add_way_out(goal)
    while (node := search.settle()) is not None:
        if node in goals:
            return Route(search.trail(node), search.costs[node])
        search.expand(node)
    return None


def path_into(
    table: Table,
    base: Base,
    target: Thing,
    limit: float = inf,
    ignore: Collection[str] = (),
    inches: float = 0.0,
) -> Route | None:
    """The cheapest way into contact with a target, or to within so many inches of it."""
    start = base.centre
    if within(base, target, max(inches, CONTACT)):
        return Route((start,), 0.0)
    away = base.radius + stand_off(inches)

    def estimate(point: Point) -> float:
        if isinstance(target, Based | Disc):
            return max(dist(point, target.centre) - target.radius - away, 0.0)
        return max(nearest(point, target).distance - away, 0.0)

    if (straight := estimate(start)) > limit + CONTACT:
        return None
    spot = spot_facing(start, target, away)
    if not table.in_the_way(base, start, spot, ignore):
        cost = table.cost((start, spot), ignore)
        if cost <= straight + EPSILON:
            return _just_reaching(table, Route((start, spot), cost), limit, ignore)
    search = Search(table, base, limit + SNUG, ignore, estimate)
    spots = (Disc(spot, base.radius, base.id) for spot in rim(target, away, start))
    goals = set(search.add(Corner(*spot.centre) for spot in spots if table.fits(spot, ignore)))
    if not goals:
        return None
    search.add_way_out(start)
    while (node := search.settle()) is not None:
        if node in goals:
            route = Route(search.trail(node), search.costs[node])
            return _just_reaching(table, route, limit, ignore)
        search.expand(node)
        goals.update(search.add([Corner(*spot_facing(search.point(node), target, away))], node))
    return None


def _just_reaching(
    table: Table, route: Route, limit: float, ignore: Collection[str]
) -> Route | None:
    """A route aims a hair closer than it must, so one a hair too dear can stop short."""
    if route.cost <= limit + EPSILON:
        return route
    if route.cost > limit + SNUG + EPSILON:
        return None
    path = table.until_spent(route.path, limit, ignore)
    if dist(path[-1], route.end) > SNUG + EPSILON:
        return None
    return Route(path, table.cost(path, ignore))


def advance(
    table: Table,
    base: Base,
    goal: Thing,
    allowance: float,
    ignore: Collection[str] = (),
    inches: float = 0.0,
    shun: Collection[str] = (),
) -> Route:
    """Go as far as an allowance pays toward a goal, stopping once within `inches` of it.

    A bare point, `Disc(point)`, is a place to stand on. With no way there, the base gets as near as
    it can. It does not end in contact with a piece in `shun`, unless it cannot move at all.
    """
    path = table.until_spent(_way(table, base, goal, allowance, ignore, inches), allowance, ignore)
    while shun and len(path) > 1:
        if not any(key in shun for key in table.touching(Disc(path[-1], base.radius, base.id))):
            break
        path = cut(path, length(path) - _BACK_OFF)
    return Route(path, table.cost(path, ignore))


def _way(
    table: Table, base: Base, goal: Thing, allowance: float, ignore: Collection[str], inches: float
) -> Polyline:
    start = base.centre
    limit = max(1.5 * nearest(start, goal).distance + _DETOUR, allowance)
    if isinstance(goal, Disc) and not goal.radius and not inches:
        aim = goal.centre
        route = path_to(
            table, base, nearest_free(table, base, aim, 2, ignore) or aim, limit, ignore
        )
    else:
        aim = spot_facing(start, goal, base.radius + stand_off(inches))
        route = path_into(table, base, goal, limit, ignore, inches)
    if route:
        return route.path
    if table.bases:
        # Bases move on, so queue along the way that the terrain leaves.
        bare = table.without_bases()
        return table.until_blocked(base, _way(bare, base, goal, inf, ignore, inches), ignore)
    return table.until_blocked(base, (start, aim), ignore)
