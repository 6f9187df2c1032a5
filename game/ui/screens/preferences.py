"""The settings screen."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog
from game.ui.settings import save_settings

# Each setting's label, and the names of its values unless it is a switch.
_ROWS: dict[str, tuple[str, Mapping[float, str]]] = {
    "scale": ("Interface scale", {it: f"{it}%" for it in (60, 75, 90, 100, 108, 115)}),
    "full_screen": ("Full screen", {}),
    "speed": (
        "Animation speed",
        {0.5: "Slow", 1: "Normal", 2: "Fast", 4: "Very fast", 100: "Instant"},
    ),
    "reduced_motion": ("Reduced motion", {}),
    "volume": ("Volume", {0: "Silent"} | {it: f"{it}%" for it in range(20, 101, 20)}),
}


class Preferences(Dialog):
    def draw(self, canvas: Canvas) -> None:
        body = self.frame(
            canvas, "Settings", (480, 50 * len(_ROWS)), [Command("Done", self.close, "Enter", True)]
        )
        for i, (name, (label, values)) in enumerate(_ROWS.items()):
            row = FRect(body.left, body.top + 50 * i, body.width, 40)
            value = getattr(self.shell.settings, name)
            canvas.text(label, row.midleft, theme.READING)
            if values:
                area = FRect(row.right - 220, row.top, 220, row.height)
                named = {value: f"{value:g}", **values}
                widgets.chooser(
                    canvas,
                    area,
                    list(values),
                    value,
                    partial(_set, self.shell, name),
                    named.__getitem__,
                )
            else:
                widgets.switch(
                    canvas,
                    row,
                    Command(label, partial(_set, self.shell, name, not value), chosen=value),
                )


def toggle_full_screen(shell: Shell) -> None:
    _set(shell, "full_screen", not shell.settings.full_screen)


def _set(shell: Shell, name: str, value: object) -> None:
    shell.settings = replace(shell.settings, **{name: value})
    shell.sounds.volume = shell.settings.volume
    if shell.settings_kept:
        save_settings(shell.settings)
