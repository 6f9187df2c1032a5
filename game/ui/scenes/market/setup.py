"""A played set-up: scenery, markers on its outlines, and deployment."""

from collections.abc import Sequence

import shapely
from msgspec.structs import replace
from pygame import Vector2
from shapely.geometry.base import BaseGeometry

from game.board.placing import grown
from game.board.shapes import Footprint
from game.engine.actions import Action, Move
from game.engine.records import PieceId, Point
from game.engine.terrain import Layout, Terrain
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import RADIUS
from game.rules.alkemy.scenery import MARKER_RADIUS, elements
from game.scenarios.market.deployment import deployment_area, usual_place
from game.scenarios.market.markers import PlaceMarker, snapped
from game.scenarios.market.scenery import FOR_ME, PlaceScenery, placements_of, scenery_area, stock
from game.scenarios.market.sides import zones
from game.ui.board.pen import Pen, rings_of
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import corners
from game.ui.scenes.placing import StationTool, TerrainTool, refusal_tip
from game.ui.scenes.tool import Aim, Desk, Tool

_NEAR_MISS, _HAIR = 1.0, 0.005


def whole_table(desk: Desk) -> Sequence[Point]:
    layout = desk.view.setup.layout
    return corners((0, 0, layout.width, layout.height))


def centre_line(layout: Layout) -> tuple[Point, Point]:
    """From edge to edge, halfway between the two deployment zones."""
    one, other = (Vector2(it.at) for it in zones(layout))
    middle, along = one.lerp(other, 0.5), (other - one).rotate(90) * (layout.width + layout.height)
    line = shapely.LineString([middle - along, middle + along])
    start, end = sorted((line & shapely.box(0, 0, layout.width, layout.height)).coords)
    return (start[0], start[1]), (end[0], end[1])


class SceneryTool(TerrainTool):
    """The shading follows the element in hand, and the way it is turned."""

    def __init__(self, desk: Desk, scene: Scene) -> None:
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        super().__init__(desk, scene.scenery, list(stock(self.battle).values()), ())
        self.index = len(elements(desk.view.terrain))
        self._shaded: tuple[str, float] | None = None
        self.aim(None)

    def region(self) -> Sequence[Point]:
        return whole_table(self.desk)

    def prompt(self) -> str:
        if self.area:
            return super().prompt()
        return (
            f"There is no room for the {self.model.name} this way round. Turn it, or take another."
        )

    def end_is_gold(self) -> bool:
        return True

    def placement(self, model: Terrain, at: Point, angle: float) -> tuple[Action, Terrain]:
        return PlaceScenery(model.id, at, angle), replace(model, at=at, angle=angle)

    def order(self, action: Action) -> None:
        """The referee would place any element, and is left to if that in hand finds no room."""
        if action == FOR_ME:
            turned = [self.angle] if self.angle else []
            action = next(placements_of(self.battle, self.model, self.desk.rng, *turned), FOR_ME)
        super().order(action)

    def aim(self, pointer: Aim | None) -> None:
        if self._shaded != (self.model.id, self.angle):
            self._shaded = (self.model.id, self.angle)
            self.area = rings_of(scenery_area(self.battle, *self._shaded))
        super().aim(pointer)


class MarkerTool(Tool):
    """Sets a vessel or a component on the lit stretches of outline, to which it snaps."""

    def __init__(self, desk: Desk, lines: BaseGeometry) -> None:
        super().__init__(desk)
        self.lines = lines
        parts = (it for it in shapely.get_parts(lines) if it.length)
        self.stretches = [[(x, y) for x, y in it.coords] for it in parts]
        self._middle = centre_line(desk.view.setup.layout)
        self._spot: Point | None = None

    def region(self) -> Sequence[Point]:
        return whole_table(self.desk)

    def prompt(self) -> str:
        return f"{self.decision.prompt} Click a lit line."

    def targets(self) -> Sequence[Point]:
        return [it[len(it) // 2] for it in self.stretches]

    def aim(self, pointer: Aim | None) -> None:
        self._spot = snapped(self.lines, pointer.at) if pointer else None
        self.tip = None
        if self._spot is not None:
            self.tip = refusal_tip(self.desk.engine.check(self.desk.state, PlaceMarker(self._spot)))

    def click(self, pointer: Aim, adding: bool = False) -> None:
        self.order(PlaceMarker(self._spot or pointer.at))

    def draw_under(self, pen: Pen) -> None:
        pen.line(self._middle, theme.faded(theme.TEXT, 0.6), 1.4, dash=8)

    def draw_over(self, pen: Pen) -> None:
        for stretch in self.stretches:
            pen.line(stretch, theme.lighter(theme.WALK, 0.4), 3.5)
        pen.pill(self._middle[0], "Centre line")
        if self._spot is not None:
            colour = theme.BAD if self.tip else theme.GOOD
            pen.ring(self._spot, MARKER_RADIUS, colour, 2.5, theme.faded(colour, 0.5))


class DeployTool(StationTool):
    def __init__(self, desk: Desk, scene: Scene) -> None:
        battle: Battle = desk.engine.scenario.referee(desk.state)
        self.battle = battle
        solid = (it.thing for it in battle.table.scenery.parts if it.effect.stops_bases)
        taken = [grown(it, RADIUS) for it in solid if isinstance(it, Footprint)]
        area = deployment_area(battle, desk.decision.seat) - shapely.union_all(taken)
        self._room = area.buffer(-_HAIR)
        super().__init__(desk, scene, rings_of(area))

    def spot(self, at: Point) -> Point:
        """A near miss snaps to the line, which is where a miniature is most often wanted."""
        misses = self._room.distance(shapely.Point(at)) > 0
        return (misses and snapped(self._room, at, _NEAR_MISS)) or at

    def left(self) -> int:
        own = (it for it in self.battle.pieces.values() if it.seat == self.decision.seat)
        return sum(it.at is None for it in own)

    def station(self, piece: PieceId, at: Point) -> Action:
        return Move(piece, (at,))

    def region(self) -> Sequence[Point]:
        return whole_table(self.desk)

    def commands(self) -> list[Command]:
        hint = "Deploy a different miniature first"
        swap = Command("Another miniature", self._swap, ".", hint=hint)
        return [swap, *super().commands()] if len(self.ready()) > 1 else super().commands()

    def order(self, action: Action) -> None:
        """The referee would place the first in line, and not the one in hand."""
        if action == FOR_ME and self.desk.selected:
            miniature = self.battle.pieces[self.desk.selected[0]]
            action = self.station(miniature.id, usual_place(self.battle, miniature))
        super().order(action)

    def _swap(self) -> None:
        ready = list(self.ready())
        self.select([ready[(ready.index(self.desk.selected[0]) + 1) % len(ready)]])
