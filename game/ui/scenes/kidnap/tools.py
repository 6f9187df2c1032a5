"""Searching, cutting and burning tents."""

from collections.abc import Sequence
from functools import partial

import shapely

from game.engine.actions import Done, Option
from game.engine.records import Point, TerrainId
from game.engine.state import AnyView
from game.engine.terrain import Terrain
from game.engine.wording import percent
from game.rules.mordheim import fire
from game.scenarios.kidnap.damage import FIRE, Torch
from game.scenarios.kidnap.facts import ATTACKER, VICTIM
from game.scenarios.kidnap.tents import floor, is_closed, openings, tents
from game.ui.board.pen import Pen, rings_of
from game.ui.kit import theme, tokens
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip, TipRow, itemised
from game.ui.scenes.base import Badge
from game.ui.scenes.marks import draw_mark
from game.ui.scenes.mordheim.moving import MoveTool
from game.ui.scenes.mordheim.shooting import ShootTool
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.standing import StandingOrders
from game.ui.scenes.tool import Aim, Desk, Tool

DOORWAY = Badge("eye", theme.TEXT, "Come within 2″ to look inside")


def unsearched(view: AnyView) -> list[Terrain]:
    captive = view.pieces.get(VICTIM)
    return [it for it in view.terrain.values() if captive and captive.secret and is_closed(it)]


class CutTool(Tool):
    """Guards stand against their own tents turn after turn, and need not be asked each time."""

    def __init__(self, desk: Desk, orders: StandingOrders) -> None:
        super().__init__(desk)
        self.never = orders.button(desk, "Stop asking")

    def prompt(self) -> str:
        if self.decision.seat != ATTACKER:
            return (
                "A ringed guard could slash your own tent. Leave it, unless he needs a way through."
            )
        return "Click a ringed warrior to have him slash the tent beside him."

    def end_is_gold(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        leaving = [it for it in self.decision.options if it.action == Done()]
        return [self.never, *self.option_commands(leaving)]


class SearchTool(MoveTool):
    """The attacker's moves, with an eye on each doorway that has still to be looked into."""

    def prompt(self) -> str:
        """Once she is found, the next step of the rescue."""
        captive = self.desk.view.pieces.get(VICTIM)
        if captive is None or captive.secret or not captive.at or self.chargers:
            return super().prompt()
        if VICTIM in self.ready() and self.desk.selected in ([], [VICTIM]):
            return f"Move {captive.name} to any table edge, with a warrior within 2″ of her."
        if captive.seat != ATTACKER and not self.desk.selected:
            return f"To free {captive.name}, end the turn within 2″, nearer than any defender."
        return super().prompt()

    def draw_over(self, pen: Pen) -> None:
        badge = tokens.badge(DOORWAY.icon, DOORWAY.colour, pen.canvas.px(20))
        for tent in unsearched(self.desk.view):
            draw_mark(pen, badge, openings(tent)[0].spot(0.35))
        super().draw_over(pen)


class GuardTool(MoveTool):
    """The defender's moves."""

    def prompt(self) -> str:
        captive = self.desk.view.pieces.get(VICTIM)
        free = captive is not None and captive.at and captive.seat == ATTACKER
        if not free or self.desk.selected or self.chargers or not self.ready():
            return super().prompt()
        return "She is taken back if a turn ends with a defender within 2″ of her, and no attacker."


class TorchTool(ShootTool):
    """A warrior with a fire weapon shoots at a tent as he does at an enemy."""

    def _torches(self) -> list[Torch]:
        actions = (it.action for it in self.decision.options)
        return [it for it in actions if isinstance(it, Torch) and it.piece in self.desk.selected]

    def _torch_at(self, pointer: Aim | None) -> Torch | None:
        """An enemy in a tent is aimed at before the tent itself."""
        if pointer is None or pointer.piece is not None or not (torches := self._torches()):
            return None
        point = shapely.Point(pointer.at)
        under = (it.id for it in tents(self.battle) if floor(it).outline.dwithin(point, 0.2))
        return next((Torch(torches[0].piece, it) for it in under), None)

    def buttoned(self) -> list[Option]:
        return [it for it in super().buttoned() if not isinstance(it.action, Torch)]

    def targets(self) -> Sequence[Point]:
        return [*super().targets(), *(self._spot_on(it.tent) for it in self._torches())]

    def _spot_on(self, key: TerrainId) -> Point:
        """A point of the tent that nobody stands on."""
        bases = (shapely.Point(it.centre).buffer(it.radius + 0.4) for it in self.battle.warriors())
        tent = self.battle.terrain[key]
        bare = floor(tent).outline - shapely.union_all(list(bases))
        return tent.at if bare.is_empty else (bare.point_on_surface().x, bare.point_on_surface().y)

    def prompt(self) -> str:
        if self.warrior is None or not self._torches():
            return super().prompt()
        if self.decision.seat != ATTACKER:
            idle = (
                f"{self.warrior.name} has no enemy to shoot at; only your own tents are in range."
            )
            return super().prompt() if self.enemies else idle
        marked = "enemy or tent" if self.enemies else "tent"
        return f"Click a marked {marked} for {self.warrior.name} to set alight."

    def aim(self, pointer: Aim | None) -> None:
        super().aim(pointer)
        if (torch := self._torch_at(pointer)) is not None:
            tent = self.battle.terrain[torch.tent]
            self.avoid = [self.battle[torch.piece].centre, tent.at, *floor(tent).points]
            title = f"Cannot fire the {tent.name}"
            self.tip = refusal_tip(self.refusal(torch), title) or self._odds(torch)

    def _odds(self, torch: Torch) -> Tip:
        title = f"Fire the {self.battle.terrain[torch.tent].name}"
        if not self.battle.free_measuring:
            return Tip(title, note="The range is measured once the shot is declared.", rule=FIRE)
        hit, catches = torch.needs(self.battle), fire.CATCHES
        rows = [
            TipRow(f"Hit on {hit}", percent(hit.chance()), True, rule="mordheim.shoot"),
            *itemised(hit),
            TipRow(f"It catches on {catches}", percent(catches.chance()), True),
        ]
        chance = percent(hit.chance() * catches.chance())
        return Tip(title, "Chance to set it ablaze", chance, rows, rule=FIRE)

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if (torch := self._torch_at(pointer)) is None:
            super().click(pointer, adding)
        elif self.decision.seat == ATTACKER or self.refusal(torch):
            self.order(torch)
        else:
            # A click meant for a guard inside could easily land on the canvas.
            question = f"The {self.battle.terrain[torch.tent].name} is your own."
            self.desk.confirm(question, "Fire it", partial(self.order, torch))

    def draw_under(self, pen: Pen) -> None:
        aimed = self._torch_at(self.pointer)
        badge = tokens.badge("flame", theme.FIRE, pen.canvas.px(22))
        for torch in self._torches():
            if self.decision.seat != ATTACKER and torch != aimed:
                continue
            outline = rings_of(floor(self.battle.terrain[torch.tent]).outline.buffer(0.2))
            pen.glass(outline, theme.FIRE, 0.3 if torch == aimed else 0.08)
            draw_mark(pen, badge, self._spot_on(torch.tent))
        super().draw_under(pen)
