"""Where the guards gather: behind the camp, out of sight of the raiders' edge."""

from math import atan2, dist, pi
from statistics import fmean

from game.ai.goals.kidnap.camp import CampTactics
from game.board.bases import Disc
from game.board.lines import polar
from game.engine.records import Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import middle_of
from game.scenarios.kidnap.facts import ATTACKER

_BEHIND = 9.0
"""The inches from the middle of the camp."""
_BEARINGS = [n * pi / 9 for n in range(-4, 5)]
_RAIDERS, _GUARDS = (-9, -4.5, 0, 4.5, 9), (-1.5, 0, 1.5)
"""The inches to either side at which each line of warriors is pictured."""
_RADIUS, _FROM_A_WALL = 0.4, 1.5
_IN_VIEW = 18.0
"""The inches that it is worth walking to be wholly out of view."""


def middle(battle: Battle) -> Point:
    """Of the camp, or of a table without one. Fallen tents count, so that it stays put."""
    pitches = [it.at for it in battle.terrain.values() if it.kind == "tent"]
    xs, ys = zip(*pitches or [(battle.land.width / 2, battle.land.height / 2)], strict=True)
    return fmean(xs), fmean(ys)


def raiders_start(battle: Battle) -> Point | None:
    """The middle of their deployment zone. An arranged position may have none."""
    zone = battle.facts.zones.get(ATTACKER)
    return middle_of(zone) if zone else None


def station(tactics: CampTactics) -> Point:
    """It goes by where the raiders came from, not by where they are: guards who kept the tents
    between themselves and a moving enemy would march to and fro under fire."""
    battle = tactics.battle
    camp, origin = middle(battle), raiders_start(battle) or tactics.foremost.centre
    back = atan2(camp[1] - origin[1], camp[0] - origin[0])

    def abreast(at: Point, offsets: tuple[float, ...]) -> list[Disc]:
        return [Disc(polar(at, back + pi / 2, it), _RADIUS) for it in offsets]

    def in_view(at: Point) -> float:
        raiders, guards = abreast(origin, _RAIDERS), abreast(at, _GUARDS)
        return fmean(battle.sees(raider, guard) for raider in raiders for guard in guards)

    def inside_the_walls(at: Point) -> Point:
        guard, walls = Disc(camp, _FROM_A_WALL), tactics.walls
        shut_out = walls.way_round(Disc(camp, _RADIUS), at)
        return walls.land.until_blocked(guard, (camp, at))[-1] if shut_out else at

    places = (inside_the_walls(polar(camp, back + it, _BEHIND)) for it in _BEARINGS)
    return min(places, key=lambda it: _IN_VIEW * in_view(it) + dist(it, tactics.heart))
