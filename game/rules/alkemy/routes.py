"""The ways across the table that are open to a miniature, Leap included, and what they cost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise, product
from math import dist, inf, isfinite

from game.board import paths
from game.board.ground import crossings
from game.board.lines import Polyline, between, length
from game.board.measure import CONTACT, EPSILON, Thing, within
from game.board.paths import Route
from game.board.spots import spots_around, spots_by_both
from game.engine.errors import Refusal
from game.engine.records import Point, RuleId
from game.engine.wording import inches_against
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import ALWAYS_BLOCKS
from game.rules.alkemy.sight import name_of

MOST_POINTS = 500
_CLEAR = 0.005
"""How far outside slow ground a jump begins or ends."""
_SHY = 0.1
"""How far short of an enemy a move stops when it may not touch."""


def cost_of(battle: Battle, mover: Miniature, path: Sequence[Point]) -> float:
    """The inches that a path spends. Raises a `Refusal` if something bars it."""
    table, spent, spring = battle.table, 0.0, mover.profile.walk if mover.has("leap") else 0.0
    slow: list[tuple[float, float]] = []
    for start, end in pairwise(path):
        leg = dist(start, end)
        if hit := table.sweep_leg(mover, start, end):
            if leg > spring + EPSILON or not _can_leap(battle, mover, start, end):
                barrier = name_of(battle, hit.obstacle)
                raise Refusal("alkemy.terrain", f"{mover.name}'s way is blocked by {barrier}.")
            spent, spring = spent + leg, spring - leg
        else:
            cost = table.cost((start, end))
            spent += cost
            if cost > leg + EPSILON:
                slow.append((leg, cost))
    for leg, cost in slow:
        if leg <= spring + EPSILON:
            spent, spring = spent - cost + leg, spring - leg
    return spent


def _can_leap(battle: Battle, mover: Miniature, start: Point, end: Point) -> bool:
    table = battle.table
    tall = {part.id for part in table.scenery.parts if part.height >= ALWAYS_BLOCKS}
    low = {*table.bases, *(part.id for part in table.scenery.parts)} - tall
    return table.fits(mover.placed(end)) and not table.sweep_leg(mover, start, end, low)


def touched_enemy(battle: Battle, mover: Miniature, at: Point) -> Miniature | None:
    touched = map(battle.pieces.__getitem__, battle.table.touching(mover.placed(at)))
    return next((it for it in touched if it.seat != mover.seat), None)


def require_path(
    battle: Battle, mover: Miniature, path: Sequence[Point], allowance: float, rule: RuleId
) -> None:
    """Refuse a walk or a run that is malformed, barred, too long, or ends against an enemy."""
    sound = 0 < len(path) <= MOST_POINTS and isfinite(sum(map(sum, path)))
    if not sound or dist(path[0], mover.centre) > CONTACT:
        raise Refusal(rule, f"A move must start where {mover.name} stands.")
    path = anchored(mover, path)
    cost = length(path)
    if cost > allowance + EPSILON or (cost := cost_of(battle, mover, path)) > allowance + EPSILON:
        takes = inches_against(cost, allowance)
        raise Refusal(rule, f"That move takes {takes}, and {mover.name} has {allowance:g}″.")
    if enemy := touched_enemy(battle, mover, path[-1]):
        raise Refusal(rule, f"{mover.name} must charge to get into contact with {enemy.name}.")


def anchored(mover: Miniature, path: Sequence[Point]) -> Polyline:
    return (mover.centre, *((x, y) for x, y in path[1:]))


def route_to(battle: Battle, mover: Miniature, goal: Point, limit: float = inf) -> Route | None:
    """The cheapest way to a point that was found within the limit."""
    return _cheapest(
        paths.path_to(battle.table, mover, goal, limit), _leaping(battle, mover, goal, limit)
    )


def _cheapest(*routes: Route | None) -> Route | None:
    return min((it for it in routes if it), key=lambda it: it.cost, default=None)


def _leaping(battle: Battle, mover: Miniature, goal: Point, limit: float) -> Route | None:
    """The straight line, with one jump over whatever lies on it."""
    if not mover.has("leap") or not 0 < dist(mover.centre, goal) <= limit + EPSILON:
        return None
    found = []
    for take_off, landing in _jumps(battle, mover, goal):
        path = tuple(dict.fromkeys((mover.centre, take_off, landing, goal)))
        with suppress(Refusal):
            found.append(Route(path, cost_of(battle, mover, path)))
    return _cheapest(*(it for it in found if it.cost <= limit + EPSILON))


def _jumps(battle: Battle, mover: Miniature, goal: Point) -> Iterator[tuple[Point, Point]]:
    """The ends of each jump worth trying: over all that blocks the line, or as long as it may be
    from just before or to just after something that blocks or slows."""
    start, table, inches = mover.centre, battle.table, dist(mover.centre, goal)
    if inches <= mover.profile.walk:
        yield start, goal
        return
    span, margin = (mover.profile.walk - _CLEAR) / inches, _CLEAR / inches
    edges = [(a - margin, b + margin) for a, b, _ in crossings(table.scenery, start, goal, ())]
    out, back = table.sweep_leg(mover, start, goal), table.sweep_leg(mover, goal, start)
    if out and back:
        yield out.point, back.point
        edges.append((out.distance / inches, 1 - back.distance / inches))
    for before, after in edges:
        for first in (before, after - span):
            share = min(max(first, 0), 1 - span)
            landing = goal if share == 1 - span else between(start, goal, share + span)
            yield between(start, goal, share), landing


def route_into(
    battle: Battle, mover: Miniature, targets: Sequence[Miniature], inches: float, limit: float
) -> Route | None:
    """The cheapest way to within so many inches of every target; with none, into contact."""
    near = max(inches, CONTACT)
    direct = paths.path_into(battle.table, mover, targets[0], limit, inches=inches)
    if direct and all(within(mover.placed(direct.end), it, near) for it in targets[1:]):
        return direct
    spots = [
        spot
        for spot in _meeting_points(battle, mover, targets, inches)
        if all(within(mover.placed(spot), it, near) for it in targets)
    ]
    best = None
    for spot in sorted(spots, key=lambda spot: dist(mover.centre, spot)):
        if dist(mover.centre, spot) > (best.cost if best else limit + EPSILON):
            break
        best = _cheapest(best, route_to(battle, mover, spot, limit))
    return best


def _meeting_points(
    battle: Battle, mover: Miniature, targets: Sequence[Miniature], inches: float
) -> Iterator[Point]:
    """Places that are just in range of two targets, or of one with a leap to get there."""
    for one, other in combinations(targets, 2):
        yield from spots_by_both(mover, one, other, inches)
    if mover.has("leap") or len(targets) > 1:
        for target, off in product(targets, sorted({0.0, inches})):
            yield from spots_around(battle.table, mover, target, off)


def advance(battle: Battle, mover: Miniature, goal: Thing, allowance: float) -> Route:
    """As far toward a goal as the allowance pays for, without ending against an enemy."""
    enemies = [it.id for it in battle.enemies(mover)]
    inches = _SHY if isinstance(goal, Miniature) else 0.0
    return paths.advance(battle.table, mover, goal, allowance, inches=inches, shun=enemies)
