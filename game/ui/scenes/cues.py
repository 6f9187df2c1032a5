"""The animations that an event's cue calls for, in any game."""

from collections.abc import Callable

import pygame

from game.engine.events import Event
from game.engine.records import Point
from game.ui.board import effects
from game.ui.board.effects import Effect
from game.ui.board.pen import Pen
from game.ui.kit import theme

# A cue's colour, radius in inches, length in seconds and sound.
_BURSTS = {
    "wound": ("#FF4A3A", 0.8, 0.35, "blow"),
    "heal": (theme.GOOD, 1.0, 0.6, "chime"),
    "fire": (theme.FIRE, 1.2, 0.6, "cloth"),
    "blast": ("#FF7A1E", 2.4, 0.9, "blast"),
    "poison": (theme.POISON, 1.5, 0.8, "cloth"),
    "spell": ("#B9A2FF", 1.3, 0.7, "chime"),
}


def cued(event: Event, start: Point | None, end: Point | None) -> Effect | None:
    """`start` and `end` are where the event's piece and its target were."""
    if event.cue in _BURSTS and (at := end or start):
        colour, radius, length, sound = _BURSTS[event.cue]
        return effects.Burst(at, radius, colour, round(radius * 14), length=length, sound=sound)
    if start is None or end is None:
        return None
    if event.cue == "blow":
        return effects.Blow(start, end, piece=event.piece, length=0.35, sound="blow")
    if event.cue == "miss":
        x, y = end[0] - start[0], end[1] - start[1]
        end = start[0] + x * 1.15 - y * 0.06, start[1] + y * 1.15 + x * 0.06
    if event.cue in ("shot", "miss"):
        return effects.Missile(start, end, length=0.35, sound="shot")
    return None


def lifted_or_felled(
    cue: str, at: Point, picture: Callable[[Pen], pygame.Surface | None]
) -> Effect:
    """A piece of terrain's cover, drawn up and away or sinking where it stands."""
    growth, drift = (0.35, (0.5, -1.2)) if cue == "reveal" else (-0.25, (0.1, 0.2))
    return effects.Vanish(
        at, picture, growth, drift, length=0.9, sound="cloth", low=cue != "reveal"
    )
