"""Plotting a move hex by hex."""

from collections.abc import Callable, Sequence

from game.board.hexes import FACINGS, Facing, Hex
from game.engine.errors import Refusal
from game.engine.records import Point
from game.engine.wording import counted
from game.rules.knight_hawks.actions import AHEAD, LEFT, RIGHT, Plot
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import TURNS, Course
from game.rules.knight_hawks.reach import Draft, draft
from game.rules.knight_hawks.ships import Ship
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks.geometry import centre, hex_at
from game.ui.scenes.knight_hawks.helm import Helm
from game.ui.scenes.knight_hawks.overlays import Endings


class HexByHex(Helm):
    """Each click flies on in a straight line, after a turn if the hex lies off the bow."""

    def __init__(self, battle: Battle, ship: Ship, refuse: Callable[[Refusal], object]) -> None:
        super().__init__(battle, ship, refuse)
        self._known: dict[Plot, tuple[dict[Hex, Course], Endings]] = {}

    @property
    def draft(self) -> Draft:
        return self._draft(self.plot)

    def prompt(self) -> str:
        if short := self.draft.hexes_short:
            return (
                f"Click a lit hex: {self.ship.id} must fly at least {counted(short, 'hex')} more."
            )
        return f"Confirm the course for {self.ship.id}, or adjust it."

    def preview(self, point: Point) -> Course | None:
        return self._onward().get(hex_at(point))

    def claims(self, point: Point) -> bool:
        return self.course is not None and hex_at(point) in (self.course.at, *self._onward())

    def click(self, point: Point) -> bool:
        if self.course is not None and hex_at(point) == self.course.at:
            return True
        if course := self.preview(point):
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
        if not now.legs and self.ship.speed:
            reason = f"{self.ship.id} must fly into the hex ahead before it turns."
        self.refuse(Refusal("hawks.turning", reason))

    def commands(self) -> list[Command]:
        now = self.draft
        return [
            *super().commands(),
            Command("Ahead", self._ahead, "W", enabled=bool(now.next_legs)),
            Command("Back", self._back, "S", enabled=bool(now.course.legs)),
        ]

    def targets(self) -> Sequence[Point]:
        return [centre(it) for it in self._onward()]

    def outskirts(self) -> Sequence[Hex]:
        return list(self._onward())

    def draw_under(self, pen: Pen) -> None:
        if self._onward():
            self._known[self.plot][1].draw(pen, theme.WALK)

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
        if self.plot in self._known:
            return self._known[self.plot][0]
        onward = {}
        for facing in FACINGS:
            course = self._turned(self.draft.course, facing)
            while course and (course := self._one_more(course)):
                onward[course.at] = course
                if course.legs[-1] != AHEAD:
                    break
        self._known[self.plot] = onward, Endings({at: [it.facing] for at, it in onward.items()})
        return onward
