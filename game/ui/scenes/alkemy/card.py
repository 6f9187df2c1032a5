"""A miniature's card: life track, action points, damage rows, skills and alchemy."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import FRect

from game.engine.records import RuleId
from game.rules.alkemy.charges import immune
from game.rules.alkemy.dice import COLOURS, COLUMNS
from game.rules.alkemy.formulas import FORMULAS
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.shots import MARKSMAN_USES, has_marksman_left
from game.rules.cards import cards
from game.ui.kit import dice, text, theme
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour
from game.ui.panels.card import PieceCard
from game.ui.scenes.alkemy.dice import PAINTS
from game.ui.scenes.alkemy.states import ALCHEMY, action_points, states_of

LINE, FIGURES = 24, 18
"""The heights of a line of the card, and of one in its damage table."""
_SMALL = theme.Style(11.5)


def card_of(
    miniature: Miniature, side: str, portrait: Callable[[int], pygame.Surface]
) -> PieceCard:
    profile = miniature.profile
    stats = (
        ("Move", "/".join(f"{it:g}" for it in profile.move)),
        ("Mind", str(profile.mind)),
        ("Reflex", str(profile.reflexes)),
        ("Combat", str(profile.combat)),
        ("Defence", str(miniature.defence)),
    )
    dice_now = f"{miniature.colour.capitalize()} dice" if miniature.life else "Fallen"
    footer = partial(_draw_body, miniature)
    return PieceCard(miniature.name, f"{side} · {dice_now}", portrait, stats, (), footer, True)


def _draw_body(miniature: Miniature, canvas: Canvas, area: FRect) -> None:
    line = FRect(area.topleft, (area.width, LINE))
    _draw_life(canvas, line, miniature)
    _draw_action_points(canvas, line := line.move(0, LINE), miniature)
    if miniature.profile.alchemy or miniature.components:
        _draw_alchemy(canvas, line := line.move(0, LINE - 3), miniature)
    top = _draw_damage(canvas, FRect(area.left, line.bottom + 1, area.width, FIGURES), miniature)
    _draw_chips(canvas, FRect(area.left, top + 4, area.width, area.bottom - top), miniature)


def _explained(canvas: Canvas, area: FRect, rule: RuleId) -> None:
    card = cards()[rule]
    canvas.spot(area, Command(card.title, lambda: None, hint=card.text))


def _draw_life(canvas: Canvas, line: FRect, miniature: Miniature) -> None:
    """Three groups of boxes, each with its initial. A ticked box is dark and crossed."""
    _explained(canvas, line, "alkemy.damage")
    life = miniature.profile.life
    canvas.text(f"Life {miniature.life}", line.midleft, theme.STRONG)
    pitch = min(18, (line.width - 66) / sum(life))
    x, number = line.right - pitch * sum(life) - 8, 0
    for colour, boxes in zip(COLOURS, life, strict=True):
        paint = PAINTS[colour]
        for _ in range(boxes):
            box = FRect(round(x), line.centery - 8, round(pitch) - 2, 16)
            if (number := number + 1) <= miniature.damage:
                canvas.box(box, theme.FRAME, theme.darker(paint, 0.45), 3)
                canvas.icon("cross", box.center, 8, theme.MUTED)
            else:
                canvas.box(box, paint, radius=3)
                initial, ink = colour[0].upper(), theme.faded(dice.ink_on(paint), 0.8)
                canvas.text(initial, box.center, theme.Style(9, "bold"), ink, CENTRE)
            x += pitch
        x += 5


def _draw_action_points(canvas: Canvas, line: FRect, miniature: Miniature) -> None:
    _explained(canvas, line, "alkemy.action-points")
    used = canvas.text(f"Action points {miniature.ap}", line.midleft, theme.STRONG)
    plate = action_points(miniature.ap, miniature.profile.ap, canvas.px(15))
    width = plate.width / canvas.scale
    canvas.picture(plate, (line.right - width / 2, line.centery))
    at, room = (line.right - width - 6, line.centery), line.width - used - width - 12
    canvas.text(_standing(miniature), at, _SMALL, theme.MUTED, RIGHT, room)


def _standing(miniature: Miniature) -> str:
    if miniature.at is None:
        return ""
    if miniature.active:
        return "Acting"
    return "Inactive" if not miniature.ap else "On watch" if miniature.activated else "Ready"


def _draw_alchemy(canvas: Canvas, line: FRect, miniature: Miniature) -> None:
    _explained(canvas, line, "alkemy.cast")
    stores = [("Components", miniature.components)]
    if miniature.profile.alchemy:
        stores = [("Stones", miniature.stones), *stores, ("Concentration", miniature.concentration)]
    widths = [text.width(f"{name} {count}", _SMALL) + 3 for name, count in stores]
    x, spare = line.left, (line.width - sum(widths)) / max(1, len(stores) - 1)
    for (name, count), width in zip(stores, widths, strict=True):
        canvas.text(name, (x, line.centery), _SMALL, theme.MUTED)
        canvas.text(str(count), (x + width, line.centery), theme.TAG, ALCHEMY, RIGHT)
        x += width + spare


def _draw_damage(canvas: Canvas, line: FRect, miniature: Miniature) -> float:
    """The damage for each pair of symbols; gives the table's bottom."""
    rows = [("Close combat", miniature.profile.damage)]
    if weapon := miniature.profile.weapon:
        rows.append(
            (f"{weapon.name.capitalize()} {weapon.value}, {weapon.range:g}″", weapon.damage)
        )
    table = FRect(line.topleft, (line.width, FIGURES * (len(rows) + 1) + 4))
    _explained(canvas, table, "alkemy.damage")
    canvas.box(table, theme.FRAME, radius=6)
    xs = [line.right - 17 - 29 * n for n in reversed(range(len(COLUMNS)))]
    y = line.centery + 2
    canvas.text("Damage", (line.left + 6, y), theme.KEY, theme.MUTED)
    for x, pair in zip(xs, COLUMNS, strict=True):
        for sign, offset in zip(pair, (-6, 6), strict=True):
            canvas.icon(sign, (x + offset, y), 12, theme.BAD if sign == "axe" else theme.TEXT)
    for label, row in rows:
        y += FIGURES
        canvas.text(label, (line.left + 6, y), _SMALL, room=xs[0] - line.left - 12)
        for x, damage in zip(xs, row, strict=True):
            canvas.text(str(damage), (x, y), theme.TAG, theme.TEXT, CENTRE)
    return table.bottom


def _chips(miniature: Miniature) -> Iterator[tuple[str, RuleId, Colour]]:
    profile = miniature.profile
    yield from ((badge.label, rule, badge.colour) for badge, rule in states_of(miniature))
    if profile.tough:
        yield f"Tough {profile.tough}", "alkemy.tough", theme.GOLD
    yield from (_skill(miniature, it) for it in profile.skills)
    for key in profile.alchemy.formulas if profile.alchemy else ():
        yield FORMULAS[key].name, f"alkemy.{key}", ALCHEMY


def _skill(miniature: Miniature, skill: str) -> tuple[str, RuleId, Colour]:
    """One that is lost, or used up for this turn, is dimmed."""
    label, rule = skill.capitalize(), f"alkemy.{skill}"
    if skill == "immunity" and not immune(miniature):
        return f"{label} lost", rule, theme.MUTED
    if not (uses := miniature.used.count(skill)):
        return label, rule, theme.GOLD
    if skill == "marksman" and has_marksman_left(miniature):
        return f"{label} ×{MARKSMAN_USES - uses}", rule, theme.GOLD
    return f"{label} used", rule, theme.MUTED


def _draw_chips(canvas: Canvas, area: FRect, miniature: Miniature) -> None:
    """States, skills and formulas. Pointing at one gives its rule."""
    x, y = area.topleft
    for label, rule, colour in _chips(miniature):
        width = round(text.width(label, theme.KEY)) + 14
        if x + width > area.right:
            x, y = area.left, y + 21
        chip = FRect(x, y, width, 18)
        if chip.bottom > area.bottom:
            return
        _explained(canvas, chip, rule)
        canvas.box(chip, theme.faded(colour, 0.12), theme.faded(colour, 0.45), 9)
        canvas.text(label, chip.center, theme.KEY, colour, CENTRE)
        x += width + 4
