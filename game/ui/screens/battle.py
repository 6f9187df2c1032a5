"""The battle screen: the prompt, buttons and menus of a game in progress."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.ai.players import HUMAN
from game.engine import saves
from game.engine.actions import Action
from game.engine.dice import NoSuchFace
from game.engine.records import Seat
from game.engine.saves import Match
from game.ui.board.pen import Pen
from game.ui.kit.commands import Command
from game.ui.panels.floating import Banner
from game.ui.play.hints import Hint
from game.ui.play.storage import AUTOSAVE, kind_for
from game.ui.screen import Shell
from game.ui.screens.files import SaveAs
from game.ui.screens.game_menu import GameMenu
from game.ui.screens.live import LiveTable
from game.ui.screens.next_dice import NextDice, typed_dice
from game.ui.screens.replay import Replay
from game.ui.screens.result import ResultSheet

NO_UNDO = "Undo stops at a roll of the dice, a reveal or a change of player."
NO_UNDO_OF_DICE = "Undo stops where the dice were changed."


class Battle(LiveTable):
    _hint: Hint | None = None

    @property
    def hint(self) -> Hint | None:
        """The hint on show. It stays until an order is given, but makes way for a message."""
        hidden = self.message or (self.tool and self.tool.overlooked)
        return self._hint if self._hint and self._hint.words and not hidden else None

    def act(self, action: Action) -> None:
        try:
            super().act(action)
        except NoSuchFace as error:
            self.tell(f"The typed {error.face} falls on a D{error.sides}. F4 changes the dice.")

    def offers_dice(self) -> bool:
        """A game that was saved in the sandbox may come with some typed already."""
        return bool(typed_dice(self.history))

    def rethink(self) -> None:
        super().rethink()
        self._drop_hint()

    def _drop_hint(self) -> None:
        self._hint = None

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        if self._hint is not None and self._hint.arrives():
            self._turn_to(self._hint)
            return True
        return changed

    def _turn_to(self, hint: Hint) -> None:
        self.message = None
        if self.tool is not None:
            self.tool.take_up(hint.action)
            self.tool.switch_to(hint.piece)
        self.stage.camera.keep_in_view(hint.places)
        in_hand = filter(None, map(self.stage.position, self.selected[:1]))
        self.stage.camera.keep_off_the_foot([*hint.places, *in_hand])

    def go(self) -> tuple[str, Seat | None]:
        view = self.stage.view
        if view.outcome is not None:
            return "Result" if view.outcome.winner is None else "Winner", view.outcome.winner
        if self.tool is not None:
            return (
                "Your call" if self.tool.decision.reaction else "Your go",
                self.tool.decision.seat,
            )
        return "Your go" if self.match.players[view.seat] == HUMAN else "Computer's go", view.seat

    def prompt(self) -> str:
        if self.tool is not None:
            return self.tool.prompt()
        if self.stage.busy and self.stage.log:
            return self.stage.log[-1].text
        if self.decision is not None:
            side = self.scene.setup.sides[self.decision.seat].name
            if self.computers.baffled:
                return f"{side} cannot go on. Open the menu to take their seat or leave."
            return "Paused." if self.paused else f"Waiting for {side}…"
        return self.stage.view.outcome.reason if self.stage.view.outcome else ""

    def commands(self) -> list[Command]:
        if self.tool is not None:
            return self._beside_undo(self.tool.commands())
        if self.decision is None and not self.stage.busy:
            return [
                Command("Replay", self._replay, "R"),
                Command("Result", self.show_result, "Enter", True),
            ]
        if not self.seating.people:
            pause = Command("Play" if self.paused else "Pause", self._toggle_pause, "P", True)
            return [Command("Skip", self.stage.skip, "Space"), pause]
        return [
            Command("Skip", self.skip, "Space", hint="Jump to your next decision, or the result")
        ]

    def _beside_undo(self, own: list[Command]) -> list[Command]:
        """Undo and Redo never push another button aside, and so never come under the pointer."""
        ending, possible = [it for it in own if it.key == "Enter"], self.history.can_undo
        hint = "" if possible else self._end_of_undo()
        undo = Command("Undo", self._undo, "Z", enabled=possible, hint=hint)
        redo = [Command("Redo", self.redo, "Y")] if self.history.can_redo else []
        if not ending:
            return [*redo, undo, *own] if possible else [*redo, *own]
        return [*redo, *(it for it in own if it.key != "Enter"), undo, *ending]

    def corner_commands(self) -> list[Command]:
        menu = Command(
            "Menu", self._open_menu, "F10", hint="Save, load, settings, concede (Esc)", icon="menu"
        )
        hint = Command(
            "Hint",
            self._drop_hint if self.hint else self._ask_for_hint,
            "I",
            enabled=self.tool is not None,
            chosen=self.hint is not None,
            hint="What would the computer do? (I)",
            icon="sparkle",
        )
        pan = Command(
            "Pan",
            self.pointer.toggle_panning,
            chosen=self.pointer.panning,
            hint="Make a drag slide the table, instead of selecting",
            icon="pan",
        )
        always = [*self._dice_button(), menu, *super().corner_commands(), hint]
        return [*always, pan] if self.tool is not None and self.tool.selects_several else always

    def _dice_button(self) -> list[Command]:
        if not self.offers_dice():
            return []

        def ask() -> None:
            self.shell.open(NextDice(self.shell, self.history, self.scene.largest_die))

        typed = typed_dice(self.history)
        hint = f"Type the next dice (F4) {typed}"
        return [Command("Dice", ask, "F4", chosen=bool(typed), hint=hint, icon="dice")]

    def _end_of_undo(self) -> str:
        entries = self.history.entries
        return NO_UNDO_OF_DICE if len(entries) > 1 and entries[-1].action is None else NO_UNDO

    def shortcuts(self) -> list[Command]:
        return [
            *super().shortcuts(),
            Command("Back", self._back_out, "Esc"),
            Command("Save", lambda: self.shell.open(SaveAs(self.shell, self.match)), "Ctrl+S"),
            *(
                Command("Undo", self._undo, key, enabled=self.tool is not None)
                for key in ("Z", "Ctrl+Z")
            ),
            Command("Redo", self.redo, "Ctrl+Y", enabled=self.tool is not None),
        ]

    def draw_advice(self, pen: Pen) -> None:
        if self.hint:
            self.hint.draw(pen)

    def banner(self, board: FRect) -> Banner | None:
        if (hint := self.hint) is None:
            return None
        buttons = [
            Command("Do it", partial(self.act, hint.action), "J", hint="Give this order (J)"),
            Command("Close", self._drop_hint, hint="Put the hint away (I)", icon="cross"),
        ]
        return Banner(board, hint.words, buttons)

    def _undo(self) -> None:
        if self.history.can_undo:
            self.undo()
        else:
            self.tell(self._end_of_undo())

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _ask_for_hint(self) -> None:
        assert self.decision is not None
        if self.tool and self.tool.overlooked:
            self.tool.cover()
            self._drop_hint()
            self.tell("A hint would give the secret away. Ask again once nobody is looking.")
            return
        sites = self.tool.sites() if self.tool else {}
        # The hint is worked from the view on the screen, so it cannot show what that hides.
        view = self.engine.view(self.engine.imagine(self.stage.view), self.decision.seat)
        self._hint = Hint(self.think(view, "normal"), self.scene, view, self.decision, sites)

    def _back_out(self) -> None:
        if self.hint:
            self._drop_hint()
        elif not self.pointer.cancel():
            self._open_menu()

    def _open_menu(self) -> None:
        seat = self.tool.decision.seat if self.tool else self.seating.viewer
        load = partial(open_save, self.shell)
        menu = GameMenu(
            self.shell, self.autosave, self.scene, seat, self.act, self.reseat, self._replay, load
        )
        self.shell.open(menu)

    def _replay(self) -> None:
        play_on = partial(open_match, self.shell, kept_as=self.autosave.kind)
        self.shell.open(Replay(self.shell, self.match, play_on))

    def show_result(self) -> None:
        begin = partial(open_match, self.shell)
        self.shell.open(ResultSheet(self.shell, self.match, self.scene, begin, self._replay))


def open_match(
    shell: Shell, match: Match, opened_from: Path | None = None, kept_as: str = AUTOSAVE
) -> None:
    """Continue a game, or replay a finished one, in place of whatever was open."""
    over = match.history.state.over
    screen = (
        Replay(shell, match, partial(open_match, shell, kept_as=kept_as))
        if over
        else Battle(shell, match, opened_from, kept_as)
    )
    shell.back_to_menu(partial(shell.open, screen))


def open_save(shell: Shell, path: Path) -> None:
    open_match(shell, saves.load(path, shell.engine_for), path, kind_for(path))
