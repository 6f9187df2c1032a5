"""Where a click sends a miniature, when that is not just the point clicked."""

from collections.abc import Sequence
from math import dist, tau

from game.board.bases import Disc
from game.board.lines import polar, step
from game.board.measure import gap, touching, within
from game.board.paths import path_into
from game.board.spots import SNUG, spot_facing
from game.engine.records import Point
from game.engine.terrain import Terrain
from game.rules.alkemy import previews
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import MARKER_RADIUS, MARKER_RANGE, beside
from game.ui.scenes.tool import SLIP

_MARGIN = 0.05
_BEARINGS = 24


def as_meant(battle: Battle, own: Miniature, goal: Point, markers: Sequence[Terrain]) -> Point:
    """A click that falls just short of a marker or an alchemist reaches it, and one just past a
    walk is a walk if that reaches as much: each slip would cost an action point."""
    alchemists = _to_supply(battle, own)

    def reached(at: Point) -> set[str]:
        there = own.placed(at)
        touched = {it.id for it in alchemists if touching(there, it)}
        return touched | {it.id for it in markers if beside(there, it)}

    near = (it for it in alchemists if gap(own.placed(goal), it) <= SLIP)
    touches = (spot_facing(goal, it, own.radius + SNUG) for it in near)
    spots = [it for it in touches if _as_a_walk(battle, own, it) == it]
    spots += [goal, *(step(goal, it.at, SLIP) for it in markers)]
    meant = next(filter(reached, spots), goal)
    walked = _as_a_walk(battle, own, meant)
    return walked if reached(walked) >= reached(meant) else meant


def _to_supply(battle: Battle, own: Miniature) -> list[Miniature]:
    """Those to whom it could hand its components, once their bases touch."""
    if not (own.has("lackey") and own.components):
        return []
    return [it for it in battle.friends(own) if it.profile.alchemy]


def _as_a_walk(battle: Battle, own: Miniature, goal: Point) -> Point:
    (x, y), walk = battle.table.kept_on(goal, own.radius), own.profile.walk
    if dist(own.centre, (x, y)) > walk + SLIP:
        return goal
    plan = previews.plan_move(battle, own.id, (x, y))
    if plan and walk < plan.route.cost <= walk + SLIP:
        return battle.table.until_spent(plan.route.path, walk - 0.01)[-1]
    return goal


def place_by(battle: Battle, own: Miniature, marker: Terrain) -> Point | None:
    """The nearest place from which to work the marker; None if it need not move, or cannot
    better where it stands."""
    if own.foes and not own.halted and (free := _out_of_combat(battle, own, marker)):
        return free
    if beside(own, marker):
        return None
    route = path_into(battle.table, own, Disc(marker.at, MARKER_RADIUS), inches=MARKER_RANGE)
    return route.end if route else marker.at


def _out_of_combat(battle: Battle, own: Miniature, marker: Terrain) -> Point | None:
    def is_free(at: Point) -> bool:
        there = own.placed(at)
        return battle.table.fits(there) and not any(
            within(there, it, _MARGIN + _hold(own, it)) for it in battle.enemies(own)
        )

    furthest = MARKER_RADIUS + MARKER_RANGE + own.radius - _MARGIN
    places = (
        polar(marker.at, tau * n / _BEARINGS, out)
        for out in (furthest, furthest * 0.6)
        for n in range(_BEARINGS)
    )
    return next(filter(is_free, sorted(places, key=lambda it: dist(it, own.centre))), None)


def _hold(own: Miniature, enemy: Miniature) -> float:
    """The gap across which the two would still be in combat."""
    return REACH if enemy.id in own.foes and (own.has("reach") or enemy.has("reach")) else 0
