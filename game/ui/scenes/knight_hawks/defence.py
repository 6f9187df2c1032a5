"""The questions put to a ship under fire: interceptors and evasion."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from game.engine.records import Point
from game.engine.wording import counted, listed
from game.rules.knight_hawks.actions import Intercept
from game.rules.knight_hawks.attacks import Incoming, Interception, sources
from game.rules.knight_hawks.tables import weapon_of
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

    incoming: Interception

    def __init__(self, desk: Desk, console: Console, incoming: Interception) -> None:
        super().__init__(desk, console, incoming)
        self.lenders = incoming.lenders(self.battle)
        self.launchers = incoming.useful_launchers(self.battle)
        self.first = 0
        """The index of the lender whose interceptors go first."""
        suggested = incoming.suggested(self.battle)
        assert isinstance(suggested, Intercept)
        self.number = len(suggested.launchers)

    def prompt(self) -> str:
        stocks = [f"{it.id} has {it.interceptors}" for it in self.lenders]
        return f"{super().prompt()} {listed(stocks)}. {self._still_to_come()}".strip()

    def _still_to_come(self) -> str:
        coming = Counter(
            weapon_of(it.shot.weapon).name for it in self.incoming.to_come(self.battle)
        )
        words = [counted(number, name) for name, number in coming.items()]
        return f"Still to come here: {listed(words)}." if words else ""

    def side_commands(self) -> list[Command]:
        if len(self.lenders) == 1:
            return super().side_commands()
        label = f"Spend {self.lenders[self.first].id}'s first"
        hint = "Change which ship in this hex launches first"
        return [Command(label, self._next_lender, "F", hint=hint), *super().side_commands()]

    def _next_lender(self) -> None:
        self.first = (self.first + 1) % len(self.lenders)
        self.launchers = self.incoming.useful_launchers(self.battle, self.first)

    def commands(self) -> list[Command]:
        number, order = self.number, Intercept(self.launchers[: self.number])
        hint = sources(order.launchers)
        chance = percent(self.incoming.attack(self.battle, number))
        launch = partial(self.desk.act, order)
        return [
            Command("None", partial(self.desk.act, Intercept()), "X", enabled=number > 0),
            Command("Fewer", partial(self._count, -1), "S", enabled=number > 0),
            Command("More", partial(self._count, 1), "W", enabled=number < len(self.launchers)),
            Command(
                f"Launch {number or 'none'}: {chance}% to be hit", launch, "Enter", True, hint=hint
            ),
        ]
