"""A lesson's panels. Their type is sized to be read from a projector."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

import pygame
from pygame import FRect

from game.engine.dice import Roll
from game.engine.events import Event
from game.engine.wording import signed, upper_first
from game.lessons.outcomes import Outcome
from game.lessons.playing import Slide
from game.ui.kit import text, theme
from game.ui.kit.art import ghostly
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.kit.text import Rich, Run
from game.ui.panels.tray import DiePictures, at_stake, describe, hoped_for, mark_of, summed

CAPTION_HEIGHT, ROLLS_WIDTH = 132, 320
CAPTIONS = (theme.Style(25), theme.Style(21), theme.Style(17))
"""A caption is set in the first of these in which it fits."""
NEEDED, WHY, REFUSAL = theme.Style(21, "bold"), theme.Style(16), theme.Style(20)
RESULT = WHY.bolder()
MOST_DOTS, MOST_LETTERS, OUTCOME_HEIGHT = 9, 210, 62


def caption_of(slide: Slide) -> Rich:
    """The step's caption with its starred words in gold, or else the game's own sentences."""
    if slide.step.caption:
        parts = re.split(r"\*([^*]+)\*", slide.step.caption)
        return tuple(Run(it, theme.GOLD) if i % 2 else it for i, it in enumerate(parts) if it)
    known = [it for it in slide.events[slide.departs :] if it.known_to(slide.step.viewer)]
    known = [it for it in known if it.cue != "turn"] or known
    if not known:
        return "The rules do not allow this." if slide.refusal else "This is the position."
    return _retold(known)


def _retold(events: Sequence[Event]) -> str:
    """In order. If that is too long: as much as fits, a mark for the gap, and how it all ends."""
    sentences = [f"{it.text}." for it in events]
    if len(whole := " ".join(sentences)) <= MOST_LETTERS or len(events) < 3:
        return whole
    end = next((n for n, it in enumerate(events) if n and it.cue == "end"), len(events) - 1)
    told = sentences[:end]
    while len(told) > 1 and len(" ".join((*told, "…", sentences[end]))) > MOST_LETTERS:
        told.pop()
    if len(told) < end:
        told.append("…")
    return " ".join((*told, sentences[end]))


def draw_caption(
    canvas: Canvas, area: FRect, icon: str, title: str, note: str, words: Rich
) -> None:
    canvas.spot(area)
    canvas.panel(area, theme.OLD_GOLD, floating=True)
    badge = FRect(area.left + 20, area.centery - 36, 72, 72)
    canvas.box(badge, theme.FRAME, theme.OLD_GOLD, 36)
    canvas.icon(icon, badge.center, 36, theme.GOLD)
    left, right = badge.right + 20, area.right - 24
    used = canvas.text(
        note, (right, area.top + 27), theme.Style(13, "bold", 1.1), theme.MUTED, RIGHT
    )
    room = right - left
    canvas.text(
        title, (left, area.top + 27), theme.Style(22, "display"), theme.GOLD, room=room - used - 16
    )
    style = next((it for it in CAPTIONS if height_of(words, it, room) < 80), CAPTIONS[-1])
    top = area.top + 86 - (height_of(words, style, room) - style.leading) / 2
    with canvas.clipped(area):
        canvas.paragraph(words, (left, top), room, style)


def refusal_area(within: FRect, reason: str) -> FRect:
    room = min(within.width - 100, text.width(reason, REFUSAL) + 4)
    area = FRect(0, 0, ceil(room + 78), round(height_of(reason, REFUSAL, room) + 24))
    return area.move_to(midtop=(within.centerx, within.top + 14))


def draw_refusal(canvas: Canvas, within: FRect, reason: str, explain: Command) -> None:
    """The game's own refusal, at the top of the board. A click opens its rule."""
    area = refusal_area(within, reason)
    canvas.spot(area, explain)
    canvas.box(area, ("#4A1A18F8", "#30110FF8"), theme.BAD)
    canvas.icon("cross", (area.left + 29, area.centery), 19, theme.BAD)
    canvas.paragraph(reason, (area.left + 54, area.top + 26), area.width - 78, REFUSAL)


def draw_rolls(
    canvas: Canvas,
    area: FRect,
    events: Sequence[Event],
    pictures: DiePictures,
    adds: bool,
    explain: Callable[[str], object],
) -> None:
    """The step's latest rolls, each with the number that it needed and why."""
    rolls = [(event, event.roll) for event in events if event.roll is not None]
    room = area.width - 28
    heights = [
        70 + height_of(event.text, RESULT, room) + _height(_why(event, roll, adds), room)
        for event, roll in rolls
    ]
    while len(rolls) > 1 and sum(heights) + 8 * len(heights) > area.height:
        del rolls[0], heights[0]
    top = area.top
    for (event, roll), height in zip(rolls, heights, strict=True):
        box = FRect(area.left, top, area.width, round(height))
        canvas.spot(box, Command(event.text, partial(explain, event.rule)), focusable=False)
        _draw_roll(canvas, box, event, roll, pictures, adds)
        top += box.height + 8


def _draw_roll(
    canvas: Canvas, box: FRect, event: Event, roll: Roll, pictures: DiePictures, adds: bool
) -> None:
    canvas.panel(box, floating=True)
    left, room = box.left + 14, box.width - 28
    y = box.top + 34 + canvas.paragraph(event.text, (left, box.top + 21), room, RESULT)
    x = left + 10 + _draw_dice(canvas, (left - 2, y), roll, pictures, 48, 140)
    if (target := at_stake(roll)) is None:
        canvas.text(_rolled(event, roll, adds), (x, y), NEEDED, theme.GOLD, room=box.right - x)
    else:
        needs = f"{'Safe on' if target.mishap else 'Needs'} {hoped_for(target, adds)}"
        x += canvas.text(needs, (x, y), NEEDED, theme.GOLD, room=box.right - x - 32)
        icon, colour = mark_of(roll)
        canvas.icon(icon, (x + 15, y), 17, colour)
    canvas.paragraph(_why(event, roll, adds), (left, y + 37), room, WHY, "#C9CBCB")


def _height(why: str, room: float) -> float:
    return height_of(why, WHY, room) if why else 0


def _rolled(event: Event, roll: Roll, adds: bool) -> str:
    """The dice's total; or their faces, where the result is read from them in some other way."""
    is_the_result = not (adds or event.detail.startswith("D66"))
    return f"Rolled {roll.total if is_the_result else _listed(roll.kept)}"


def _listed(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


def _why(event: Event, roll: Roll, adds: bool = False) -> str:
    first = f"Re-rolled after {_listed(roll.rerolled)}" if roll.rerolled else ""
    target = roll.target
    feared = f"{target.mishap.capitalize()} on {target}" if target and target.mishap else ""
    return "\n".join(filter(None, (feared, _working(event, roll, adds), first)))


def _working(event: Event, roll: Roll, adds: bool) -> str:
    """Where the number needed comes from; or, for a roll without one, the event's second line."""
    if (target := at_stake(roll)) is None or not (target.reason or target.modifiers):
        return re.sub(rf"^Rolled {roll.total}( · |$)", "", event.detail)
    reason = upper_first(target.reason)
    if target.modifiers and not re.search(r"\d", reason):
        reason = f"{reason or 'Base'}: {target.base}"
    helps = (f"{it.reason}: {signed(it.value)}" for it in target.modifiers)
    if adds and target.modifiers:
        return "\n".join((reason, *(helps if target.modifiers[1:] else ()), summed(roll)))
    return "\n".join((reason, *helps))


def _draw_dice(
    canvas: Canvas,
    at: tuple[float, float],
    roll: Roll,
    pictures: DiePictures,
    largest: float,
    room: float,
) -> float:
    """A roll's dice in a row that starts at `at`. Gives its width."""
    count = len(roll.faces) * (2 if roll.dice.sides == 100 else 1)
    size = min(largest, room / max(1, count))
    shown: list[pygame.Surface] = [
        ghostly(picture, 0.3) if i in roll.dropped else picture
        for i, face in enumerate(roll.faces)
        for picture in pictures(roll.dice, face, canvas.px(size))
    ]
    for i, picture in enumerate(shown):
        canvas.picture(picture, (at[0] + size * (i + 0.5), at[1]))
    return size * len(shown)


def draw_outcomes(
    canvas: Canvas,
    area: FRect,
    outcomes: Sequence[Outcome],
    chosen: int,
    pictures: DiePictures,
    adds: bool,
    choose: Callable[[int], object],
) -> None:
    """Each way that the step's roll can go. A click plays it."""
    canvas.text("What the dice can do", (area.left + 1, area.top - 16), theme.CAPS, theme.MUTED)
    canvas.panel(area)
    fit = max(1, int((area.height - 12) // OUTCOME_HEIGHT))
    first, row = chosen // fit * fit, FRect(area.left + 6, area.top + 6, area.width - 12, 60)
    for i, outcome in list(enumerate(outcomes))[first : first + fit]:
        if canvas.spot(row, Command(outcome.event.text, partial(choose, i))) or i == chosen:
            canvas.box(row, theme.RAISED, theme.OLD_GOLD if i == chosen else "", 6)
        _draw_outcome(canvas, row, outcome, pictures, adds)
        row = row.move(0, OUTCOME_HEIGHT)
    if len(outcomes) > fit:
        count = f"{chosen + 1} of {len(outcomes)}"
        canvas.text(count, (area.right, area.top - 16), theme.DETAIL, theme.MUTED, RIGHT)


def _draw_outcome(
    canvas: Canvas, row: FRect, outcome: Outcome, pictures: DiePictures, adds: bool
) -> None:
    event, roll = outcome.event, outcome.event.roll
    assert roll is not None
    left = row.left + 16 + _draw_dice(canvas, (row.left + 8, row.centery), roll, pictures, 42, 68)
    room = row.right - 8 - left
    result = outcome.sequel or event.detail or describe(roll, adds)
    above = height_of(event.text, theme.TAG, room)
    if above + height_of(result, theme.DETAIL, room) > row.height:
        result = ""
    below = height_of(result, theme.DETAIL, room) if result else 0
    top = row.centery - (above + below - theme.TAG.leading) / 2
    with canvas.clipped(row):
        canvas.paragraph(event.text, (left, top), room, theme.TAG)
        canvas.paragraph(result, (left, top + above), room, theme.DETAIL, theme.MUTED)


def draw_dots(
    canvas: Canvas, area: FRect, labels: Sequence[str], now: int, go_to: Callable[[int], object]
) -> None:
    """A dot for each step, or for those around the present one."""
    first = max(0, min(now - MOST_DOTS // 2, len(labels) - MOST_DOTS))
    shown = range(first, min(len(labels), first + MOST_DOTS))
    pitch = min(84, area.width / len(shown))
    x, y = area.centerx - pitch * (len(shown) - 1) / 2, area.top + 28
    for i in shown:
        colour = theme.GOLD if i <= now else theme.FAINT
        if i > first:
            canvas.fill(FRect(x - pitch + 7, y - 1, pitch - 14, 2), colour)
        label = labels[i] or str(i + 1)
        spot = FRect(x - pitch / 2, area.top + 8, pitch, area.height - 16)
        hovered = canvas.spot(spot, Command(label, partial(go_to, i)), focusable=False)
        if i == now:
            canvas.box(FRect(x - 12, y - 12, 24, 24), theme.FRAME, theme.GOLD, 12)
        canvas.box(FRect(x - 7, y - 7, 14, 14), colour if i <= now else theme.FRAME, colour, 7)
        ink = theme.GOLD if i == now else theme.TEXT if hovered else theme.MUTED
        style = theme.TAG if i == now else theme.DETAIL
        if text.width(label, style) > pitch - 3:
            style = text.fitted(label, theme.Style(11), pitch - 3)
        canvas.text(label, (x, y + 27), style, ink, CENTRE, pitch - 3)
        x += pitch
