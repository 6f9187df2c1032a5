"""Weapons, armour and traits, as listed in `assets/mordheim/gear.toml`."""

from functools import cache
from typing import Literal

from msgspec.structs import replace

from game.documents import look_up, read_own
from game.engine.records import Record
from game.resources import ASSETS
from game.rules.mordheim.warriors import Warrior


class Item(Record, frozen=True, cache_hash=True):
    kind: Literal["melee", "missile", "armour", "guard", "helmet"]
    art: str
    note: str
    name: str = ""
    family: str = ""
    """The plain item whose rules it follows: "sword", for a gromril scimitar."""
    cost: int = 0
    hands: int = 1
    strength: int = 0
    own_strength: int = 0
    pierce: int = 0
    accuracy: int = 0
    initiative: int = 0
    range: int = 0
    save: int = 0
    other_hand: tuple[str, ...] = ()
    """If given, all that the other hand may hold."""
    rules: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.name.capitalize()


class _Armoury(Record, frozen=True):
    aliases: dict[str, str]
    shorthand: dict[str, str]
    items: dict[str, Item]
    traits: dict[str, str]


@cache
def _armoury() -> _Armoury:
    return read_own(ASSETS / "mordheim" / "gear.toml", _Armoury)


@cache
def _items() -> dict[str, Item]:
    armoury = _armoury()
    families = {name: name for name in armoury.items} | armoury.aliases
    items = {
        name: replace(armoury.items[family], name=name, family=family)
        for name, family in families.items()
    }
    for plain in [it for it in items.values() if it.kind == "melee" and it.cost]:
        for forged in _forged(plain):
            items[forged.name] = forged
    return items


def _forged(plain: Item) -> tuple[Item, Item]:
    gromril = replace(plain, name=f"gromril {plain.name}", cost=plain.cost * 4)
    ithilmar = replace(plain, name=f"ithilmar {plain.name}", cost=plain.cost * 3)
    return (
        replace(gromril, pierce=plain.pierce + 1, note=f"{plain.note}; −1 save"),
        replace(ithilmar, initiative=1, note=f"{plain.note}; +1 Initiative"),
    )


@cache
def item(name: str) -> Item:
    """The item of that name, however it is spelled."""
    items, shorthand = _items(), _armoury().shorthand
    known = look_up("gear", name, [*items, *shorthand])
    return items[shorthand.get(known, known)]


def plain_items() -> list[Item]:
    """Each item once, without its other names and its gromril and ithilmar forms."""
    return [item(name) for name in _armoury().items]


@cache
def _of_kind(gear: tuple[str, ...], kind: str) -> tuple[Item, ...]:
    return tuple(it for it in map(item, gear) if it.kind == kind)


def carried(warrior: Warrior, kind: str) -> tuple[Item, ...]:
    return _of_kind(warrior.gear, kind)


def movement(warrior: Warrior) -> int:
    """His Movement, less 1 for heavy armour with a shield."""
    inches = warrior.profile.movement
    return max(inches - _is_cumbersome(warrior.gear), 0) if "shield" in warrior.gear else inches


@cache
def _is_cumbersome(gear: tuple[str, ...]) -> bool:
    return any("cumbersome" in it.rules for it in _of_kind(gear, "armour"))


def describe(name: str) -> str:
    return item(name).note


def trait(name: str) -> str:
    """The trait of that name, however it is spelled."""
    return look_up("trait", name, _armoury().traits)


def describe_trait(name: str) -> str:
    return _armoury().traits[trait(name)]
