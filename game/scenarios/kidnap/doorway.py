"""Getting in and out of a tent: its one door, holes that snag, and clearing the stunned."""

from math import dist

from game.board.bases import Disc
from game.board.lines import Polyline, cut, length
from game.board.measure import EPSILON, first_within, within
from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.dice import D6, Target, at_least, risking
from game.engine.records import PieceId, Point, Seat, TerrainId
from game.engine.steps import Ask
from game.rules.mordheim.attacks import Hurdle, initiative_test
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.hooks import Halt
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.tents import (
    OPENING,
    Opening,
    clear_of_tents,
    crossings,
    entered,
    floor,
    has_room,
    pitches,
)

DRAG, TANGLE = "tent.drag", "tent.tangle"
DRAG_RANGE = 2.0
_THRESHOLD = 0.002
"""How far outside a tent one who is turned back stops."""
_IN_THE_HOLE = 0.6
"""A little over half its width, since a round floor bulges beyond its canvas."""
_IN_THE_DOORWAY = 0.6


def snagging(warrior: Warrior) -> Target:
    """The rolls that fail his Initiative test."""
    test = initiative_test(warrior)
    return risking(
        "tangled", at_least(test.needed + 1, f"Caught on a failed test of {test.reason}")
    )


def squeezes(battle: Battle, warrior: Warrior, path: Polyline) -> list[Hurdle]:
    """A test for each passage on a path. Holes that overlap are passed as one."""
    squeeze = Hurdle("Slip through the hole", initiative_test(warrior), D6)
    return [squeeze] * len(_holes(battle, path))


def _holes(battle: Battle, path: Polyline) -> list[tuple[float, TerrainId]]:
    """How far along a path it enters or leaves a tent by a hole, each time, and which tent."""
    reach, found = length(path) + OPENING, []
    for pitch in pitches(battle, path[0], reach):
        holes = [it.at for it in pitch.openings[1:] if dist(path[0], it.at) <= reach]
        for inches in crossings(pitch.floor, path) if holes else ():
            if any(dist(cut(path, inches)[-1], it) <= _IN_THE_HOLE for it in holes):
                found.append((inches, pitch.tent.id))
    return found


def first_hole(battle: Battle, warrior: Warrior, path: Polyline) -> Halt | None:
    if not (passages := _holes(battle, path)):
        return None
    inches, key = min(passages)

    def squeezes_through() -> bool:
        text = f"{warrior.name} is tangled in the canvas", f"{warrior.name} slips through the hole"
        caught = battle.roll(TANGLE, D6, snagging(warrior), text, piece=warrior.id, target=key)
        if caught:
            battle.mark(warrior.id, "tangled")
        return not caught

    return Halt(inches, squeezes_through)


def no_room_ahead(battle: Battle, warrior: Warrior, path: Polyline) -> Halt | None:
    """A move into a tent with no room for him, or through one, stops at its threshold."""
    stops = [
        (length(first_within(Disc(path[0]), path, floor(it), _THRESHOLD) or path[:1]), it.id)
        for it in entered(battle, path)
        if not has_room(battle, it, warrior)
    ]
    if not stops:
        return None
    inches, key = min(stops)
    tent = battle.terrain[key]

    def turned_back() -> bool:
        text = f"There is no room for {warrior.name} in the {tent.name}"
        battle.tell("tent.cramped", text, piece=warrior.id, target=tent.id)
        return False

    return Halt(inches, turned_back)


def _blocked_door(battle: Battle, warrior: Warrior) -> Opening | None:
    near = pitches(battle, warrior.centre, warrior.radius + OPENING)
    doors = (pitch.openings[0] for pitch in near)
    return next((it for it in doors if within(warrior, Disc(it.at), _IN_THE_DOORWAY)), None)


def sides(battle: Battle, warrior: Warrior) -> dict[str, Point]:
    """Where he could be dragged: outside, to the left or the right of the door, and clear of it."""
    door = _blocked_door(battle, warrior) if warrior.at else None
    if door is None:
        return {}
    aside = OPENING / 2 + warrior.radius
    offsets = [
        (warrior.radius + out / 5, aside + along / 5) for out in range(8) for along in range(7)
    ]
    found = {}
    for side, sign in (("left", -1), ("right", 1)):
        spots = (door.spot(out + 0.05, sign * along) for out, along in sorted(offsets, key=sum))
        if spot := next((it for it in spots if _can_lie(battle, warrior, it)), None):
            found[side] = spot
    return found


def _can_lie(battle: Battle, warrior: Warrior, at: Point) -> bool:
    near = dist(at, warrior.centre) <= DRAG_RANGE + EPSILON
    base = warrior.placed(at)
    free = near and clear_of_tents(battle, base) and battle.table().fits(base)
    return free and not battle.enemies_touched(warrior, at)


def _haulers(battle: Battle, warrior: Warrior) -> list[Seat]:
    """The sides with someone standing beside him, the one whose turn it is first."""
    beside = (it for it in battle.near(warrior, BESIDE) if it.standing and not it.has("tangled"))
    seats = {it.seat for it in beside if it.seat is not None}
    return sorted(seats, key=lambda seat: seat != battle.state.seat)


def offer_drags(battle: Battle) -> None:
    for warrior in battle.warriors():
        stunned = warrior.stance == "stunned" and not warrior.secret
        if stunned and _blocked_door(battle, warrior) and (seats := _haulers(battle, warrior)):
            battle.then(OfferDrag(warrior.id, tuple(seats)))


class OfferDrag(Ask[Battle], frozen=True, tag="tent.offer-drag"):
    """Each side with a warrior beside him may have the stunned one moved."""

    piece: PieceId
    seats: tuple[Seat, ...]

    def decision(self, battle: Battle) -> Decision:
        warrior, seat = battle[self.piece], self.seats[0]
        drag = (Option("Drag him clear", Choose("drag")),) if sides(battle, warrior) else ()
        return Decision(
            seat,
            DRAG,
            f"{warrior.name} lies stunned in the doorway, and may be dragged clear.",
            options=(*drag, Option("Leave him", Done())),
            pieces=(self.piece,),
            reaction=seat != battle.state.seat,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if action != Done():
            battle.then(ChooseSide(self.piece))
        elif len(self.seats) > 1:
            battle.then(OfferDrag(self.piece, self.seats[1:]))


class ChooseSide(Ask[Battle], frozen=True, tag="tent.choose-side"):
    """His own player says where he is put, but cannot refuse."""

    piece: PieceId

    def decision(self, battle: Battle) -> Decision:
        warrior = battle[self.piece]
        seat = battle.state.seat if warrior.seat is None else warrior.seat
        return Decision(
            seat,
            DRAG,
            f"Choose where {warrior.name} is dragged, as seen by one who looks out of the door.",
            options=tuple(Option(f"To the {it}", Choose(it)) for it in sides(battle, warrior)),
            pieces=(self.piece,),
            reaction=seat != battle.state.seat,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        warrior = battle[self.piece]
        for side, spot in sides(battle, warrior).items():
            if action == Choose(side):
                battle.station(
                    self.piece, spot, DRAG, f"{warrior.name} is dragged from the doorway"
                )
                battle.after_move(battle[self.piece])
