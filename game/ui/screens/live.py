"""A game in progress: puts each decision to a person or to the computer."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from game.ai.players import HUMAN, thinking_seed
from game.engine.actions import Action, Decision
from game.engine.engine import Result
from game.engine.errors import Refusal
from game.engine.events import Event
from game.engine.records import Point, Seat
from game.engine.saves import Match
from game.engine.state import AnyState, AnyView
from game.ui.play.computers import Computers
from game.ui.play.framing import Framing
from game.ui.play.pacing import Pacing
from game.ui.play.recap import recap
from game.ui.play.seating import Seating
from game.ui.play.storage import AUTOSAVE, Autosave
from game.ui.play.thinker import Thought
from game.ui.scenes.tool import Desk
from game.ui.screen import Shell
from game.ui.screens.dialogs import confirm, explain
from game.ui.screens.handover import HandOver
from game.ui.screens.table import TableScreen


class LiveTable(TableScreen):
    """Runs the game. Its subclass, the battle screen, adds the prompt, buttons and menus."""

    def __init__(
        self, shell: Shell, match: Match, opened_from: Path | None = None, kept_as: str = AUTOSAVE
    ) -> None:
        self.match, self.history = match, match.history
        self.seating = Seating(match)
        engine = self.history.engine
        super().__init__(
            shell, engine, match.map, engine.view(self.history.state, self.seating.viewer)
        )
        self.scene.standing.given = match.standing_orders
        self.autosave = Autosave(match, kept_as, opened_from)
        self.decision: Decision | None = None
        self.paused = False
        self.computers = Computers(match, self.stage, self.think, self.act, self.tell)
        self._just_opened = True
        """The first frame does not wait for the computer's process to be started."""
        self._thinker_prepared = False
        self._skipped_from: int | None = None
        """While the computer's turns are being skipped, where in the log they began."""
        self._awaited: Seat | None = None
        """The one person left, while he is still to take the screen and see his secrets."""
        self._unwatched: tuple[Seat, int] | None = None
        """Who has been playing while the others looked away, and since which entry."""
        self._orders_given = 0
        self._switches: set[str] = set()
        self._taken_back: Action | None = None
        """An order that has been undone, for the next tool to take up."""
        self._result_shown = False
        self._framing = Framing(self.stage)
        self._pacing = Pacing(self.stage)
        self.pointer.explain = partial(explain, shell)
        self.pointer.click_without_tool = lambda _: self.stage.skip()
        self._jump()

    def act(self, action: Action) -> None:
        """Play an action and queue its events, or show the rule that forbids it."""
        before = self.history.state
        try:
            result = self.history.play(action, linger=self.lingers(), waived=self._is_waived)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if self.tool is not None:
            self._orders_given += 1
            self.log.show_the_newest()
        self._queue(result)
        self.rethink()
        after = result.state
        if (after.turn, after.seat, after.phase) != (before.turn, before.seat, before.phase):
            self.selected.clear()
            self._switches.clear()
        if after.seat != before.seat:
            self.pointer.drop_cursor()
        if after.over or (after.turn, after.seat) != (before.turn, before.seat):
            self.autosave.write()

    def _queue(self, result: Result) -> None:
        viewer = self.seating.viewer
        for event, frame in zip(result.events, result.frames, strict=True):
            if event.known_to(viewer):
                self.stage.queue.append((event, self.engine.view(frame, viewer)))
        self.stage.queue.append((None, self.engine.view(result.state, viewer)))

    def show_how_it_came_about(self, before: AnyState, opening: Result) -> None:
        """Play out the history's opening, instead of starting at its end."""
        self.stage.show(self.engine.view(before, self.seating.viewer), ())
        self._pacing.start_afresh()
        self._queue(opening)

    def open_on(self, points: Sequence[Point]) -> None:
        """Begin close to these points and to one who can act, as if the player had looked there."""
        self._framing.first_view = tuple(points)

    def aim_camera(self) -> None:
        if points := self._framing.first_view:
            self.stage.camera.frame(points)
            self.stage.camera.zoomed_by_hand = True
        else:
            super().aim_camera()

    def occasion(self) -> object:
        return self._orders_given

    def lingers(self) -> bool:
        """Whether a last order leaves its phase open, so that it can be undone."""
        return self.tool is not None and self.tool.lingers

    def _is_waived(self, state: AnyState) -> bool:
        decision = self.engine.pending(state)
        return decision is not None and self.scene.standing_answer(state, decision) is not None

    def tell(self, words: str) -> None:
        self.message = (words, "")

    def undo(self) -> None:
        """Whatever the order moved or placed is in hand again."""
        entry = self.history.entries[-1]
        events = (it.event for it in entry.beats)
        if movers := [it.piece for it in events if it.path and it.piece]:
            self.selected[:] = dict.fromkeys(movers)
        self.history.undo()
        self._jump()
        self._taken_back = self.engine.codec.action(entry.action)

    def redo(self) -> None:
        self.history.redo()
        self._jump()

    def skip(self) -> None:
        """Jump to a person's next decision."""
        unseen = {view.seat for _, view in self.stage.queue}
        unseen |= {self.decision.seat} if self.decision is not None else set()
        if self._skipped_from is None and not unseen <= set(self.seating.people):
            self._skipped_from = len(self.stage.log)
        self.stage.skip()

    def show_result(self) -> None:
        raise NotImplementedError

    def rethink(self) -> None:
        """Drop whatever was prepared for the last decision, or for who was to take it."""
        self.decision = self.engine.pending(self.history.state)
        self.pointer.tool = self.message = self._taken_back = None
        self.computers.start_afresh()

    def reseat(self) -> None:
        """Someone who has handed over leaves no view of his secrets behind, and sees no other's."""
        people = self.seating.people
        if people and self.seating.viewer not in people:
            alone = people[0] if len(people) == 1 else None
            self._awaited = alone if self.seating.knows_more(alone) else None
            self._look_as(alone if self._awaited is None else None)
        self._pacing.start_afresh()
        self.rethink()

    def update(self, seconds: float) -> bool:
        turn = self.stage.view.turn
        people = self.seating.people
        pace = 0 if self.paused else self._pacing.pace(people)
        changed = self.stage.update(seconds, self.shell.settings, pace)
        changed |= self.pointer.update(seconds)
        if self._skipped_from is not None:
            self.stage.skip()
        if self.stage.view.seat not in people:
            self._framing.watch(exhibition=not people)
        watched = not people and not self.stage.camera.zoomed_by_hand
        if self.stage.view.turn > turn and (turn == 0 or watched):
            self.framed = False
        if trouble := self.autosave.trouble():
            self.message, changed = (trouble, ""), True
        changed |= self._move_on()
        self._just_opened = False
        return changed

    def idle(self) -> bool:
        """While a person decides, his opponent's process starts."""
        if self._thinker_prepared or len(self.seating.people) == len(self.match.players):
            return super().idle()
        self._thinker_prepared = True
        self.shell.thinker.prepare(self.entry)
        return True

    def _move_on(self) -> bool:
        if (awaited := self._awaited) is not None:
            self._awaited = None
            self._hand_over(awaited, alone=True)
            return True
        decision = self.decision
        if decision is not None and self.match.players[decision.seat] != HUMAN:
            return self._just_opened or self.computers.play(decision.seat, paused=self.paused)
        if self.stage.busy or self.tool is not None:
            return False
        if decision is not None:
            self._put_to_a_person(decision)
            self._end_the_skip()
        elif not self._result_shown:
            self._result_shown, self._skipped_from = True, None
            self.show_result()
        else:
            return False
        return True

    def _end_the_skip(self) -> None:
        """A question that a standing order answered has not stopped it."""
        if self._skipped_from is not None and self.tool is not None:
            if words := recap(self.scene, self.stage.view, self.stage.log[self._skipped_from :]):
                self.tell(words)
            self._skipped_from = None

    def think(self, view: AnyView, player: str) -> Thought:
        return self.shell.thinker.think(self.entry, view, player, self._players_seed)

    @property
    def _players_seed(self) -> int:
        return thinking_seed(self.match.seed, len(self.history.entries) - 1)

    def _put_to_a_person(self, decision: Decision) -> None:
        viewer = self.seating.viewer_for(decision)
        if self.must_cover(decision):
            self._hand_over(decision.seat, alone=decision.secret or self.seating.knows_more(viewer))
            return
        if viewer != self.seating.viewer:
            self._look_as(viewer)
        desk = self._desk(decision)
        if (order := self.scene.standing_order(desk)) is not None:
            self.act(order)
            return
        self.pointer.tool = tool = self.scene.tool(desk)
        self._pacing.start_afresh()
        if self._taken_back is not None:
            tool.take_up(self._taken_back)
        if self._framing.follow(tool):
            self.framed = False

    def _hand_over(self, seat: Seat, *, alone: bool) -> None:
        self._look_as(None)
        self.forget_the_last_player()
        lift = partial(self._take_the_screen, seat, alone=alone)
        self.shell.open(HandOver(self.shell, self.scene, seat, lift, private=alone))

    def _take_the_screen(self, seat: Seat, *, alone: bool) -> None:
        """He is told what he missed while he looked away."""
        self._look_as(seat, alone=alone)
        self.framed |= self._framing.bring_back(seat)
        entries = self.history.entries
        if self._unwatched and self._unwatched[0] != seat:
            missed = (it.event for entry in entries[self._unwatched[1] :] for it in entry.beats)
            self._unwatched = None
            if words := recap(
                self.scene, self.stage.view, [it for it in missed if it.known_to(seat)]
            ):
                self.tell(words)
        if alone and self._unwatched is None:
            self._unwatched = seat, len(entries)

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
            self.tell,
            partial(confirm, self.shell),
            Random(self._players_seed),
            len(self.seating.people) > 1,
            self._switches,
        )

    def _look_as(self, viewer: Seat | None, *, alone: bool = False) -> None:
        if (last := self.seating.viewer) is not None and last != viewer:
            # Until the camera has been aimed for him, it holds somebody else's view.
            if self.framed:
                self._framing.put_away(last)
            if self.seating.knows_more(last):
                self.forget_the_last_player()
        self.seating.seat(viewer, alone=alone)
        self.stage.show(self.engine.view(self.history.state, viewer), self._known_events())

    def _known_events(self) -> list[Event]:
        return [event for event in self.history.events() if event.known_to(self.seating.viewer)]

    def _jump(self) -> None:
        self._look_as(self.seating.viewer)
        self._pacing.start_afresh()
        self.rethink()

    def pose_for(self, seat: Seat | None) -> None:
        """Stand still as this seat would see the game, or as everyone may, for a picture."""
        self._look_as(seat)
        decision = self.decision
        if decision and (seat == decision.seat or (seat is None and not decision.secret)):
            self.pointer.tool = self.scene.tool(self._desk(decision))

    def objection(self) -> tuple[str, str] | None:
        """None, if the game can be left behind "Continue"."""
        if self.autosave.is_behind:
            self.autosave.write()
        trouble = self.autosave.trouble(wait=True)
        return (trouble, "Leave without saving") if trouble else None
