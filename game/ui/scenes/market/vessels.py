"""What is drawn on and round a vessel: its marks, and the ring of a latch or a balm."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from pygame import FRect

from game.engine.records import Point, Seat
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.scenarios.market.facts import ATTACKER, Site
from game.scenarios.market.vessels import RING
from game.ui.board.effects import Burst, Effect
from game.ui.board.pen import Pen
from game.ui.kit import text, theme, tokens
from game.ui.kit.theme import Team
from game.ui.scenes.alkemy.states import sized
from game.ui.scenes.base import Badge

TEAMS = (Team("#E8501C", "notched"), Team("#8CF7DC", "circle"))
"""One is dark and one pale, for those who cannot tell red from green."""
_RAIDERS, _MILITIA = (theme.lighter(team.colour, 0.25) for team in TEAMS)
_MARKS = (Badge("flag", _RAIDERS, "To sample"), Badge("shield", _MILITIA, "To seal"))
_BARREN = (
    Badge("cross", _RAIDERS, "Nothing to sample"),
    Badge("cross", _MILITIA, "Nothing to seal"),
)
_CLOSED = Badge("lock", "#C9D6EA", "Closed this turn")
_UNDERFOOT = Badge("vase", "#DDF1FF", "A vessel underfoot")


def badges_of(site: Site) -> list[Badge]:
    marks = [_MARKS[seat] for seat in site.marks]
    return [*marks, _CLOSED] if site.closed else [*marks, *(_BARREN[it] for it in site.barren)]


def is_underfoot(at: Point, miniatures: Sequence[Point]) -> bool:
    return any(math.dist(at, it) < RADIUS for it in miniatures)


def badges_at(at: Point, site: Site, miniatures: Sequence[Point]) -> list[Badge]:
    """A vessel that a miniature stands on is shown by a badge of its own."""
    return [_UNDERFOOT] * is_underfoot(at, miniatures) + badges_of(site)


def draw_marks(pen: Pen, at: Point, badges: Sequence[Badge], miniatures: Sequence[Point]) -> None:
    if not badges:
        return
    size = sized(pen, 0.62, 17, 32)
    places = mark_places(at, len(badges), size / pen.camera.zoom, miniatures)
    for badge, place in zip(badges, places, strict=True):
        pen.sprite(tokens.badge(badge.icon, badge.colour, size), place)
        across = size / pen.canvas.scale
        pen.taken.append(FRect(pen.camera.to_layout(place), (0, 0)).inflate(across, across))


def mark_places(at: Point, count: int, pitch: float, miniatures: Sequence[Point]) -> list[Point]:
    """A row above the vessel; or on another side, where a miniature's token would be hidden."""
    along = [(n - (count - 1) / 2) * pitch for n in range(count)]
    out = 0.55 + pitch / 2
    rows = [[(at[0] + it, at[1] + side) for it in along] for side in (-out, out)]
    rows += ([(at[0] + side, at[1] + it) for it in along] for side in (out, -out))

    def overlap(row: list[Point]) -> float:
        gaps = (math.dist(it, other) - RADIUS - pitch / 2 for it in row for other in miniatures)
        return -sum(min(it, 0) for it in gaps)

    return min(rows, key=overlap)


class SplashRing(Effect):
    """The inch round a vessel, and everyone whom an axe on this side's die would reach."""

    at: Point
    seat: Seat
    reached: Sequence[Miniature]
    splashes: bool = False

    def stilled(self) -> Effect:
        return replace(self, splashes=False)

    def draw(self, pen: Pen, t: float) -> None:
        poison = self.seat == ATTACKER
        colour, icon = (theme.POISON, "drop") if poison else (theme.GOOD, "heart")
        pen.ring(self.at, RING, theme.faded(colour, 0.25), 9, theme.faded(colour, 0.1))
        pen.ring(self.at, RING, colour, 2.4)
        if self.splashes:
            Burst(self.at, RING, colour, 22).draw(pen, t)
        for side in (-1, 1):
            beside = [it for it in self.reached if (it.centre[0] < self.at[0]) == (side < 0)]
            y = -math.inf
            for miniature in sorted(beside, key=lambda it: it.centre[1]):
                x, level = pen.camera.to_layout(miniature.centre)
                y = max(level, y + 27)
                x += side * (pen.px(miniature.radius) / pen.canvas.scale + 28)
                x += side * text.width(miniature.name, theme.TAG) / 2
                pen.label((x, y), miniature.name, theme.INK, colour, icon)
