"""The turn track: repair turns, the reinforcements and, for the pirates, the spy's chance."""

from collections import Counter

from pygame import FRect

from game.engine.state import AnyView
from game.engine.wording import counted, percent
from game.rules.knight_hawks.repair import REPAIR_EVERY, is_repair_turn
from game.scenarios.freighter.convoy import PIRATES, REINFORCEMENT
from game.scenarios.freighter.spy import FIRST_CHANCE, spy_chance
from game.ui.kit import text, theme, tokens
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.theme import Colour

TURNS_SHOWN = 20
Caption = tuple[str, str]


def draw_track(canvas: Canvas, area: FRect, view: AnyView, pirates: Colour, upf: Colour) -> None:
    canvas.text("Turn track", (area.left + 16, area.centery - 10), theme.CAPS, theme.MUTED)
    canvas.icon("wrench", (area.left + 22, area.centery + 10), 12, theme.GOOD)
    due = -view.turn % REPAIR_EVERY if view.turn else REPAIR_EVERY
    words = f"Repairs in {due}" if due else "Repair turn"
    canvas.text(words, (area.left + 33, area.centery + 10), theme.TAG)
    right = area.right
    for caption, colour in ((spy_caption(view), pirates), (relief_caption(view), upf)):
        if caption is not None:
            right -= max(text.width(caption[0], theme.STRONG), text.width(caption[1], theme.DETAIL))
            right -= 18
            ink = theme.lighter(colour, 0.25)
            canvas.text(caption[0], (right, area.centery - 9), theme.STRONG, ink)
            canvas.text(caption[1], (right, area.centery + 11), theme.DETAIL, theme.MUTED)
    _draw_turns(
        canvas, FRect(area.left + 140, area.top, right - area.left - 172, area.h), view, upf
    )


def spy_caption(view: AnyView) -> Caption | None:
    if view.viewer != PIRATES:
        return None
    if view.facts.spy_called:
        return "The spy", "Has had his try"
    if view.pieces[view.facts.freighter].seat == PIRATES:
        return "The spy", "Is not needed now"
    if view.turn < FIRST_CHANCE:
        return "The spy", f"Ready on turn {FIRST_CHANCE}"
    now, later = (percent(spy_chance(view.turn + it)) for it in (0, 1))
    return f"Spy: {now} now", f"{later} next turn"


def relief_caption(view: AnyView) -> Caption | None:
    ships = (it for it in view.pieces.values() if it.role == REINFORCEMENT)
    coming = Counter(it.profile.title.lower() for it in ships if it.at is None and not it.fate)
    due = int(view.setup.options["reinforcement_turn"])
    if not coming or due > int(view.setup.options["max_turns"]):
        return None
    listed = ", ".join(counted(number, title) for title, number in coming.items())
    fleet = listed if len(coming) < 3 else counted(coming.total(), "ship")
    return f"UPF relief on turn {due}", fleet


def _draw_turns(canvas: Canvas, area: FRect, view: AnyView, upf: Colour) -> None:
    options = view.setup.options
    count = min(TURNS_SHOWN, int(area.width // 29) + 1, int(options["max_turns"]))
    first = max(1, min(view.turn - count + 4, int(options["max_turns"]) - count + 1))
    pitch, y = area.width / max(1, count - 1), area.centery + 1
    canvas.fill(FRect(area.left, y - 1, pitch * (count - 1), 2), theme.LINE)
    if view.turn > first:
        canvas.fill(FRect(area.left, y - 1, pitch * (view.turn - first), 2), theme.OLD_GOLD)
    for turn in range(first, first + count):
        x, size = area.left + pitch * (turn - first), 24
        fill, rim, ink = theme.RAISED, "#465266", theme.TEXT
        if turn == view.turn:
            fill, rim, ink, size = theme.GOLD, "#F8E2AC", "#241A08", 30
        elif turn == options["reinforcement_turn"]:
            fill, rim, ink, size = upf, theme.lighter(upf, 0.6), theme.INK, 30
        elif turn < view.turn:
            fill, rim, ink = theme.FRAME, theme.OLD_GOLD, theme.MUTED
        canvas.box(FRect(round(x - size / 2), y - size / 2, size, size), fill, rim, size / 2)
        canvas.text(str(turn), (round(x), y), theme.STRONG if size > 24 else theme.KEY, ink, CENTRE)
        if is_repair_turn(turn):
            canvas.picture(tokens.badge("wrench", theme.GOOD, canvas.px(14)), (x + 9, y - 14))
