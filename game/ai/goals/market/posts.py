"""Posts: the places from which one vessel, or two at once, can be worked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, islice
from math import atan2, dist, pi, sqrt

from game.board import paths
from game.board.bases import Disc
from game.board.lines import Polyline, between, length, polar
from game.board.measure import first_within, within
from game.board.paths import Route
from game.board.routes import walking_route
from game.engine.records import Point, TerrainId
from game.engine.terrain import Terrain
from game.rules.alkemy import routes
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.scenery import MARKER_RADIUS, MARKER_RANGE
from game.scenarios.market.facts import vessels
from game.scenarios.market.vessels import RING

WORKING_RANGE = RING + RADIUS
"""From a vessel's centre to a base's."""
OVERSTATED = 1.1
"""The inches by which an estimate may exceed the walk beside scenery. A few err by more."""
_SPOTS_TRIED = 5
_STEPS_CLEAR = 0.2, 0.6, 1.2
"""The inches that may take one who is at a post out of combat, and leave it there."""
_CLOSE = 0.05
_CUT_OFF = 1000.0
"""The inches added for a post that there is no way to, so that any other comes first."""


@dataclass(frozen=True, eq=False)
class Post:
    vessels: tuple[TerrainId, ...]
    centres: tuple[Point, ...]
    name: str
    at: Point
    spots: tuple[Point, ...]
    """Where the scenery lets a base stand."""

    def holds(self, point: Point) -> bool:
        return all(dist(point, centre) <= WORKING_RANGE for centre in self.centres)


def posts(battle: Battle) -> list[Post]:
    standing, table = vessels(battle), battle.table
    key = "posts", *((it.id, it.name, it.at) for it in standing)
    if key not in table.scenery.memo:
        bare = table.without_bases()
        groups = [*((it,) for it in standing), *combinations(standing, 2)]
        found = []
        for group in groups:
            spots = tuple(it for it in _spots(group) if bare.fits(Disc(it, RADIUS)))
            if spots:
                name = group[0].name[0].lower() + group[0].name[1:]
                centres = tuple(it.at for it in group)
                middle = between(centres[0], centres[-1], 0.5)
                found.append(Post(tuple(it.id for it in group), centres, name, middle, spots))
        table.scenery.memo[key] = found
    known: list[Post] = table.scenery.memo[key]
    return known


def _spots(group: tuple[Terrain, ...]) -> list[Point]:
    (ax, ay), (bx, by) = one, other = group[0].at, group[-1].at
    reach = WORKING_RANGE - _CLOSE
    if len(group) == 1:
        return [polar(one, n * pi / 8, reach / (1 + n % 2)) for n in range(16)]
    if dist(one, other) > 2 * reach:
        return []
    across, width = atan2(by - ay, bx - ax) + pi / 2, sqrt(reach**2 - dist(one, other) ** 2 / 4)
    return [polar(between(one, other, 0.5), across, width * n / 2) for n in range(-2, 3)]


def estimate(battle: Battle, start: Point, post: Post) -> float:
    """The walk to a post if no base is in the way."""
    if post.holds(start):
        return 0.0
    if (route := walking_route(battle.table, start, post.at, RADIUS)) is None:
        return dist(start, post.at) + _CUT_OFF
    short = _once_in_range(route.path, post.at) if len(post.vessels) == 1 else RADIUS
    return max(route.cost - short, 0.1)


@lru_cache(maxsize=2048)
def _once_in_range(path: Polyline, vessel: Point) -> float:
    """The inches of a path that are left when the vessel can first be worked."""
    needed = first_within(Disc(path[0], RADIUS), path, Disc(vessel), RING)
    return length(path) - length(needed or path)


def way_to(battle: Battle, miniature: Miniature, post: Post, limit: float) -> Route | None:
    """A way to the post that ends out of combat."""
    if len(post.vessels) == 1 and not miniature.foes:
        marker = Disc(post.at, MARKER_RADIUS)
        route = paths.path_into(battle.table, miniature, marker, limit, inches=MARKER_RANGE)
        if route is None or _is_free(battle, miniature, route.end):
            return route
    start, best = miniature.centre, None
    spots = [*post.spots, *filter(post.holds, _breakaways(start, post) if miniature.foes else ())]
    free = (it for it in sorted(spots, key=partial(dist, start)) if _is_free(battle, miniature, it))
    for spot in islice(free, _SPOTS_TRIED):
        if best is None or dist(start, spot) < best.cost:
            best = routes.route_to(battle, miniature, spot, best.cost if best else limit) or best
    return best


def _breakaways(start: Point, post: Post) -> Iterator[Point]:
    """Short steps all round, and the near side of the post."""
    yield from (polar(start, n * pi / 8, it) for it in _STEPS_CLEAR for n in range(16))
    facing = atan2(start[1] - post.at[1], start[0] - post.at[0])
    yield from (polar(post.at, facing + n * pi / 16, WORKING_RANGE - _CLOSE) for n in range(-2, 3))


def _is_free(battle: Battle, miniature: Miniature, spot: Point) -> bool:
    there = miniature.placed(spot)
    for foe in battle.adversaries(miniature):
        if (foe.has("reach") or miniature.has("reach")) and within(there, foe, REACH + _CLOSE):
            return False
    return battle.table.fits(there) and not routes.touched_enemy(battle, miniature, spot)
