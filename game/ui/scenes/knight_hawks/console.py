"""What the tools for ships' orders share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace
from pygame import FRect

from game.engine.actions import Action, Done
from game.engine.records import Point, RuleId, Seat
from game.rules.knight_hawks.battle import Battle
from game.ui.board.pen import Pen
from game.ui.kit import widgets
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour, Team
from game.ui.panels.layout import MARGIN
from game.ui.scenes.knight_hawks import sheet
from game.ui.scenes.knight_hawks.camera import SpaceCamera
from game.ui.scenes.knight_hawks.labels import draw_note
from game.ui.scenes.knight_hawks.sheet import Row, Sheet
from game.ui.scenes.standing import StandingOrders
from game.ui.scenes.tool import Desk, Tool

STANDING_ORDERS: dict[RuleId, str] = {
    "hawks.defensive-fire": "Fire defensively at the best targets without asking",
    "hawks.interceptors": "Launch the suggested interceptors without asking",
    "hawks.evasion": "Evade torpedoes as suggested without asking",
    "hawks.repair": "Follow the suggested repair plan without asking",
}
_SIDE_BUTTON = 36
T = TypeVar("T")


class Console(Struct):
    """What outlives a decision: the camera, and each seat's switches."""

    camera: SpaceCamera
    team: Callable[[Seat | None], Team]
    standing: StandingOrders
    switched_on: set[tuple[Seat, str]] = field(default_factory=set)
    entry_speeds: dict[Seat, int] = field(default_factory=dict)
    """The speed last chosen for a ship being placed, which the next one takes too."""
    foregone: Action | None = None
    """The answer to the next question, where the last order has given it already."""
    panels: list[FRect] = field(default_factory=list)
    """The sheet and the side buttons of this frame, which hide the ships beneath them."""

    def is_on(self, seat: Seat, switch: str) -> bool:
        return (seat, switch) in self.switched_on

    def flip(self, seat: Seat, switch: str) -> None:
        self.switched_on ^= {(seat, switch)}


class SpaceTool(Tool):
    """Brings its subject into view, and floats its lesser buttons and its sheet at the left."""

    sheet_title = ""

    def __init__(self, desk: Desk, console: Console) -> None:
        super().__init__(desk)
        self.console, self.camera = console, console.camera
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.seat = desk.decision.seat
        self.colour = console.team(self.seat).colour
        self.framed = False
        self._sheet = Sheet(self.sheet_title)
        self._rows: Sequence[Row] = ()
        """Those of the frame that is being drawn."""

    def subject(self) -> Sequence[Point]:
        """What the camera should take in."""
        return [at for it in self.decision.pieces if (at := self.desk.where(it))]

    def commands(self) -> list[Command]:
        """The recommended answer takes Enter and the place of every other gold button, so that
        a second click on the last one never lands on something rash."""
        usual, *others = self.decision.options
        gold = Command(
            usual.label, partial(self.order, usual.action), "Enter", True, hint=usual.hint
        )
        return [*(replace(it, primary=False) for it in self.option_commands(others)), gold]

    def side_commands(self) -> list[Command]:
        return []

    def rows(self) -> Sequence[Row]:
        return ()

    def draw_plan(self, pen: Pen) -> None:
        """Draw on the map, beneath the ships."""

    def draw_marks(self, pen: Pen) -> None:
        """Draw above the ships and their labels."""

    def note(self, pen: Pen, at: Point, words: str, ink: Colour, icon: str = "") -> None:
        draw_note(pen, self.camera, at, words, ink, icon)

    def ship_places(self) -> list[Point]:
        return [at for it in self.battle.pieces if (at := self.desk.where(it))]

    def under_the_sheet(self) -> list[Point]:
        """Points of the board along the sheet's right edge, for a tip to keep off."""
        area = self.camera.open_area
        edge = range(int(area.top), int(area.bottom), 40)
        return [self.camera.to_board((area.left - 24, y)) for y in edge]

    def special_orders(self) -> list[Command]:
        """The scenario's own orders that may be given now."""
        special = self.battle.special_orders()
        offered = [it for it in self.decision.options if it in special]
        return [
            Command(it.label, partial(self.order, it.action), str(n) * (n < 10), hint=it.hint)
            for n, it in enumerate(offered, 1)
        ]

    def standing_order(self, label: str) -> Command:
        """A button that leaves this kind of decision to the suggestion from now on."""
        return self.console.standing.button(self.desk, label)

    def end_after_asking(self, question: str, label: str) -> None:
        self.desk.confirm(question, label, partial(self.desk.act, Done()))

    def draw_under(self, pen: Pen) -> None:
        panels = self.console.panels = [area for area, _ in self._side_buttons()]
        if self.sheet_title:
            self._rows = self.rows()
            panels.append(self._sheet_area())
        pen.taken += panels
        self.camera.inset = max((it.right for it in panels), default=0)
        self.camera.inset_bottom = max((it.bottom for it in panels), default=0)
        if not self.framed:
            self.framed = True
            self.camera.take_in(self.subject())
        # Large overlays are rasterised for each zoom, which a glide would do every frame.
        if not self.camera.zooming:
            self.draw_plan(pen)

    def draw_over(self, pen: Pen) -> None:
        if not self.camera.zooming:
            self.draw_marks(pen)
        for area, command in self._side_buttons():
            widgets.button(pen.canvas, area, command)
        if self.sheet_title:
            self._sheet.draw(pen.canvas, self._sheet_area(), self._rows)

    def _sheet_area(self) -> FRect:
        within = self.camera.open_area
        below = (area.bottom + widgets.GAP for area, _ in self._side_buttons())
        top = max(below, default=within.top + MARGIN)
        return sheet.area_for((MARGIN, top), within.bottom - 60 - top, len(self._rows))

    def _side_buttons(self) -> Iterable[tuple[FRect, Command]]:
        commands = self.side_commands()
        widest = max((widgets.button_width(it, 12) for it in commands), default=0)
        width = sheet.WIDTH if self.sheet_title else round(widest)
        for i, command in enumerate(commands):
            top = self.camera.open_area.top + MARGIN + i * (_SIDE_BUTTON + 6)
            yield FRect(MARGIN, top, width, _SIDE_BUTTON), command


def following(values: Sequence[T], value: object, step: int = 1) -> T:
    """The value so many after this one, going round; the first, if it is not among them."""
    return values[(values.index(value) + step) % len(values) if value in values else 0]
