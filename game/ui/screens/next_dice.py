"""Typing the faces that the next dice will show."""

import re
from functools import partial

from msgspec.structs import replace

from game.engine.dice import Scripted
from game.engine.errors import BadInput
from game.engine.history import History
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command
from game.ui.screen import Shell
from game.ui.screens.files import Typing


def typed_dice(history: History) -> str:
    """Those that are still to come."""
    typed = (it for it in history.state.dice.script if not it.rule)
    return " ".join(str(face) for due in typed for face in due.faces)


def queue_dice(history: History, faces: tuple[int, ...]) -> None:
    state, script = history.state, (Scripted("", faces),) if faces else ()
    history.amend(replace(state, dice=replace(state.dice, script=script)))


class NextDice(Typing):
    def __init__(self, shell: Shell, history: History, largest_die: int) -> None:
        super().__init__(shell, typed_dice(history), "For example: 6 4 2")
        self.history, self.largest_die = history, largest_die

    def draw(self, canvas: Canvas) -> None:
        body = self.ask(canvas, "The next dice", 128, "Queue them", self._queue)
        hundreds = "; a d100 is one number" * (self.largest_die == 100)
        note = f"In order{hundreds}. After these, chance takes over."
        if words := self._words():
            note = f"{' · '.join(words)}, and then chance takes over."
        canvas.text(note, (body.left, body.top + 62), theme.DETAIL, theme.MUTED, room=body.width)
        keys = [*"1234567890", "Space", "Clear"]
        pad = [Command(it, partial(self._press, it)) for it in keys]
        widgets.button_row(canvas, pad, (body.centerx, body.top + 106), CENTRE, 13)

    def _press(self, key: str) -> None:
        self.field.text = "" if key == "Clear" else self.field.text + key.replace("Space", " ")

    def _words(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.field.text)

    def _queue(self) -> None:
        words, most = self._words(), self.largest_die
        faces = set(map(str, range(1, most + 1)))
        if bad := next((it for it in words if it not in faces), None):
            raise BadInput(f"A die shows a whole number from 1 to {most}, not '{bad}'.")
        queue_dice(self.history, tuple(map(int, words)))
        self.close()
