"""One game's history, which serves undo, replay and saves."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

import msgspec

from game.engine.actions import Action
from game.engine.changes import Change, changed, differences
from game.engine.codec import plain
from game.engine.engine import Engine, Result
from game.engine.events import Event
from game.engine.records import Record, Seat
from game.engine.state import AnyState


class Beat(Record, frozen=True):
    """An event, and how the state had changed by the time it was told."""

    event: Event
    changes: tuple[Change, ...] = ()


class Entry(Record, frozen=True):
    """An action and all that followed from it. A game's first entry has no action."""

    seat: Seat | None
    action: dict[str, Any] | None
    beats: tuple[Beat, ...] = ()
    changes: tuple[Change, ...] = ()
    """What changed after the last event."""
    sealed: bool = False


class History:
    """A game in progress. `origin` is its first state, as plain data."""

    def __init__(
        self, engine: Engine, origin: dict[str, Any], entries: list[Entry], state: AnyState
    ) -> None:
        self.engine = engine
        self.origin = origin
        self.entries = entries
        self.state = state
        self._undone: list[tuple[Entry, AnyState]] = []
        self._written: list[tuple[Entry, msgspec.Raw]] = []

    @classmethod
    def opening(cls, engine: Engine, before: AnyState, result: Result) -> "History":
        """A history that begins with the filmed result of `start` or `resume`."""
        entry = _entry(None, None, before, result, sealed=True)
        return cls(engine, plain(before), [entry], result.state)

    @classmethod
    def standing_at(cls, engine: Engine, state: AnyState) -> "History":
        """A history that begins at a decision, with nothing known of how it came about."""
        return cls.opening(engine, state, Result(state, (), (), sealed=True))

    def play(
        self,
        action: Action,
        *,
        linger: bool = False,
        waived: Callable[[AnyState], bool] = lambda _: False,
    ) -> Result:
        """Apply and record an action, or raise its `Refusal`. With `linger`, a phase that it
        leaves with nothing to do waits to be ended, if only that keeps the action open to undo.
        `waived` says whether a state's question would be answered without its player."""
        seat = self._deciding(self.state)
        result = self.engine.apply(self.state, action, film=True)
        sealed = self._seals(result, seat)
        if linger and (sealed or waived(result.state)):
            waiting = self.engine.apply(self.state, action, film=True, linger=True)
            if not self._seals(waiting, seat):
                result, sealed = waiting, False
        self.entries.append(_entry(seat, action, self.state, result, sealed=sealed))
        self.state = result.state
        self._undone.clear()
        return result

    def amend(self, state: AnyState) -> None:
        """Record a change that no action made, such as queued or fresh dice."""
        result = Result(state, (), (), sealed=True)
        self.entries.append(_entry(None, None, self.state, result, sealed=True))
        self.state = state
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self.entries) and not self.entries[-1].sealed

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        """Take back the last action, unless a roll, a reveal or a change of seat has sealed it."""
        if self.can_undo:
            self._undone.append((self.entries.pop(), self.state))
            self.state = self.state_after(len(self.entries))

    def redo(self) -> None:
        if self.can_redo:
            entry, self.state = self._undone.pop()
            self.entries.append(entry)

    def written(self) -> list[msgspec.Raw]:
        """The entries as JSON. Each is encoded once, so that an autosave costs what is new."""
        pairs = zip_longest(self.entries, self._written[: len(self.entries)])
        self._written = [
            known
            if known and known[0] is entry
            else (entry, msgspec.Raw(msgspec.json.encode(entry)))
            for entry, known in pairs
        ]
        return [text for _, text in self._written]

    def events(self) -> Iterator[Event]:
        return (beat.event for entry in self.entries for beat in entry.beats)

    def moments(self) -> Iterator[tuple[int, Event | None, dict[str, Any]]]:
        """Each entry's number with the plain state at each of its events, then at its end."""
        data = self.origin
        for number, entry in enumerate(self.entries):
            for beat in entry.beats:
                data = changed(data, beat.changes)
                yield number, beat.event, data
            data = changed(data, entry.changes)
            yield number, None, data

    def results(self) -> Iterator[Result]:
        """What each action led to, filmed, without running the rules."""
        frames: list[AnyState] = []
        for number, event, data in self.moments():
            entry, state = self.entries[number], self.engine.codec.state(data)
            if event is not None:
                frames.append(state)
                continue
            if entry.action is not None:
                events = tuple(beat.event for beat in entry.beats)
                yield Result(state, events, tuple(frames), entry.sealed)
            frames.clear()

    def state_after(self, entries: int) -> AnyState:
        """The state once so many entries had been played, at least one."""
        ends = (data for n, event, data in self.moments() if n == entries - 1 and event is None)
        return self.engine.codec.state(next(ends))

    def until(self, entries: int) -> "History":
        """A separate history that stops after so many entries, to play on from there."""
        return History(self.engine, self.origin, self.entries[:entries], self.state_after(entries))

    def _seals(self, result: Result, seat: Seat | None) -> bool:
        return result.sealed or self._deciding(result.state) != seat

    def _deciding(self, state: AnyState) -> Seat | None:
        decision = self.engine.pending(state)
        return None if decision is None else decision.seat


def _entry(
    seat: Seat | None, action: Action | None, before: AnyState, result: Result, *, sealed: bool
) -> Entry:
    beats = []
    for event, frame in zip(result.events, result.frames, strict=True):
        beats.append(Beat(event, _between(before, frame)))
        before = frame
    return Entry(seat, plain(action), tuple(beats), _between(before, result.state), sealed)


def _between(old: AnyState, new: AnyState) -> tuple[Change, ...]:
    """Only the fields that differ are encoded, which spares the map and the untouched pieces."""
    before, after = {}, {}
    for name in old.__struct_fields__:
        was, now = getattr(old, name), getattr(new, name)
        # Equal is not enough: a default is left out of the encoding, but a copy of it is not.
        if was is now:
            continue
        if isinstance(was, dict):
            was, now = _unshared(was, now), _unshared(now, was)
        before[name], after[name] = was, now
    return tuple(differences(plain(before), plain(after)))


def _unshared(own: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in own.items() if other.get(key) is not value}
