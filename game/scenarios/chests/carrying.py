"""Carrying a chest, alone or between two, and taking it off the table."""

from collections.abc import Iterable
from math import dist
from typing import ClassVar

from game.board.bases import Disc
from game.board.lines import Polyline, cut, length
from game.board.measure import EPSILON, within
from game.board.paths import path_to
from game.engine.actions import Move
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.steps import Step
from game.rules.mordheim.aftermath import finish
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.movement import (
    check_move,
    double_allowance,
    tell_why_he_waits,
    walk_allowance,
    why_not_move,
    why_not_run,
)
from game.rules.mordheim.orders import Order
from game.rules.mordheim.routing import losses
from game.rules.mordheim.travel import travel, way_toward
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.claims import PAIR
from game.scenarios.chests.exits import doorstep
from game.scenarios.chests.pieces import Chest, chests, load_of
from game.scenarios.chests.victory import most_chests

CARRY, EXIT, ROUT = "chest.carry", "chest.exit", "chest.rout"
ARMS_LENGTH = 1.5
"""The widest gap across which two can hold one chest."""
_ROUNDING, _BACK_OFF = 1e-4, 0.1


def carriers(battle: Battle, chest: Chest) -> list[Warrior]:
    return [battle[it] for it in chest.carriers]


def why_not_carry(battle: Battle, chest: Chest) -> Refusal | None:
    return next(filter(None, (why_not_move(battle, it) for it in carriers(battle, chest))), None)


def paces(battle: Battle, chest: Chest) -> tuple[float, float]:
    """How far a chest can go at a walk and at its fastest: the slower carrier sets both."""
    team = carriers(battle, chest)
    walk = min(map(walk_allowance, team))
    runs = not any(why_not_run(battle, it) for it in team)
    return walk, min(map(double_allowance, team)) if runs else walk


class Carry(Order, frozen=True, tag="chest.carry"):
    """One carrier leads along a path, and any partner follows in his steps."""

    piece: PieceId
    path: tuple[Point, ...]

    is_move: ClassVar[bool] = True

    def check(self, battle: Battle) -> None:
        self.moves(battle)

    def moves(self, battle: Battle) -> list[Move]:
        """The leader's move and then his partner's, or else the `Refusal`."""
        leader = battle.own(self.piece, CARRY)
        if (chest := load_of(battle, leader)) is None:
            raise Refusal(CARRY, f"{leader.name} has no chest.")
        refuse(why_not_carry(battle, chest))
        unladen = battle.imagined()
        unladen.change(chest.id, carriers=())
        check_move(unladen, Move(self.piece, self.path))
        path, (walk, most) = (leader.centre, *self.path[1:]), paces(battle, chest)
        if (cost := battle.table().cost(path)) > walk + _ROUNDING:
            for carrier in carriers(battle, chest):
                refuse(why_not_run(battle, carrier))
        if cost > most + _ROUNDING:
            raise Refusal(PAIR, f"The slower of the two can go no more than {most:g}″.")
        partners = (it for it in carriers(battle, chest) if it.id != leader.id)
        pace = most if cost > walk + _ROUNDING else walk
        following = [_following(battle, it, leader, path, pace) for it in partners]
        return [Move(leader.id, path), *following]

    def carry_out(self, battle: Battle) -> None:
        battle.then(Carried(self.piece, self.path))


def _following(
    battle: Battle, partner: Warrior, leader: Warrior, path: Polyline, pace: float
) -> Move:
    """The partner's way along the leader's path, to end a chest's length behind him."""
    table, ahead = battle.table(), leader.placed(path[-1])
    joining = path_to(table, partner, leader.centre, 4 * ARMS_LENGTH, ignore=(leader.id,))
    trail = (*joining.path, *path[1:]) if joining else (partner.centre,)
    trail = table.until_spent(table.until_blocked(partner, trail, ignore=(leader.id,)), pace)
    while len(trail) > 1:
        crowded = within(partner.placed(trail[-1]), ahead, ARMS_LENGTH / 2)
        if not crowded and not battle.enemies_touched(partner, trail[-1]):
            break
        trail = cut(trail, length(trail) - _BACK_OFF)
    if not within(partner.placed(trail[-1]), ahead, ARMS_LENGTH):
        raise Refusal(PAIR, f"{partner.name} could not keep hold of the chest that way.")
    return Move(partner.id, trail)


class Carried(Step[Battle], frozen=True, tag="chest.carried"):
    """It waits for any compulsory moves, which may have spoiled it."""

    piece: PieceId
    path: tuple[Point, ...]

    def run(self, battle: Battle) -> None:
        try:
            moves = Carry(self.piece, self.path).moves(battle)
        except Refusal as refusal:
            tell_why_he_waits(battle, self.piece, refusal)
            return
        chest = load_of(battle, battle[self.piece])
        assert chest is not None
        walk, most = paces(battle, chest)
        runs = battle.table().cost(moves[0].path) > walk + _ROUNDING
        rule = PAIR if len(moves) > 1 else CARRY
        for move in moves:
            deeds = ("moved", "ran") if runs else ("moved",)
            battle.did(move.piece, *deeds)
        for move, verb in zip(moves, ("carries", "helps carry"), strict=False):
            if runs:
                battle.unmark(move.piece, "hidden")
            text = f"{battle[move.piece].name} {'runs with' if runs else verb} the chest"
            travel(battle, move.piece, move.path, rule, text, most if runs else walk)
        if len(moves) > 1:
            after_carrying(battle, battle.pieces[chest.id])


def after_carrying(battle: Battle, chest: Chest) -> None:
    """A chest that has been carried to an edge is safe, and its carriers go with it."""
    team = carriers(battle, battle.change(chest.id, moved=True))
    if not any(map(battle.at_edge, team)):
        return
    seat = team[0].seat
    assert seat is not None
    battle.change(chest.id, carriers=(), saved_by=seat, at=None)
    for carrier in team:
        battle.remove(carrier.id, "left", EXIT, f"{carrier.name} carries the chest off the table")
    if all(it.saved_by is not None for it in chests(battle)):
        finish(battle, most_chests(battle, "Every chest is off the table"))
        return
    lost, threshold = losses(battle, seat)
    detail = (
        "They must test for rout each turn"
        if lost >= threshold
        else f"They test for rout at {threshold}"
    )
    battle.tell(
        ROUT, f"{battle.side_name(seat)} now count {lost} as lost", seat=seat, detail=detail
    )


def plan_carry(
    battle: Battle, chest: Chest, goal: Point, *, walk_only: bool = False
) -> Carry | None:
    """As far toward a point as the chest can go, led by whichever carrier gets it nearer."""
    if why_not_carry(battle, chest):
        return None
    table, most = battle.table(), paces(battle, chest)[not walk_only]
    for leader in sorted(carriers(battle, chest), key=lambda it: dist(it.centre, goal)):
        path = way_toward(battle, leader, Disc(table.kept_on(goal, leader.radius)), most)
        while length(path) > EPSILON:
            try:
                (carry := Carry(leader.id, path)).check(battle)
            except Refusal:
                path = cut(path, length(path) - 0.5)
            else:
                return carry
    return None


def past_a_walk(battle: Battle, carry: Carry) -> float:
    """The inches by which it is longer than the slower carrier's walk; 0 unless it is a run."""
    chest = load_of(battle, battle[carry.piece])
    assert chest is not None
    past = battle.table().cost(carry.path) - paces(battle, chest)[0]
    return past if past > _ROUNDING else 0.0


def leaves(battle: Battle, carry: Carry) -> bool:
    return bool(carried_off(battle, carry.moves(battle)))


def carried_off(battle: Battle, moves: Iterable[Move]) -> list[Chest]:
    """The chests that these moves would take off the table."""
    out = (it for it in moves if battle.at_edge(battle[it.piece].placed(it.path[-1])))
    loads = (load_of(battle, battle[it.piece]) for it in out)
    return list({it.id: it for it in loads if it}.values())


def forces_rout_tests(battle: Battle, *leaving: Chest) -> bool:
    """Whether their warband would have to test each turn, were these chests carried off."""
    seat = battle[leaving[0].carriers[0]].seat
    assert seat is not None
    lost, threshold = losses(battle, seat)
    last = sum(it.saved_by is None for it in chests(battle)) == len(leaving)
    return lost + sum(len(it.carriers) for it in leaving) >= threshold and not last


class HeadOut(Order, frozen=True, tag="chest.head-out"):
    """Carry a warrior's chest toward the nearest exit, and through it if it is in reach."""

    piece: PieceId

    is_move: ClassVar[bool] = True

    def check(self, battle: Battle) -> None:
        if (chest := load_of(battle, warrior := battle.own(self.piece, CARRY))) is None:
            raise Refusal(CARRY, f"{warrior.name} has no chest.")
        refuse(why_not_carry(battle, chest))

    def plan(self, battle: Battle) -> Carry | None:
        warrior = battle[self.piece]
        chest, way_out = load_of(battle, warrior), doorstep(battle, warrior)
        return plan_carry(battle, chest, way_out) if chest and way_out else None

    def is_blocked(self, battle: Battle, carry: Carry | None) -> bool:
        """Whether, with that `plan`, it would spend the move and get nowhere."""
        chest = load_of(battle, battle[self.piece])
        if chest and any(map(battle.at_edge, carriers(battle, chest))):
            return False
        return carry is None or (length(carry.path) < _BACK_OFF and not leaves(battle, carry))

    def carry_out(self, battle: Battle) -> None:
        chest = load_of(battle, battle[self.piece])
        assert chest is not None
        if not any(map(battle.at_edge, carriers(battle, chest))):
            if carry := self.plan(battle):
                carry.carry_out(battle)
                return
            text = f"{battle[self.piece].name} finds the way out blocked"
            battle.tell(CARRY, text, piece=self.piece)
        for carrier in chest.carriers:
            battle.did(carrier, "moved")
        after_carrying(battle, chest)
