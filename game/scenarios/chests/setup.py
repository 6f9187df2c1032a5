"""Setting up the house: furniture, the ten chests, and each warband's stretch of wall."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from math import dist, sqrt, tau
from random import Random

import shapely

from game.board.bases import Disc
from game.board.lines import polar
from game.board.measure import EPSILON
from game.board.paths import path_to
from game.board.placing import open_ground
from game.board.spots import nearest_free, spots_around
from game.board.table import Table
from game.engine.actions import Action, Choose, Decision, Option
from game.engine.errors import BadInput, Refusal
from game.engine.records import Point, Seat
from game.engine.steps import Ask, Step
from game.engine.terrain import Layout, Terrain
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.facts import Area, middle_of
from game.rules.mordheim.setup import (
    AUTO,
    MAKE_DO,
    Deploy,
    NoRoom,
    PlaceTerrain,
    Station,
    TurnOf,
    deploy_at,
    deploy_near,
    roll_off,
    room_near,
    why_not_station,
)
from game.rules.mordheim.warriors import Warrior, base_radius
from game.scenarios.chests.pieces import Chest, chests

RULE, DEPLOYMENT = "chest.placement", "mordheim.multiplayer"
FROM_CENTRE, DEPTH, PIECES_EACH = 6.0, 6.0, 4
WALKER = base_radius(25)
_CORNER, _GAP = 10.5, 3.0
"""What a segment leaves clear at a corner and at an edge's middle, to be 6″ from the next."""
_ROOM_TO_DEPLOY, _ROOM_FOR_CHESTS, _POCKET = 18, 45, 0.5
"""Square inches of open floor."""
_OVERFLOW, _DEEPEST = 2.0, 10.0
"""What a full segment gains in depth, and its limit: short of the corner's other segment."""
APART = 6.0
_TRIES = 400
_ELBOW_ROOM = 1.2


def centre(layout: Layout) -> Point:
    return layout.width / 2, layout.height / 2


def segments(layout: Layout) -> dict[str, Area]:
    """Clockwise from the top left: two to an edge, but one to each short edge of an oblong."""
    width, height = layout.width, layout.height

    def stretches(
        side: float, other: float, names: tuple[str, str]
    ) -> list[tuple[str, float, float]]:
        if side < other:
            return [("", _CORNER, side - _CORNER)]
        return [(names[0], _CORNER, side / 2 - _GAP), (names[1], side / 2 + _GAP, side - _CORNER)]

    across, down = (
        stretches(width, height, (", west", ", east")),
        stretches(height, width, (", north", ", south")),
    )
    return {
        **{f"North wall{end}": (a, 0, b, DEPTH) for end, a, b in across},
        **{f"East wall{end}": (width - DEPTH, a, width, b) for end, a, b in down},
        **{f"South wall{end}": (a, height - DEPTH, b, height) for end, a, b in across[::-1]},
        **{f"West wall{end}": (0, a, DEPTH, b) for end, a, b in down[::-1]},
    }


def why_not_furnish(battle: Battle, terrain: Terrain) -> Refusal | None:
    """Every part of the house must stay open, with room for the chests and for every warband."""
    layout = battle.state.setup.layout
    tables = battle.table(), Table(layout, battle.ground, {**battle.terrain, terrain.id: terrain})
    before, after = (_floors(it, WALKER) for it in tables)
    if not after or len(after) > len(before):
        return Refusal(RULE, "That would seal off part of the house.")
    edges = shapely.box(0, 0, layout.width, layout.height).buffer(-WALKER, join_style="mitre")
    corners = list(edges.exterior.coords)
    for edge in map(shapely.LineString, pairwise(corners)):
        if before[0].dwithin(edge, 1e-6) and not after[0].dwithin(edge, 1e-6):
            return Refusal(RULE, "That would block the last exit on that side.")
    needs = [(shapely.box(*it), _ROOM_TO_DEPLOY, "a warband") for it in segments(layout).values()]
    needs.append(
        (shapely.Point(centre(layout)).buffer(FROM_CENTRE), _ROOM_FOR_CHESTS, "the chests")
    )
    for region, least, whom in needs:
        left = (after[0] & region).area
        if left < least and left < (before[0] & region).area - EPSILON:
            return Refusal(RULE, f"That would leave no room for {whom}.")
    wide = {it.radius: it for seat in battle.seats for it in battle.warband(seat)}
    for radius, warrior in wide.items():
        if radius > WALKER and _cuts_off(*tables, radius, [it[0] for it in needs]):
            return Refusal(RULE, f"That would leave a gap too narrow for {warrior.name}.")
    return None


def _floors(table: Table, radius: float) -> list[shapely.Polygon]:
    return [it for it in open_ground(table, radius) if it.area > _POCKET]


def _cuts_off(before: Table, after: Table, radius: float, places: list[shapely.Polygon]) -> bool:
    """Whether a change parts any of these places from the main floor, for a base so wide."""
    was, parted = _floors(before, radius)[:1], _floors(after, radius)[1:]
    return any(
        (main & part & place).area > _POCKET for main, part, place in product(was, parted, places)
    )


def is_open_to_all(battle: Battle, at: Point, inches: float) -> bool:
    """Whether a base can come from the house's main floor to within so many inches of a point."""
    floors = open_ground(battle.land, WALKER)
    if floors and shapely.contains_xy(floors[0], *at):
        return True
    return bool(floors) and floors[0].dwithin(shapely.Point(at), inches + EPSILON)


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


class RollToDeploy(Step[Battle], frozen=True, tag="chest.roll-to-deploy"):
    def run(self, battle: Battle) -> None:
        order = roll_off(battle, battle.contenders, DEPLOYMENT, "for the order of deployment")
        for seat in reversed(list(order)):
            battle.then(TurnOf(seat), ChooseSegment(seat), DeployIndoors(seat))


class ChooseSegment(Ask[Battle], frozen=True, tag="chest.choose-segment"):
    seat: Seat

    def free(self, battle: Battle) -> dict[str, Area]:
        layout, taken = battle.state.setup.layout, battle.facts.zones.values()
        return {
            name: it
            for name, it in segments(layout).items()
            if not any(shapely.box(*zone).covers(shapely.box(*it)) for zone in taken)
        }

    def decision(self, battle: Battle) -> Decision:
        options = tuple(Option(name, Choose(name)) for name in self.free(battle))
        return Decision(
            self.seat, DEPLOYMENT, "Choose where your warband comes in.", options=options
        )

    def forced(self, battle: Battle) -> Action | None:
        gone = self.seat not in battle.contenders
        return self.decision(battle).options[0].action if gone else super().forced(battle)

    def answer(self, battle: Battle, action: Action) -> None:
        assert isinstance(action, Choose)
        if self.seat in battle.contenders:
            _come_in(battle, self.seat, action.option)


def _come_in(battle: Battle, seat: Seat, segment: str) -> None:
    battle.note(zones=battle.facts.zones | {seat: segments(battle.state.setup.layout)[segment]})
    battle.tell(DEPLOYMENT, f"{battle.side_name(seat)} come in by the {segment.lower()}", seat=seat)


class DeployIndoors(Deploy, frozen=True, tag="chest.deploy"):
    def deploy_the_rest(self, battle: Battle) -> None:
        """Ranks would stand behind walls and tables, so they gather at the way to the chests."""
        land, area = battle.land, self.area(battle)
        question = "way in", area, land.width, land.height
        head = land.scenery.keep(question, _way_in, battle, area)
        spots = iter(sorted(_lattice(area), key=partial(dist, head)))
        for warrior in self.waiting(battle):
            free = (it for it in spots if why_not_station(battle, self.seat, warrior, it) is None)
            spot = next(free, None) or self._make_room(battle, warrior, head)
            if spot := spot or self._spill_over(battle, warrior, area):
                deploy_at(battle, self.seat, warrior, spot, self.secret)
            else:
                deploy_near(battle, self.seat, warrior.id, head, self.secret)

    def _make_room(self, battle: Battle, warrior: Warrior, head: Point) -> Point | None:
        """A gap in the zone, which reaches further into the house if it has none."""
        layout = battle.state.setup.layout
        while (spot := room_near(battle, self.seat, warrior, head)) is None:
            if (deeper := _deepened(layout, self.area(battle))) is None:
                return None
            battle.note(zones=battle.facts.zones | {self.seat: deeper})
            text = f"There is no room for {warrior.name}, so the warband may deploy further in"
            battle.tell(DEPLOYMENT, text, seat=self.seat)
        return spot

    def _spill_over(self, battle: Battle, warrior: Warrior, segment: Area) -> Point | None:
        """The nearest place outside a full zone. If the segment that it grew from is walled off,
        that is a fault of the map."""
        is_open = any(is_open_to_all(battle, it, 0) for it in _lattice(segment))
        return self.place_outside(battle, warrior) if is_open else None

    def may_overflow_to(self, battle: Battle, warrior: Warrior, at: Point) -> bool:
        """No nearer the centre than a segment can reach."""
        layout = battle.state.setup.layout
        least = min(layout.width, layout.height) / 2 - _DEEPEST
        far = dist(at, centre(layout)) - warrior.radius >= least
        return far and super().may_overflow_to(battle, warrior, at)


def _deepened(layout: Layout, area: Area) -> Area | None:
    left, top, right, bottom = area
    depth = bottom - top if top == 0 or bottom == layout.height else right - left
    deeper = (
        left - _OVERFLOW * (right == layout.width),
        top - _OVERFLOW * (bottom == layout.height),
        right + _OVERFLOW * (left == 0),
        bottom + _OVERFLOW * (top == 0),
    )
    return deeper if depth + _OVERFLOW <= _DEEPEST else None


def _way_in(battle: Battle, area: Area) -> Point:
    """Where the shortest walk from the middle of a zone to the centre leaves that zone."""
    table, zone = battle.land, shapely.box(*area)
    start, goal = (
        nearest_free(table, Disc(it, WALKER), it, DEPTH) or it
        for it in (middle_of(area), centre(battle.state.setup.layout))
    )
    route = path_to(table, Disc(start, WALKER), goal)
    crossings = shapely.LineString(route.path if route else (start, goal)) & zone.exterior
    points = [(float(x), float(y)) for x, y in shapely.get_coordinates(crossings)]
    return min(points, key=lambda it: dist(it, goal), default=start)


def _lattice(area: Area) -> Iterator[Point]:
    left, top, right, bottom = area
    across, down = (int(side / _ELBOW_ROOM) for side in (right - left, bottom - top))
    for column, row in product(range(across), range(down)):
        x, y = (column + 0.5) / across, (row + 0.5) / down
        yield round(left + x * (right - left), 2), round(top + y * (bottom - top), 2)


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
        _come_in(battle, seat, names[round(seat * len(names) / len(battle.seats))])
        DeployIndoors(seat).deploy_the_rest(battle)


class RollToStart(Step[Battle], frozen=True, tag="chest.roll-to-start"):
    def run(self, battle: Battle) -> None:
        first = next(roll_off(battle, battle.contenders, DEPLOYMENT, "for who goes first"))
        battle.note(first_seat=first)
        battle.tell(DEPLOYMENT, f"{battle.side_name(first)} rolled highest", seat=first)
