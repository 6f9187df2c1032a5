"""Differences between two states as plain JSON data, so that a replay never re-runs the rules."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

Change: TypeAlias = list[Any]
"""`[keys, value]` sets what those keys lead to; `[keys]` deletes it."""


def differences(old: Any, new: Any, keys: tuple[str, ...] = ()) -> Iterator[Change]:
    if old == new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield [list(keys), new]
        return
    yield from ([[*keys, key]] for key in old if key not in new)
    for key, value in new.items():
        if key in old:
            yield from differences(old[key], value, (*keys, key))
        else:
            yield [[*keys, key], value]


def changed(data: dict[str, Any], changes: Iterable[Change]) -> dict[str, Any]:
    """`data` with the changes made. It is left as it was, and shares all that did not change."""
    for keys, *value in changes:
        data = _with(data, keys, value)
    return data


def _with(data: dict[str, Any], keys: list[str], value: list[Any]) -> dict[str, Any]:
    key, *rest = keys
    copy = dict(data)
    if rest:
        copy[key] = _with(data[key], rest, value)
    elif value:
        copy[key] = value[0]
    else:
        copy.pop(key, None)  # A field equal to its default may never have been written.
    return copy
