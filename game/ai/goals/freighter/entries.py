"""How the fleets come onto the map in a played set-up."""

from random import Random

from msgspec.structs import replace

from game.ai.players import Choice
from game.scenarios.freighter.convoy import PIRATES, UPF, VANGUARD, Convoy
from game.scenarios.freighter.deployment import berth, usual_place, waiting

_DASH = 0.3, 0.36
"""The least and the most of the map's length that is flown in a turn. Much slower meets the
freighter late in its run, and much faster overshoots it."""


def recall_scout(battle: Convoy) -> Choice | None:
    """The scout starts alone in the centre. The usual formation points it at the pirates."""
    for ship in waiting(battle, UPF):
        if ship.role == VANGUARD:
            order = replace(usual_place(battle, ship), facing=battle.heading(PIRATES))
            return Choice(order, f"Face {ship.id} toward the convoy, so that it can rejoin it.")
    return None


def enter(battle: Convoy, rng: Random) -> Choice:
    """In line abreast at one speed, halfway over toward the row that the freighter has chosen."""
    ship = waiting(battle, PIRATES)[0]
    usual, allowed = usual_place(battle, ship), berth(battle, ship)
    row = usual.at[1] + round((battle.freighter.hex[1] - battle.centre[1]) / 2)
    at = allowed.nearest(row)
    dash = min(round(battle.state.setup.layout.width * rng.uniform(*_DASH)), allowed.fastest)
    speed = next((it.speed for it in battle.fleet(PIRATES)), dash)
    why = "to keep the fleet together" if battle.fleet(PIRATES) else "to meet the freighter early"
    return Choice(
        replace(usual, at=at, speed=speed), f"Bring {ship.id} on at speed {speed}, {why}."
    )
