"""Where the guards gather: behind the camp, out of sight of the raiders' edge."""

from math import atan2, dist, pi
from statistics import fmean

from game.ai.goals.mordheim import Tactics
from game.board.bases import Disc
from game.board.lines import polar
from game.engine.records import Point
from game.rules.mordheim.battle import Battle
from game.scenarios.kidnap.facts import ATTACKER

_BEHIND = 9.0
"""The inches from the middle of the camp."""
_BEARINGS = [n * pi / 9 for n in range(-4, 5)]
_RAIDERS, _GUARDS = (-9, -4.5, 0, 4.5, 9), (-1.5, 0, 1.5)
"""The inches to either side at which each line of warriors is pictured."""
_IN_VIEW = 18.0
"""The inches that it is worth walking to be wholly out of view."""


def middle(battle: Battle) -> Point:
    """Of the camp, or of a table without one. Fallen tents count, so that it stays put."""
    pitches = [it.at for it in battle.terrain.values() if it.kind == "tent"]
    xs, ys = zip(*pitches or [(battle.land.width / 2, battle.land.height / 2)], strict=True)
    return fmean(xs), fmean(ys)


def station(tactics: Tactics) -> Point:
    """It goes by where the raiders came from, not by where they are: guards who kept the tents
    between themselves and a moving enemy would march to and fro under fire."""
    battle = tactics.battle
    camp, origin = middle(battle), tactics.foremost.centre
    if zone := battle.facts.zones.get(ATTACKER):
        left, top, right, bottom = zone
        origin = (left + right) / 2, (top + bottom) / 2
    back = atan2(camp[1] - origin[1], camp[0] - origin[0])

    def abreast(at: Point, offsets: tuple[float, ...]) -> list[Disc]:
        return [Disc(polar(at, back + pi / 2, it), 0.4) for it in offsets]

    def in_view(at: Point) -> float:
        raiders, guards = abreast(origin, _RAIDERS), abreast(at, _GUARDS)
        return fmean(battle.sees(raider, guard) for raider in raiders for guard in guards)

    places = (polar(camp, back + it, _BEHIND) for it in _BEARINGS)
    return min(places, key=lambda it: _IN_VIEW * in_view(it) + dist(it, tactics.heart))
