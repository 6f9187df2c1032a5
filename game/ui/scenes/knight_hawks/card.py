"""The ship card: hull, systems, ammunition and damage."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import FRect, Surface

from game.engine.wording import listed
from game.rules.knight_hawks.courses import hull_weakness
from game.rules.knight_hawks.screens import working_defenses
from game.rules.knight_hawks.ships import (
    ADF,
    CONDITIONS,
    FIRE,
    HULL,
    MR,
    Ship,
    system_name,
)
from game.rules.knight_hawks.tables import DEFENSES, MASK, WEAPONS
from game.ui.kit import text, theme
from game.ui.kit.canvas import RIGHT, Canvas
from game.ui.kit.theme import Colour
from game.ui.panels.card import PieceCard


class Entry(NamedTuple):
    name: str
    icon: str = ""
    rounds: str = ""
    colour: Colour = theme.GOOD


def ship_card(ship: Ship, side: str, portrait: Callable[[int], Surface]) -> PieceCard:
    profile = ship.profile
    stats = (
        ("Speed", "–" if ship.at is None else str(ship.speed)),
        ("Thrust ADF", _out_of(ship.adf, profile.adf)),
        ("Turns MR", _out_of(ship.mr, profile.mr)),
        ("Repair", str(ship.dcr)),
    )
    subtitle = f"{profile.title} · {ship.fate.capitalize() or side}"
    return PieceCard(
        ship.full_name, subtitle, portrait, stats, footer=partial(_draw_condition, ship)
    )


def hull_colour(ship: Ship) -> Colour:
    return theme.BAD if hull_weakness(ship) else "#5FCB98"


def short_name(system: str) -> str:
    return system_name(system).replace(" launcher", "").capitalize()


def with_rounds(ship: Ship, system: str, rounds: str = " ({} left)") -> str:
    """Its short name, and what is left to it if it can run out."""
    left = rounds.format(ship.rounds[system]) if system in ship.rounds else ""
    return short_name(system) + left


def is_screened(ship: Ship) -> bool:
    return ship.masked or ship.screen in working_defenses(ship)


def screen_hint(screen: str) -> str:
    """What raising it does."""
    if screen == MASK:
        return "Blunts lasers, in and out, for as long as the ship keeps its speed and heading."
    changes = {
        it.name: it.to_hit[screen] - it.to_hit["none"] for it in WEAPONS.values() if not it.laid
    }
    hindered = listed([name for name, change in changes.items() if change < 0])
    drawn = listed([name for name, change in changes.items() if change > 0])
    return f"Hinders the {hindered}, but draws the {drawn}. It replaces any other energy screen."


def entries(ship: Ship) -> Iterator[Entry]:
    for system in (*ship.profile.weapons, *ship.profile.defenses):
        name = short_name(system)
        if system in ship.faults:
            yield Entry(with_rounds(ship, system, " ×{}"), _broken(ship, system), colour=theme.BAD)
        elif system in ship.rounds:
            left = ship.rounds[system]
            live = ship.can_power(system) if system in DEFENSES else left
            yield Entry(name, rounds=f"×{left}", colour=theme.GOLD if live else theme.FAINT)
        elif system in DEFENSES and DEFENSES[system].powered:
            is_up = system in working_defenses(ship)
            yield Entry(name, "", *(("up", theme.GOOD) if is_up else ("off", theme.FAINT)))
        else:
            yield Entry(name, "check")
    for fault in (it for it in CONDITIONS if it in ship.faults):
        if fault == FIRE:
            yield Entry("On fire", "flame", colour=theme.BAD)
        else:
            yield Entry(short_name(fault), _broken(ship, fault), colour=theme.BAD)
    for part in (it for it in (HULL, ADF, MR) if it in ship.beyond_repair):
        yield Entry(f"{short_name(part)} repairs", "skull", colour=theme.BAD)


def _broken(ship: Ship, system: str) -> str:
    return "skull" if system in ship.beyond_repair else "cross"


def _out_of(left: int, full: int) -> str:
    return str(left) if left == full else f"{left} of {full}"


def _draw_condition(ship: Ship, canvas: Canvas, area: FRect) -> None:
    _draw_hull(canvas, FRect(area.left, area.top + 2, area.width, 18), ship)
    shown = list(entries(ship))
    pitch = min(22, (area.height - 22) / max(1, math.ceil(len(shown) / 2)))
    style = theme.Style(min(13, pitch * 0.8))
    width = area.width / 2 - 7
    for i, entry in enumerate(shown):
        left, y = area.left + i % 2 * (width + 14), area.top + 23 + (i // 2 + 0.5) * pitch
        ink = theme.TEXT if entry.colour in (theme.GOOD, theme.GOLD) else entry.colour
        used = canvas.text(entry.rounds, (left + width, y), style.bolder(), entry.colour, RIGHT)
        room = width - max(used, 12) - 3
        canvas.text(entry.name, (left, y), text.fitted(entry.name, style, room), ink, room=room)
        if entry.icon:
            canvas.icon(entry.icon, (left + width - 6, y), 12, entry.colour)


def _draw_hull(canvas: Canvas, area: FRect, ship: Ship) -> None:
    figures = f"{ship.hull} / {ship.profile.hp}"
    canvas.text("Hull", area.midleft)
    canvas.text(figures, area.midright, theme.STRONG, align=RIGHT)
    room = area.width - 50 - text.width(figures, theme.STRONG)
    bar = FRect(area.left + 38, area.centery - 6, round(room), 12)
    canvas.box(bar, theme.FRAME, radius=4)
    if ship.hull:
        colour = hull_colour(ship)
        left = FRect(bar.topleft, (max(4, round(room * ship.hull / ship.profile.hp)), bar.height))
        canvas.box(left, (theme.lighter(colour, 0.35), theme.darker(colour, 0.15)), radius=4)
    for tenth in range(1, 10):
        canvas.fill(FRect(bar.left + bar.width * tenth / 10, bar.top, 1, bar.height), theme.PANEL)
