"""Playing a sandbox position: every seat is open to view, and the next dice can be typed."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.engine.actions import Action, Decision
from game.engine.dice import Scripted
from game.engine.errors import BadInput
from game.engine.saves import Match
from game.lessons.drafts import Draft
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command
from game.ui.play.storage import PRACTICE
from game.ui.screen import Shell
from game.ui.screens.battle import Battle
from game.ui.screens.files import Typing
from game.ui.screens.sandbox.captions import Captions, Wording


class Trial(Battle):
    def __init__(
        self, shell: Shell, match: Match, edit_on: Callable[[Draft], None], wording: Wording
    ) -> None:
        super().__init__(shell, match, kept_as=PRACTICE)
        self.edit_on = edit_on
        self.wording = wording

    @property
    def typed(self) -> str:
        return " ".join(str(face) for due in self.history.state.dice.script for face in due.faces)

    def must_cover(self, decision: Decision) -> bool:
        return False

    def lingers(self) -> bool:
        """A lesson made from this play runs on by itself, and would have no phase left to end."""
        return False

    def act(self, action: Action) -> None:
        try:
            super().act(action)
        except BadInput:
            if not self.typed:
                raise
            self.tell(
                f"One of the typed dice, {self.typed}, is too high for its die. F4 changes them."
            )

    def queue_dice(self, faces: tuple[int, ...]) -> None:
        state = self.history.state
        script = (Scripted("", faces),) if faces else ()
        self.history.amend(replace(state, dice=replace(state.dice, script=script)))

    def corner_commands(self) -> list[Command]:
        shell, played = self.shell, any(entry.action for entry in self.history.entries)
        return [
            Command(
                "Edit",
                self.close,
                "F2",
                hint="Back to the position as it was set up (F2)",
                icon="wrench",
            ),
            Command(
                "Edit from here",
                self._edit_from_here,
                "F3",
                hint="Edit the position as it stands now (F3)",
                icon="flag",
            ),
            Command(
                "Dice",
                lambda: shell.open(NextDice(shell, self)),
                "F4",
                chosen=bool(self.typed),
                hint=f"Type the next dice (F4) {self.typed}",
                icon="dice",
            ),
            Command(
                "Lesson",
                lambda: shell.open(Captions(shell, self.match, self.wording)),
                "L",
                enabled=played,
                hint="Caption this and save it as a lesson (L)",
                icon="play",
            ),
            *super().corner_commands(),
        ]

    def _edit_from_here(self) -> None:
        draft = Draft.of(self.engine, self.history.state)
        if objection := draft.objection():
            self.tell(f"This position cannot be edited. {objection.reason}")
        else:
            self.close()
            self.edit_on(draft)


class NextDice(Typing):
    def __init__(self, shell: Shell, trial: Trial) -> None:
        super().__init__(shell, trial.typed, "For example: 6 4 2")
        self.trial = trial

    def draw(self, canvas: Canvas) -> None:
        buttons = [
            Command("Cancel", self.close, "Esc"),
            Command("Queue them", self._queue, "Enter", True),
        ]
        body = self.frame(canvas, "The next dice", (600, 128), buttons)
        self.field.draw(canvas, FRect(body.topleft, (body.width, 44)))
        hundreds = "; a d100 is one number" * (self.trial.scene.largest_die == 100)
        note = f"In order{hundreds}. After these, chance takes over."
        canvas.text(note, (body.left, body.top + 62), theme.DETAIL, theme.MUTED)
        keys = [*"1234567890", "Space", "Clear"]
        pad = [Command(it, partial(self._press, it)) for it in keys]
        widgets.button_row(canvas, pad, (body.centerx, body.top + 106), CENTRE, 13)

    def _press(self, key: str) -> None:
        self.field.text = "" if key == "Clear" else self.field.text + key.replace("Space", " ")

    def _queue(self) -> None:
        words = re.findall(r"[^\s,;]+", self.field.text)
        most = self.trial.scene.largest_die
        faces = set(map(str, range(1, most + 1)))
        if bad := next((it for it in words if it not in faces), None):
            raise BadInput(f"A die shows a whole number from 1 to {most}, not '{bad}'.")
        self.trial.queue_dice(tuple(map(int, words)))
        self.close()
