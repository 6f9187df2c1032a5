"""The questions put to a ship under fire: interceptors and evasion."""

from collections.abc import Sequence

from game.engine.records import Point
from game.rules.knight_hawks.attacks import Incoming
from game.rules.knight_hawks.to_hit import percent
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks.card import short_name
from game.ui.scenes.knight_hawks.console import Console, SpaceTool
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

    def draw_marks(self, pen: Pen) -> None:
        ends, chance = self.subject(), percent(self.incoming.attack(self.battle))
        pen.arrow(ends, theme.BAD)
        words = f"{short_name(self.incoming.shot.weapon)} · {chance}% to hit"
        self.note(pen, ends[-1], words, theme.BAD, "bolt")
