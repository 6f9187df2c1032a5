"""Checks that a position could arise in play."""

from itertools import pairwise

from game.board.hexes import distance
from game.engine.errors import Refusal
from game.rules.knight_hawks.actions import LEFT, RIGHT
from game.rules.knight_hawks.battle import REPAIR, Battle
from game.rules.knight_hawks.movement import OFF_MAP_LIMIT
from game.rules.knight_hawks.repair import is_repair_turn
from game.rules.knight_hawks.ships import ADF, CONDITIONS, HULL, MR, NAVIGATION, Ship
from game.rules.knight_hawks.tables import DEFENSES, INTERCEPTORS, MASK, WEAPONS, code_of

TOP_SPEED = 400
"""Beyond what any ship could build up and stay near the map."""


def check_position(battle: Battle) -> None:
    """Raise a `Refusal` at the first thing that the rules could not have brought about."""
    if battle.state.phase == REPAIR and not is_repair_turn(battle.state.turn):
        raise Refusal("hawks.repair", "Repairs are made only after every third turn.")
    for ship in battle.pieces.values():
        _check_systems(ship)
        if ship.at is not None:
            _check_flight(battle, ship)
    for mover, track in battle.facts.tracks.items():
        ship = battle.own_ship(mover, battle.state.seat, "hawks.sequence")
        if track[-1:] != (ship.at,) or any(distance(*step) != 1 for step in pairwise(track)):
            raise Refusal("hawks.speed", f"{mover}'s path must lead hex by hex to where it is.")
    for mover, way in battle.facts.veers.items():
        ship = battle.own_ship(mover, battle.state.seat, "hawks.navigation")
        if way not in (LEFT, RIGHT) or NAVIGATION not in ship.faults:
            raise Refusal("hawks.navigation", "Only damaged navigation veers a ship, L or R.")


def _check_flight(battle: Battle, ship: Ship) -> None:
    if ship.seat not in battle.seats:
        raise Refusal("hawks.sequence", f"{ship.id} must belong to one of the two sides.")
    if ship.fate or not 0 < ship.hull <= ship.profile.hp:
        raise Refusal("hawks.hull", f"{ship.id} needs 1 to {ship.profile.hp} hull to be in play.")
    if not 0 <= ship.speed <= TOP_SPEED:
        raise Refusal("hawks.speed", f"{ship.id} cannot have a speed of {ship.speed}.")
    if battle.hexes_off_map(ship.hex) > OFF_MAP_LIMIT:
        raise Refusal("hawks.off-map", f"{ship.id} is too far off the map to be in play.")
    if ship.evading and not ship.profile.evades:
        raise Refusal("hawks.evasion", f"{ship.id} is too big to evade.")


def _check_systems(ship: Ship) -> None:
    profile = ship.profile
    if not (0 <= ship.adf <= profile.adf and 0 <= ship.mr <= profile.mr):
        raise Refusal("hawks.drive-hit", f"{ship.id}'s ADF and MR must be from 0 to its class's.")
    if any(code_of(it) not in WEAPONS for it in profile.weapons) or any(
        it not in DEFENSES for it in profile.defenses
    ):
        raise Refusal("hawks.ships", f"{ship.id} carries a system that is not in the tables.")
    for system, rounds in ship.rounds.items():
        if not 0 <= rounds <= profile.supplies.get(system, -1):
            raise Refusal("hawks.ammunition", f"{ship.id} cannot carry {rounds} of {system}.")
    if INTERCEPTORS in profile.defenses and INTERCEPTORS not in ship.rounds:
        raise Refusal("hawks.ammunition", f"{ship.id} needs a number of interceptors.")
    breakable = {*profile.weapons, *profile.defenses, *CONDITIONS} - {"RH"}
    if len(breakable.intersection(ship.faults)) < len(ship.faults):
        raise Refusal("hawks.system-hit", f"{ship.id} has a fault that no hit could cause.")
    if not breakable.union((HULL, ADF, MR)).issuperset(ship.beyond_repair):
        raise Refusal("hawks.repair", f"{ship.id} has no such system to be beyond repair.")
    if ship.masked and MASK not in profile.defenses:
        raise Refusal("hawks.masking-screen", f"{ship.id} carries no masking screen.")
    if ship.screen and not (ship.screen in profile.defenses and DEFENSES[ship.screen].powered):
        raise Refusal("hawks.energy-screen", f"{ship.id} carries no such energy screen.")
