"""What the two ways of plotting a move share."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from game.board.hexes import Hex
from game.engine.errors import Refusal
from game.engine.records import Point
from game.engine.wording import counted
from game.rules.knight_hawks.actions import Plot
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import Course, helm
from game.rules.knight_hawks.ships import Ship
from game.ui.board.pen import Pen
from game.ui.kit.commands import Command


class Helm:
    """`course` is the plot so far, if one has been begun."""

    def __init__(self, battle: Battle, ship: Ship, refuse: Callable[[Refusal], object]) -> None:
        self.battle, self.ship, self.refuse = battle, ship, refuse
        self.limits = helm(battle, ship)
        self.course: Course | None = None

    @property
    def plot(self) -> Plot:
        return self.course.plot if self.course else Plot(self.ship.id, "")

    @cached_property
    def prizes(self) -> dict[Hex, Course]:
        """The endings that the scenario rewards, where they are known beforehand."""
        return {}

    def outskirts(self) -> Sequence[Hex]:
        """The hexes that should be in view while the move is plotted."""
        raise NotImplementedError

    def claims(self, point: Point) -> bool:
        """Whether a click here belongs to the plot, whatever ship lies under it."""
        raise NotImplementedError

    def handles(self) -> Sequence[Point]:
        """Where its own controls lie on the board."""
        return ()

    def prompt(self) -> str:
        raise NotImplementedError

    def preview(self, point: Point) -> Course | None:
        """The course that a click here would give."""
        raise NotImplementedError

    def click(self, point: Point) -> bool:
        """True if the click completes the plot."""
        raise NotImplementedError

    def turn(self, way: int) -> None:
        """Turn the end of the plot a hexside: 1 is left, -1 right."""
        raise NotImplementedError

    def targets(self) -> Sequence[Point]:
        raise NotImplementedError

    def draw_under(self, pen: Pen) -> None:
        raise NotImplementedError

    def draw_over(self, pen: Pen, shown: Course) -> None:
        """Draw above the ghost ship."""

    def commands(self) -> list[Command]:
        return [
            Command("Left", partial(self.turn, 1), "A", hint="Turn the ship where it ends"),
            Command("Right", partial(self.turn, -1), "D", hint="Turn the ship where it ends"),
        ]

    def out_of_reach(self) -> Refusal:
        slowest, fastest, mr, must_turn = self.limits
        span = f"{slowest} to {fastest} hexes" if slowest < fastest else counted(fastest, "hex")
        turns = f"must begin with {counted(mr, 'turn')}" if must_turn else f"may turn {mr} times"
        if not must_turn and mr < 2:
            turns = "may turn once" if mr else "cannot turn"
        reason = f"{self.ship.id} cannot get there: it must fly {span}, and {turns}."
        return Refusal("hawks.speed", reason)
