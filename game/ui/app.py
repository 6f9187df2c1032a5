"""The loop: turns events into commands, and draws only when something has changed."""

import gc
import time
from collections.abc import Callable
from functools import partial

import pygame

from game.engine.errors import BadInput
from game.engine.records import Point
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas, Spot
from game.ui.kit.commands import Command, key_of
from game.ui.kit.doubles import Doubles
from game.ui.play.chores import SHORT_SWEEPS
from game.ui.screen import Screen, Shell
from game.ui.screens.dialogs import Notice
from game.ui.screens.preferences import toggle_full_screen
from game.ui.screens.recovery import recover

FRAME_SECONDS = 1 / 60
IDLE_MILLISECONDS = 40
_FOCUS_STEPS = {"Tab": 1, "↓": 1, "→": 1, "↑": -1, "←": -1}


class App:
    def __init__(self, shell: Shell, window: pygame.Window) -> None:
        self.shell = shell
        self.window = window
        self.canvas = Canvas(window.get_surface())
        self._mouse: Point = (-1, -1)
        self._focus: int | None = None
        self._drawn: Screen | None = None
        self._stale = True
        self._undisturbed = False
        """See `Canvas.shows_last_frame`."""
        self._full_screen = self._uncovered = False
        self._typing = False
        """Whether a key came after the mouse last stirred. Its tooltip is then put away."""
        self._key_was_a_command = False
        self.doubles = Doubles()

    def run(self) -> None:
        self.frame([], 0)
        # What the launch loaded will stay, and from now on a sweep must fit within a frame.
        gc.freeze()
        gc.set_threshold(*SHORT_SWEEPS)
        last = time.perf_counter()
        waited: list[pygame.Event] = []
        while self.shell.screens:
            now = time.perf_counter()
            drew = self.frame([*waited, *pygame.event.get()], min(now - last, 0.1))
            last = now
            if drew:
                time.sleep(max(0, FRAME_SECONDS - (time.perf_counter() - now)))
            busy = drew or self._guarded(self._idle)
            waited = [] if busy else [pygame.event.wait(IDLE_MILLISECONDS)]

    def frame(self, events: list[pygame.Event], seconds: float) -> bool:
        """Take these events, move on in time and draw; true if anything was drawn."""
        return self._guarded(partial(self._frame, events, seconds))

    def _frame(self, events: list[pygame.Event], seconds: float) -> bool:
        self.doubles.update(seconds)
        self._stale |= self.shell.toast.update(seconds)
        for event in events:
            self._take(event)
        if self.shell.screens:
            self._stale |= self.shell.screens[-1].update(seconds)
        return self._draw_if_stale()

    def _idle(self) -> bool:
        return bool(self.shell.screens) and self.shell.screens[-1].idle()

    def _guarded(self, work: Callable[[], bool]) -> bool:
        """An error becomes a notice, which has then to be drawn."""
        try:
            return work()
        except BadInput as error:
            self.shell.open(Notice(self.shell, "That could not be done", str(error)))
        except Exception as error:
            recover(self.shell, error)
        return True

    def _draw_if_stale(self) -> bool:
        screens = self.shell.screens
        if not screens or not (self._stale or screens[-1] is not self._drawn):
            return False
        if screens[-1] is not self._drawn:
            if self._drawn in screens:
                self._drawn.interrupt()
            self._drawn, self._focus = screens[-1], None
            self._undisturbed = False
        self._apply_full_screen()
        self.canvas = Canvas(self.window.get_surface(), self.shell.settings.scale / 100)
        self.canvas.shows_last_frame = self._undisturbed
        draw_screens(self.canvas, screens, self._pointer())
        self._undisturbed = not screens[-1].see_through
        self._draw_focus_and_hint()
        if self.shell.toast.words:
            self.shell.toast.draw(self.canvas)
            self._undisturbed = False
        self.window.flip()
        if self._uncovered:
            # With OpenGL, the first picture after a change of size lands out of place.
            self.window.flip()
        self._stale, self._uncovered = screens[-1].unsettled, False
        return True

    def _apply_full_screen(self) -> None:
        if self.shell.settings.full_screen != self._full_screen:
            self._full_screen = self.shell.settings.full_screen
            if self._full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()

    def _draw_focus_and_hint(self) -> None:
        if focused := self._focused():
            self.canvas.box(focused.area.inflate(6, 6), "", theme.WHITE, 10)
            self._undisturbed = False
        spot = focused or (None if self._typing else self.canvas.spot_at(self._pointer()))
        if spot and spot.command and spot.command.hint:
            widgets.hint(self.canvas, spot.area, spot.command.hint)
            self._undisturbed = False

    def _pointer(self) -> Point:
        return self._mouse[0] / self.canvas.scale, self._mouse[1] / self.canvas.scale

    def _take(self, event: pygame.Event) -> None:
        if event.type == pygame.NOEVENT or not self.shell.screens:
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.shell.quit()
            return
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            # A press is matched against the buttons as they are now, not as they last were.
            self._draw_if_stale()
        if event.type == pygame.KEYUP:
            self.doubles.release()
        if hasattr(event, "pos"):
            self._mouse, self._focus, self._typing = event.pos, None, False
        self._typing |= event.type == pygame.KEYDOWN
        self._stale = True
        self._uncovered |= event.type == pygame.WINDOWEXPOSED
        self._undisturbed &= event.type in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
        screen = self.shell.screens[-1]
        if event.type == pygame.WINDOWFOCUSLOST:
            screen.interrupt()
        if event.type == pygame.TEXTINPUT and self._key_was_a_command:
            # The letter that opened a text field is not typed into it.
            self._key_was_a_command = False
        elif screen.takes_first(event):
            self._key_was_a_command = False
        elif self._press(event, screen):
            self._key_was_a_command = event.type == pygame.KEYDOWN
        else:
            screen.handle(event, self._pointer())

    def _press(self, event: pygame.Event, screen: Screen) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._key(key_of(event), bool(event.mod & pygame.KMOD_SHIFT), screen)
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return False
        spot = self.canvas.spot_at(self._pointer())
        command = spot.command if spot else None
        if self.doubles.is_stray(_meaning(screen, command), self._pointer()):
            return True
        if command:
            self._run(command, screen)
        return spot is not None

    def _key(self, key: str, shifted: bool, screen: Screen) -> bool:
        if command := self._command_for(key, screen):
            if key != "Enter" or not self.doubles.is_stray(_meaning(screen, command)):
                self._run(command, screen)
        elif key in ("F11", "Alt+Enter"):
            toggle_full_screen(self.shell)
        elif key == "F6" or (key in _FOCUS_STEPS and screen.steps_through_buttons):
            self._step_focus(-1 if shifted else _FOCUS_STEPS.get(key, 1))
        else:
            self._focus = None
            return False
        return True

    def _command_for(self, key: str, screen: Screen) -> Command | None:
        if (focused := self._focused()) and key in ("Enter", "Space"):
            return focused.command
        buttons = [spot.command for spot in reversed(self.canvas.spots) if spot.command]
        keyed = [it for it in buttons + screen.shortcuts() if key and it.key == key]
        return min(keyed, key=lambda it: not it.enabled, default=None)

    def _run(self, command: Command, screen: Screen) -> None:
        if command.enabled:
            screen.interrupt()
            self.shell.sounds.play("click")
            command.run()

    def _focusable(self) -> list[Spot]:
        return [
            it for it in self.canvas.spots if it.focusable and it.command and it.command.enabled
        ]

    def _focused(self) -> Spot | None:
        spots = self._focusable()
        return spots[self._focus % len(spots)] if spots and self._focus is not None else None

    def _step_focus(self, step: int) -> None:
        self._focus = min(step, 0) if self._focus is None else self._focus + step


def _meaning(screen: Screen, command: Command | None) -> object:
    return id(screen), screen.occasion(), command and command.label


def draw_screens(canvas: Canvas, screens: list[Screen], pointer: Point = (-1, -1)) -> None:
    """Draw the top screen, over the nearest one beneath it that fills the window."""
    if screens[-1].see_through:
        next(it for it in reversed(screens) if not it.see_through).draw(canvas)
        canvas.spots.clear()
        canvas.fill(canvas.area, "#080A0FB4")
    canvas.pointer = pointer
    screens[-1].draw(canvas)
