"""Plotting a move by pointing at its end."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property, partial
from typing import Protocol

from game.board.hexes import Facing, Hex, distance, hexsides_between
from game.engine.errors import Refusal
from game.engine.records import Point
from game.rules.knight_hawks.actions import AHEAD
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import Course, chart, held_course
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.sweep import Sweep
from game.ui.board.pen import Pen
from game.ui.kit import svg, theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.camera import SpaceCamera
from game.ui.scenes.knight_hawks.geometry import bearing, centre, heading, hex_at, toward
from game.ui.scenes.knight_hawks.helm import Helm
from game.ui.scenes.knight_hawks.overlays import Endings, draw_hex

_ARROW_GAP = 42
"""The least distance, in layout units, from a ghost ship to the arrows round it."""
_AROUND = 7
"""How many hexes round the held course's end are kept in view."""


class Rewards(Protocol):
    """What the scenario makes of a course."""

    def prize(self, course: Course) -> str: ...

    def promise(self, course: Course) -> str: ...

    def prize_hexes(self, ship: Ship, lit: Collection[Hex]) -> Iterable[Hex]: ...

    def roundabout_prizes(self, ship: Ship) -> Iterable[Course]: ...


class ByPointing(Helm):
    """One click says where the move ends, and a second which way the ship faces there."""

    def __init__(
        self,
        battle: Battle,
        ship: Ship,
        refuse: Callable[[Refusal], object],
        rewards: Rewards,
        camera: SpaceCamera,
    ) -> None:
        super().__init__(battle, ship, refuse)
        self.rewards, self.camera = rewards, camera
        self.sweep = Sweep(battle, ship)
        self._courses_to = cache(self.sweep.courses_to)
        self._paced: tuple[Course, Course] | None = None
        """The course that the last change of speed gave, and the one that was pointed out."""

    @cached_property
    def endings(self) -> Endings:
        return Endings(self.sweep.facings())

    @cached_property
    def prizes(self) -> dict[Hex, Course]:
        hexes = self.rewards.prize_hexes(self.ship, self.endings.facings)
        best = (self._best(self._courses_to(it)) for it in hexes)
        plain = {it.at: it for it in best if it and self.rewards.prize(it)}
        if plain:
            return plain
        others = sorted(self.rewards.roundabout_prizes(self.ship), key=_plainness, reverse=True)
        return {it.at: it for it in others}

    def prompt(self) -> str:
        if self.course is None:
            return f"Click a lit hex where {self.ship.id} should end its move."
        if prize := self.rewards.prize(self.course):
            return f"{self.ship.id} {prize[0].lower()}{prize[1:]}: click again to confirm."
        return f"Click an arrow to face {self.ship.id} that way, or confirm the course."

    def preview(self, point: Point) -> Course | None:
        if self.course is None or not self.claims(point):
            at = hex_at(point)
            courses = sorted(self._courses_to(at), key=_plainness)
            return self._best([*courses, *filter(None, [self.prizes.get(at)])])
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
        if not complete:
            self.camera.uncover(self.handles())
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
            Command(label, partial(self._fly_at, new), key, enabled=new in self.sweep.speeds)
            for label, new, key in (("Faster", speed + 1, "W"), ("Slower", speed - 1, "S"))
        ]

    def targets(self) -> Sequence[Point]:
        if self.course is not None:
            return self.handles()
        held = held_course(self.battle, self.ship)
        paces = (chart(self.ship, held.legs[:it].ljust(it, AHEAD)).at for it in self.sweep.speeds)
        hexes = (*self.prizes, held.at, *(it for it in paces if it in self.endings.facings))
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
            arrow = pen.sized(sprites.arrowhead, pen.px(gap * 0.56), ink, round(heading(facing)))
            pen.sprite(arrow, at)

    def outskirts(self) -> Sequence[Hex]:
        held = held_course(self.battle, self.ship).at
        return [*(it for it in self.endings.facings if distance(it, held) <= _AROUND), *self.prizes]

    @property
    def _gap(self) -> float:
        return max(1, _ARROW_GAP / self.camera.hex_width)

    def _arrows(self) -> dict[Point, Facing]:
        """None for a starred course, which any other facing would spoil."""
        if self.course is None or self.rewards.prize(self.course):
            return {}
        middle, facings = centre(self.course.at), sorted(self.endings.facings[self.course.at])
        return {toward(middle, heading(it), self._gap): it for it in facings}

    def _facing(self, facing: Facing) -> Course | None:
        """The course to the chosen hex with this facing, at the chosen speed if it can be."""
        assert self.course is not None
        if facing == self.course.facing:
            return self.course
        speed, there = self.course.speed, self._courses_to(self.course.at)
        courses = [it for it in there if it.facing == facing]
        return self._best(sorted(courses, key=lambda it: abs(it.speed - speed)))

    def _best(self, courses: Sequence[Course]) -> Course | None:
        prize, promise = self.rewards.prize, self.rewards.promise
        return min(courses, key=lambda it: (not prize(it), not promise(it)), default=None)

    def _fly_at(self, speed: int) -> None:
        """The course at another speed that is most like the one pointed out. So the ghost comes
        back to its hex after a speed that cannot end there."""
        now = self._paced[1] if self._paced and self._paced[0] is self.course else self.course
        assert now is not None
        unlike = {
            (at, it): (hexsides_between(it, now.facing), distance(at, now.at))
            for at, facings in self.sweep.facings(speed).items()
            for it in facings
        }
        least = min(unlike.values())
        alike = (
            it
            for (at, facing), gap in unlike.items()
            if gap == least
            for it in self._courses_to(at)
            if (it.facing, it.speed) == (facing, speed)
        )
        self.course = min(alike, key=lambda it: it.mr_used)
        self._paced = self.course, now


def _plainness(course: Course) -> tuple[int, ...]:
    """The safest and straightest first. A mere sidestep keeps the ship's heading."""
    ship = course.ship
    off_the_bow = bearing(centre(ship.hex), centre(course.at)) - heading(ship.facing)
    sidestep = math.cos(math.radians(off_the_bow)) > math.cos(math.radians(29))
    return course.stress, sidestep and course.facing != ship.facing, course.turns, course.speed
