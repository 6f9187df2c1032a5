"""The computer player of the trapped chests."""

from game.ai.goals.chests.looters import Looters
from game.ai.goals.mordheim import MordheimGoals, Tactics
from game.engine.records import Seat


class ChestsGoals(MordheimGoals):
    def tactics_for(self, seat: Seat) -> type[Tactics]:
        return Looters
