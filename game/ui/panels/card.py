"""The piece card."""

from collections.abc import Callable, Sequence

import pygame
from msgspec import Struct
from pygame import FRect

from game.engine.records import Point
from game.ui.kit import art, text, theme
from game.ui.kit.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.ui.kit.theme import Colour

HEADER = 130
_NOTES, _TWO_LINES = (theme.DETAIL, theme.Style(11)), theme.Style(10.5)


class CardRow(Struct, frozen=True):
    icon: str
    label: str
    note: str = ""
    colour: Colour = theme.GOLD


class PieceCard(Struct, frozen=True):
    name: str
    subtitle: str
    portrait: Callable[[int], pygame.Surface]
    """Gives its picture for a radius in pixels."""
    stats: Sequence[tuple[str, str]] = ()
    rows: Sequence[CardRow] = ()
    footer: Callable[[Canvas, FRect], None] | None = None
    """Draws whatever a game puts below the rows, in the room that is left."""
    crowded: bool = False
    """The footer needs all the room that the picture can spare."""


def draw_card(canvas: Canvas, area: FRect, backdrop: str, card: PieceCard) -> None:
    canvas.panel(area)
    # A long list takes its room from the picture.
    lift = 48 if card.crowded else min(48, max(0, len(card.rows) - 4) * 20)
    header = FRect(area.left + 1, area.top + 1, area.width - 2, HEADER - lift)
    pixels = canvas.pixels(header)
    canvas.surface.blit(art.covering(backdrop, pixels.size, canvas.px(9)), pixels)
    fade = FRect(header.left, header.bottom - 64, header.width, 65)
    canvas.box(fade, ("#1C222D00", "#1C222DC0", "#1C222DFF"), radius=0)
    radius = 36 - lift / 4
    canvas.picture(card.portrait(canvas.px(radius)), (area.centerx, area.top + 52 - lift / 2.4))
    left, room, y = area.left + 16, area.width - 32, header.bottom - 16
    canvas.text(card.name, (left, y), theme.TITLE, room=room)
    canvas.text(card.subtitle, (left, y + 22), theme.DETAIL, theme.MUTED, room=room)
    y += 38
    if card.stats:
        _stats(canvas, FRect(left, y, room, 50), card.stats)
        y += 56
    rest = FRect(left, y, room, area.bottom - 8 - y)
    pitch = min(26, rest.height / max(1, len(card.rows)))
    for i, row in enumerate(card.rows):
        _row(canvas, FRect(left, y + i * pitch, room, pitch), row)
    if card.footer:
        used = pitch * len(card.rows)
        card.footer(canvas, FRect(left, y + used, room, rest.height - used))


def draw_note(canvas: Canvas, area: FRect, backdrop: str, title: str, words: str) -> None:
    """What stands in the card's place when no piece is picked."""
    blank = PieceCard(title, "Point at a piece to see its card", lambda _: pygame.Surface((0, 0)))
    draw_card(canvas, area, backdrop, blank)
    with canvas.clipped(area.inflate(0, -12)):
        canvas.paragraph(words, (area.left + 16, area.top + HEADER + 38), area.width - 32)


def _stats(canvas: Canvas, area: FRect, stats: Sequence[tuple[str, str]]) -> None:
    canvas.box(area, theme.FRAME, radius=6)
    needs = [
        max(text.width(name, theme.KEY), text.width(value, theme.STAT)) for name, value in stats
    ]
    spare = (area.width - sum(needs)) / len(stats)
    x = area.left
    for (name, value), need in zip(stats, needs, strict=True):
        if x > area.left:
            canvas.fill(FRect(x, area.top + 10, 1, 30), theme.RAISED)
        middle = x + (need + spare) / 2
        canvas.text(name, (middle, area.top + 14), theme.KEY, theme.MUTED, CENTRE)
        canvas.text(value, (middle, area.top + 34), theme.STAT, theme.TEXT, CENTRE)
        x += need + spare


def _row(canvas: Canvas, area: FRect, row: CardRow) -> None:
    canvas.icon(row.icon, (area.left + 9, area.centery), min(16, area.height - 2), row.colour)
    style = theme.BODY if area.height >= 19 else theme.DETAIL
    label_at, room = (area.left + 27, area.centery), area.width - 27
    if not row.note and text.width(row.label, style) > room:
        _in_two_lines(canvas, row.label, label_at, room, theme.TEXT, LEFT)
        return
    used = canvas.text(row.label, label_at, style, room=room)
    room = area.width - used - 37
    if row.note == row.label:
        return
    fitting = next((it for it in _NOTES if text.width(row.note, it) <= room), None)
    if fitting is None and len(text.wrapped(row.note, _TWO_LINES, room)) == 2:
        _in_two_lines(canvas, row.note, area.midright, room, theme.MUTED, RIGHT)
    else:
        style = fitting or _NOTES[-1]
        canvas.text(row.note, (area.right, area.centery), style, theme.MUTED, RIGHT, max(room, 0))


def _in_two_lines(
    canvas: Canvas, words: str, at: Point, room: float, ink: Colour, align: float
) -> None:
    """In small type, and so on one line if that is then enough."""
    first = "".join(it.text for it in text.wrapped(words, _TWO_LINES, room)[0])
    rest = words.removeprefix(first).strip()
    for line, lift in ((first.rstrip(), 5.5 * bool(rest)), (rest, -5.5)):
        canvas.text(line, (at[0], at[1] - lift), _TWO_LINES, ink, align, room)
