"""The screen that every use of the board shares: bars, sidebar, pieces and overlays."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point, RuleId, Seat
from game.engine.state import AnyView
from game.engine.terrain import MapSource
from game.tiled.bundles import unpack
from game.ui.board.pen import Pen
from game.ui.kit import text, theme
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command, key_of
from game.ui.kit.latest import keeping_the_latest
from game.ui.kit.still import Still
from game.ui.panels import bars, floating, tray
from game.ui.panels.layout import MARGIN, Frame
from game.ui.panels.log import Log
from game.ui.play import notes
from game.ui.play.card_slot import CardSlot
from game.ui.play.chores import Chores
from game.ui.play.drawing import draw_stage
from game.ui.play.pointer import BoardPointer
from game.ui.play.stage import Stage
from game.ui.scenes.base import Scene, scene_class
from game.ui.scenes.tool import Tool
from game.ui.screen import Screen, Shell
from game.ui.screens.dialogs import confirm, explain
from game.ui.screens.help import Help


class TableScreen(Screen):
    """Shows a stage. A subclass feeds the stage, and may hand the board's input to a tool."""

    steps_through_buttons = False

    def __init__(self, shell: Shell, engine: Engine, source: MapSource, view: AnyView) -> None:
        super().__init__(shell)
        self.engine = engine
        self.entry = shell.catalog[engine.scenario.id]
        self.scene: Scene = scene_class(self.entry)(engine, unpack(source), view.setup)
        self.scene.fetch_pictures(view)
        self.stage = Stage(self.scene, view, shell.sounds)
        self.pointer = BoardPointer(self.stage)
        self.log = Log(self.scene.team, partial(explain, shell))
        self.selected: list[PieceId] = []
        self.message: tuple[str, RuleId] | None = None
        """A refusal or a notice over the board, with the rule that it cites if any."""
        self.framed = False
        """Whether the camera has been aimed; clear it to take in the pieces afresh."""
        self._frame = Frame.within(FRect(0, 0, 1600, 900))
        self._card = CardSlot(self.stage)
        self._chores = Chores(self.stage, self._card)
        self._steered = False
        """Whether the last event did nothing but move the camera, and so left the prompt alone."""
        self._notice: list[FRect] = []
        """Where the message or the banner last stood. A message is placed after the board's labels,
        which keep off it from the next frame on: if it gave way, it would flee from the mouse."""
        self._top, self._bottom, self._upper, self._lower = (Still() for _ in range(4))
        self._tracks = Still(floating=True)
        self._legend = keeping_the_latest(self.scene.legend)

    # What a subclass decides

    @property
    def tool(self) -> Tool | None:
        return self.pointer.tool

    def of_interest(self) -> Sequence[Point]:
        """What the camera takes in when it is aimed afresh."""
        view = self.stage.view
        seat = view.seat if view.viewer is None else view.viewer
        region = self.tool.region() if self.tool else ()
        return region or self.scene.close_up(view, seat) or self.scene.of_interest(view)

    def go(self) -> tuple[str, Seat | None]:
        """The top bar's caption, and the seat that it names: none, for a draw."""
        return "Playing", self.stage.view.seat

    def prompt(self) -> str:
        return self.stage.current.text if self.stage.current else ""

    def commands(self) -> list[Command]:
        return []

    def corner_commands(self) -> list[Command]:
        """The icon buttons down the board's right edge."""
        camera, pointer = self.stage.camera, self.pointer
        return [
            Command(
                "?",
                lambda: self.shell.open(
                    Help(self.shell, self.engine.scenario, groups=self.scene.moves_groups)
                ),
                "F1",
                hint="Rules and controls (F1)",
            ),
            Command("Rule", self._explain, "E", hint="Read the rule in play (E)", icon="book"),
            Command(
                "Ruler",
                pointer.toggle_ruler,
                "M",
                chosen=pointer.measuring,
                hint="Measure (M)",
                icon="ruler",
            ),
            Command("+", partial(camera.zoom_by, 1), "+", hint="Zoom in (+, or the wheel)"),
            Command("−", partial(camera.zoom_by, -1), "-", hint="Zoom out (−, or the wheel)"),
            Command("All", camera.show_all, "Home", hint="Show the whole table (Home)", icon="eye"),
        ]

    def draw_bottom(self, canvas: Canvas, area: FRect) -> None:
        """Keep inside the area: what floats over the board belongs in `draw_captions`."""
        prompt = text.naming(self.prompt(), self.scene.names(self.stage.view), theme.GOLD)
        bars.draw_prompt_bar(canvas, area, prompt, self.commands())

    def draw_advice(self, pen: Pen) -> None:
        """Draw above the pieces, and below every label."""

    def draw_on_board(self, pen: Pen) -> None:
        """Draw above everything else on the board."""

    def banner(self, board: FRect) -> floating.Banner | None:
        """What stands at the foot of the board in place of the legend."""
        return None

    def draw_captions(self, canvas: Canvas) -> None:
        """Draw the screen's own panels that float over the board."""

    def uncovered(self, board: FRect) -> FRect:
        """The part of the board that the screen's own panels leave for the action."""
        return board

    def aim_camera(self) -> None:
        self.stage.camera.frame(self.of_interest())

    def draw_log(self, canvas: Canvas, area: FRect) -> None:
        view = self.stage.view
        self.log.draw(canvas, area, self.stage.log, self.scene.names(view), view.pieces)
        if not self.stage.log:
            canvas.text("Nothing has happened yet", area.center, theme.DETAIL, theme.MUTED, CENTRE)

    # Input

    def refuse(self, refusal: Refusal) -> None:
        self.message = (refusal.reason, refusal.rule)

    def forget_the_last_player(self) -> None:
        """Where someone looked and pointed could tell the next player what he hid."""
        self.selected.clear()
        self.pointer.forget()
        self._card.forget()
        self.framed = False

    def shortcuts(self) -> list[Command]:
        """A screen that leaves out the corner's button keeps its key."""
        return [Command("Rule", self._explain, "E")]

    def update(self, seconds: float) -> bool:
        return self.stage.update(seconds, self.shell.settings) | self.pointer.update(seconds)

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        if event.type == pygame.MOUSEWHEEL and self._frame.side.collidepoint(pointer):
            self.log.scroll(-event.y)
        elif event.type == pygame.KEYDOWN and key_of(event) in ("PgUp", "PgDn"):
            self.log.scroll(3 if key_of(event) == "PgDn" else -3)
        else:
            if self._dismisses(event):
                self.message = None
            origin = self.stage.camera.origin
            self.pointer.handle(event, pointer)
            steered = event.type in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
            self._steered = steered and origin != self.stage.camera.origin

    def interrupt(self) -> None:
        self.pointer.let_go()

    def _dismisses(self, event: pygame.Event) -> bool:
        """A message stays while the player only zooms or pans to see what it speaks of."""
        if event.type == pygame.MOUSEBUTTONUP:
            return event.button == pygame.BUTTON_RIGHT and self.pointer.is_clicking
        return event.type == pygame.KEYDOWN or (
            event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        )

    def close(self) -> None:
        self.before_leaving(self.dismiss)

    def before_leaving(self, then: Callable[[], object]) -> None:
        if asked := self.objection():
            confirm(self.shell, *asked, then)
        else:
            then()

    def objection(self) -> tuple[str, str] | None:
        """What leaving would lose, and the words on the button that leaves anyway."""
        return None

    def dismiss(self) -> None:
        super().close()
        self._chores.close()
        self.scene.put_away()

    def idle(self) -> bool:
        return self.pointer.trails or self._chores.step(self.tool)

    def _explain(self) -> None:
        """Open the cards behind the refusal, the odds or the question, or the log's top row."""
        rules = [self.message[1]] if self.message else []
        if self.tool is not None:
            tip = self.tool.tip
            rules += tip.rules if tip else []
            rules.append(self.tool.decision.rule)
        explain(self.shell, *rules, self.log.top_rule)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        frame = self._frame = Frame.within(canvas.area)
        tracks = self.scene.track_height and self.scene.track_height + MARGIN
        clear = FRect(
            frame.board.left,
            frame.board.top + tracks,
            frame.board.width,
            frame.board.height - tracks,
        )
        camera, view = self.stage.camera, self.stage.view
        uncovered = self.uncovered(clear)
        camera.resize(canvas.pixels(frame.board), canvas.scale, canvas.pixels(uncovered))
        banner = self.banner(uncovered)
        foot = banner or floating.Legend(uncovered, self._legend(view))
        edging = floating.Edging(clear, self.corner_commands(), foot)
        camera.legend, camera.foot_is_hidden = foot.height, banner is not None
        if not self.framed:
            self.framed, zoom = True, camera.zoom
            self.aim_camera()
            if camera.zoom != zoom and canvas.shows_last_frame:
                camera.note_a_zoom()
        if not (camera.has_just_zoomed or (camera.is_rough and self.pointer.rests)):
            self.pointer.refresh()
        with canvas.clipped(frame.board):
            pen = Pen(canvas, camera)
            pen.taken += edging.areas() + self._notice
            pen.notices = self._notice
            self._draw_board(pen)
            self._draw_tracks(canvas, frame.board)
            edging.draw(canvas)
            self._draw_message(canvas, uncovered, banner)
            notes.draw_pointers_tip(canvas, self.pointer, clear, pen.taken, self._notice)
        self.draw_captions(canvas)
        self._draw_sidebar(canvas, frame)
        self._draw_bars(canvas, frame)
        self._steered = False
        self.pointer.covered = canvas.spot_at

    def _draw_bars(self, canvas: Canvas, frame: Frame) -> None:
        stage, line = self.stage, self._headline()
        self._top.draw(canvas, frame.top, line, partial(bars.draw_top_bar, canvas, frame.top, line))
        # Anything may change a prompt or a button, except a move of the camera.
        at_rest = (self._steered or stage.camera.is_rough) and not stage.busy
        shown = (stage.view, len(stage.log), self.tool, *self.selected) if at_rest else None
        self._bottom.draw(
            canvas, frame.prompt, shown, partial(self.draw_bottom, canvas, frame.prompt)
        )

    def _headline(self) -> bars.Headline:
        view, scenario = self.stage.view, self.engine.scenario
        caption, seat = self.go()
        # A view that is shared has no goal of its own, so it takes that of the side named.
        sided = replace(view, viewer=seat) if view.viewer is None else view
        return bars.Headline(
            scenario.title,
            scenario.place,
            view.turn,
            caption,
            "A draw" if seat is None else view.setup.sides[seat].name,
            self.scene.team(seat),
            *self.scene.phases(view),
            scenario.objective(sided),
            self.scene.icon,
        )

    def _draw_board(self, pen: Pen) -> None:
        draw_stage(pen, self.stage, self.tool, self.selected, self.draw_advice)
        self.draw_on_board(pen)
        self.pointer.draw(pen)

    def _draw_tracks(self, canvas: Canvas, board: FRect) -> None:
        if self.scene.track_height:
            strip = FRect(
                MARGIN, board.top + MARGIN, board.width - 2 * MARGIN, self.scene.track_height
            )
            canvas.spot(strip)
            canvas.panel(strip, floating=True)
            draw = partial(self.scene.draw_tracks, canvas, strip, self.stage.view)
            self._tracks.draw(canvas, strip.inflate(-8, -8), self.stage.view, draw)

    def _draw_message(
        self, canvas: Canvas, uncovered: FRect, banner: floating.Banner | None
    ) -> None:
        notice = list(banner.areas) if banner else []
        if self.message is not None:
            room, why = uncovered.copy(), partial(explain, self.shell)
            room.height -= self.stage.camera.legend
            avoid = notes.to_keep_in_sight(self.pointer, self.selected)
            notice.append(floating.draw_message(canvas, room, self.message, avoid, why))
        self.unsettled, self._notice = notice != self._notice, notice

    def _draw_sidebar(self, canvas: Canvas, frame: Frame) -> None:
        asked = self.tool.decision.pieces if self.tool else ()
        piece = self._card.follow(self.pointer.aim, self.selected or asked * (len(asked) == 1))
        upper, lower = frame.side_parts()

        def part(area: FRect, draw: Callable[[], None]) -> None:
            canvas.spot(area)
            canvas.fill(area, theme.FRAME)
            canvas.fill(FRect(area.topleft, (1, area.height)), theme.OLD_GOLD)
            draw()

        card = partial(part, upper, partial(self._card.draw, canvas, frame.card))
        self._upper.draw(canvas, upper, (piece, self.stage.view), card)
        records = partial(part, lower, partial(self.draw_records, canvas, frame))
        self._lower.draw(canvas, lower, self.records(), records)

    def records(self) -> object:
        """All that `draw_records` shows and that time or the wheel can change."""
        stage = self.stage
        return len(stage.log), stage.tumbling, self.log.scrolled, *stage.dice, stage.view

    def draw_records(self, canvas: Canvas, frame: Frame) -> None:
        """Draw the sidebar below the card."""
        stage, scene = self.stage, self.scene
        tray.draw_tray(
            canvas,
            frame.tray,
            stage.dice,
            scene.felt,
            scene.die,
            stage.tumbling,
            scene.adds_to_dice,
        )
        self.draw_log(canvas, frame.log)
