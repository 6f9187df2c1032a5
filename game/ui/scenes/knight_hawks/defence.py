"""The questions put to a ship under fire: interceptors and evasion."""

from collections.abc import Sequence
from functools import partial

from game.engine.records import Point
from game.rules.knight_hawks.actions import Intercept
from game.rules.knight_hawks.attacks import Incoming, Interception
from game.rules.knight_hawks.to_hit import percent
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks.card import short_name
from game.ui.scenes.knight_hawks.console import Console, SpaceTool
from game.ui.scenes.knight_hawks.overlays import draw_shot
from game.ui.scenes.tool import Desk


class UnderFire(SpaceTool):
    """The target's answer to a shot. The suggested one is first, and gold."""

    def __init__(self, desk: Desk, console: Console, incoming: Incoming) -> None:
        super().__init__(desk, console)
        self.incoming = incoming

    def subject(self) -> Sequence[Point]:
        shot = self.incoming.shot
        return [at for it in (shot.ship, shot.target) if (at := self.desk.where(it))]

    def side_commands(self) -> list[Command]:
        return [self.standing_order("Always as suggested")]

    def draw_plan(self, pen: Pen) -> None:
        ends = self.subject()
        draw_shot(pen, self.camera, ends[0], ends[-1], theme.BAD)

    def draw_marks(self, pen: Pen) -> None:
        ends, chance = self.subject(), percent(self.incoming.attack(self.battle))
        words = f"{short_name(self.incoming.shot.weapon)} · {chance}% to hit"
        self.note(pen, ends[-1], words, theme.BAD, "bolt")


class Intercepting(UnderFire):
    """The number starts at the suggested one."""

    def __init__(self, desk: Desk, console: Console, incoming: Interception) -> None:
        super().__init__(desk, console, incoming)
        self.launchers = incoming.useful_launchers(self.battle)
        suggested = incoming.suggested(self.battle)
        assert isinstance(suggested, Intercept)
        self.number = len(suggested.launchers)

    def commands(self) -> list[Command]:
        number = self.number
        chance = percent(self.incoming.attack(self.battle, number))
        launch = partial(self.desk.act, Intercept(self.launchers[:number]))
        return [
            Command("None", partial(self.desk.act, Intercept()), "X", enabled=number > 0),
            Command("Fewer", partial(self._count, -1), "S", enabled=number > 0),
            Command("More", partial(self._count, 1), "W", enabled=number < len(self.launchers)),
            Command(f"Launch {number or 'none'}: {chance}% to be hit", launch, "Enter", True),
        ]
