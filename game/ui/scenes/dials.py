"""Dials: what the sandbox may set on a piece, on terrain or on the game."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from game.engine.position import Fields
from game.engine.state import Piece


class Dial(Struct, frozen=True):
    label: str
    now: str
    choices: Mapping[str, Fields]
    """Each setting's name, and the fields that it lays over the state."""


def named(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value).replace("-", " ").capitalize()


def dial(
    label: str, keys: Iterable[str], now: object, values: Iterable[object] | Mapping[str, object]
) -> Dial:
    """A dial for the field that these keys lead to. Values may come with their names."""
    names = values if isinstance(values, Mapping) else {named(it): it for it in values}
    path = list(keys)

    def laid(value: object) -> Fields:
        fields: Fields = {path[-1]: value}
        for key in reversed(path[:-1]):
            fields = {key: fields}
        return fields

    current = next((name for name, value in names.items() if value == now), named(now))
    return Dial(label, current, {name: laid(value) for name, value in names.items()})


def field_dial(
    label: str, piece: Piece, field: str, values: Iterable[object] | Mapping[str, object]
) -> Dial:
    return dial(label, ("pieces", piece.id, field), getattr(piece, field), values)


def member_dial(label: str, keys: Iterable[str], now: tuple[object, ...], member: object) -> Dial:
    """A switch for whether a list holds something."""
    others = tuple(it for it in now if it != member)
    return dial(label, keys, now, {"No": others, "Yes": now if member in now else (*now, member)})


def mark_dial(piece: Piece, field: str, mark: str, label: str = "") -> Dial:
    path = "pieces", piece.id, field
    return member_dial(label or named(mark), path, getattr(piece, field), mark)
