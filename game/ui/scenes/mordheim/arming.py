"""Changing what a warrior holds."""

from game.engine.errors import passes
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hands import Wield, grip_of, grips
from game.rules.mordheim.warriors import Warrior


def held(battle: Battle, warrior: Warrior) -> tuple[str, ...]:
    return tuple(it.name for it in grip_of(battle, warrior))


def next_grip(battle: Battle, warrior: Warrior) -> Wield | None:
    """The order for his next way of arming himself, if he has another and may change to it."""
    ways, now = [it for it in grips(warrior) if it[0] != "fist"], held(battle, warrior)
    if len(ways) < 2:
        return None
    wield = Wield(warrior.id, ways[(ways.index(now) + 1) % len(ways) if now in ways else 0])
    return wield if passes(wield.check, battle) else None
