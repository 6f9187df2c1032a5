"""The two halves of the table, and the roll-offs of set-up."""

from math import dist

from game.engine.dice import Dice
from game.engine.records import Point, RuleId, Seat
from game.engine.terrain import Layout, Terrain
from game.rules.alkemy.battle import Battle
from game.rules.roll_offs import ranked
from game.scenarios.market.facts import facts_of


def zones(layout: Layout) -> list[Terrain]:
    """The deployment zones, in the order of the seats that the map gives them to."""
    found = [zone for zone in layout.zones if zone.kind == "deployment"]
    return sorted(found, key=lambda zone: str(zone.properties.get("seat", "")))


def zone_of(battle: Battle, seat: Seat) -> Terrain:
    return zones(battle.state.setup.layout)[seat ^ facts_of(battle).swapped]


def half_of(pair: list[Terrain], point: Point) -> int:
    """Which of the two zones shares its half of the table with a point."""
    return int(dist(point, pair[1].at) < dist(point, pair[0].at))


def off_centre(pair: list[Terrain], point: Point) -> float:
    """The inches from a point to the line between the two halves."""
    one, other = (zone.at for zone in pair)
    return abs(dist(point, one) ** 2 - dist(point, other) ** 2) / (2 * dist(one, other) or 1)


def roll_off(battle: Battle, rule: RuleId, stake: str) -> Seat:
    """A white die each, until one is higher."""
    return next(ranked(battle.seats, lambda seat: _roll(battle, rule, seat, stake)))


def _roll(battle: Battle, rule: RuleId, seat: Seat, stake: str) -> int:
    name, die = battle.side_name(seat), Dice(1, 6, "white")
    return battle.roll(
        rule, die, None, lambda it: f"{name} rolls {it.total} {stake}", seat=seat
    ).total
