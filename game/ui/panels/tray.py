"""The dice tray."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.engine.dice import Dice, Roll, Target
from game.engine.events import Event
from game.engine.records import Point, RuleId
from game.rules.cards import card
from game.ui.kit import text, theme
from game.ui.kit.art import ghostly
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas
from game.ui.kit.theme import Colour

DiePictures = Callable[[Dice, int, int], list[pygame.Surface]]
Named = tuple[RuleId, Roll]
MOST_DICE = 4


def describe(roll: Roll, adds: bool = False) -> str:
    """A roll in a few words: "Rolled 5 · needed 4+". If the game `adds` its modifiers to the
    dice, they are part of the sum: "3 + 1 + Mind 8 = 12 · needed 19+"."""
    kept = roll.kept
    if adds and roll.target and roll.target.modifiers:
        return f"{summed(roll)} · needed {_needed(roll.target, adds)}"
    faces = " + ".join(map(str, kept)) + (f" = {roll.total}" if len(kept) > 1 else "")
    needed = f" · {_stake(target, 'needed')}" if (target := at_stake(roll)) else ""
    return f"{'Re-rolled' if roll.rerolled else 'Rolled'} {faces}{needed}"


def summed(roll: Roll) -> str:
    """The dice and the modifiers, for a game that adds them up."""
    modifiers = roll.target.modifiers if roll.target else ()
    added = sum(it.value for it in modifiers)
    named = f"{modifiers[0].reason} {added}" if len(modifiers) == 1 else added
    return f"{' + '.join(map(str, (*roll.kept, named)))} = {roll.total + added}"


def at_stake(roll: Roll) -> Target | None:
    """A ceiling that is higher than the dice go is not worth a word."""
    target, most = roll.target, roll.dice.count * roll.dice.sides
    return (
        None if target and target.under and target.base > most and not target.modifiers else target
    )


def _stake(target: Target, verb: str) -> str:
    return f"{target.mishap} on {target}" if target.mishap else f"{verb} {target}"


def _needed(target: Target, adds: bool) -> Target:
    return Target(target.base, under=target.under) if adds else target


def draw_tray(
    canvas: Canvas,
    area: FRect,
    events: Sequence[Event],
    felt: Colour,
    pictures: DiePictures,
    tumbling: float,
    adds: bool,
) -> None:
    """The latest rolls, newest at the right. `tumbling` falls from 1 to 0 as the newest lands."""
    canvas.text("Dice tray", (area.left + 1, area.top - 16), theme.CAPS, theme.MUTED)
    canvas.box(area, ("#8A5A2C", "#5A3518"), "#2A180A")
    inner = area.inflate(-14, -14)
    canvas.box(inner, (theme.darker(felt, 0.35), felt, theme.darker(felt, 0.2)), "#1A0F06", 6)
    strip = FRect(inner.left + 1, inner.bottom - 29, inner.width - 2, 28)
    canvas.box(strip, "#00000055", radius=5)
    named = _that_fit([(event.rule, event.roll) for event in events if event.roll is not None])
    if not named:
        canvas.icon("dice", (inner.centerx, inner.top + 45), 44, "#FFFFFF28")
        canvas.text("The dice roll by themselves", strip.center, theme.DETAIL, theme.MUTED, CENTRE)
        return
    if cited := card(events[-1].rule):
        canvas.text(cited.title, (area.right, area.top - 16), theme.DETAIL, theme.MUTED, RIGHT, 210)
    _dice(canvas, FRect(inner.left, inner.top, inner.width, 90), named, pictures, tumbling, adds)
    _, last = named[-1]
    target = at_stake(last)
    landed = _stake(_needed(target, adds), "needs").capitalize() if target else "Rolling"
    words = landed if tumbling else _outcome(events[-1], last, strip.width - 12, adds)
    canvas.text(words, strip.center, theme.TAG, theme.TEXT, CENTRE, strip.width - 12)


def _outcome(event: Event, roll: Roll, room: float, adds: bool) -> str:
    """A roll that needed no number means nothing by itself, so its event is told if it fits."""
    told = () if at_stake(roll) else (event.text, event.detail)
    fitting = (it for it in told if 0 < text.width(it, theme.TAG) <= room)
    return next(fitting, describe(roll, adds))


def _count(roll: Roll) -> int:
    return len(roll.faces) * (2 if roll.dice.sides == 100 else 1)


def _that_fit(rolls: list[Named]) -> list[Named]:
    while len(rolls) > 1 and sum(_count(it) for _, it in rolls) > MOST_DICE:
        rolls = rolls[1:]
    return rolls


def _dice(
    canvas: Canvas,
    area: FRect,
    rolls: list[Named],
    pictures: DiePictures,
    tumbling: float,
    adds: bool,
) -> None:
    count = sum(_count(it) for _, it in rolls)
    pitch = min(66, (area.width - 20) / max(1, count))
    x = area.centerx - pitch * (count - 1) / 2
    for number, (rule, roll) in enumerate(rolls):
        spin = tumbling if number == len(rolls) - 1 else 0
        first = x
        for i, face in enumerate(roll.faces):
            shown = (face + int(spin * 9) * (i + 2)) % roll.dice.sides + 1 if spin else face
            for picture in pictures(roll.dice, shown, canvas.px(pitch * 0.92)):
                tilt = (face * 7 + i * 11) % 17 - 8 + spin * spin * 300
                picture = pygame.transform.rotozoom(picture, tilt, 1 + 0.15 * spin)
                if i in roll.dropped and not spin:
                    picture = ghostly(picture, 0.3)
                canvas.picture(picture, (x + 30 * spin * spin, area.top + 39))
                x += pitch
        below = (first + x - pitch) / 2, area.top + 78
        if at_stake(roll) and not spin:
            _verdict(canvas, below, roll, adds)
        elif len(rolls) > 1 and not spin:
            _name(canvas, below, rule, x - first - 4)


def _name(canvas: Canvas, at: Point, rule: RuleId, room: float) -> None:
    """Among several rolls, one that needed no number is named for its rule, if that fits."""
    name = rule.partition(".")[2].replace("-", " ").capitalize()
    if text.width(name, theme.KEY) <= room:
        canvas.text(name, at, theme.KEY, theme.TEXT, CENTRE)


def hoped_for(target: Target, adds: bool = False) -> str:
    """The totals that earn a tick: of a roll for a mishap, those that avoid it."""
    number = _needed(target, adds).needed
    if target.mishap:
        return f"{number + 1}+" if target.under else f"≤{number - 1}"
    return f"≤{number}" if target.under else f"{number}+"


def mark_of(roll: Roll) -> tuple[str, Colour]:
    """The icon and colour that say whether a roll with a target went well for the roller."""
    assert roll.target is not None
    went_well = roll.target.met_by(roll.total) != bool(roll.target.mishap)
    return ("check", theme.GOOD) if went_well else ("cross", theme.BAD)


def _verdict(canvas: Canvas, at: Point, roll: Roll, adds: bool) -> None:
    assert roll.target is not None
    words = hoped_for(roll.target, adds)
    half = canvas.text(words, (at[0] + 7, at[1]), theme.KEY, theme.TEXT, CENTRE) / 2
    icon, colour = mark_of(roll)
    canvas.icon(icon, (at[0] - half - 2, at[1]), 10, colour)
