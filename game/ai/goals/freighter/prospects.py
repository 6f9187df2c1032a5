"""Whether the side without the freighter can still hope to take it."""

from math import ceil

from game.ai.goals.freighter.forecast import can_match, fix_of, moves_to_exit
from game.engine.dice import D100
from game.engine.records import Seat
from game.rules.knight_hawks.movement import unmoved
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import PIRATES, UPF, Convoy
from game.scenarios.freighter.grapple import boarding_test, may_grapple
from game.scenarios.freighter.spy import spy_chance

_HOPELESS = 0.27
_LATER_ROLL = 0.6
"""The chance that a boarder is there to roll in any later turn."""


def is_lost(battle: Convoy, seat: Seat) -> bool:
    """Whether the other side is about to take the freighter out, with little to stop it."""
    freighter, turn = battle.freighter, battle.state.turn
    if seat == battle.holder or freighter.at is None:
        return False
    goes = ceil(moves_to_exit(battle, fix_of(freighter)))
    if goes > 6 or (seat == UPF and 0 <= int(battle.option("reinforcement_turn")) - turn < goes):
        return False
    escapes = 1.0
    if seat == PIRATES and not battle.facts.spy_called:
        escapes -= spy_chance(turn + goes - (battle.state.seat == PIRATES))
    for ship in battle.fleet(seat):
        if not ship.profile.fighter:
            escapes *= (1 - boarding_test(ship).chance(D100)) ** _rolls(battle, ship, goes)
    return 1 - escapes < _HOPELESS


def _rolls(battle: Convoy, ship: Ship, goes: int) -> float:
    """How many boarding rolls a ship can expect in its side's remaining goes."""
    later = _LATER_ROLL * (goes - 1)
    if ship.id in battle.facts.docked:
        return 1 + later
    to_move = ship.seat != battle.state.seat or ship in unmoved(battle)
    free = to_move and may_grapple(battle, ship)
    if free and can_match(ship, fix_of(ship), fix_of(battle.freighter)):
        return 1 + later
    return later if ship.mr and ship.adf else 0.0
