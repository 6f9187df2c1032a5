"""Ordinary moves: walking, running and crawling."""

from collections.abc import Sequence
from math import dist, isfinite
from typing import ClassVar, NamedTuple

from game.board.lines import Polyline, cut, length
from game.board.measure import CONTACT, EPSILON
from game.board.obstacles import EDGE, Hit
from game.engine.actions import Move
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point, RuleId
from game.engine.steps import Step
from game.engine.wording import two_lengths
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.gear import movement
from game.rules.mordheim.orders import Order
from game.rules.mordheim.travel import travel
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.move"
CRAWL = 2.0
WARY_RANGE = 8.0
_MOST_POINTS = 200
_ROUNDING = 1e-4
_HIDDEN_AT_FIRST = frozenset(("hidden", "spotted"))


class Gait(NamedTuple):
    name: str
    rule: RuleId
    verb: str


WALKING = Gait("walk", RULE, "moves")
RUNNING = Gait("run", "mordheim.run", "runs")
CRAWLING = Gait("crawl", "mordheim.knocked-down", "crawls")


def note_who_is_wary(battle: Battle, own: Sequence[Warrior]) -> None:
    """An alert enemy within 8″ as the turn begins keeps a warrior from running."""
    if not own:
        return
    crowd = battle.table().crowd
    enemies = battle.enemies(own[0])
    alert = {it.id for it in enemies if it.standing and not it.has_any(_HIDDEN_AT_FIRST)}
    for warrior in own:
        if crowd.has_any_around(warrior.centre, warrior.radius + WARY_RANGE + EPSILON, alert):
            battle.did(warrior.id, "wary")


def why_no_orders(warrior: Warrior) -> Refusal | None:
    """What keeps him even from those that take no time."""
    if warrior.stance == "stunned":
        return Refusal("mordheim.stunned", f"{warrior.name} is stunned and can do nothing.")
    if warrior.stance == "fleeing":
        return Refusal("mordheim.flee", f"{warrior.name} is fleeing and takes no orders.")
    if "stupefied" in warrior.conditions:
        return Refusal("mordheim.stupidity", f"{warrior.name} is in a stupor and takes no orders.")
    return None


def why_not_move(battle: Battle, warrior: Warrior) -> Refusal | None:
    name = warrior.name
    if "moved" in warrior.deeds:
        return Refusal(RULE, f"{name} has already moved this turn.")
    if heedless := why_no_orders(warrior):
        return heedless
    if "rallied" in warrior.deeds:
        return Refusal("mordheim.rally", f"{name} has just rallied and cannot move this turn.")
    barred = battle.bars(warrior, "move")
    return barred if barred or not warrior.touching else _held_in_combat(battle, warrior)


def _held_in_combat(battle: Battle, warrior: Warrior) -> Refusal | None:
    rule, name = "mordheim.leave-combat", warrior.name
    if warrior.has("undead"):
        return Refusal("mordheim.undead", f"{name} is Undead and never leaves a fight.")
    if warrior.has("stood-up"):
        return Refusal(rule, f"{name} has only just stood up, and cannot leave the fight.")
    for foe in battle.foes(warrior):
        busy = any(it.id != warrior.id and not it.fallen for it in battle.foes(foe))
        if not foe.fallen and not (warrior.fallen and busy):
            return Refusal(rule, f"{name} cannot leave the fight while {foe.name} stands.")
    return None


def why_not_run(battle: Battle, warrior: Warrior) -> Refusal | None:
    name = warrior.name
    if warrior.fallen:
        return Refusal("mordheim.knocked-down", f"{name} is knocked down and can only crawl 2″.")
    if warrior.has("stood-up"):
        return Refusal("mordheim.knocked-down", f"{name} has just stood up and moves at half pace.")
    if warrior.has("cannot-run"):
        return Refusal(RUNNING.rule, f"{name} is unable to run.")
    if warrior.has("wary"):
        return Refusal(RUNNING.rule, f"{name} cannot run: an enemy began the turn within 8″.")
    return battle.bars(warrior, "run")


def walk_allowance(warrior: Warrior) -> float:
    """The inches left to him without running."""
    pace = CRAWL if warrior.fallen else movement(warrior) / (2 if warrior.has("stood-up") else 1)
    return pace - warrior.spent


def double_allowance(warrior: Warrior) -> float:
    """The inches left to him for a run or a charge."""
    return 2 * movement(warrior) - warrior.spent


def gait_for(warrior: Warrior, cost: float) -> Gait:
    if warrior.fallen:
        return CRAWLING
    return RUNNING if cost > walk_allowance(warrior) + _ROUNDING else WALKING


def check_move(battle: Battle, move: Move) -> None:
    warrior = battle.own(move.piece, RULE)
    refuse(why_not_move(battle, warrior))
    path = _from_his_place(warrior, move.path)
    table = battle.table(warrior.seat)
    if hit := table.sweep(warrior, path):
        raise Refusal(RULE, f"{_name_of(battle, hit)} is in the way.")
    cost = table.cost(path)
    if cost > walk_allowance(warrior) + _ROUNDING:
        refuse(why_not_run(battle, warrior))
        if cost > (most := double_allowance(warrior)) + _ROUNDING:
            rule = RUNNING.rule if length(path) > most + _ROUNDING else "mordheim.ground"
            takes, has = two_lengths(cost, most)
            raise Refusal(rule, f"That takes {takes}, and {warrior.name} can run {has}.")
    if battle.enemies_touched(warrior, path[-1]):
        raise Refusal("mordheim.charge", "Only a charge may end in base contact with an enemy.")
    refuse(battle.bars_path(warrior, path))


def _from_his_place(warrior: Warrior, path: tuple[Point, ...]) -> Polyline:
    sound = 2 <= len(path) <= _MOST_POINTS and isfinite(sum(map(sum, path)))
    if not sound or dist(path[0], warrior.centre) > CONTACT or length(path) <= EPSILON:
        raise Refusal(RULE, f"A move is a line that starts where {warrior.name} stands.")
    return (warrior.centre, *path[1:])


def _name_of(battle: Battle, hit: Hit) -> str:
    if hit.id == EDGE:
        return "The table's edge"
    if hit.obstacle.is_base:
        return str(battle.pieces[hit.id].name)
    return f"The {battle.terrain[hit.id].name}"


def make_move(battle: Battle, move: Move) -> None:
    warrior = battle[move.piece]
    path, table = (warrior.centre, *move.path[1:]), battle.table(warrior.seat)
    gait = gait_for(warrior, table.cost(path))
    if gait is RUNNING and (halt := battle.halt(warrior, path)) and halt.pauses:
        gait = gait_for(warrior, table.cost(cut(path, halt.inches)))
    allowance = double_allowance(warrior) if gait is RUNNING else walk_allowance(warrior)
    if gait is RUNNING:
        battle.did(warrior.id, "ran")
        battle.unmark(warrior.id, "hidden")
    rule, verb = battle.manner(warrior) or (gait.rule, gait.verb)
    text = f"{warrior.name} {verb}"
    arrival = travel(battle, warrior.id, path, rule, text, allowance, may_pause=True)
    battle.did(warrior.id, "paused" if arrival == "paused" else "moved")


def tell_why_he_waits(battle: Battle, piece: PieceId, refusal: Refusal) -> None:
    battle.tell(refusal.rule, f"{battle[piece].name} waits", detail=refusal.reason, piece=piece)


class Advance(Step[Battle], frozen=True, tag="mordheim.advance"):
    """A move that waited for others. If they have spoiled it, he keeps his move."""

    piece: PieceId
    path: tuple[Point, ...]

    def run(self, battle: Battle) -> None:
        move = Move(self.piece, self.path)
        try:
            check_move(battle, move)
        except Refusal as refusal:
            tell_why_he_waits(battle, self.piece, refusal)
        else:
            make_move(battle, move)


class MoveTogether(Order, frozen=True, tag="mordheim.move-together"):
    """Several ordinary moves, made one after another."""

    is_move: ClassVar[bool] = True

    moves: tuple[Move, ...]

    def check(self, battle: Battle) -> None:
        if not self.moves:
            raise Refusal(RULE, "Choose at least one warrior to move.")
        trial = battle.imagined()
        for move in self.moves:
            check_move(trial, move)
            trial.place(move.piece, move.path[-1], deeds=("moved",))

    def carry_out(self, battle: Battle) -> None:
        battle.then(*(Advance(it.piece, it.path) for it in self.moves))
