"""Plotting with the freighter in mind: grapples, the way out, and where it may go next."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from typing import cast

from msgspec.structs import replace

from game.ai.goals.freighter.forecast import Fix, can_match, end_of, flat_out
from game.board.hexes import FACING_NAMES, Facing, Hex, distance
from game.engine.actions import Action
from game.engine.records import PieceId, Point
from game.engine.wording import counted
from game.rules.knight_hawks.actions import LEFT, RIGHT
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import Course, held_course
from game.rules.knight_hawks.movement import has_yet_to_veer
from game.rules.knight_hawks.ships import NAVIGATION, Ship
from game.rules.knight_hawks.sweep import Sweep
from game.scenarios.freighter.convoy import FLY_ON, GRAPPLE, Convoy, LetGo
from game.scenarios.freighter.grapple import grapples, may_grapple
from game.scenarios.freighter.victory import can_escape, escapes, ways_out
from game.ui.board.pen import Lines, Pen
from game.ui.kit import svg, theme
from game.ui.kit.commands import Command
from game.ui.scenes.freighter.caution import SparingTheSpy
from game.ui.scenes.knight_hawks.geometry import centre, outline
from game.ui.scenes.knight_hawks.overlays import Endings
from game.ui.scenes.knight_hawks.plotting import Plotting
from game.ui.scenes.knight_hawks.pointing import ByPointing

NEXT_MOVE = "Freighter's next move"
_APPROACHES_BY_KEY = 3
_NEXT = "#F5DE55"


class Matching(SparingTheSpy, Plotting):
    approaches: Sequence[Hex] = ()
    """The hexes from which the ship in hand could grapple next turn."""
    _approach: Lines = ()

    @property
    def convoy(self) -> Convoy:
        return cast("Convoy", self.battle)

    @cached_property
    def next_positions(self) -> Endings:
        facings: dict[Hex, set[Facing]] = {}
        for convoy in self._as_it_may_veer:
            for at, ways in Sweep(convoy, convoy.freighter).facings().items():
                facings.setdefault(at, set()).update(ways)
        return Endings(facings)

    @cached_property
    def _as_it_may_veer(self) -> list[Convoy]:
        """The battle after each result of a roll that the freighter's navigation has to make."""
        convoy = self.convoy
        if not has_yet_to_veer(convoy, convoy.freighter):
            return [convoy]
        outcomes = [convoy.imagined(), convoy.imagined()]
        for after, way in zip(outcomes, (LEFT, RIGHT), strict=True):
            after.note(veers=convoy.facts.veers | {convoy.freighter.id: way})
        return outcomes

    @cached_property
    def run(self) -> Fix:
        """Where the freighter's next move ends, if it runs for its edge as fast as is safe."""
        return flat_out(self.convoy)[0]

    def ready(self) -> Sequence[PieceId]:
        """The freighter comes first of all."""
        return sorted(super().ready(), key=lambda it: it != self.desk.view.facts.freighter)

    def prize(self, course: Course) -> str:
        if grapples(self.convoy, course):
            return "Grapples the freighter"
        return "Gets away, and wins" if escapes(self.convoy, course) else ""

    def wins(self, course: Course) -> bool:
        return escapes(self.convoy, course)

    def promise(self, course: Course) -> str:
        if self._hunts(course.ship) and can_match(course.ship, end_of(course), self.run):
            freighter = self.convoy.freighter
            runs = "runs flat out" if self.run.speed > freighter.speed else "keeps its speed"
            return f"Can grapple next turn, if {freighter.id} {runs}"
        return ""

    def select(self, pieces: Sequence[PieceId]) -> None:
        super().select(pieces)
        self.approaches = self._approaches()
        self._approach = outline(self.approaches) if self.approaches else ()

    def targets(self) -> Sequence[Point]:
        choosing = self.helm is not None and self.helm.course is None
        nearest = self.approaches[:_APPROACHES_BY_KEY] if choosing else ()
        return list(dict.fromkeys([*map(centre, nearest), *super().targets()]))

    def battle_after(self, course: Course) -> Battle:
        after, docked = self.battle.imagined(), self.convoy.facts.docked
        if grapples(self.convoy, course):
            after.note(docked=(*docked, course.ship.id))
        if docked and (tow := self._tow(course)):
            for ship in (tow.ship.id, *docked):
                masked = after.pieces[ship].masked and tow.steady
                after.change(ship, at=tow.at, facing=tow.facing, speed=tow.speed, masked=masked)
        return after

    def _tow(self, course: Course) -> Course | None:
        """The move on which the freighter has still to carry its riders before any shot."""
        freighter = self.convoy.freighter
        if course.ship.id == freighter.id:
            return course
        return held_course(self.battle, freighter) if freighter.id in self.ready() else None

    def proviso(self, course: Course) -> str:
        tow = self._tow(course) if self.convoy.boarders else None
        return f"If {tow.ship.id} holds its course" if tow and tow is not course else ""

    @cached_property
    def _is_last_go(self) -> bool:
        """Whether the other side can take the freighter out before this one moves again."""
        return self.seat != self.convoy.holder and any(map(can_escape, self._as_it_may_veer))

    def _hunts(self, ship: Ship) -> bool:
        """Whether it is worth lining up for a grapple next turn."""
        erratic = any(NAVIGATION in it.faults for it in (ship, self.convoy.freighter))
        unfit = ship.profile.fighter or erratic
        return ship.seat != self.convoy.holder and not (unfit or self._is_last_go)

    def _approaches(self) -> Sequence[Hex]:
        """The nearest to its held course come first."""
        helm = self.helm
        if not isinstance(helm, ByPointing) or helm.prizes or not self._hunts(helm.ship):
            return ()
        ship, run = helm.ship, self.run
        if distance(ship.hex, run.at) > helm.limits.fastest + run.speed:
            return ()
        held = held_course(self.battle, ship).at
        hexes = {
            at
            for speed in helm.sweep.speeds
            if abs(speed - run.speed) <= ship.adf
            for at, facings in helm.sweep.facings(speed).items()
            if any(can_match(ship, Fix(at, it, speed), run) for it in facings)
        }
        return sorted(hexes, key=lambda it: (distance(it, held), it))

    def prize_hexes(self, ship: Ship, lit: Collection[Hex]) -> Iterable[Hex]:
        freighter = self.convoy.freighter
        if ship.id == freighter.id:
            return (it for it in lit if self.convoy.hexes_to_go(self.seat, it) <= 0)
        return [freighter.hex] if may_grapple(self.convoy, ship) else []

    def roundabout_prizes(self, ship: Ship) -> Iterable[Course]:
        return ways_out(self.convoy) if ship.id == self.convoy.facts.freighter else ()

    def commands(self) -> list[Command]:
        course = self.helm.course if self.helm else None
        if course is None or not grapples(self.convoy, course):
            return super().commands()
        *steering, confirm = super().commands()
        return [*steering, replace(confirm, label="Grapple")]

    def side_commands(self) -> list[Command]:
        show = Command(
            NEXT_MOVE,
            self._flip_next_move,
            "F",
            chosen=self.console.is_on(self.seat, NEXT_MOVE),
            hint="Show every hex and facing in which the freighter's next move could end.",
        )
        commands, course = [show, *super().side_commands()], self.helm.course if self.helm else None
        if course is not None and grapples(self.convoy, course):
            hint = "Make this move, but leave the freighter alone."
            commands.append(Command("Stay clear", partial(self.confirm, FLY_ON), "G", hint=hint))
        return commands

    def special_orders(self) -> list[Command]:
        """None of them can follow the last move."""
        late = " Do it before the last ship moves, as that ends the phase." * bool(self.ready())
        return [replace(it, hint=it.hint + late) for it in super().special_orders()]

    def confirm(self, if_matched: Action = GRAPPLE) -> None:
        """Whoever picks the starred course has said that he grapples, and is not asked again."""
        course = self.helm.course if self.helm else None
        if course is not None and grapples(self.convoy, course):
            self.console.foregone = if_matched
        super().confirm()

    def prompt(self) -> str:
        """A rider cannot let go once the last free ship has moved, as that ends the phase."""
        orders = (it.action for it in self.decision.options)
        riders = " and ".join(it.ship for it in orders if isinstance(it, LetGo))
        if self.helm is None or not (riders and self.is_last()):
            return self._advice()
        return f"{self.helm.prompt()} It is the last move: {riders} can let go only now."

    def _advice(self) -> str:
        helm = self.helm
        if helm is None or helm.course is not None:
            return super().prompt()
        if helm.ship.id != self.convoy.freighter.id:
            if helm.prizes:
                return f"{helm.ship.id} can grapple: click the freighter. Or click any lit hex."
            if helm.ship.id in self.convoy.facts.shaken_off:
                return f"{helm.prompt()} Having been shaken off, it cannot grapple this turn."
            if self._is_last_go:
                return f"{helm.prompt()} The freighter can get away with its next move."
            if self.approaches:
                return f"{helm.prompt()} One with a chain link lines it up to grapple next turn."
            if self.desk.view.turn == 1 and may_grapple(self.convoy, helm.ship):
                gap = counted(distance(helm.ship.hex, self.convoy.freighter.hex), "hex")
                aim = f"The freighter is {gap} off: to board it, match its hex, speed and facing."
                return f"{helm.prompt()} {aim}"
            return super().prompt()
        if helm.prizes:
            return f"{helm.prompt()} The starred hexes past the edge win the battle."
        if self.convoy.hexes_off_map(helm.ship.hex):
            return f"{helm.prompt()} It must come back onto the map before it can get away."
        left = self.convoy.hexes_to_go(self.seat, helm.ship.hex)
        way = f"{counted(left, 'hex')} to the {FACING_NAMES[self.convoy.heading(self.seat)]}"
        return super().prompt() + f" Its way out is {way}." * (left > 0)

    def _flip_next_move(self) -> None:
        self.console.flip(self.seat, NEXT_MOVE)
        if self.console.is_on(self.seat, NEXT_MOVE):
            ahead = held_course(self.battle, self.convoy.freighter).at
            own = [self.helm.ship.hex] if self.helm else []
            self.camera.take_in([centre(it) for it in (ahead, self.convoy.freighter.hex, *own)], 3)

    def draw_plan(self, pen: Pen) -> None:
        if self.console.is_on(self.seat, NEXT_MOVE):
            self.next_positions.draw(pen, _NEXT)
        if self.helm is not None and self.helm.course is None:
            pen.glass(self._approach, theme.GOOD, 0.22)
            link = partial(svg.emblem, "link", pen.px(0.42), theme.GOOD)
            pen.sprites(link, map(centre, self.approaches))
        super().draw_plan(pen)

    def draw_marks(self, pen: Pen) -> None:
        super().draw_marks(pen)
        course, freighter = self.shown, self.convoy.freighter
        if self.console.is_on(self.seat, NEXT_MOVE):
            middle = centre(held_course(self.battle, freighter).at)
            self.note(pen, middle, f"{freighter.id} can end in this outline", _NEXT, "eye")
        alongside = course and course.at == freighter.at and may_grapple(self.convoy, course.ship)
        if course and alongside and not grapples(self.convoy, course):
            match = f"speed {freighter.speed}, facing {FACING_NAMES[freighter.facing]}"
            self.note(pen, centre(course.at), f"To grapple: {match}", theme.GOLD, "link")
