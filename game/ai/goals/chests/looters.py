"""Shares out a warband's work: fetching chests, carrying them, and fighting for them."""

from functools import cached_property, partial
from itertools import product
from math import ceil, dist, inf
from statistics import fmean
from typing import Any

from game.ai.goals.chests import pairs
from game.ai.goals.chests.hall import Hall
from game.ai.goals.chests.hauls import Haul, gets_out
from game.ai.goals.mordheim import Errand, arming, charging
from game.ai.goals.mordheim.handlers import is_beast
from game.ai.goals.mordheim.tactics import PRESSING, apart, is_free
from game.ai.players import Choice
from game.board.bases import Disc
from game.board.routes import walking_distance
from game.engine.actions import Choose
from game.engine.records import PieceId, Point
from game.engine.steps import Ask
from game.rules.mordheim.battle import BESIDE
from game.rules.mordheim.facts import Area, middle_of
from game.rules.mordheim.gear import movement
from game.rules.mordheim.phases import MovementPhase, movers
from game.rules.mordheim.routing import Rout, may_rout
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.carrying import HeadOut
from game.scenarios.chests.claims import Claim
from game.scenarios.chests.deploying import ChooseSegment
from game.scenarios.chests.floor import WALKER
from game.scenarios.chests.pieces import Chest, saved
from game.scenarios.chests.setup import PlaceChest

_AT_HAND, _WHIM, _NO_WAY = 6.0, 2.0, 1000.0
_KEEN, _INTENT = 0.05, 0.15
"""The urgency and the focus of a warrior whose chest is close."""
_HEAD_START = 0.03
"""What his urgency is above the others' while it is far."""
_ONE_IN = 6
"""The share of a warband that goes for chests while there is an enemy to hold off."""

_sortie = partial(Errand, shoots=False, shy=True, detached=True)


class Looters(Hall):
    def answer(self, step: Ask[Any]) -> Choice | None:
        if isinstance(step, ChooseSegment):
            return self._come_in(step.free(self.battle))
        if isinstance(step, PlaceChest):
            place = next(step.candidates(self.battle, self.rng))
            return Choice(place, "No warband knows its entrance yet, so any place will do.")
        if not isinstance(step, MovementPhase):
            return None
        if self._wins_by_leaving():
            return Choice(Rout(), "Withdrawing now ends the battle with the most chests saved.")
        if parting := pairs.part(self):
            return parting
        order = pairs.join(self) or pairs.run(self) or self._leave() or self._pick_up()
        # Any of those would end the charges.
        return order and (arming.arm(self) or charging.charge(self) or order)

    def is_losing(self) -> bool:
        if self.seat not in self.battle.contenders:
            counted = self.by_count or self.time_is_short
            return not counted or self.held < self.most_held
        if not self.by_count:
            wins_on_time = not self.turns_left and saved(self.battle, self.seat) > self.most_held
            return super().is_losing() and not wins_on_time
        outfought = self.held < self.most_held and super().is_losing()
        return outfought or self.held + len(self.loose) < self.to_beat

    def _wins_by_leaving(self) -> bool:
        """The last rival would keep the chests in his hands, and no others."""
        two_left = self.by_count and len(self.battle.contenders) == 2
        return two_left and may_rout(self.battle) and saved(self.battle, self.seat) > self.most_held

    def _come_in(self, segments: dict[str, Area]) -> Choice:
        taken = [middle_of(it) for it in self.battle.facts.zones.values()]
        widest = max((it.radius for it in self.battle.warband(self.seat)), default=0)
        table, sizes = self.battle.table(), {WALKER, max(WALKER, widest)}

        def trouble(name: str) -> float:
            there = middle_of(segments[name])
            elbow_room = min((dist(there, it) for it in taken), default=0)
            walks = (walking_distance(table, there, self.middle, it) for it in sizes)
            return fmean(min(it, _NO_WAY) for it in walks) - elbow_room / 2

        name = min(segments, key=trouble)
        return Choice(Choose(name), "It is a short walk to the chests, and away from the others.")

    def _leave(self) -> Choice | None:
        """One at a time, those with a clear way first, so that each frees the door for the next."""
        hemmed_in = None
        for haul in self.hauls:
            carrier = haul.team[0]
            reason = haul.at_the_door and self.reason_to_leave(haul)
            if reason and self.allows(order := HeadOut(carrier.id)):
                choice = Choice(order, f"{carrier.name} takes his chest out: {reason}.")
                if gets_out(self.battle, carrier):
                    return choice
                hemmed_in = hemmed_in or choice
        return hemmed_in

    def reason_to_stop(self) -> str:
        able = (it for it in self.hauls if it.at_the_door and self.allows(HeadOut(it.team[0].id)))
        waiting = (it for it in able if not self.reason_to_leave(it))
        if (haul := next(waiting, None)) is None:
            return super().reason_to_stop()
        cost = "he would count as lost, which brings rout tests nearer"
        if self.routs_by_leaving(haul):
            cost = "a warband with nobody left in the house has routed"
        return f"{haul.team[0].name} should not take his chest out yet: {cost}."

    def _pick_up(self) -> Choice | None:
        """One who stands against his chest already has no move to claim it with."""
        for warrior in movers(self.battle):
            chest = self.errand(warrior).goal
            if not isinstance(chest, Chest) or apart(warrior, chest) > BESIDE:
                continue
            if self.allows(claim := Claim(warrior.id, chest.id)):
                return Choice(claim, f"{warrior.name} picks up the chest at his feet.")
        return None

    def assign(self) -> dict[PieceId, Errand]:
        errands = {it.id: self._carry(haul) for haul in self.hauls for it in haul.team}
        hands = [it for it in self.own if is_free(it) and not it.has("animal")]
        hands = [it for it in hands if it.id not in errands]
        followed = any(not (it.has("animal") or it.has("leader")) for it in self.own)
        if followed and (len(hands) > len(self.loose) or not self._unopposed):
            hands = [it for it in hands if not it.has("leader")]
        errands |= self._fetchers(hands)
        return errands | self._helpers([it for it in hands if it.id not in errands])

    def _carry(self, haul: Haul) -> Errand:
        carrier, reason = haul.team[0], f"{haul.team[0].name} takes his chest toward an exit."
        if len(haul.team) > 1:
            return Errand(None, reason)
        prey = (it for it in self.battle.foes(carrier) if it.stance == "stunned")
        if (enemy := next(prey, None)) and not self.time_is_short:
            return Errand(None, f"{carrier.name} stays to finish {enemy.name}.")
        if haul.inches <= pairs.SHORT_OF_THE_DOOR + 1:
            return _sortie(Disc(carrier.centre), reason, 1)
        goal, inches = self.on_the_way(carrier, haul.way_out, pairs.SHORT_OF_THE_DOOR)
        return _sortie(goal, reason, inches, 2 * PRESSING)

    @cached_property
    def _unopposed(self) -> bool:
        """Whether the warband has hands for every chest, and no enemy is placed to stop it."""
        if sum(not it.has("animal") for it in self.own) < len(self.in_the_house):
            return False
        zones = self.battle.facts.zones
        idle = all(it.seat in zones and _inside(it.centre, zones[it.seat]) for it in self.enemies)
        return idle and (self.spare > 0 or not self._under_fire)

    @cached_property
    def _under_fire(self) -> set[PieceId]:
        return {it.id for it in self.loose if self.covering(it)}

    def _wanted(self) -> int:
        """How many more chests to send for. A beginner sends for them all; one who looks
        ahead, for just one more than any rival has. Chests decide only when time runs out, so
        a rival who hoards them is fought at first, and raced once time is short."""
        if self.by_count or self._unopposed or not self.style.weighs_odds:
            return len(self.loose)
        share = ceil(len(self.own) / _ONE_IN)
        if self.time_is_short and self.most_held >= share:
            return self.most_held + 1 - self.held
        if self.style.looks_ahead:
            share = min(share, self.most_held + 1)
        lead = max(saved(self.battle, self.seat) - self.to_beat, 0)
        return share - len(self.hauls) - lead

    def _fetchers(self, hands: list[Warrior]) -> dict[PieceId, Errand]:
        jobs: dict[PieceId, Chest] = {}
        wanted = self._wanted()
        for warrior, chest in sorted(product(hands, self.loose), key=self._slowness):
            if len(jobs) < wanted and warrior.id not in jobs and chest not in jobs.values():
                jobs[warrior.id] = chest
        return {key: self._fetch(self.battle[key], chest) for key, chest in jobs.items()}

    def _slowness(self, job: tuple[Warrior, Chest]) -> float:
        """In turns, with more for a chest under fire, and for those who are needed to fight."""
        warrior, chest = job
        pace = max(movement(warrior), 1) * (1 if warrior.has("cannot-run") else 2)
        wary = self.style.weighs_odds and chest.id in self._under_fire
        inches = apart(warrior, chest) + self.whim(_WHIM)
        return inches / pace + 0.3 * warrior.hero + 2 * is_beast(warrior) + 0.5 * wary

    def _fetch(self, warrior: Warrior, chest: Chest) -> Errand:
        """A beginner has eyes for nothing but the chest."""
        reason = f"{warrior.name} races for a chest."
        focus = _INTENT if self.style.weighs_odds else inf
        # Against an enemy who will never come, a few arrows are the price of an early end.
        shy = not (self.storms or (self.can_wait and self._unopposed))
        way, _ = self.on_the_way(warrior, chest.centre, 0)
        if way.centre == chest.centre:
            return _sortie(chest, reason, 0, _KEEN, focus, shy=shy)
        return _sortie(way, reason, 0, self.haste(warrior) + _HEAD_START, focus, shy=shy)

    def _helpers(self, hands: list[Warrior]) -> dict[PieceId, Errand]:
        """A friend keeps beside each lone carrier, to guard him and to take the other handle."""
        errands: dict[PieceId, Errand] = {}
        for haul in self.hauls if self.style.weighs_odds else ():
            carrier, *partners = haul.team
            if partners or haul.inches <= 3 * movement(carrier) or carrier.has("cannot-run"):
                continue
            able = (it for it in hands if it.id not in errands and not it.has("cannot-run"))
            friend = min(able, key=lambda it: apart(it, carrier), default=None)
            if friend and apart(friend, carrier) <= _AT_HAND:
                reason = f"{friend.name} goes to help {carrier.name} with the chest."
                errands[friend.id] = _sortie(carrier.id, reason, 0.15, _KEEN, _INTENT)
        return errands


def _inside(point: Point, area: Area) -> bool:
    left, top, right, bottom = area
    return left <= point[0] <= right and top <= point[1] <= bottom
