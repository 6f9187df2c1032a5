"""The defender: hide the captive, hold the camp, and take her back if she is freed."""

from math import dist
from typing import Any

from game.ai.goals.kidnap.camp import CampTactics
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.tactics import PRESSING, apart
from game.ai.players import Choice
from game.board.measure import within
from game.engine.actions import Choose, Done
from game.engine.records import PieceId
from game.engine.steps import Ask
from game.engine.terrain import Terrain
from game.rules.mordheim.gear import movement
from game.rules.mordheim.setup import AUTO
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import CutCanvas
from game.scenarios.kidnap.facts import ATTACKER, VICTIM
from game.scenarios.kidnap.setup import HideVictim, PitchCamp
from game.scenarios.kidnap.tents import floor, tents
from game.scenarios.kidnap.victim import REACH

_ALARM = 1.0
"""A raider this near a tent turns out the whole camp; a move sooner, if its captain looks ahead."""
_HOLDING, _CHASING, _SEIZING = 0.4, 0.8, 1.2
"""What a charge must be worth to a sentry, to one who is after the captive, and to the nearest
to her."""
_BESIDE_HER = 0.5


class Guards(CampTactics):
    def answer(self, step: Ask[Any]) -> Choice | None:
        match step:
            case HideVictim():
                return self._hide()
            case PitchCamp():
                return self._pitch(step)
            case CutCanvas():
                return Choice(Done(), "A hole in our own tents would only help the raiders.")
        return super().answer(step)

    def assign(self) -> dict[PieceId, Errand]:
        if self.wreck:
            return self.diggers(self.wreck)
        if self.captive:
            return self._seize(self.captive)
        return self._hold_the_camp() if VICTIM in self.battle.pieces else {}

    def bounty(self, enemy: Warrior) -> float:
        near = self.captive and enemy.standing and apart(enemy, self.captive) <= REACH
        return _BESIDE_HER if near else 0.0

    def _hide(self) -> Choice:
        """By lot. One who looks ahead loads it against the tents that will be reached first."""

        def remoteness(tent: Terrain) -> float:
            return min((dist(tent.at, it.centre) for it in self.enemies), default=1) ** 4

        standing = tents(self.battle)
        weights = list(map(remoteness, standing)) if self.style.looks_ahead else None
        (tent,) = self.rng.choices(standing, weights)
        return Choice(Choose(tent.id), "A tent chosen by lot cannot be guessed.")

    def _pitch(self, step: PitchCamp) -> Choice:
        if step.owed(self.battle):
            return Choice(AUTO, "A ring of tents keeps every door in sight of the guards.")
        if self.style.weighs_odds and (decoy := next(step.places(self.battle, self.rng), None)):
            return Choice(decoy, "A decoy is one more tent to search.")
        return Choice(Done(), "The camp is big enough.")

    def _hold_the_camp(self) -> dict[PieceId, Errand]:
        """Where she is plays no part, so that the guards never point to her."""
        grounds = list(map(floor, tents(self.battle)))
        intruders = any(
            within(it, ground, _ALARM + movement(it) * self.style.looks_ahead)
            for it in self.enemies
            for ground in grounds
        )
        if intruders or any(it.touching or it.fate for it in self.battle.warband(self.seat)):
            return {}
        return {it.id: Errand(None, "Hold the camp.", focus=_HOLDING) for it in self.own}

    def _seize(self, captive: Warrior) -> dict[PieceId, Errand]:
        name, free = captive.name, captive.seat == ATTACKER
        reason = f"Catch {name}." if free else f"Stay closer to {name} than any raider."
        rally = Errand(VICTIM, reason, 1.5, focus=_CHASING) if free else Errand(VICTIM, reason, 1.5)
        seize = Errand(VICTIM, reason, 0.05 * free, PRESSING, _SEIZING, shoots=False)
        errands = {it.id: rally for it in self.own}
        return errands | {it.id: seize for it in self.nearest_hands(captive, 1)}
