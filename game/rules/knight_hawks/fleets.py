"""Reads a fleet's roster."""

import re
from collections import Counter
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, convert, field
from msgspec.structs import asdict

from game.documents import look_up, read_own, read_toml
from game.engine.errors import BadInput, blaming
from game.engine.records import Record, Seat
from game.resources import ASSETS
from game.rules.knight_hawks.ships import Profile, Ship
from game.rules.knight_hawks.tables import DATA, DEFENSES, WEAPONS
from game.rules.rosters import roster_path

GAME = "knight-hawks"
Name = Annotated[str, Meta(min_length=1, max_length=40)]
Systems = Annotated[tuple[str, ...], Meta(max_length=12)]


class Figures(Record, frozen=True, kw_only=True):
    """A class of ship, or the ways in which one ship differs from its class."""

    title: Name | None = None
    art: str | None = None
    hp: Annotated[int, Meta(ge=1, le=999)] | None = None
    adf: Annotated[int, Meta(ge=0, le=6)] | None = None
    mr: Annotated[int, Meta(ge=0, le=6)] | None = None
    dcr: Annotated[int, Meta(ge=0, le=999)] | None = None
    weapons: Systems | None = None
    defenses: Systems | None = None
    fighter: bool | None = None
    evades: bool | None = None


class Listing(Figures, frozen=True, kw_only=True):
    code: Name
    name: Annotated[str, Meta(max_length=40)] = ""
    ship_class: str = field(default="", name="class")
    role: str = ""


class Roster(Record, frozen=True):
    name: Name
    ships: Annotated[tuple[Listing, ...], Meta(min_length=1, max_length=30)]
    classes: dict[str, Figures] = {}


class Fleet(Record, frozen=True):
    name: str
    ships: tuple[Ship, ...]


@cache
def standard_classes() -> dict[str, Figures]:
    return read_own(DATA / "classes.toml", dict[str, Figures])


def read_fleet(name_or_file: str, seat: Seat = 0) -> Fleet:
    """A shipped fleet or a player's own, with no ship placed. Raises `BadInput`."""
    path = roster_path(GAME, name_or_file)
    roster = read_toml(path, Roster)
    classes = standard_classes() | roster.classes
    ships: dict[str, Ship] = {}
    for listing in roster.ships:
        with blaming(f"{path}: ship {listing.code}"):
            ship = _build(listing, classes, seat)
            if ship.id in ships:
                raise BadInput("two ships have this code")
            ships[ship.id] = ship
    return Fleet(roster.name, tuple(ships.values()))


def _build(listing: Listing, classes: dict[str, Figures], seat: Seat) -> Ship:
    code = listing.code.strip().upper()
    if not (code.isalnum() and len(code) <= 4):
        raise BadInput("a code is one to four letters and digits, such as P7")
    ship_class = listing.ship_class and look_up("class", listing.ship_class, classes)
    layers = asdict(classes.get(ship_class, Figures())), asdict(listing)
    figures = {"title": ship_class.replace("-", " ").capitalize() or "Ship"} | {
        key: layer[key]
        for layer in layers
        for key in Figures.__struct_fields__
        if layer[key] is not None
    }
    if missing := [key for key in ("hp", "adf", "mr", "dcr") if key not in figures]:
        raise BadInput(f"give it a class, or its own {', '.join(missing)}")
    silhouettes = [it.stem for it in (ASSETS / "art" / "ships").glob("*.svg")]
    art = look_up("art", figures.pop("art", "frigate"), silhouettes)
    profile = _profile(figures)
    return Ship(
        id=code,
        name=listing.name.strip() or code,
        seat=seat,
        art=art,
        profile=profile,
        hull=profile.hp,
        adf=profile.adf,
        mr=profile.mr,
        rounds=profile.supplies,
        role=listing.role,
        screen=next((it for it in profile.defenses if DEFENSES[it].powered), ""),
    )


def _profile(figures: dict[str, Any]) -> Profile:
    aimed = {code: "LTD" in it.limits for code, it in WEAPONS.items() if not it.laid}
    weapons = _systems("weapon", figures.get("weapons", ()), aimed)
    limited = {code: it.limited for code, it in DEFENSES.items()}
    defenses = _systems("defense", figures.get("defenses", ()), limited)
    supplies = {system: supply for system, supply in (weapons | defenses).items() if supply}
    systems = {"weapons": tuple(weapons), "defenses": tuple(defenses), "supplies": supplies}
    return convert(figures | systems, Profile)


def _systems(what: str, entries: tuple[str, ...], limited: dict[str, bool]) -> dict[str, int]:
    """Entries such as "LB" and "RBx4", as each system's name and its supply (0 if endless)."""
    systems: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for entry in entries:
        parts = re.fullmatch(r"([A-Z]+?)(?:\s*X\s*([1-9][0-9]?))?", entry.strip().upper())
        code, supply = (parts[1], int(parts[2] or 0)) if parts else (entry, 0)
        if what == "weapon" and code in WEAPONS and WEAPONS[code].laid:
            raise BadInput(f"{WEAPONS[code].name}s ('{entry}') are not played")
        if code not in limited:
            raise BadInput(f"unknown {what} '{entry}'; choose from {', '.join(limited)}")
        if limited[code] != bool(supply):
            example = f"{code}x2" if limited[code] else code
            need = "needs a supply" if limited[code] else "never runs out"
            raise BadInput(f"{what} '{entry}' {need}; write it as '{example}'")
        seen[code] += 1
        if seen[code] > 1 and (limited[code] or what == "defense"):
            raise BadInput(f"{what} {code} is listed twice; only beam weapons can be")
        systems[code if seen[code] == 1 else f"{code}{seen[code]}"] = supply
    return systems
