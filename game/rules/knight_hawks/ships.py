"""Ships: the figures they were built with, and the state they are in."""

from game.board.hexes import Facing, Hex
from game.engine.records import Record
from game.engine.state import Piece
from game.rules.knight_hawks.tables import DEFENSES, INTERCEPTORS, WEAPONS, code_of

HULL, ADF, MR = "hull", "ADF", "MR"
FIRE = "fire"
SHORT_CIRCUIT = "short-circuit"
COMBAT_CONTROL = "combat-control"
NAVIGATION = "navigation"
DAMAGE_CONTROL = "damage-control"
CONDITIONS = (FIRE, SHORT_CIRCUIT, COMBAT_CONTROL, NAVIGATION, DAMAGE_CONTROL)
"""The faults that any ship can have, besides its own weapons and defenses knocked out."""


class Profile(Record, frozen=True, kw_only=True):
    """A ship undamaged and fully armed."""

    title: str
    hp: int
    adf: int
    mr: int
    dcr: int
    weapons: tuple[str, ...] = ()
    defenses: tuple[str, ...] = ()
    supplies: dict[str, int] = {}
    """The rounds or charges of each system that can run out."""
    fighter: bool = False
    evades: bool = False


class Ship(Piece, frozen=True, kw_only=True):
    """Its id is the code on its counter. `hull`, `adf`, `mr` and `rounds` are what is left."""

    profile: Profile
    hull: int
    adf: int
    mr: int
    rounds: dict[str, int] = {}
    role: str = ""
    """Its part in the scenario, as its roster gives it."""
    at: Hex | None = None
    """None until it is placed, and again once it has met its `fate`."""
    facing: Facing = 0
    speed: int = 0
    faults: tuple[str, ...] = ()
    """Systems knocked out, and any of the `CONDITIONS`."""
    beyond_repair: tuple[str, ...] = ()
    masked: bool = False
    screen: str = ""
    """The energy screen that is switched on."""
    evading: bool = False
    burned_on: int = 0
    """The last turn in which fire damage was rolled for it."""
    fate: str = ""

    @property
    def hex(self) -> Hex:
        """Where a ship in play is."""
        assert self.at is not None
        return self.at

    @property
    def full_name(self) -> str:
        """With the code by which the map and the log know it."""
        return self.id if self.name == self.id else f"{self.id} {self.name}"

    @property
    def damage(self) -> int:
        return self.profile.hp - self.hull

    @property
    def dcr(self) -> int:
        return halved(self.profile.dcr) if DAMAGE_CONTROL in self.faults else self.profile.dcr

    @property
    def ready_weapons(self) -> list[str]:
        return [it for it in self.profile.weapons if self.can_use(it)]

    @property
    def interceptors(self) -> int:
        return self.rounds[INTERCEPTORS] if self.can_power(INTERCEPTORS) else 0

    def can_use(self, system: str) -> bool:
        """Whether a system that it carries is neither knocked out nor empty."""
        return system not in self.faults and self.rounds.get(system, 1) > 0

    def can_power(self, defense: str) -> bool:
        return (
            defense in self.profile.defenses
            and SHORT_CIRCUIT not in self.faults
            and self.can_use(defense)
        )

    def spending(self, system: str) -> dict[str, int]:
        """Its rounds after one more use of a system."""
        if system not in self.rounds:
            return self.rounds
        return self.rounds | {system: self.rounds[system] - 1}


def halved(number: int) -> int:
    return (number + 1) // 2


def system_name(system: str) -> str:
    """What a weapon, a defense, a fault or a repair job is called in a sentence."""
    code = code_of(system)
    if code in WEAPONS:
        name = WEAPONS[code].name
        if "LTD" in WEAPONS[code].limits and not name.endswith("battery"):
            name += " launcher"
        return f"{name} {system.removeprefix(code)}".strip()
    if code in DEFENSES:
        return "interceptor rack" if code == INTERCEPTORS else DEFENSES[code].name
    return {ADF: "drive", MR: "steering"}.get(system, system.replace("-", " "))
