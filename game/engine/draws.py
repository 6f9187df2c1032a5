"""An offer of a draw, which every other seat still playing must accept."""

from game.engine.actions import Action, Choose, Decision, Option
from game.engine.records import Seat
from game.engine.referee import AnyReferee
from game.engine.steps import Ask

ACCEPT = Choose("accept")
DECLINE = Choose("decline")


class DrawOffered(Ask[AnyReferee], frozen=True, tag="play.draw-offered"):
    by: Seat
    waiting: tuple[Seat, ...]

    def decision(self, referee: AnyReferee) -> Decision:
        return Decision(
            self.waiting[0],
            "play.draw",
            f"A draw is offered by {referee.side_name(self.by)}.",
            options=(Option("Play on", DECLINE), Option("Accept the draw", ACCEPT)),
            reaction=True,
        )

    def answer(self, referee: AnyReferee, action: Action) -> None:
        seat, *others = self.waiting
        verb = "accepted" if action == ACCEPT else "declined"
        referee.tell("play.draw", f"{referee.side_name(seat)} {verb} the draw", seat=seat)
        if action == ACCEPT and others:
            referee.then(DrawOffered(self.by, tuple(others)))

    def settled_by(self, action: Action) -> bool:
        return action == ACCEPT and len(self.waiting) == 1
