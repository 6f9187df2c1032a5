"""What a screen is, and what the window offers it."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec import Struct, field

from game.engine.engine import Engine
from game.engine.errors import BadInput, unknown
from game.engine.records import Point
from game.entry import Catalog
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.kit.toast import Toast
from game.ui.play.thinker import Thinker
from game.ui.settings import Settings
from game.ui.sounds import Sounds


class Shell(Struct):
    """The stack of screens, and the things that they share."""

    catalog: Catalog
    settings: Settings = field(default_factory=Settings)
    settings_kept: bool = True
    """False while a damaged settings file is being left alone."""
    sounds: Sounds = field(default_factory=Sounds)
    thinker: Thinker = field(default_factory=Thinker)
    screens: list["Screen"] = field(default_factory=list)
    toast: Toast = field(default_factory=Toast)

    def engine_for(self, scenario: str) -> Engine:
        if scenario not in self.catalog:
            raise BadInput(unknown("scenario", scenario, self.catalog))
        return self.catalog[scenario].engine

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)

    def back_to_menu(self, then: Callable[[], object] = lambda: None) -> None:
        self._close(self.screens[1:], then)

    def quit(self) -> None:
        self._close(self.screens[:], lambda: None)

    def _close(self, screens: list["Screen"], then: Callable[[], object]) -> None:
        """From the top down, but not one of them until all have agreed."""

        def close() -> None:
            for screen in reversed(screens):
                screen.dismiss()
            then()

        onward: Callable[[], None] = close
        for screen in screens:
            onward = partial(screen.before_leaving, onward)
        onward()


class Screen:
    """Drawn afresh whenever anything changes. Only the top one is updated or given input."""

    see_through = False
    """Whether the screen beneath shows, dimmed, around it."""
    steps_through_buttons = True
    """Whether Tab and the arrow keys move between its buttons."""
    unsettled = False
    """Whether the frame that it last drew calls for another."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Move on in time; true if it must be drawn again."""
        return False

    def idle(self) -> bool:
        """Do a little work ahead, while there is nothing to draw; true if any is left."""
        return False

    def shortcuts(self) -> list[Command]:
        """Keyed commands that have no button."""
        return [Command("Back", self.close, "Esc")]

    def takes_first(self, event: pygame.Event) -> bool:
        """Take an event ahead of the buttons, as a text field does."""
        return False

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        """An event that no button or shortcut took."""

    def occasion(self) -> object:
        """What its buttons are about just now. Two of one label on two occasions are not alike."""
        return None

    def interrupt(self) -> None:
        """Give up any drag: a command, a screen or another window has come before its end."""

    def close(self) -> None:
        if self in self.shell.screens:
            self.shell.screens.remove(self)

    def before_leaving(self, then: Callable[[], object]) -> None:
        """One with something to lose asks first, and may never go on."""
        then()

    def dismiss(self) -> None:
        """Close with no question."""
        self.close()
