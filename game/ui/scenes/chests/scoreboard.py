"""Each warband's chests, losses and distance from rout."""

from pygame import FRect

from game.engine.records import Seat
from game.rules.mordheim.battle import Battle
from game.scenarios.chests.pieces import carried, has_conceded, saved
from game.ui.kit import text, theme, tokens
from game.ui.kit.canvas import RIGHT, Canvas
from game.ui.kit.theme import Colour, Team
from game.ui.scenes.mordheim.nerve import nerve


def standing(battle: Battle, seat: Seat) -> tuple[str, Colour]:
    """A warband that has routed may still win on chests, so one that cannot is told apart."""
    return ("Conceded", theme.BAD) if has_conceded(battle, seat) else nerve(battle, seat)


def draw_score(canvas: Canvas, area: FRect, battle: Battle, seat: Seat, team: Team) -> None:
    outcome = battle.state.outcome
    lit = seat == (outcome.winner if outcome else battle.state.seat)
    canvas.box(area, theme.RAISED if lit else theme.FRAME, theme.GOLD if lit else "", 7)
    count, held = saved(battle, seat), len(carried(battle, seat))
    roomy, right, upper = area.width > 270, area.right - 10, area.top + 14
    if area.width > 210:
        canvas.picture(tokens.token(team, "flag", canvas.px(13)), (area.left + 21, area.centery))
        left = below = area.left + 41
    else:
        canvas.picture(tokens.mark(team, canvas.px(14)), (area.left + 15, upper))
        left, below = area.left + 27, area.left + 9
    score = f"{count}{' saved' * roomy}" + (f" +{held}{' held' * roomy}" if held else "")
    ink = theme.GOLD if count or held else theme.MUTED
    score_left = right - canvas.text(score, (right, upper), theme.TAG, ink, RIGHT)
    canvas.icon("chest", (score_left - 12, upper), 15, ink)
    name, style = battle.side_name(seat), theme.STRONG if roomy else theme.TAG
    room = score_left - 22 - left
    canvas.text(name, (left, upper), text.fitted(name, style, room), room=room)
    words, colour = standing(battle, seat)
    canvas.text(words, (below, upper + 18), theme.DETAIL, colour, room=area.right - 5 - below)
