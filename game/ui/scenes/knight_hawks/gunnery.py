"""Declaring fire: the orders start as the suggested volley, and each can be changed."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.wording import counted, listed, upper_first
from game.rules.knight_hawks import weapons
from game.rules.knight_hawks.actions import Fire, Shot
from game.rules.knight_hawks.advice import best_volley
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE
from game.rules.knight_hawks.tables import weapon_of
from game.rules.knight_hawks.to_hit import is_halved, percent
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip, TipRow, itemised
from game.ui.scenes.knight_hawks import sprites
from game.ui.scenes.knight_hawks.card import short_name, with_rounds
from game.ui.scenes.knight_hawks.console import Console, SpaceTool, following
from game.ui.scenes.knight_hawks.geometry import bearing, centre, hex_at
from game.ui.scenes.knight_hawks.labels import draw_ghost_tag, hex_area
from game.ui.scenes.knight_hawks.overlays import Arc, draw_hex, draw_shot
from game.ui.scenes.knight_hawks.sheet import Row
from game.ui.scenes.tool import Aim, Desk

Gun = tuple[PieceId, str]


class Gunnery(SpaceTool):
    sheet_title = "Fire orders"

    def __init__(self, desk: Desk, console: Console) -> None:
        super().__init__(desk, console)
        self.defensive = desk.view.phase == DEFENSIVE_FIRE
        self.choices: dict[Gun, dict[PieceId, weapons.Aim]] = {}
        for aim in weapons.aims(self.battle):
            self.choices.setdefault(_gun(aim), {})[aim.shot.target] = aim
        self.guns = [
            (ship.id, system)
            for ship in self.battle.fleet(self.seat)
            for system in ship.profile.weapons
            if (ship.id, system) in self.choices
        ]
        aimed = (weapons.take_aim(self.battle, it) for it in best_volley(self.battle).shots)
        self.suggested = {_gun(it): it for it in aimed}
        self.orders = dict(self.suggested)
        self.gun: Gun | None = None
        self._arc: Arc | None = None
        self._along: list[weapons.Aim] = []
        """The chosen weapon's shots into every hex, those at its present target first."""
        self._pointed: weapons.Aim | None = None
        desk.selected.clear()

    def caution(self, target: PieceId) -> str:
        """Why the scenario advises against firing on a ship, if it does."""
        return ""

    def subject(self) -> Sequence[Point]:
        shots = [aim.shot for each in self.choices.values() for aim in each.values()]
        return [at for it in shots for at in (*self._ends(it), self.desk.where(it.target)) if at]

    def prompt(self) -> str:
        if self.gun is not None:
            where = "an enemy, or a hex of its path," if self.defensive else "an enemy"
            return f"Click {where} to aim {self.gun[0]}'s {short_name(self.gun[1]).lower()}."
        opening = "Defensive fire, at the enemy as it flew past: " * self.defensive
        if not self.orders:
            said = "no shot is ordered. Pick a weapon in the list to aim it."
            warnings = {self.caution(it) for each in self.choices.values() for it in each}
            if len(warnings) == 1 and (warning := warnings.pop()):
                said = f"no warship is in range. {warning}"
        else:
            said = "confirm these orders, or pick a weapon in the list to change its target."
        return opening + said if opening else upper_first(said)

    def targets(self) -> Sequence[Point]:
        guns = [self.gun] if self.gun else self.guns
        ships = dict.fromkeys(it for gun in guns for it in self.choices[gun])
        return [at for it in ships if (at := self.desk.where(it))]

    def commands(self) -> list[Command]:
        commands = [Command("Next weapon", self._next_gun, "W")]
        if not self.orders:
            return [*commands, Command("Hold fire", self.end, "Enter", not self.suggested)]
        hold = partial(self.end_after_asking, "No weapon will fire in this phase.", "Hold fire")
        shots = tuple(self.orders[it].shot for it in self.guns if it in self.orders)
        fire = partial(self.desk.act, Fire(shots))
        return [
            *commands,
            Command("Hold fire", hold, "X"),
            Command(f"Fire {counted(len(shots), 'shot')}", fire, "Enter", True),
        ]

    def side_commands(self) -> list[Command]:
        hint = "Aim each weapon where it should do most. Nothing fires until you confirm."
        chosen = self.orders == self.suggested
        commands = [Command("The suggested targets", self._suggest, "B", chosen=chosen, hint=hint)]
        if self.defensive:
            commands.append(self.standing_order("Always as suggested"))
        return commands + self.special_orders()

    def rows(self) -> Sequence[Row]:
        return [row for ship in self.ready() for row in self._rows_of(ship)]

    def select(self, pieces: Sequence[PieceId]) -> None:
        own = [it for it in self.guns if it[0] in pieces]
        self._choose(following(own, self.gun) if own else None)

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self.tip = pointer, None
        self._pointed = self._aim_at(pointer) if pointer else None
        target = self._enemy(pointer) if pointer else None
        if self._pointed is not None:
            self.tip = _odds(self._pointed)
        elif target and self.gun and (refusal := self._refusal(target)):
            self.tip = Tip(f"No shot at {target}", note=refusal.reason)
        elif target:
            self.tip = self._all_at(target)
        if self.tip is not None and target and not self.tip.note:
            self.tip = replace(self.tip, note=self.caution(target))
        self.avoid = [*self.subject(), *self.under_the_sheet()]

    def click(self, pointer: Aim, adding: bool = False) -> None:
        target = self._enemy(pointer)
        if pointer.piece and pointer.piece in self.ready():
            self.select([pointer.piece])
        elif aim := self._aim_at(pointer):
            self.orders[_gun(aim)] = aim
            self._choose(None)
        elif target and self.gun and (refusal := self._refusal(target)):
            self.desk.refuse(refusal)
        elif target:
            self.orders |= {gun: it[target] for gun, it in self.choices.items() if target in it}

    def draw_plan(self, pen: Pen) -> None:
        aimed = self._in_focus() or self.orders.values()
        if self._arc is not None:
            openings = {it.shot.at: percent(it.attack) for it in aimed if it.shot.at}
            for at in openings:
                draw_hex(pen, at, theme.faded(theme.BAD, 0.6), 0.14)
            figures = openings if self.defensive else self._arc.chances | openings
            self._arc.draw(pen, self.camera, self.ship_places(), figures)
        for target in filter(None, map(self.desk.where, {it.shot.target for it in aimed})):
            pen.ring(target, 0.6 * self.camera.ship_span, theme.BAD, 2, dash=9)
        for gun, aim in self.orders.items():
            if self.gun is None:
                draw_shot(pen, self.camera, *self._ends(aim.shot), theme.GOLD)
            flown_on = aim.shot.at != self.battle.pieces[aim.shot.target].at
            if self.gun in (None, gun) and aim.shot.at is not None and flown_on:
                draw_hex(pen, aim.shot.at, theme.BAD, 0.1)
                self._draw_passing(pen, aim.shot)
        if self._pointed is not None and self._pointed.shot.at is not None:
            draw_hex(pen, self._pointed.shot.at, theme.WHITE, 0)

    def draw_marks(self, pen: Pen) -> None:
        passed = {at: it for at, it in self._passed().items() if self.camera.shows(at)}
        for ghost, ships in passed.items():
            draw_ghost_tag(pen, self.camera, ghost, " ".join(ships))
        notes: dict[PieceId, list[str]] = {}
        for aim in (self.choices[self.gun] if self.gun else self.orders).values():
            notes.setdefault(aim.shot.target, []).append(f"{percent(aim.attack)}%")
        for target, chances in notes.items():
            words = " · ".join(chances) if len(chances) < 4 else counted(len(chances), "shot")
            if at := self.desk.where(target):
                self.note(pen, at, f"{target}: {words}", theme.GOLD, "bolt")
        # One note explains all the tags, but a ghost that another ship hides needs its own.
        held = {centre(it.at) for it in self.battle.pieces.values() if it.at}
        for ghost in [it for it in passed if it in held] or list(passed)[:1]:
            self.note(pen, ghost, f"{listed(passed[ghost])}, fired on in passing", theme.BAD)

    def _passed(self) -> dict[Point, list[PieceId]]:
        """The hexes where the orders catch ships that have flown on, and those ships."""
        caught: dict[Point, list[PieceId]] = {}
        shots = () if self.gun else (it.shot for it in self.orders.values())
        for target, at in dict.fromkeys((it.target, it.at) for it in shots):
            if at is not None and at != self.battle.pieces[target].at:
                caught.setdefault(centre(at), []).append(target)
        return caught

    def _in_focus(self) -> list[weapons.Aim]:
        """The chosen weapon's shots at the ship pointed at, or else at its present target. In a
        close fight, the paths of all its targets would cover the map."""
        if not self._along:
            return []
        target = (self._pointed or self._along[0]).shot.target
        return [it for it in self._along if it.shot.target == target]

    def _draw_passing(self, pen: Pen, shot: Shot) -> None:
        """The target as it was in the hex where the shot catches it, if it has flown on."""
        target = self.battle.pieces[shot.target]
        if self.gun is None and shot.at is not None and shot.at != target.at:
            track = self.battle.track(target)
            here, onward = centre(shot.at), centre(track[track.index(shot.at) + 1])
            colour = self.console.team(target.seat).colour
            sprites.draw_ship(pen, here, bearing(here, onward), 0.9, target.art, colour, ghost=True)
            pen.taken.append(hex_area(self.camera, here))

    def _rows_of(self, ship: PieceId) -> Iterator[Row]:
        firer = self.battle.pieces[ship]
        yield Row(ship, firer.profile.title, theme.MUTED)
        for gun in (it for it in self.guns if it[0] == ship):
            aim = self.orders.get(gun)
            hold = partial(self.orders.pop, gun)
            yield Row(
                with_rounds(firer, gun[1]),
                f"{aim.shot.target} · {percent(aim.attack)}%" if aim else "Holds",
                theme.GOLD if aim else theme.FAINT,
                partial(self._choose, None if gun == self.gun else gun),
                gun == self.gun,
                [
                    Command(
                        f"Hold {ship} {gun[1]}",
                        hold,
                        "S" * (gun == self.gun),
                        enabled=aim is not None,
                        hint="Hold this weapon's fire (S)",
                        icon="cross",
                    )
                ],
            )

    def _choose(self, gun: Gun | None) -> None:
        self.gun, self._arc, self._along = gun, None, []
        self.desk.selected[:] = gun[:1] if gun else ()
        if gun is not None:
            ship, targets = self.battle.pieces[gun[0]], self.choices[gun]
            likely = self.orders.get(gun) or next(iter(targets.values()))
            self._arc = Arc(ship, gun[1], self.battle.pieces[likely.shot.target])
            for target in sorted(targets, key=lambda it: it != likely.shot.target):
                self._along += weapons.aims_along(
                    self.battle, ship, gun[1], self.battle.pieces[target]
                )
        self.aim(self.pointer)

    def _next_gun(self) -> None:
        self._choose(following(self.guns, self.gun))

    def _suggest(self) -> None:
        self.orders = dict(self.suggested)
        self._choose(None)

    def _enemy(self, pointer: Aim) -> PieceId | None:
        ship = self.battle.pieces.get(pointer.piece or "")
        return ship.id if ship and ship.seat != self.seat else None

    def _aim_at(self, pointer: Aim) -> weapons.Aim | None:
        """The chosen weapon's best shot at the ship pointed at, or its shot into that hex.
        Where paths cross, that is at the ship whose path is lit."""
        if self.gun is None:
            return None
        if target := self._enemy(pointer):
            return self.choices[self.gun].get(target)
        aims = *self._in_focus(), *self._along
        return next((it for it in aims if it.shot.at == hex_at(pointer.at)), None)

    def _refusal(self, target: PieceId) -> Refusal | None:
        assert self.gun is not None
        return self.desk.engine.check(self.desk.state, Fire((Shot(*self.gun, target),)))

    def _all_at(self, target: PieceId) -> Tip:
        rows = [
            TipRow(f"{gun[0]} {short_name(gun[1]).lower()}", f"{percent(aim.attack)}%")
            for gun in self.guns
            if (aim := self.choices[gun].get(target))
        ]
        if not rows:
            return Tip(f"No weapon can reach {target}")
        return Tip(f"Fire at {target}", "Click to turn all these on it", rows=rows)

    def _ends(self, shot: Shot) -> tuple[Point, Point]:
        start, end = self.desk.where(shot.ship), self.desk.where(shot.target)
        assert start and end and shot.at
        return start, end if shot.at == self.battle.pieces[shot.target].at else centre(shot.at)


def _gun(aim: weapons.Aim) -> Gun:
    return aim.shot.ship, aim.shot.weapon


def _odds(aim: weapons.Aim) -> Tip:
    needs, weapon = aim.needs, weapon_of(aim.shot.weapon)
    rows = list(itemised(needs, "%"))
    if needs.needed != needs.base + sum(it.value for it in needs.modifiers):
        rows.append(TipRow("No shot is certain, or hopeless", f"{needs.needed}%"))
    dice = f"{weapon.damage}d10" + f" + {weapon.bonus}" * bool(weapon.bonus)
    rows.append(TipRow("Hull damage", dice + ", halved" * is_halved(aim.attack), heading=True))
    title = f"{short_name(aim.shot.weapon)} at {aim.shot.target}"
    return Tip(title, "Chance to hit", f"{needs.needed}%", rows)
