"""The fight for the middle of the house: who contests it, and where a warband stands guard."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from math import dist, inf, tau

from game.ai.goals.chests.hauls import Stock
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.fire import gun_of
from game.ai.goals.mordheim.striking import has_mark
from game.ai.goals.mordheim.tactics import PER_BOUNTY, apart
from game.ai.goals.mordheim.temper import Temper
from game.ai.goals.mordheim.walls import Walls
from game.board.bases import Base, Disc
from game.board.lines import cut, polar
from game.board.routes import walking_distance, walking_route
from game.engine.records import PieceId, Point
from game.rules.mordheim.facts import middle_of
from game.rules.mordheim.gear import item, movement
from game.rules.mordheim.routing import is_shaken
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.floor import FROM_CENTRE, centre

_HALL = 11.0
"""The walk from the centre within which an enemy contests the chests."""
_NEAR, _CHARGE, _ELBOW_ROOM = 12.0, 8.0, 1.5
_SLACK = 1.5
"""The inches that are near enough to a post or to an enemy."""
_URGENCY, _EVEN_ODDS = 0.02, 0.0
_RACE = 2
"""The last turn in which nobody stops to shoot."""
_BIDING = 6
"""The last turn in which one who is behind waits with nobody to shoot at."""
_BOUNTY = 0.3
_POSTS = 8
_PER_SHOOTER = 6.0
"""The inches that it is worth walking to be out of one shooter's sight."""
_QUEUE = 1e-5
"""Enough urgency an inch to send those in front through a doorway first."""
_WARY = Temper(caution=3.5, poise=2.0, regroups=False)
_SHREWD = replace(_WARY, fire=0.5, crowded=0.001, shared=0.07, skirmishes=True, counters=0.7)
"""Fitted on games against `normal`: he waits just out of reach, and shoots where he can."""


class Hall(Stock):
    tempers = _WARY, _SHREWD

    @cached_property
    def middle(self) -> Point:
        return centre(self.battle.state.setup.layout)

    def from_the_middle(self, warrior: Warrior) -> float:
        return walking_distance(self.battle.table(), warrior.centre, self.middle, warrior.radius)

    @cached_property
    def _rivals(self) -> list[Warrior]:
        """The enemies who are near enough to the chests to fight for them."""
        near = (it for it in self.enemies if dist(it.centre, self.middle) <= _HALL)
        return [it for it in near if self.from_the_middle(it) <= _HALL]

    @cached_property
    def _laden(self) -> set[PieceId]:
        return {it for chest in self.in_the_house for it in chest.carriers}

    def bounty(self, enemy: Warrior) -> float:
        return _BOUNTY * (enemy.id in self._laden)

    def on_the_way(self, warrior: Warrior, goal: Point, inches: float) -> tuple[Disc, float]:
        """A point just beyond this turn's move, which is far quicker to find a path to, and how
        near is near enough. Only the goal itself has those inches of slack: where the way doubles
        back, a point on it may lie just behind a wall."""
        ahead = 2 * movement(warrior) + 3
        route = walking_route(self.battle.table(), warrior.centre, goal, warrior.radius)
        if route and route.cost > ahead:
            return Disc(cut(route.path, ahead)[-1]), 0.0
        return Disc(goal), inches

    def covering(self, place: Base) -> int:
        """How many enemies could shoot at someone there."""
        shooters = (it for it, inches in self._ranges if self.judged(place, it) <= inches)
        return sum(self.battle.sees(it, place) for it in shooters)

    @cached_property
    def _ranges(self) -> list[tuple[Warrior, float]]:
        ranges = ((it, max(item(name).range for name in it.gear)) for it in self.enemies if it.gear)
        return [(it, inches + movement(it)) for it, inches in ranges if inches and not it.touching]

    def haste(self, warrior: Warrior) -> float:
        return _URGENCY - _QUEUE * (self.from_the_middle(warrior) + self.whim(1))

    def whim(self, inches: float) -> float:
        """No die is rolled in the race to the hall, so without this it would always be run the
        same way, to some seat's profit."""
        return self.rng.uniform(0, inches) if self.battle.state.turn <= _RACE else 0.0

    def seek_battle(self, warrior: Warrior) -> Errand:
        errand = self._guard_or_attack(warrior)
        return self.with_his_men(warrior, errand) if self.battle.state.turn <= _RACE else errand

    def _guard_or_attack(self, warrior: Warrior) -> Errand:
        """He stands guard while the chests are going his side's way, and otherwise attacks."""
        haste, shy = self.haste(warrior), not self.storms
        if not self._quarry:
            way, inches = self.on_the_way(warrior, self._post, _SLACK)
            reason = "Hold the room with the chests."
            shoots = self.battle.state.turn > _RACE and self.spare > 1
            return Errand(way, reason, inches, haste, _EVEN_ODDS, shoots, shy=shy)
        walls = Walls(self.battle.land)
        enemy = self._nearest_quarry(warrior, walls)
        far = apart(warrior, enemy) > _NEAR or walls.way_round(warrior, enemy.centre)
        goal, inches = self.on_the_way(warrior, enemy.centre, _SLACK) if far else (enemy.id, _SLACK)
        return Errand(goal, f"Close in on {enemy.name}.", inches, haste, _EVEN_ODDS, shy=shy)

    def _nearest_quarry(self, warrior: Warrior, walls: Walls) -> Warrior:
        """Ways round are costly, so they are tried in order of the least that they could be."""

        def far(enemy: Warrior, measure: Callable[[Base, Base], float] = apart) -> float:
            return measure(warrior, enemy) - PER_BOUNTY * self.bounty(enemy)

        quarry = sorted(self._quarry, key=far)
        nearest, least = quarry[0], inf
        for enemy in quarry:
            if far(enemy) >= least:
                break
            if (inches := far(enemy, walls.between)) < least:
                nearest, least = enemy, inches
        return nearest

    @cached_property
    def _ahead(self) -> bool:
        """Whether he who holds the hall has most chests. Time is then on his side."""
        return self.held + len(self.loose) > self.most_held

    @cached_property
    def _must_break(self) -> list[Warrior]:
        """The enemies who would outlast him. Once he tests for rout and they do not, he cannot
        hope to be there when time runs out."""
        if self.spare >= 0 or self.by_count or self.last_turns or not self.style.weighs_odds:
            return []
        steady = [it for it in self.battle.contenders if not is_shaken(self.battle, it)]
        return [it for it in self.enemies if it.seat in steady]

    @cached_property
    def storms(self) -> bool:
        return bool(self._must_break) or super().storms

    def is_patient(self) -> bool:
        """Not while a rival is ahead on chests that are likely to decide the game; nor for long
        while he is ahead and out of the line of fire."""
        if not super().is_patient():
            return False
        if self.most_held <= self.held:
            return True
        if self.by_count or self.time_is_short:
            return False
        early = self.battle.state.turn <= _BIDING
        return early or any(has_mark(self, gun_of(it)) for it in self.own)

    @cached_property
    def _quarry(self) -> list[Warrior]:
        if self._must_break:
            return self._must_break
        if not self._ahead:
            return self.enemies
        carriers = [haul.team[0] for haul in self.hauls]
        hunters = [it for it in self.enemies if any(apart(it, at) <= _CHARGE for at in carriers)]
        return hunters + self._rivals

    @cached_property
    def can_wait(self) -> bool:
        """With most chests, and the hall his, he can let the others come to him. Only one
        warband has most, so there is no stand-off."""
        if self._must_break:
            return False
        leads = self.held > self.most_held
        return self.style.weighs_odds and leads and 2 * len(self._rivals) <= len(self.own)

    @cached_property
    def _post(self) -> Point:
        """A place by the chests that few enemy shooters can see."""
        battle = self.battle
        ring = (polar(self.middle, tau * n / _POSTS, FROM_CENTRE) for n in range(_POSTS))
        table = battle.table().without_bases()
        home = middle_of(battle.facts.zones.get(self.seat, self.middle + self.middle))

        def trouble(post: Point) -> float:
            return _PER_SHOOTER * self.covering(Disc(post, _ELBOW_ROOM)) + dist(post, home) / 2

        return min((it for it in ring if table.fits(Disc(it, 1))), key=trouble, default=self.middle)
