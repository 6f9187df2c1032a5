"""Commands: the one form in which the mouse and the keyboard ask for things."""

from collections.abc import Callable
from string import ascii_lowercase

import pygame
from msgspec import Struct

_KEY_NAMES = {
    "return": "Enter",
    "enter": "Enter",
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "=": "+",
    "[+]": "+",
    "[-]": "-",
    "backspace": "Bksp",
    "delete": "Del",
    "page up": "PgUp",
    "page down": "PgDn",
}
_LETTERS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
"""By their places on a US keyboard, for a layout whose own letters pygame cannot name."""


class Command(Struct, frozen=True):
    label: str
    run: Callable[[], object]
    key: str = ""
    """As it is printed on the button: "Z", "Enter", "Ctrl+S"."""
    primary: bool = False
    """The gold one. There is at most one on a screen."""
    enabled: bool = True
    chosen: bool = False
    """Shown as switched on."""
    hint: str = ""
    icon: str = ""
    gives: object = None
    """The order that it gives, for the board to show while the button is pointed at."""


def key_of(event: pygame.Event) -> str:
    """A key press, named as commands name their keys. Empty if it is none of theirs."""
    if not (name := pygame.key.name(event.key) or _LETTERS.get(getattr(event, "scancode", 0))):
        return ""
    name = _KEY_NAMES.get(name) or name.strip("[]").capitalize() or name
    return f"Ctrl+{name}" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) else name
