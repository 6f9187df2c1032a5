"""Warbands: the roster files, their cost and limits, and the miniatures that they field."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from game.documents import look_up, read_own, read_toml
from game.engine.errors import BadInput, blaming
from game.engine.records import PieceId, Record, Seat
from game.resources import ASSETS
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.profiles import Name, Positive, Profile
from game.rules.rosters import roster_path

MOST_MINIATURES = 40


class Enlisted(Record, frozen=True):
    profile: str
    count: Positive = 1
    names: tuple[Name, ...] = ()
    """Those without one go by their profile's name."""


class Roster(Record, frozen=True, kw_only=True):
    name: Name
    faction: Name
    points: Annotated[int, Meta(ge=1)] = 180
    """The size of game that it is meant for."""
    miniatures: Annotated[tuple[Enlisted, ...], Meta(min_length=1)]
    profiles: dict[str, Profile] = {}
    """Its own profiles, which take the place of printed ones of the same id."""

    def profile(self, key: str) -> Profile:
        if own := self.profiles.get(key):
            return replace(own, faction=own.faction or self.faction)
        return printed_profiles()[key]

    @property
    def counts(self) -> Counter[str]:
        return Counter(it.profile for it in self.miniatures for _ in range(it.count))


class Audit(Record, frozen=True):
    cost: int
    warnings: tuple[str, ...]
    """The list limits that it breaks. Players who agree may still field it."""


@cache
def printed_profiles() -> dict[str, Profile]:
    return read_own(ASSETS / "alkemy" / "profiles.toml", dict[str, Profile])


def read_roster(name_or_file: str) -> Roster:
    path = roster_path("alkemy", name_or_file)
    roster = read_toml(path, Roster)
    with blaming(path):
        return _spelled_right(roster)


def _spelled_right(roster: Roster) -> Roster:
    emblems = [it.stem for it in (ASSETS / "art" / "emblems").glob("*.svg")]
    own = {
        key: replace(it, art=look_up("art", it.art, emblems)) for key, it in roster.profiles.items()
    }
    entries = []
    for entry in roster.miniatures:
        profile = look_up("profile", entry.profile, printed_profiles() | own)
        entries.append(replace(entry, profile=profile))
        if len(entry.names) > entry.count:
            raise BadInput(f"{profile} has more names than its count, {entry.count}")
    if roster.counts.total() > MOST_MINIATURES:
        raise BadInput(f"a warband has at most {MOST_MINIATURES} miniatures")
    faction = roster.faction.strip().lower()
    return replace(roster, faction=faction, miniatures=tuple(entries), profiles=own)


def audit(roster: Roster) -> Audit:
    cost = sum(roster.profile(key).cost * count for key, count in roster.counts.items())
    return Audit(cost, tuple(_broken_limits(roster, cost)))


def _broken_limits(roster: Roster, cost: int) -> Iterator[str]:
    if cost > roster.points:
        yield f"It costs {cost} points, over its limit of {roster.points}."
    heroes = sum(count for key, count in roster.counts.items() if roster.profile(key).hero)
    fewest, most = (1, 1) if roster.points <= 200 else (1, 2) if roster.points <= 300 else (2, 3)
    if not fewest <= heroes <= most:
        allowed = "exactly 1 hero" if most == 1 else f"{fewest} or {most} heroes"
        yield f"A warband of {roster.points} points takes {allowed}, not {heroes}."
    for key, count in roster.counts.items():
        profile = roster.profile(key)
        if count > profile.limit:
            yield f"It fields {count} of {profile.name}, but the most allowed is {profile.limit}."
        if profile.faction.lower() != roster.faction:
            yield f"{profile.name} is of the {profile.faction} faction, not {roster.faction}."


def muster(roster: Roster, seat: Seat, taken: Collection[PieceId] = ()) -> list[Miniature]:
    """The roster's miniatures, each card filled before the next, with ids not already `taken`."""
    mustered: list[Miniature] = []
    ids = list(taken)
    for key, count in roster.counts.items():
        profile = roster.profile(key)
        names = [name for it in roster.miniatures if it.profile == key for name in it.names]
        stem = re.sub(r"\W+", "-", key.lower()).strip("-") or "miniature"
        for n in range(count):
            piece = f"{stem}-{n + 1}" if count > 1 else stem
            while piece in ids:
                piece += "-b"
            ids.append(piece)
            name = f"{profile.name} {n + 1}" if count > 1 else profile.name
            mustered.append(
                Miniature(
                    id=piece,
                    name=names[n] if n < len(names) else name,
                    seat=seat,
                    art=profile.art,
                    profile=profile,
                    card=mustered[-1].card if n % profile.per_card else piece,
                    ap=profile.ap,
                    stones=profile.alchemy.stones if profile.alchemy else 0,
                )
            )
    return mustered
