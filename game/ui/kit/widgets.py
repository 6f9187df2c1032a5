"""Buttons, switches and labels, drawn afresh each frame from the commands they stand for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.engine.records import Point
from game.ui.kit import text, theme
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour

BUTTON_HEIGHT, GAP, CORNER = 44, 8, 8
_HEADING = 60
T = TypeVar("T")


def key_width(key: str) -> float:
    return max(22, text.width(key, theme.KEY) + 14) if key else 0


def key_cap(canvas: Canvas, key: str, right: float, y: float, *, on_gold: bool = False) -> None:
    cap = FRect(right - key_width(key), y - 10.5, key_width(key), 21)
    canvas.box(cap, "#00000028" if on_gold else "#0B0D12A0", radius=5)
    ink = "#3A2A0E" if on_gold else "#C6CDD8"
    if key in (",", "."):
        canvas.text(key, (cap.centerx, y - 7), theme.NUMBER, ink, CENTRE)
    else:
        canvas.text(key, cap.center, theme.KEY, ink, CENTRE)


def button_width(command: Command, padding: float = 16) -> float:
    key = key_width(command.key) + 10 if command.key else 0
    return text.width(command.label, theme.BUTTON) + key + 2 * padding


def _face(canvas: Canvas, area: FRect, command: Command) -> Colour:
    """Draw a button's body, claim its area, and give the colour for what is on it."""
    hovered = canvas.spot(area, command) and command.enabled
    if not command.enabled:
        canvas.box(area, "#1C222C", "#2A323F", CORNER)
        return theme.FAINT
    if command.primary:
        canvas.box(
            area, ("#FBE3A6", "#E3B158") if hovered else ("#F4D690", "#D6A348"), "#F8E2AC", CORNER
        )
        return "#241A08"
    border = theme.GOLD if command.chosen else "#6B788F" if hovered else "#465266"
    canvas.box(area, ("#3C485C", "#2E3848") if hovered else ("#303A4A", "#252D3A"), border, CORNER)
    return theme.GOLD if command.chosen else theme.TEXT


def button(canvas: Canvas, area: FRect, command: Command) -> None:
    ink = _face(canvas, area, command)
    key = key_width(command.key) + 8 if command.key else 0
    middle = (area.centerx - key / 2 + 1, area.centery)
    canvas.text(command.label, middle, theme.BUTTON, ink, CENTRE, area.width - key - 12)
    if command.key:
        on_gold = command.primary and command.enabled
        key_cap(canvas, command.key, area.right - 10, area.centery, on_gold=on_gold)


def icon_button(canvas: Canvas, area: FRect, command: Command) -> None:
    """A square button that shows its icon, or a one-letter label; its hint says the rest."""
    ink = _face(canvas, area, command)
    if command.icon:
        canvas.icon(command.icon, area.center, area.height * 0.5, ink)
    else:
        canvas.text(command.label, area.center, theme.STAT, ink, CENTRE)


def row_width(commands: Sequence[Command], padding: float = 16) -> float:
    return sum(button_width(it, padding) + GAP for it in commands) - GAP if commands else 0


def button_row(
    canvas: Canvas,
    commands: Sequence[Command],
    at: Point,
    align: float = RIGHT,
    padding: float = 16,
    height: float = BUTTON_HEIGHT,
) -> None:
    x = at[0] - row_width(commands, padding) * align
    for command in commands:
        width = button_width(command, padding)
        button(canvas, FRect(x, at[1] - height / 2, width, height), command)
        x += width + GAP


def switch(canvas: Canvas, area: FRect, command: Command) -> None:
    """An on/off switch at the right of the area, all of which can be clicked."""
    canvas.spot(area, command)
    track = FRect(area.right - 46, area.centery - 12, 46, 24)
    canvas.box(track, theme.GOLD if command.chosen else theme.FRAME, theme.LINE, 12)
    knob = FRect(track.right - 21 if command.chosen else track.left + 3, track.top + 3, 18, 18)
    canvas.box(knob, theme.FRAME if command.chosen else theme.MUTED, radius=9)
    word = "On" if command.chosen else "Off"
    canvas.text(word, (track.left - 10, area.centery), theme.TAG, theme.MUTED, RIGHT)


def chooser(
    canvas: Canvas,
    area: FRect,
    values: Sequence[T],
    value: T,
    choose: Callable[[T], object],
    label: Callable[[T], str] = str,
) -> None:
    """One value of several, with an arrow at each end that steps through them."""
    canvas.box(area, theme.FRAME, theme.LINE, 8)
    room = area.width - 2 * area.height - 6
    words = label(value)
    style = text.fitted(words, theme.STRONG, room)
    canvas.text(words, area.center, style, theme.TEXT, CENTRE, room)
    if text.width(words, style) > room:
        canvas.spot(area, Command(words, lambda: None, hint=words), focusable=False)
    index = values.index(value) if value in values else 0
    for step, sign, left in ((-1, "‹", area.left), (1, "›", area.right - area.height)):
        run = partial(choose, values[(index + step) % len(values)])
        command = Command(sign, run, enabled=len(values) > 1)
        icon_button(canvas, FRect(left, area.top, area.height, area.height), command)


def pill_area(centre: Point, words: str, icon: str = "") -> FRect:
    width = text.width(words, theme.TAG) + (40 if icon else 22)
    return FRect(round(centre[0] - width / 2), round(centre[1] - 12), round(width), 24)


def pill(
    canvas: Canvas,
    centre: Point,
    words: str,
    ink: Colour = theme.TEXT,
    fill: Colour = theme.PLATE,
    icon: str = "",
) -> FRect:
    """A short label that stays legible on any ground."""
    area = pill_area(centre, words, icon)
    canvas.box(area, fill, theme.faded(ink, 0.3), 12)
    if icon:
        canvas.icon(icon, (area.left + 17, area.centery), 14, ink)
    canvas.text(words, (area.right - 11, area.centery), theme.TAG, ink, RIGHT)
    return area


def hint(canvas: Canvas, near: FRect, words: str) -> None:
    """A tooltip above the area and any heading over it, or below it at the top of the window."""
    round_it = (it.area.top for it in canvas.spots if it.area.contains(near))
    top = min((it for it in round_it if near.top - it < _HEADING), default=near.top)
    width = min(320, text.width(words, theme.DETAIL) + 2)
    box = FRect(0, 0, width + 24, height_of(words, theme.DETAIL, width) + 16)
    box.midbottom = (near.centerx, top - 8)
    if box.top < 8:
        box.top = near.bottom + 8
    box.clamp_ip(canvas.area.inflate(-16, -16))
    canvas.box(box, "#0B0D12F4", theme.LINE, 8)
    canvas.paragraph(words, (box.left + 12, box.top + 17), width, theme.DETAIL)
