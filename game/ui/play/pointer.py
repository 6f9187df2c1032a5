"""Pointing at the board, by mouse or by keyboard: aiming, clicking, dragging, measuring."""

import math
from collections.abc import Callable, Sequence

import pygame
from pygame import FRect, Vector2

from game.engine.records import PieceId, Point
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.canvas import Spot
from game.ui.kit.commands import key_of
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Aim, Tool

DRAG = 7
"""How far, in layout units, a press must travel to be a drag rather than a click."""
TREMOR = 4
"""How far a hand that means to keep still may stray."""
_ARROWS = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1)}


class BoardPointer:
    """The mouse and the arrow keys move one pointer; a click and Space do the same thing."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.tool: Tool | None = None
        self.aim: Aim | None = None
        self.measuring = False
        self.panning = False
        """Whether every drag pans, for a trackpad that cannot drag with a right button."""
        self.covered: Callable[[Point], Spot | None] = lambda _: None
        """The panel or button that lies over a point of the layout."""
        self.click_without_tool: Callable[[Aim], object] = lambda _: None
        self.explain: Callable[..., object] = lambda *_: None
        """Opens the cards of some rules."""
        self._taken: tuple[Tool, Aim] | None = None
        """Where the selected piece was last clicked, until the pointer leaves that spot."""
        self._inching: tuple[Tool, PieceId | None] | None = None
        """The selected piece whose token is pointed through."""
        self._mouse: Point | None = None
        self._cursor: Point | None = None
        """Where the keyboard points on the board, while the mouse is still."""
        self._pressed: tuple[int, Point] | None = None
        self._dragged = False
        stage.is_held = lambda: self._pressed is not None and self._dragged
        self._held: dict[tuple[int, str], float] = {}
        """For how long each arrow has been down, by its code and its name."""
        self._ruler: Point | None = None
        self._aimed: tuple[object, ...] = ()
        self._aimed_from: tuple[object, ...] = ()

    @property
    def rests(self) -> bool:
        """Whether the tool, the mouse and the cursor are as they were at the last `refresh`."""
        return self._aimed_from == (self.tool, self._mouse, self._cursor)

    def toggle_ruler(self) -> None:
        """It starts from the keyboard's cursor, if there is one."""
        self.measuring, self._ruler = not self.measuring, self._cursor

    def toggle_panning(self) -> None:
        self.panning = not self.panning

    def let_go(self) -> None:
        """The press that is under way is neither a click nor a pan."""
        self._pressed, self._dragged = None, False

    def drop_cursor(self) -> None:
        """Left where it was, the keyboard's cursor would keep one piece's card up for good."""
        if self._cursor is not None:
            self._mouse = self._cursor = None

    def forget(self) -> None:
        self._mouse = self._cursor = self._ruler = self._pressed = None
        pygame.mouse.set_pos(self.stage.camera.viewport.midbottom)

    def cancel(self) -> bool:
        """Put down the ruler or back out of the tool; false if there was nothing to leave."""
        if self.measuring:
            self.toggle_ruler()
            return True
        return self.tool is not None and self.tool.cancel()

    def refresh(self) -> None:
        """Tell the tool what is pointed at, if that or the selection has changed."""
        self.aim, self._aimed_from = self._pointed_at(), (self.tool, self._mouse, self._cursor)
        if self.tool is not None:
            aim = None if self.measuring or self._dragged else self.aim
            order = None if self.aim else self._order_pointed_at()
            if (now := (self.tool, aim, order, *self.tool.desk.selected)) != self._aimed:
                self._aimed = now
                self.tool.aim(aim)
                if any(it.action == order for it in self.tool.decision.options):
                    self.tool.consider(order)

    def _order_pointed_at(self) -> object:
        spot = self.covered(self._mouse) if self._mouse else None
        return spot.command.gives if spot and spot.command else None

    def update(self, seconds: float) -> bool:
        """Go on with a slow preview. Keep the cursor moving, ever faster, while a key is held."""
        previewed = bool(self.tool and self.tool.trailing and self.tool.trailing.go_on())
        pressed = pygame.key.get_pressed() if self._held else None
        self._held = {
            key: it + seconds for key, it in self._held.items() if pressed and pressed[key[0]]
        }
        for (_, key), held in self._held.items():
            if held > 0.2:
                self._nudge(key, min(700, 500 * held) * seconds)
        return previewed or bool(self._held)

    @property
    def trails(self) -> bool:
        """Whether the preview has still to catch up with the pointer."""
        return bool(self.tool and self.tool.trailing and self.tool.trailing.is_busy)

    @property
    def is_clicking(self) -> bool:
        """Whether a button is down on the board, and has not been dragged."""
        return self._pressed is not None and not self._dragged

    def handle(self, event: pygame.Event, at: Point) -> None:
        adding = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if event.type == pygame.KEYDOWN:
            self._key(event.key, key_of(event), bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.MOUSEMOTION:
            self._move(at)
        # With Shift held, macOS reports a mouse's wheel as turning sideways.
        elif event.type == pygame.MOUSEWHEEL and (steps := event.y or -event.x * adding):
            if not (adding and self.tool is not None and self.tool.turn(steps)):
                self.stage.camera.zoom_by(steps, at)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._move(at)
            self._pressed = None if self.covered(at) else (event.button, at)
        elif (
            event.type == pygame.MOUSEBUTTONUP
            and self._pressed
            and self._pressed[0] == event.button
        ):
            self._release(at, adding)

    def draw(self, pen: Pen) -> None:
        if box := self._selection_box():
            pen.canvas.fill(box, "#FFFFFF20")
            pygame.draw.rect(
                pen.canvas.surface, theme.WHITE, pen.canvas.pixels(box), pen.canvas.px(1)
            )
        if self.aim is not None and self.measuring:
            self._draw_ruler(pen, self.aim.at)
        if self._cursor is not None:
            x, y, arm = *self._cursor, 11 * pen.canvas.scale / pen.camera.zoom
            pen.line([(x - arm, y), (x + arm, y)], theme.WHITE, 1.6)
            pen.line([(x, y - arm), (x, y + arm)], theme.WHITE, 1.6)

    def _draw_ruler(self, pen: Pen, end: Point) -> None:
        reading = self.stage.scene.measure(self.stage.view, self._ruler or end, end)
        if reading is None:
            reading = "No measuring in this game"
        elif self._ruler is None:
            reading = "Click where to measure from"
        else:
            pen.line([self._ruler, end], theme.WHITE, 2, dash=7)
        pen.pill(end, reading, icon="ruler", below=-26)

    def _pointed_at(self) -> Aim | None:
        camera, at = self.stage.camera, self._cursor
        if at is None and self._mouse is not None and not self.covered(self._mouse):
            at = camera.to_board(self._mouse)
        if at is None:
            return None
        at = (round(at[0], 2), round(at[1], 2))
        piece = self.stage.scene.piece_at(self.stage.view, at, 3 * camera.scale / camera.zoom)
        return Aim(at, None if self._points_through(piece, at) else piece)

    def _points_through(self, piece: PieceId | None, at: Point) -> bool:
        """A piece can be moved less than its own radius, but never by a double click."""
        tool, camera = self.tool, self.stage.camera
        if tool is None or not tool.inches_along:
            return False
        if self._taken and self._taken[0] is tool:
            taken = self._taken[1]
            if math.dist(at, taken.at) * camera.zoom > TREMOR * camera.scale:
                self._taken, self._inching = None, (tool, taken.piece)
        return self._inching == (tool, piece) and tool.desk.selected == [piece]

    def _move(self, at: Point) -> None:
        before, self._mouse, self._cursor = self._mouse or at, at, None
        if self._pressed is None:
            return
        self._dragged |= math.dist(at, self._pressed[1]) > DRAG
        if self._dragged and self._selection_box() is None:
            self.stage.camera.pan((at[0] - before[0], at[1] - before[1]))

    def _selection_box(self) -> FRect | None:
        boxing = self._dragged and self.tool is not None and self.tool.selects_several
        if self.panning or not (
            boxing and self._mouse and self._pressed and self._pressed[0] == pygame.BUTTON_LEFT
        ):
            return None
        box = FRect(self._pressed[1], Vector2(self._mouse) - self._pressed[1])
        box.normalize()
        return box

    def _release(self, at: Point, adding: bool) -> None:
        assert self._pressed is not None
        box, (button, _), dragged = self._selection_box(), self._pressed, self._dragged
        self._mouse, self._pressed, self._dragged = at, None, False
        if box and self.tool is not None:
            places = {piece: self.stage.position(piece) for piece in self.tool.ready()}
            inside = [
                key
                for key, it in places.items()
                if it and box.collidepoint(self.stage.camera.to_layout(it))
            ]
            self.tool.select(list(dict.fromkeys(self.tool.desk.selected * adding + inside)))
        elif button == pygame.BUTTON_RIGHT and not dragged:
            self._right_click()
        elif button == pygame.BUTTON_LEFT and not dragged:
            self._click(adding)

    def _right_click(self) -> None:
        """Read the rules behind the odds shown; where there are none, let go."""
        self.refresh()
        tip = self.tool.tip if self.tool else None
        if tip is not None and tip.explained:
            self.explain(*tip.rules)
        else:
            self.cancel()

    def _click(self, adding: bool) -> None:
        self.refresh()
        if self.aim is None:
            return
        if self.measuring:
            self._ruler = self.aim.at
        elif self.tool is None:
            self.click_without_tool(self.aim)
        else:
            self._aimed = ()
            self._take(self.tool, self.aim)
            self.tool.click(self.aim, adding)

    def _take(self, tool: Tool, aim: Aim) -> None:
        if aim.piece is not None:
            self._taken, self._inching = (tool, aim), None

    def _key(self, code: int, key: str, shifted: bool) -> None:
        step = -1 if shifted else 1
        if key in _ARROWS:
            self._held[code, key] = 0
            self._nudge(key, 3 if shifted else 14)
        elif key == "Space" and self._cursor is not None:
            # Space also skips, so a late press must not click wherever the mouse happens to rest.
            self._click(shifted)
        elif key == "Tab" and self.tool is not None and self.tool.selectable():
            self._next_piece(self.tool, step)
        elif key == "Tab":
            self._next_of([*filter(None, map(self.stage.position, self.stage.view.pieces))], step)
        elif key == "N" and self.tool is not None:
            self._next_of(self.tool.targets(), step)

    def _nudge(self, key: str, distance: float) -> None:
        camera = self.stage.camera
        start = Vector2(self.aim.at if self.aim else camera.centre)
        end = (
            Vector2(self._cursor or start)
            + Vector2(_ARROWS[key]) * distance * camera.scale / camera.zoom
        )
        low = -camera.margin
        self.point_at(
            (min(max(end.x, low), camera.size[0] - low), min(max(end.y, low), camera.size[1] - low))
        )

    def _next_piece(self, tool: Tool, step: int) -> None:
        ready = list(dict.fromkeys(tool.tab_stops()))
        now = [*tool.desk.selected, self.aim and self.aim.piece][0]
        piece = ready[(ready.index(now) + step) % len(ready) if now in ready else 0]
        tool.select([piece])
        if at := self.stage.position(piece):
            self._take(tool, Aim(at, piece))
            self.point_at(at)

    def _next_of(self, places: Sequence[Point], step: int) -> None:
        if places:
            index = places.index(self._cursor) + step if self._cursor in places else 0
            self.point_at(places[index % len(places)])

    def point_at(self, point: Point) -> None:
        self._cursor = point
        self.stage.camera.reveal([point])
