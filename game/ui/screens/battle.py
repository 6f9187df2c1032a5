"""The battle screen: puts each decision to a person or to the computer."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from game.ai.players import HUMAN, Choice, thinking_seed
from game.engine.actions import Action, Decision
from game.engine.errors import Refusal
from game.engine.events import Event
from game.engine.records import Point, Seat
from game.engine.saves import Match
from game.engine.state import AnyView
from game.ui.board.pen import Pen
from game.ui.kit.commands import Command
from game.ui.play.hints import Hint
from game.ui.play.seating import Seating
from game.ui.play.storage import Autosave
from game.ui.scenes.tool import Desk
from game.ui.screen import Shell
from game.ui.screens.dialogs import confirm
from game.ui.screens.files import SaveAs
from game.ui.screens.game_menu import GameMenu
from game.ui.screens.handover import HandOver
from game.ui.screens.recap import show_recap
from game.ui.screens.replay import Replay
from game.ui.screens.result import ResultSheet
from game.ui.screens.table import TableScreen

LEAD = 12
"""How many events the computer may play ahead of the screen."""
NO_UNDO = "Undo stops at a roll of the dice, a reveal or a change of player."


class Battle(TableScreen):
    def __init__(self, shell: Shell, match: Match, opened_from: Path | None = None) -> None:
        self.match, self.history = match, match.history
        self.seating = Seating(match)
        engine = self.history.engine
        super().__init__(
            shell, engine, match.map, engine.view(self.history.state, self.seating.viewer)
        )
        self.autosave = Autosave(match, opened_from)
        self.decision: Decision | None = None
        self.paused = False
        self._thought: Future[Choice] | None = None
        self._hint: Hint | None = None
        self._skipped_from: int | None = None
        """While the computer's turns are being skipped, where in the log they began."""
        self._unsaved = False
        self._result_shown = False
        self._opened: tuple[int, Seat] | None = None
        self._own_zoom = 0
        """The zoom that the screen last chose: any other is the player's."""
        self._region: tuple[Point, ...] = ()
        self.pointer.click_without_tool = lambda _: self.stage.skip()
        self._jump()

    # The game's progress

    def act(self, action: Action) -> None:
        """Play an action and queue its events, or show the rule that forbids it."""
        before = self.history.state
        try:
            result = self.history.play(action)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        viewer = self.seating.viewer
        for event, frame in zip(result.events, result.frames, strict=True):
            if event.known_to(viewer):
                self.stage.queue.append((event, self.engine.view(frame, viewer)))
        self.stage.queue.append((None, self.engine.view(result.state, viewer)))
        self.rethink()
        self._unsaved = True
        after = result.state
        if (after.turn, after.seat, after.phase) != (before.turn, before.seat, before.phase):
            self.selected.clear()
        if after.over or (after.turn, after.seat) != (before.turn, before.seat):
            self.autosave.write()
            self._unsaved = False

    def rethink(self) -> None:
        """Drop whatever was prepared for the last decision, or for who was to take it."""
        self.decision = self.engine.pending(self.history.state)
        self.pointer.tool = self._thought = self._hint = self.message = None

    def _reseat(self) -> None:
        """Someone who has handed over leaves no view of his secrets behind."""
        people = self.seating.people
        if people and self.seating.viewer not in people:
            self._look_as(people[0] if len(people) == 1 else None)
        self.rethink()

    def update(self, seconds: float) -> bool:
        turn = self.stage.view.turn
        people = self.seating.people
        pace = 1.8 if len(self.match.players) > 2 and self.stage.view.seat not in people else 1
        changed = self.stage.update(seconds, self.shell.settings, 0 if self.paused else pace)
        changed |= self.pointer.update(seconds)
        if self._skipped_from is not None:
            self.stage.skip()
        if turn == 0 and self.stage.view.turn > 0:
            self.framed = False
        if trouble := self.autosave.trouble():
            self.message, self._unsaved, changed = (trouble, ""), True, True
        if self._hint is not None and self._hint.arrives():
            self.message, changed = (self._hint.words(), ""), True
        return self._move_on() or changed

    def _move_on(self) -> bool:
        decision = self.decision
        if decision is not None and self.match.players[decision.seat] != HUMAN:
            return self._let_the_computer_play(decision.seat)
        if self.stage.busy or self.tool is not None:
            return False
        if self._skipped_from is not None:
            show_recap(self.shell, self.scene, self.stage.log[self._skipped_from :])
            self._skipped_from = None
        elif decision is not None:
            self._put_to_a_person(decision)
        elif not self._result_shown:
            self._result_shown = True
            self._show_result()
        else:
            return False
        return True

    def _let_the_computer_play(self, seat: Seat) -> bool:
        if self._thought is None:
            view = self.engine.view(self.history.state, seat)
            self._thought = self._think(view, self.match.players[seat])
        if self._thought.done() and len(self.stage.queue) <= LEAD and not self.paused:
            action = self._thought.result().action
            if refusal := self.engine.check(self.history.state, action):
                raise RuntimeError(f"the computer chose {action}, which is illegal: {refusal}")
            self.act(action)
        return not self.paused

    def _think(self, view: AnyView, player: str) -> Future[Choice]:
        seed = thinking_seed(self.match.seed, len(self.history.entries) - 1)
        return self.shell.thinker.think(self.entry, view, player, seed)

    def _put_to_a_person(self, decision: Decision) -> None:
        viewer = self.seating.viewer_for(decision)
        if self.must_cover(decision):
            self._look_as(None)
            self.forget_the_last_player()
            self.shell.open(
                HandOver(self.shell, self.scene, decision.seat, partial(self._look_as, viewer))
            )
            return
        if viewer != self.seating.viewer:
            self._look_as(viewer)
        desk = self._desk(decision)
        if (order := self.scene.standing_order(desk)) is not None:
            self.act(order)
            return
        self.pointer.tool = tool = self.scene.tool(desk)
        self._bring_into_view([at for it in tool.ready() if (at := desk.where(it)) is not None])
        keeps_own_zoom = self.stage.camera.zoomed_by_hand and desk.view.turn > 0
        if (region := tuple(tool.region())) and region != self._region and not keeps_own_zoom:
            self.framed = False
        self._region = region

    def _bring_into_view(self, places: list[Point]) -> None:
        """A turn opens on all the pieces that can act; after that, one in view is enough."""
        camera, view = self.stage.camera, self.stage.view
        opening, self._opened = (view.turn, view.seat) != self._opened, (view.turn, view.seat)
        if not opening:
            camera.reveal_one_of(places)
        elif self.scene.closes_in and camera.zoom == self._own_zoom:
            self.framed = False
        else:
            camera.reveal(places)

    def aim_camera(self) -> None:
        super().aim_camera()
        self._own_zoom = self.stage.camera.zoom

    def must_cover(self, decision: Decision) -> bool:
        return self.seating.must_cover(decision, self.scene.needs_cover(decision))

    def _desk(self, decision: Decision) -> Desk:
        view = self.stage.view
        return Desk(
            self.engine,
            view,
            self.engine.imagine(view),
            decision,
            self.selected,
            partial(self.scene.locate, view),
            self.act,
            self.refuse,
            partial(confirm, self.shell),
            len(self.seating.people) > 1,
        )

    def _look_as(self, viewer: Seat | None) -> None:
        self.seating.seat(viewer)
        self.stage.show(self.engine.view(self.history.state, viewer), self._known_events())

    def _known_events(self) -> list[Event]:
        return [event for event in self.history.events() if event.known_to(self.seating.viewer)]

    def _jump(self) -> None:
        self._look_as(self.seating.viewer)
        self.rethink()

    def pose_for(self, seat: Seat | None) -> None:
        """Stand still as this seat would see the game, or as everyone may, for a picture."""
        self._look_as(seat)
        decision = self.decision
        if decision and (seat == decision.seat or (seat is None and not decision.secret)):
            self.pointer.tool = self.scene.tool(self._desk(decision))

    def close(self) -> None:
        """Leave the game behind "Continue"; if that fails, ask before losing it."""
        if self._unsaved:
            self.autosave.write()
        if trouble := self.autosave.trouble(wait=True):
            self._unsaved = True
            confirm(self.shell, trouble, "Leave without saving", super().close)
        else:
            super().close()

    # Prompt and commands

    def go(self) -> tuple[str, Seat]:
        view = self.stage.view
        if view.outcome is not None:
            winner = view.outcome.winner
            return (
                ("A draw for", self.seating.viewer or 0) if winner is None else ("Winner", winner)
            )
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
            return (
                "Paused."
                if self.paused
                else f"Waiting for {self.scene.setup.sides[self.decision.seat].name}…"
            )
        return self.stage.view.outcome.reason if self.stage.view.outcome else ""

    def commands(self) -> list[Command]:
        if self.tool is not None:
            return self._beside_undo(self.tool.commands())
        if self.decision is None and not self.stage.busy:
            return [
                Command("Replay", self._replay, "R"),
                Command("Result", self._show_result, "Enter", True),
            ]
        if not self.seating.people:
            pause = Command("Play" if self.paused else "Pause", self._toggle_pause, "P", True)
            return [Command("Skip", self.stage.skip, "Space"), pause]
        return [Command("Skip", self._skip, "Space", hint="Jump to your next decision")]

    def _beside_undo(self, own: list[Command]) -> list[Command]:
        """Undo and Redo never push another button aside, and so never come under the pointer."""
        ending, possible = [it for it in own if it.key == "Enter"], self.history.can_undo
        undo = Command("Undo", self._undo, "Z", enabled=possible, hint="" if possible else NO_UNDO)
        redo = [Command("Redo", self._redo, "Y")] * self.history.can_redo
        if not ending:
            return [*redo, *[undo] * possible, *own]
        return [*redo, *(it for it in own if it.key != "Enter"), undo, *ending]

    def corner_commands(self) -> list[Command]:
        menu = Command(
            "Menu", self._open_menu, "F10", hint="Save, settings, concede (Esc)", icon="menu"
        )
        hint = Command(
            "Hint",
            self._ask_for_hint,
            "I",
            enabled=self.tool is not None,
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
        boxing = self.tool is not None and self.tool.selects_several
        return [menu, *super().corner_commands(), hint, *[pan] * boxing]

    def shortcuts(self) -> list[Command]:
        return [
            *super().shortcuts(),
            Command("Back", self._back_out, "Esc"),
            Command("Save", lambda: self.shell.open(SaveAs(self.shell, self.match)), "Ctrl+S"),
            *(
                Command("Undo", self._undo, key, enabled=self.tool is not None)
                for key in ("Z", "Ctrl+Z")
            ),
            Command("Redo", self._redo, "Ctrl+Y", enabled=self.tool is not None),
        ]

    def draw_on_board(self, pen: Pen) -> None:
        if self._hint is not None and self.message is not None:
            self._hint.draw(pen)

    def _undo(self) -> None:
        if not self.history.can_undo:
            self.message = (NO_UNDO, "")
            return
        self.history.undo()
        self._jump()

    def _redo(self) -> None:
        self.history.redo()
        self._jump()

    def _skip(self) -> None:
        if self.decision is not None and self.match.players[self.decision.seat] != HUMAN:
            self._skipped_from = self._skipped_from or len(self.stage.log)
        self.stage.skip()

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _ask_for_hint(self) -> None:
        assert self.decision is not None
        # The hint is worked from the view on the screen, so it cannot show what that hides.
        view = self.engine.view(self.engine.imagine(self.stage.view), self.decision.seat)
        self._hint = Hint(self._think(view, "normal"), self.scene, view, self.decision)

    def _back_out(self) -> None:
        if not self.pointer.cancel():
            self._open_menu()

    def _open_menu(self) -> None:
        seat = self.tool.decision.seat if self.tool else self.seating.viewer
        menu = GameMenu(
            self.shell, self.match, self.scene, seat, self.act, self._reseat, self._replay
        )
        self.shell.open(menu)

    def _replay(self) -> None:
        self.shell.open(Replay(self.shell, self.match, partial(open_match, self.shell)))

    def _show_result(self) -> None:
        self.shell.open(ResultSheet(self.shell, self.match, self.scene, self._replay))


def open_match(shell: Shell, match: Match, opened_from: Path | None = None) -> None:
    """Continue a game, or replay a finished one, in place of whatever was open."""
    over = match.history.state.over
    screen = (
        Replay(shell, match, partial(open_match, shell))
        if over
        else Battle(shell, match, opened_from)
    )
    shell.back_to_menu()
    shell.open(screen)
