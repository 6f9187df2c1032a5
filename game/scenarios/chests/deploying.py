"""Each warband's choice of a stretch of wall, and its places there."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import dist

import shapely

from game.board.bases import Disc
from game.board.paths import path_to
from game.board.spots import nearest_free
from game.engine.actions import Action, Choose, Decision, Option
from game.engine.records import Point, Seat
from game.engine.steps import Ask, Step
from game.engine.terrain import Layout
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Area, middle_of
from game.rules.mordheim.setup import (
    Deploy,
    TurnOf,
    deploy_at,
    deploy_near,
    roll_off,
    room_near,
    why_not_station,
)
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.floor import (
    DEPTH,
    WALKER,
    centre,
    is_open_to_all,
    segments,
)

DEPLOYMENT = "mordheim.multiplayer"
_OVERFLOW, _DEEPEST = 2.0, 10.0
"""What a full segment gains in depth, and its limit: short of the corner's other segment."""
APART = 6.0
_ELBOW_ROOM = 1.2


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
            come_in(battle, self.seat, action.option)


def come_in(battle: Battle, seat: Seat, segment: str) -> None:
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
