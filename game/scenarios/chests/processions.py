"""Group moves in the house, in which pairs carry their chests along with the rest."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import atan2, dist, inf, pi

from game.board.bases import Disc
from game.board.lines import polar
from game.board.measure import CONTACT
from game.board.paths import path_into
from game.board.routes import walking_distance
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
from game.scenarios.chests.exits import THRESHOLD, doorstep, exits
from game.scenarios.chests.pieces import Chest, load_of, partner_of, unclaimed

_HEADWAY = 0.6
"""The share of its pace that a pair must gain to go before the rest, who may be in its way."""
_DOORWAY = 2.5
"""The inches from the middle of an exit that belong to it."""
_INSIDE, _ASIDE = 2.5, 4.5
"""The inches in from an exit, and to one side of it, at which an escort waits."""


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
    Either of a pair brings the other. Those who escort a chest to an exit stand aside there.
    """
    plan = _Plan(battle, goal, walk_only)
    loads = {it.id: it for piece in pieces if (it := load_of(battle, battle[piece]))}
    staying = yield from _left_by(plan.take_out, sorted(loads.values(), key=plan.distance))
    yield from plan.fetch(pieces)
    aside = _beside_the_exit(battle, goal, battle[staying[0].carriers[0]]) if staying else None
    held_up = [it for it in staying if aside and plan.distance(it) <= plan.pace(it) + _DOORWAY]
    pairs = [it for it in staying if len(it.carriers) > 1 and it not in held_up]
    waiting = yield from _left_by(partial(plan.carry, headway=_HEADWAY), pairs)
    free = (it for it in battle.each(pieces) if not must_charge(battle, it))
    alone = [it.id for it in free if not partner_of(battle, it)]
    if aside:
        yield from plan.march([it for it in alone if not load_of(battle, battle[it])], aside)
        alone = [it for it in alone if load_of(battle, battle[it])]
        held_up = yield from _left_by(plan.take_out, held_up)
        waiting += [it for it in held_up if len(it.carriers) > 1]
    yield from plan.march(alone, goal)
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


def _exit_at(battle: Battle, goal: Point, carrier: Warrior) -> Point | None:
    """The middle of the exit that he would go through, if he were sent to that point."""
    there = carrier.placed(battle.land.kept_on(goal, carrier.radius))
    if battle.land.edge_gap(there) > THRESHOLD:
        return None
    near = (it for it in exits(battle, carrier.radius) if dist(it, there.centre) <= _DOORWAY)
    return min(near, key=partial(dist, there.centre), default=None)


def _beside_the_exit(battle: Battle, goal: Point, carrier: Warrior) -> Point | None:
    """A place that leaves him the way to an exit at that point; None if there is no exit."""
    if (door := _exit_at(battle, goal, carrier)) is None:
        return None
    land = battle.land
    edge = min(land.edge_spots(door, 0), key=partial(dist, door))
    inward = atan2(door[1] - edge[1], door[0] - edge[0])

    def onward(start: Point, angle: float, inches: float) -> Point:
        return land.until_blocked(carrier.placed(start), (start, polar(start, angle, inches)))[-1]

    inside = onward(door, inward, _INSIDE)
    sides = (onward(inside, inward + it, _ASIDE) for it in (-pi / 2, pi / 2))
    return max(sides, key=lambda it: (round(dist(it, inside)), dist(it, carrier.centre)))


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
        goal = self.trial.land.kept_on(self.goal, carriers(self.trial, chest)[0].radius)
        return min(dist(it.centre, goal) for it in carriers(self.trial, chest))

    def pace(self, chest: Chest) -> float:
        return paces(self.trial, chest)[not self.walk_only]

    def take_out(self, chest: Chest) -> bool:
        plans = (
            plan_carry(self.trial, chest, it, walk_only=self.walk_only)
            for it in self._ways_out(chest)
        )
        carry = next((it for it in plans if it and leaves(self.trial, it)), None)
        return carry is not None and self._add(carry)

    def _ways_out(self, chest: Chest) -> Iterator[Point]:
        """The goal; and if that is in an exit, any free place there."""
        carrier = carriers(self.trial, chest)[0]
        if self.trial.land.edge_gap(Disc(self.goal)) <= 2 * ARMS_LENGTH:
            yield self.goal
        if door := _exit_at(self.trial, self.goal, carrier):
            step = doorstep(self.trial, carrier)
            yield from [step] if step and dist(step, door) <= _DOORWAY else []

    def carry(self, chest: Chest, headway: float) -> bool:
        least = headway * min(self.pace(chest), self.distance(chest))
        carry = plan_carry(self.trial, chest, self.goal, walk_only=self.walk_only)
        return carry is not None and self._gain(carry) >= least and self._add(carry)

    def _gain(self, carry: Carry) -> float:
        """How much shorter it leaves the way that he would take if nobody stood in it."""
        land, radius = self.trial.land, self.trial[carry.piece].radius
        ends = carry.path[0], carry.path[-1]
        goal = land.kept_on(self.goal, radius)
        before, after = (walking_distance(land, it, goal, radius) for it in ends)
        return before - after if max(before, after) < inf else dist(*ends)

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

    def march(self, pieces: Sequence[PieceId], goal: Point) -> Piecemeal[None]:
        rest = [it for it in pieces if all(it != move.piece for move in self.moves)]
        group = yield from plan_group(self.trial, rest, goal, walk_only=self.walk_only)
        if group:
            group, claims = up_to_the_chests(self.trial, group, self._loose, self.walk_only)
            self.claims += claims
            for move in group.moves:
                self._add(move)

    def _add(self, order: Move | Carry) -> bool:
        self.moves.append(_rehearse(self.trial, Move(order.piece, order.path))[0])
        return True
