"""How fast a game in progress is shown, so that nobody is kept waiting."""

from collections.abc import Collection

from game.engine.records import Seat
from game.ui.play.recap import is_notable
from game.ui.play.stage import Stage

AFTERMATH = 4
"""The rolls that follow a battle are all on the result sheet."""
CROWDED = 1.8
"""The computer's turns, where a person has several to sit through."""
BYSTANDING = 5
"""Their routine dice against each other."""
LONG_RUN, HURRIED = 8, 2
"""How many rolls a person watches at leisure between two decisions, and the pace of the rest."""


class Pacing:
    """A pace multiplies the animation speed of the settings."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._watched_from = 0

    def start_afresh(self) -> None:
        """What is in the log by now is no part of the next wait."""
        self._watched_from = len(self.stage.log)

    def pace(self, people: Collection[Seat]) -> float:
        view = self.stage.view
        if view.outcome and self.stage.queue:
            return AFTERMATH
        crowded = len(view.setup.sides) > 2 and view.seat not in people
        if people and self._is_routine():
            if crowded and self._is_between_others(people):
                return BYSTANDING
            if self._rolls_watched() > LONG_RUN:
                return HURRIED
        return CROWDED if crowded else 1

    def _is_between_others(self, people: Collection[Seat]) -> bool:
        """Whether there are dice in the tray, and no person's piece has a part in them."""
        stage, pieces = self.stage, self.stage.view.pieces
        named = {it for event in stage.tray for it in (event.piece, event.target)}
        rolling = stage.tumbling or (stage.current and stage.current.roll is not None)
        return bool(rolling) and all(pieces[it].seat not in people for it in named if it in pieces)

    def _rolls_watched(self) -> int:
        return sum(it.roll is not None for it in self.stage.log[self._watched_from :])

    def _is_routine(self) -> bool:
        """Not a move, a loss or other news, the roll that brings one about, or one that might."""
        stage = self.stage
        if stage.current is None or stage.current.path:
            return False
        coming = next((it for it, _ in stage.queue if it is not None), stage.current)
        fateful = *stage.scene.fateful, *stage.scene.engine.scenario.special_rules
        if stage.current.rule in fateful or (stage.tumbling and coming.rule in fateful):
            return False
        return not any(is_notable(it, stage.scene) for it in (stage.current, coming))
