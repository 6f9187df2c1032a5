"""Playing a sandbox position: every seat is open to view, and the next dice can be typed."""

from collections.abc import Callable
from functools import partial

from game.engine.actions import Decision
from game.engine.saves import Match
from game.lessons.drafts import Draft
from game.ui.kit.commands import Command
from game.ui.play.storage import PRACTICE
from game.ui.screen import Shell
from game.ui.screens.battle import Battle
from game.ui.screens.sandbox.captions import Captions, Wording


class Trial(Battle):
    def __init__(
        self, shell: Shell, match: Match, edit_on: Callable[[Draft], None], wording: Wording
    ) -> None:
        super().__init__(shell, match, kept_as=PRACTICE)
        self.edit_on = edit_on
        self.wording = wording

    def offers_dice(self) -> bool:
        return True

    def must_cover(self, decision: Decision) -> bool:
        return False

    def lingers(self) -> bool:
        """A lesson made from this play runs on by itself, and would have no phase left to end."""
        return False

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
            self.before_leaving(partial(self._go_to_edit, draft))

    def _go_to_edit(self, draft: Draft) -> None:
        self.dismiss()
        self.edit_on(draft)
