"""What a warrior holds in a fight."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import TypeAlias

from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.gear import Item, item
from game.rules.mordheim.movement import why_no_orders
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.weapons"
Grip: TypeAlias = tuple[str, ...]
"""His main weapon, then whatever is in the other hand."""


def grips(warrior: Warrior) -> tuple[Grip, ...]:
    """Every way he can arm himself, the usual one first."""
    return _grips(warrior.gear, warrior.traits, warrior.profile.attacks == 1)


@cache
def _grips(gear: tuple[str, ...], traits: tuple[str, ...], favours_brace: bool) -> tuple[Grip, ...]:
    bare = next((it for it in ("claws", "teeth") if it in traits), "")
    bare = bare or ("teeth" if "animal" in traits else "fist")
    items = [item(name) for name in gear]
    pistols = [it for it in items if "sidearm" in it.rules]
    guards = [it for it in items if it.kind == "guard"]
    weapons = [it for it in items if it.kind == "melee"]
    armed: list[Grip] = []
    for n, main in enumerate(weapons):
        armed += _with(main, [*pistols, *guards, *weapons[:n], *weapons[n + 1 :]])
    brace: list[Grip] = [(it.name, it.name) for it in pistols if pistols.count(it) > 1]
    armed = brace + armed if favours_brace else armed + brace
    return tuple(dict.fromkeys([*armed, *_with(item(bare), [*pistols, *guards])]))


def _with(main: Item, others: list[Item]) -> Iterator[Grip]:
    if main.hands == 1:
        for other in others:
            fussy = main.other_hand and other.name not in main.other_hand
            if not fussy and not (other.kind == "melee" and (other.hands > 1 or other.other_hand)):
                yield main.name, other.name
    yield (main.name,)


def grip_of(battle: Battle, warrior: Warrior) -> tuple[Item, ...]:
    """What he fights with now: his own choice if he can use it here, or the first that he can."""
    for held, pistols in _preferences(warrior.grip, grips(warrior)):
        loaded = 0 if warrior.has("pistol-spent") else 2 if warrior.first_round else 1
        if pistols <= loaded and not any(map(partial(battle.bars_weapon, warrior), held)):
            return held
    return (item("fist"),)


@lru_cache(maxsize=1024)
def _preferences(chosen: Grip, ways: tuple[Grip, ...]) -> list[tuple[tuple[Item, ...], int]]:
    """His ways of arming himself, nearest his choice first, and how many pistols each takes."""
    kept = (it for it in ways if it[0] in chosen[:1])
    held = (tuple(map(item, grip)) for grip in (chosen, *kept, *ways) if grip)
    return [(each, sum("sidearm" in it.rules for it in each)) for each in held]


class Wield(Order, frozen=True, tag="mordheim.wield"):
    """Choose what a warrior will fight with. It takes no time."""

    piece: PieceId
    grip: tuple[str, ...]

    def check(self, battle: Battle) -> None:
        warrior = battle.own(self.piece, RULE)
        refuse(why_no_orders(warrior))
        if warrior.touching and not warrior.first_round:
            raise Refusal(RULE, f"{warrior.name} cannot change weapons in the middle of a fight.")
        if self.grip not in grips(warrior):
            raise Refusal(RULE, f"{warrior.name} cannot hold those together.")

    def carry_out(self, battle: Battle) -> None:
        warrior = battle.change(self.piece, grip=self.grip)
        battle.tell(RULE, f"{warrior.name} readies {' and '.join(self.grip)}", piece=self.piece)
