"""The shooting phase: the next shooter is selected, and one click fires."""

from collections.abc import Sequence

from game.board.lines import between
from game.engine.actions import Action
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.wording import listed
from game.rules.mordheim import previews
from game.rules.mordheim.aiming import Aim as Shot
from game.rules.mordheim.gear import carried, item
from game.rules.mordheim.shooting import Shoot, in_the_blast, why_not_fire, why_not_shoot
from game.rules.mordheim.warriors import Warrior
from game.ui.board.pen import Pen
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip
from game.ui.scenes import marks
from game.ui.scenes.base import Scene
from game.ui.scenes.mordheim.odds import odds_tip, shot_rows
from game.ui.scenes.mordheim.orders import OrdersTool
from game.ui.scenes.mordheim.ranges import name_rings
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim, Desk


class ShootTool(OrdersTool):
    unused = "Still to shoot"

    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__(desk, scene)
        self._ways: list[tuple[str, bool]] = []
        """Each weapon that he can fire, and whether twice; the first is in hand."""
        self._shot: Shot | None = None
        self._also_hit: list[Warrior] = []
        """Who else is on the line of that shot, if it scatters and may be measured."""
        self.select(desk.selected[:1] or self.selectable()[:1])

    def select(self, pieces: Sequence[PieceId]) -> None:
        super().select(pieces[:1])
        shots = previews.shots(self.battle, self.warrior) if self.warrior else ()
        self._ways = list(dict.fromkeys((it.weapon, it.quick) for it in shots))
        self._mark_targets()

    def take_up(self, order: Action) -> None:
        super().take_up(order)
        if isinstance(order, Shoot) and order.piece in self.desk.selected:
            while (order.weapon, order.quick) in self._ways[1:]:
                self._swap()

    def tab_stops(self) -> Sequence[PieceId]:
        """Those too whose only shot is one that the scenario offers."""
        return self.selectable()

    def _mark_targets(self) -> None:
        shots = previews.shots(self.battle, self.warrior) if self.warrior else ()
        self.enemies = [it.target for it in shots if (it.weapon, it.quick) == self._ways[0]]

    def must_see(self) -> Sequence[Point]:
        return [*self.targets()[:1], self.warrior.centre] if self.warrior else ()

    def prompt(self) -> str:
        if self.warrior is None or not self._ways:
            return self.decision.prompt
        weapon, quick = self._ways[0]
        which = f", the {'second' if self.warrior.has('quick-shot') else 'first'} of two" * quick
        return f"Click a marked enemy for {self.warrior.name} to shoot with his {weapon}{which}."

    def commands(self) -> list[Command]:
        swaps = [
            Command(f"{weapon.capitalize()}{', twice' * quick}", self._swap, "W")
            for weapon, quick in self._ways[1:2]
        ]
        return swaps + super().commands()

    def _swap(self) -> None:
        self._ways.append(self._ways.pop(0))
        self._mark_targets()
        self.aim(self.pointer)

    def _order(self, shooter: PieceId, target: PieceId) -> Shoot:
        return Shoot(shooter, target, *self._ways[0]) if self._ways else Shoot(shooter, target)

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self._shot, self._also_hit, self.tip = pointer, None, [], None
        shooter, target = self.warrior, self.pointed(pointer)
        if shooter is None or target is None or not shooter.opposes(target) or not self._ways:
            return
        order, title = self._order(shooter.id, target.id), f"Shoot {target.name}"
        self._shot = order.aim(self.battle)
        if self._shot.scatters and self.battle.free_measuring:
            hit = in_the_blast(self.battle, self._shot)
            self._also_hit = [it for it in hit if it.id != target.id]
        self.avoid = [between(shooter.centre, target.centre, it / 8) for it in range(9)]
        caution = self._caution(self._shot)
        if refusal := self.refusal(order):
            self.tip = refusal_tip(refusal, f"Cannot shoot {target.name}")
        elif self.battle.free_measuring:
            odds, twice = previews.shot_odds(self.battle, order), order.quick
            twice &= not shooter.has("quick-shot")
            self.tip = odds_tip(title, odds, caution, shot_rows(self._shot, odds, twice=twice))
        else:
            cover = f"In cover behind {self._shot.cover}" if self._shot.cover else "In plain view"
            note = f"{caution} The range is measured once the shot is declared."
            self.tip = Tip(title, cover, note=note.strip())

    def _caution(self, shot: Shot) -> str:
        others = self._also_hit
        line = f"It also hits {listed([it.name for it in others])}." * bool(others)
        if shot.scatters and not self.battle.free_measuring:
            line = "It hits everyone on its line, friend or foe."
        cautions = map(self.scene.caution, (shot.target, *others))
        return " ".join(filter(None, (line, *cautions)))

    def _fire(self, order: Shoot) -> None:
        """It asks first if the shot would catch one who is not a plain enemy."""
        rash = any(it.seat == self.decision.seat or self.scene.caution(it) for it in self._also_hit)
        shot = self._shot if rash and not self.refusal(order) else None
        self.act_or_ask(order, self._caution(shot) if shot else "", "Fire")

    def why_idle(self, warrior: Warrior) -> Refusal:
        """For one of his own side who cannot be selected."""
        bars = [why_not_fire(self.battle, warrior, it) for it in carried(warrior, "missile")]
        no_shot = Refusal(self.decision.rule, f"{warrior.name} has no shot to take.")
        barred = bars[0] if bars and all(bars) else None
        return why_not_shoot(self.battle, warrior) or barred or no_shot

    def click(self, pointer: Aim, adding: bool = False) -> None:
        other = self.pointed(pointer)
        if other is None:
            return
        if other.id in self.selectable():
            self.select([other.id])
        elif other.seat == self.decision.seat:
            self.desk.refuse(self.why_idle(other))
        elif self.warrior is None:
            self.ask_for_a_warrior()
        else:
            self._fire(self._order(self.warrior.id, other.id))

    def _ranges(self) -> list[tuple[float, str]]:
        """The radius and the name of each ring round the shooter."""
        if not (self.warrior and self._ways and self.battle.free_measuring):
            return []
        weapon, base = item(self._ways[0][0]), self.warrior.radius
        short = [] if "thrown" in weapon.rules else [(weapon.range / 2, "Short range")]
        rings = [(weapon.range, "Range"), *short]
        return [(reach + base, f"{name} {marks.inches(reach)}") for reach, name in rings]

    def draw_under(self, pen: Pen) -> None:
        for radius, _ in self._ranges():
            pen.ring(self.battle[self.desk.selected[0]].centre, radius, "#FFFFFFA0", 1.4, dash=8)
        super().draw_under(pen)

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        if self.warrior is not None and self.tip is None:
            name_rings(pen, self.battle, self.warrior, self._ranges())
        if (shot := self._shot) is not None:
            marks.draw_sight(pen, shot.sight)
            for other in self._also_hit:
                marks.draw_target(pen, other.centre, other.radius, aimed=True)
            if self.battle.free_measuring and shot.sight.clear:
                middle = between(*shot.sight.line, 0.5)
                places = [it.centre for it in self.battle.warriors()]
                marks.draw_move_label(pen, middle, marks.inches(shot.inches), marks.ON_GOLD, places)
