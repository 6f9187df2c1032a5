"""Overlays that every game on a table draws: moves, reach, sight lines and legal areas."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from math import ceil, dist

import pygame
from pygame import FRect, Vector2

from game.board.lines import between, step
from game.board.sight import Sight
from game.engine.records import Point
from game.ui.board.pen import UNDER_STROKE, Lines, Pen, arrowhead
from game.ui.kit import svg, text, theme, widgets
from game.ui.kit.art import ghostly
from game.ui.kit.theme import Colour

Area = tuple[float, float, float, float]
ON_GOLD, ON_BLUE = ("#241A08", "#E6C678F4"), ("#DDF1FF", "#17456EEB")
"""A pill's ink and fill."""
WALKING, RUNNING = "#BFE6FF", theme.WHITE
_TOO_SMALL_TO_NAME = 2.5
_ROOM = theme.Style(12, "display")
_POINTER_TURN = 4
"""Degrees between the pictures of a signpost's arrow."""
_STRIDE = 20
"""Layout units between the points of a path that labels keep off; no label fits between two."""
_LEAST_ROOM = 16
_WITH_BADGES = 1.5
"""A token's reach, in radii."""


def inches(length: float) -> str:
    return f"{round(length, 1):g}″"


def corners(area: Area) -> tuple[Point, ...]:
    left, top, right, bottom = area
    return (left, top), (right, top), (right, bottom), (left, bottom)


def draw_room_name(pen: Pen, room: Area, name: str, pieces: Sequence[Point]) -> None:
    """In the top left corner of as much of the room as is in view, if it can be read there."""
    left, top, right, bottom = room
    corner, far = map(pen.camera.to_layout, ((left + 1, top + 1), (right, bottom)))
    seen = FRect(corner, pygame.Vector2(far) - corner).clip(pen.clear.inflate(-16, -16))
    plate = FRect(round(seen.x), round(seen.y), round(text.width(name, _ROOM)) + 16, 21)
    fits = plate.w <= seen.w and plate.h <= seen.h and plate.collidelist(pen.taken) < 0
    if fits and not any(map(pen.camera.board_under(plate).inflate(1, 1).collidepoint, pieces)):
        pen.canvas.box(plate, "#14100CB0", radius=5)
        pen.canvas.text(name, (plate.left + 8, plate.centery), _ROOM)
        pen.taken.append(plate)


def draw_signpost(pen: Pen, places: Sequence[Point], words: str, icon: str) -> None:
    """While none of these places is in view, a label at the edge points to the nearest."""
    if not places or any(map(pen.camera.board_under(pen.clear).collidepoint, places)):
        return
    within = pen.clear.inflate(-190, -90)
    within.height -= pen.camera.legend
    goal = pen.camera.to_layout(min(places, key=pen.camera.centre.distance_to))
    post = widgets.pill_area(goal, words, icon).clamp(within)
    pen.label(post.center, words, *ON_GOLD, icon)
    edge = FRect(goal, (0, 0)).clamp(pen.taken[-1].inflate(8, 8)).center
    heading = Vector2(1, 0).angle_to(Vector2(goal) - edge)
    pointer = _pointer(_POINTER_TURN * round(heading / _POINTER_TURN), pen.canvas.scale)
    pen.canvas.picture(pointer, step(edge, goal, 15))


@lru_cache(maxsize=128)
def _pointer(degrees: int, scale: float) -> pygame.Surface:
    shaft, head = [[(-15, 0), (6, 0)]], [arrowhead(Vector2(15, 0), Vector2(-12.6, 0))]
    body = svg.path(shaft, svg.paint("", UNDER_STROKE, 6), closed=False)
    body += svg.path(shaft, svg.paint("", theme.GOLD, 3.5), closed=False)
    body += svg.path(head, svg.paint(theme.GOLD, UNDER_STROKE, 1.2))
    side = round(40 * scale)
    return svg.draw(
        f'<g transform="rotate({degrees})">{body}</g>', (side, side), (-20, -20, 40, 40)
    )


def glaze_reaches(
    pen: Pen, reaches: Sequence[tuple[Lines, str, Colour]], *, night: bool = False
) -> None:
    """Regions with their labels and colours, widest first. That of a walk is the strongest."""
    for rings, _, colour in reaches:
        strength = 0.36 if colour == theme.WALK else 0.17
        pen.glaze(rings, colour, strength - 0.12 * night)


def draw_reach_labels(
    pen: Pen, reaches: Sequence[tuple[Lines, str, Colour]], avoid: Sequence[Point]
) -> None:
    """Name each region at its leftmost point in view, clear of these points and other names."""
    taken, room = list(avoid), 50 * pen.canvas.scale / pen.camera.zoom + 0.7
    for rings, words, _ in reaches:
        seen = pen.camera.board_under(pen.clear.inflate(-text.width(words, theme.TAG) - 40, -60))
        points = sorted(filter(seen.collidepoint, chain(*rings)))
        if points and dist(points[0], points[-1]) > _TOO_SMALL_TO_NAME:
            taken.append(first_clear(points, taken, room) or points[0])
            pen.pill(taken[-1], words, *ON_BLUE)


def first_clear(points: Sequence[Point], taken: Sequence[Point], room: float) -> Point | None:
    """The first point with this much room. What crowded the last is tried first on the next."""
    crowder = None
    for point in points:
        if crowder is None or dist(point, crowder) > room:
            crowder = next((it for it in taken if dist(point, it) <= room), None)
            if crowder is None:
                return point
    return None


def draw_move(
    pen: Pen, path: Sequence[Point], token: pygame.Surface, colour: Colour, *, many: bool = False
) -> None:
    """A path, with a ghost of the piece where it would end. Later labels keep off both."""
    pen.sprite(ghostly(token, 0.55), path[-1])
    pen.arrow(path, colour, 2.6 if many else 3.5, quick=many or pen.camera.has_just_zoomed)
    _reserve(pen, path)
    side = token.get_bounding_rect(128).width / pen.canvas.scale
    pen.taken.append(_square(pen.camera.to_layout(path[-1]), side))


def _reserve(pen: Pen, path: Sequence[Point]) -> None:
    for start, end in pairwise(map(pen.camera.to_layout, path)):
        count = ceil(dist(start, end) / _STRIDE)
        pen.taken += (_square(between(start, end, n / count), _STRIDE / 2) for n in range(count))


def _square(centre: Point, side: float) -> FRect:
    return FRect(centre, (0, 0)).inflate(side, side)


def draw_move_label(
    pen: Pen,
    end: Point,
    words: str,
    look: tuple[Colour, Colour],
    taken: Sequence[Point],
    room: float = _LEAST_ROOM,
) -> None:
    """Name a move beside its end, on the side that hides fewest pieces, paths and labels. It keeps
    off the ghost there, or else leaves so much room."""
    x, y = pen.camera.to_layout(end)
    pieces, half = list(map(pen.camera.to_layout, taken)), text.width(words, theme.TAG) / 2 + 18
    ghost = max((it.width / 2 for it in pen.taken if dist(it.center, (x, y)) < 1), default=room)
    left, right, out = pen.clear.left + half, pen.clear.right - half, ghost + 18
    sides = [(0, -out), (0, out), (half + ghost, 0), (-half - ghost, 0)]
    sides += product((0, -half, half), (-out, out, -out - 26, out + 26))
    sides += product((-half - 4 * ghost, half + 4 * ghost), (0, -out, out))

    def hidden(centre: Point) -> int:
        area = widgets.pill_area(centre, words)
        under = sum(map(area.inflate(2 * ghost, 2 * ghost).collidepoint, pieces))
        under += 2 * sum(map(area.inflate(8, 8).collidepoint, pieces))  # Not merely grazed.
        return 3 * under + len(area.collidelistall(pen.taken)) + 20 * (not pen.clear.contains(area))

    places = ((min(max(x + dx, left), right), y + dy) for dx, dy in sides)
    pen.label(min(places, key=hidden), words, *look)


def draw_target(pen: Pen, at: Point, radius: float, *, aimed: bool = False) -> None:
    """A dark ring with four bright points, which reads on any ground and without its colour."""
    pen.sprite(_reticle(pen.px(radius), pen.canvas.scale, aimed), at)


@lru_cache(maxsize=16)
def _reticle(radius: int, scale: float, aimed: bool) -> pygame.Surface:
    ring, colour = radius + 4 * scale, theme.WHITE if aimed else "#FFB3A0"
    half = ceil(ring + 11 * scale)
    body = svg.circle(0, 0, ring, svg.paint("", "#1A0A08E8", 6.5 * scale))
    body += svg.circle(0, 0, ring, svg.paint("", colour, 2 * scale))
    point = ((ring, 0), (ring + 8 * scale, 4.5 * scale), (ring + 8 * scale, -4.5 * scale))
    for angle in range(45, 360, 90):
        turned = [(it.x, it.y) for it in (pygame.Vector2(it).rotate(angle) for it in point)]
        body += svg.path([turned], svg.paint(colour, "#1A0A08", 1.8 * scale))
    return svg.draw(body, (2 * half, 2 * half), (-half, -half, 2 * half, 2 * half))


def draw_sight(pen: Pen, sight: Sight) -> None:
    """The engine's own sight line: solid as far as it gets, and marked where anything masks it."""
    start, end = sight.line
    if sight.blocker is None:
        pen.line([start, end], theme.GOLD, 2.2)
        for mask in sight.blockers[:1]:
            pen.ring(mask.point, 0.22, theme.WHITE, 2, "#00000060")
        return
    stop = sight.blocker.point
    pen.line([start, stop], theme.BAD, 2.2)
    pen.line([stop, end], theme.faded(theme.BAD, 0.7), 1.6, dash=6)
    pen.pill(stop, "Blocked", theme.BAD, icon="cross")


def draw_mark(pen: Pen, badge: pygame.Surface, at: Point) -> None:
    """A badge on the ground, which later labels keep off."""
    pen.sprite(badge, at)
    pen.taken.append(_square(pen.camera.to_layout(at), badge.width / pen.canvas.scale))


def draw_name(
    pen: Pen,
    at: Point,
    radius: float,
    words: str,
    look: tuple[Colour, Colour],
    taken: Sequence[Point],
) -> None:
    """Name a piece, with a thread to it, since in a crowd the label may have to stand off."""
    if not pen.shows(at, radius):
        return
    room = max(_WITH_BADGES * pen.px(radius) / pen.canvas.scale, _LEAST_ROOM)
    draw_move_label(pen, at, words, look, taken, room)
    start = pen.camera.to_board(FRect(pen.camera.to_layout(at), (0, 0)).clamp(pen.taken[-1]).center)
    if dist(at, start) > radius:
        pen.line([start, step(at, start, radius)], theme.GOLD, 1.4)


def clear_spot(around: Point, distance: float, taken: Sequence[Point]) -> Point:
    """A place for a label so far from a point: below it, unless another side covers less."""

    def crowding(spot: Point) -> int:
        return sum(abs(x - spot[0]) < 2.1 and abs(y - spot[1]) < 0.8 for x, y in taken)

    sides = ((0, 1), (0, -1), (1.5, 0), (-1.5, 0), (0, 1.4), (0, -1.4), (0, 2.6), (0, -2.6))
    return min(
        ((around[0] + x * distance, around[1] + y * distance) for x, y in sides), key=crowding
    )
