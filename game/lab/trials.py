"""One simulated game: what is asked for, playing it, and what is reported of it."""

import signal
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from threading import current_thread, main_thread

import msgspec

from game.engine import saves
from game.engine.codec import plain
from game.engine.dice import DiceSource, derive_seed
from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.history import History
from game.engine.records import Record, RuleId
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.state import AnyState, Outcome
from game.entry import Entry
from game.lab.heat import Counts, Tracks
from game.lab.logs import log_line
from game.lab.playing import Stalled, play_on
from game.matches import new_match

MOST_CPU_SECONDS_A_DECISION = 60


@dataclass(frozen=True)
class Trial:
    """All that fixes a game, in a form that can be sent to another process."""

    classes: tuple[str, str]
    """The scenario and its goals, as its catalog entry names them."""
    players: tuple[str, ...]
    request: Request
    number: int = 0
    origin: bytes = b""
    """A save to play on from. Only the request's seed then counts."""
    stop_after: int | None = None
    save_as: Path | None = None
    logged: bool = False
    tracked: bool = False


class Report(Record, frozen=True):
    """How a game went. One that was stopped, or that failed, has no outcome."""

    outcome: Outcome | None = None
    turns: int = 0
    decisions: int = 0
    rules: dict[RuleId, int] = {}
    log: bytes = b""
    movement: Counts = ()
    losses: Counts = ()
    failure: str = ""
    """The traceback, whose last line is the cause."""
    ending: str = ""
    """The scenario's few words for the outcome."""


def classes_of(entry: Entry) -> tuple[str, str]:
    return entry.scenario_class, entry.goals_class


def game_seed(seed: int, number: int) -> int:
    """The first game takes the seed itself, so that any game can be run again alone."""
    return derive_seed(seed, "game", number) if number else seed


def play(trial: Trial) -> Report:
    """Play a game. A fault in the rules or a player is reported; bad input is raised."""
    game = _Game(trial)
    try:
        with _watchdog() as still_going:
            game.play(still_going)
    except Exception as error:
        if isinstance(error, BadInput) and game.state is None:
            raise
        report = game.report(traceback.format_exc().strip())
    else:
        report = game.report()
    if trial.save_as and game.match:
        saves.save(game.match, trial.save_as)
    return report


class _Game:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.entry = _entry(trial.classes)
        self.state: AnyState | None = None
        self.match: Match | None = None
        self.decisions = 0
        self.rules: Counter[RuleId] = Counter()
        self.log: list[bytes] = []
        self.tracks = Tracks(departures=self.entry.engine.scenario.departures)

    def play(self, still_going: Callable[[], object]) -> None:
        trial = self.trial
        self.state = self._reopen() if trial.origin else self._start()
        game = self.match.history if self.match else self.state
        answers = play_on(self.entry, game, trial.players, trial.request.seed)
        for _, result in islice(answers, trial.stop_after):
            self.state = result.state
            self.decisions += 1
            self._note(result.events)
            still_going()

    def report(self, failure: str = "") -> Report:
        state, scenario = self.state, self.entry.engine.scenario
        outcome = state.outcome if state and not failure else None
        return Report(
            outcome,
            state.turn if state else 0,
            self.decisions,
            dict(self.rules),
            b"".join(self.log),
            tuple(self.tracks.movement.items()),
            tuple(self.tracks.losses.items()),
            failure,
            scenario.ending(scenario.referee(state), outcome) if state and outcome else "",
        )

    def _start(self) -> AnyState:
        trial, engine = self.trial, self.entry.engine
        if trial.save_as:
            self.match = new_match(engine, trial.request, list(trial.players))
            self._note(self.match.history.events())
            return self.match.history.state
        result = engine.start(engine.muster(trial.request), trial.request.seed)
        self._note(result.events)
        return result.state

    def _reopen(self) -> AnyState:
        trial, seed = self.trial, self.trial.request.seed
        saved = _decoded(trial.origin, self.entry.engine)
        history = _with_dice(saved.history, DiceSource(derive_seed(seed, "fresh dice")))
        if trial.save_as:
            self.match = replace(saved, history=history, players=list(trial.players), seed=seed)
        if trial.tracked:
            self.tracks = Tracks(history.events(), self.entry.engine.scenario.departures)
        return history.state

    def _note(self, events: Iterable[Event]) -> None:
        for event in events:
            self.rules[event.rule] += 1
            if self.trial.logged:
                self.log.append(log_line(self.trial.number, event))
            if self.trial.tracked:
                self.tracks.follow(event)


@cache
def _entry(classes: tuple[str, str]) -> Entry:
    return Entry(*classes)


@lru_cache(maxsize=1)
def _decoded(save: bytes, engine: Engine) -> Match:
    return saves.decode(save, lambda _: engine)


def _with_dice(history: History, dice: DiceSource) -> History:
    """A separate history whose last entry also changes the dice, so that it still replays."""
    *earlier, last = history.entries
    changes = (*last.changes, [["dice"], plain(dice)])
    last = msgspec.structs.replace(last, changes=changes, sealed=True)
    state = msgspec.structs.replace(history.state, dice=dice)
    return History(history.engine, history.origin, [*earlier, last], state)


@contextmanager
def _watchdog() -> Iterator[Callable[[], object]]:
    """Breaks out of a rule that loops for ever, on systems that have a CPU timer."""
    if not hasattr(signal, "SIGVTALRM") or current_thread() is not main_thread():
        yield lambda: None
        return

    def bark(*_: object) -> None:
        raise Stalled(f"one decision took over {MOST_CPU_SECONDS_A_DECISION} CPU seconds")

    def wind() -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS_A_DECISION)

    previous = signal.signal(signal.SIGVTALRM, bark)
    wind()
    try:
        yield wind
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
