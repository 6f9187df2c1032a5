"""The choices of close combat: who intercepts, and whom to strike."""

from collections.abc import Sequence

from game.engine.records import Point
from game.rules.mordheim import previews
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import Intercept
from game.rules.mordheim.combat import ChooseTarget
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.scenes.marks import draw_target
from game.ui.scenes.mordheim.odds import odds_tip
from game.ui.scenes.tool import Aim, Desk, Tool


class InterceptTool(Tool):
    def __init__(self, desk: Desk, step: Intercept) -> None:
        super().__init__(desk)
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.charger, self.target = self.battle[step.charger], self.battle[step.target]
        plan = previews.plan_charge(self.battle, self.charger, self.target, step.also)
        self.route = plan.path if plan else (self.charger.centre, self.target.centre)
        self.avoid = (*self.route, self.target.centre)

    def aim(self, pointer: Aim | None) -> None:
        self.tip = None
        if pointer and pointer.piece and pointer.piece in (self.target.id, *self.decision.pieces):
            struck = self.battle[pointer.piece]
            odds = previews.charge_odds(self.battle, self.charger, struck)
            self.tip = odds_tip(f"If {struck.name} takes the charge", odds)

    def draw_under(self, pen: Pen) -> None:
        pen.arrow(self.route, theme.GOLD)
        draw_target(pen, self.target.centre, self.target.radius)


class StrikeTool(Tool):
    def __init__(self, desk: Desk, step: ChooseTarget) -> None:
        super().__init__(desk)
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.striker = self.battle[step.warrior]
        desk.selected[:] = [self.striker.id]

    def targets(self) -> Sequence[Point]:
        return [self.battle[it].centre for it in self.decision.pieces]

    def aim(self, pointer: Aim | None) -> None:
        self.tip = None
        if pointer and pointer.piece and pointer.piece in self.decision.pieces:
            foe = self.battle[pointer.piece]
            odds = previews.blow_odds(self.battle, self.striker, foe)
            self.tip = odds_tip(f"All attacks on {foe.name}", odds)

    def draw_under(self, pen: Pen) -> None:
        for foe in map(self.battle.__getitem__, self.decision.pieces):
            draw_target(pen, foe.centre, foe.radius)
