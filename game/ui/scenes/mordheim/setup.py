"""A played set-up: placing terrain, and deploying."""

from collections.abc import Sequence

from game.engine.actions import Action
from game.engine.records import PieceId, Point
from game.engine.terrain import Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.setup import Deploy, Place, Placing, Station
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.art import ghostly
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import corners
from game.ui.scenes.placing import TerrainTool, refusal_tip
from game.ui.scenes.tool import Aim, Desk, Tool


class PlaceTool(TerrainTool):
    def __init__(self, desk: Desk, scene: Scene, step: Placing) -> None:
        self.step = step
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        area = (corners(step.area(self.battle)),)
        super().__init__(desk, scene.scenery, step.stock(self.battle), area)

    def placement(self, model: Terrain, at: Point, angle: float) -> tuple[Action, Terrain]:
        place = Place(model.art, at, angle)
        return place, self.step.terrain(self.battle, place)


class DeployTool(Tool):
    """Each click puts down the next warrior. One already placed can be picked up again."""

    def __init__(self, desk: Desk, scene: Scene, step: Deploy) -> None:
        self.scene = scene
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.own = [it.id for it in step.warriors(self.battle)]
        self.area = corners(step.area(self.battle))
        super().__init__(desk)
        self.select(self.ready()[:1])

    def selectable(self) -> Sequence[PieceId]:
        return self.own

    def region(self) -> Sequence[Point]:
        return self.area

    def end_is_gold(self) -> bool:
        return True

    def prompt(self) -> str:
        if not self.desk.selected:
            return self.decision.prompt
        name, left = self.battle[self.desk.selected[0]].name, len(self.ready())
        return f"{self.decision.prompt} Next: {name}{f' ({left} left)' * bool(left)}."

    def cancel(self) -> bool:
        holding = list(self.desk.selected)
        self.select(self.ready()[:1])
        return holding != self.desk.selected

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self.tip = pointer, None
        if pointer and self.desk.selected and pointer.piece not in self.own:
            station = Station(self.desk.selected[0], pointer.at)
            self.tip = refusal_tip(self.desk.engine.check(self.desk.state, station))

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if pointer.piece and pointer.piece in self.own:
            self.select([pointer.piece])
        elif self.desk.selected:
            self.desk.act(Station(self.desk.selected[0], pointer.at))

    def draw_under(self, pen: Pen) -> None:
        pen.glass([self.area], theme.WALK, 0.14)

    def draw_over(self, pen: Pen) -> None:
        if self.pointer and self.desk.selected and self.pointer.piece not in self.own:
            warrior = self.battle[self.desk.selected[0]]
            token = self.scene.portrait(warrior, pen.px(warrior.radius))
            pen.sprite(ghostly(token, 0.4 if self.tip else 0.85), self.pointer.at)
