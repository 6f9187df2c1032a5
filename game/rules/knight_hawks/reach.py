"""Previews of movement: every place a move can end, and the state of a half-made plot."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from game.board.hexes import FACINGS, Facing, Hex, displaced, displacement, hexsides_between
from game.engine.errors import Refusal
from game.rules.knight_hawks.actions import AHEAD, Plot
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import (
    TURNS,
    Course,
    Helm,
    chart,
    check_course,
    check_turns,
    helm,
    may_pivot,
)
from game.rules.knight_hawks.ships import Ship

Endings: TypeAlias = dict[tuple[int, int, int], str]
"""The legs with the fewest turns to each (forward, right, left turns), for any start."""

_FAST = 20
STEPS = tuple(displacement((0, 0), 0, displaced((0, 0), facing, 1, 0)) for facing in FACINGS)
"""One hex on, as (forward, right), after so many left turns."""


class Draft(Struct, frozen=True):
    """A plot being made hex by hex."""

    course: Course
    """Where it has got to, and its cost if it ended here."""
    refusal: Refusal | None
    """Why it cannot be flown as it stands."""
    hexes_short: int
    next_legs: str
    """The letters that may be added; none once it is at top speed or cannot be mended."""


def reachable(battle: Battle, ship: Ship) -> list[Course]:
    """The least stressful course to every hex, facing and speed."""
    limits = helm(battle, ship)
    best: dict[tuple[Hex, Facing, int], Course] = {}
    for hexes in range(limits.slowest, limits.fastest + 1):
        for pivot, facing in departures(ship):
            for (forward, right, turned), legs in endings(hexes, limits).items():
                at = displaced(ship.hex, facing, forward, right)
                _keep_gentler(best, Course(ship, legs, pivot, at, (facing + turned) % 6))
    return list(best.values())


def draft(battle: Battle, plot: Plot) -> Draft:
    ship = battle.pieces[plot.ship]
    limits = helm(battle, ship)
    next_legs, refusal = "", None
    try:
        check_turns(ship, limits, plot.legs, plot.pivot)
        if len(plot.legs) < limits.fastest:
            next_legs = limits.letters(plot.legs)
        check_course(battle, ship, plot.legs, plot.pivot)
    except Refusal as error:
        refusal = error
    short = max(0, limits.slowest - len(plot.legs))
    legs = "".join(it for it in plot.legs if it in TURNS)
    course = chart(ship, legs, plot.pivot if plot.pivot in FACINGS else None)
    return Draft(course, refusal, short, next_legs)


def endings(hexes: int, limits: Helm) -> Endings:
    # A fast ship has tens of thousands of endings, so only its latest few speeds are kept.
    table = _slow_endings if hexes <= _FAST else _fast_endings
    return table(hexes, Helm(0, 0, limits.mr, limits.must_turn))


def _one_hex_further(hexes: int, limits: Helm) -> Endings:
    if hexes == 0:
        return {(0, 0, 0): ""}
    further: Endings = {}
    for (forward, right, turned), legs in endings(hexes - 1, limits).items():
        forward, right = forward + STEPS[turned][0], right + STEPS[turned][1]
        for letter in limits.letters(legs):
            ending, longer = (forward, right, (turned + TURNS[letter]) % 6), legs + letter
            if ending not in further or longer.count(AHEAD) > further[ending].count(AHEAD):
                further[ending] = longer
    return further


_slow_endings = lru_cache(maxsize=256)(_one_hex_further)
_fast_endings = lru_cache(maxsize=13)(_one_hex_further)


def departures(ship: Ship) -> Iterator[tuple[Facing | None, Facing]]:
    """Each pivot that the ship could make, with the facing that it would set off on."""
    yield None, ship.facing
    if may_pivot(ship):
        others = sorted(FACINGS, key=lambda it: hexsides_between(it, ship.facing))[1:]
        yield from ((facing, facing) for facing in others)


def _keep_gentler(best: dict[tuple[Hex, Facing, int], Course], course: Course) -> None:
    key = course.at, course.facing, len(course.legs)
    if key not in best or course.mr_used < best[key].mr_used:
        best[key] = course
