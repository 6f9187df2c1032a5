"""The defender: hide the captive, hold the camp, and take her back if she is freed."""

from functools import cached_property
from math import dist
from typing import Any, NamedTuple

from game.ai.goals.kidnap.camp import CampTactics
from game.ai.goals.kidnap.station import station
from game.ai.goals.kidnap.tempers import GUARDS, ROUSED_GUARDS
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.tactics import PRESSING, apart, leads
from game.ai.goals.mordheim.temper import Temper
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
from game.scenarios.kidnap.setup import DeployDefenders, HideVictim, PitchCamp
from game.scenarios.kidnap.tents import floor, tent_at, tents
from game.scenarios.kidnap.victim import REACH

_TURNING_OUT, _CLOSING = 0.5, 0.035
"""The pull of the station on a guard in a tent, and that of a captive in danger."""
_CLOSE_ORDER, _ROUND_HER = 2.3, 3.5
"""The inches that are near enough to the station, and to her."""
_DANGER = 6.5
"""Raiders this near the captive could reach her in one move."""
_HOLDING, _SEIZING = 0.4, 0.4
"""What a charge must be worth to a beginner's sentry, and to the nearest to a freed captive."""
_LOADED = 8
"""The power of a tent's distance from the raiders that gives its weight in a loaded lot."""
_BESIDE_HER = 0.5
_TURN_OUT = "Turn out together. Lone guards get picked off, and one by her tent would point to her."


class Watch(NamedTuple):
    """A way to guard the camp."""

    pull: float
    """What each inch toward the station is worth."""
    raiders: int
    """How many near a captive who is not yet found make the guards close in."""


_STEADY = Watch(pull=0.04, raiders=3)
_KEEN = Watch(pull=0.012, raiders=1)


class Guards(CampTactics):
    def answer(self, step: Ask[Any]) -> Choice | None:
        match step:
            case HideVictim():
                return self._hide()
            case PitchCamp():
                return self._pitch(step)
            case DeployDefenders() if step.waiting(self.battle):
                return Choice(AUTO, "With guards spread over the tents, none points to her.")
            case CutCanvas():
                return Choice(Done(), "A hole in our own tents would only help the raiders.")
        return super().answer(step)

    def assign(self) -> dict[PieceId, Errand]:
        if VICTIM not in self.battle.pieces:
            return {}
        if self.wreck and not self.style.weighs_odds:
            return self.diggers(self.wreck)
        if self._is_desperate:
            return {it.id: self._sally(it) for it in self.own}
        if self.captive and not self._holds_back_from(self.captive):
            return self._seize(self.captive)
        if self.roused:
            reason = "Raiders are near the captive, so close in round her."
            goal, inches = (floor(self.wreck), REACH) if self.wreck else (VICTIM, _ROUND_HER)
            return {it.id: Errand(goal, reason, inches, _CLOSING, shy=True) for it in self.own}
        return self._hold_the_camp()

    def reason_to_wait(self) -> str:
        """Why he leaves the captive to the raiders for now, if he does."""
        captive = self.captive
        if captive is None or self._is_desperate or not self._holds_back_from(captive):
            return ""
        if captive.seat == ATTACKER:
            return f"{captive.name} is untied but indoors. Wait, and fight once she is led out."
        return f"Raiders are near {captive.name}. Wait, and fight once they lead her away."

    @cached_property
    def roused(self) -> bool:
        """Whether to fight for her. That shows where she is, so it waits for raiders who are about
        to find out. Those who test for rout are left to fail."""
        captive = self.battle.pieces.get(VICTIM)
        if not (self.style.weighs_odds and captive) or leads(self.battle, self.seat):
            return False
        if wreck := self.wreck:
            return any(it.standing and within(it, floor(wreck), _DANGER) for it in self.enemies)
        if not captive.at:
            return False
        near = sum(it.standing and apart(it, captive) < _DANGER for it in self.enemies)
        return near >= (self._watch.raiders if captive.secret else 1)

    @property
    def _watch(self) -> Watch:
        return _KEEN if self.style.looks_ahead else _STEADY

    @cached_property
    def temper(self) -> Temper:
        return (ROUSED_GUARDS if self.roused else GUARDS)[self.style.looks_ahead]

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

    @property
    def _is_desperate(self) -> bool:
        """One who looks ahead sees that, if he alone tests for rout, waiting only loses."""
        if not (self.style.looks_ahead and self.enemies and leads(self.battle, ATTACKER)):
            return False
        return self.captive is None or self.captive.seat != ATTACKER

    def _sally(self, guard: Warrior) -> Errand:
        raider = min(self.enemies, key=lambda it: apart(it, guard))
        return Errand(raider.id, "Attack, before the warband's nerve fails.", 1.5)

    def _holds_back_from(self, captive: Warrior) -> bool:
        """Never while she is still bound and can be kept so."""
        if self.roused and captive.seat != ATTACKER:
            return False
        return self.can_wait and self._is_covered(captive)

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
        if self.style.weighs_odds and (decoy := step.distinct_place(self.battle, self.rng)):
            return Choice(decoy, "A decoy is one more tent to search.")
        return Choice(Done(), "The camp is big enough.")

    def _hold_the_camp(self) -> dict[PieceId, Errand]:
        """Where she is plays no part, so that the guards never point to her."""
        if not (self.style.weighs_odds and self.enemies and tents(self.battle)):
            sentry = Errand(None, "Hold the camp.", focus=_HOLDING)
            return {} if self._alarm else {it.id: sentry for it in self.own}
        post = Disc(station(self))
        reason = self.reason_to_wait() or "Gather out of sight behind the tents."
        hold = Errand(post, reason, _CLOSE_ORDER, self._watch.pull, shy=True)
        out = Errand(post, _TURN_OUT, REACH, _TURNING_OUT, shy=True)
        indoors = (it for it in self.own if tent_at(self.battle, it.at) and not it.touching)
        return {it.id: hold for it in self.own} | {it.id: out for it in indoors}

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
        reason = f"Catch {name}." if free else "Stay closer to the captive than any raider."
        rally = Errand(VICTIM, reason, 1.5)
        focus = _SEIZING / 2 if shrewd else _SEIZING
        seize = Errand(VICTIM, reason, 0.05 * free, PRESSING, focus, shoots=False)
        errands = {it.id: rally for it in self.own}
        return errands | {it.id: seize for it in self.nearest_hands(captive, 1)}
