"""The courses worth scoring, out of the thousands that a ship could fly."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.board.hexes import FACINGS, Facing, Hex, ahead, displaced, displacement, distance
from game.engine.wording import a_chance
from game.rules.knight_hawks.actions import AHEAD, LEFT, RIGHT
from game.rules.knight_hawks.courses import TURNS, Course, Helm, chart
from game.rules.knight_hawks.reach import departures, endings
from game.rules.knight_hawks.ships import Ship

SENSIBLE_SPEED = 20
"""No faster course is considered unless the ship cannot slow to this."""


def speeds(limits: Helm) -> range:
    return range(limits.slowest, max(limits.slowest, min(limits.fastest, SENSIBLE_SPEED)) + 1)


def spread(ship: Ship, limits: Helm, count: int) -> Iterator[Course]:
    """At each speed, the plain turns and an even sample of about `count` other courses."""
    starts = list(departures(ship))
    for speed in speeds(limits):
        sample = _sample(speed, limits.mr, limits.must_turn, count // len(starts))
        for pivot, facing in starts:
            for (forward, right, turned), legs in sample:
                at = displaced(ship.hex, facing, forward, right)
                yield Course(ship, legs, pivot, at, (facing + turned) % 6)


def arrivals(
    ship: Ship, limits: Helm, at: Hex, facing: Facing, among: Iterable[int]
) -> Iterator[Course]:
    """The courses that end in a hex with a facing, at any of those speeds."""
    gap = distance(ship.hex, at)
    possible = [it for it in among if max(gap, limits.slowest) <= it <= limits.fastest]
    for pivot, start in departures(ship) if possible else ():
        ending = *displacement(ship.hex, start, at), (facing - start) % 6
        for speed in possible:
            if (legs := endings(speed, limits).get(ending)) is not None:
                yield Course(ship, legs, pivot, at, facing)


def attack_runs(ship: Ship, limits: Helm, target: Ship, ranges: Iterable[int]) -> Iterator[Course]:
    """The courses that end head-on to a target."""
    among = [it for it in speeds(limits) if it <= SENSIBLE_SPEED]
    for hexes in ranges:
        for facing in FACINGS:
            yield from arrivals(ship, limits, ahead(target.hex, facing, -hexes), facing, among)


def steer(ship: Ship, heading: Facing, speed: int) -> Course:
    """A course that comes round to a heading as soon as it can."""
    if ship.speed == 0 and ship.mr:
        return chart(ship, AHEAD * speed, heading)
    left = (heading - ship.facing) % 6
    turns = LEFT * left if left <= 3 else RIGHT * (6 - left)
    return chart(ship, turns[: min(ship.mr, speed)].ljust(speed, AHEAD))


@lru_cache(maxsize=1024)
def _sample(
    speed: int, mr: int, must_turn: str, count: int
) -> list[tuple[tuple[int, int, int], str]]:
    most = min(mr, speed)
    counts = (most,) if must_turn else range(min(most, 3) + 1)
    plain = [(way * n).ljust(speed, AHEAD) for way in must_turn or LEFT + RIGHT for n in counts]
    if not must_turn:
        plain += [legs[::-1] for legs in plain]
    sample = {_ending(legs): legs for legs in plain}
    if speed <= SENSIBLE_SPEED and count:
        every = list(endings(speed, Helm(0, 0, mr, must_turn)).items())
        sample |= (every[n * len(every) // count] for n in range(count))
    return list(sample.items())


def _ending(legs: str) -> tuple[int, int, int]:
    at, facing = (0, 0), 0
    for leg in legs:
        at, facing = ahead(at, facing), (facing + TURNS[leg]) % 6
    return *displacement((0, 0), 0, at), facing


def strain(course: Course) -> str:
    """The end of a reason, for a course that a damaged hull may not survive."""
    return f" The hull has {a_chance(course.stress / 100)} of breaking up." if course.stress else ""
