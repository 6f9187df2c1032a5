"""The defender: hide the captive, hold the camp, and take her back if she is freed."""

from functools import cached_property
from math import dist
from typing import Any

from game.ai.goals.kidnap.camp import CampTactics
from game.ai.goals.kidnap.station import station
from game.ai.goals.kidnap.tempers import GUARDS
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.tactics import PRESSING, apart
from game.ai.players import Choice
from game.board.bases import Disc
from game.board.measure import within
from game.engine.actions import Choose, Done
from game.engine.records import PieceId
from game.engine.steps import Ask
from game.engine.terrain import Terrain
from game.rules.mordheim.setup import AUTO
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import CutCanvas
from game.scenarios.kidnap.facts import ATTACKER, VICTIM
from game.scenarios.kidnap.setup import HideVictim, PitchCamp
from game.scenarios.kidnap.tents import floor, tent_at, tents
from game.scenarios.kidnap.victim import REACH

_GATHERING, _DRIFTING, _TURNING_OUT = 0.05, 0.008, 0.5
"""The pull of the guards' station: on `normal`, on one who looks ahead, and on one in a tent."""
_CLOSE_ORDER = 2.3
_HOLDING, _CHASING, _SEIZING = 0.4, 0.15, 0.4
"""What a charge must be worth to a beginner's sentry, to one who is after the captive, and to the
nearest to her."""
_LOADED = 8
"""The power of a tent's distance from the raiders that gives its weight in a loaded lot."""
_BESIDE_HER = 0.5


class Guards(CampTactics):
    tempers = GUARDS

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
        if VICTIM not in self.battle.pieces:
            return {}
        if self.wreck and not self.style.weighs_odds:
            return self.diggers(self.wreck)
        if self.captive and not (self.can_wait and self._is_covered(self.captive)):
            return self._seize(self.captive)
        return self._hold_the_camp()

    @cached_property
    def can_wait(self) -> bool:
        """Until she is brought out of her tent. One who looks ahead sees that she is best taken
        back before that, and waits only until she is untied. With no raider near her, she can be
        fetched at leisure."""
        captive = self.captive
        if captive is None or captive.seat != ATTACKER or not self._is_covered(captive):
            return self.style.weighs_odds
        indoors = tent_at(self.battle, captive.at) is not None
        return indoors and self.style.weighs_odds and not self.style.looks_ahead

    def _is_covered(self, captive: Warrior) -> bool:
        return any(apart(it, captive) < 2 * REACH for it in self.enemies)

    def bounty(self, enemy: Warrior) -> float:
        near = self.captive and enemy.standing and apart(enemy, self.captive) <= REACH
        return _BESIDE_HER if near else 0.0

    def _hide(self) -> Choice:
        """By lot. All but a beginner load it against the tents that will be reached first."""

        def remoteness(tent: Terrain) -> float:
            return min((dist(tent.at, it.centre) for it in self.enemies), default=1) ** _LOADED

        standing = tents(self.battle)
        weights = list(map(remoteness, standing)) if self.style.weighs_odds else None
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
        if not (self.style.weighs_odds and self.enemies and tents(self.battle)):
            sentry = Errand(None, "Hold the camp.", focus=_HOLDING)
            return {} if self._alarm else {it.id: sentry for it in self.own}
        post = Disc(station(self))
        pull = _DRIFTING if self.style.looks_ahead else _GATHERING
        hold = Errand(post, "Hold the camp, behind its tents.", _CLOSE_ORDER, pull, shy=True)
        out = Errand(post, "Turn out, and stand together.", REACH, _TURNING_OUT, shy=True)
        return {it.id: out if tent_at(self.battle, it.at) else hold for it in self.own}

    @property
    def _alarm(self) -> bool:
        """Whether a raider has reached a tent, or a guard has come to blows."""
        grounds = list(map(floor, tents(self.battle)))
        intruders = any(within(it, ground, 1) for it in self.enemies for ground in grounds)
        return intruders or any(it.touching or it.fate for it in self.battle.warband(self.seat))

    def _seize(self, captive: Warrior) -> dict[PieceId, Errand]:
        """The nearest goes for her, and the rest follow. One who looks ahead is readier to fight
        his way there, knowing that he cannot outrun her escort."""
        name, free, shrewd = captive.name, captive.seat == ATTACKER, self.style.looks_ahead
        reason = f"Catch {name}." if free else f"Stay closer to {name} than any raider."
        rally = Errand(VICTIM, reason, 1.5, focus=_CHASING if free and not shrewd else 0.0)
        focus = _SEIZING / 2 if shrewd else _SEIZING
        seize = Errand(VICTIM, reason, 0.05 * free, PRESSING, focus, shoots=False)
        errands = {it.id: rally for it in self.own}
        return errands | {it.id: seize for it in self.nearest_hands(captive, 1)}
