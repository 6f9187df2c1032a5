"""One seat's reading of the battle at one decision, and the points where a scenario adds to it."""

from dataclasses import dataclass
from functools import cached_property
from math import dist
from random import Random
from typing import Any

from game.ai.goals.mordheim.duels import blows
from game.ai.goals.mordheim.styles import Style
from game.ai.players import Choice
from game.board.bases import Base, Disc
from game.board.measure import Thing
from game.engine.actions import Action
from game.engine.errors import passes
from game.engine.records import PieceId, Seat
from game.engine.steps import Ask
from game.rules.mordheim.attacks import Fighter
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.blows import fighter
from game.rules.mordheim.odds import Odds
from game.rules.mordheim.psychology import losses
from game.rules.mordheim.warriors import Warrior

PRESSING = 0.1
"""An errand this urgent is never put off for a fight that its `focus` forbids."""
WORTHWHILE = -0.1
"""A charge at slightly poor odds still beats waiting to be charged."""


@dataclass(frozen=True)
class Errand:
    """Where a warrior is wanted. Values are in warriors: 1 is a henchman put out of action."""

    goal: Thing | PieceId | None
    """`Disc(point)` is a place to stand on; an id, that piece once it has moved; None, here."""
    reason: str
    inches: float = 0.0
    """How near is near enough."""
    urgency: float = 0.02
    """The value of each inch gained."""
    focus: float = WORTHWHILE
    """What a charge must be worth to turn him aside."""
    shoots: bool = True
    """Whether he stops when he has a fair shot."""
    pace: float = float("inf")
    """The most that he moves."""
    shy: bool = False
    """Whether he would rather fall short, or fall back, than stand within reach of a charge."""


class Tactics:
    """As it stands, it seeks out the enemy and fights. Nothing here may change the battle."""

    def __init__(self, battle: Battle, seat: Seat, style: Style, rng: Random) -> None:
        self.battle, self.seat, self.style, self.rng = battle, seat, style, rng
        self.own = battle.warriors(seat)
        self.enemies = [
            it
            for it in battle.warriors()
            if it.seat not in (None, seat) and not it.secret and not battle.may_spare(it)
        ]
        self._fighters: dict[PieceId, Fighter] = {}

    def answer(self, step: Ask[Any]) -> Choice | None:
        """The scenario's own answer, if it has one. It is asked first at every decision."""
        return None

    def assign(self) -> dict[PieceId, Errand]:
        """The errands that the objective calls for. The others go looking for a fight."""
        return {}

    def bounty(self, enemy: Warrior) -> float:
        """What the objective gains if this enemy is tied up in a fight or brought down."""
        return 0.0

    def worth(self, warrior: Warrior) -> float:
        """What his side loses with him."""
        return 1.0 + 0.2 * warrior.hero + 0.4 * warrior.has("leader")

    def is_losing(self) -> bool:
        """Whether his warband is nearer to routing than any other, by two warriors or more."""
        spare = {}
        for seat in self.battle.contenders:
            lost, threshold = losses(self.battle, seat)
            spare[seat] = threshold - lost
        own = spare.pop(self.seat, 0)
        return own <= 0 and all(it >= own + 2 for it in spare.values())

    @cached_property
    def _errands(self) -> dict[PieceId, Errand]:
        return self.assign()

    def errand(self, warrior: Warrior) -> Errand:
        return self._errands.get(warrior.id) or self.seek_battle(warrior)

    def seek_battle(self, warrior: Warrior) -> Errand:
        """Toward the nearest enemy, or the middle of the table if none is in sight."""
        if not self.enemies:
            layout = self.battle.state.setup.layout
            middle = Disc((layout.width / 2, layout.height / 2))
            return Errand(middle, "Look for the enemy.", inches=3)
        enemy = min(self.enemies, key=lambda it: apart(warrior, it) - 10 * self.bounty(it))
        return Errand(enemy.id, f"Close in on {enemy.name}.", inches=1.5)

    def allows(self, action: Action) -> bool:
        step = self.battle.state.steps[-1]
        assert isinstance(step, Ask)
        return passes(step.check, self.battle, action)

    def overlooks(self, warrior: Warrior, what: str) -> bool:
        """A beginner's lapse. It lasts the turn, so that asking again does not mend it."""
        if not self.style.lapses:
            return False
        moment = f"{what} {warrior.id} {self.battle.state.turn} {warrior.at}"
        return Random(moment).random() < self.style.lapses

    def fighter(self, warrior: Warrior) -> Fighter:
        if warrior.id not in self._fighters:
            self._fighters[warrior.id] = fighter(self.battle, warrior)
        return self._fighters[warrior.id]

    def blows(self, attacker: Warrior, defender: Warrior, *, charging: bool = False) -> Odds:
        return blows(self.fighter(attacker), self.fighter(defender), charging=charging)


def apart(one: Base, other: Base) -> float:
    """The gap between two bases, quickly, for ranking options that the rules then measure."""
    return dist(one.centre, other.centre) - one.radius - other.radius


def is_free(warrior: Warrior) -> bool:
    """On his feet with nobody to fight."""
    return warrior.standing and not warrior.touching
