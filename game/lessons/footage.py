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
    """Of each action and its dice, which the steps that go on showing it may share. Files hold
    this, so it must not change."""
    dice: dict[RuleId, list[int]] = {}
    played: list[object] = [lesson.routine, dice]
    for step in lesson.steps:
        if step.actions or step.skip_to:
            played += step.skip_to, step.actions, step.refused, (dice := {})
        for rule, faces in step.dice.items():
            dice.setdefault(rule, []).extend(faces)
    text = json.dumps(played, sort_keys=True, default=str)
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
