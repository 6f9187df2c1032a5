"""The menu within a game: saving, loading, seats, conceding, leaving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from game.ai.players import HUMAN, LEVELS
from game.engine.actions import Action, Concede, OfferDraw
from game.engine.records import Seat
from game.ui.kit import theme, tokens, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.play.seating import player_label
from game.ui.play.storage import Autosave
from game.ui.scenes.base import Scene
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog, confirm
from game.ui.screens.files import Load, SaveAs
from game.ui.screens.learn import open_rulebook
from game.ui.screens.preferences import Preferences

ROW = 48


class GameMenu(Dialog):
    def __init__(
        self,
        shell: Shell,
        autosave: Autosave,
        scene: Scene,
        seat: Seat | None,
        act: Callable[[Action], None],
        reseated: Callable[[], None],
        replay: Callable[[], None],
        load: Callable[[Path], None],
    ) -> None:
        super().__init__(shell)
        self.match, self.whereabouts = autosave.match, autosave.whereabouts
        self.replay = replay
        self.load = lambda: shell.open(Load(shell, load, autosave.path))
        self.players = list(self.match.players)
        """The seats change hands only on Resume, so that a stray click shows nobody's secrets."""
        self.scene, self.seat, self.act, self.reseated = scene, seat, act, reseated

    def draw(self, canvas: Canvas) -> None:
        shell = self.shell
        buttons = [
            self._once_seated(Command("Save", lambda: shell.open(SaveAs(shell, self.match)), "S")),
            self._once_seated(Command("Load", self.load, "L")),
            Command("Rulebook", partial(open_rulebook, shell, self.scene.engine.scenario.id), "R"),
            self._once_seated(self.closing(Command("Replay", self.replay, "P"))),
            Command("Settings", lambda: shell.open(Preferences(shell)), "O"),
            self._once_seated(
                Command("Main menu", self.shell.back_to_menu, "Q", hint=self.whereabouts)
            ),
            Command("Resume", self._resume, "Esc", True),
        ]
        orders = [] if self.seat is None else self.scene.standing_orders(self.seat)
        seats = range(len(self.match.players))
        height = 22 + ROW * len(seats) + (40 + 36 * len(orders) if orders else 0)
        body = self.frame(canvas, "Game menu", (760, height), buttons)
        canvas.text("Who plays", (body.left, body.top + 4), theme.CAPS, theme.MUTED)
        for seat in seats:
            self._draw_seat(
                canvas, FRect(body.left, body.top + 22 + ROW * seat, body.width, 40), seat
            )
        top = body.top + 40 + ROW * len(seats)
        if orders:
            canvas.text("Your standing orders", (body.left, top), theme.CAPS, theme.MUTED)
        for i, order in enumerate(orders):
            row = FRect(body.left, top + 16 + 36 * i, body.width, 32)
            canvas.text(order.label, row.midleft, theme.READING)
            widgets.switch(canvas, row, order)

    def _draw_seat(self, canvas: Canvas, row: FRect, seat: Seat) -> None:
        name, player = self.scene.setup.sides[seat].name, self.players[seat]
        canvas.picture(
            tokens.mark(self.scene.team(seat), canvas.px(18)), (row.left + 9, row.centery)
        )
        canvas.text(name, (row.left + 28, row.centery), theme.BUTTON, room=210)
        chooser = FRect(row.left + 246, row.top, 250, row.height)
        widgets.chooser(
            canvas,
            chooser,
            (HUMAN, *LEVELS),
            player,
            partial(self.players.__setitem__, seat),
            player_label,
        )
        history = self.match.history
        may = player == HUMAN and history.engine.check(history.state, Concede(seat)) is None
        question = f"{name} will give up the battle. This cannot be undone."
        concede = partial(
            confirm, self.shell, question, "Concede", partial(self.act, Concede(seat))
        )
        offer = Command("Offer a draw", partial(self.act, OfferDraw(seat)), enabled=may)
        widgets.button(
            canvas,
            FRect(row.right - 250, row.top, 132, row.height),
            self._once_seated(self.closing(offer)),
        )
        command = self._once_seated(self.closing(Command("Concede", concede, enabled=may)))
        widgets.button(canvas, FRect(row.right - 110, row.top, 110, row.height), command)

    def _resume(self) -> None:
        self.close()
        if self.players != self.match.players:
            self.match.players[:] = self.players
            self.reseated()

    def _once_seated(self, command: Command) -> Command:
        if self.players == self.match.players:
            return command
        return replace(command, enabled=False, hint="Resume first, to change the seats")
