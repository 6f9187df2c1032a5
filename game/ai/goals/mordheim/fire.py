"""Rough reckoning of missiles, for choosing where to stand. A shot itself is chosen exactly."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.mordheim.aiming import aim
from game.rules.mordheim.attacks import wound_chart
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import Item, carried
from game.rules.mordheim.warriors import Warrior

_LONG_SHOT = 16.0
_TOUGHNESS = 3
_PER_WOUND = 0.5
"""About the share of a warrior that a missile takes out when it wounds."""


class Gun(NamedTuple):
    """A warrior's longest-ranged missile weapon."""

    shooter: Warrior
    weapon: Item

    def harm(self, inches: float, *, moved: bool = False, covered: bool = False) -> float:
        """What one shot takes out at that range."""
        weapon = self.weapon
        if inches > weapon.range or (moved and "move-or-fire" in weapon.rules):
            return 0.0
        faces = self.shooter.profile.ballistic_skill - moved - covered - (inches > weapon.range / 2)
        wounds = 7 - wound_chart(weapon.own_strength or self.shooter.profile.strength, _TOUGHNESS)
        return _PER_WOUND * max(faces, 0) * wounds / 36

    def meets_cover(self, battle: Battle, target: Warrior) -> bool:
        return bool(aim(battle, self.shooter, self.weapon, target, False).cover)


def gun_of(warrior: Warrior, weapons: Sequence[Item] | None = None) -> Gun | None:
    """The best of those weapons; by default, of all that he carries."""
    weapons = carried(warrior, "missile") if weapons is None else weapons
    return Gun(warrior, max(weapons, key=lambda it: it.range)) if weapons else None


def is_marksman(warrior: Warrior) -> bool:
    return any(it.range >= _LONG_SHOT for it in carried(warrior, "missile"))


def firepower(warriors: Sequence[Warrior]) -> float:
    """What they would take out in a turn of shooting at long range."""
    guns = filter(None, map(gun_of, warriors))
    return sum(it.harm(_LONG_SHOT) / (1 + ("reload" in it.weapon.rules)) for it in guns)
