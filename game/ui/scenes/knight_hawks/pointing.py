"""Plotting a move by pointing at its end."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from game.board.hexes import Facing, Hex, ahead, distance, hexsides_between
from game.engine.errors import Refusal
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import Course, held_course
from game.rules.knight_hawks.reach import courses_to, reachable
from game.rules.knight_hawks.ships import Ship
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.geometry import centre, heading
from game.ui.scenes.knight_hawks.helm import Helm
from game.ui.scenes.knight_hawks.overlays import PATH, Endings, draw_hex


class ByPointing(Helm):
    """One click says where the move ends, and a second which way the ship faces there."""

    def __init__(
        self,
        battle: Battle,
        ship: Ship,
        refuse: Callable[[Refusal], object],
        prized: Callable[[Course], object],
    ) -> None:
        super().__init__(battle, ship, refuse)
        self.prized = prized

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

    def preview(self, at: Hex) -> Course | None:
        if self.course is not None and at == self.course.at:
            return self.course
        if (facing := self._arrows().get(at)) is not None:
            return self._facing(facing)
        return self._best(courses_to(self.battle, self.ship, at))

    def click(self, at: Hex) -> bool:
        before, course = self.course, self.preview(at)
        if course is None:
            self.refuse(self.out_of_reach())
            return False
        self.course = course
        return before is not None and before.at == course.at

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

    def targets(self) -> Sequence[Hex]:
        if self.course is not None:
            return [self.course.at, *self._arrows()]
        straight = (min(it, key=lambda it: it.mr_used).at for it in self.by_speed.values())
        return list(
            dict.fromkeys([*self.prizes, held_course(self.battle, self.ship).at, *straight])
        )

    def draw_under(self, pen: Pen) -> None:
        self.endings.draw(pen, theme.WALK, ticks=self.course is None)
        for at in self.prizes:
            draw_hex(pen, at, theme.GOOD, 0.3)

    def draw_over(self, pen: Pen, shown: Course) -> None:
        for at, facing in self._arrows().items():
            now = (shown.facing, ahead(shown.at, facing)) == (facing, at)
            pen.ring(centre(at), 0.38, theme.GOLD if now else PATH, 1.5, "#10141CE6")
            ink = theme.GOLD if now else theme.WHITE
            pen.sprite(sprites.arrowhead(ink, pen.px(0.5), round(heading(facing))), centre(at))

    def outskirts(self) -> Sequence[Hex]:
        courses = (it for each in self.by_speed.values() for it in each)
        return [*{it.at for it in courses if it.turns <= 1}, *self.prizes]

    def _arrows(self) -> dict[Hex, Facing]:
        if self.course is None:
            return {}
        at = self.course.at
        return {ahead(at, it): it for it in sorted(self.endings.facings[at])}

    def _facing(self, facing: Facing) -> Course | None:
        """The course to the chosen hex with this facing, at the chosen speed if it can be."""
        assert self.course is not None
        speed = self.course.speed
        courses = [
            it for it in courses_to(self.battle, self.ship, self.course.at) if it.facing == facing
        ]
        if facing == self.course.facing:
            return self.course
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
