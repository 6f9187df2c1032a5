"""Group moves in the house, in which pairs carry their chests along with the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist

from game.board.bases import Disc
from game.board.measure import CONTACT
from game.board.paths import path_into
from game.board.spots import spot_facing
from game.engine.actions import Move
from game.engine.errors import Refusal, passes
from game.engine.piecemeal import Piecemeal
from game.engine.records import PieceId, Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import must_charge
from game.rules.mordheim.movement import RULE, Advance, MoveTogether, check_move
from game.rules.mordheim.previews import allowances, plan_group
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.carrying import (
    ARMS_LENGTH,
    Carried,
    Carry,
    carried_off,
    carriers,
    leaves,
    paces,
    plan_carry,
)
from game.scenarios.chests.claims import up_to_the_chests, why_not_claim
from game.scenarios.chests.pieces import Chest, load_of, partner_of, unclaimed

_HEADWAY = 0.6
"""The share of its pace that a pair must gain to go before the rest, who may be in its way."""


class Procession(MoveTogether, frozen=True, tag="chest.procession"):
    """One of a pair leads a `Carry` along his move."""

    def check(self, battle: Battle) -> None:
        self.everyone(battle)

    def everyone(self, battle: Battle) -> list[Move]:
        """The moves, with those of the partners who follow; or else the `Refusal`."""
        if not self.moves:
            raise Refusal(RULE, "Choose at least one warrior to move.")
        trial = battle.imagined()
        return [it for move in self.moves for it in _rehearse(trial, move)]

    def carry_out(self, battle: Battle) -> None:
        battle.then(*(_step(battle, it) for it in self.moves))


def _step(battle: Battle, move: Move) -> Carried | Advance:
    kind = Carried if partner_of(battle, battle[move.piece]) else Advance
    return kind(move.piece, move.path)


def _rehearse(trial: Battle, move: Move) -> list[Move]:
    """Check one of a procession's moves, and put whoever makes it where it ends, or outside."""
    if partner_of(trial, trial.own(move.piece, RULE)):
        moves = Carry(move.piece, move.path).moves(trial)
    else:
        check_move(trial, move)
        moves = [move]
    gone = carried_off(trial, moves)
    for it in moves:
        trial.place(it.piece, None if gone else it.path[-1], deeds=("moved",))
    return moves


def plan_procession(
    battle: Battle, pieces: Sequence[PieceId], goal: Point, *, walk_only: bool = False
) -> Piecemeal[tuple[Procession | None, int]]:
    """Move several toward one point; and how many chests they claim there.

    First go whoever has the shortest way to a chest at that point, and the carriers who can leave
    by an exit there. Then go the pairs, unless they would get further once the rest have gone.
    Either of a pair brings the other.
    """
    plan = _Plan(battle, goal, walk_only)
    loads = {it.id: it for piece in pieces if (it := load_of(battle, battle[piece]))}
    staying = yield from _left_by(plan.take_out, sorted(loads.values(), key=plan.distance))
    yield from plan.fetch(pieces)
    pairs = [it for it in staying if len(it.carriers) > 1]
    waiting = yield from _left_by(partial(plan.carry, headway=_HEADWAY), pairs)
    yield from plan.march([it for it in pieces if not partner_of(battle, battle[it])])
    yield from _left_by(partial(plan.carry, headway=0), waiting)
    return Procession(tuple(plan.moves)) if plan.moves else None, plan.claims


def _left_by(move: Callable[[Chest], bool], chests: Sequence[Chest]) -> Piecemeal[list[Chest]]:
    """Try to move each in turn; the answer is those that stay."""
    left = []
    for chest in chests:
        if not move(chest):
            left.append(chest)
        yield
    return left


def _stoop(warrior: Warrior, chest: Chest) -> Move:
    """For one who touches a chest already: the least of moves that ends against it."""
    back = spot_facing(warrior.centre, chest, warrior.radius + 2 * CONTACT)
    return Move(warrior.id, (warrior.centre, back, warrior.centre))


class _Plan:
    """A procession so far. In `trial` its moves have been made."""

    def __init__(self, battle: Battle, goal: Point, walk_only: bool) -> None:
        self.trial, self.goal, self.walk_only = battle.imagined(), goal, walk_only
        self.moves: list[Move] = []
        self.claims, self._loose = 0, list(unclaimed(battle))

    def distance(self, chest: Chest) -> float:
        return min(dist(it.centre, self.goal) for it in carriers(self.trial, chest))

    def take_out(self, chest: Chest) -> bool:
        if self.trial.land.edge_gap(Disc(self.goal)) > 2 * ARMS_LENGTH:
            return False
        carry = plan_carry(self.trial, chest, self.goal, walk_only=self.walk_only)
        return carry is not None and leaves(self.trial, carry) and self._add(carry)

    def carry(self, chest: Chest, headway: float) -> bool:
        least = headway * min(paces(self.trial, chest)[not self.walk_only], self.distance(chest))
        carry = plan_carry(self.trial, chest, self.goal, walk_only=self.walk_only)
        return (
            carry is not None and dist(carry.path[0], carry.path[-1]) >= least and self._add(carry)
        )

    def fetch(self, pieces: Sequence[PieceId]) -> Piecemeal[None]:
        trial, ways = self.trial, {}
        chest = next((it for it in self._loose if dist(it.centre, self.goal) <= it.radius), None)
        if chest is None:
            return
        for warrior in trial.each(pieces):
            if why_not_claim(trial, warrior, chest) or must_charge(trial, warrior):
                continue
            allowed = allowances(trial, warrior)
            most = allowed.walk if self.walk_only else allowed.move
            route = path_into(trial.table(), warrior, chest, most)
            yield
            if route is None:
                continue
            move = Move(warrior.id, route.path) if route.cost else _stoop(warrior, chest)
            if passes(check_move, trial, move):
                ways[move] = route.cost
        if ways:
            self._add(min(ways, key=ways.__getitem__))
            self._loose.remove(chest)
            self.claims += 1

    def march(self, pieces: Sequence[PieceId]) -> Piecemeal[None]:
        rest = [it for it in pieces if all(it != move.piece for move in self.moves)]
        group = yield from plan_group(self.trial, rest, self.goal, walk_only=self.walk_only)
        if group:
            group, claims = up_to_the_chests(self.trial, group, self._loose, self.walk_only)
            self.claims += claims
            for move in group.moves:
                self._add(move)

    def _add(self, order: Move | Carry) -> bool:
        self.moves.append(_rehearse(self.trial, Move(order.piece, order.path))[0])
        return True
