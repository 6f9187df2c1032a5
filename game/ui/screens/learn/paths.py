"""The Learn screen: each scenario's path through its lessons, and the player's own."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.engine.records import Point
from game.lessons import library
from game.lessons.files import SUFFIX
from game.lessons.format import Lesson
from game.ui.kit import art, theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas, centred, height_of
from game.ui.kit.commands import Command
from game.ui.kit.lists import ScrollList
from game.ui.screen import Screen, Shell
from game.ui.screens.files import Browse, ask_to_delete
from game.ui.screens.learn import open_lesson, open_rulebook

OWN = "own"
COLUMNS = 3


class Learn(Screen):
    def __init__(self, shell: Shell, scenario: str = "") -> None:
        super().__init__(shell)
        self.taught = [it for it in shell.catalog if it in library.paths()]
        self.tab = scenario if scenario in self.taught else [*self.taught, OWN][0]
        self.own = ScrollList("Lessons that you save from the sandbox are listed here")

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        self.own.handle(event)

    def draw(self, canvas: Canvas) -> None:
        cover = art.covering(f"covers/{self.tab}.jpg", canvas.surface.size)
        canvas.surface.blit(cover, (0, 0))
        area = centred(canvas.area, 1320, min(canvas.area.height - 24, 780))
        canvas.panel(area, theme.OLD_GOLD, floating=True)
        canvas.text("Learn to play", (area.left + 36, area.top + 48), theme.HEADING, theme.GOLD)
        self._draw_tabs(canvas, FRect(area.left + 36, area.top + 92, 280, 76))
        canvas.fill(FRect(area.left + 344, area.top + 32, 1, area.height - 64), theme.LINE)
        body = FRect(area.left + 374, area.top + 36, area.width - 410, area.height - 124)
        draw = self._draw_own if self.tab == OWN else self._draw_path
        buttons = [
            Command("Rulebook", partial(open_rulebook, self.shell, self.tab), "R"),
            Command("Back", self.close, "Esc"),
            draw(canvas, body),
        ]
        widgets.button_row(canvas, buttons, (body.right, area.bottom - 48))

    def _draw_tabs(self, canvas: Canvas, row: FRect) -> None:
        scenarios = (self.shell.catalog[it].engine.scenario for it in self.taught)
        tabs = [(it.id, it.game, it.title) for it in scenarios] + [(OWN, "Sandbox", "Your lessons")]
        for number, (tab, game, title) in enumerate(tabs, 1):
            command = Command(title, partial(setattr, self, "tab", tab), str(number))
            if canvas.spot(row, command) or tab == self.tab:
                canvas.box(row, theme.RAISED, theme.GOLD if tab == self.tab else "")
            canvas.text(game, (row.left + 16, row.top + 24), theme.CAPS, theme.GOLD)
            canvas.text(title, (row.left + 16, row.top + 50), theme.STAT, room=row.width - 28)
            widgets.key_cap(canvas, command.key, row.right - 12, row.top + 24)
            row = row.move(0, row.height + 8)

    def _draw_path(self, canvas: Canvas, body: FRect) -> Command:
        names = library.paths()[self.tab]
        files = [library.files()[name] for name in names]
        summary = self.shell.catalog[self.tab].engine.scenario.summary
        top = (
            body.top
            + 20
            + canvas.paragraph(summary, (body.left, body.top + 12), body.width, theme.PROMPT)
        )
        rows = -(-len(names) // COLUMNS)
        width, height = (body.width + 10) / COLUMNS, min(96, (body.bottom - top) / rows)
        for i, name in enumerate(names):
            row, column = divmod(i, COLUMNS)
            tile = FRect(body.left + column * width, top + row * height, width - 10, height - 10)
            lesson = library.lessons()[name]
            _draw_tile(canvas, tile, i + 1, lesson, self._watch(lesson.title, files[i:]))
        return Command("Watch from the first", self._watch("", files).run, "Enter", True)

    def _draw_own(self, canvas: Canvas, body: FRect) -> Command:
        files = library.own_lessons()
        rows = [(self._watch(it.stem, [it]), "") for it in files]
        self.own.draw(canvas, body, rows, lambda row: ask_to_delete(self.shell, files[row]))
        browse = partial(
            Browse, self.shell, "Find a lesson", {SUFFIX}, partial(open_lesson, self.shell)
        )
        return Command("Open a file", lambda: self.shell.open(browse()), "B", True)

    def _watch(self, label: str, files: Sequence[Path]) -> Command:
        return Command(label, partial(open_lesson, self.shell, files[0], files[1:]))


def _draw_tile(canvas: Canvas, tile: FRect, number: int, lesson: Lesson, watch: Command) -> None:
    canvas.box(tile, theme.RAISED, theme.GOLD if canvas.spot(tile, watch) else theme.LINE)
    badge = FRect(tile.left + 12, tile.centery - 23, 46, 46)
    canvas.box(badge, theme.FRAME, theme.OLD_GOLD, 23)
    canvas.icon(lesson.icon, badge.center, 24, theme.GOLD)
    canvas.text(str(number), (tile.right - 18, tile.top + 17), theme.TAG, theme.MUTED, CENTRE)
    room = tile.width - 104
    extra = height_of(lesson.title, theme.STAT, room) - theme.STAT.leading
    canvas.paragraph(lesson.title, (badge.right + 14, tile.centery - extra / 2), room, theme.STAT)
