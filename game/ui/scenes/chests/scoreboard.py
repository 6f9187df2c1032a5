"""Each warband's chests, losses and distance from rout."""

from pygame import FRect

from game.engine.records import Seat
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.psychology import losses
from game.scenarios.chests.pieces import carried, saved
from game.ui.kit import theme, tokens
from game.ui.kit.canvas import RIGHT, Canvas
from game.ui.kit.theme import Colour, Team


def standing(battle: Battle, seat: Seat) -> tuple[str, Colour]:
    lost, threshold = losses(battle, seat)
    if seat not in battle.contenders:
        return "Routed", theme.BAD
    if lost >= threshold:
        return f"{lost} lost · tests for rout", theme.BAD
    return f"{lost} lost · tests at {threshold}", theme.MUTED


def draw_score(canvas: Canvas, area: FRect, battle: Battle, seat: Seat, team: Team) -> None:
    canvas.box(
        area,
        theme.RAISED if seat == battle.state.seat else theme.FRAME,
        theme.GOLD if seat == battle.state.seat else "",
        7,
    )
    canvas.picture(tokens.token(team, "flag", canvas.px(13)), (area.left + 21, area.centery))
    count, held = saved(battle, seat), len(carried(battle, seat))
    roomy, right, upper = area.width > 270, area.right - 10, area.top + 14
    score = f"{count}{' saved' * roomy}" + (f" +{held}{' held' * roomy}" if held else "")
    ink = theme.GOLD if count or held else theme.MUTED
    used = canvas.text(score, (right, upper), theme.TAG, ink, RIGHT)
    canvas.icon("chest", (right - used - 12, upper), 15, ink)
    canvas.text(
        battle.side_name(seat),
        (area.left + 41, upper),
        theme.STRONG if roomy else theme.TAG,
        room=area.width - used - 74,
    )
    words, colour = standing(battle, seat)
    canvas.text(words, (area.left + 41, upper + 18), theme.DETAIL, colour, room=area.width - 46)
