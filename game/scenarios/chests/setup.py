"""Setting up the house: furniture, the ten chests, and who goes first."""

from collections.abc import Iterator
from math import dist, sqrt, tau
from random import Random

from game.board.bases import Disc
from game.board.lines import polar
from game.board.measure import EPSILON
from game.board.spots import nearest_free, spots_around
from game.engine.actions import Action, Decision, Option
from game.engine.errors import BadInput, Refusal
from game.engine.records import Point, Seat
from game.engine.steps import Ask, Step
from game.engine.terrain import Terrain
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.setup import (
    AUTO,
    MAKE_DO,
    NoRoom,
    PlaceTerrain,
    Station,
    TurnOf,
    roll_off,
)
from game.scenarios.chests.deploying import DEPLOYMENT, DeployIndoors, come_in
from game.scenarios.chests.floor import (
    FROM_CENTRE,
    RULE,
    WALKER,
    centre,
    is_open_to_all,
    segments,
)
from game.scenarios.chests.pieces import Chest, chests

PIECES_EACH = 4
_TRIES = 400


def why_not_set_down(battle: Battle, chest: Chest, at: Point) -> Refusal | None:
    if not dist(at, centre(battle.state.setup.layout)) <= FROM_CENTRE + EPSILON:
        return Refusal(RULE, "A chest must be within 6″ of the centre of the table.")
    return _why_no_room(battle, chest, at)


def _why_no_room(battle: Battle, chest: Chest, at: Point) -> Refusal | None:
    if not battle.table().fits(chest.placed(at)):
        return Refusal(RULE, "There is no room for a chest there.")
    trial = battle.imagined()
    trial.change(chest.id, at=at)
    for other in (it for it in chests(trial) if it.at and dist(it.at, at) < 3):
        spots = spots_around(trial.table(), Disc(other.centre, WALKER), other)
        if not any(is_open_to_all(battle, it, 0.05) for it in spots):
            return Refusal(RULE, "That would seal off a chest.")
    return None


def set_down(battle: Battle, chest: Chest, at: Point, seat: Seat | None) -> None:
    battle.change(chest.id, at=at)
    text = (
        "A chest stands in the house" if seat is None else f"{battle.side_name(seat)} place a chest"
    )
    battle.tell(RULE, text, piece=chest.id, seat=seat, path=(at,), radius=chest.radius)


class PlaceChest(Ask[Battle], frozen=True, tag="chest.place"):
    """The seats place one each, in rotation, until all are down."""

    seat: Seat

    def waiting(self, battle: Battle) -> list[Chest]:
        return [it for it in chests(battle) if it.at is None]

    def decision(self, battle: Battle) -> Decision:
        waiting = self.waiting(battle)
        prompt = f"Place a chest within 6″ of the centre; {len(waiting)} still to place."
        options = (Option("Place it for me", AUTO),)
        return Decision(self.seat, RULE, prompt, options=options, pieces=(waiting[0].id,))

    def forced(self, battle: Battle) -> Action | None:
        return None if self.seat in battle.contenders else MAKE_DO

    def check(self, battle: Battle, action: Action) -> None:
        chest = self.waiting(battle)[0]
        if isinstance(action, Station) and action.piece == chest.id:
            refuse(why_not_set_down(battle, chest, action.at))
        elif action != MAKE_DO:
            super().check(battle, action)

    def answer(self, battle: Battle, action: Action) -> None:
        chest, *others = self.waiting(battle)
        at = action.at if isinstance(action, Station) else self._find_a_place(battle, chest, action)
        set_down(battle, chest, at, self.seat if self.seat in battle.contenders else None)
        if others:
            battle.state.seat = (self.seat + 1) % len(battle.seats)
            battle.then(PlaceChest(battle.state.seat))

    def _find_a_place(self, battle: Battle, chest: Chest, action: Action) -> Point:
        try:
            return next(self.candidates(battle, Random(chest.id))).at
        except NoRoom:
            if action == MAKE_DO and (spot := _nearest_room(battle, chest)):
                return spot
            raise

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Station]:
        chest, middle = self.waiting(battle)[0], centre(battle.state.setup.layout)
        for _ in range(_TRIES):
            x, y = polar(middle, rng.uniform(0, tau), FROM_CENTRE * sqrt(rng.random()))
            if why_not_set_down(battle, chest, at := (round(x, 2), round(y, 2))) is None:
                yield Station(chest.id, at)
        raise NoRoom(
            "map: there is no room for ten chests within 6″ of the centre",
            "There is no room left within 6″ of the centre. The chest will go as near as it can.",
        )


def _nearest_room(battle: Battle, chest: Chest) -> Point | None:
    def allowed(at: Point) -> bool:
        return _why_no_room(battle, chest, at) is None

    table, middle = battle.table(), centre(battle.state.setup.layout)
    return nearest_free(table, chest.placed(middle), middle, table.width, allowed=allowed)


class Furnish(Step[Battle], frozen=True, tag="chest.furnish"):
    def run(self, battle: Battle) -> None:
        fixed = [it for it in battle.terrain.values() if it.properties.get("fixed")]
        battle.clear_terrain()
        for terrain in fixed:
            battle.put_terrain(terrain)
        battle.then(PlaceTerrain(tuple(battle.seats) * PIECES_EACH), TurnOf(0), PlaceChest(0))


def set_up_quickly(battle: Battle, places: list[Terrain]) -> None:
    """The map's furniture and chests, with the warbands spread evenly round the walls."""
    for chest, place in zip(chests(battle), places, strict=True):
        if refusal := why_not_set_down(battle, chest, place.at):
            key, (x, y) = place.properties.get("tiled_id"), place.at
            named = f"'{place.name}' (id {key})" if key else f"'{place.name}'"
            raise BadInput(f"map: the chest {named} cannot stand at {x:g}″, {y:g}″. {refusal}")
        set_down(battle, chest, place.at, None)
    names = list(segments(battle.state.setup.layout))
    for seat in battle.seats:
        come_in(battle, seat, names[round(seat * len(names) / len(battle.seats))])
        DeployIndoors(seat).deploy_the_rest(battle)


class RollToStart(Step[Battle], frozen=True, tag="chest.roll-to-start"):
    def run(self, battle: Battle) -> None:
        first = next(roll_off(battle, battle.contenders, DEPLOYMENT, "for who goes first"))
        battle.note(first_seat=first)
        battle.tell(DEPLOYMENT, f"{battle.side_name(first)} rolled highest", seat=first)
