"""Suggested moves. Each passes `Table.sweep` and costs what `Table.cost` says.

The mover is any base: two carriers are one wide `Disc`, with their own ids in `ignore`.
"""

from collections.abc import Callable, Collection
from functools import partial
from itertools import compress
from math import dist, inf
from typing import NamedTuple

from game.board.bases import ROUND, Base, Disc
from game.board.corners import Corner
from game.board.lines import Polyline, cut, length
from game.board.measure import CONTACT, EPSILON, Thing, distance, gap, within
from game.board.search import Search
from game.board.spots import SNUG, nearest_free, pockets, rim, spot_facing, stand_off
from game.board.table import Table
from game.engine.records import Point

_DETOUR = 12.0
"""How much further than straight `advance` looks for a way round, besides half as far again."""
_AHEAD = 3.0
"""How far beyond its allowance `advance` aims along a longer way than that."""
_BACK_OFF = 0.05
_PATIENCE = 16
"""How many corners a search settles before it asks whether its goal is shut in."""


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
    search = Search(table, base, limit, ignore, partial(dist, goal))
    goals = search.add([Corner(goal)])
    search.add_way_out(start)
    search.add_way_out(goal)
    while (node := search.settle()) is not None:
        if node in goals:
            return Route(search.trail(node), search.costs[node])
        if _is_lost(search, straight) and _shut_in(table, base, [goal], ignore):
            return None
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

    estimate = _estimator(target, away)
    if (straight := estimate(start)) > limit + CONTACT:
        return None
    spot = spot_facing(start, target, away)
    if not table.in_the_way(base, start, spot, ignore):
        cost = table.cost((start, spot), ignore)
        if cost <= straight + EPSILON:
            return _just_reaching(table, Route((start, spot), cost), limit, ignore)
    search = Search(table, base, limit + SNUG, ignore, estimate)
    if not (berths := _berths(table, base, target, away, ignore)):
        return None
    goals = {*search.add([Corner(spot)]), *search.add_free(it for it in berths if it != spot)}
    search.add_way_out(start)
    while (node := search.settle()) is not None:
        if node in goals:
            route = Route(search.trail(node), search.costs[node])
            return _just_reaching(table, route, limit, ignore)
        if _is_lost(search, straight) and _shut_in(table, base, berths, ignore):
            return None
        search.expand(node)
        goals.update(search.add([Corner(spot_facing(search.point(node), target, away))], node))
    return None


def _estimator(target: Thing, away: float) -> Callable[[Point], float]:
    """The least that it can cost from a point to come so near a target."""
    if not isinstance(target, ROUND):
        return lambda point: max(distance(point, target) - away, 0.0)
    centre, radius = target.centre, target.radius
    return lambda point: left if (left := dist(point, centre) - radius - away) > 0 else 0.0


def _berths(
    table: Table, base: Base, target: Thing, away: float, ignore: Collection[str]
) -> list[Point]:
    """The places round a target that are worth aiming at, besides the nearest to each corner.

    To touch a base across even ground, those are just the ends of each stretch that is free.
    """
    spots = rim(target, away, base.centre)
    free = table.which_fit(base, spots, ignore)
    found = list(compress(spots, free))
    tight = [] if all(free) else pockets(table, base, target, away, found, ignore)
    touches = isinstance(target, ROUND) and away - base.radius <= CONTACT
    if not touches or table.scenery.slows_within(
        base.centre, base.radius + gap(base, target) + 2 * away
    ):
        return found + tight
    if all(free):
        return spots[:1]
    lapped = [*free[-2:], *free, *free[:2]]
    return [it for n, it in enumerate(spots) if free[n] and not all(lapped[n : n + 5])] + tight


def _is_lost(search: Search, straight: float) -> bool:
    """True once, for a search that is getting long and has the allowance to get much longer."""
    return len(search.costs) == _PATIENCE and search.limit >= straight + _DETOUR


def _shut_in(table: Table, base: Base, goals: list[Point], ignore: Collection[str]) -> bool:
    """Whether a short search back from the goals runs out of places to go. Without it, a blocked
    door is found out only by walking all round the outside."""
    start = base.centre
    if not table.fits(base, ignore):
        return False
    there = Disc(goals[0], base.radius, base.id)
    search = Search(table, there, inf, ignore, partial(dist, start))
    search.start_also_from(goals[1:])
    home = search.add([Corner(start)])
    for _ in range(_PATIENCE):
        if (node := search.settle()) is None or node in home:
            return node is None
        search.expand(node)
    return False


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
    whole = whole_way(table, base, goal, allowance, ignore, inches)
    path = table.until_spent(whole, allowance, ignore)
    while shun and len(path) > 1:
        if not any(key in shun for key in table.touching(Disc(path[-1], base.radius, base.id))):
            break
        path = cut(path, length(path) - _BACK_OFF)
    return Route(path, table.cost(path, ignore))


def is_far_round(base: Base, goal: Thing, cost: float) -> bool:
    """Whether a way is dearer than any that `advance` looks for among other bases."""
    return cost > _furthest_round(base, goal)


def _furthest_round(base: Base, goal: Thing) -> float:
    return 1.5 * distance(base.centre, goal) + _DETOUR


def whole_way(
    table: Table, base: Base, goal: Thing, allowance: float, ignore: Collection[str], inches: float
) -> Polyline:
    """The way of which `advance` takes as much as the allowance pays for."""
    start = base.centre
    limit = max(_furthest_round(base, goal), allowance)
    if isinstance(goal, Disc) and not goal.radius and not inches:
        aim = goal.centre
        route = _path_near(table, base, aim, limit, ignore)
    else:
        aim = spot_facing(start, goal, base.radius + stand_off(inches))
        route = path_into(table, base, goal, limit, ignore, inches)
    if route:
        return route.path
    if not table.bases:
        return table.until_blocked(base, (start, aim), ignore)
    # Bases move on, so queue along the way that the terrain leaves.
    whole = whole_way(table.without_bases(), base, goal, inf, ignore, inches)
    if allowance < inf and is_far_round(base, goal, table.cost(whole, ignore)):
        # It was too long to be found, so the bases on its first part may yet be passed.
        first = cut(whole, allowance + _AHEAD)
        limit = table.cost(first, ignore) + _DETOUR
        route = _path_near(table, base, first[-1], limit, ignore)
    return route.path if route else table.until_blocked(base, whole, ignore)


def _path_near(
    table: Table, base: Base, point: Point, limit: float, ignore: Collection[str]
) -> Route | None:
    return path_to(table, base, nearest_free(table, base, point, 2, ignore) or point, limit, ignore)
