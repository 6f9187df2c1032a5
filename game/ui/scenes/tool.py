"""Tools: how one decision is put to a person. The plain `Tool` can put any decision by its kind."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct, field

from game.engine.actions import Action, Count, Decision, Done, Move, Option, Pick
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.state import AnyState, AnyView
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.kit.trailing import Trailing
from game.ui.panels.tips import Tip

SLIP = 0.2
"""The inches by which a click may miss an outline that it was meant for."""


class Desk(Struct, frozen=True):
    """All that a tool may know and do. `state` is imagined from the view: it holds no secrets."""

    engine: Engine
    view: AnyView
    state: AnyState
    decision: Decision
    selected: list[PieceId]
    """The selection, which outlives the decision."""
    where: Callable[[PieceId], Point | None]
    act: Callable[[Action], object]
    """Play an action, or show why it is refused."""
    refuse: Callable[[Refusal], object]
    tell: Callable[[str], object]
    """Show a notice over the board, until the next click or key."""
    confirm: Callable[[str, str, Callable[[], object]], object]
    """Ask a question, with a label for yes, before doing something."""
    rng: Random
    """For what the player leaves to chance. It differs from game to game, and is not the dice."""
    shared: bool = False
    """Another person at this screen may be looking."""
    switches: set[str] = field(default_factory=set)
    """The tool's buttons that are on. They outlast the tool, until the phase ends."""


class Aim(Struct, frozen=True):
    """What the pointer is on."""

    at: Point
    piece: PieceId | None = None


class Tool:
    """Lives for one decision. Previews are worked out in `aim`, and only drawn by the rest."""

    selects_several = False
    """Whether dragging draws a selection box; otherwise it pans."""
    lingers = False
    """Whether the phase waits to be ended after its last order, if that can then be undone."""
    inches_along = False
    """Whether a second click on the selected piece's token is a click on the ground beneath."""
    trailing: Trailing[Any] | None = None
    """For previews that take longer than a frame. The screen gives it time."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.decision = desk.decision
        self.tip: Tip | None = None
        self.avoid: Sequence[Point] = ()
        """Points of the board that the tip should not cover."""
        self.pointer: Aim | None = None
        self.number = round(sum(desk.decision.bounds) / 2)
        Tool.select(self, list(desk.selected))

    def prompt(self) -> str:
        return self.decision.prompt

    def ready(self) -> Sequence[PieceId]:
        """The pieces to mark as able to act."""
        return self.decision.pieces

    def selectable(self) -> Sequence[PieceId]:
        return self.ready()

    def tab_stops(self) -> Sequence[PieceId]:
        """Those who can act; with none left, those who can only be selected."""
        return self.ready() or self.selectable()

    def region(self) -> Sequence[Point]:
        """The corners of an area that the camera must take in when the decision is put."""
        return ()

    def targets(self) -> Sequence[Point]:
        """The places worth pointing at; N steps through them."""
        return list(self.sites().values())

    def must_see(self) -> Sequence[Point]:
        """What the prompt speaks of, for the camera to bring into view: the last above all."""
        return ()

    def sites(self) -> dict[Action, Point]:
        """The options that are places on the board, each with its middle."""
        return {}

    def commands(self) -> list[Command]:
        commands = self.option_commands(self.decision.options)
        if self.decision.kind != "number":
            return commands
        low, high = self.decision.bounds
        return [
            Command("Less", partial(self._count, -1), ",", enabled=self.number - 1 >= low),
            Command("More", partial(self._count, 1), ".", enabled=self.number + 1 <= high),
            Command(
                f"Say {self.number}", partial(self.desk.act, Count(self.number)), "Enter", True
            ),
            *(it for it in commands if it.key != "Enter"),
        ]

    def option_commands(self, options: Sequence[Option]) -> list[Command]:
        """A numbered button for each option. `Done` takes Enter and goes last."""
        numbered = [it for it in options if it.action != Done()]
        gold = self.decision.kind == "option" and not (self.decision.secret or self.end_is_gold())
        commands = [
            Command(
                it.label,
                partial(self.order, it.action),
                str(n) if n < 10 else "",
                gold and n == 1,
                hint=it.hint,
                gives=it.action,
            )
            for n, it in enumerate(numbered, 1)
        ]
        ends = (it for it in options if it.action == Done())
        gold = self.end_is_gold()
        return commands + [Command(it.label, self.end, "Enter", gold, hint=it.hint) for it in ends]

    def end_is_gold(self) -> bool:
        """Whether ending is the main button, as it is where the orders are given on the board."""
        return all(it.action == Done() for it in self.decision.options)

    def order(self, action: Action) -> None:
        """Give an order. A tool overrides this to ask first about a fateful one."""
        self.desk.act(action)

    def act_or_ask(self, action: Action, question: str, yes: str) -> None:
        """Play an action: at once if there is no question, and otherwise on a yes."""
        act = partial(self.desk.act, action)
        if question:
            self.desk.confirm(question, yes, act)
        else:
            act()

    def end(self) -> None:
        self.desk.act(Done())

    def select(self, pieces: Sequence[PieceId]) -> None:
        allowed = self.selectable()
        self.desk.selected[:] = [piece for piece in pieces if piece in allowed]

    def switch_to(self, piece: PieceId) -> None:
        """If another is in hand, so that the card and the prompt do not speak of somebody else."""
        if self.desk.selected and piece not in self.desk.selected and piece in self.selectable():
            self.select([piece])

    def cancel(self) -> bool:
        """Back out one step, on Escape or a right click; false if there is nothing to leave."""
        had = bool(self.desk.selected)
        self.select(())
        return had

    @property
    def overlooked(self) -> bool:
        """Whether an opponent is watching, from whom a hint would have to be kept."""
        return False

    def cover(self) -> None:
        """Have him look away."""

    def turn(self, steps: int) -> bool:
        """Turn what is being placed, on Shift and the wheel; false if nothing turns."""
        return False

    def aim(self, pointer: Aim | None) -> None:
        self.pointer = pointer

    def consider(self, order: object) -> None:
        """The pointer is off the board, on the button that gives this order."""

    def take_up(self, order: Action) -> None:
        """Take in hand whatever a click would need for an order: one hinted at, or just undone."""

    def click(self, pointer: Aim, adding: bool = False) -> None:
        """A click on the board; `adding` if Shift was held."""
        if self.decision.kind == "piece" and pointer.piece is not None:
            self.desk.act(Pick(pointer.piece))
        elif self.decision.kind == "path" and pointer.piece and pointer.piece in self.ready():
            self.select([pointer.piece])
        elif line := self._straight_line(pointer):
            self.desk.act(Move(self.desk.selected[0], line))

    def glaze_ground(self, pen: Pen) -> None:
        """Call `pen.glaze`, before a map's ground is drawn."""

    def draw_under(self, pen: Pen) -> None:
        """Draw on the ground, beneath the pieces."""
        if self.pointer and (line := self._straight_line(self.pointer)):
            refused = self.desk.engine.check(self.desk.state, Move(self.desk.selected[0], line))
            pen.arrow(line, theme.BAD if refused else theme.WALK)

    def draw_over(self, pen: Pen) -> None:
        """Draw above the pieces."""

    def _straight_line(self, pointer: Aim) -> tuple[Point, Point] | None:
        moving = self.decision.kind == "path" and self.desk.selected
        start = self.desk.where(self.desk.selected[0]) if moving else None
        return start and (start, pointer.at)

    def _count(self, step: int) -> None:
        self.number += step
