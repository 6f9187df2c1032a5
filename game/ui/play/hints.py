"""A hint: what the normal computer player would do, drawn on the board."""

from concurrent.futures import Future

from game.ai.players import Choice
from game.engine.actions import Decision
from game.engine.events import Event
from game.engine.state import AnyView
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.scenes.base import Scene


class Hint:
    """It is drawn from the first events that the action would cause in an imagined game, so it
    needs to know no game's actions."""

    def __init__(
        self, thought: Future[Choice], scene: Scene, view: AnyView, decision: Decision
    ) -> None:
        self.thought, self.scene, self.view, self.decision = thought, scene, view, decision
        self.words = ""
        """Empty until it has arrived."""
        self._events: tuple[Event, ...] = ()

    def arrives(self) -> bool:
        """True once, when the thinking is done."""
        if self.words or not self.thought.done():
            return False
        choice, engine = self.thought.result(), self.scene.engine
        events = engine.apply(engine.imagine(self.view), choice.action).events
        rolled = next((i for i, event in enumerate(events) if event.roll is not None), len(events))
        self._events = tuple(it for it in events[: rolled + 1] if it.seat == self.decision.seat)
        self.words = self._wording(choice)
        return True

    def _wording(self, choice: Choice) -> str:
        labels = (it.label for it in self.decision.options if it.action == choice.action)
        actors = (
            self.view.pieces[it.piece].name for it in self._events if it.piece in self.view.pieces
        )
        subject = next(labels, None) or next(actors, "")
        reason = choice.reason or "as drawn."
        return f"Hint ({subject}): {reason}" if subject not in reason else f"Hint: {reason}"

    def draw(self, pen: Pen) -> None:
        for event in self._events:
            start, end = (self.scene.locate(self.view, it) for it in (event.piece, event.target))
            if len(event.path) > 1:
                pen.arrow([self.scene.on_board(point) for point in event.path], theme.GOOD)
            elif start and end:
                pen.arrow([start, end], theme.GOOD)
            elif at := start or (event.path and self.scene.on_board(event.path[0])):
                pen.ring(at, 0.8, theme.GOOD, 3)
