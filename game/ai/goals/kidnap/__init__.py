"""The computer player of the desert camp."""

from game.ai.goals.kidnap.guards import Guards
from game.ai.goals.kidnap.raiders import Raiders
from game.ai.goals.mordheim import MordheimGoals, Tactics
from game.engine.records import Seat
from game.scenarios.kidnap.facts import ATTACKER


class KidnapGoals(MordheimGoals):
    def tactics_for(self, seat: Seat) -> type[Tactics]:
        return Raiders if seat == ATTACKER else Guards
