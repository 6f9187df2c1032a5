"""A played set-up: placing terrain, and deploying."""

from collections.abc import Sequence

from game.engine.actions import Action
from game.engine.records import PieceId, Point
from game.engine.terrain import Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.setup import AUTO, Deploy, Place, PlaceTerrain, Placing, Station
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import corners
from game.ui.scenes.placing import StationTool, TerrainTool
from game.ui.scenes.tool import Desk

_HALF_A_VIEW = 9


class PlaceTool(TerrainTool):
    def __init__(self, desk: Desk, scene: Scene, step: Placing) -> None:
        self.step = step
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        area = (corners(step.area(self.battle)),)
        super().__init__(desk, scene.scenery, step.stock(self.battle), area)

    def placement(self, model: Terrain, at: Point, angle: float) -> tuple[Action, Terrain]:
        place = Place(model.art, at, angle)
        return place, self.step.terrain(self.battle, place)

    def order(self, action: Action) -> None:
        """The referee would place any piece, and is left to if that in hand finds no room."""
        if action == AUTO and isinstance(self.step, PlaceTerrain):
            action = next(self.step.places(self.battle, self.desk.rng, stock=[self.model]), AUTO)
        super().order(action)


class DeployTool(StationTool):
    def __init__(self, desk: Desk, scene: Scene, step: Deploy) -> None:
        battle: Battle = desk.engine.scenario.referee(desk.state)
        self.own = [it.id for it in step.warriors(battle)]
        super().__init__(desk, scene, (corners(step.area(battle)),))

    def region(self) -> Sequence[Point]:
        """The middle of a long edge, since the whole of it would make the tokens tiny."""
        xs, ys = zip(*super().region(), strict=True)
        middle = (min(ys) + max(ys)) / 2
        half = min(max(ys) - middle, _HALF_A_VIEW)
        return corners((min(xs), middle - half, max(xs), middle + half))

    def selectable(self) -> Sequence[PieceId]:
        return self.own

    def station(self, piece: PieceId, at: Point) -> Action:
        return Station(piece, at)
