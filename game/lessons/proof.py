"""Holds a played step against what its lesson says of it."""

from collections.abc import Iterator, Mapping
from math import isclose
from typing import Any

import msgspec

from game.engine.codec import plain
from game.engine.errors import unknown
from game.lessons.format import places_of
from game.lessons.playing import Slide


def faults(slide: Slide) -> Iterator[str]:
    """Each way in which the step did not go as stated."""
    step, refusal = slide.step, slide.refusal
    if refusal is not None and refusal.rule != step.refused:
        yield f"the action is refused under '{refusal.rule}': {refusal.reason}"
    elif step.refused and refusal is None:
        yield f"the action is allowed, though '{step.refused}' should refuse it"
    told = dict.fromkeys(event.rule for event in slide.events)
    for rule in (*step.shows, step.until):
        if rule and rule not in told:
            yield f"nothing happens under '{rule}' (only under: {', '.join(told) or 'none'})"
    if step.viewer not in (None, *range(len(slide.after.setup.sides))):
        yield f"viewer: there is no seat {step.viewer}"
    known = {*slide.before.pieces, *slide.after.pieces, *slide.before.terrain, *slide.after.terrain}
    for place in (*step.focus, *(it for mark in step.marks for it in places_of(mark))):
        if isinstance(place, str) and place not in known:
            yield unknown("piece or terrain", place, known)
    if step.card and step.card not in slide.after.pieces:
        yield f"card: {unknown('piece', step.card, slide.after.pieces)}"
    yield from _differences(slide.after, step.expect, "expect")


def _differences(found: Any, wanted: Any, place: str) -> Iterator[str]:
    if isinstance(found, msgspec.Struct) and isinstance(wanted, dict):
        found = msgspec.structs.asdict(found)
    if isinstance(found, Mapping) and isinstance(wanted, dict):
        fields = {str(key): it for key, it in found.items()}
        for key, value in wanted.items():
            if key in fields:
                yield from _differences(fields[key], value, f"{place}.{key}")
            else:
                yield f"{place}: {unknown('key', key, fields)}"
    elif not _same(plain(found), wanted):
        yield f"{place} is {str(plain(found))[:80]}, not {str(wanted)[:80]}"


def _same(found: Any, wanted: Any) -> bool:
    """TOML has no null, so `false` stands for it. Measurements agree to a twentieth of an inch."""
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(_same, found, wanted))
    if isinstance(found, float) and isinstance(wanted, int | float):
        return isclose(found, wanted, abs_tol=0.05)
    return wanted is False if found is None else bool(found == wanted)
