"""The lesson screen: plays a demonstration, a step at a time."""

import secrets
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from pygame import FRect, Vector2

from game.ai.players import HUMAN
from game.engine.dice import DiceSource
from game.engine.history import History
from game.engine.records import Point, Seat
from game.engine.saves import Match
from game.engine.state import AnyState, AnyView
from game.lessons.demonstration import Demonstration
from game.lessons.outcomes import Outcome, key_roll, outcomes
from game.lessons.playing import Slide
from game.resources import ASSETS
from game.ui.board.camera import BUTTONS
from game.ui.board.pen import Pen
from game.ui.kit import text, widgets
from game.ui.kit.canvas import LEFT, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.scripts import word_count
from game.ui.panels import bars
from game.ui.panels.layout import MARGIN
from game.ui.play.storage import PRACTICE
from game.ui.screen import Shell
from game.ui.screens.battle import Battle
from game.ui.screens.dialogs import explain
from game.ui.screens.learn import open_lesson, panels
from game.ui.screens.learn.marks import Marks
from game.ui.screens.table import TableScreen

PACE = 0.6
"""Events are played at this share of a game's speed."""
SECONDS_A_WORD, SHORTEST_PAUSE = 0.3, 2.2
PADDING, CLOSEST = 1.4, 80


class LessonScreen(TableScreen):
    def __init__(self, shell: Shell, shown: Demonstration, following: Sequence[Path] = ()) -> None:
        opening = shown.opening
        first = opening.engine.view(shown.slides[0].before, None)
        super().__init__(shell, opening.engine, opening.map, first)
        self.shown, self.following = shown, following
        self.slides = shown.slides
        self.playing = True
        self.changed: tuple[int, int] | None = None
        """The step whose dice have been changed, and to which of its outcomes."""
        self._outcomes = cache(self._find_outcomes)
        self._aimed = False
        self.pointer.click_without_tool = lambda _: self.stage.skip()
        self.go_to(0)

    @property
    def slide(self) -> Slide:
        return self.slides[self.number]

    @property
    def at_the_end(self) -> bool:
        return self.number == len(self.slides) - 1

    # Playing

    def go_to(self, number: int) -> None:
        """Play a step from its beginning. Going back past a change of dice undoes the change."""
        if self.changed is not None and number < self.changed[0]:
            self.changed, self.slides = None, self.shown.slides
        number = max(number, 0)
        self.number, self._elapsed, self._rested = number, 0.0, 0.0
        slide, stage = self.slide, self.stage
        earlier = (event for it in self.slides[:number] for event in it.events)
        before, after = self._view(slide.before), self._view(slide.after)
        stage.show(before, (it for it in earlier if it.known_to(slide.step.viewer)))
        self._log_began = len(stage.log)
        known = (it for it in slide.moments if it.event.known_to(slide.step.viewer))
        stage.queue.extend((it.event, self._view(it.state)) for it in known)
        stage.queue.append((None, after))
        if not slide.moments:
            stage.skip()
        stage.follows = self._focused is None
        self.marks = Marks(stage, slide, before, after)
        step = slide.step
        actors = (step.card, *(it.piece for it in slide.events), *step.focus, *after.pieces)
        self.selected[:] = [it for it in actors if isinstance(it, str) and it in after.pieces][:1]
        self.framed = self._frozen = False

    def update(self, seconds: float) -> bool:
        if not self.framed:
            return True
        changed = self.stage.update(seconds, self.shell.settings, 0 if self._frozen else PACE)
        if self.playing:
            self._elapsed += seconds
            self._rested += 0 if self.stage.busy else seconds
            if self._rested and not self.time_left():
                self.playing = not self.at_the_end
                if self.playing:
                    self.go_to(self.number + 1)
                return True
        return changed

    def time_left(self) -> float:
        """How much longer a step that has come to rest must stand, for its words to be read."""
        words = [run.text for run in text.runs(panels.caption_of(self.slide))]
        count = word_count("".join([*words, f" {self.slide.refusal or ''}"]))
        return max(0, SHORTEST_PAUSE - self._rested, count * SECONDS_A_WORD - self._elapsed)

    def _view(self, state: AnyState) -> AnyView:
        viewer = self.slide.step.viewer
        return self.engine.view(state, viewer, all_seeing=viewer is None)

    @property
    def _focused(self) -> Slide | None:
        """A step with no focus keeps that of the last which had one."""
        return next((it for it in self.slides[self.number :: -1] if it.step.focus), None)

    def _extent(self) -> Sequence[Point]:
        slide = self._focused or self.slide
        return Marks(self.stage, slide, self._view(slide.before), self._view(slide.after)).extent()

    def aim_camera(self) -> None:
        camera = self.stage.camera
        centre, zoom = Vector2(camera.centre), camera.zoom
        camera.frame(self._extent(), PADDING, CLOSEST)
        if camera.zoom == zoom and self._aimed:
            camera.glide_from(centre)
        self._aimed = True

    # Commands

    def _step(self, by: int) -> None:
        self.playing = False
        self.go_to(self.number + by)

    def _toggle_play(self) -> None:
        self.playing = not self.playing
        self._frozen = not self.playing
        if self.playing and self.at_the_end and not self.stage.busy:
            self.changed, self.slides = None, self.shown.slides
            self.go_to(0)

    def _next_lesson(self) -> None:
        open_lesson(self.shell, self.following[0], self.following[1:])
        self.close()

    def _find_outcomes(self, number: int) -> list[Outcome]:
        roll = key_roll(self.shown.slides[number], self.shown.lesson.rules)
        return [] if roll is None else outcomes(roll)

    def _step_with_dice(self) -> int | None:
        """The step whose dice a change would change: this one, or else the nearest that rolls."""
        if self.changed is not None:
            return self.changed[0]
        nearest = [*range(self.number, -1, -1), *range(self.number + 1, len(self.slides))]
        return next((n for n in nearest if len(self._outcomes(n)) > 1), None)

    def _change_the_dice(self) -> None:
        if (number := self._step_with_dice()) is not None:
            now = self.changed[1] if self.changed else 0
            self._choose(number, (now + 1) % len(self._outcomes(number)))

    def _choose(self, number: int, outcome: int) -> None:
        swap = self._outcomes(number)[outcome].swap
        self.changed = None if swap is None else (number, outcome)
        self.slides = self.shown.slides if swap is None else self.shown.with_dice(swap, number)
        self.playing = False
        self.go_to(min(number, len(self.slides) - 1))

    def _last_unfinished(self) -> Slide | None:
        slides = self.slides[self.number :: -1]
        return next((it for it in slides if it.standing.outcome is None), None)

    def _take_over(self) -> None:
        """Play on with fresh dice, as the side that is to act, against the computer. What is
        under way on the screen is played out first."""
        if (slide := self._last_unfinished()) and (decision := self.engine.pending(slide.standing)):
            seed, seats = secrets.randbits(32), range(len(slide.after.setup.sides))
            before, rest = slide.rest(DiceSource(seed))
            players = [HUMAN if seat == decision.seat else "normal" for seat in seats]
            history = History.opening(self.engine, before, rest)
            match = Match(history, players, self.shown.opening.map, seed)
            battle = Battle(self.shell, match, kept_as=PRACTICE)
            battle.show_how_it_came_about(before, rest)
            battle.open_on(self._extent())
            if slide is not self.slide:
                battle.tell("That step ends the game, so you take over just before it.")
            self.playing = False
            self.shell.open(battle)

    def _transport(self) -> list[Command]:
        onward = Command("Next", partial(self._step, 1), "→", enabled=not self.at_the_end)
        if self.at_the_end and self.following:
            onward = Command("Next lesson", self._next_lesson, "→")
        return [
            Command(
                "Back", partial(self._step, -1), "←", enabled=bool(self.number or self.changed)
            ),
            Command("Pause" if self.playing else "Play", self._toggle_play, "Space", True),
            onward,
        ]

    def commands(self) -> list[Command]:
        changeable = self.shown.has_dice and not self.shown.outdated
        return [
            Command("Change the dice", self._change_the_dice, "D", enabled=changeable),
            Command("Take over", self._take_over, "T", enabled=self._last_unfinished() is not None),
        ]

    def corner_commands(self) -> list[Command]:
        rules = partial(explain, self.shell, *self.shown.lesson.rules)
        return [
            Command("Close", self.close, "Esc", hint="Leave the lesson (Esc)", icon="cross"),
            Command("Rules", rules, "R", hint="This lesson's rule cards (R)", icon="book"),
            *(it for it in super().corner_commands() if it.label not in ("?", "Rule")),
        ]

    # Drawing

    def go(self) -> tuple[str, Seat]:
        return "Lesson" if self.playing else "Lesson · paused", self.stage.view.seat

    @property
    def note(self) -> str:
        step = f"Step {self.number + 1} of {len(self.slides)}"
        if self.shown.outdated:
            return f"Under earlier rules · {step}"
        return f"With other dice · {step}" if self.changed else step

    def uncovered(self, board: FRect) -> FRect:
        self._board = board
        left = panels.ROLLS_WIDTH + MARGIN if self.shown.has_dice else 0
        room = FRect(board.left + left, board.top, board.width - left - BUTTONS, board.height)
        reasons = (it.refusal.reason for it in self.shown.slides if it.refusal)
        top = max((panels.refusal_area(room, it).bottom for it in reasons), default=board.top)
        return FRect(room.left, top, room.width, room.bottom - top - panels.CAPTION_HEIGHT - MARGIN)

    def draw_on_board(self, pen: Pen) -> None:
        self.marks.draw(pen)

    def records(self) -> object:
        return self.number, super().records()

    def draw_log(self, canvas: Canvas, area: FRect) -> None:
        number, chosen = self.changed or (self.number, 0)
        if number == self.number and len(ways := self._outcomes(number)) > 1:
            scene, choose = self.scene, partial(self._choose, number)
            panels.draw_outcomes(canvas, area, ways, chosen, scene.die, scene.adds_to_dice, choose)
        else:
            super().draw_log(canvas, area)

    def draw_bottom(self, canvas: Canvas, area: FRect) -> None:
        bars.draw_bar(canvas, area)
        transport, others = self._transport(), self.commands()
        widgets.button_row(canvas, transport, (area.left + MARGIN, area.centery), LEFT, 12)
        widgets.button_row(canvas, others, (area.right - MARGIN, area.centery), padding=12)
        self.draw_dots(canvas, FRect(area.left + 400, area.top, area.width - 730, area.height))

    def draw_dots(self, canvas: Canvas, area: FRect) -> None:
        labels = [slide.step.label for slide in self.slides]
        panels.draw_dots(canvas, area, labels, self.number, lambda n: self._step(n - self.number))

    def draw_captions(self, canvas: Canvas) -> None:
        board, lesson, slide = self._board, self.shown.lesson, self.slide
        clear, read = self.uncovered(board), partial(explain, self.shell)
        rolls = FRect(MARGIN, board.top + MARGIN, panels.ROLLS_WIDTH, clear.bottom - board.top - 64)
        told, scene = self.stage.log[self._log_began :], self.scene
        panels.draw_rolls(canvas, rolls, told, scene.die, scene.adds_to_dice, read)
        if slide.refusal is not None and not self.stage.busy:
            why = Command("Why", partial(read, slide.refusal.rule), "E", hint="Read the rule (E)")
            panels.draw_refusal(
                canvas, clear.union(clear.move_to(top=board.top)), slide.refusal.reason, why
            )
        panels.draw_caption(
            canvas,
            FRect(MARGIN, clear.bottom, board.width - 2 * MARGIN, panels.CAPTION_HEIGHT),
            lesson.icon if (ASSETS / f"art/emblems/{lesson.icon}.svg").exists() else "book",
            lesson.title,
            self.note,
            panels.caption_of(slide),
        )
