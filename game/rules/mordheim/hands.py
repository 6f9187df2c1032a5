"""What a warrior holds in a fight."""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import Item, item
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.weapons"
Grip: TypeAlias = tuple[str, ...]
"""His main weapon, then whatever is in the other hand."""


def grips(warrior: Warrior) -> tuple[Grip, ...]:
    """Every way he can arm himself, the usual one first."""
    bare = next((it for it in ("claws", "teeth") if it in warrior.traits), "")
    bare = bare or ("teeth" if "animal" in warrior.traits else "fist")
    return _grips(warrior.gear, bare, warrior.profile.attacks == 1)


@cache
def _grips(gear: tuple[str, ...], bare: str, favours_brace: bool) -> tuple[Grip, ...]:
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
    kept = (it for it in grips(warrior) if it[0] in warrior.grip[:1])
    for grip in (warrior.grip, *kept, *grips(warrior)):
        held = tuple(map(item, grip))
        if held and _usable(battle, warrior, held):
            return held
    return (item("fist"),)


def _usable(battle: Battle, warrior: Warrior, held: tuple[Item, ...]) -> bool:
    pistols = sum("sidearm" in it.rules for it in held)
    if (pistols and warrior.has("pistol-spent")) or (pistols > 1 and not warrior.first_round):
        return False
    return not any(battle.bars_weapon(warrior, it) for it in held)


class Wield(Order, frozen=True, tag="mordheim.wield"):
    """Choose what a warrior will fight with. It takes no time."""

    piece: PieceId
    grip: tuple[str, ...]

    def check(self, battle: Battle) -> None:
        warrior = battle.own(self.piece, RULE)
        if warrior.touching and not warrior.first_round:
            raise Refusal(RULE, f"{warrior.name} cannot change weapons in the middle of a fight.")
        if self.grip not in grips(warrior):
            raise Refusal(RULE, f"{warrior.name} cannot hold those together.")

    def carry_out(self, battle: Battle) -> None:
        warrior = battle.change(self.piece, grip=self.grip)
        battle.tell(RULE, f"{warrior.name} readies {' and '.join(self.grip)}", piece=self.piece)
