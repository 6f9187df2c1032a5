"""Plays a lesson through the engine, as a slide for each step."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from random import Random

from msgspec.structs import replace

from game.documents.fitting import fit
from game.engine.actions import Action, Choose, Decision, Done
from game.engine.codec import plain
from game.engine.dice import DiceSource, Scripted
from game.engine.engine import Engine, Result
from game.engine.errors import BadInput, Refusal, unknown
from game.engine.events import Event
from game.engine.history import History
from game.engine.records import RuleId
from game.engine.scenario import Request
from game.engine.state import AnyState
from game.engine.terrain import MapSource
from game.lessons.dice import Swap, WatchedDice, script_of
from game.lessons.files import unpack
from game.lessons.format import Answer, Lesson, Step

LONGEST_SKIP = 400
_WAIT = Choose("wait")


@dataclass(frozen=True)
class Moment:
    event: Event
    state: AnyState
    again: Callable[[Swap], Result]
    """Plays the action that led to it once more, with one throw changed."""


@dataclass(frozen=True)
class Slide:
    """One step as the engine played it."""

    step: Step
    before: AnyState
    moments: tuple[Moment, ...]
    after: AnyState
    """As it stands on the screen, which may be in the middle of an action."""
    standing: AnyState
    """The game at its next decision."""
    refusal: Refusal | None = None
    tried: Action | None = None
    """The action that was refused."""
    departs: int = 0
    """With other dice, the first of its events that is not as the lesson was written."""
    unshown: tuple[Moment, ...] = ()
    """What lies between `after` and `standing`."""

    @property
    def events(self) -> list[Event]:
        return [moment.event for moment in self.moments]

    def rest(self, dice: DiceSource) -> tuple[AnyState, Result]:
        """The position on the screen, and its way to the next decision, with other dice to come."""
        events = tuple(it.event for it in self.unshown)
        frames = tuple(replace(it.state, dice=dice) for it in self.unshown)
        result = Result(replace(self.standing, dice=dice), events, frames, sealed=True)
        return replace(self.after, dice=dice), result


@dataclass(frozen=True)
class Opening:
    """Where a lesson starts: a state that has yet to be begun, resumed or simply played on."""

    lesson: Lesson
    engine: Engine
    state: AnyState
    map: MapSource
    history: History | None = None
    """What followed when the lesson was recorded, if it was."""

    @classmethod
    def of(cls, lesson: Lesson, engine: Engine) -> "Opening":
        if (lesson.position is not None) + (lesson.setup is not None) + bool(lesson.save) != 1:
            raise BadInput("a lesson needs exactly one of 'position', 'setup' and 'save'")
        if lesson.position is not None:
            state = engine.arrange(lesson.position)
        elif (new := lesson.setup) is not None:
            state = engine.muster(Request(new.seats, new.seed, None, new.rosters, new.options))
        else:
            match = unpack(lesson.save, engine)
            if lesson.recorded:
                return cls(lesson, engine, match.history.state_after(1), match.map, match.history)
            return cls(lesson, engine, match.history.state, match.map)
        shipped = MapSource(engine.scenario.map_name(len(state.setup.sides)))
        return cls(lesson, engine, state, shipped)

    def slides(self, swap: Swap | None = None) -> Iterator[Slide]:
        with distrusting("position"):
            return slides_of(Player(self, swap))


def slides_of(player: "Player") -> Iterator[Slide]:
    """The steps in turn. An action that is refused unexpectedly is the last."""
    for number, step in enumerate(player.steps):
        with distrusting(f"steps #{number + 1}"):
            slide = player.play(number)
        yield slide
        if slide.refusal is not None and not step.refused:
            return


@contextmanager
def distrusting(place: object) -> Iterator[None]:
    """Turn any error at all into bad input that names the place."""
    try:
        yield
    except (BadInput, Refusal) as error:
        raise BadInput(f"{place}: {error}") from error
    except Exception as error:  # The rules trust their state, so a false one can fail in any way.
        raise BadInput(f"{place}: the game cannot be played from here ({error!r})") from error


class Player:
    def __init__(self, opening: Opening, swap: Swap | None) -> None:
        self.engine, self.steps = opening.engine, opening.lesson.steps
        self.routine = opening.lesson.routine
        self.waiting: list[Moment] = []
        self.unplayed = deque(answer for step in self.steps for answer in step.actions)
        source = opening.state.dice
        script = source.script + self._script_from(0)
        dice = WatchedDice(source.seed, source.thrown, script, swap=swap)
        self.state = self.shown = replace(opening.state, dice=dice)
        if opening.lesson.position is not None:
            self._run(partial(self.engine.resume, film=True))
        elif opening.lesson.setup is not None:
            self._run(lambda state: self.engine.start(state, state.dice, film=True))

    def play(self, number: int) -> Slide:
        step = self.steps[number]
        if _acts(step):
            script = script_of(step.dice) + self._script_from(number + 1)
            self.state = replace(self.state, dice=replace(self.state.dice, script=script))
        if step.skip_to:
            self._skip_to(step.skip_to)
        refusal = action = None
        for count, answer in enumerate(step.actions, 1):
            action = self._action(answer)
            self.unplayed.popleft()
            if refusal := self.attempt(action, step.refused if count == len(step.actions) else ""):
                break
        before, moments = self.shown, self._due(step)
        if not self.waiting:
            self.shown = self.state
        elif moments:
            self.shown = moments[-1].state
        tried = action if refusal else None
        return Slide(
            step,
            before,
            moments,
            self.shown,
            self.state,
            refusal,
            tried,
            unshown=tuple(self.waiting),
        )

    def attempt(self, action: Action, refused: RuleId) -> Refusal | None:
        """Play an action if it is legal. `refused` is the rule that the lesson says forbids it."""
        if (refusal := self.engine.check(self.state, action)) is None:
            self._run(partial(self.engine.apply, action=action, film=True))
        return refusal

    def _script_from(self, number: int) -> tuple[Scripted, ...]:
        """The dice of the steps that only go on showing what an earlier action led to."""
        following = takewhile(lambda step: not _acts(step), self.steps[number:])
        return tuple(due for step in following for due in script_of(step.dice))

    def _run(self, call: Callable[[AnyState], Result]) -> None:
        upcoming = self.unplayed[0] if self.unplayed else None
        before, result = self.state, self._through_routine(call(self.state), upcoming)

        def again(swap: Swap) -> Result:
            swapped = replace(before, dice=replace(before.dice, swap=swap))
            return self._through_routine(call(swapped), upcoming)

        told = zip(result.events, result.frames, strict=True)
        self.waiting += (Moment(event, state, again) for event, state in told)
        self.state = result.state

    def _through_routine(self, result: Result, upcoming: Answer | None) -> Result:
        for _ in range(LONGEST_SKIP):
            asked = self.engine.pending(result.state)
            if asked is None or not asked.options:
                break
            if asked.rule not in self.routine and not _passes_by(asked, upcoming):
                break
            more = self.engine.apply(result.state, asked.options[0].action, film=True)
            events, frames = result.events + more.events, result.frames + more.frames
            result = Result(more.state, events, frames, more.sealed)
        return result

    def _due(self, step: Step) -> tuple[Moment, ...]:
        rules = [moment.event.rule for moment in self.waiting]
        count = rules.index(step.until) + 1 if step.until in rules else len(rules)
        if step.before in rules[:count]:
            count = rules.index(step.before)
        due, self.waiting = self.waiting[:count], self.waiting[count:]
        return tuple(due)

    def _action(self, answer: Answer) -> Action:
        if isinstance(answer, str):
            return Done() if answer == "done" else Choose(answer)
        codec = self.engine.codec
        action = codec.action(fit(answer, codec.action_type))
        piece = getattr(action, "piece", "")
        if piece and piece not in self.state.pieces:
            raise BadInput(unknown("piece", piece, self.state.pieces))
        return action

    def _skip_to(self, rule: RuleId) -> None:
        rng = Random(self.state.dice.seed)
        for _ in range(LONGEST_SKIP):
            if (decision := self.engine.pending(self.state)) is None:
                break
            if decision.rule == rule:
                self.shown, self.waiting = self.state, []
                return
            action = next(self.engine.candidates(self.state, rng))
            self.state = self.engine.apply(self.state, action).state
        raise BadInput(f"the game never comes to a question under '{rule}'")


def _passes_by(asked: Decision, upcoming: Answer | None) -> bool:
    """A question whose usual answer is to wait may go unanswered in a lesson."""
    answers = [it.action for it in asked.options]
    written = plain(Choose(upcoming)) if isinstance(upcoming, str) else upcoming
    return answers[0] == _WAIT and written not in map(plain, answers)


def _acts(step: Step) -> bool:
    return bool(step.actions or step.skip_to)
