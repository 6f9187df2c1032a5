"""A save on a timeline. It shows what was recorded, and never runs the rules."""

import secrets
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import FRect

from game.engine.dice import DiceSource
from game.engine.events import Event
from game.engine.records import Point, Seat
from game.engine.saves import Match
from game.engine.state import AnyView
from game.ui.kit import text, theme, tokens, widgets
from game.ui.kit.canvas import CENTRE, LEFT, Canvas
from game.ui.kit.commands import Command
from game.ui.panels import bars
from game.ui.play.recap import is_notable
from game.ui.play.seating import Seating
from game.ui.screen import Shell
from game.ui.screens.result import ResultSheet
from game.ui.screens.table import TableScreen

EVERYTHING = -1
"""In place of a seat: the view with secrets shown."""
_LEGIBLE = 15
"""In layout units to the inch, which is about the width of a base."""


class Moment(Struct, frozen=True):
    place: int
    """Among all the game's moments, seen or not."""
    entry: int
    event: Event
    state: dict[str, Any]


def _leave_together(event: Event, following: Event | None) -> bool:
    """As a routed side does, which is one key moment and not a dozen."""
    return bool(following and event.removed and following.removed and event.rule == following.rule)


class Replay(TableScreen):
    """A finished game can be seen as any seat. An unfinished one shows only what the one person
    at the screen, or else everyone, may know."""

    def __init__(self, shell: Shell, match: Match, play_on: Callable[[Match], object]) -> None:
        history = self.history = match.history
        super().__init__(shell, history.engine, match.map, history.engine.view(history.state, None))
        self.match, self.play_on = match, play_on
        self.playing = False
        self.viewer: Seat | None = None
        self.moments: list[Moment] = []
        self._track = FRect()
        self._scrubbing = False
        self._look_as(EVERYTHING if history.state.over else Seating(match).viewer)
        first = next((n for n, it in enumerate(self.moments) if it.event.turn > 0), 0)
        self.go_to(first)

    @property
    def index(self) -> int:
        """Of the moment on the screen. In play, the next are queued already."""
        return len(self.stage.log) - 1

    @property
    def _at_the_end(self) -> bool:
        return self.index + 1 == len(self.moments)

    def _look_as(self, viewer: Seat | None) -> None:
        shown = self.moments[self.index].place if self.moments else 0
        self.viewer = viewer
        self.moments = [
            Moment(place, entry, event, data)
            for place, (entry, event, data) in enumerate(self.history.moments())
            if event is not None and (viewer == EVERYTHING or event.known_to(viewer))
        ] or [Moment(0, 0, Event("play.over", "Nothing has happened yet", 0), self.history.origin)]
        events = [it.event for it in self.moments]
        self.keys = [
            n
            for n, (event, following) in enumerate(zip_longest(events, events[1:]))
            if event.turn
            and is_notable(event, self.scene)
            and not _leave_together(event, following)
        ]
        self.go_to(sum(it.place <= shown for it in self.moments) - 1)

    def _view(self, index: int) -> AnyView:
        state = self.engine.codec.state(self.moments[index].state)
        everything = self.viewer == EVERYTHING
        return self.engine.view(state, None if everything else self.viewer, all_seeing=everything)

    def go_to(self, index: int) -> None:
        index = min(max(index, 0), len(self.moments) - 1)
        self.stage.show(self._view(index), (it.event for it in self.moments[: index + 1]))
        event = self.moments[index].event
        places = (self._last_seen(it) for it in (event.target, event.piece) if it)
        self.stage.camera.reveal([*filter(None, places)])

    def _last_seen(self, thing: str) -> Point | None:
        """One who is put out of action has left the board by the moment that tells of it."""
        place = self.scene.locate(self.stage.view, thing)
        return place or self.scene.locate(self._view(max(self.index - 1, 0)), thing)

    def _queue(self, ahead: int) -> None:
        """Have so many moments waiting on the stage, if the game has them."""
        first = self.index + 1
        for index in range(first + len(self.stage.queue), min(first + ahead, len(self.moments))):
            self.stage.queue.append((self.moments[index].event, self._view(index)))

    def update(self, seconds: float) -> bool:
        if self.playing:
            self._queue(2)
        changed = super().update(seconds)
        self.playing &= not self._at_the_end
        return changed

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        if event.type == pygame.MOUSEBUTTONUP:
            self._scrubbing = False
        if self._scrubbing and event.type == pygame.MOUSEMOTION:
            self._scrub(pointer)
        else:
            super().handle(event, pointer)

    def _scrub(self, pointer: Point) -> None:
        self._scrubbing, self.playing = True, False
        self.go_to(
            round((pointer[0] - self._track.left) / self._track.width * (len(self.moments) - 1))
        )

    def _pause_at(self, index: int) -> None:
        self.playing = False
        self.go_to(index)

    def _pause(self) -> None:
        """Dice that are in the air land, and the tray keeps those before them."""
        self.playing = False
        while len(self.stage.queue) > bool(self.stage.tumbling):
            self.stage.queue.pop()
        self.stage.skip()

    def _one_step(self) -> None:
        if self.playing:
            self._pause()
        self.stage.skip()
        self._queue(1)

    def _toggle(self) -> None:
        if self.playing:
            self._pause()
            return
        self.playing = True
        if self._at_the_end:
            self.go_to(0)

    def interrupt(self) -> None:
        super().interrupt()
        self._scrubbing = False

    def _branch(self) -> None:
        """Play on from the decision that follows this moment, or the last there was. The dice
        are fresh, so having watched foretells nothing."""
        entries = self.moments[self.index].entry + 1
        while (history := self.history.until(entries)).state.outcome is not None and entries > 1:
            entries -= 1
        seed = secrets.randbits(32)
        history.amend(replace(history.state, dice=DiceSource(seed)))
        self.play_on(Match(history, list(self.match.players), self.match.map, seed))

    def corner_commands(self) -> list[Command]:
        return [
            Command("Close", self.close, "Esc", hint="Leave the replay (Esc)", icon="cross"),
            *super().corner_commands(),
        ]

    def aim_camera(self) -> None:
        """On every side, unless that would leave the pieces too small to follow."""
        camera = self.stage.camera
        camera.frame(self.scene.of_interest(self.stage.view))
        if camera.zoom < _LEGIBLE * camera.scale:
            super().aim_camera()

    def go(self) -> tuple[str, Seat]:
        return "Replay", self.stage.view.seat

    def commands(self) -> list[Command]:
        commands = [Command("Play on from here", self._branch, "T")]
        if self.history.state.over:
            viewers = [EVERYTHING, *range(len(self.match.players))]
            following = viewers[(viewers.index(self.viewer or 0) + 1) % len(viewers)]
            name = (
                "Secrets shown"
                if self.viewer == EVERYTHING
                else f"As {self.scene.setup.sides[self.viewer or 0].name}"
            )
            name = text.shortened(name, theme.BUTTON, 190)
            result = partial(ResultSheet, self.shell, self.match, self.scene, self.play_on)
            commands.insert(
                0,
                Command(
                    name, partial(self._look_as, following), "V", hint="Change whose view this is"
                ),
            )
            commands.append(Command("Result", lambda: self.shell.open(result()), "R"))
        return commands

    def draw_bottom(self, canvas: Canvas, area: FRect) -> None:
        bars.draw_bar(canvas, area)
        earlier = max((it for it in self.keys if it < self.index), default=0)
        later = min((it for it in self.keys if it > self.index), default=len(self.moments) - 1)
        transport = [
            Command("«", partial(self._pause_at, earlier), ",", hint="The key moment before"),
            Command("Back", partial(self._pause_at, self.index - 1), "←"),
            Command("Pause" if self.playing else "Play", self._toggle, "Space", True),
            Command("Step", self._one_step, "→"),
            Command("»", partial(self._pause_at, later), ".", hint="The next key moment"),
        ]
        widgets.button_row(canvas, transport, (area.left + 16, area.centery), LEFT, 10)
        widgets.button_row(canvas, self.commands(), (area.right - 16, area.centery), padding=10)

    def draw_captions(self, canvas: Canvas) -> None:
        """The timeline."""
        bar = self._frame.prompt
        area = FRect(16, bar.top - 92, bar.width - 32, 80)
        canvas.spot(area)
        canvas.panel(area, floating=True)
        names = self.scene.names(self.stage.view)
        told, room = self.stage.log[-1].text, area.width - 40
        style = theme.Style(text.fitted(told, theme.PROMPT.bolder(), room).size)
        caption = text.naming(text.shortened(told, style.bolder(), room), names, theme.GOLD)
        canvas.paragraph(caption, (area.centerx, area.top + 19), room + 1, style, align=CENTRE)
        track = self._track = FRect(area.left + 20, area.top + 52, area.width - 40, 6)
        step = track.width / max(1, len(self.moments) - 1)
        canvas.spot(
            track.inflate(24, 40),
            Command("Timeline", lambda: self._scrub(canvas.pointer)),
            focusable=False,
        )
        canvas.box(track, theme.LINE, radius=3)
        canvas.fill(FRect(track.topleft, (self.index * step, 6)), theme.OLD_GOLD)
        turn, room_from = 0, track.left
        for n, moment in enumerate(self.moments):
            if moment.event.turn > turn and (x := track.left + n * step) >= room_from:
                canvas.fill(FRect(x, track.top, 1, 12), theme.MUTED)
                room_from = (
                    x
                    + 12
                    + canvas.text(
                        str(moment.event.turn), (x + 3, track.top + 16), theme.KEY, theme.MUTED
                    )
                )
            turn = moment.event.turn
        for n in self.keys:
            team = self.scene.team(self.moments[n].event.seat)
            canvas.picture(tokens.mark(team, canvas.px(9)), (track.left + n * step, track.top - 8))
        canvas.box(
            FRect(track.left + self.index * step - 4, track.top - 6, 8, 18),
            theme.GOLD,
            theme.INK,
            4,
        )

    def uncovered(self, board: FRect) -> FRect:
        return FRect(board.topleft, (board.width, board.height - 96))
