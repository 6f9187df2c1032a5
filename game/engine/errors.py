"""The two errors that are meant for people to read."""

from collections.abc import Callable, Iterable
from typing import TypeVarTuple

Args = TypeVarTuple("Args")


class BadInput(Exception):
    """A file or an argument cannot be used. The message names it and gives the cause."""


class Refusal(Exception):
    """A rule forbids an action or a position. `reason` is one sentence for the player."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


def passes(check: Callable[[*Args], object], *args: *Args) -> bool:
    """Whether a check, given these arguments, raises no `Refusal`."""
    try:
        check(*args)
    except Refusal:
        return False
    return True


class blaming:
    """Put the name of a file, or of a place in one, before any complaint about it. A map enters
    thousands of these, and a class costs a quarter of what `contextmanager` would."""

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, BadInput):
            raise BadInput(f"{self._place}: {error}") from error


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word the complaint about a name that is not among those known, with the nearest match."""
    from difflib import get_close_matches  # Slow to import, and seldom wanted.

    names = sorted(known)
    if near := get_close_matches(name.lower(), names, n=1, cutoff=0.5):
        return f"unknown {what} '{name}'; did you mean '{near[0]}'?"
    return f"unknown {what} '{name}'; choose from {', '.join(names) or 'nothing'}"
