"""Where a click on a marker sends a miniature."""

from math import dist, tau

from game.board.bases import Disc
from game.board.lines import polar
from game.board.measure import within
from game.board.paths import path_into
from game.engine.records import Point
from game.engine.terrain import Terrain
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import MARKER_RADIUS, MARKER_RANGE, beside

_MARGIN = 0.05
_BEARINGS = 24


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
