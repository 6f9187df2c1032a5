"""Group moves in the house, in which pairs carry their chests along with the rest."""

from collections.abc import Sequence
from math import dist
from typing import ClassVar

from game.board.lines import length
from game.engine.actions import Move
from game.engine.errors import Refusal, passes
from game.engine.records import PieceId, Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import must_charge
from game.rules.mordheim.movement import RULE, Advance, check_move
from game.rules.mordheim.orders import Order
from game.rules.mordheim.previews import allowances, plan_group
from game.scenarios.chests.carrying import Carried, Carry, carriers, paces, plan_carry
from game.scenarios.chests.claims import plan_claim, up_to_the_chests
from game.scenarios.chests.pieces import Chest, load_of, partner_of, unclaimed

_HEADWAY = 0.6
"""The share of its pace that a pair must gain to go before the rest, who may be in its way."""


class Procession(Order, frozen=True, tag="chest.procession"):
    """Several moves, made one after another. One of a pair leads a `Carry` along his."""

    is_move: ClassVar[bool] = True

    moves: tuple[Move, ...]

    def check(self, battle: Battle) -> None:
        if not self.moves:
            raise Refusal(RULE, "Choose at least one warrior to move.")
        self.everyone(battle)

    def everyone(self, battle: Battle) -> list[Move]:
        """The moves, with those of the partners who follow; or else the `Refusal`."""
        trial = battle.imagined()
        return [it for move in self.moves for it in _rehearse(trial, move)]

    def carry_out(self, battle: Battle) -> None:
        kinds = (Carried if partner_of(battle, battle[it.piece]) else Advance for it in self.moves)
        battle.then(*(kind(it.piece, it.path) for kind, it in zip(kinds, self.moves, strict=True)))


def _rehearse(trial: Battle, move: Move) -> list[Move]:
    """Check one of a procession's moves, and put whoever makes it where it ends."""
    if partner_of(trial, trial.own(move.piece, RULE)):
        moves = Carry(move.piece, move.path).moves(trial)
    else:
        check_move(trial, move)
        moves = [move]
    for it in moves:
        trial.place(it.piece, it.path[-1], deeds=("moved",))
    return moves


def plan_procession(
    battle: Battle, pieces: Sequence[PieceId], goal: Point, *, walk_only: bool = False
) -> tuple[Procession | None, int]:
    """Move several toward one point; and how many chests they claim there. Either of a pair
    brings the other. Pairs go first, unless they would get further once the rest have gone. If
    the point is on a chest, whoever has the shortest way claims it."""
    loads = {it: load_of(battle, battle[it]) for it in pieces}
    shared = {it.id: it for it in loads.values() if it and len(it.carriers) > 1}
    others = [piece for piece, it in loads.items() if not (it and it.id in shared)]
    trial, moves, claims = battle.imagined(), list[Move](), 0

    def distance(chest: Chest) -> float:
        return min(dist(it.centre, goal) for it in carriers(trial, chest))

    def sets_off(chest: Chest, least: float) -> bool:
        carry = plan_carry(trial, chest, goal, walk_only=walk_only)
        if carry is None or dist(carry.path[0], carry.path[-1]) < least:
            return False
        moves.append(_rehearse(trial, Move(carry.piece, carry.path))[0])
        return True

    if fetch := _fetching(battle, others, goal, walk_only):
        moves += _rehearse(trial, fetch)
    waiting = []
    for chest in sorted(shared.values(), key=distance):
        pace = paces(trial, chest)[not walk_only]
        if not sets_off(chest, _HEADWAY * min(pace, distance(chest))):
            waiting.append(chest)
    rest = [it for it in others if not (fetch and it == fetch.piece)]
    if group := plan_group(trial, rest, goal, walk_only=walk_only):
        taken = _chest_at(battle, goal) if fetch else None
        free = [it for it in unclaimed(battle) if it is not taken]
        group, claims = up_to_the_chests(trial, group, free)
        moves += [_rehearse(trial, it)[0] for it in group.moves]
    for chest in waiting:
        sets_off(chest, 0)
    return Procession(tuple(moves)) if moves else None, claims + bool(fetch)


def _chest_at(battle: Battle, point: Point) -> Chest | None:
    return next((it for it in unclaimed(battle) if dist(it.centre, point) <= it.radius), None)


def _fetching(
    battle: Battle, pieces: Sequence[PieceId], goal: Point, walk_only: bool
) -> Move | None:
    """The shortest move by which one of them could claim a chest that lies at the goal."""
    if (chest := _chest_at(battle, goal)) is None:
        return None
    moves = []
    for warrior in battle.each(pieces):
        allowed = allowances(battle, warrior)
        claim = plan_claim(battle, warrior, chest, allowed.walk if walk_only else allowed.move)
        if claim.path and not must_charge(battle, warrior) and passes(claim.check, battle):
            moves.append(Move(warrior.id, claim.path))
    return min(moves, key=lambda it: length(it.path), default=None)
