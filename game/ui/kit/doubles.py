"""The second half of a double click or a double Enter, which was not aimed at what it meets."""

from math import dist, inf

from game.engine.records import Point

_DOUBLE = 0.3
"""The seconds within which nobody has read what the first press brought up."""
_REPEAT = 0.6
"""A key that is held repeats within so many seconds."""
_NEAR = 8
"""In layout units."""


class Doubles:
    """A quick second press counts only if it does just what the first did, as on an arrow."""

    def __init__(self) -> None:
        self._age = inf
        self._place: Point | None = None
        self._meaning: object = None
        self._held = False

    def update(self, seconds: float) -> None:
        self._age += seconds

    def release(self) -> None:
        """Enter has come up again."""
        self._held = False

    def is_stray(self, meaning: object, place: Point | None = None) -> bool:
        """Take note of a click at a place; or, with none, of Enter."""
        if place is None or self._place is None:
            again = place == self._place
        else:
            again = dist(place, self._place) <= _NEAR
        if again and self._held and self._age < _REPEAT:
            self._age = 0.0
            return True
        if again and self._age < _DOUBLE and meaning != self._meaning:
            return True
        self._age, self._place, self._meaning, self._held = 0.0, place, meaning, place is None
        return False
