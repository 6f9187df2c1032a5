"""The main menu."""

from functools import partial

from pygame import FRect

from game.engine.scenario import AnyScenario, Request
from game.ui.kit import art, theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command
from game.ui.play.storage import AUTOSAVE, saved_games
from game.ui.screen import Screen
from game.ui.screens.battle import open_match, open_save
from game.ui.screens.dialogs import Notice
from game.ui.screens.files import Load
from game.ui.screens.learn import learning_commands
from game.ui.screens.preferences import Preferences
from game.ui.screens.sandbox import open_sandbox
from game.ui.screens.setup import SetUp


class Menu(Screen):
    def shortcuts(self) -> list[Command]:
        return []

    def draw(self, canvas: Canvas) -> None:
        area, cover = canvas.area, f"covers/{next(iter(self.shell.catalog))}.jpg"
        canvas.surface.blit(art.covering(cover, canvas.surface.size), (0, 0))
        canvas.box(area, ("#0B0D1250", "#0B0D12C0", "#0B0D12F4"), radius=0)
        top = area.centery - 380
        canvas.text("Sandtable", (area.centerx, top + 70), theme.BANNER, theme.TEXT, CENTRE)
        words = "Tabletop battles, laid out and refereed. Choose one to play."
        canvas.text(words, (area.centerx, top + 128), theme.PROMPT, theme.TEXT, CENTRE)
        count = len(self.shell.catalog)
        width = min(320, (area.width - 60) / count - 20)
        for i, entry in enumerate(self.shell.catalog.values()):
            left = area.centerx + (i - count / 2) * (width + 20) + 10
            self._draw_tile(
                canvas, FRect(left, top + 186, width, 420), entry.engine.scenario, i + 1
            )
        widgets.button_row(canvas, self.buttons(), (area.centerx, top + 670), CENTRE)
        credit = "An unofficial fan project. The games and scenarios belong to their authors."
        canvas.text(credit, (area.centerx, top + 740), theme.DETAIL, theme.MUTED, CENTRE)

    def buttons(self) -> list[Command]:
        shell = self.shell
        latest = saved_games(AUTOSAVE)[:1]
        return [
            *(
                Command("Continue", partial(open_save, shell, it), "C", True, hint=it.stem)
                for it in latest
            ),
            Command("Load", lambda: shell.open(Load(shell, partial(open_save, shell))), "L"),
            *learning_commands(shell),
            Command("Sandbox", self._offer_sandboxes, "S"),
            Command("Settings", lambda: shell.open(Preferences(shell)), "O"),
            Command("Quit", shell.quit, "Q"),
        ]

    def _offer_sandboxes(self) -> None:
        buttons = [
            Command(
                entry.engine.scenario.title,
                partial(open_sandbox, self.shell, entry.engine, Request()),
                str(n),
            )
            for n, entry in enumerate(self.shell.catalog.values(), 1)
        ]
        words = (
            "Set up any position, type the dice, and see what the rules make of it. For other "
            "warbands or your own map, open the sandbox from a scenario's set-up screen."
        )
        cancel = Command("Cancel", lambda: None, "Esc")
        self.shell.open(Notice(self.shell, "Sandbox", words, [cancel, *buttons]))

    def _draw_tile(self, canvas: Canvas, area: FRect, scenario: AnyScenario, number: int) -> None:
        shell = self.shell
        set_up = Command(
            scenario.title,
            lambda: shell.open(SetUp(shell, scenario.id, partial(open_match, shell))),
            str(number),
        )
        hovered = canvas.spot(area, set_up)
        canvas.panel(area, theme.GOLD if hovered else theme.LINE, floating=True)
        picture = FRect(area.left + 1, area.top + 1, area.width - 2, 220)
        pixels = canvas.pixels(picture)
        canvas.surface.blit(
            art.covering(f"covers/{scenario.id}.jpg", pixels.size, canvas.px(9)), pixels
        )
        canvas.box(
            FRect(picture.left, picture.bottom - 70, picture.width, 71),
            ("#1B212C00", "#1B212CFF"),
            radius=0,
        )
        left, room, y = area.left + 20, area.width - 40, picture.bottom
        most = len(scenario.roles)
        seats = f"{scenario.fewest_seats} to {most}" if most > scenario.fewest_seats else most
        canvas.text(f"{scenario.game} · {seats} sides", (left, y + 2), theme.CAPS, theme.GOLD)
        canvas.text(scenario.title, (left, y + 30), theme.TITLE, room=room)
        with canvas.clipped(area.inflate(0, -16)):
            canvas.paragraph(scenario.summary, (left, y + 62), room, theme.BODY, "#C9CBCB")
        widgets.key_cap(canvas, set_up.key, area.right - 12, area.top + 22)
