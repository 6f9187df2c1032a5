"""Plotting a move by pointing at its end."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from game.board.hexes import Facing, Hex, distance, hexsides_between
from game.engine.errors import Refusal
from game.engine.records import Point
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import Course, held_course
from game.rules.knight_hawks.reach import courses_to, reachable
from game.rules.knight_hawks.ships import Ship
from game.ui.board.pen import Pen
from game.ui.kit import svg, theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.camera import SpaceCamera
from game.ui.scenes.knight_hawks.geometry import centre, heading, hex_at, toward
from game.ui.scenes.knight_hawks.helm import Helm
from game.ui.scenes.knight_hawks.overlays import Endings, draw_hex

_ARROW_GAP = 42
"""The least distance, in layout units, from a ghost ship to the arrows round it."""
_AROUND = 7
"""How many hexes round the held course's end are kept in view."""


class ByPointing(Helm):
    """One click says where the move ends, and a second which way the ship faces there."""

    def __init__(
        self,
        battle: Battle,
        ship: Ship,
        refuse: Callable[[Refusal], object],
        prized: Callable[[Course], object],
        camera: SpaceCamera,
    ) -> None:
        super().__init__(battle, ship, refuse)
        self.prized, self.camera = prized, camera

    @cached_property
    def by_speed(self) -> dict[int, list[Course]]:
        courses = defaultdict(list)
        for course in reachable(self.battle, self.ship):
            courses[course.speed].append(course)
        return dict(courses)

    @cached_property
    def endings(self) -> Endings:
        return Endings(it for courses in self.by_speed.values() for it in courses)

    @cached_property
    def prizes(self) -> dict[Hex, Course]:
        return {it.at: it for each in self.by_speed.values() for it in each if self.prized(it)}

    def prompt(self) -> str:
        if self.course is None:
            return f"Click a lit hex where {self.ship.id} should end its move."
        return f"Click an arrow to face {self.ship.id} that way, or confirm the course."

    def preview(self, point: Point) -> Course | None:
        if self.course is None or not self.claims(point):
            return self._best(courses_to(self.battle, self.ship, hex_at(point)))
        places = {centre(self.course.at): self.course.facing} | self._arrows()
        return self._facing(places[min(places, key=partial(math.dist, point))])

    def claims(self, point: Point) -> bool:
        return any(math.dist(point, it) < self._gap * 0.55 for it in self.handles())

    def handles(self) -> Sequence[Point]:
        return [centre(self.course.at), *self._arrows()] if self.course else ()

    def click(self, point: Point) -> bool:
        complete, course = self.claims(point), self.preview(point)
        if course is None:
            self.refuse(self.out_of_reach())
            return False
        self.course = course
        return complete

    def turn(self, way: int) -> None:
        if self.course is not None:
            others = (self._facing((self.course.facing + way * n) % 6) for n in range(1, 6))
            self.course = next(filter(None, others), self.course)

    def commands(self) -> list[Command]:
        if self.course is None:
            return []
        speed = self.course.speed
        return super().commands() + [
            Command(label, partial(self._fly_at, new), key, enabled=new in self.by_speed)
            for label, new, key in (("Faster", speed + 1, "W"), ("Slower", speed - 1, "S"))
        ]

    def targets(self) -> Sequence[Point]:
        if self.course is not None:
            return self.handles()
        straight = (min(it, key=lambda it: it.mr_used).at for it in self.by_speed.values())
        hexes = (*self.prizes, held_course(self.battle, self.ship).at, *straight)
        return [centre(it) for it in dict.fromkeys(hexes)]

    def draw_under(self, pen: Pen) -> None:
        self.endings.draw(pen, theme.WALK, ticks=self.course is None)
        for at in self.prizes:
            draw_hex(pen, at, theme.GOOD, 0.3)
            pen.sprite(svg.emblem("star", pen.px(0.45), theme.GOOD), centre(at))

    def draw_over(self, pen: Pen, shown: Course) -> None:
        gap, pinned = self._gap, self.course is not None and shown.at == self.course.at
        for at, facing in self._arrows().items():
            ink = theme.GOLD if pinned and shown.facing == facing else theme.WHITE
            pen.ring(at, gap * 0.36, theme.faded(ink, 0.8), 1.5, "#10141CE6")
            pen.sprite(sprites.arrowhead(ink, pen.px(gap * 0.56), round(heading(facing))), at)

    def outskirts(self) -> Sequence[Hex]:
        held = held_course(self.battle, self.ship).at
        return [*(it for it in self.endings.facings if distance(it, held) <= _AROUND), *self.prizes]

    @property
    def _gap(self) -> float:
        return max(1, _ARROW_GAP / self.camera.hex_width)

    def _arrows(self) -> dict[Point, Facing]:
        if self.course is None:
            return {}
        middle, facings = centre(self.course.at), sorted(self.endings.facings[self.course.at])
        return {toward(middle, heading(it), self._gap): it for it in facings}

    def _facing(self, facing: Facing) -> Course | None:
        """The course to the chosen hex with this facing, at the chosen speed if it can be."""
        assert self.course is not None
        if facing == self.course.facing:
            return self.course
        speed, there = self.course.speed, courses_to(self.battle, self.ship, self.course.at)
        courses = [it for it in there if it.facing == facing]
        return self._best(sorted(courses, key=lambda it: abs(it.speed - speed)))

    def _best(self, courses: Sequence[Course]) -> Course | None:
        return min(courses, key=lambda it: not self.prized(it), default=None)

    def _fly_at(self, speed: int) -> None:
        """The most similar course at another speed."""
        now = self.course
        assert now is not None
        self.course = min(
            self.by_speed[speed],
            key=lambda it: (
                hexsides_between(it.facing, now.facing),
                distance(it.at, now.at),
                it.mr_used,
            ),
        )
