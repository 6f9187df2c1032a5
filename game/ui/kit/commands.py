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
    "backspace": "Del",  # A Mac's own name for it.
    "delete": "Del",
    "page up": "PgUp",
    "page down": "PgDn",
}
_BY_PLACE = {
    **dict(enumerate(ascii_lowercase, pygame.KSCAN_A)),
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
"""As on a US keyboard, for a layout whose own letters pygame cannot name."""
_WITHOUT_NUM_LOCK = {
    f"[{n}]": name
    for n, name in enumerate(
        ("insert", "end", "down", "page down", "left", "clear", "right", "home", "up", "page up")
    )
}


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
    if not (name := pygame.key.name(event.key) or _BY_PLACE.get(getattr(event, "scancode", 0))):
        return ""
    if not getattr(event, "unicode", ""):
        name = _WITHOUT_NUM_LOCK.get(name, name)
    name = _KEY_NAMES.get(name) or name.strip("[]").capitalize() or name
    # The right one is AltGr on many keyboards, and types letters.
    if event.mod & (pygame.KMOD_ALT if name == "Enter" else pygame.KMOD_LALT):
        return f"Alt+{name}"
    if not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return name
    return "Ctrl+Y" if name == "Z" and event.mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"
