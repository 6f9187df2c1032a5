"""What a lesson draws on the board, and what its camera takes in."""

import math
from collections.abc import Iterator
from itertools import islice, product

from pygame import FRect, Vector2

from game.engine.codec import plain
from game.engine.records import Point
from game.engine.state import AnyView
from game.lessons.format import Box, Label, Line, Mark, Place, Ring, places_of
from game.lessons.playing import Slide
from game.ui.board.pen import Pen
from game.ui.kit import text, theme
from game.ui.kit.canvas import CENTRE
from game.ui.kit.theme import Colour
from game.ui.play.stage import Stage

LABEL = theme.Style(19, "bold")
NAME = theme.Style(15, "bold")
MOST_TOLD, LARGEST_MARKER = 5, 1.5
MEASURE, UNDER = "#DFF4FF", "#0B1A2CD0"


class Marks:
    """One slide's marks. Those on a piece follow it, and stay where it was if it leaves."""

    def __init__(self, stage: Stage, slide: Slide, before: AnyView, after: AnyView) -> None:
        self.stage, self.scene, self.slide = stage, stage.scene, slide
        self.before, self.after = before, after

    def extent(self) -> list[Point]:
        """The step's focus; or else all that it marks and all that takes part in it."""
        step, events = self.slide.step, self.slide.events
        places = [it for mark in step.marks for it in places_of(mark)]
        for event in events:
            places += [event.piece, event.target, *event.path]
        points = [at for place in step.focus or places for at in self._whereabouts(place)]
        for ring in (it for it in step.marks if isinstance(it, Ring)):
            for x, y in self._whereabouts(ring.at):
                points += [(x - ring.radius, y - ring.radius), (x + ring.radius, y + ring.radius)]
        return points or self.scene.of_interest(self.after)

    def draw(self, pen: Pen) -> None:
        view = self.stage.view
        pen.taken += [self._covered_by(pen, it) for it in (*view.pieces, *view.terrain)]
        if not self.stage.busy:
            self._draw_trails(pen)
            self._draw_refused(pen)
        for mark in self.slide.step.marks:
            if points := self._points_of(mark):
                self._draw_mark(pen, mark, points)
        self._draw_names(pen)

    def _draw_names(self, pen: Pen) -> None:
        """Say who is who, for each piece that the words on the screen name."""
        step = self.slide.step
        told = (it.text for it in self.slide.events if it.roll is not None or not step.caption)
        words = " ".join((step.caption, str(self.slide.refusal or ""), *islice(told, MOST_TOLD)))
        for piece in self.stage.view.pieces.values():
            at = self.stage.position(piece.id)
            if at and piece.name in words and pen.camera.shows(at):
                self._label(pen, at, self._size(piece.id), piece.name, style=NAME)

    def _draw_mark(self, pen: Pen, mark: Mark, points: list[Point]) -> None:
        match mark:
            case Ring(at, radius, words):
                radius += self._base(at)
                pen.ring(points[0], radius, UNDER, 7)
                pen.ring(points[0], radius, MEASURE, 3, theme.faded(theme.WALK, 0.13))
                self._label(pen, points[0], radius, words or f"{mark.radius:g}″")
            case Line():
                self._draw_line(pen, mark, Vector2(points[0]), Vector2(points[1]))
            case Box(_, words):
                (left, top), (right, bottom) = points
                outline = [[(left, top), (right, top), (right, bottom), (left, bottom)]]
                pen.shape(outline, theme.faded(theme.WALK, 0.16), UNDER, 7)
                pen.shape(outline, "", MEASURE, 3)
                self._label(pen, ((left + right) / 2, (top + bottom) / 2), 0, words)
            case Label(at, words) if not self.stage.busy:
                self._label(pen, points[0], self._size(at), words, theme.INK, theme.TEXT)

    def _draw_line(self, pen: Pen, line: Line, start: Vector2, end: Vector2) -> None:
        """It runs from base edge to base edge, as the games measure."""
        if start == end:
            return
        along = (end - start).normalize()
        start += along * self._base(line.ends[0])
        end -= along * self._base(line.ends[1])
        tick = along.rotate(90) * 8 * pen.canvas.scale / pen.camera.zoom
        strokes = (start, end), (start - tick, start + tick), (end - tick, end + tick)
        for (colour, width), (a, b) in product(((UNDER, 5), (MEASURE, 3)), strokes):
            pen.line([(a.x, a.y), (b.x, b.y)], colour, width)
        length = self.scene.measure(self.stage.view, (start.x, start.y), (end.x, end.y))
        middle = (start + end) / 2
        words = (line.text or "{}").replace("{}", length or f"{start.distance_to(end):.1f}″")
        self._label(pen, (middle.x, middle.y), 0, words, upright=abs(along.y) > 0.8)

    def _draw_trails(self, pen: Pen) -> None:
        for event in self.slide.events:
            if len(set(event.path)) > 1 and event.known_to(self.slide.step.viewer):
                path = [self.scene.on_board(point) for point in event.path]
                path = _short_of_the_end(path, self._size(event.piece))
                pen.arrow(path, self.scene.team(event.seat).colour, 5)

    def _draw_refused(self, pen: Pen) -> None:
        """The path of the action that was tried, or a line through all it names, crossed out."""
        tried = plain(self.slide.tried) or {}
        places = [it for it in _places_in(tried.get("path") or tried) if self._now(it)]
        if not (path := [at for place in places if (at := self._now(place))]):
            return
        size = self._size(places[-1])
        if math.dist(path[0], path[-1]) > 3.5 * size:
            path = _short_of_the_end(path, 1.5 * size)
        else:
            path = [(path[-1][0] - 0.8 * size, path[-1][1] + 0.8 * size)]
        pen.line(path, "#E5372B", 4, dash=8)
        cross = FRect(pen.camera.to_layout(path[-1]), (0, 0)).inflate(30, 30)
        pen.canvas.box(cross, "#B3261E", theme.WHITE, 15)
        pen.canvas.icon("cross", cross.center, 14, theme.WHITE)
        pen.taken.append(cross)

    def _label(
        self,
        pen: Pen,
        at: Point,
        clear_by: float,
        words: str,
        ink: Colour = theme.TEXT,
        fill: Colour = "#141820F0",
        upright: bool = False,
        style: theme.Style = LABEL,
    ) -> None:
        """A label beside a point, on the side where it hides least."""
        if not words:
            return
        area = FRect(
            0, 0, round(text.width(words, style) + 1.3 * style.size), round(1.75 * style.size)
        )
        area.center = pen.camera.to_layout(at)
        gap = clear_by * pen.camera.zoom / pen.canvas.scale + 7
        across, down = gap + area.width / 2, gap + area.height / 2
        sides = [(0, -down), (0, down), (across, 0), (-across, 0)]
        within = FRect([side / pen.canvas.scale for side in pen.camera.clear])
        choices = (area.move(by).clamp(within) for by in (sides[2:] if upright else sides))
        area = min(choices, key=lambda it: sum(math.prod(it.clip(o).size) for o in pen.taken))
        pen.taken.append(area)
        pen.canvas.box(area, fill, theme.faded(ink, 0.6), area.height / 2)
        pen.canvas.text(words, area.center, style, ink, CENTRE)

    def _covered_by(self, pen: Pen, thing: str) -> FRect:
        if not self._size(thing) or (at := self._now(thing)) is None:
            return FRect(0, 0, 0, 0)
        size = 2 * self._size(thing) * pen.camera.zoom / pen.canvas.scale
        return FRect(pen.camera.to_layout(at), (0, 0)).inflate(size, size)

    def _points_of(self, mark: Mark) -> list[Point]:
        points = [at for place in places_of(mark) if (at := self._now(place))]
        return points if len(points) == len(places_of(mark)) else []

    def _now(self, place: Place) -> Point | None:
        if not isinstance(place, str):
            return self.scene.on_board(place)
        if place in self.stage.view.pieces and (at := self.stage.position(place)):
            return at
        return self.scene.locate(self.stage.view, place) or self.scene.locate(self.before, place)

    def _whereabouts(self, place: Place) -> Iterator[Point]:
        if isinstance(place, str):
            yield from filter(
                None, (self.scene.locate(it, place) for it in (self.before, self.after))
            )
        else:
            yield self.scene.on_board(place)

    def _size(self, place: Place) -> float:
        """The radius that a piece or a marker takes up on the screen, with its badges."""
        view = self.stage.view
        if not isinstance(place, str):
            return 0
        if place in view.pieces:
            return 1.15 * self.scene.radius(view.pieces[place])
        width = max(view.terrain[place].size) if place in view.terrain else 0
        return width / 2 if width <= LARGEST_MARKER else 0

    def _base(self, place: Place) -> float:
        """The radius from which the rules measure. A ship has none."""
        piece = self.stage.view.pieces.get(place) if isinstance(place, str) else None
        return getattr(piece, "radius", 0)


def _places_in(data: object) -> Iterator[Place]:
    """Each word or point in an action, in order."""
    match data:
        case str():
            yield data
        case [int() | float() as x, int() | float() as y]:
            yield x, y
        case dict() | list():
            for item in data.values() if isinstance(data, dict) else data:
                yield from _places_in(item)


def _short_of_the_end(path: list[Point], by: float) -> list[Point]:
    """So that an arrow's head does not hide the piece that it leads to."""
    *earlier, end = path
    while len(earlier) > 1 and math.dist(earlier[-1], end) < by:
        earlier.pop()
    tip = Vector2(end).move_towards(earlier[-1], by)
    return [*earlier, (tip.x, tip.y)]
