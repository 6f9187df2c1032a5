"""Shows a recorded lesson from its own history, once a mended rule keeps it from being played."""

import json
from collections.abc import Iterator
from hashlib import sha256

from game.engine.actions import Action
from game.engine.errors import Refusal
from game.engine.history import History
from game.engine.records import RuleId
from game.lessons.format import Lesson
from game.lessons.playing import Moment, Opening, Player, Slide, slides_of


def fingerprint(lesson: Lesson) -> str:
    """Of what is played, however it is shared among steps. Files hold it, so it must not change."""
    steps, dice = lesson.steps, dict[RuleId, list[int]]()
    for step in steps:
        for rule, faces in step.dice.items():
            dice.setdefault(rule, []).extend(faces)
    actions = [action for step in steps for action in step.actions]
    rules = [it for step in steps for it in (step.skip_to, step.refused) if it]
    text = json.dumps([actions, dice, rules, lesson.routine], sort_keys=True, default=str)
    return sha256(text.encode()).hexdigest()[:12]


def as_recorded(opening: Opening) -> Iterator[Slide] | None:
    """None if it was written by hand, or its actions or dice have been changed by hand since."""
    if opening.history is None or opening.lesson.recorded != fingerprint(opening.lesson):
        return None
    return slides_of(_Projector(opening, opening.history))


class _Projector(Player):
    def __init__(self, opening: Opening, history: History) -> None:
        super().__init__(opening, None)
        self._results = history.results()

    def attempt(self, action: Action, refused: RuleId) -> Refusal | None:
        if refused:
            refusal = self.engine.check(self.state, action)
            if refusal and refusal.rule == refused:
                return refusal
            return Refusal(refused, "The rules forbade this when the lesson was recorded.")
        result = next(self._results)
        told = zip(result.events, result.frames, strict=True)
        self.waiting += (Moment(event, state, lambda _: result) for event, state in told)
        self.state = result.state
        return None
