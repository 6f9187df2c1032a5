"""Placing the chests at set-up."""

from collections.abc import Sequence

from game.engine.actions import Action
from game.engine.records import Point
from game.engine.terrain import Layout
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.setup import AUTO, Station
from game.scenarios.chests.floor import FROM_CENTRE, centre
from game.scenarios.chests.setup import PlaceChest
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.art import ghostly
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import corners
from game.ui.scenes.mordheim.making_do import offering_to_make_do
from game.ui.scenes.placing import PlacingTool
from game.ui.scenes.tool import Aim, Desk


def chest_area(layout: Layout) -> Sequence[Point]:
    x, y = centre(layout)
    return corners((x - FROM_CENTRE, y - FROM_CENTRE, x + FROM_CENTRE, y + FROM_CENTRE))


class ChestTool(PlacingTool):
    """Places a chest during set-up."""

    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__(desk)
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.scene, self.chest = scene, self.battle.pieces[desk.decision.pieces[0]]
        self.middle = centre(desk.view.setup.layout)

    def region(self) -> Sequence[Point]:
        return chest_area(self.desk.view.setup.layout)

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self.tip = pointer, None
        if pointer is not None and not self.judge(pointer, Station(self.chest.id, pointer.at)):
            self.pointer = None

    def click(self, pointer: Aim, adding: bool = False) -> None:
        self.desk.act(Station(self.chest.id, pointer.at))

    def order(self, action: Action) -> None:
        """The referee would choose the same places in every game."""
        with offering_to_make_do(self.desk):
            if action == AUTO:
                action = next(PlaceChest(self.decision.seat).candidates(self.battle, self.desk.rng))
            super().order(action)

    def draw_under(self, pen: Pen) -> None:
        pen.ring(self.middle, FROM_CENTRE, "#BFE6FF", 2, theme.faded(theme.WALK, 0.2))

    def draw_over(self, pen: Pen) -> None:
        if self.pointer is not None:
            picture = self.scene.portrait(self.chest, pen.px(self.chest.radius))
            pen.sprite(ghostly(picture, 0.4 if self.tip else 0.9), self.pointer.at)
