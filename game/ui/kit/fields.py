"""Text entry, by way of pygame_gui, in the game's own colours and type."""

import pygame
import pygame_gui
from pygame import FRect
from pygame_gui.elements import UITextEntryLine

from game.engine.wording import encodable
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import key_of
from game.ui.kit.text import font_file

_PASSED_ON = (
    pygame.K_RETURN,
    pygame.K_KP_ENTER,
    pygame.K_ESCAPE,
    pygame.K_TAB,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
)


class TextField:
    """One line that always has the keyboard. Enter, Escape, Tab, up and down pass it by."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        self._text, self._placeholder = text, placeholder
        self._suggestion = ""
        self._font = ""
        self._built: tuple[pygame.Rect, pygame_gui.UIManager, UITextEntryLine] | None = None

    @property
    def text(self) -> str:
        return str(self._built[2].get_text()) if self._built else self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text, self._built = encodable(text), None

    def suggest(self, text: str) -> None:
        """It is selected, so that typing replaces it."""
        self.text = self._suggestion = text

    def takes(self, event: pygame.Event) -> bool:
        if self._built is None or (event.type == pygame.KEYDOWN and event.key in _PASSED_ON):
            return False
        _, manager, line = self._built
        manager.process_events(_in_latin(event))
        manager.set_focus_set({line})
        manager.update(0)
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)

    def update(self, seconds: float) -> bool:
        """Blink the cursor; true if it must be drawn again."""
        if self._built is None:
            return False
        _, manager, line = self._built
        shown = line.cursor_on
        manager.update(seconds)
        return bool(shown != line.cursor_on)

    def draw(self, canvas: Canvas, area: FRect) -> None:
        canvas.box(area, theme.FRAME, theme.GOLD, 8)
        pixels = canvas.pixels(area.inflate(-16, -6))
        font = font_file(self.text)
        if self._built is None or self._built[0] != pixels or self._font != font:
            self._built, self._font = (pixels, *self._rebuilt(canvas, pixels, font)), font
        self._built[1].draw_ui(canvas.surface)
        if not self.text:
            canvas.text(
                self._placeholder, (area.left + 16, area.centery), theme.READING, theme.FAINT
            )

    def _rebuilt(
        self, canvas: Canvas, pixels: pygame.Rect, font: str
    ) -> tuple[pygame_gui.UIManager, UITextEntryLine]:
        """The cursor and the selection stay where they were."""
        text = self.text
        manager, line = _build(canvas, pixels, text, font)
        if self._built is None:
            line.edit_position = len(text)
            line.select_range = [0, len(text) * (text == self._suggestion)]
        else:
            old = self._built[2]
            line.edit_position, line.select_range = old.edit_position, old.select_range
        line.cursor_has_moved_recently = True
        manager.set_focus_set({line})
        manager.update(0)
        return manager, line


def _in_latin(event: pygame.Event) -> pygame.Event:
    """Ctrl+A and the like, on a layout that has no such letter."""
    name = key_of(event) if event.type == pygame.KEYDOWN else ""
    if name not in ("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X"):
        return event
    return pygame.Event(event.type, event.dict | {"key": ord(name[-1].lower())})


def _build(
    canvas: Canvas, pixels: pygame.Rect, text: str, font: str
) -> tuple[pygame_gui.UIManager, UITextEntryLine]:
    pygame.font.init()
    look = {
        "colours": {
            "dark_bg": theme.FRAME,
            "normal_text": theme.TEXT,
            "text_cursor": theme.GOLD,
            "selected_bg": theme.OLD_GOLD,
            "selected_text": theme.TEXT,
        },
        "misc": {"border_width": "0", "shadow_width": "0"},
        "font": {"name": "field", "size": str(canvas.px(16)), "regular_path": font},
    }
    manager = pygame_gui.UIManager(canvas.surface.size, {"text_entry_line": look}, False)
    return manager, UITextEntryLine(pixels, manager, initial_text=text)
