"""What the sandbox may set on a ship."""

from game.board.hexes import FACING_NAMES
from game.rules.knight_hawks.ships import CONDITIONS, Ship
from game.ui.scenes.dials import Dial, field_dial, mark_dial

FASTEST = 30


def ship_dials(ship: Ship) -> list[Dial]:
    facings = {name.capitalize(): facing for facing, name in enumerate(FACING_NAMES)}
    return [
        field_dial("Facing", ship, "facing", facings),
        field_dial("Speed", ship, "speed", range(FASTEST + 1)),
        field_dial("Hull", ship, "hull", range(1, ship.profile.hp + 1)),
        field_dial("ADF", ship, "adf", range(ship.profile.adf + 1)),
        field_dial("MR", ship, "mr", range(ship.profile.mr + 1)),
        *(mark_dial(ship, "faults", it) for it in CONDITIONS),
    ]
