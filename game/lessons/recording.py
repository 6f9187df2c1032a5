"""Turns play into a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.engine.actions import Action
from game.engine.codec import plain
from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.history import History
from game.engine.records import RuleId
from game.engine.saves import Match
from game.engine.state import AnyState
from game.engine.terrain import MapSource
from game.lessons.dice import WatchedDice, throws_in
from game.lessons.files import pack
from game.lessons.footage import fingerprint
from game.lessons.format import MOST_STEPS, Lesson, Step


@dataclass(frozen=True)
class Take:
    """An action, with the state that it was tried in: typed dice and all."""

    before: AnyState
    action: Action
    caption: str = ""


def record(
    engine: Engine, source: MapSource, title: str, takes: Sequence[Take], opening: str = ""
) -> Lesson:
    """A step for each take, after one that shows the position under the `opening` caption."""
    if not 0 < len(takes) < MOST_STEPS:
        raise BadInput(f"a lesson needs from 1 to {MOST_STEPS - 1} actions")
    start = takes[0].before
    history = History.standing_at(engine, replace(start, dice=replace(start.dice, script=())))
    steps = [Step(caption=opening)]
    for take in takes:
        if replace(take.before, dice=history.state.dice) != history.state:
            raise BadInput("the position was changed between two actions of the lesson")
        steps.append(step := _step(engine, take))
        if not step.refused:
            if take.before != history.state:
                history.amend(take.before)
            history.play(take.action)
    match = Match(history, ["human"] * len(start.setup.sides), source, start.dice.seed)
    rules = dict.fromkeys(rule for it in steps for rule in (*it.shows, it.refused) if rule)
    lesson = Lesson(
        title=title.strip(),
        scenario=engine.scenario.id,
        rules=tuple(rules),
        save=pack(match),
        steps=tuple(steps),
    )
    return replace(lesson, recorded=fingerprint(lesson))


def _step(engine: Engine, take: Take) -> Step:
    step = Step(caption=take.caption, actions=(plain(take.action),))
    if refusal := engine.check(take.before, take.action):
        return replace(step, refused=refusal.rule)
    source = take.before.dice
    watched = WatchedDice(source.seed, source.thrown, source.script)
    result = engine.apply(replace(take.before, dice=watched), take.action)
    dice: dict[RuleId, tuple[int, ...]] = {}
    for throw in throws_in(result.state):
        dice[throw.rule] = dice.get(throw.rule, ()) + throw.faces
    return replace(step, dice=dice, shows=_rules_of(result.events))


def _rules_of(events: Sequence[Event]) -> tuple[RuleId, ...]:
    return tuple(dict.fromkeys(event.rule for event in events))
