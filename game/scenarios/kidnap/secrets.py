"""What closed tents hold, and how it comes to light."""

from itertools import pairwise
from math import dist
from random import Random

from msgspec.structs import replace

from game.board.bases import Disc
from game.board.lines import Polyline, between, cut, length
from game.board.measure import EPSILON, first_within
from game.board.spots import nearest_free
from game.engine.records import Point
from game.engine.terrain import Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hooks import Halt
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM
from game.scenarios.kidnap.tents import (
    Opening,
    Pitch,
    covers,
    has_room,
    is_closed,
    occupants,
    pitches,
    tent_at,
    tents,
    wholly_inside,
)

RULE = "tent.reveal"
PEERING_RANGE = 2.0
_STRIDE = 0.1


def closed_tents(battle: Battle) -> list[Terrain]:
    return list(filter(is_closed, tents(battle)))


def stays_inside(battle: Battle, warrior: Warrior, path: Polyline) -> bool:
    """Whether his whole base keeps within one closed tent."""
    tent = tent_at(battle, path[0])
    if tent is None or not is_closed(tent):
        return False
    points = (*path, *(between(start, end, 0.5) for start, end in pairwise(path)))
    return all(wholly_inside(tent, warrior.placed(it)) for it in points)


def _peers_in(battle: Battle, base: Disc, opening: Opening) -> bool:
    """Within 2″ of an opening, on its outer side, with no scenery between."""
    apart = dist(base.centre, opening.at) - base.radius
    if apart > PEERING_RANGE + EPSILON or opening.depth(base.centre) < 0:
        return False
    return battle.sees(Disc(base.centre), Disc(opening.spot(0.05)))


def first_glimpse(battle: Battle, warrior: Warrior, path: Polyline) -> Halt | None:
    """Where an attacker's move first lets him see into a closed tent."""
    if warrior.seat != ATTACKER:
        return None
    found: list[tuple[float, str]] = []
    reach = length(path) + warrior.radius + PEERING_RANGE
    for pitch in pitches(battle, path[0], reach):
        tent = pitch.tent
        for opening in pitch.openings if is_closed(tent) else ():
            if dist(path[0], opening.at) > reach:
                continue
            near = first_within(warrior, path, Disc(opening.at), PEERING_RANGE - 1e-4)
            if near is not None:
                found += [(it, tent.id) for it in _glimpse(battle, warrior, path, near, opening)]
    if not found:
        return None
    inches, key = min(found)

    def looks_in() -> bool:
        reveal(battle, battle.terrain[key], battle[warrior.id])
        return True

    return Halt(inches, looks_in, pauses=True)


def _glimpse(
    battle: Battle, warrior: Warrior, path: Polyline, near: Polyline, opening: Opening
) -> list[float]:
    inches, whole = length(near), length(path)
    while inches < whole + _STRIDE:
        if _peers_in(battle, warrior.placed(cut(path, inches)[-1]), opening):
            return [min(inches, whole)]
        inches += _STRIDE
    return []


def look_around(battle: Battle, warrior: Warrior) -> None:
    """Open every tent that an attacker can see into from where he is."""
    if warrior.seat == ATTACKER and warrior.at:
        for pitch in pitches(battle, warrior.at, warrior.radius + PEERING_RANGE + EPSILON):
            if is_closed(pitch.tent) and _sees_into(battle, warrior.placed(warrior.at), pitch):
                reveal(battle, pitch.tent, warrior)


def _sees_into(battle: Battle, base: Disc, pitch: Pitch) -> bool:
    inside = covers(pitch.floor, base.centre)
    return inside or any(_peers_in(battle, base, it) for it in pitch.openings)


def reveal(battle: Battle, tent: Terrain, by: Warrior) -> None:
    inside = lay_open(battle, tent)
    battle.put_terrain(replace(tent, look="open"))
    guards = [it.name for it in inside if it.seat == DEFENDER]
    held = ["the captive", *guards] if any(it.id == VICTIM for it in inside) else guards
    detail = f"Inside: {', '.join(held)}" if held else "It is empty"
    text = f"{by.name} looks into the {tent.name}"
    battle.tell(RULE, text, detail=detail, piece=by.id, target=tent.id, cue="reveal")


def lay_open(battle: Battle, tent: Terrain) -> list[Warrior]:
    """End the secrecy of all who are inside, and give them."""
    battle.seal()
    return [battle.change(it.id, known_to=None) for it in occupants(battle, tent)]


def room_inside(battle: Battle, tent: Terrain, warrior: Warrior, near: Point) -> Point | None:
    """A free place for him wholly inside a tent, as near a point as may be."""
    if not has_room(battle, tent, warrior):
        return None

    def allowed(at: Point) -> bool:
        return wholly_inside(tent, warrior.placed(at))

    return nearest_free(battle.table(DEFENDER), warrior.placed(near), near, 3, allowed=allowed)


def guess_the_unseen(battle: Battle, rng: Random) -> None:
    """Put each warrior whose place is unknown into some closed tent, the captive first."""
    unseen = [it for it in battle.everyone() if it.secret and it.at is None]
    for warrior in sorted(unseen, key=lambda it: it.id != VICTIM):
        closed = closed_tents(battle)
        rng.shuffle(closed)
        spots = (room_inside(battle, tent, warrior, tent.at) for tent in closed)
        battle.change(warrior.id, at=next(filter(None, spots), None))
