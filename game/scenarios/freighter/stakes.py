"""What the freighter is worth, and what that adds to a ship that could take it."""

from game.engine.dice import D10, D100
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import Convoy
from game.scenarios.freighter.grapple import boarding_test, shake_off_test

PRIZE = 300.0
"""Control of the freighter, where a fresh destroyer's guns and hull come to about 70."""


def capture_chance(battle: Convoy, ship: Ship) -> float:
    """That a grappled ship takes the freighter before it is shaken off."""
    if ship.profile.fighter:
        return 0.0
    boards = boarding_test(ship).chance(D100)
    holds_on = 1 - shake_off_test(battle.freighter).chance(D10)
    return boards / (1 - (1 - boards) * holds_on)


def boarding_threat(battle: Convoy, ship: Ship) -> float:
    """It counts for most in one that can still manoeuvre or is already docked."""
    able = ship.id in battle.facts.docked or (ship.mr and ship.adf)
    share = (0.15 if ship.seat == battle.holder else 0.4) if able else 0.05
    return share * PRIZE * capture_chance(battle, ship)
