"""The computer's seats in a game on the screen."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from game.engine.actions import Action
from game.engine.draws import DECLINE, DrawOffered
from game.engine.errors import BadInput
from game.engine.records import Seat
from game.engine.saves import Match
from game.engine.state import AnyView
from game.ui.play.stage import Stage
from game.ui.play.thinker import Thought

LEAD = 12
"""How many events the computer may play ahead of the screen."""


class Computers(Struct):
    match: Match
    stage: Stage
    think: Callable[[AnyView, str], Thought]
    act: Callable[[Action], None]
    tell: Callable[[str], None]
    baffled: bool = False
    """Whether one has found no way to go on."""
    _thought: Thought | None = None

    def start_afresh(self) -> None:
        self._thought, self.baffled = None, False

    def play(self, seat: Seat, *, paused: bool) -> bool:
        """Think for a seat, and act once that is done. False if nothing will come of it for now.

        A set-up that the map has no room for would only fail again, so it is tried once."""
        if self.baffled:
            return False
        try:
            self._answer(seat, paused)
        except BadInput as error:
            if not self._gets_by(error):
                self.baffled = True
                self.tell(f"{self._name(seat)} cannot go on ({error}).")
            return True
        return not paused

    def _answer(self, seat: Seat, paused: bool) -> None:
        engine, state = self.match.history.engine, self.match.history.state
        if self._thought is None:
            self._thought = self.think(engine.view(state, seat), self.match.players[seat])
        if paused or not self._thought.done() or len(self.stage.queue) > LEAD:
            return
        action = self._thought.result().action
        if refusal := engine.check(state, action):
            raise RuntimeError(f"the computer chose {action}, which is illegal: {refusal}")
        self.act(action)
        if isinstance(state.steps[-1], DrawOffered) and action == DECLINE:
            self.tell(f"{self._name(seat)} declined the draw.")

    def _gets_by(self, error: BadInput) -> bool:
        """Take the scene's way on from a set-up that failed, if it has one that works."""
        history, action = self.match.history, self.stage.scene.way_on(error)
        if action is not None and history.engine.check(history.state, action) is None:
            with suppress(BadInput):
                self.act(action)
                return True
        return False

    def _name(self, seat: Seat) -> str:
        return self.stage.scene.setup.sides[seat].name
