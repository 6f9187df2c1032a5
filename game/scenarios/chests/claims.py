"""Getting hold of a chest, and losing hold of it."""

from collections.abc import Sequence
from typing import ClassVar

from game.board.bases import Based
from game.board.lines import Polyline
from game.board.measure import touching, within
from game.board.paths import path_into
from game.board.spots import SNUG, nearest_free, spot_facing
from game.engine.actions import Move
from game.engine.errors import Refusal, passes
from game.engine.records import PieceId, Point
from game.engine.steps import Step
from game.rules.mordheim.battle import BESIDE, Battle, refuse
from game.rules.mordheim.charges import must_charge
from game.rules.mordheim.fire import may_only_move
from game.rules.mordheim.gear import carried
from game.rules.mordheim.movement import (
    Advance,
    MoveTogether,
    check_move,
    walk_allowance,
    why_no_orders,
    why_not_move,
)
from game.rules.mordheim.orders import Order
from game.rules.mordheim.shooting import legal_shots
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.pieces import Chest, chests, load_of

CLAIM, PAIR, DROP = "chest.claim", "chest.carry-pair", "chest.drop"


def why_not_claim(battle: Battle, warrior: Warrior, chest: Chest) -> Refusal | None:
    name = warrior.name
    if warrior.has("animal"):
        return Refusal(CLAIM, f"{name} is an animal, and cannot take a chest.")
    if not warrior.standing:
        return Refusal(CLAIM, f"{name} must be on his feet to take a chest.")
    if warrior.has("burning"):
        return may_only_move(warrior)
    if load_of(battle, warrior):
        return Refusal(CLAIM, f"{name} has a chest already.")
    if chest.at is None and not chest.carriers:
        return Refusal(CLAIM, "That chest is not on the table.")
    if any(battle[it].opposes(warrior) for it in chest.carriers):
        return Refusal(CLAIM, "An enemy has that chest: strike him down and he will drop it.")
    if len(chest.carriers) > 1:
        return Refusal(PAIR, "No more than two can carry one chest.")
    if has_just_joined(battle, chest.carriers[0], chest) if chest.carriers else chest.moved:
        return Refusal("chest.carry", "That chest has been picked up or carried once this turn.")
    return None


def has_just_joined(battle: Battle, piece: PieceId, chest: Chest) -> bool:
    """Whether he took its second handle in this turn."""
    return battle[piece].has(_joined(chest))


def _joined(chest: Chest) -> str:
    return f"joined {chest.id}"


def handle(battle: Battle, chest: Chest) -> Based:
    """What must be touched to take hold: the chest on the floor, or else its carrier."""
    return chest if chest.at else battle[chest.carriers[0]]


def touch_chests(battle: Battle, warrior: Warrior) -> None:
    """A move that ends against a chest disturbs its trap, and claims it if he has hands free."""
    if warrior.at is None or warrior.has("animal"):
        return
    for key in battle.table().touching(warrior):
        if isinstance(chest := battle.pieces[key], Chest):
            _disturb(battle, warrior, chest)
            if why_not_claim(battle, warrior, chest) is None:
                _take_hold(battle, warrior, battle.pieces[key])


def _disturb(battle: Battle, warrior: Warrior, chest: Chest) -> None:
    if chest.trap == "untried" and not chest.touched_by:
        battle.change(chest.id, touched_by=warrior.id)


def _take_hold(battle: Battle, warrior: Warrior, chest: Chest) -> None:
    """Picking a chest up ends the move. A second pair of hands costs nothing."""
    battle.change(chest.id, carriers=(*chest.carriers, warrior.id))
    if chest.carriers:
        battle.did(warrior.id, _joined(chest))
        text = f"{warrior.name} helps {battle[chest.carriers[0]].name} with the chest"
        battle.tell(PAIR, text, piece=warrior.id, target=chest.id)
        return
    battle.change(chest.id, moved=True)
    battle.did(warrior.id, "moved")
    _disturb(battle, warrior, chest)
    detail = "Its trap is rolled for when the phase ends" if chest.trap == "untried" else ""
    battle.tell(
        CLAIM, f"{warrior.name} claims a chest", piece=warrior.id, target=chest.id, detail=detail
    )


def lift_claimed(battle: Battle) -> None:
    for chest in chests(battle):
        if chest.at and chest.carriers:
            carrier = battle[chest.carriers[0]]
            battle.change(chest.id, at=None)
            text = f"{carrier.name} lifts a chest"
            battle.tell(CLAIM, text, piece=chest.id, seat=carrier.seat, removed=True, cue="lift")


def let_go(battle: Battle, warrior: Warrior) -> None:
    """A partner keeps the chest; otherwise it is left where he was. One who has only just taken
    hold counts as picking it up, so that it cannot be passed along a line."""
    if (chest := load_of(battle, warrior)) is None:
        return
    others = tuple(it for it in chest.carriers if it != warrior.id)
    handed_over = any(has_just_joined(battle, it, chest) for it in others)
    chest = battle.change(chest.id, carriers=others, moved=chest.moved or handed_over)
    if others or chest.at:
        battle.tell(DROP, f"{warrior.name} lets go of the chest", piece=warrior.id, target=chest.id)
        return
    table = battle.table()
    at = nearest_free(table, chest.placed(warrior.centre), warrior.centre, table.width)
    assert at is not None
    battle.change(chest.id, at=at)
    text = f"{warrior.name} drops the chest"
    battle.tell(DROP, text, piece=chest.id, seat=warrior.seat, path=(at,), radius=chest.radius)


class Claim(Order, frozen=True, tag="chest.claim"):
    """Take a chest, or its other handle, after following a path to it if one is given."""

    piece: PieceId
    chest: PieceId
    path: tuple[Point, ...] = ()

    is_move: ClassVar[bool] = True

    def check(self, battle: Battle) -> None:
        warrior, chest = battle.own(self.piece, CLAIM), battle.pieces.get(self.chest)
        if not isinstance(chest, Chest):
            raise Refusal(CLAIM, "Choose a chest.")
        refuse(why_not_claim(battle, warrior, chest) or why_not_move(battle, warrior))
        if must_charge(battle, warrior):
            raise Refusal("mordheim.frenzy", f"{warrior.name} is frenzied and must charge.")
        if self.path:
            check_move(battle, Move(self.piece, self.path))
        there = warrior.placed(self.path[-1] if self.path else warrior.centre)
        if not within(there, handle(battle, chest), BESIDE):
            raise Refusal(CLAIM, f"{warrior.name} cannot reach that chest this turn.")

    def carry_out(self, battle: Battle) -> None:
        walk = [Advance(self.piece, self.path)] if self.path else []
        battle.then(*walk, TakeHold(self.piece, self.chest))


class TakeHold(Step[Battle], frozen=True, tag="chest.take-hold"):
    """He may have it already, by walking into it, or have been kept from it."""

    piece: PieceId
    chest: PieceId

    def run(self, battle: Battle) -> None:
        warrior, chest = battle[self.piece], battle.pieces[self.chest]
        free = warrior.at and why_not_claim(battle, warrior, chest) is None
        if free and within(warrior, handle(battle, chest), BESIDE):
            _take_hold(battle, warrior, chest)


def plan_claim(battle: Battle, warrior: Warrior, chest: Chest, limit: float) -> Claim:
    """The claim by the shortest way within the limit. With no such way it will be refused."""
    target = handle(battle, chest)
    path: Polyline = ()
    if not within(warrior, target, BESIDE):
        route = path_into(battle.table(warrior.seat), warrior, target, limit)
        path = route.path if route else ()
    return Claim(warrior.id, chest.id, path)


def up_to_the_chests(
    battle: Battle, group: MoveTogether, loose: Sequence[Chest], walk_only: bool
) -> tuple[MoveTogether, int]:
    """The same moves, with those that end beside one of these chests carried on into touch with
    it; and how many chests they claim."""
    free, claims = list(loose), 0
    for number, move in enumerate(group.moves):
        warrior, end = battle[move.piece], move.path[-1]
        chest = next((it for it in free if within(warrior.placed(end), it, BESIDE)), None)
        if chest is None or why_not_claim(battle, warrior, chest):
            continue
        further = Move(move.piece, (*move.path, spot_facing(end, chest, warrior.radius + SNUG)))
        closer = MoveTogether((*group.moves[:number], further, *group.moves[number + 1 :]))
        touches = touching(warrior.placed(end), chest)
        runs = battle.table().cost(further.path) > walk_allowance(warrior)
        if touches or (not (walk_only and runs) and passes(closer.check, battle)):
            group, claims = group if touches else closer, claims + 1
            free.remove(chest)
    return group, claims


class Drop(Order, frozen=True, tag="chest.drop"):
    """Let go. It takes no time."""

    piece: PieceId

    def check(self, battle: Battle) -> None:
        if load_of(battle, warrior := battle.own(self.piece, DROP)) is None:
            raise Refusal(DROP, f"{warrior.name} has no chest.")
        refuse(why_no_orders(warrior))

    def carry_out(self, battle: Battle) -> None:
        let_go(battle, battle[self.piece])


def could_shoot_unladen(battle: Battle, warrior: Warrior, chest: Chest) -> bool:
    """Whether only his chest keeps him from a shot."""
    if not carried(warrior, "missile") or warrior.has("ran") or warrior.touching:
        return False
    unladen = battle.imagined()
    unladen.change(chest.id, carriers=())
    return any(legal_shots(unladen, warrior))
