"""The sandbox's editor: add, remove and drag pieces and terrain, and set their state."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import dist
from pathlib import Path

import pygame
import shapely
from msgspec import structs
from pygame import FRect

from game.ai.players import HUMAN
from game.board.shapes import outline
from game.engine import saves
from game.engine.errors import BadInput, Refusal
from game.engine.position import Fields
from game.engine.records import Point, Seat
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.state import AnyView, Piece
from game.engine.terrain import MapSource, Terrain
from game.lessons.drafts import Draft
from game.matches import map_source
from game.tiled.bundles import unpack
from game.tiled.loader import has_changed, read_map
from game.ui.board.pen import Pen, rings_of
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.panels.layout import Frame
from game.ui.play.pointer import DRAG
from game.ui.scenes.dials import Dial, dial
from game.ui.scenes.tool import Aim
from game.ui.screen import Shell
from game.ui.screens.files import Load, SaveAs
from game.ui.screens.sandbox.captions import Wording
from game.ui.screens.sandbox.panels import Stock, draw_dials
from game.ui.screens.sandbox.trial import Trial
from game.ui.screens.table import TableScreen

LOOKS_AT_MAP_EVERY = 1.0


class Editor(TableScreen):
    def __init__(self, shell: Shell, draft: Draft, source: MapSource, request: Request) -> None:
        super().__init__(shell, draft.engine, source, _seen(draft))
        self.draft, self.source, self.request = draft, source, request
        self.chosen = ""
        self._before: list[Draft] = []
        self._saved, self._wording = draft, Wording()
        self._objection: Refusal | None = None
        self._in_hand: Piece | Terrain | str | None = None
        """What the next click puts down: a model to copy, or the id of something to move."""
        self._dragging: Point | None = None
        """Where the chosen thing lies from the pointer, while it is dragged."""
        self._watched = read_map(request.map or unpack(source))
        self._since_look = 0.0
        self._pressed_at: Point = (0, 0)
        self.pointer.click_without_tool = self._click

    # Editing

    def edit(self, draft: Draft, *, forced: bool = False) -> None:
        """An edit that brings in a new objection is refused. One that is `forced` on the
        position, as by a changed map, may leave it to be mended."""
        objection = draft.objection()
        mending = objection and self._objection and objection.rule == self._objection.rule
        if objection and not (forced or mending):
            self._show(self.draft)
            self.refuse(objection)
            return
        if draft != self.draft:
            self._before.append(self.draft)
        self.draft, self._objection, self.message = draft, objection, None
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        self.stage.show(_seen(draft), ())
        state = draft.state
        self._choose(
            self.chosen if self.chosen in state.pieces or self.chosen in state.terrain else ""
        )

    def _choose(self, thing: str) -> None:
        self.chosen = thing
        self.selected[:] = [thing] if thing in self.stage.view.pieces else []

    def _set(self, changes: Fields) -> None:
        self.edit(self.draft.changed(changes))

    def _undo(self) -> None:
        self.draft = self._before.pop()
        self._objection = self.draft.objection()
        self._show(self.draft)

    def _under(self, aim: Aim) -> str:
        point, terrain = shapely.Point(aim.at), self.draft.state.terrain.values()
        near = (it for it in terrain if outline(it).convex_hull.dwithin(point, 0.1))
        smallest = min(near, key=lambda it: outline(it).convex_hull.area, default=None)
        return aim.piece or (smallest.id if smallest else "")

    def _click(self, aim: Aim) -> None:
        held, at = self._in_hand, self.scene.in_rules(aim.at)
        if held is None:
            self._choose(self._under(aim))
            return
        self._in_hand = None
        if isinstance(held, str):
            self.edit(self.draft.moved(held, at))
        else:
            draft, self.chosen = self.draft.with_another(held, at)
            self.edit(draft)

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        x, y = self.stage.camera.to_board(pointer)
        dropped = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if self._dragging is not None and (dropped or event.type == pygame.MOUSEMOTION):
            at = round(x + self._dragging[0], 2), round(y + self._dragging[1], 2)
            still = dist(pointer, self._pressed_at) <= DRAG
            draft = self.draft if still else self.draft.moved(self.chosen, self.scene.in_rules(at))
            self._show(draft)
            if dropped:
                self._dragging = None
                self.edit(draft)
            return
        super().handle(event, pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed_at = pointer
            self._pick_up((x, y))

    def interrupt(self) -> None:
        super().interrupt()
        if self._dragging is not None:
            self._dragging = None
            self._show(self.draft)

    def _pick_up(self, at: Point) -> None:
        self.pointer.refresh()
        aim = self.pointer.aim
        if (
            aim
            and self._in_hand is None
            and not self.pointer.measuring
            and (thing := self._under(aim))
        ):
            self._choose(thing)
            view = self.stage.view
            place = self.scene.where(view.pieces[thing]) if aim.piece else view.terrain[thing].at
            assert place is not None
            self._dragging = place[0] - at[0], place[1] - at[1]
            self.pointer.let_go()

    # The map's file

    def update(self, seconds: float) -> bool:
        self._since_look += seconds
        if self._since_look > LOOKS_AT_MAP_EVERY:
            self._since_look = 0
            if has_changed(self._watched):
                self._reload()
                return True
        return super().update(seconds)

    def _reload(self) -> None:
        """Take the terrain from the changed file, and leave the pieces where they are."""
        try:
            fresh, source = (
                Draft.laid_out(self.engine, self.request),
                map_source(self.engine, self.request),
            )
            self._watched = read_map(self.request.map or unpack(source))
        except BadInput as error:
            self.message = (f"The map has changed, but cannot be used. {error}", "")
            return
        setup = structs.replace(self.draft.state.setup, layout=fresh.state.setup.layout)
        state = structs.replace(self.draft.state, setup=setup, terrain=fresh.state.terrain)
        self.source = source
        self.scene = self.stage.scene = type(self.scene)(self.engine, unpack(source), setup)
        self.stage.camera.size = self.scene.camera().size
        self.edit(Draft(self.engine, state), forced=True)
        self.message = ("The map has changed, and has been loaded again.", "")

    # Commands

    def _when_possible(self, use: Callable[[Match], object]) -> None:
        if self._objection is not None:
            self.refuse(self._objection)
        else:
            players = [HUMAN] * len(self.draft.state.setup.sides)
            self.message, seed = None, secrets.randbits(32)
            use(Match(self.draft.begun(seed), players, self.source, seed))

    def _play(self, match: Match) -> None:
        self.shell.open(Trial(self.shell, match, self.edit, self._wording))

    def _save(self, match: Match) -> None:
        self.shell.open(SaveAs(self.shell, match, saved=self._note_saved))

    def _note_saved(self) -> None:
        self._saved = self.draft

    def _open(self, path: Path) -> None:
        match = saves.load(path, self.shell.engine_for)
        engine, history = match.history.engine, match.history
        if engine.scenario.holds_secrets(history.state) and len(history.entries) > 1:
            raise BadInput(
                f"{path.name} is a game in progress, whose secrets the sandbox would show"
            )
        setup = history.state.setup
        request = Request(
            len(setup.sides),
            options=setup.options,
            map=unpack(match.map) if match.map.files else None,
        )
        self.shell.screens.pop()
        self.shell.open(Editor(self.shell, Draft.of(engine, history.state), match.map, request))

    def _offer_stock(self) -> None:
        mustered = self.engine.muster(
            replace(self.request, seats=len(self.draft.state.setup.sides))
        )
        terrain = {
            it.art or it.id: it for it in (*mustered.terrain.values(), *mustered.setup.layout.stock)
        }
        models = [*mustered.pieces.values(), *terrain.values()]
        self.shell.open(Stock(self.shell, self.draft.state.setup, models, self._hold))

    def _hold(self, held: Piece | Terrain | str | None) -> None:
        self._in_hand = held

    def _back_out(self) -> None:
        if self._in_hand is not None or self.chosen:
            self._in_hand = None
            self._choose("")
        elif not self.pointer.cancel():
            self.close()

    def objection(self) -> tuple[str, str] | None:
        unsaved = self.draft != self._saved
        return ("This position has not been saved.", "Leave the sandbox") if unsaved else None

    def shortcuts(self) -> list[Command]:
        return [*super().shortcuts(), Command("Back", self._back_out, "Esc")]

    def corner_commands(self) -> list[Command]:
        return [
            Command("Close", self.close, hint="Leave the sandbox (Esc)", icon="cross"),
            *super().corner_commands(),
        ]

    def commands(self) -> list[Command]:
        files = [
            Command("Open", lambda: self.shell.open(Load(self.shell, self._open)), "O"),
            Command("Save", partial(self._when_possible, self._save), "S"),
        ]
        chosen = [
            Command("Move", partial(self._hold, self.chosen), "G"),
            Command("Remove", lambda: self.edit(self.draft.without(self.chosen)), "Del"),
        ]
        if self._in_hand is not None:
            return [Command("Put it back", partial(self._hold, None), "Esc")]
        return [
            Command("Add", self._offer_stock, "A"),
            *(chosen if self.chosen else files),
            Command("Undo", self._undo, "Z", enabled=bool(self._before)),
            Command("Play", partial(self._when_possible, self._play), "Enter", True),
        ]

    # Drawing

    def of_interest(self) -> list[Point]:
        """Every side is the player's to arrange."""
        return self.scene.of_interest(self.stage.view)

    def go(self) -> tuple[str, Seat]:
        return "Sandbox", self.draft.state.seat

    def prompt(self) -> str:
        if self._in_hand is not None:
            return "Click where it should go."
        if self._objection is not None:
            return f"This cannot be played. {self._objection.reason}"
        return "Drag anything, or click it to set its state. Then play under the real rules."

    def dials(self) -> list[Dial]:
        view = self.stage.view
        own = self.scene.dials(view, self.chosen)
        if terrain := view.terrain.get(self.chosen):
            angles = {f"{it}°": it for it in range(0, 360, 15)}
            return [dial("Angle", ("terrain", terrain.id, "angle"), terrain.angle, angles), *own]
        if self.chosen:
            return own
        phases = {label: key for key, label in self.engine.scenario.phases.items()}
        return [
            dial("Turn", ("turn",), view.turn, range(1, 61)),
            dial(
                "Whose go",
                ("seat",),
                view.seat,
                {it.name: n for n, it in enumerate(view.setup.sides)},
            ),
            dial("Phase", ("phase",), view.phase, phases),
            *own,
        ]

    def draw_records(self, canvas: Canvas, frame: Frame) -> None:
        view = self.stage.view
        thing = view.pieces.get(self.chosen) or view.terrain.get(self.chosen)
        area = FRect(frame.tray.union(frame.log))
        draw_dials(canvas, area, thing.name if thing else "The position", self.dials(), self._set)

    def draw_on_board(self, pen: Pen) -> None:
        if terrain := self.stage.view.terrain.get(self.chosen):
            pen.shape(
                rings_of(outline(terrain).convex_hull.buffer(0.15)), "", theme.WHITE, 2, dash=6
            )
        if self._in_hand is not None and self.pointer.aim is not None:
            pen.ring(self.pointer.aim.at, 0.5, theme.WHITE, 2, "#FFFFFF40", dash=5)


def _seen(draft: Draft) -> AnyView:
    return draft.engine.view(draft.state, None, all_seeing=True)
