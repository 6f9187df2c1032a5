"""Positions: a game described by what stands where, for tests, lessons and the sandbox."""

from typing import Any

from game.engine.dice import Scripted
from game.engine.errors import BadInput, unknown
from game.engine.records import Record, Seat, Value

Fields = dict[str, Any]


class Position(Record, frozen=True, kw_only=True):
    """Changes to a freshly mustered game.

    `pieces` and `terrain` map an id to the fields that differ from the roster's or the map's, and
    only those listed are in the game. A new id names what it copies: `{"like": "tent-red"}`.
    """

    pieces: dict[str, Fields]
    terrain: dict[str, Fields] | None = None
    """None keeps the map's terrain as it stands."""
    facts: Fields = {}
    turn: int = 1
    seat: Seat = 0
    phase: str = ""
    """By default the first of the turn."""
    seats: int = 0
    rosters: tuple[str, ...] = ()
    options: dict[str, Value] = {}
    dice: tuple[Scripted, ...] = ()
    seed: int = 0


def arrange(what: str, wanted: dict[str, Fields], known: dict[str, Fields]) -> dict[str, Fields]:
    """The listed things, each as the one it is like with its own fields laid over."""
    arranged = {}
    for key, fields in wanted.items():
        own = dict(fields)
        like = own.pop("like", key)
        if not isinstance(like, str) or like not in known:
            raise BadInput(f"position: {unknown(what, str(like), known)}")
        arranged[key] = overlay(known[like], own) | {"id": key}
    return arranged


def overlay(base: Fields, changes: Fields) -> Fields:
    """`base` with `changes` laid over it, table within table."""
    merged = dict(base)
    for key, value in changes.items():
        old = merged.get(key)
        both_tables = isinstance(old, dict) and isinstance(value, dict)
        merged[key] = overlay(merged[key], value) if both_tables else value
    return merged
