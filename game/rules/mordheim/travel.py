"""Carries a warrior along a path, for every kind of move, through whatever halts him."""

from collections.abc import Iterable
from math import atan2, dist
from typing import Literal, TypeAlias

from game.board.bases import Based
from game.board.lines import Polyline, cut, length
from game.board.measure import EPSILON, Thing
from game.board.paths import whole_way
from game.board.table import Table
from game.engine.records import PieceId, Point, RuleId
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hiding import spot_the_hidden
from game.rules.mordheim.warriors import Warrior

Arrival: TypeAlias = Literal["arrived", "paused", "stopped"]
_BACK_OFF = 0.05
_STOPPER = 0.05
"""The radius of what is imagined in a narrow place, to close it."""


def travel(
    battle: Battle,
    piece: PieceId,
    path: Polyline,
    rule: RuleId,
    text: str,
    allowance: float,
    *,
    may_pause: bool = False,
    into_contact: bool = False,
) -> Arrival:
    """Move along a path that is clear so far as his side knows."""
    warrior = battle[piece]
    if warrior.secret and not battle.stays_secret(warrior, path):
        battle.unveil(piece, "mordheim.move", f"{warrior.name} steps into view")
    arrival: Arrival = "arrived"
    while True:
        halt = battle.halt(battle[piece], path)
        leg = cut(path, halt.inches) if halt else path
        allowance -= _take(battle, piece, leg, rule, text, allowance)
        if halt is None:
            break
        path = _beyond(path, leg)
        if not halt.passes():
            arrival = "stopped"
        elif halt.pauses and may_pause:
            arrival = "paused"
        if arrival != "arrived" or length(path) <= EPSILON:
            break
        # What he has just discovered may stand in his way.
        path = battle.table(warrior.seat).until_blocked(battle[piece], path)
        path = path if into_contact else short_of_enemies(battle, battle[piece], path)
        text = f"{warrior.name} presses on"
    spot_the_hidden(battle)
    battle.after_move(battle[piece])
    return arrival


def _take(
    battle: Battle, piece: PieceId, leg: Polyline, rule: RuleId, text: str, allowance: float
) -> float:
    """Make one unbroken part of a move, and give what it cost."""
    if length(leg) <= EPSILON:
        return 0.0
    warrior = battle[piece]
    cost = battle.table(warrior.seat).cost(leg)
    (x, y), (to_x, to_y) = leg[-2:]
    heading = round(atan2(to_y - y, to_x - x), 4)
    battle.place(piece, leg[-1], spent=warrior.spent + cost, heading=heading)
    battle.tell(rule, text, piece=piece, path=leg, radius=warrior.radius, allowance=allowance)
    return cost


def _beyond(path: Polyline, leg: Polyline) -> Polyline:
    """What is left of a path after its first part."""
    reached = len(leg) - 1
    at_corner = dist(leg[-1], path[reached]) <= EPSILON
    return (leg[-1], *path[reached + at_corner :])


def short_of_enemies(battle: Battle, warrior: Warrior, path: Polyline) -> Polyline:
    """The path, cut back until it does not end in base contact with an enemy."""
    while len(path) > 1 and battle.enemies_touched(warrior, path[-1]):
        path = cut(path, length(path) - _BACK_OFF)
    return path


def stoppered(table: Table, places: Iterable[Point]) -> Table:
    """The table with those narrow places closed, for a route to go round them."""
    for x, y in places:
        stopper = Based(
            id=f"stopper {x} {y}", name="", seat=None, art="", at=(x, y), radius=_STOPPER
        )
        table = table.after_move(stopper)
    return table


def way_toward(battle: Battle, warrior: Warrior, goal: Thing, allowance: float) -> Polyline:
    """As far toward a goal as an allowance pays, round obstacles and short of any enemy."""
    whole = whole_way(table := battle.table(warrior.seat), warrior, goal, allowance, (), 0)
    if shut := battle.shut_to(warrior, whole):
        whole = whole_way(stoppered(table, shut), warrior, goal, allowance, (), 0)
    return short_of_enemies(battle, warrior, table.until_spent(whole, allowance))
