"""How near each warband is to a rout."""

from pygame import FRect

from game.engine.records import Seat
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.routing import losses
from game.ui.board.pen import Pen
from game.ui.kit import text, theme, tokens
from game.ui.kit.theme import Colour, Team
from game.ui.panels.layout import MARGIN


def nerve(battle: Battle, seat: Seat) -> tuple[str, Colour]:
    lost, threshold = losses(battle, seat)
    if seat not in battle.contenders:
        return "Routed", theme.BAD
    if lost >= threshold:
        return f"{lost} lost · tests for rout", theme.BAD
    return f"{lost} lost · rout test at {threshold}", theme.MUTED


def draw_nerve(pen: Pen, battle: Battle, seat: Seat, team: Team) -> None:
    """A seat's line in the board's top left corner, for a scene that has no scoreboard."""
    canvas, (words, colour) = pen.canvas, nerve(battle, seat)
    corner = round(pen.clear.left + MARGIN), round(pen.clear.top + MARGIN + 34 * seat)
    area = FRect(corner, (round(text.width(words, theme.DETAIL) + 46), 28))
    canvas.box(area, theme.PLATE, theme.LINE, 14)
    canvas.picture(tokens.token(team, "flag", canvas.px(10)), (area.left + 16, area.centery))
    canvas.text(words, (area.left + 33, area.centery), theme.DETAIL, colour)
    canvas.spot(area)
    pen.taken.append(area)
