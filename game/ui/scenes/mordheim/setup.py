"""A played set-up: placing terrain, and deploying."""

from collections.abc import Sequence

from game.engine.actions import Action, Done
from game.engine.records import PieceId, Point
from game.engine.terrain import Terrain
from game.engine.wording import listed
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.setup import AUTO, Deploy, Place, PlaceTerrain, Placing, Station
from game.ui.panels.tips import Tip
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import corners
from game.ui.scenes.mordheim.making_do import offering_to_make_do
from game.ui.scenes.mordheim.nooks import is_shut_in
from game.ui.scenes.placing import StationTool, TerrainTool
from game.ui.scenes.tool import Aim, Desk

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
        with offering_to_make_do(self.desk):
            super().order(action)


class DeployTool(StationTool):
    def __init__(self, desk: Desk, scene: Scene, step: Deploy) -> None:
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.own = [it.id for it in step.warriors(self.battle)]
        super().__init__(desk, scene, (corners(step.area(self.battle)),))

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

    def order(self, action: Action) -> None:
        with offering_to_make_do(self.desk):
            super().order(action)

    def aim(self, pointer: Aim | None) -> None:
        super().aim(pointer)
        aimed, selected = self.pointer, self.desk.selected
        if aimed and selected and self.tip is None and aimed.piece not in self.own:
            warrior = self.battle[selected[0]]
            if is_shut_in(self.battle, warrior, aimed.at):
                note = f"{warrior.name} may stand here, but no way out is wide enough for his base."
                self.tip = Tip("Shut in", note=note)

    def end(self) -> None:
        """It asks first about anyone who is shut in, whoever put him there."""
        placed = (it for it in self.battle.each(self.own) if it.at)
        names = [it.name for it in placed if is_shut_in(self.battle, it, it.at)]
        question = (
            f"{listed(names)} will be shut in, as no way out is wide enough." if names else ""
        )
        self.act_or_ask(Done(), question, "Deploy anyway")
