"""Reads a warband's roster, prices it and notes where it breaks its list."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.documents import look_up, read_own, read_toml
from game.engine.errors import BadInput, blaming, unknown
from game.engine.records import Record, Seat
from game.engine.wording import with_article
from game.resources import ASSETS
from game.rules.mordheim.gear import Item, item, trait
from game.rules.mordheim.warriors import Profile, Warrior, base_radius
from game.rules.rosters import roster_path

SHIPPED = ("reikland", "middenheim", "arabian", "undead", "witch-hunters", "skaven")
FEWEST, LARGEST_GROUP, MOST_FIELDED = 3, 5, 40
_UNARMED = {"claws", "teeth", "no-dagger"}

_Name = Annotated[str, Meta(min_length=1, max_length=40)]
_Amount = Annotated[int, Meta(ge=0, le=9999)]


class Rank(Record, frozen=True):
    profile: str
    cost: int = 0
    most: int = 0
    hero: bool = False
    experience: int = 0
    traits: tuple[str, ...] = ()
    gear: str = ""
    """Which of its list's gear it may buy."""
    emblem: str = ""
    base: int = 20


class WarbandList(Record, frozen=True):
    most: int = MOST_FIELDED
    gold: int = 500
    prices: dict[str, int] = {}
    gear: dict[str, tuple[str, ...]] = {}
    ranks: dict[str, Rank] = {}


class Hire(Record, frozen=True):
    """One `[[warriors]]` entry. What it leaves out comes from its rank in the list."""

    rank: _Name
    names: Annotated[tuple[_Name, ...], Meta(min_length=1)]
    gear: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    profile: str | None = None
    cost: _Amount | None = None
    hero: bool | None = None
    experience: _Amount | None = None
    emblem: str | None = None
    base: Annotated[int, Meta(ge=15, le=60)] | None = None

    mistaken_keys: ClassVar = dict.fromkeys(
        ("count", "number", "quantity"), "there is one warrior for each name in 'names'"
    )


class Roster(Record, frozen=True):
    name: _Name
    warriors: Annotated[tuple[Hire, ...], Meta(min_length=1)]
    warband_list: str = field(default="", name="list")


class Warband(Struct, frozen=True):
    name: str
    warriors: tuple[Warrior, ...]
    cost: int
    warnings: tuple[str, ...]
    """The limits of its list that it breaks. It can be played all the same."""


@cache
def lists() -> dict[str, WarbandList]:
    return read_own(ASSETS / "mordheim" / "lists.toml", dict[str, WarbandList])


def read_roster(name_or_file: str, seat: Seat = 0) -> Warband:
    """A shipped or a player's own roster, as the warriors of that seat."""
    path = roster_path("mordheim", name_or_file)
    roster = read_toml(path, Roster)
    with blaming(path):
        named = roster.warband_list
        rules = lists()[look_up("list", named, lists())] if named else WarbandList()
    warriors: list[Warrior] = []
    cost = 0
    for number, hire in enumerate(roster.warriors, 1):
        with blaming(f"{path}: warriors entry {number} ({hire.rank})"):
            rank = _rank(hire, rules)
            cost += len(hire.names) * (rank.cost + _price(hire, rules))
            warriors += _warriors(hire, rank, seat, number)
    if len(warriors) > MOST_FIELDED:
        raise BadInput(f"{path}: {len(warriors)} warriors; the table takes {MOST_FIELDED} a side")
    warnings = tuple(_broken_limits(roster, rules, warriors, cost))
    return Warband(roster.name, _with_distinct_ids(warriors), cost, warnings)


def read_profile(text: str) -> Profile:
    values = text.replace(",", " ").split()
    if len(values) != 9 or not all(re.fullmatch(r"10|[0-9]", it) for it in values):
        raise BadInput(f"a profile is nine numbers from 0 to 10, M WS BS S T W I A Ld: '{text}'")
    profile = Profile(*map(int, values))
    if not (profile.strength and profile.toughness and profile.wounds):
        raise BadInput(f"Strength, Toughness and Wounds must be at least 1: '{text}'")
    return profile


def _listed(hire: Hire, rules: WarbandList) -> Rank | None:
    try:
        return rules.ranks[look_up("rank", hire.rank, rules.ranks)]
    except BadInput:
        return None


def _rank(hire: Hire, rules: WarbandList) -> Rank:
    rank = _listed(hire, rules)
    if rank is None and hire.profile is None:
        complaint = unknown("rank", hire.rank, rules.ranks) if rules.ranks else "no list is named"
        raise BadInput(f"{complaint} (a rank of your own needs a profile)")
    rank = rank or Rank("")
    own = ("profile", "cost", "hero", "experience", "emblem", "base")
    given = {name: value for name in own if (value := getattr(hire, name)) is not None}
    if hire.emblem:
        emblems = (it.stem for it in (ASSETS / "art" / "emblems").glob("*.svg"))
        given["emblem"] = look_up("emblem", hire.emblem, emblems)
    traits = dict.fromkeys((*rank.traits, *map(trait, hire.traits)))
    return replace(rank, traits=tuple(traits), **given)


def _price(hire: Hire, rules: WarbandList) -> int:
    gear = [item(name) for name in hire.gear]
    free = item("dagger").cost if item("dagger") in gear else 0
    return sum(rules.prices.get(it.name, it.cost) for it in gear) - free


def _warriors(hire: Hire, rank: Rank, seat: Seat, number: int) -> Iterator[Warrior]:
    gear = [item(name) for name in hire.gear]
    if item("dagger") not in gear and _UNARMED.isdisjoint(rank.traits):
        gear.append(item("dagger"))
    hero = rank.hero or "leader" in rank.traits
    for name in hire.names:
        slug = re.sub(r"\W+", "-", name.lower()).strip("-")
        yield Warrior(
            id=f"{seat}-{slug}",
            name=name.strip(),
            seat=seat,
            art=rank.emblem or _emblem(gear),
            rank=hire.rank,
            profile=read_profile(rank.profile),
            traits=rank.traits,
            gear=tuple(it.name for it in gear),
            hero=hero,
            group="" if hero else f"{seat}-group-{number}",
            experience=rank.experience,
            radius=base_radius(rank.base),
        )


def _emblem(gear: list[Item]) -> str:
    """His most telling weapon: one that shoots, or else the first."""
    weapons = [it for kind in ("missile", "melee") for it in gear if it.kind == kind]
    return weapons[0].art if weapons else "fist"


def _with_distinct_ids(warriors: list[Warrior]) -> tuple[Warrior, ...]:
    distinct: dict[str, Warrior] = {}
    for warrior in warriors:
        key = warrior.id
        while key in distinct:
            key += "+"
        distinct[key] = replace(warrior, id=key)
    return tuple(distinct.values())


def _broken_limits(
    roster: Roster, rules: WarbandList, warriors: list[Warrior], cost: int
) -> Iterator[str]:
    if cost > rules.gold:
        yield f"The warband costs {cost} GC; a new one has {rules.gold}."
    if not FEWEST <= len(warriors) <= rules.most:
        yield f"It has {len(warriors)} warriors; it should have {FEWEST} to {rules.most}."
    if (leaders := sum(it.has("leader") for it in warriors)) != 1:
        yield f"It has {leaders} leaders; it should have exactly one."
    for name, rank in rules.ranks.items():
        hired = sum(len(it.names) for it in roster.warriors if _listed(it, rules) is rank)
        if 0 < rank.most < hired:
            yield f"It has {hired} of the rank {name}; the list allows {rank.most}."
    for hire in roster.warriors:
        yield from (f"{hire.names[0]} ({hire.rank}): {it}." for it in _faults(hire, rules))


def _faults(hire: Hire, rules: WarbandList) -> Iterator[str]:
    gear = [item(name) for name in hire.gear]
    if not _rank(hire, rules).hero and len(hire.names) > LARGEST_GROUP:
        yield f"a group of henchmen is at most {LARGEST_GROUP}"
    if sum(it.kind == "melee" for it in gear) - (item("dagger") in gear) > 2:
        yield "at most two close combat weapons besides the dagger"
    missiles = Counter(it for it in gear if it.kind == "missile")
    if len(missiles) > 2 or any(n > 1 + ("sidearm" in it.rules) for it, n in missiles.items()):
        yield "at most two different missile weapons, a brace of pistols counting as one"
    if sum(it.kind == "armour" for it in gear) > 1:
        yield "only one suit of armour can be worn"
    if (rank := _listed(hire, rules)) is not None:
        allowed = {*rules.gear.get(rank.gear, ())}
        if _UNARMED.isdisjoint(rank.traits):
            allowed.add("dagger")
        for it in dict.fromkeys(gear):
            if allowed.isdisjoint((it.name, it.family)):
                yield f"the list does not offer this rank {with_article(it.name)}"
    elif rules.ranks:
        yield "the list has no such rank"
