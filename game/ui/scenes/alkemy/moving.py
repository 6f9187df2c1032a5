"""Selecting a miniature, seeing its reach, and clicking where it is to go."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.board.lines import between
from game.engine.actions import Action
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.rules.alkemy import previews
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.ui.board.pen import Lines, Pen, rings_of
from game.ui.kit import theme
from game.ui.kit.theme import Colour
from game.ui.scenes import marks
from game.ui.scenes.alkemy import intents
from game.ui.scenes.alkemy.intents import Intent
from game.ui.scenes.base import Scene
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim, Desk, Tool


class MoveTool(Tool):
    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__(desk)
        self.scene = scene
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.intent: Intent | None = None
        self.reaches: list[tuple[Lines, str, Colour]] = []
        self._taken = [*scene.of_interest(desk.view), *self.battle.landmarks()]
        self.select(self.first_choice())

    def first_choice(self) -> Sequence[PieceId]:
        """Who is selected when the decision is put."""
        return self.desk.selected[:1] or self.ready()[:1]

    @property
    def miniature(self) -> Miniature | None:
        return self.battle.pieces[self.desk.selected[0]] if self.desk.selected else None

    def refusal(self, action: Action) -> Refusal | None:
        return self.desk.engine.check(self.desk.state, action)

    def select(self, pieces: Sequence[PieceId]) -> None:
        super().select(pieces[:1])
        self.intent, self.reaches = None, []
        if (own := self.miniature) is None:
            return
        walk, run = previews.allowances(self.battle, own.id)
        for gait, most, colour in (("Run", run, marks.RUNNING), ("Walk", walk, theme.WALK)):
            if most:
                area = rings_of(previews.reach_area(self.battle, own.id, most))
                self.reaches.append((area, f"{gait} {marks.inches(most)}", colour))

    def intend(self, own: Miniature, pointer: Aim) -> Intent | None:
        return intents.moving(self.battle, own, pointer.at)

    def aim(self, pointer: Aim | None) -> None:
        own = self.miniature
        self.inches_along = bool(self.reaches) and self.shows_reach()
        intent = self.intend(own, pointer) if own and pointer else None
        if intent and intent.path and (refusal := self.refusal(intent.action)):
            intent = replace(intent, tip=refusal_tip(refusal), colour=theme.BAD, label="")
        self.pointer, self.intent, self.tip = pointer, intent, intent.tip if intent else None
        line = intent.sight.line if intent and intent.sight else None
        self.avoid = [between(*line, n / 8) for n in range(9)] if line else ()
        self.avoid = intent.path if intent and intent.path else self.avoid

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if self.intent is not None:
            self.order(self.intent.action)

    def shows_reach(self) -> bool:
        return True

    def glaze_ground(self, pen: Pen) -> None:
        if self.shows_reach():
            marks.glaze_reaches(pen, self.reaches, night=self.scene.scenery.is_night)

    def draw_under(self, pen: Pen) -> None:
        if self.intent and self.intent.path and (own := self.miniature):
            token = self.scene.portrait(own, pen.px(own.radius))
            marks.draw_move(pen, self.intent.path, token, self.intent.colour)

    def draw_over(self, pen: Pen) -> None:
        if (intent := self.intent) is not None:
            if intent.sight is not None:
                marks.draw_sight(pen, intent.sight)
            if intent.label and self.pointer:
                at = intent.path[-1] if intent.path else self.pointer.at
                marks.draw_move_label(pen, at, intent.label, marks.ON_GOLD, self._taken)
        if self.shows_reach():
            marks.draw_reach_labels(pen, self.reaches, self._taken)
