"""The two ways to plot one ship's move: by pointing at its end, or hex by hex."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from game.board.hexes import FACINGS, Facing, Hex, ahead, distance, hexsides_between
from game.engine.errors import Refusal
from game.rules.knight_hawks.actions import AHEAD, LEFT, RIGHT, Plot
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import TURNS, Course, counted, held_course, helm
from game.rules.knight_hawks.reach import Draft, courses_to, draft, reachable
from game.rules.knight_hawks.ships import Ship
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.geometry import centre, heading
from game.ui.scenes.knight_hawks.overlays import PATH, Endings, draw_hex


class Helm:
    """`course` is the plot so far, if one has been begun."""

    def __init__(self, battle: Battle, ship: Ship, refuse: Callable[[Refusal], object]) -> None:
        self.battle, self.ship, self.refuse = battle, ship, refuse
        self.limits = helm(battle, ship)
        self.course: Course | None = None

    @property
    def plot(self) -> Plot:
        return self.course.plot if self.course else Plot(self.ship.id, "")

    @cached_property
    def prizes(self) -> dict[Hex, Course]:
        """The endings that the scenario rewards, where they are known beforehand."""
        return {}

    def outskirts(self) -> Sequence[Hex]:
        """The hexes that should be in view while the move is plotted."""
        return self.targets()

    def prompt(self) -> str:
        raise NotImplementedError

    def preview(self, at: Hex) -> Course | None:
        """The course that a click in this hex would give."""
        raise NotImplementedError

    def click(self, at: Hex) -> bool:
        """True if the click completes the plot."""
        raise NotImplementedError

    def turn(self, way: int) -> None:
        """Turn the end of the plot a hexside: 1 is left, -1 right."""
        raise NotImplementedError

    def targets(self) -> Sequence[Hex]:
        raise NotImplementedError

    def draw_under(self, pen: Pen) -> None:
        raise NotImplementedError

    def draw_over(self, pen: Pen, shown: Course) -> None:
        """Draw above the ghost ship."""

    def commands(self) -> list[Command]:
        return [
            Command("Left", partial(self.turn, 1), "A", hint="Turn the ship where it ends"),
            Command("Right", partial(self.turn, -1), "D", hint="Turn the ship where it ends"),
        ]

    def out_of_reach(self) -> Refusal:
        slowest, fastest, mr, must_turn = self.limits
        span = f"{slowest} to {fastest} hexes" if slowest < fastest else counted(fastest, "hex")
        turns = f"must begin with {counted(mr, 'turn')}" if must_turn else f"may turn {mr} times"
        if not must_turn and mr < 2:
            turns = "may turn once" if mr else "cannot turn"
        reason = f"{self.ship.id} cannot get there: it must fly {span}, and {turns}."
        return Refusal("hawks.speed", reason)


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


class HexByHex(Helm):
    """Each click flies on in a straight line, after a turn if the hex lies off the bow."""

    @property
    def draft(self) -> Draft:
        return self._draft(self.plot)

    def prompt(self) -> str:
        if short := self.draft.hexes_short:
            return f"{self.ship.id} must fly {counted(short, 'more hex')}: click a lit one."
        return f"Confirm the course for {self.ship.id}, or adjust it."

    def preview(self, at: Hex) -> Course | None:
        return self._onward().get(at)

    def click(self, at: Hex) -> bool:
        if self.course is not None and at == self.course.at:
            return True
        if course := self.preview(at):
            self.course = course
        else:
            self.refuse(self.out_of_reach())
        return False

    def turn(self, way: int) -> None:
        now = self.draft.course
        facings = ((now.facing + way * n) % 6 for n in (1, 2))
        if course := next(filter(None, (self._turned(now, it) for it in facings)), None):
            self.course = course
            return
        reason = f"{self.ship.id} cannot turn any further that way in this hex."
        self.refuse(Refusal("hawks.turning", reason))

    def commands(self) -> list[Command]:
        now = self.draft
        return [
            *super().commands(),
            Command("Ahead", self._ahead, "W", enabled=bool(now.next_legs)),
            Command("Back", self._back, "S", enabled=bool(now.course.legs)),
        ]

    def targets(self) -> Sequence[Hex]:
        return list(self._onward())

    def draw_under(self, pen: Pen) -> None:
        if onward := self._onward():
            Endings(onward.values()).draw(pen, theme.WALK)

    def _draft(self, plot: Plot) -> Draft:
        return draft(self.battle, plot)

    def _ahead(self) -> None:
        self.course = self._one_more(self.draft.course)

    def _back(self) -> None:
        now = self.draft.course
        self.course = self._draft(Plot(self.ship.id, now.legs[:-1], now.pivot)).course

    def _one_more(self, course: Course) -> Course | None:
        letter = self._draft(course.plot).next_legs[:1]
        longer = Plot(self.ship.id, course.legs + letter, course.pivot)
        return self._draft(longer).course if letter else None

    def _turned(self, course: Course, facing: Facing) -> Course | None:
        """The course with another facing in its last hex, if the ship can take it."""
        if not course.legs:
            pivoted = self._draft(
                Plot(self.ship.id, "", None if facing == self.ship.facing else facing)
            )
            return pivoted.course if pivoted.next_legs or not pivoted.refusal else None
        before = self._draft(Plot(self.ship.id, course.legs[:-1], course.pivot))
        for letter in (it for it in (AHEAD, LEFT, RIGHT) if it in before.next_legs):
            if (before.course.facing + TURNS[letter]) % 6 == facing:
                return self._draft(
                    Plot(self.ship.id, course.legs[:-1] + letter, course.pivot)
                ).course
        return None

    def _onward(self) -> dict[Hex, Course]:
        """The course to each hex that can be reached with no further choice of turn."""
        onward = {}
        for facing in FACINGS:
            course = self._turned(self.draft.course, facing)
            while course and (course := self._one_more(course)):
                onward[course.at] = course
                if course.legs[-1] != AHEAD:
                    break
        return onward
