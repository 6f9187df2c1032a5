"""Properties as the game takes them: flat, with lower-case names, and each known one typed."""

from collections.abc import Callable, Iterator

from game.engine.errors import BadInput, blaming
from game.engine.records import Value
from game.tiled.files import to_number
from game.tiled.model import TiledMap
from game.tiled.properties import Properties, Property, colour

_SMALLEST_SCALE = 0.01


def settings_of(properties: Properties) -> dict[str, Value]:
    """A class's members and a list's items become `stats.hp` and `loot.0`."""
    settings = {}
    for name, value in properties.items():
        for key, plain in _flat(name.strip().lower(), value):
            key = "colour" if key == "color" else key
            if key not in _READERS:
                settings[key] = plain
            elif plain != "":
                with blaming(f"property '{name}'"):
                    settings[key] = _READERS[key](plain)
    return settings


def pixels_per_inch(tiled: TiledMap) -> float:
    """Where the map does not say, a cell is an inch wide."""
    scale = float(settings_of(tiled.properties).get("pixels_per_inch", tiled.grid.cell[0]))
    if scale < _SMALLEST_SCALE:
        raise BadInput("property 'pixels_per_inch' should be more than 0")
    return scale


def _flat(name: str, value: Property) -> Iterator[tuple[str, Value]]:
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(f"{name}.{key}".lower(), member)
    else:
        yield name, value


def _amount(value: Value) -> float:
    amount = to_number(str(value), "it")
    if amount < 0:
        raise BadInput("it should not be negative")
    return amount


def _count(value: Value) -> int:
    if not _amount(value).is_integer():
        raise BadInput(f"it should be a whole number, not {value}")
    return int(_amount(value))


def _switch(value: Value) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise BadInput(f"it should be true or false, not '{word[:40]}'")
    return word in ("true", "yes", "1")


def _opaque(value: Value) -> str:
    """A colour property has its alpha last by now; a typed one has none."""
    return colour(str(value).strip().removeprefix("#")[:6])


_READERS: dict[str, Callable[[Value], Value]] = {
    "ambient": _opaque,
    "colour": _opaque,
    "fixed": _switch,
    "label": lambda value: str(value).strip(),
    "pixels_per_inch": _amount,
    "placeable": _switch,
    "radius": _amount,
    "seat": _count,
    "shadow": _amount,
    "side": lambda value: str(value).strip().lower(),
    "size": _count,
    "strength": _amount,
    "thickness": _amount,
}
