"""The choices of close combat: who intercepts, and whom to strike."""

from collections.abc import Sequence

from game.engine.dice import TWO_D6
from game.engine.records import Point
from game.engine.wording import percent
from game.rules.mordheim import previews
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import Intercept, also_reached
from game.rules.mordheim.combat import ChooseTarget
from game.rules.mordheim.odds import Odds
from game.rules.mordheim.psychology import fears, leadership
from game.rules.mordheim.warriors import Warrior
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import ON_GOLD, draw_move, draw_name, draw_target
from game.ui.scenes.mordheim.odds import odds_tip
from game.ui.scenes.tool import Aim, Desk, Tool


class NamingTool(Tool):
    """A choice among warriors. Each is named on the board, as his button names him."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.battle: Battle = desk.engine.scenario.referee(desk.state)

    def targets(self) -> Sequence[Point]:
        return [self.battle[it].centre for it in self.decision.pieces]

    def label(self, warrior: Warrior) -> str:
        return warrior.name

    def draw_over(self, pen: Pen) -> None:
        taken = [it.centre for it in self.battle.warriors()]
        for warrior in map(self.battle.__getitem__, self.decision.pieces):
            draw_name(pen, warrior.centre, warrior.radius, self.label(warrior), ON_GOLD, taken)


class InterceptTool(NamingTool):
    def __init__(self, desk: Desk, scene: Scene, step: Intercept) -> None:
        super().__init__(desk)
        self.scene, self.step = scene, step
        self.charger, self.target = self.battle[step.charger], self.battle[step.target]
        self.also = also_reached(self.battle, self.charger, self.target, step.also)
        plan = previews.plan_charge(self.battle, self.charger, self.target, self.also)
        self.route = plan.path if plan else (self.charger.centre, self.target.centre)
        self.avoid = (*self.route, self.target.centre)

    def aim(self, pointer: Aim | None) -> None:
        self.tip = None
        if pointer and pointer.piece and pointer.piece in (self.target.id, *self.decision.pieces):
            struck = self.battle[pointer.piece]
            title = f"If {self.charger.name} strikes {struck.name}"
            self.tip = odds_tip(title, self._odds_against(struck), self._fear_of(struck))

    def must_see(self) -> Sequence[Point]:
        return [self.charger.centre, self.target.centre, *self.targets()]

    def _odds_against(self, struck: Warrior) -> Odds:
        """Only the tests on the way are still to come."""
        battle, charger, run = self.battle, self.charger, self.route
        if struck.id == self.target.id:
            struck = previews.first_struck(battle, struck, self.also)
        else:
            run, _ = self.step.meetings(battle)[struck.id]
        odds = previews.arrival_odds(battle, charger, run[-1], struck)
        return odds.after(*battle.hurdles(charger, run))

    def _fear_of(self, struck: Warrior) -> str:
        """The charger has passed any test for his target, but not for one who steps in."""
        if struck.id == self.target.id:
            return ""
        for one, other, then in (
            (struck, self.charger, "he stays put and the charge goes through"),
            (self.charger, struck, "he hits only on a 6"),
        ):
            if fears(self.battle, one, other):
                fails = percent(1 - leadership(self.battle, one).chance(TWO_D6))
                return f"If {one.name} fails his fear test ({fails}), {then}."
        return ""

    def label(self, warrior: Warrior) -> str:
        if not fears(self.battle, warrior, self.charger):
            return warrior.name
        nerve = leadership(self.battle, warrior).chance(TWO_D6)
        return f"{warrior.name} · {percent(nerve)} to dare"

    def draw_under(self, pen: Pen) -> None:
        token = self.scene.portrait(self.charger, pen.px(self.charger.radius))
        draw_move(pen, self.route, token, theme.GOLD)
        draw_target(pen, self.target.centre, self.target.radius)


class StrikeTool(NamingTool):
    def __init__(self, desk: Desk, scene: Scene, step: ChooseTarget) -> None:
        super().__init__(desk)
        self.striker = self.battle[step.warrior]
        desk.selected[:] = [self.striker.id]
        self._tips = {
            foe.id: odds_tip(
                f"All attacks on {foe.name}",
                previews.blow_odds(self.battle, self.striker, foe),
                scene.caution(foe),
            )
            for foe in map(self.battle.__getitem__, self.decision.pieces)
        }

    def prompt(self) -> str:
        return " ".join([super().prompt(), *(it.note for it in self._tips.values() if it.note)])

    def region(self) -> Sequence[Point]:
        return self.targets()

    def label(self, warrior: Warrior) -> str:
        return f"{warrior.name} · {self._tips[warrior.id].figure}"

    def aim(self, pointer: Aim | None) -> None:
        self.tip = self._tips.get(pointer.piece or "") if pointer else None

    def draw_under(self, pen: Pen) -> None:
        for foe in map(self.battle.__getitem__, self.decision.pieces):
            draw_target(pen, foe.centre, foe.radius)
