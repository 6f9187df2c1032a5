"""The calls that drive every game: `pending`, `check`, `apply`, `view` and `imagine`."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

import msgspec

from game.engine.actions import Action, Concede, Decision, OfferDraw
from game.engine.codec import Codec, plain
from game.engine.dice import DiceSource
from game.engine.draws import DrawOffered
from game.engine.errors import BadInput, Refusal, passes, unknown
from game.engine.events import Event
from game.engine.options import read_options
from game.engine.position import Position, arrange, overlay
from game.engine.records import Seat
from game.engine.referee import AnyReferee
from game.engine.scenario import AnyScenario, Request
from game.engine.state import AnyState, AnyView, Outcome, State, View
from game.engine.steps import Ask


class Result(msgspec.Struct, frozen=True):
    """The state at the next decision, and what happened on the way."""

    state: AnyState
    events: tuple[Event, ...]
    frames: tuple[AnyState, ...]
    """The state as it stood at each event; empty unless filmed."""
    sealed: bool
    """Whether a die was rolled or something revealed."""


class _Reading(msgspec.Struct):
    """The state last asked about. Its questions share a referee, and so all that he works out."""

    state: AnyState
    referee: AnyReferee
    """He has a copy, which shows whether the state has been edited since."""
    passed: Action | None = None
    """The last action found legal, which need not be checked again to be applied."""


class Engine:
    """Referees one scenario. It keeps no game, and never changes a state that it is given."""

    def __init__(self, scenario: AnyScenario) -> None:
        self.scenario = scenario
        self.codec = Codec(scenario)
        self._last: _Reading | None = None

    def muster(self, request: Request) -> AnyState:
        """The table and the pieces of a game that has not begun."""
        scenario = self.scenario
        seats = request.seats or scenario.default_seats
        fewest, most = scenario.fewest_seats, len(scenario.roles)
        if not fewest <= seats <= most:
            allowed = str(most) if fewest == most else f"{fewest} to {most}"
            raise BadInput(f"seats: {scenario.id} takes {allowed} seats, not {seats}")
        if len(request.rosters) > seats:
            raise BadInput(f"roster: {len(request.rosters)} rosters given for {seats} seats")
        rosters = request.rosters + scenario.default_rosters[len(request.rosters) : seats]
        options = read_options(scenario.settings, request.options)
        return scenario.muster(replace(request, seats=seats, rosters=rosters, options=options))

    def start(self, mustered: AnyState, seed: int | DiceSource, *, film: bool = False) -> Result:
        """Begin a mustered game with its set-up. In place of a seed it takes scripted dice."""
        referee = self._referee(mustered, film)
        referee.state.dice = DiceSource(seed) if isinstance(seed, int) else seed
        self.scenario.begin(referee)
        return self._run(referee)

    def arrange(self, position: Position, mustered: AnyState | None = None) -> AnyState:
        """The position as a state, not yet validated and with no step to run."""
        if mustered is None:
            request = Request(position.seats, rosters=position.rosters, options=position.options)
            mustered = self.muster(request)
        phase = position.phase or next(iter(self.scenario.phases))
        if phase not in self.scenario.phases:
            raise BadInput(f"position: {unknown('phase', phase, self.scenario.phases)}")
        if position.seat not in range(len(mustered.setup.sides)) or position.turn < 1:
            raise BadInput(f"position: there is no seat {position.seat} in turn {position.turn}")
        data = plain(mustered)
        data["pieces"] = arrange("piece", plain(position.pieces), data["pieces"])
        if position.terrain is not None:
            stock = {it.art: plain(it) for it in mustered.setup.layout.stock}
            data["terrain"] = arrange("terrain", plain(position.terrain), stock | data["terrain"])
        data["facts"] = overlay(data["facts"], plain(position.facts))
        data |= {"turn": position.turn, "seat": position.seat, "phase": phase}
        data["dice"] = plain(DiceSource(position.seed, script=position.dice))
        try:
            return self.codec.state(data)
        except msgspec.ValidationError as error:
            raise BadInput(f"position: {error}") from error

    def resume(self, arranged: AnyState, *, film: bool = False) -> Result:
        """Play on from an arranged position. Raises a `Refusal` if it could not arise."""
        referee = self._referee(arranged, film)
        self.scenario.resume(referee)
        return self._run(referee)

    def pending(self, state: AnyState) -> Decision | None:
        """The decision that the game waits for; None when it is over."""
        if (ask := _asking(state)) is None:
            return None
        return ask.as_put(self._reading(state).referee)

    def candidates(self, state: AnyState, rng: Random) -> Iterator[Action]:
        """A few sensible, legal answers to the pending decision, lazily and in random order."""
        if (ask := _asking(state)) is not None:
            reading = self._reading(state)
            for action in ask.candidates(reading.referee, rng):
                if passes(self._check, reading, action):
                    yield action

    def check(self, state: AnyState, action: Action) -> Refusal | None:
        """Why the action is illegal, or None if it is legal."""
        try:
            self._check(self._reading(state), action)
        except Refusal as refusal:
            return refusal
        return None

    def apply(
        self, state: AnyState, action: Action, *, film: bool = False, linger: bool = False
    ) -> Result:
        """Carry out an action and all that follows by itself, or raise its `Refusal`. With
        `linger`, the same question is put again even if only one answer is left."""
        reading = self._reading(state)
        ask = self._check(reading, action)
        referee = self._referee(state, film)
        referee.take_over(reading.referee)
        match action:
            case Concede(seat):
                referee.seal()
                self.scenario.concede(referee, seat)
            case OfferDraw(seat):
                others = tuple(it for it in self.scenario.hopefuls(referee) if it != seat)
                referee.tell("play.draw", f"{referee.side_name(seat)} offered a draw", seat=seat)
                referee.then(DrawOffered(seat, others))
            case _:
                referee.state.steps.pop()
                ask.answer(referee, action)
                if isinstance(ask, DrawOffered) and ask.settled_by(action):
                    self.scenario.finish(referee, Outcome(None, "play.draw", "A draw was agreed"))
        if isinstance(ask, DrawOffered):
            # The question that it interrupted may have been lingering.
            return self._run(referee, _asking(referee.state))
        return self._run(referee, ask if linger else None)

    def view(self, state: AnyState, viewer: Seat | None, *, all_seeing: bool = False) -> AnyView:
        """What a seat may know; with no seat, what all may. `all_seeing` is for finished games."""
        if all_seeing:
            pieces, secrets = dict(state.pieces), dict(state.secrets)
        else:
            seen = (self.scenario.as_seen(state, it, viewer) for it in state.pieces.values())
            pieces = {piece.id: piece for piece in seen if piece is not None}
            secrets = {key: it for key, it in state.secrets.items() if viewer in it.seen_by}
        return View(viewer=viewer, pieces=pieces, secrets=secrets, **_public(state))

    def imagine(self, view: AnyView, seed: int = 0, *, guess: bool = False) -> AnyState:
        """A state that fits a view, with fresh dice, and its secrets left out or guessed."""
        state: AnyState = State(
            dice=DiceSource(seed),
            pieces=dict(view.pieces),
            secrets=dict(view.secrets),
            **_public(view),
        )
        if guess:
            self.scenario.guess(self.scenario.referee(state), Random(seed))
        return state

    def _referee(self, state: AnyState, film: bool) -> AnyReferee:
        referee: AnyReferee = self.scenario.referee(state.copy())
        referee.frames = [] if film else None
        return referee

    def _reading(self, state: AnyState) -> _Reading:
        last = self._last
        if last is None or last.state is not state or last.referee.state != state:
            last = self._last = _Reading(state, self.scenario.referee(state.copy()))
        return last

    def _check(self, reading: _Reading, action: Action) -> Ask[Any]:
        referee = reading.referee
        if (ask := _asking(referee.state)) is None:
            raise Refusal("play.over", "The game is over.")
        if action is reading.passed:
            return ask
        if not isinstance(action, (Concede, OfferDraw)):
            ask.check(referee, action)
        elif referee.state.outcome is not None:
            raise Refusal("play.over", "The battle is already decided.")
        elif action.seat not in self.scenario.contenders(referee):
            raise Refusal("play.concede", "That side is not in the game.")
        elif isinstance(ask, DrawOffered):
            raise Refusal("play.draw", "The offer of a draw must be answered first.")
        reading.passed = action
        return ask

    def _run(self, referee: AnyReferee, awaited: Ask[Any] | None = None) -> Result:
        """Run steps until one needs an answer that is not forced, or is the one awaited."""
        steps = referee.state.steps
        while steps:
            referee.just_ended = False
            step = steps[-1]
            if not isinstance(step, Ask):
                steps.pop().run(referee)
            elif step != awaited and (action := step.forced(referee)) is not None:
                steps.pop()
                referee.asked = None
                step.answer(referee, action)
            else:
                break
        # He stays on to answer questions about the result, which is a copy.
        self._last = _Reading(state := referee.state.copy(), referee)
        return Result(state, tuple(referee.events), tuple(referee.frames or ()), referee.sealed)


def _asking(state: AnyState) -> Ask[Any] | None:
    return state.steps[-1] if state.steps and isinstance(state.steps[-1], Ask) else None


def _public(source: AnyState | AnyView) -> dict[str, Any]:
    """All that every seat may know, listed by name so that a new field is secret until added."""
    return {
        "setup": source.setup,
        "terrain": dict(source.terrain),
        "facts": source.facts,
        "turn": source.turn,
        "seat": source.seat,
        "phase": source.phase,
        "steps": list(source.steps),
        "outcome": source.outcome,
    }
