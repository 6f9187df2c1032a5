"""One seat's reading of the battle at one decision, and the points where a scenario adds to it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import dist
from random import Random
from statistics import median
from typing import Any, ClassVar

from game.ai.goals.mordheim.duels import Duel, duel
from game.ai.goals.mordheim.fire import firepower, is_marksman
from game.ai.goals.mordheim.styles import Style
from game.ai.goals.mordheim.temper import Temper
from game.ai.players import Choice
from game.board.bases import Base, Disc
from game.board.measure import Thing
from game.engine.actions import Action, Move
from game.engine.errors import passes
from game.engine.records import PieceId, Point, Seat
from game.engine.steps import Ask
from game.rules.mordheim.attacks import Fighter
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.blows import fighter
from game.rules.mordheim.gear import movement
from game.rules.mordheim.routing import is_shaken, losses
from game.rules.mordheim.warriors import Warrior

PRESSING = 0.1
"""An errand this urgent is never put off for a fight that its `focus` forbids."""
PER_BOUNTY = 10.0
"""The inches that it is worth walking for a bounty of 1."""
_ONCE_SHAKEN = 0.35
_HERO, _LEADER = 0.1, 0.5
_PATIENCE, _PATIENT_SHARE = 12, 0.4
"""The last turn in which one who looks ahead waits for the enemy to step into his reach; and the
most of a short game that he gives to that."""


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
    focus: float = 0.0
    """What a charge must be worth to turn him aside."""
    shoots: bool = True
    """Whether he stops when he has a fair shot."""
    pace: float = float("inf")
    """The most that he moves."""
    shy: bool = False
    """Whether he would rather fall short, or fall back, than be charged or shot at."""
    detached: bool = False
    """Whether it takes him away from the warband. If not, one who is shy keeps close to it."""
    stranded: float = 0.0
    """What is lost if he tries a charge, fails to set off, and so stays where he is."""

    def goal_in(self, battle: Battle) -> Thing:
        assert self.goal is not None
        return battle[self.goal] if isinstance(self.goal, str) else self.goal


class Tactics:
    """As it stands, it seeks out the enemy and fights. Nothing here may change the battle."""

    tempers: ClassVar[tuple[Temper, Temper]] = Temper(), Temper()
    """The usual one, and that of one who looks ahead."""

    def __init__(self, battle: Battle, seat: Seat, style: Style, rng: Random) -> None:
        self.battle, self.seat, self.style, self.rng = battle, seat, style, rng
        self.own = battle.warriors(seat)
        others = (it for it in battle.warriors() if it.seat not in (None, seat))
        hostile = [it for it in others if not battle.may_spare(it)]
        self.enemies = [it for it in hostile if not it.secret]
        self.lurkers = [it for it in hostile if it.secret]
        """The unseen enemies, where he guesses them to be."""
        self.clashes: dict[tuple[PieceId, ...], float] = {}
        """What each charge that has been weighed is worth, by its target and its chargers."""
        self._fighters: dict[PieceId, Fighter] = {}
        self._duels: dict[tuple[PieceId, PieceId], Duel] = {}

    def answer(self, step: Ask[Any]) -> Choice | None:
        """The scenario's own answer, if it has one. It is asked first at every decision."""
        return None

    def assign(self) -> dict[PieceId, Errand]:
        """The errands that the objective calls for. The others go looking for a fight."""
        return {}

    def second_thoughts(self, moves: dict[Move, str]) -> dict[Move, str]:
        """The moves that were planned one by one, with their reasons, mended as a whole."""
        return moves

    def bounty(self, enemy: Warrior) -> float:
        """What the objective gains if this enemy is tied up in a fight or brought down."""
        return 0.0

    def reason_to_wait(self) -> str:
        """Why the objective is put off for now, if it is."""
        return ""

    def reason_to_stop(self) -> str:
        """Why nobody else moves."""
        return self.reason_to_wait() or "Everyone is where he is needed."

    @cached_property
    def temper(self) -> Temper:
        return self.tempers[self.style.looks_ahead]

    @property
    def turns_left(self) -> int:
        """After this one."""
        return int(self.battle.option("max_turns")) - self.battle.state.turn

    @cached_property
    def can_wait(self) -> bool:
        """Whether time is on his side."""
        return False

    @cached_property
    def exposed(self) -> list[Warrior]:
        """The enemies who can be shot at, if they are seen."""
        return [it for it in self.enemies if not it.touching and not it.has("hidden")]

    @cached_property
    def outguns(self) -> bool:
        return firepower(self.own) >= firepower(self.enemies)

    @cached_property
    def storms(self) -> bool:
        """Whether the warband goes in together, although that gives the enemy the first charge.
        One who looks ahead leaves that to the other side for as long as he can."""
        return not (self.is_patient() or self.can_wait)

    def is_patient(self) -> bool:
        last = min(_PATIENCE, _PATIENT_SHARE * int(self.battle.option("max_turns")))
        return self.style.looks_ahead and self.battle.state.turn <= last

    def worth(self, warrior: Warrior) -> float:
        """What his side loses with him."""
        rank = 1.0 + _HERO * warrior.hero
        if warrior.id in self._marksmen:
            rank += self.temper.marksman
        return rank * self._stakes.get(warrior.seat, 1.0) + _LEADER * warrior.has("leader")

    @cached_property
    def _marksmen(self) -> set[PieceId]:
        return {it.id for it in self.enemies if is_marksman(it)}

    @cached_property
    def _stakes(self) -> dict[Seat | None, float]:
        """Once a warband tests for rout, further losses do not make it likelier to fail."""
        temper = self.temper
        shaken = [it for it in self.battle.contenders if is_shaken(self.battle, it)]
        own = temper.caution if self.can_wait else temper.nerve if self.storms else temper.poise
        if self.seat in shaken:
            own *= _ONCE_SHAKEN
        elif leads(self.battle, self.seat):
            own *= temper.lead
        return {**dict.fromkeys(shaken, temper.shaken), self.seat: own}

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

    def is_shy(self, errand: Errand) -> bool:
        """A beginner never is."""
        return errand.shy and self.style.weighs_odds

    def seek_battle(self, warrior: Warrior) -> Errand:
        """Toward the foremost enemy, or the middle of the table if none is in sight."""
        if not self.enemies:
            layout = self.battle.state.setup.layout
            middle = Disc((layout.width / 2, layout.height / 2))
            return Errand(middle, "Look for the enemy.", inches=3)
        enemy = self.foremost
        if self.can_wait:
            reason = f"Let {enemy.name} come to us."
            if apart(warrior, enemy) > self.temper.standoff:
                reason = f"Move up toward {enemy.name}, but keep out of reach of a charge."
            return Errand(enemy.id, reason, self.temper.standoff, shy=True)
        return Errand(enemy.id, f"Close in on {enemy.name}.", 1.5, shy=not self.storms)

    def with_his_men(self, warrior: Warrior, errand: Errand) -> Errand:
        """A leader who is faster than they are would otherwise meet the enemy alone."""
        if not warrior.has("leader"):
            return errand
        return replace(errand, pace=2 * median(map(movement, self.own)))

    @cached_property
    def foremost(self) -> Warrior:
        """The enemy that the whole warband turns toward. There must be one."""
        return min(
            self.enemies, key=lambda it: dist(self.heart, it.centre) - PER_BOUNTY * self.bounty(it)
        )

    @cached_property
    def heart(self) -> Point:
        """The middle of the warband, stragglers aside."""
        xs, ys = zip(*(it.centre for it in self.own), strict=True)
        return median(xs), median(ys)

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

    @cached_property
    def eye(self) -> float:
        return 0.0 if self.battle.free_measuring else self.style.eye

    def stretch(self, own: Base, enemy: Warrior) -> float:
        """The factor by which an enemy looks further from one of his own than he is. It lasts the
        turn, wherever that one thinks of standing, so no search can find the true distance."""
        return 1 + self.eye * _slip(own.id, enemy.at, self.battle.state.turn) if self.eye else 1.0

    def judged(self, own: Base, enemy: Warrior) -> float:
        """The gap between them as it looks."""
        return apart(own, enemy) * self.stretch(own, enemy)

    def fighter(self, warrior: Warrior) -> Fighter:
        if warrior.id not in self._fighters:
            self._fighters[warrior.id] = fighter(self.battle, warrior)
        return self._fighters[warrior.id]

    def duel(self, attacker: Warrior, defender: Warrior) -> Duel:
        key = attacker.id, defender.id
        if key not in self._duels:
            self._duels[key] = duel(self.fighter(attacker), self.fighter(defender))
        return self._duels[key]


@lru_cache(maxsize=1024)
def _slip(own: PieceId, enemy: Point | None, turn: int) -> float:
    return Random(f"range {own} {enemy} {turn}").uniform(-1, 1)


def apart(one: Base, other: Base) -> float:
    """The gap between two bases, quickly, for ranking options that the rules then measure."""
    return dist(one.centre, other.centre) - one.radius - other.radius


def leads(battle: Battle, seat: Seat) -> bool:
    """Whether every other warband tests for rout, and that one does not."""
    return all(is_shaken(battle, it) != (it == seat) for it in battle.contenders)


def is_free(warrior: Warrior) -> bool:
    """On his feet with nobody to fight."""
    return warrior.standing and not warrior.touching
