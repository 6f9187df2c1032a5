"""The movement phase: one ship after another is taken up and given its course."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.board.hexes import Hex, ahead, distance
from game.engine.records import PieceId, Point
from game.engine.wording import a_chance, listed
from game.rules.knight_hawks.actions import RaiseScreen
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import Course, held_course, hull_weakness
from game.rules.knight_hawks.movement import is_too_far
from game.rules.knight_hawks.screens import screens_to_raise
from game.rules.knight_hawks.ships import Ship, system_name
from game.rules.knight_hawks.tables import weapon_of
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip, draw_tip, size_of
from game.ui.scenes.knight_hawks import forecast
from game.ui.scenes.knight_hawks.card import screen_hint
from game.ui.scenes.knight_hawks.console import Console, SpaceTool
from game.ui.scenes.knight_hawks.geometry import centre, hex_at
from game.ui.scenes.knight_hawks.helm import Helm
from game.ui.scenes.knight_hawks.labels import keep_off
from game.ui.scenes.knight_hawks.overlays import PATH, Arc, draw_course, draw_ghost
from game.ui.scenes.knight_hawks.pointing import ByPointing
from game.ui.scenes.knight_hawks.tracing import HexByHex
from game.ui.scenes.tool import Aim, Desk

HEX_BY_HEX = "Hex by hex"
_WORTH_SEEING = 18
"""How many hexes from a ship's held course an enemy is still taken into view."""
_IN_COMPANY = 6
"""How many hexes from the ship itself any other is."""


class Plotting(SpaceTool):
    def __init__(self, desk: Desk, console: Console) -> None:
        super().__init__(desk, console)
        self.helm: Helm | None = None
        self.shown: Course | None = None
        self._arc: Arc | None = None
        self._forecast: Tip | None = None
        self._shown_for: tuple[object, ...] = ()
        self.select(desk.selected or self.ready())

    def prize(self, course: Course) -> str:
        """What the scenario offers at the end of this course, in a word or two."""
        return ""

    def wins(self, course: Course) -> bool:
        """Whether it ends the game, before any stress or fire."""
        return False

    def promise(self, course: Course) -> str:
        """What it would put within reach next turn."""
        return ""

    def prize_hexes(self, ship: Ship, lit: Collection[Hex]) -> Iterable[Hex]:
        """The lit hexes in which a prize might be had."""
        return ()

    def roundabout_prizes(self, ship: Ship) -> Iterable[Course]:
        """Courses that earn a prize on the way, where the gentlest to the same end might not."""
        return ()

    def ready(self) -> Sequence[PieceId]:
        """The heaviest first, since the others take their stations from them."""
        ships = self.desk.view.pieces
        return sorted(self.decision.pieces, key=lambda it: -ships[it].profile.hp)

    def select(self, pieces: Sequence[PieceId]) -> None:
        super().select(pieces[:1])
        self.helm, self.framed = None, False
        for ship in (self.battle.pieces[it] for it in self.desk.selected):
            self.helm = (
                HexByHex(self.battle, ship, self.desk.refuse)
                if self.console.is_on(self.seat, HEX_BY_HEX)
                else ByPointing(self.battle, ship, self.desk.refuse, self, self.camera)
            )

    def subject(self) -> Sequence[Point]:
        if self.helm is None:
            return [centre(it.at) for it in self.battle.pieces.values() if it.at]
        ship = self.helm.ship
        held = held_course(self.battle, ship).at
        hexes = [ahead(ship.hex, ship.facing, -2), held, *self.helm.outskirts()]
        afloat = (it.hex for it in self.battle.pieces.values() if it.at)
        hexes += [it for it in afloat if distance(ship.hex, it) <= _IN_COMPANY]
        enemies = (it.hex for it in self.battle.fleet(1 - self.seat))
        nearest = min(enemies, key=partial(distance, held), default=held)
        if distance(held, nearest) <= _WORTH_SEEING:
            hexes.append(nearest)
        return [centre(it) for it in hexes]

    def prompt(self) -> str:
        if self.helm is None:
            return self.decision.prompt
        ship, said = self.helm.ship, self.helm.prompt()
        tracing = isinstance(self.helm, HexByHex)
        if self.helm.limits.must_turn and (tracing or self.helm.course is None):
            why = "It is evading" if ship.evading else "Its navigation is damaged"
            return f"{said} {why}, so it must turn in every hex at first."
        if tracing or self.helm.course is not None:
            return said
        if hull_weakness(ship):
            return f"{said} Its hull is so weak that a turn or a change of speed may break it."
        return f"{said} The hexes it flies become its speed."

    def targets(self) -> Sequence[Point]:
        return self.helm.targets() if self.helm else ()

    def commands(self) -> list[Command]:
        helm = self.helm
        if helm is None:
            return [Command("End movement", self.end, "Enter", True)]
        if helm.course is not None:
            return [*helm.commands(), Command("Confirm", self.confirm, "Enter", True)]
        held = held_course(self.battle, helm.ship)
        hint = f"{helm.ship.id} keeps its speed and heading, as far as it may."
        label = "Hold course, and end" if self.is_last() else "Hold course"
        hold = Command(label, partial(self._hold, held), "Enter", hint=hint)
        commands = [*helm.commands(), hold]
        if not self.is_last():
            hint = self.decision.options[0].hint
            commands.append(Command("All hold", self._hold_all, "X", hint=hint))
        return commands

    def is_last(self) -> bool:
        """The last move ends the phase, and the enemy's answer puts it past undoing."""
        return len(self.decision.pieces) == 1

    def side_commands(self) -> list[Command]:
        by_hand = Command(
            HEX_BY_HEX,
            self._change_helm,
            "H",
            chosen=isinstance(self.helm, HexByHex),
            hint="Trace the path yourself, instead of pointing at its end.",
        )
        return [*([by_hand] if self.helm else []), *self._screens(), *self.special_orders()]

    def cancel(self) -> bool:
        if self.helm is None or self.helm.course is None:
            return False
        self.helm.course = None
        return True

    def turn(self, steps: int) -> bool:
        if self.helm is None or self.helm.course is None:
            return False
        self.helm.turn(1 if steps > 0 else -1)
        return True

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if not adding and (other := self._other_ship(pointer)):
            self.select([other])
        elif self._is_on_the_ship(pointer) and not adding:
            return
        elif self.helm is not None and self.helm.click(self._meant(pointer)):
            self.confirm()

    def draw_under(self, pen: Pen) -> None:
        self._work_out()
        super().draw_under(pen)

    def draw_plan(self, pen: Pen) -> None:
        for ship in (self.battle.pieces[it] for it in self.ready()):
            if self.shown is None or ship.id != self.shown.ship.id:
                path = [centre(it) for it in held_course(self.battle, ship).path]
                pen.line(path, theme.faded(self.colour, 0.5), 1.4, dash=5)
                keep_off(pen, path, 4)
        if self.helm is not None:
            self.helm.draw_under(pen)
        if self._arc is not None and self.helm is not None:
            covered = [*self.helm.handles(), *self.ship_places()]
            self._arc.draw(pen, self.camera, covered, self._arc.chances)
        if self.shown is not None:
            risky = self.shown.stress and not self.wins(self.shown)
            draw_course(pen, self.camera, self.shown, theme.BAD if risky else PATH)
            self._keep_clear(
                pen, [centre(self.shown.at), *(self.helm.handles() if self.helm else ())]
            )
            if self._forecast is not None:
                pen.taken.append(self._forecast_area(pen, self._forecast, self.shown))

    def draw_marks(self, pen: Pen) -> None:
        helm, course = self.helm, self.shown
        if helm is None:
            return
        if course is None:
            for prized in list(helm.prizes.values())[:1]:
                self.note(pen, centre(prized.at), self.prize(prized), theme.GOOD, "star")
            return
        draw_ghost(pen, self.camera, course.ship, course.at, course.facing, self.colour)
        helm.draw_over(pen, course)
        at = centre(course.at)
        for warning in () if self.wins(course) else forecast.warnings(self.battle, course):
            self.note(pen, at, warning, theme.BAD, "bolt")
        if prize := self.prize(course):
            self.note(pen, at, prize, theme.GOOD, "star")
        elif promise := self.promise(course):
            self.note(pen, at, promise, theme.GOOD, "link")
        self.note(pen, at, forecast.cost(course) + " · ends the phase" * self.is_last(), PATH)
        if self._arc is not None:
            self.note(pen, self._arc.tip, self._arc.caption, theme.GOLD)
        if self._forecast is not None:
            area = self._forecast_area(pen, self._forecast, course)
            draw_tip(pen.canvas, self._forecast, area.center, area)

    def _forecast_area(self, pen: Pen, tip: Tip, course: Course) -> FRect:
        """A far corner, since beside the pointer it would hide the hexes on offer."""
        within, end = self.camera.open_area, self.camera.to_layout(centre(course.at))
        area = FRect((0, 0), size_of(tip)).inflate(20, 20)
        corners = (
            area.move_to(bottomright=within.bottomright),
            area.move_to(topright=within.topright),
            area.move_to(topleft=within.topleft),
            area.move_to(left=within.left, bottom=within.bottom - self.camera.legend),
        )
        ships = [self.camera.to_layout(it) for it in self.ship_places()]

        def faults(place: FRect) -> tuple[bool, bool, int]:
            hidden = sum(map(place.inflate(60, 60).collidepoint, ships))
            noticed = place.collidelist(pen.notices) >= 0
            return place.inflate(120, 120).collidepoint(end), noticed, hidden

        return min(corners, key=faults)

    def battle_after(self, course: Course) -> Battle:
        """The battle with whatever the scenario makes of a move, but not the move itself."""
        return self.battle

    def proviso(self, course: Course) -> str:
        """What `battle_after` has had to assume."""
        return ""

    def _keep_clear(self, pen: Pen, points: Sequence[Point]) -> None:
        area = FRect(0, 0, 36, 36)
        pen.taken += (area.move_to(center=self.camera.to_layout(it)) for it in points)

    def _work_out(self) -> None:
        """Follow the pointer, and the plot, which buttons change as well as clicks."""
        helm, pointer = self.helm, self.pointer
        pointing = pointer and not (self._other_ship(pointer) or self._is_on_the_ship(pointer))
        at = self._meant(pointer) if pointer and pointing else None
        now = (helm, at, helm and helm.course)
        if now == self._shown_for:
            return
        # A plot changed by key is shown as it is, whatever the resting pointer is over.
        steered, self._shown_for = self._shown_for[:2] == now[:2], now
        previewed = helm.preview(at) if helm and at and not (steered and helm.course) else None
        course = self.shown = previewed or (helm.course if helm else None)
        self._forecast = self._arc = None
        if course and not self.wins(course):
            self._forecast = forecast.forecast(
                self.battle_after(course), course, self.proviso(course)
            )
        if (
            helm
            and helm.course
            and course
            and course.at == helm.course.at
            and not self.prize(course)
        ):
            masked = course.stays_masked
            ship = replace(course.ship, at=course.at, facing=course.facing, masked=masked)
            forward = (it for it in ship.ready_weapons if "FF" in weapon_of(it).limits)
            self._arc = next((Arc(ship, it) for it in forward), None)

    def _meant(self, pointer: Aim) -> Point:
        """A ship in a starred hex stands for that hex, however far its picture overhangs."""
        helm, ship = self.helm, self.battle.pieces.get(pointer.piece or "")
        starred = helm and ship and ship.at in helm.prizes and not helm.claims(pointer.at)
        return centre(ship.hex) if ship and starred else pointer.at

    def _other_ship(self, pointer: Aim) -> PieceId | None:
        """Another ship yet to move, unless a begun plot or a starred hex claims the click."""
        helm = self.helm
        if helm is None or helm.claims(pointer.at) or hex_at(pointer.at) in helm.prizes:
            return None
        other = pointer.piece in self.ready() and pointer.piece != helm.ship.id
        return pointer.piece if other else None

    def _is_on_the_ship(self, pointer: Aim) -> bool:
        """A click on the ship in hand only picks it, unless it lies still and may stay there."""
        helm = self.helm
        if helm is None or pointer.piece != helm.ship.id:
            return False
        return helm.ship.speed > 0 and helm.course is None

    def confirm(self) -> None:
        assert self.helm is not None
        self.desk.act(self.helm.plot)

    def _hold(self, held: Course) -> None:
        """No warnings are drawn for a course that is not pointed at."""
        self.act_or_ask(held.plot, self._peril(held), "Hold course")

    def _peril(self, held: Course) -> str:
        if self.wins(held):
            return ""
        if is_too_far(self.battle, held):
            return f"{held.ship.id} will fly too far out, and be lost for good."
        chance = a_chance(held.stress / 100)
        return f"{held.ship.id} has {chance} of breaking up, as it must turn." * bool(held.stress)

    def _hold_all(self) -> None:
        """The dashed lines show where each ship will go, so only a loss is asked about."""
        losses, strays = [], []
        for ship in map(self.battle.pieces.__getitem__, self.ready()):
            held = held_course(self.battle, ship)
            if peril := self._peril(held):
                losses.append(peril)
            elif self.prize(held):
                continue
            elif ByPointing(self.battle, ship, self.desk.refuse, self, self.camera).prizes:
                losses.append(f"{ship.id} will pass up its starred hex.")
            elif self.battle.hexes_off_map(held.at):
                strays.append(ship.id)
        if strays:
            losses.append(f"{listed(strays)} will end off the map.")
        if losses:
            self.end_after_asking(" ".join(losses), "Hold course")
        else:
            self.end()

    def _change_helm(self) -> None:
        self.console.flip(self.seat, HEX_BY_HEX)
        self.select(self.desk.selected)

    def _screens(self) -> list[Command]:
        """For the ship in hand, and for those that have no move of their own."""
        orders = [
            RaiseScreen(ship.id, screen)
            for ship in self.battle.fleet(self.seat)
            if ship.id in self.desk.selected or self.battle.tether(ship)
            for screen in screens_to_raise(ship)
        ]
        return [
            Command(
                f"{order.ship}: {system_name(order.screen)}",
                partial(self.desk.act, order),
                "" if i else "C",
                hint=screen_hint(order.screen),
            )
            for i, order in enumerate(orders)
            if not self.desk.engine.check(self.desk.state, order)
        ]
