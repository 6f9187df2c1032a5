"""Whose view a shared screen shows, and when it must be covered first."""

from game.ai.players import HUMAN
from game.engine.actions import Decision
from game.engine.records import Seat
from game.engine.saves import Match


def player_label(player: str) -> str:
    return "A person" if player == HUMAN else f"Computer: {player}"


class Seating:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.viewer: Seat | None = self.people[0] if len(self.people) == 1 else None
        self._in_the_chair: Seat | None = None
        self._alone = False
        """Whether the others were asked to look away as the present viewer sat down."""

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.match.players) if player == HUMAN]

    def viewer_for(self, decision: Decision) -> Seat | None:
        """A reaction is answered on the public view, since both players are looking."""
        shared = len(self.people) > 1 and decision.reaction and not decision.secret
        return None if shared else decision.seat

    def must_cover(self, decision: Decision, secret: bool) -> bool:
        """Whether the screen must be handed over before a person's decision is put."""
        viewer = self.viewer_for(decision)
        if len(self.people) < 2 or viewer is None:
            return False
        if viewer == self.viewer:
            return secret and not self._alone
        engine, state = self.match.history.engine, self.match.history.state
        if secret or not engine.scenario.holds_secrets(state):
            return secret
        return self.knows_more(viewer) or viewer != self._in_the_chair

    def knows_more(self, viewer: Seat | None) -> bool:
        """Whether a seat's view shows pieces as not everyone may see them."""
        engine, state = self.match.history.engine, self.match.history.state
        return engine.view(state, viewer).pieces != engine.view(state, None).pieces

    def seat(self, viewer: Seat | None, *, alone: bool = False) -> None:
        self._alone = alone or (self._alone and viewer == self.viewer)
        self.viewer = viewer
        if viewer is not None:
            self._in_the_chair = viewer
