"""A turn's charges, planned together: whom to gang up on, and whether to go in at all."""

from collections.abc import Iterator
from math import prod
from typing import TypeAlias

from game.ai.goals.eye import chance_within
from game.ai.goals.mordheim.clashes import clash
from game.ai.goals.mordheim.tactics import Tactics, apart
from game.ai.goals.mordheim.threats import Threats
from game.board.bases import Base
from game.board.lines import step
from game.board.measure import gap
from game.board.spots import spot_facing
from game.engine.dice import TWO_D6
from game.engine.records import PieceId, Point
from game.rules.mordheim.charges import (
    SENSING_RANGE,
    must_charge,
    sensing,
    shirks_frenzy,
    why_not_charge,
)
from game.rules.mordheim.movement import double_allowance, walk_allowance, why_not_move
from game.rules.mordheim.psychology import fears, leadership
from game.rules.mordheim.warriors import Warrior

Plan: TypeAlias = dict[PieceId, tuple[Warrior, ...]]
"""Each target's chargers."""
Dangers: TypeAlias = dict[PieceId, float]
"""What each enemy would gain by his best charge."""

_PER_INCH = 0.002
_WORTH_A_CHANGE = 0.002
_FINISHED = 0.75
"""About the share of fallen warriors that an enemy standing over them puts out of action."""
_GETAWAY = 0.8
"""The share of a move that a warrior can expect to put between himself and an enemy."""
_TOO_FAR, _FADING = 12.0, 4.0
"""The inches at which a friend is no help in a fight, and those over which his help dwindles."""
_COMPELLED = 10.0
_MOST_ROUND_A_BASE = 4


class Assault:
    """Values a plan at what its fights gain, less the charges that it leaves the enemy."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics, self.threats = tactics, Threats(tactics)
        self.chances = {
            (warrior.id, target.id): chance
            for warrior in tactics.own
            for target, chance in self._open_to(warrior)
        }
        """The charges that seem possible, each with its chance to be made."""
        self._prices = {it: self._price(tactics.battle[it]) for it, _ in self.chances}
        targets = dict.fromkeys(it for _, it in self.chances)
        self._backings = {it: self._backing(tactics.battle[it]) for it in targets}
        self._dangers: dict[tuple[PieceId, PieceId], Dangers] = {}
        self._gains: dict[tuple[PieceId, ...], float] = {}
        self._hindered: set[tuple[PieceId, PieceId]] = set()

    def rule_out(self, warrior: Warrior, target: Warrior) -> None:
        del self.chances[warrior.id, target.id]

    def allow_for(self, warrior: Warrior, target: Warrior, passing: float) -> bool:
        """Take in a charge's chance to pass the tests on its route. True if that is news."""
        pair = warrior.id, target.id
        if passing == 1 or pair in self._hindered:
            return False
        self._hindered.add(pair)
        self.chances[pair] *= passing
        self._gains.clear()
        return True

    def plan(self) -> Plan:
        """The better of two: gangs added to holding back, and gangs taken from an all-out attack.
        The second finds the attacks that are safe only because they leave no enemy free."""
        starts: list[Plan] = [{}, self._all_out()]
        return max(map(self._improved, starts), key=self.value)

    def value(self, plan: Plan) -> float:
        battle, total = self.tactics.battle, 0.0
        aims = {it.id: target for target, gang in plan.items() for it in gang}
        worst: Dangers = {}
        for warrior in self.tactics.own:
            for enemy, loss in self._danger(warrior.id, aims.get(warrior.id, "")).items():
                if loss > worst.get(enemy, 0.0):
                    worst[enemy] = loss
        for target, gang in plan.items():
            if target in worst:  # He is still free if none of them arrives.
                worst[target] *= prod(1 - self.chances[it.id, target] for it in gang)
            total += sum(self._gain(battle[target], gang[:n], it) for n, it in enumerate(gang))
        return total - self.tactics.temper.counters * sum(worst.values())

    def _open_to(self, warrior: Warrior) -> Iterator[tuple[Warrior, float]]:
        tactics, battle = self.tactics, self.tactics.battle
        reach = double_allowance(warrior)
        gaps = ((it, tactics.judged(warrior, it)) for it in tactics.enemies)
        near = [(it, inches) for it, inches in gaps if inches <= reach]
        if not near or why_not_charge(battle, warrior) or tactics.overlooks(warrior, "charge"):
            return
        if self._has_a_sure_kill(warrior):
            return
        for target, inches in near:
            if target.has("hidden") or target.id in warrior.touching:
                continue
            if shirks_frenzy(battle, warrior, target):
                continue
            chance = chance_within(inches, reach, tactics.eye)
            if fears(battle, warrior, target):
                chance *= leadership(battle, warrior).chance(TWO_D6)
            if battle.sees(warrior, target):
                yield target, chance
            elif inches <= SENSING_RANGE:
                yield target, chance * sensing(warrior).chance()

    def _has_a_sure_kill(self, warrior: Warrior) -> bool:
        """Whether he alone stands over a stunned enemy. He leaves only for the objective."""
        tactics = self.tactics
        his = (it for it in tactics.battle.foes(warrior) if it.touching == (warrior.id,))
        helpless = any(it.stance == "stunned" and it in tactics.enemies for it in his)
        return helpless and not any(map(tactics.bounty, tactics.enemies))

    def _price(self, warrior: Warrior) -> tuple[float, float]:
        """What he gives up by charging, and what more if the charge fails. A hand free to finish an
        enemy is better left there."""
        if must_charge(self.tactics.battle, warrior):
            return -_COMPELLED, 0.0
        errand = self.tactics.errand(warrior)
        price = errand.focus + _FINISHED * len(warrior.touching)
        return price + self.tactics.temper.reluctance * self.tactics.can_wait, errand.stranded

    def _backing(self, target: Warrior) -> float:
        """How many friends he has near enough to join in, for each of ours."""

        def near(warriors: list[Warrior]) -> float:
            able = (it for it in warriors if it.id != target.id and it.stance != "stunned")
            return sum(min(max((_TOO_FAR - apart(it, target)) / _FADING, 0), 1) for it in able)

        return near(self.tactics.enemies) / (near(self.tactics.own) + 1)

    def _gain(self, target: Warrior, gang: tuple[Warrior, ...], warrior: Warrior) -> float:
        """What one more charger adds."""
        key = target.id, warrior.id, *[it.id for it in gang]
        if key not in self._gains:
            self._gains[key] = self._reckoned(target, gang, warrior)
        return self._gains[key]

    def _reckoned(self, target: Warrior, gang: tuple[Warrior, ...], warrior: Warrior) -> float:
        tactics = self.tactics
        gain = clash(tactics, target, *gang, warrior)
        gain -= clash(tactics, target, *gang) if gang else 0.0
        gain += tactics.bounty(target) / (1 + len(gang) + len(target.touching))
        price, stranded = self._prices[warrior.id]
        price += _PER_INCH * apart(warrior, target)
        price += tactics.temper.outnumbered * self._backings[target.id]
        chance = self.chances[warrior.id, target.id]
        return gain * chance - (1 - chance) * stranded - price

    def _improved(self, plan: Plan) -> Plan:
        """Again and again, make the change to one enemy's gang that adds most."""
        value = self.value(plan)
        while True:
            changes = (it for target in self._backings for it in self._changes(plan, target))
            best = max(changes, key=self.value, default=plan)
            if (better := self.value(best)) <= value + _WORTH_A_CHANGE:
                return plan
            plan, value = best, better

    def _changes(self, plan: Plan, target: PieceId) -> Iterator[Plan]:
        """With no gang for him, and with one of each size: three may win where one would lose."""
        rest = {it: gang for it, gang in plan.items() if it != target}
        yield rest
        gang: tuple[Warrior, ...] = ()
        while offers := self._offers(rest | {target: gang}, target):
            gang = *gang, self.tactics.battle[max(offers, key=offers.__getitem__)]
            yield rest | {target: gang}

    def _offers(self, plan: Plan, target: PieceId) -> dict[PieceId, float]:
        """What each who is still idle would add by joining that enemy's gang."""
        enemy, gang = self.tactics.battle[target], plan.get(target, ())
        if len(gang) + len(enemy.touching) >= _MOST_ROUND_A_BASE:
            return {}
        busy = {it.id for others in plan.values() for it in others}
        able = (it for it in self._prices if it not in busy and (it, target) in self.chances)
        return {it: self._gain(enemy, gang, self.tactics.battle[it]) for it in able}

    def _all_out(self) -> Plan:
        """Again and again, add the charge that adds most."""
        plan: Plan = {}
        battle = self.tactics.battle
        while worthwhile := [
            (gain, piece, target)
            for target in self._backings
            for piece, offer in self._offers(plan, target).items()
            if (gain := offer + self._pins(battle[target], plan.get(target, ()), battle[piece])) > 0
        ]:
            _, piece, target = max(worthwhile)
            plan[target] = (*plan.get(target, ()), battle[piece])
        return plan

    def _pins(self, target: Warrior, gang: tuple[Warrior, ...], warrior: Warrior) -> float:
        """The first to reach an enemy keeps him from making a charge of his own."""
        if gang or target.touching or not target.standing:
            return 0.0
        return self.chances[warrior.id, target.id] * self.threats.loss(target, warrior)

    def _danger(self, piece: PieceId, target: PieceId) -> Dangers:
        """Who could charge a warrior beside that target; or, without one, where he can get to."""
        if (piece, target) not in self._dangers:
            battle, leeway = self.tactics.battle, 0.0
            warrior = battle[piece]
            there: Base = warrior
            if target:
                way = step(warrior.centre, battle[target].centre, apart(warrior, battle[target]))
                there = warrior.placed(way)
            elif self.threats.within(warrior, 0) and self._would_back_off(warrior):
                leeway = _GETAWAY * walk_allowance(warrior)
            elif (end := self._walks_to(warrior)) is not None:
                there = warrior.placed(end)
            found = self.threats.chargers(there, leeway)
            self._dangers[piece, target] = {
                it.id: chance * self.threats.loss(it, warrior) for it, chance in found
            }
        return self._dangers[piece, target]

    def _walks_to(self, warrior: Warrior) -> Point | None:
        """Roughly where one who is not shy will go if he does not charge."""
        battle, errand = self.tactics.battle, self.tactics.errand(warrior)
        if errand.shy or errand.goal is None or warrior.touching or why_not_move(battle, warrior):
            return None
        goal = errand.goal_in(battle)
        inches = min(walk_allowance(warrior), errand.pace, gap(warrior, goal) - errand.inches)
        if inches <= 0:
            return None
        return step(warrior.centre, spot_facing(warrior.centre, goal, 0), inches)

    def _would_back_off(self, warrior: Warrior) -> bool:
        able = not warrior.touching and why_not_move(self.tactics.battle, warrior) is None
        return able and self.tactics.errand(warrior).shy
