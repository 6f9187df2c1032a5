"""The result screen: who won and why, and what each side takes away."""

import secrets
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.engine.records import Point
from game.engine.saves import Match, write_whole
from game.engine.scenario import Section
from game.matches import can_rematch, rematch
from game.resources import user_folder
from game.results import as_text, headline, sheet
from game.ui.kit import theme, tokens, widgets
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas, centred, height_of
from game.ui.kit.commands import Command
from game.ui.play.storage import stamp, unused
from game.ui.scenes.base import Scene
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog, Notice

NAME_WIDTH = 170


class ResultSheet(Dialog):
    def __init__(
        self,
        shell: Shell,
        match: Match,
        scene: Scene,
        begin: Callable[[Match], object],
        replay: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(shell)
        self.begin, self.replay = begin, replay
        self._can_rematch = can_rematch(match)
        self.match, self.scene = match, scene
        history = match.history
        self.view = history.engine.view(history.state, None, all_seeing=True)
        self.sections = sheet(history)
        self._scrolled = 0.0
        self._overflow = 0.0

    def shortcuts(self) -> list[Command]:
        return [
            Command("Scroll", partial(self._scroll, by), key)
            for key, by in (("PgDn", 4), ("PgUp", -4))
        ]

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(-event.y)

    def draw(self, canvas: Canvas) -> None:
        assert self.view.outcome is not None
        width = 1180
        columns = self._columns((width - 64 - 40) / 2)
        tallest = max(sum(height for _, height in column) for column in columns)
        area = centred(canvas.area, width, round(min(canvas.area.height - 32, tallest + 250)))
        canvas.panel(area, theme.OLD_GOLD, floating=True)
        winner = self.view.outcome.winner
        emblem = tokens.token(
            self.scene.team(winner), "flag" if winner is None else "crown", canvas.px(30)
        )
        canvas.picture(emblem, (area.centerx, area.top + 46))
        canvas.text(
            headline(self.view),
            (area.centerx, area.top + 104),
            theme.HEADING,
            theme.GOLD,
            CENTRE,
            width - 64,
        )
        canvas.text(
            self.view.outcome.reason,
            (area.centerx, area.top + 138),
            theme.PROMPT,
            theme.TEXT,
            CENTRE,
            width - 64,
        )
        body = FRect(area.left + 32, area.top + 170, width - 64, area.height - 250)
        self._overflow = max(0, tallest - body.height)
        with canvas.clipped(body):
            for i, column in enumerate(columns):
                y = body.top - self._scrolled
                for section, height in column:
                    self._draw_section(
                        canvas,
                        FRect(
                            body.left + i * (body.width + 40) / 2, y, (body.width - 40) / 2, height
                        ),
                        section,
                    )
                    y += height
        if self._scrolled < self._overflow - 1:
            fade = FRect(body.left, body.bottom - 36, body.width, 37)
            canvas.box(fade, ("#181D2600", "#181D26FF"), radius=0)
        if self._overflow > 1:
            scrolls = [
                Command("Up", partial(self._scroll, -4), "PgUp"),
                Command("Down", partial(self._scroll, 4), "PgDn"),
            ]
            widgets.button_row(canvas, scrolls, (body.left, area.bottom - 42), 0)
        widgets.button_row(canvas, self.buttons(), (body.right, area.bottom - 42), RIGHT)

    def buttons(self) -> list[Command]:
        return [
            Command("Save as text", self._save_text, "T"),
            *([self.closing(Command("Replay", self.replay, "R"))] if self.replay else []),
            Command("See the table", self.close, "Esc"),
            *([Command("Play again", self._play_again, "A")] if self._can_rematch else []),
            Command("Main menu", self.shell.back_to_menu, "Q", True),
        ]

    def _play_again(self) -> None:
        self.begin(rematch(self.match, secrets.randbits(32)))

    def _columns(self, width: float) -> list[list[tuple[Section, float]]]:
        """A side's sections stay together, people's before the computer's; the rest go to
        whichever column is shorter."""
        columns: list[list[tuple[Section, float]]] = [[], []]
        players = self.match.players
        seats = sorted(range(len(players)), key=lambda it: players[it] != "human")
        sides = (it for seat in seats for it in self.sections if it.seat == seat)
        for section in (it if it.seat is None else next(sides) for it in self.sections):
            height = 52 + sum(_row_height(*row, width) for row in section.rows)
            shorter = min(columns, key=lambda column: sum(it for _, it in column))
            (shorter if section.seat is None else columns[seats.index(section.seat) % 2]).append(
                (section, height)
            )
        return columns

    def _draw_section(self, canvas: Canvas, area: FRect, section: Section) -> None:
        canvas.box(FRect(area.topleft, (area.width, 30)), theme.FRAME, radius=6)
        mark = tokens.mark(self.scene.team(section.seat), canvas.px(14))
        canvas.picture(mark, (area.left + 17, area.top + 15))
        canvas.text(
            section.title, (area.left + 34, area.top + 15), theme.BUTTON, room=area.width - 44
        )
        y = area.top + 48
        for name, note in section.rows:
            canvas.paragraph(name, (area.left + 10, y), NAME_WIDTH - 20, theme.STRONG)
            canvas.paragraph(
                note, (area.left + NAME_WIDTH, y), area.width - NAME_WIDTH, theme.BODY, "#CFCFC9"
            )
            y += _row_height(name, note, area.width)

    def _scroll(self, steps: int) -> None:
        self._scrolled = min(max(self._scrolled + 60 * steps, 0), self._overflow)

    def _save_text(self) -> None:
        scenario = self.match.history.engine.scenario
        path = unused(user_folder() / "results" / f"{scenario.id} {stamp()}.txt")
        write_whole(path, as_text(scenario, self.view, self.sections).encode())
        self.shell.open(Notice(self.shell, "Result sheet saved", str(path)))


def _row_height(name: str, note: str, width: float) -> float:
    left = height_of(name, theme.STRONG, NAME_WIDTH - 20)
    return max(left, height_of(note, theme.BODY, width - NAME_WIDTH)) + 3
