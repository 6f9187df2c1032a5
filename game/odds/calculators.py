"""What a calculator asks for and what it gives, in a form that any front end can show."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from game.documents import look_up
from game.engine.errors import BadInput, blaming
from game.engine.options import whole_number

Figure: TypeAlias = bool | int | str | tuple[str, ...]


@dataclass(frozen=True)
class Field:
    """One input. Its default gives its type: a switch, a whole number within `bounds`, one of
    `choices`, or (a tuple) any number of them."""

    name: str
    label: str
    default: Figure
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 10)
    aliases: Callable[[str], str] | None = None
    """Reads a typed name, where the game knows more spellings than `choices` shows."""
    names: Mapping[str, str] | None = None
    """The choices that a window offers, with their names, where those are not `choices` itself."""
    rivals: tuple[str, ...] = ()
    """Those of which only one at a time makes sense."""

    @property
    def offered(self) -> Mapping[str, str]:
        return self.names or {it: it for it in self.choices}

    def toggled(self, chosen: tuple[str, ...], choice: str) -> tuple[str, ...]:
        ousted = self.rivals if choice in self.rivals else (choice,)
        rest = tuple(it for it in chosen if it not in ousted)
        return rest if choice in chosen else (*rest, choice)

    def read(self, given: Figure) -> Figure:
        """The value, from itself or from the text that a person typed."""
        if isinstance(self.default, bool):
            return bool(given)
        if isinstance(self.default, int):
            return whole_number(given, *self.bounds)
        if isinstance(self.default, str):
            return self._name(str(given))
        names = given if isinstance(given, tuple) else str(given).split(",")
        return tuple(self._name(it) for it in names if it.strip().lower() not in ("", "none"))

    def _name(self, typed: str) -> str:
        if self.aliases:
            # The game's own complaint would offer names that make no sense in this field.
            with suppress(BadInput):
                return self.aliases(typed)
        spellings = {it: it for it in self.choices} | {
            name: it for it, name in self.offered.items()
        }
        return spellings[look_up("value", typed, spellings)]


@dataclass(frozen=True)
class Answer:
    values: dict[str, float | None]
    """The figures by their fixed names, as `odds --json` prints them."""
    working: tuple[tuple[str, str], ...]
    """How they come about: ("To hit", "4+")."""
    outcomes: tuple[tuple[str, float], ...]
    """Each thing that can happen and its chance, from worst to best. They add up to 1."""


@dataclass(frozen=True)
class Calculator:
    game: str
    question: str
    fields: tuple[Field, ...]
    work_out: Callable[..., Answer]
    """Takes every field by name."""

    def answer(self, given: Mapping[str, Figure]) -> Answer:
        """Fields left out take their defaults. Figures that cannot be raise `BadInput`."""
        values = {}
        for field in self.fields:
            with blaming(field.name.replace("_", "-")):
                values[field.name] = field.read(given.get(field.name, field.default))
        return self.work_out(**values)
