"""Shares out a warband's work: fetching chests, carrying them, and fighting for them."""

from functools import cached_property
from math import ceil
from typing import Any

from game.ai.goals.chests import pairs
from game.ai.goals.chests.hauls import Haul, Stock
from game.ai.goals.mordheim import Errand, charging
from game.ai.goals.mordheim.tactics import PRESSING, apart, is_free
from game.ai.players import Choice
from game.board.bases import Disc
from game.board.lines import cut
from game.board.routes import walking_route
from game.engine.records import PieceId, Point
from game.engine.steps import Ask
from game.rules.mordheim.gear import movement
from game.rules.mordheim.phases import MovementPhase
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.pieces import Chest
from game.scenarios.chests.setup import centre

_CONTESTED = 12.0
"""How near an enemy must be to a chest, or to a warrior, to be reckoned with."""
_AT_HAND = 6.0
_BOUNTY = 0.3
SHARE = 4


class Looters(Stock):
    def answer(self, step: Ask[Any]) -> Choice | None:
        if isinstance(step, MovementPhase) and self.hauls:
            return pairs.part(self) or charging.charge(self) or pairs.join(self) or pairs.run(self)
        return None

    def bounty(self, enemy: Warrior) -> float:
        return _BOUNTY * (enemy.id in self._laden)

    @cached_property
    def _laden(self) -> set[PieceId]:
        return {it for chest in self.in_the_house for it in chest.carriers}

    @cached_property
    def _loose(self) -> list[Chest]:
        return [it for it in self.in_the_house if it.at and not it.carriers]

    def assign(self) -> dict[PieceId, Errand]:
        errands = {it.id: self._carry(haul) for haul in self.hauls for it in haul.team}
        hands = [it for it in self.own if is_free(it) and not it.has("animal")]
        hands = [it for it in hands if it.id not in errands]
        if len(hands) > len(self._loose) or not self._unopposed():
            hands = [it for it in hands if not it.has("leader")]
        errands |= self._fetchers(hands)
        return errands | self._helpers([it for it in hands if it.id not in errands])

    def _carry(self, haul: Haul) -> Errand:
        name = haul.team[0].name
        if len(haul.team) > 1:
            return Errand(None, "The two move as one.")
        if reason := self.reason_to_leave(haul):
            goal = self._on_the_way(haul.team[0], haul.way_out)
            return Errand(goal, f"{name} takes his chest out: {reason}.", 0, 3 * PRESSING, 9, False)
        wait = f"{name} takes his chest to a door, but leaving would bring rout tests too near."
        if haul.inches <= pairs.SHORT_OF_THE_DOOR + 1:
            return Errand(None, wait, focus=9)
        goal = self._on_the_way(haul.team[0], haul.way_out)
        return Errand(goal, wait, pairs.SHORT_OF_THE_DOOR, 2 * PRESSING, 9, False)

    def _on_the_way(self, warrior: Warrior, goal: Point) -> Disc:
        """A point just beyond this turn's move, which is far quicker to find a path to."""
        route = walking_route(self.battle.table(), warrior.centre, goal, warrior.radius)
        ahead = 2 * movement(warrior) + 3
        return Disc(cut(route.path, ahead)[-1] if route and route.cost > ahead else goal)

    def _unopposed(self) -> bool:
        """Whether the warband could take every chest that is left, with nobody to hinder it."""
        hands = sum(not it.has("animal") for it in self.own)
        return hands >= len(self.in_the_house) and not any(
            it.id in self._laden or any(apart(it, chest) <= _CONTESTED for chest in self._loose)
            for it in self.enemies
        )

    def _wanted(self) -> int:
        """How many more chests to send for. The rest of the warband must hold off the enemy."""
        if self.by_count or self._unopposed() or not self.style.weighs_odds:
            return len(self._loose)
        return ceil(len(self.own) / SHARE) - len(self.hauls)

    def _fetchers(self, hands: list[Warrior]) -> dict[PieceId, Errand]:
        errands: dict[PieceId, Errand] = {}
        taken: set[PieceId] = set()
        wanted = self._wanted()

        def slowness(job: tuple[Warrior, Chest]) -> float:
            warrior, chest = job
            pace = movement(warrior) * (1 if warrior.has("cannot-run") else 2)
            return apart(warrior, chest) / pace + 0.3 * warrior.hero

        for warrior, chest in sorted(((w, c) for w in hands for c in self._loose), key=slowness):
            if len(errands) < wanted and warrior.id not in errands and chest.id not in taken:
                taken.add(chest.id)
                way = self._on_the_way(warrior, chest.centre)
                near = way.centre == chest.centre
                reason = f"{warrior.name} races for a chest."
                errands[warrior.id] = Errand(
                    chest if near else way, reason, 0 if near else 1, 0.05, 0.15, False
                )
        return errands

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
                errands[friend.id] = Errand(carrier.id, reason, 0.15, 0.04, 0.0, False)
        return errands

    def seek_battle(self, warrior: Warrior) -> Errand:
        """He stays by the chests while some are left there, and then goes after the enemy."""
        if not self.enemies:
            return super().seek_battle(warrior)
        enemy = min(self.enemies, key=lambda it: apart(warrior, it) - 10 * self.bounty(it))
        middle = Disc(centre(self.battle.state.setup.layout))
        if self.battle.state.turn <= 2 and apart(warrior, middle) > 8:
            way = self._on_the_way(warrior, middle.centre)
            return Errand(way, "Get to the chests before the enemy.", 1, shoots=False)
        if apart(warrior, enemy) > _CONTESTED:
            return Errand(self._on_the_way(warrior, enemy.centre), f"Go after {enemy.name}.", 1.5)
        return super().seek_battle(warrior)
