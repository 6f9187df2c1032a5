"""The weapon, defense and damage tables, read from `assets/knight-hawks/tables.toml`."""

from functools import cache
from typing import Literal, TypeAlias

from game.documents import read_own
from game.engine.dice import Dice
from game.engine.records import Record
from game.resources import ASSETS

DATA = ASSETS / "knight-hawks"

Result: TypeAlias = Literal[
    "double-hull",
    "hull",
    "drive",
    "half-drive",
    "whole-drive",
    "steering",
    "whole-steering",
    "weapon",
    "short-circuit",
    "defense",
    "combat-control",
    "navigation",
    "fire",
    "damage-control",
    "disaster",
]


class Weapon(Record, frozen=True):
    name: str
    limits: tuple[Literal["FF", "RD", "MPO", "LTD"], ...]
    range: int
    damage: int
    to_hit: dict[str, int]
    bonus: int = 0
    table: int = 0
    interceptor: int = 0
    evadable: bool = False
    laid: bool = False
    cue: str = "beam"

    @property
    def dice(self) -> Dice:
        return Dice(self.damage, 10)

    @property
    def mean_damage(self) -> float:
        return 5.5 * self.damage + self.bonus


class Defense(Record, frozen=True):
    name: str
    limited: bool = False
    powered: bool = False
    """An energy screen: it needs no charges, but only one can be on."""
    halves: tuple[str, ...] = ()
    attracts: tuple[str, ...] = ()


class Band(Record, frozen=True):
    up_to: int
    result: Result
    systems: tuple[str, ...] = ()


class _DamageTable(Record, frozen=True):
    bands: tuple[Band, ...]


class _Tables(Record, frozen=True):
    weapons: dict[str, Weapon]
    defenses: dict[str, Defense]
    damage: _DamageTable


_TABLES = read_own(DATA / "tables.toml", _Tables)
WEAPONS, DEFENSES, BANDS = _TABLES.weapons, _TABLES.defenses, _TABLES.damage.bands
MASK, INTERCEPTORS = "MS", "ICM"


@cache
def code_of(system: str) -> str:
    """A ship's second laser battery is its system "LB2"; the code of both is "LB"."""
    return system.rstrip("0123456789")


@cache
def weapon_of(system: str) -> Weapon:
    return WEAPONS[code_of(system)]


def band_for(total: int) -> Band:
    return next(band for band in BANDS if total <= band.up_to)
