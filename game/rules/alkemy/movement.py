"""Walking, running, standing up and breaking out of a combat."""

from collections.abc import Iterable
from typing import ClassVar

from game.board.bases import Disc
from game.board.measure import touching, within
from game.engine.errors import Refusal, passes
from game.engine.records import PieceId, Point, RuleId
from game.engine.steps import Step
from game.rules.alkemy import odds, routes, skills
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.blows import can_strike, held_off
from game.rules.alkemy.dice import Faces, Throw
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.orders import Order
from game.rules.alkemy.rolls import Opposed
from game.rules.alkemy.strikes import PartingBlow


def require_mobile(miniature: Miniature, rule: RuleId) -> None:
    if miniature.halted:
        raise Refusal(
            rule, f"{miniature.name} has run or charged, and cannot move again this turn."
        )


class Walk(Order, frozen=True, tag="alkemy.walk"):
    """The engine's plain `Move` is taken as one."""

    path: tuple[Point, ...]

    runs: ClassVar[bool] = False

    def check(self, battle: Battle, miniature: Miniature) -> None:
        rule, allowance = _pace(miniature, self.runs)
        require_mobile(miniature, rule)
        routes.require_path(battle, miniature, self.path, allowance, rule)

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle] | None:
        battle.change(self.piece, halted=self.runs)
        travel = Travel(self.piece, routes.anchored(miniature, self.path), self.runs)
        if resisting(battle, miniature, travel.path[-1]):
            text = f"{miniature.name} tries to break out of the combat"
            battle.tell("alkemy.disengage", text, piece=self.piece)
            return BreakAway(travel.piece, travel.path, travel.runs)
        travel.go(battle, travel.path)
        return None


class Run(Walk, frozen=True, tag="alkemy.run"):
    cost = 2
    runs = True


def _pace(miniature: Miniature, runs: bool) -> tuple[RuleId, float]:
    profile = miniature.profile
    return ("alkemy.run", profile.run) if runs else ("alkemy.walk", profile.walk)


class Travel(Step[Battle], frozen=True, tag="alkemy.travel"):
    piece: PieceId
    path: tuple[Point, ...]
    runs: bool = False

    def run(self, battle: Battle) -> None:
        """The other miniature on its card may have stepped into the way since it declared."""
        if not battle.stands(self.piece):
            return
        mover, path = battle.pieces[self.piece], self.path
        rule, allowance = _pace(mover, self.runs)
        if not passes(routes.require_path, battle, mover, path, allowance, rule):
            path = routes.advance(battle, mover, Disc(path[-1]), allowance).path
        self.go(battle, path)

    def go(self, battle: Battle, path: tuple[Point, ...]) -> None:
        mover = battle.pieces[self.piece]
        rule, allowance = _pace(mover, self.runs)
        verb = "holds its ground" if len(path) == 1 else "runs" if self.runs else "walks"
        battle.travel(self.piece, path, allowance, rule, f"{mover.name} {verb}")


class BreakAway(Travel, frozen=True, tag="alkemy.break-away"):
    def run(self, battle: Battle) -> None:
        mover = battle.pieces[self.piece]
        battle.then(Travel(self.piece, self.path, self.runs))
        disengage(battle, mover, resisting(battle, mover, self.path[-1]))


def hinderers(battle: Battle, miniature: Miniature) -> list[Miniature]:
    """The adversaries that it cannot leave without a roll."""
    foes = battle.adversaries(miniature)
    return [foe for foe in foes if not foe.down and not held_off(foe, miniature)]


def resisting(battle: Battle, miniature: Miniature, at: Point) -> list[Miniature]:
    """All of them, if a move there takes it out of any one's striking distance; or else none."""
    there, foes = miniature.placed(at), hinderers(battle, miniature)
    held = (within(there, it, REACH) if it.has("reach") else touching(there, it) for it in foes)
    return [] if all(held) else foes


def quickest(miniature: Miniature, foes: Iterable[Miniature]) -> Miniature:
    """The adversary most likely to catch it, which is the one that the opponent would choose."""
    own = skills.reflexes_throw(miniature)
    return max(foes, key=lambda foe: odds.opposed(skills.reflexes_throw(foe), own))


def disengage(battle: Battle, miniature: Miniature, foes: list[Miniature]) -> None:
    if foes:
        rival, leaving = quickest(miniature, foes).id, tuple(foe.id for foe in foes)
        battle.then(Disengaging(piece=miniature.id, rival=rival, leaving=leaving))


class Disengaging(Opposed, frozen=True, kw_only=True, tag="alkemy.disengaging"):
    leaving: tuple[PieceId, ...]

    rule = "alkemy.disengage"
    testing = "Reflexes"

    def throw_of(self, battle: Battle, piece: PieceId) -> Throw:
        return skills.reflexes_throw(battle.pieces[piece])

    def _strikers(self, battle: Battle) -> list[PieceId]:
        mover = battle.pieces[self.rival if self.first else self.piece]
        return [it for it in self.leaving if can_strike(battle.pieces[it], mover)]

    def worth(self, battle: Battle, kept: Faces) -> float:
        """Nothing hangs on the roll if nobody could make a parting blow."""
        return super().worth(battle, kept) if self._strikers(battle) else 0.0

    def settle(self, battle: Battle, winner: PieceId, margin: int) -> None:
        if winner != self.rival:
            battle.then(
                *(PartingBlow(piece=it, target=self.rival) for it in self._strikers(battle))
            )


class StandUp(Order, frozen=True, tag="alkemy.stand-up"):
    def check(self, battle: Battle, miniature: Miniature) -> None:
        if not miniature.down:
            raise Refusal("alkemy.violent-gust", f"{miniature.name} is already on its feet.")

    def declare(self, battle: Battle, miniature: Miniature) -> None:
        battle.change(self.piece, down=False)
        battle.tell("alkemy.violent-gust", f"{miniature.name} gets up", piece=self.piece)
