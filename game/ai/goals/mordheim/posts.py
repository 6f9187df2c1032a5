"""Where a warrior should end his move: how far on, with what shot, and out of whose reach."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, dist, inf, tau
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.goals.mordheim.fire import gun_of
from game.ai.goals.mordheim.tactics import Errand, apart
from game.ai.goals.mordheim.threats import Threats
from game.board.lines import Polyline, cut, length, polar
from game.board.measure import Thing, gap
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hiding import why_not_hide_there
from game.rules.mordheim.movement import double_allowance, walk_allowance
from game.rules.mordheim.shooting import ready_weapons
from game.rules.mordheim.warriors import Warrior

_STRIDE = 1.0
_ELBOW_ROOM, _CORNERED = 5.0, 0.005
"""The inches that he likes to keep from the table's edge, and the cost of each one less."""
_READY = 0.1
"""The value of being able to charge an enemy who cannot get away."""
_MARKS, _COMPANY = 4, 5.0
_SHORT = 0.001


class Post(NamedTuple):
    path: Polyline
    progress: float
    """The inches gained toward his goal."""
    aside: bool = False
    """Whether it leaves his way there."""


class Posting:
    """One shy warrior's choice. `trial` has his friends where their own moves will leave them."""

    def __init__(
        self, threats: Threats, trial: Battle, warrior: Warrior, errand: Errand, goal: Thing
    ) -> None:
        self.threats, self.tactics, self.trial = threats, threats.tactics, trial
        self.warrior, self.errand, self.goal = warrior, errand, goal
        weapons = ready_weapons(self.tactics.battle, warrior) if errand.shoots else ()
        self.gun = gun_of(warrior, weapons)
        self.in_the_ranks = not errand.detached

    def best(self, way: Polyline, allowance: float) -> Post:
        """The whole way, a part of it or a step aside: whichever gains most for its risk.

        Lines of sight are costly. So the posts are tried in order of the most that they could be
        worth, until none of the rest could be best."""
        warrior, temper = self.warrior, self.tactics.temper
        best = Post(way[:1], 0.0)
        regret = self._regret(best, inf)
        most = self._hope(best) - regret + (temper.settled if self.in_the_ranks else 0)
        posts = list(self._along(way, finely=self.threats.within(warrior, allowance)))
        skirmishes = self.gun and temper.skirmishes
        pressed = self.threats.within(warrior, temper.breathing_space)
        if regret or skirmishes or pressed:
            posts += self._aside(allowance, pressed=pressed)
        for hope, post in sorted(((self._hope(it), it) for it in posts), reverse=True):
            if hope <= most:
                break
            value = hope - self._regret(post, hope - most)
            if value > most and not self.trial.enemies_touched(warrior, post.path[-1]):
                best, most = post, value
        return best

    def _along(self, way: Polyline, *, finely: bool) -> Iterator[Post]:
        strides = [walk_allowance(self.warrior) - _SHORT, length(way)]
        if finely:
            strides += [n * _STRIDE for n in range(1, ceil(length(way) / _STRIDE))]
        return (Post(it, length(it)) for it in dict.fromkeys(cut(way, it) for it in strides))

    def _aside(self, allowance: float, *, pressed: bool) -> Iterator[Post]:
        """To run from arrows alone leaves him far from his friends, in a shadow that will move."""
        warrior, table = self.warrior, self.trial.table(self.warrior.seat)
        walk, left = walk_allowance(warrior) - _SHORT, gap(warrior, self.goal)
        allowance = allowance if pressed else min(allowance, walk)
        directions = self.tactics.style.directions
        for n in range(directions):
            line = warrior.centre, polar(warrior.centre, tau * n / directions, allowance)
            whole = table.until_spent(table.until_blocked(warrior, line), allowance)
            for stride in {min(it, length(whole)) for it in (walk / 2, walk, allowance)}:
                if stride > _STRIDE / 2:
                    path = cut(whole, stride)
                    lost = gap(warrior.placed(path[-1]), self.goal) - max(left, self.errand.inches)
                    yield Post(path, -max(lost, 0), aside=True)

    def _hope(self, post: Post) -> float:
        """What a post is worth if every line of sight turns out well."""
        value = post.progress * self.errand.urgency
        value += max((harm for _, harm in self._shots(post)), default=0)
        if self.in_the_ranks:
            there, temper = self.warrior.placed(post.path[-1]), self.tactics.temper
            value -= temper.straying * max(self._from_the_heart(post) - temper.huddle, 0)
            value -= _CORNERED * max(_ELBOW_ROOM - self.trial.land.edge_gap(there), 0)
            value -= temper.crowded * self.threats.pressure(there, temper.breathing_space)
            value += _READY * bool(self._prey(post))
        return value

    def _regret(self, post: Post, most: float) -> float:
        """How far it falls short of that, counted no further than `most`."""
        sees, there = self.tactics.battle.sees, replace(self.warrior, at=post.path[-1])
        shots = self._shots(post)
        seen = (self._after_cover(there, it, harm) for it, harm in shots if sees(there, it))
        shot = next(seen, 0.0)
        regret = max((harm for _, harm in shots), default=0) - shot
        if regret > most:
            return regret
        prey = self._prey(post) if self.in_the_ranks else ()
        if prey and not any(sees(there, it) for it in prey):
            regret += _READY
        # In an exchange that they are winning, those who shoot share the enemy's fire.
        fire = 1 / self._guns_at_hand if shot and self.tactics.outguns else 1.0
        left = self.tactics.temper.hidden
        if shot or left == 1 or length(post.path) > walk_allowance(self.warrior):
            return regret + self.threats.exposure(there, most - regret, fire)
        exposure = self.threats.exposure(there, (most - regret) / left, fire)
        hides = 0 < exposure * left <= most - regret and self._could_hide(there)
        return regret + (exposure * left if hides else exposure)

    def _could_hide(self, there: Warrior) -> bool:
        return why_not_hide_there(self.tactics.battle, there) is None

    def _from_the_heart(self, post: Post) -> float:
        """Going on his way is not straying: the others are going too."""
        then = dist(post.path[-1], self.tactics.heart)
        if post.aside and (post.progress >= 0 or self.tactics.temper.regroups):
            return then
        now = dist(post.path[0], self.tactics.heart)
        return max(now, then) if post.aside else min(now, then)

    def _prey(self, post: Post) -> list[Warrior]:
        there, reach = self.warrior.placed(post.path[-1]), double_allowance(self.warrior)
        return [it for it in self._pinned if self.tactics.judged(there, it) <= reach - _STRIDE / 2]

    @cached_property
    def _pinned(self) -> list[Warrior]:
        return [it for it in self.tactics.enemies if it.touching or it.stance == "stunned"]

    def _shots(self, post: Post) -> list[tuple[Warrior, float]]:
        """His marks that are in range, each with what a shot at him is worth. Only one who
        skirmishes or looks ahead leaves his way to find a line of fire."""
        moved, temper = length(post.path), self.tactics.temper
        if not self.gun or moved > walk_allowance(self.warrior):
            return []
        if post.aside and not (temper.skirmishes or self.tactics.style.looks_ahead):
            return []
        there, judged = self.warrior.placed(post.path[-1]), self.tactics.judged
        harms = ((it, self.gun.harm(judged(there, it), moved=moved > 0)) for it in self._marks)
        return [(it, self._worth(it, harm)) for it, harm in harms if harm]

    def _after_cover(self, there: Warrior, mark: Warrior, worth: float) -> float:
        """What is left of a shot's worth. Cover takes a careful look, so `_shots` leaves it out."""
        if not (self.gun and self.tactics.style.uses_cover):
            return worth
        gun, moved = self.gun._replace(shooter=there), there.at != self.warrior.at
        if not gun.meets_cover(self.tactics.battle, mark):
            return worth
        inches = self.tactics.judged(there, mark)
        return self._worth(mark, gun.harm(inches, moved=moved, covered=True))

    def _worth(self, mark: Warrior, harm: float) -> float:
        return self.tactics.temper.shots * harm * self.tactics.worth(mark)

    @cached_property
    def _marks(self) -> list[Warrior]:
        """The few nearest whom he might shoot at, and the nearest of the rest that he sees."""
        warrior, battle = self.warrior, self.tactics.battle
        near = sorted(self.tactics.exposed, key=lambda it: apart(warrior, it))
        seen = next((it for it in near[_MARKS:] if battle.sees(warrior, it)), None)
        return [*near[:_MARKS], seen] if seen else near[:_MARKS]

    @cached_property
    def _guns_at_hand(self) -> int:
        near = (it for it in self.tactics.own if apart(it, self.warrior) <= _COMPANY)
        return sum(bool(gun_of(it)) for it in near)
