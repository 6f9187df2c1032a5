"""The chests that a warband has in hand, and whether it is time to carry them off."""

from dataclasses import dataclass
from functools import cached_property
from math import dist, inf

from game.ai.goals.mordheim.tactics import Tactics, apart
from game.board.routes import walking_distance
from game.engine.records import Point, Seat
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import movement
from game.rules.mordheim.routing import losses
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.carrying import HeadOut, carriers, leaves, why_not_carry
from game.scenarios.chests.exits import exits
from game.scenarios.chests.pieces import Chest, carried, chests, saved, unclaimed
from game.scenarios.chests.victory import unconceded

_EXITS_WEIGHED = 4
_PER_ENEMY = 1.5
"""The inches of detour that it is worth to avoid an enemy on the way out."""
_SLACK = 0.5
_LAST_TURNS = 3
_TIME_TO_FETCH = 15
"""The turns that it may take to reach a chest and walk it out."""


@dataclass(frozen=True)
class Haul:
    chest: Chest
    team: list[Warrior]
    """Whoever is nearer the exit comes first."""
    way_out: Point
    inches: float
    at_the_door: bool = False
    """Whether one carrier could walk out with it."""


def gets_out(battle: Battle, carrier: Warrior) -> bool:
    """Whether his chest would leave the table, were he to head out with it now."""
    carry = HeadOut(carrier.id).plan(battle)
    return carry is not None and leaves(battle, carry)


class Stock(Tactics):
    """How the race for the chests stands."""

    @cached_property
    def hauls(self) -> list[Haul]:
        found = (self._haul(it) for it in carried(self.battle, self.seat))
        return sorted(found, key=lambda it: it.inches)

    @cached_property
    def in_the_house(self) -> list[Chest]:
        return [it for it in chests(self.battle) if it.saved_by is None]

    @cached_property
    def loose(self) -> list[Chest]:
        return unclaimed(self.battle)

    @cached_property
    def by_count(self) -> bool:
        """Whether the most chests win, whoever routs."""
        return self.battle.option("victory") == "chests"

    @property
    def time_is_short(self) -> bool:
        return self.turns_left <= _TIME_TO_FETCH

    @property
    def last_turns(self) -> bool:
        """Whether a warband that tests for rout may well hold out to the end."""
        return self.turns_left <= _LAST_TURNS

    @cached_property
    def spare(self) -> int:
        """How many more the warband can lose before it must test for rout."""
        return self._spare_of(self.seat)

    def _spare_of(self, seat: Seat) -> int:
        lost, threshold = losses(self.battle, seat)
        return threshold - lost - 1

    @cached_property
    def _reserve(self) -> int:
        """The losses to keep in hand: against a single rival, one more than he has. A beginner
        keeps none, so that his next casualty starts the rout tests."""
        if self.by_count or self.last_turns or not self.style.weighs_odds:
            return 0
        rivals = [self._spare_of(it) for it in self.battle.contenders if it != self.seat]
        return max(rivals[0] + 1, 1) if len(rivals) == 1 else 1

    @cached_property
    def _opponents(self) -> list[Seat]:
        """One who has conceded cannot win, whatever he has saved."""
        return [it for it in unconceded(self.battle) if it != self.seat]

    @cached_property
    def to_beat(self) -> int:
        return max((saved(self.battle, it) for it in self._opponents), default=0)

    @cached_property
    def held(self) -> int:
        """The chests that the warband has saved or is carrying."""
        return saved(self.battle, self.seat) + len(self.hauls)

    @cached_property
    def most_held(self) -> int:
        """The most chests that any rival has saved or is carrying."""
        counts = (saved(self.battle, it) + len(carried(self.battle, it)) for it in self._opponents)
        return max(counts, default=0)

    def _haul(self, chest: Chest) -> Haul:
        team, table = carriers(self.battle, chest), self.battle.table()
        first = team[0]
        near = sorted(exits(self.battle, first.radius), key=lambda it: dist(it, first.centre))

        def walk(warrior: Warrior, door: Point) -> float:
            return walking_distance(table, warrior.centre, door, warrior.radius)

        def trouble(door: Point) -> float:
            if (inches := walk(first, door)) <= 2 * movement(first) or not self.style.weighs_odds:
                return inches
            straight = dist(first.centre, door)
            ahead = sum(dist(it.centre, door) < straight for it in self.enemies)
            return inches + _PER_ENEMY * ahead

        if (door := min(near[:_EXITS_WEIGHED], key=trouble, default=None)) is None:
            return Haul(chest, team, first.centre, inf)
        team.sort(key=lambda it: walk(it, door))
        inches = walk(team[0], door)
        return Haul(chest, team, door, inches, self._is_at_the_door(chest, team[0], inches))

    def _is_at_the_door(self, chest: Chest, carrier: Warrior, inches: float) -> bool:
        """With room to spare, or on the last turn with none."""
        with_ease = inches <= movement(carrier) - _SLACK
        if with_ease or self.turns_left:
            return with_ease
        alone = self.battle.imagined()
        alone.change(chest.id, carriers=(carrier.id,))
        return gets_out(alone, carrier)

    def reason_to_leave(self, haul: Haul) -> str:
        """Why the chest should go now. Whoever takes it counts as lost, so it may have to wait."""
        battle = self.battle
        ready = sum(it.at_the_door and not why_not_carry(battle, it.chest) for it in self.hauls)
        lead = saved(battle, self.seat) + ready - self.to_beat
        if ready == len(self.in_the_house) and lead > 0:
            return "that ends the battle with the most chests saved"
        if self.routs_by_leaving(haul):
            return self._reason_for_the_last_to_leave(lead)
        if self.spare < 0:
            return "the warband tests for rout already, and would lose it by failing"
        if not self.turns_left:
            return "this is the last turn, and saved chests will decide"
        if self.spare > self._reserve:
            return "the warband can spare him without a rout test"
        return self._reason_to_risk_a_rout(haul, ready, lead) if self.by_count else ""

    def routs_by_leaving(self, haul: Haul) -> bool:
        """Whether its carriers are the last in the house, in a game that a rout can lose."""
        return len(self.own) == len(haul.team) and not self.by_count

    def _reason_for_the_last_to_leave(self, lead: int) -> str:
        """A warband with nobody left on the table has routed. Only while two rivals fight on can
        it still win by its chests."""
        if self.spare < 0 and lead > 0 and len(self.battle.contenders) > 2:
            return "he could hardly outlast the others, and may yet have the most chests"
        return ""

    def _reason_to_risk_a_rout(self, haul: Haul, ready: int, lead: int) -> str:
        if lead > len(self.in_the_house) - ready:
            return "nobody could then save as many"
        if ready == len(self.hauls) and not self.loose:
            return "every carrier is at a door, so a rout would cost no chest"
        if any(apart(it, haul.team[0]) <= 2 * movement(it) for it in self.enemies):
            return "the enemy is about to catch him"
        return ""
