"""What every game must keep to, whatever its rules. Each check yields the faults that it finds."""

from itertools import islice
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.ai.players import LEVELS, choose
from game.engine import saves
from game.engine.actions import Choose, Concede, Count, Done, Move, OfferDraw, Pick
from game.engine.codec import plain
from game.engine.errors import Refusal
from game.rules.cards import cards

SAMPLE = 8


def ending(game):
    state = game.results[-1].state
    if not state.over or state.outcome.winner not in (None, *range(len(state.setup.sides))):
        yield f"the game ends with {state.outcome}"
    if (refusal := game.engine.check(state, Done())) is None or refusal.rule != "play.over":
        yield "an action is accepted after the end"
    turns = [event.turn for result in game.results for event in result.events]
    if turns != sorted(turns):
        yield "the events' turn numbers go backwards"
    for seat in (None, *range(len(state.setup.sides))):
        game.engine.scenario.result_sheet(game.engine.view(state, seat))


def wording(game):
    """Every rule that is named has a card, and everything told has words."""
    named = {game.results[-1].state.outcome.rule, *game.engine.scenario.special_rules}
    for event in game.match.history.events():
        modifiers = (
            event.roll.target.modifiers if event.roll is not None and event.roll.target else ()
        )
        named |= {event.rule, *(it.rule for it in modifiers if it.rule)}
        if not event.text.strip():
            yield f"an event of {event.rule} has no text"
        if event.roll is not None and not event.roll.faces:
            yield f"a roll of {event.rule} has no dice"
    for state, _, _ in game.goes:
        decision = game.engine.pending(state)
        named.add(decision.rule)
        if not decision.prompt.strip():
            yield f"a decision of {decision.rule} has no prompt"
    yield from (f"rule '{rule}' has no card" for rule in sorted(named - set(cards())))


def refusals(game):
    """Stray actions are refused under a carded rule and change nothing; and what a seat finds
    legal on the state that it imagines is just what is legal on the real one."""
    engine, rng = game.engine, Random(0)
    taken = [action for _, action, _ in game.goes]
    for state, _, _ in game.some_goes(SAMPLE):
        before = msgspec.json.encode(state)
        imagined = engine.imagine(engine.view(state, engine.pending(state).seat))
        offered = list(islice(engine.candidates(imagined, rng), 3))
        offered += (option.action for option in engine.pending(imagined).options)
        for action in (*offered, *_strays(state, rng), *rng.choices(taken, k=6)):
            refusal, foreseen = engine.check(state, action), engine.check(imagined, action)
            if (refusal and refusal.args) != (foreseen and foreseen.args):
                yield f"{action} gives {refusal!r}, but {foreseen!r} on the imagined state"
            if refusal is None:
                engine.apply(state, action)
                continue
            if refusal.rule not in cards():
                yield f"rule '{refusal.rule}' of a refusal has no card"
            with pytest.raises(Refusal):
                engine.apply(state, action)
        if msgspec.json.encode(state) != before:
            yield f"trying actions changed the state at {state.steps[-1]}"


def _strays(state, rng):
    piece = rng.choice(list(state.pieces))
    yield from (Choose("no such option"), Count(-1), Count(float("nan")), Done(), Concede(99))
    yield from (Pick("nobody"), Pick(piece), Move("nobody", ((0, 0), (1, 1))), Move(piece, ()))
    yield Move(piece, ((-50, -50), (500, 500)))


def leaving(game):
    """Any seat may concede or offer a draw at any decision, and the game can go on from there."""
    engine, rng = game.engine, Random(0)
    for state, _, _ in game.some_goes(SAMPLE // 2):
        seat = rng.randrange(len(state.setup.sides))
        for action in (Concede(seat), OfferDraw(seat)):
            if engine.check(state, action) is None:
                after = engine.apply(state, action).state
                if not after.over and next(engine.candidates(after, rng), None) is None:
                    yield f"nothing can follow {action} at {state.steps[-1]}"


def saving(game):
    """Every decision's state survives encoding and is replayed; a whole save plays on alike."""
    engine, history = game.engine, game.match.history
    replayed = [data for _, event, data in history.moments() if event is None]
    for result, data in zip(game.results, replayed, strict=True):
        if engine.codec.state(data) != result.state:
            yield f"the replay differs after {result.events[-1:]}"
            return
        if plain(result.state) != data:
            yield f"a save would not hold the replayed state at {result.state.steps[-1:]}"
            return
    for state, action, result in game.some_goes(SAMPLE):
        again = engine.apply(engine.codec.state(plain(state)), engine.codec.action(plain(action)))
        if (again.state, again.events) != (result.state, result.events):
            yield f"{action} goes differently in a reopened game"
    for kept in (history.until(len(history.entries) // 2 + 1), history):
        match = saves.Match(kept, game.match.players, game.match.map, game.match.seed)
        opened = saves.decode(saves.encode(match), lambda _: engine).history
        if (opened.state, list(opened.events())) != (kept.state, list(kept.events())):
            yield f"the save after {len(kept.entries)} entries reopens differently"


def secrets(game):
    """A twin state, whose secrets and dice are guessed afresh, looks and plays the same."""
    engine = game.engine
    for number, (state, _, _) in enumerate(game.some_goes(SAMPLE)):
        decision = engine.pending(state)
        for seat in (None, *range(len(state.setup.sides))):
            view = engine.view(state, seat)
            twin = engine.imagine(view, number, guess=True)
            if engine.view(twin, seat) != view:
                yield f"seat {seat} can tell a guess from the truth at {state.steps[-1]}"
            if engine.codec.view(msgspec.json.encode(view)) != view:
                yield f"seat {seat}'s view does not survive encoding at {state.steps[-1]}"
            engine.scenario.objective(view)
            if seat == decision.seat and _outlook(game, twin, seat) != _outlook(game, state, seat):
                yield f"secrets change seat {seat}'s choices at {state.steps[-1]}"


def whispers(game):
    """No event shows a seat where a piece is while that seat's view does not."""
    for result in game.results:
        for event, frame in zip(result.events, result.frames, strict=True):
            piece = frame.pieces.get(event.piece)
            if not (event.path and getattr(piece, "at", None)):
                continue
            for seat in filter(event.known_to, (None, *range(len(frame.setup.sides)))):
                seen = game.engine.scenario.as_seen(frame, piece, seat)
                if event.path[-1] == piece.at and (seen is None or seen.at is None):
                    yield f"seat {seat} is told of a hidden piece: {event}"


def _outlook(game, state, seat):
    engine = game.engine
    player = game.match.players[seat]
    goals = game.entry.goals if player in LEVELS else None
    return (
        engine.pending(state),
        list(islice(engine.candidates(state, Random(1)), 3)),
        choose(engine, goals, engine.view(state, seat), player, 1),
    )


def hides_something(game):
    """Whether some twin really differed, without which `secrets` would prove nothing."""
    engine = game.engine
    return any(
        replace(engine.imagine(engine.view(state, seat), 1, guess=True), dice=state.dice) != state
        for state, _, _ in game.goes
        for seat in range(len(state.setup.sides))
    )
