"""The defender: hide the captive, hold the camp, and take her back if she is freed."""

from typing import Any

from game.ai.goals.kidnap.camp import CampTactics
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.tactics import PRESSING, apart
from game.ai.players import Choice
from game.board.measure import gap
from game.engine.actions import Choose, Done
from game.engine.records import PieceId
from game.engine.steps import Ask
from game.rules.mordheim.setup import AUTO
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import CutCanvas
from game.scenarios.kidnap.facts import ATTACKER, VICTIM
from game.scenarios.kidnap.setup import HideVictim, PitchCamp
from game.scenarios.kidnap.tents import floor, tent_at, tents
from game.scenarios.kidnap.victim import REACH

_ALARM = 4.0


class Guards(CampTactics):
    def answer(self, step: Ask[Any]) -> Choice | None:
        match step:
            case HideVictim():
                tent = self.rng.choice(tents(self.battle))
                return Choice(Choose(tent.id), "A tent chosen by lot cannot be guessed.")
            case PitchCamp():
                return Choice(
                    AUTO if step.owed(self.battle) else Done(), "Pitch the tents in a ring."
                )
            case CutCanvas():
                return Choice(Done(), "The tents are ours.")
        return super().answer(step)

    def assign(self) -> dict[PieceId, Errand]:
        if self.wreck:
            return self.diggers(self.wreck)
        if self.captive is None:
            return self._hold_the_camp()
        return self._seize(self.captive)

    def bounty(self, enemy: Warrior) -> float:
        near = self.captive and enemy.standing and apart(enemy, self.captive) <= REACH
        return 0.4 if near else 0.0

    def _hold_the_camp(self) -> dict[PieceId, Errand]:
        hidden = self.battle.pieces.get(VICTIM)
        if hidden is None:
            return {}
        hers = tent_at(self.battle, hidden.at)
        stay = Errand(None, "Hold the camp.")
        alarm = any(
            gap(it, floor(tent)) <= _ALARM for it in self.enemies for tent in tents(self.battle)
        )
        errands = {} if alarm else {it.id: stay for it in self.own}
        for warrior in self.own:
            if warrior.secret and tent_at(self.battle, warrior.at) == hers:
                errands[warrior.id] = Errand(None, "Guard the captive.", focus=1)
        return errands

    def _seize(self, captive: Warrior) -> dict[PieceId, Errand]:
        free = captive.seat == ATTACKER
        reason = (
            f"Catch {captive.name}." if free else f"Stay closer to {captive.name} than any raider."
        )
        seize = Errand(VICTIM, reason, 0.05, PRESSING, -0.1 if free else 0.7, False)
        rally = Errand(VICTIM, reason, 2.0)
        return {it.id: rally for it in self.own} | {
            it.id: seize for it in self.nearest_hands(captive, 1)
        }
