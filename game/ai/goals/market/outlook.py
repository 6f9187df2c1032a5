"""How the game stands for one decision, and what things are worth in victory points."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from random import Random

from msgspec.structs import replace

from game.ai.goals.eye import ERRORS
from game.ai.goals.market import keepers
from game.ai.goals.market.posts import Post, estimate, posts, way_to
from game.ai.players import Level
from game.board.paths import Route
from game.engine.actions import Action
from game.engine.records import PieceId, Point, Seat, TerrainId
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.turn import spendable
from game.scenarios.market.facts import facts_of
from game.scenarios.market.vessels import Checking, Completing, bar_to_checking
from game.scenarios.market.victory import TO_WIN, needs_points

WATCH = 0.1
"""An action point kept for reactions."""
PACE = 6.0
"""The points that a side makes in a usual turn."""
_DETOUR = 8.0
_FORLORN = 0.25
"""The weight of denying a point to an enemy who will reach the goal anyway."""
_LIFE = 0.3
"""What a miniature is worth in each turn to come, for each action point and two more."""


@dataclass(frozen=True)
class Plan:
    """What one miniature could do with the rest of its turn, and the order that begins it."""

    piece: PieceId
    value: float
    reason: str
    action: Action | None = None
    """None for a move toward `post`, which is routed only if the plan is chosen."""
    post: Post | None = None
    ap: int = 0
    """What it has to spend on the post."""
    urgent: float = 0.0
    """The part of the value that the enemy could take away by going first."""
    place: float = 0.0
    """The part of the value that comes from where it ends the turn."""
    ends: Point | None = None
    """Where that is; None if it is `short` inches from `post`."""
    short: float = 0.0
    tied: bool = False
    """Whether it ends in combat."""
    works: tuple[TerrainId, ...] = ()
    points: float = 0.0
    """What it expects from each vessel that it works."""
    pins: PieceId = ""
    """The enemy that it would tie down in combat."""

    @property
    def closes(self) -> float:
        """The chance that a check leads on to a sample or a seal in the same turn."""
        return 0.5 * (self.points > 1.5)


def reach_with(miniature: Miniature, ap: int) -> float:
    profile = miniature.profile
    if ap < 2:
        return profile.walk * max(ap, 0)
    return profile.walk * (ap - 2) + max(profile.run, 2 * profile.walk)


def ap_to_cover(miniature: Miniature, inches: float) -> int:
    if inches <= miniature.profile.walk:
        return int(inches > 0)
    return 2 + ceil(max(inches - reach_with(miniature, 2), 0) / miniature.profile.walk)


class Outlook:
    def __init__(self, battle: Battle, seat: Seat, level: Level, rng: Random) -> None:
        self.battle, self.seat, self.level, self.rng = battle, seat, level, rng
        self.facts = facts_of(battle)
        self._ways: dict[tuple[PieceId, Post], Route | None] = {}
        self._walks: dict[Point, list[float]] = {}
        self._shares: dict[PieceId, dict[TerrainId, float]] = {}
        self._errors: dict[tuple[PieceId, PieceId], float] = {}

    @cached_property
    def posts(self) -> list[Post]:
        return posts(self.battle)

    @cached_property
    def turns_left(self) -> float:
        """How many more turns the game is likely to last after this one."""
        seats, turn = self.battle.seats, self.battle.state.turn
        if turn >= int(self.battle.option("max_turns")):
            return 0.0
        if max(self.facts.tally(seat).total for seat in seats) >= TO_WIN:
            return 0.0
        to_go = TO_WIN - max(self.facts.tally(seat).total + self._to_come(seat) for seat in seats)
        if self.level == "hard":
            return min(max(0.35 + to_go / 6, 0.05), 1.0) + max(to_go - PACE - 2, 0) / PACE
        return min(max(to_go / PACE + 0.5, 0.3), 2.5)

    def _to_come(self, seat: Seat) -> float:
        """The points that a side should still make this turn."""
        side = self.battle.on_table(seat)
        if self.level == "hard":
            return 0.75 * sum(max(self._within_reach(it).values(), default=0.0) for it in side)
        waiting = sum(not it.activated for it in side) / max(len(side), 1)
        return PACE * waiting * (self.battle.state.turn > 1)

    @cached_property
    def enemy_can_act(self) -> bool:
        """If not, there is nothing to keep an action point for."""
        return any(spendable(it) > 0 for it in self.battle.on_table(1 - self.seat))

    @cached_property
    def future(self) -> float:
        """The weight of next turn's points."""
        return min(self.turns_left, 1.0)

    @property
    def stakes(self) -> float:
        """The weight of wounds."""
        return self.turns_left + 0.2

    def judged(self, one: Miniature, other: Miniature, inches: float) -> float:
        """A distance to an enemy, as the eye takes it to be. The error is drawn by lot: one fixed
        by the two places would be the same mistake in the opening of every game."""
        if self.battle.free_measuring:
            return inches
        key = one.id, other.id
        if key not in self._errors:
            self._errors[key] = self.rng.uniform(-1, 1) * self.eye
        return inches * (1 + self._errors[key])

    @property
    def eye(self) -> float:
        return 0.0 if self.battle.free_measuring else ERRORS[self.level]

    def walks(self, start: Point) -> list[float]:
        """The estimated walk to each post."""
        if start not in self._walks:
            self._walks[start] = [estimate(self.battle, start, post) for post in self.posts]
        return self._walks[start]

    def way(self, miniature: Miniature, post: Post, walk: float) -> Route | None:
        key = miniature.id, post
        if key not in self._ways:
            self._ways[key] = way_to(self.battle, miniature, post, walk + _DETOUR)
        return self._ways[key]

    def share(self, miniature: Miniature, vessel: TerrainId) -> float:
        """The part of a vessel's worth next turn that its friends leave to it."""
        if self.level == "easy":
            return 1.0
        if miniature.id not in self._shares:
            self._shares[miniature.id] = keepers.shares(self._claims, miniature.id)
        return self._shares[miniature.id].get(vessel, 1.0)

    @cached_property
    def _claims(self) -> list[keepers.Claim]:
        return [
            keepers.claim(it, post.vessels[0], walk)
            for it in self.battle.on_table(self.seat)
            for post, walk in zip(self.posts, self.walks(it.centre), strict=True)
            if len(post.vessels) == 1
        ]

    @cached_property
    def _spoken_for(self) -> list[TerrainId]:
        """The vessels that the other miniature on the active card has just named."""
        steps = self.battle.state.steps
        return [step.vessel for step in steps if isinstance(step, Checking | Completing)]

    def available(self, vessel: TerrainId, seat: Seat) -> float:
        """The points that a side can expect from a vessel this turn, with time enough. Those
        of an enemy who has no more use for them are not worth denying, and count as none."""
        site = self.facts.site(vessel)
        if seat == self.seat and vessel in self._spoken_for:
            return 0.0
        if seat != self.seat and not needs_points(self.battle, seat):
            return 0.0
        return 2.0 if seat in site.marks or not bar_to_checking(site, seat) else 0.0

    @cached_property
    def threats(self) -> dict[PieceId, dict[TerrainId, float]]:
        """For each enemy, the points that it could still make at each vessel this turn."""
        return {it.id: self.prospects(it) for it in self.battle.on_table(1 - self.seat)}

    def prospects(self, miniature: Miniature, tied: bool = False) -> dict[TerrainId, float]:
        """The points that it could still make at each vessel, were it `tied` in a combat or not.
        An enemy's count for little once it is too late to keep its side from the goal."""
        found = self._within_reach(miniature, tied)
        if miniature.seat != self.seat and self._must_catch_up:
            return {vessel: _FORLORN * points for vessel, points in found.items()}
        return found

    @cached_property
    def _must_catch_up(self) -> bool:
        """Whether the enemy would reach the goal this turn even if all its miniatures were tied
        down, so that only reaching it too can save the game."""
        if self.battle.option("tiebreak") or not needs_points(self.battle, self.seat):
            return False
        reached = (self._within_reach(it, tied=True) for it in self.battle.on_table(1 - self.seat))
        sure = sum(any(it.values()) for it in reached)
        return self.facts.tally(1 - self.seat).total + sure >= TO_WIN

    def _within_reach(self, miniature: Miniature, tied: bool = False) -> dict[TerrainId, float]:
        ap = miniature.ap - miniature.activated - miniature.down
        found: dict[TerrainId, float] = {}
        for post, walk in zip(self.posts, self.walks(miniature.centre), strict=True) if ap else ():
            left = ap - max(ap_to_cover(miniature, walk), tied or bool(miniature.foes))
            if len(post.vessels) == 1 and left > 0 and not (miniature.halted and walk):
                vessel = post.vessels[0]
                in_full = left > 1 or miniature.seat in self.facts.site(vessel).marks
                found[vessel] = self.available(vessel, miniature.seat) * (1 if in_full else 0.5)
        return found

    def lost_by_reacting(self, miniature: Miniature) -> float:
        """The points that one in combat gives up this turn by spending an action point now."""
        poorer = replace(miniature, ap=max(miniature.ap - 1, 0))
        return self.from_combat(miniature) - self.from_combat(poorer)

    def from_combat(self, miniature: Miniature) -> float:
        """The most that it could still score this turn, if it had to break away first."""
        return max(self.prospects(miniature, tied=True).values(), default=0.0)

    def lost_by_being_tied(self, enemy: Miniature) -> float:
        """The points that a combat takes from it this turn."""
        free = self.prospects(replace(enemy, foes=()))
        return max(free.values(), default=0.0) - self.from_combat(enemy)

    def threat_of(self, enemy: Miniature) -> float:
        return max(self.threats[enemy.id].values(), default=0.0)

    def threat_at(self, vessel: TerrainId) -> float:
        """What closing this vessel would deny to the enemy."""
        if 1 - self.seat in self.facts.site(vessel).marks:
            return 0.0
        return max((it.get(vessel, 0.0) for it in self.threats.values()), default=0.0)

    def harm(self, miniature: Miniature, chances: Mapping[int, float]) -> float:
        """What its side can expect to lose by this damage."""
        life, boxes = miniature.life, sum(miniature.profile.life)
        worth = _LIFE * (2 + miniature.profile.ap) * self.stakes
        death = 0.4 * worth
        if len(self.battle.on_table(miniature.seat)) == 1 and self._is_ahead(1 - miniature.seat):
            # Its fall would draw a game that its side is losing, and each wound brings that nearer.
            worth, death = -TO_WIN / 4, -TO_WIN / 2
        return sum(
            chance * (0.6 * worth * min(dealt, life) / boxes + death * (dealt >= life))
            for dealt, chance in chances.items()
        )

    def _is_ahead(self, seat: Seat) -> bool:
        return self.facts.tally(seat).total >= self.facts.tally(1 - seat).total - PACE
