"""Ships' labels, each placed where it covers least, and signposts to the ships out of sight."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from msgspec import Struct
from pygame import Color, FRect, Vector2
from pygame.draw import aaline

from game.engine.records import Point
from game.rules.knight_hawks.ships import Ship
from game.ui.board.pen import Pen
from game.ui.kit import text, theme, tokens, widgets
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.theme import Team
from game.ui.panels.layout import MARGIN
from game.ui.scenes.base import Badge
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.camera import SpaceCamera
from game.ui.scenes.knight_hawks.card import hull_colour
from game.ui.scenes.knight_hawks.geometry import bearing

HEIGHT, BADGE = 20, 17
_TAG_HEIGHT = 16
_FILL = "#10141CE6"
_STRAYING = 2.5
"""The area that a label would rather cover than lie one unit further from its subject."""
_DOT_PITCH = 14
"""Less than a label's height, so that none fits between the dots that guard a line."""
_SLIT = 2 * MARGIN, 2 * MARGIN
"""No ship can be made out in the gaps between the panels, or in the margin beside them."""
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Label(Struct, frozen=True):
    """A ship as it was drawn: where, and how long in board units."""

    ship: Ship
    team: Team
    badges: Sequence[Badge]
    at: Point
    span: float
    tagged: bool
    """In a crowd a small tag hangs on the ship, as no line could be traced to a label."""

    @property
    def width(self) -> int:
        words = text.width(f"{self.ship.id}{self.ship.speed}", theme.TAG)
        return round(words + 46 + BADGE * len(self.badges))


def draw_labels(
    pen: Pen, camera: SpaceCamera, labels: Sequence[Label], panels: Sequence[FRect]
) -> None:
    """A ship under one of the panels is as much out of sight as one past the edge."""

    def in_sight(at: Point) -> bool:
        spot = camera.to_layout(at)
        return camera.shows(at) and not any(it.inflate(_SLIT).collidepoint(spot) for it in panels)

    seen = [it for it in labels if in_sight(it.at)]
    hulls = [
        FRect((0, 0), (it.span * camera.hex_width * 0.8,) * 2).move_to(
            center=camera.to_layout(it.at)
        )
        for it in seen
    ]
    taken = pen.taken
    taken += hulls
    tags = []
    for label, hull in zip(seen, hulls, strict=True):
        if label.tagged:
            taken.append(_tag_area(label, hull, taken))
            tags.append((label, taken[-1]))
    placed = []
    for label, hull in zip(seen, hulls, strict=True):
        if not label.tagged:
            # A label that lay as close to another ship might be taken for that one's.
            others = [it.inflate(20, 20) for it in hulls if it is not hull]
            within = camera.room_at(hull.centery)
            area = free_place(hull, (label.width, HEIGHT), taken + others, within)
            taken.append(area)
            placed.append((label, area))
            _draw_leader(pen, hull, area, label.team.colour)
    for label, area in placed:
        _draw_label(pen.canvas, area, label)
    for label, area in tags:
        _draw_tag(pen.canvas, area, label)
    _draw_signposts(pen.canvas, camera, [it for it in labels if it not in seen], taken, hulls)


def keep_off(pen: Pen, path: Sequence[Point], width: float = 10) -> None:
    """Keep this frame's labels off a line on the board."""
    points, seen = [Vector2(pen.camera.to_layout(it)) for it in path], pen.area
    square = FRect(0, 0, width, width)
    for start, end in pairwise(points):
        if seen.clipline(start, end):
            steps = int(start.distance_to(end) // _DOT_PITCH) + 1
            first, (dx, dy) = square.move_to(center=start), (end - start) / steps
            dots = [first.move(n * dx, n * dy) for n in range(steps + 1)]
            pen.taken += [dots[i] for i in seen.collidelistall(dots)]


def hex_area(camera: SpaceCamera, at: Point) -> FRect:
    return FRect((0, 0), (camera.hex_width,) * 2).move_to(center=camera.to_layout(at))


def draw_ghost_tag(pen: Pen, camera: SpaceCamera, at: Point, words: str) -> None:
    """Against the hex where a ship is drawn as it was."""
    size = round(text.width(words, theme.KEY) + 12), _TAG_HEIGHT
    beside = hex_area(camera, at)
    area = free_place(beside, size, pen.taken, camera.room_at(beside.centery))
    pen.taken.append(area)
    pen.canvas.box(area, _FILL, theme.faded(theme.BAD, 0.7), _TAG_HEIGHT / 2)
    pen.canvas.text(words, area.center, theme.KEY, theme.BAD, CENTRE)


def free_place(beside: FRect, size: Point, taken: list[FRect], within: FRect) -> FRect:
    """The area of that size that best combines lying near with covering little."""
    best, least = beside, math.inf
    for gap, place in _places(beside, size):
        if _STRAYING * gap >= least:
            break
        area = place.clamp(within)
        cost = _STRAYING * gap
        for i in area.collidelistall(taken):
            part = area.clip(taken[i])
            if (cost := cost + part.width * part.height) >= least:
                break
        if cost < least:
            best, least = area, cost
    return best


def _places(beside: FRect, size: Point) -> Iterator[tuple[int, FRect]]:
    for gap in (3, 14, 28, 50, 80, 120):
        for across, down in _SIDES:
            x = beside.centerx + across * ((beside.width + size[0]) / 2 + gap + 6 * (not down))
            y = beside.centery + down * ((beside.height + size[1]) / 2 + gap)
            yield gap, FRect(round(x - size[0] / 2), round(y - size[1] / 2), *size)


def _draw_leader(pen: Pen, subject: FRect, area: FRect, colour: theme.Colour) -> None:
    """A line from a label to its subject, unless it would strike through another."""
    end = FRect(subject.center, (0, 0)).clamp(area.inflate(-16, -4)).topleft
    rim = Vector2(subject.center).move_towards(end, subject.width * 0.35)
    labels = (it for it in pen.taken if it.width > it.height and it != area)
    if not any(it.clipline(rim, end) for it in labels):
        # Every zoom moves them all, and pygame draws them more quickly than SVG would.
        canvas, ink = pen.canvas, Color(colour).lerp(theme.INK, 0.3)
        ends = rim * canvas.scale, Vector2(end) * canvas.scale
        aaline(canvas.surface, ink, *ends, canvas.px(1.4))


def _draw_label(canvas: Canvas, area: FRect, label: Label) -> None:
    ship, y = label.ship, area.centery
    canvas.box(area, _FILL, theme.faded(label.team.colour, 0.7), HEIGHT / 2)
    canvas.picture(tokens.mark(label.team, canvas.px(10)), (area.left + 11, y))
    x = area.left + 20 + canvas.text(ship.id, (area.left + 20, y), theme.TAG)
    canvas.icon("chevrons", (x + 10, y), 10, theme.GOLD)
    x += 17 + canvas.text(str(ship.speed), (x + 17, y), theme.TAG, theme.GOLD)
    _draw_badges(canvas, label.badges, (x + 13, y))
    _draw_hull_bar(canvas, area, ship)


def _draw_badges(canvas: Canvas, badges: Sequence[Badge], first: Point) -> None:
    for i, badge in enumerate(badges):
        picture = tokens.badge(badge.icon, badge.colour, canvas.px(16))
        canvas.picture(picture, (first[0] + BADGE * i, first[1]))


def _tag_area(label: Label, hull: FRect, taken: list[FRect]) -> FRect:
    """Under the ship, unless it would cover something there and nothing above."""
    width = round(text.width(f"{label.ship.id}{label.ship.speed}", theme.KEY) + 22)
    below = FRect(round(hull.centerx - width / 2), round(hull.bottom - 3), width, _TAG_HEIGHT)
    above = below.move_to(bottom=round(hull.top + 3))
    others = [it for it in taken if it is not hull]
    roomy = above.inflate(0, _TAG_HEIGHT).collidelist(others) < 0
    return above if roomy and below.collidelist(others) >= 0 else below


def _draw_tag(canvas: Canvas, area: FRect, label: Label) -> None:
    ship, y = label.ship, area.centery
    canvas.box(area, _FILL, theme.faded(label.team.colour, 0.7), _TAG_HEIGHT / 2)
    canvas.picture(tokens.mark(label.team, canvas.px(9)), (area.left + 7, y))
    canvas.text(ship.id, (area.left + 13, y), theme.KEY)
    canvas.text(str(ship.speed), (area.right - 5, y), theme.KEY, theme.GOLD, RIGHT)
    for i, badge in enumerate(label.badges[:3]):
        picture = tokens.badge(badge.icon, badge.colour, canvas.px(14))
        canvas.picture(picture, (area.left + 2, area.top - 6 - 13 * i))
    _draw_hull_bar(canvas, area, ship)


def _draw_hull_bar(canvas: Canvas, area: FRect, ship: Ship) -> None:
    if ship.damage:
        bar = FRect(area.left + 8, area.bottom - 2, area.width - 16, 3)
        canvas.fill(bar, theme.INK)
        bar.width *= ship.hull / ship.profile.hp
        canvas.fill(bar, hull_colour(ship))


def _draw_signposts(
    canvas: Canvas,
    camera: SpaceCamera,
    unseen: Sequence[Label],
    taken: list[FRect],
    hulls: Sequence[FRect],
) -> None:
    """They keep well away from the ships in view, so as not to be read as those ships' names."""
    berths = [it.inflate(70, 70) for it in hulls]

    def room(y: float) -> FRect:
        return camera.room_at(y).inflate(-20, -20)

    groups: list[tuple[Vector2, list[Label]]] = []
    for label in unseen:
        place = FRect(camera.to_layout(label.at), (0, 0))
        post = Vector2(place.clamp(room(place.y)).topleft)
        near = (it for at, it in groups if it[0].team == label.team and at.distance_to(post) < 240)
        if group := next(near, None):
            group.append(label)
        else:
            groups.append((post, [label]))
    for post, group in groups:
        group.sort(key=lambda it: (-it.ship.profile.hp, -it.span))
        words = " ".join(it.ship.id for it in group[:3])
        words += f" +{len(group) - 3}" * (len(group) > 3)
        badges = group[0].badges[:1]
        size = round(text.width(words, theme.TAG) + 48 + BADGE * len(badges)), 24
        area = free_place(FRect(post, (0, 0)), size, taken + berths, room(post.y))
        taken.append(area)
        look = partial(camera.take_in, [it.at for it in group], 6)
        canvas.spot(area, Command(words, look, hint="Out of sight: click to look"), focusable=False)
        team = group[0].team
        canvas.box(area, _FILL, theme.faded(team.colour, 0.45), 12)
        canvas.picture(tokens.mark(team, canvas.px(10)), (area.left + 13, area.centery))
        x, (first, _, rest) = area.left + 22, words.partition(" ")
        x += canvas.text(first, (x, area.centery), theme.TAG, theme.MUTED)
        _draw_badges(canvas, badges, (x + 10, area.centery))
        canvas.text(f" {rest}", (x + BADGE * len(badges), area.centery), theme.TAG, theme.MUTED)
        way = round(bearing(area.center, camera.to_layout(group[0].at)) / 15) * 15
        arrow = sprites.arrowhead(canvas.px(14), team.colour, way)
        canvas.picture(arrow, (area.right - 13, area.centery))


def draw_note(
    pen: Pen,
    camera: SpaceCamera,
    at: Point,
    words: str,
    ink: theme.Colour = theme.TEXT,
    icon: str = "",
    *,
    pointing: bool = True,
) -> None:
    """A pill near a point of the board, clear of the ships, the labels and the other notes."""
    beside = FRect((0, 0), (camera.ship_span * camera.hex_width,) * 2)
    beside.center = camera.to_layout(at)
    if camera.shows(at):
        size = round(text.width(words, theme.TAG) + (44 if icon else 26)), 26
        within = camera.room_at(beside.centery).inflate(-16, -16)
        area = free_place(beside, size, pen.taken, within)
        pen.taken.append(area)
        if pointing:
            _draw_leader(pen, beside, area, ink)
        widgets.pill(pen.canvas, area.center, words, ink, _FILL, icon)
