"""The movement phase: select, see the reach, click where to go or whom to charge."""

from collections.abc import Sequence
from functools import cached_property, partial
from math import dist

from game.board.measure import within
from game.engine.actions import Action, Move
from game.engine.errors import Refusal
from game.engine.piecemeal import finished
from game.engine.records import PieceId, Point
from game.engine.wording import listed
from game.rules.mordheim import previews
from game.rules.mordheim.charges import Charge, why_not_charge
from game.rules.mordheim.hands import Wield
from game.rules.mordheim.hiding import Hide, why_not_hide
from game.rules.mordheim.movement import double_allowance, why_not_move, why_not_run
from game.rules.mordheim.warriors import Warrior
from game.ui.board.pen import Lines, Pen
from game.ui.kit import theme, tokens
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour
from game.ui.kit.trailing import Trailing
from game.ui.scenes import marks
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import WALKING, inches
from game.ui.scenes.mordheim import charging
from game.ui.scenes.mordheim.arming import held, next_grip
from game.ui.scenes.mordheim.preview import Preview
from game.ui.scenes.mordheim.ranges import reaches_of
from game.ui.scenes.mordheim.walking import WALK_ONLY, WalkTool
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim, Desk

_ELBOW_ROOM = 1.9
"""In inches: less than the slowest warrior's move in the open."""
_REARMING = "Weapons"
"""A switch that is on from a change of weapons until the next tool is made."""


class MoveTool(WalkTool):
    """Without free measuring it shows no reach and no length, only the direction."""

    selects_several = lingers = inches_along = True
    unused = "Still to move"

    def __init__(self, desk: Desk, scene: Scene) -> None:
        """One who has had his move stays in hand only to hide, or while he changes weapons."""
        super().__init__(desk, scene)
        self.two_at_once = False
        self.preview: Preview | None = None
        self.reaches: list[tuple[Lines, str, Colour]] = []
        self._pairs: dict[PieceId, list[Warrior]] = {}
        self._own_commands: list[Command] = []
        self.trailing: Trailing[Preview] = Trailing(self._show)
        self.select(list(desk.selected))
        if self.is_spent and _REARMING not in desk.switches:
            self.select(())
        desk.switches.discard(_REARMING)

    @cached_property
    def _hiders(self) -> list[PieceId]:
        own = self.battle.warriors(self.decision.seat)
        return [it.id for it in own if why_not_hide(self.battle, it) is None]

    @cached_property
    def _rearmers(self) -> list[PieceId]:
        own = self.battle.warriors(self.decision.seat)
        return [it.id for it in own if next_grip(self.battle, it)]

    @property
    def is_spent(self) -> bool:
        """Whether the warrior in hand is left with only the orders that take no time."""
        return self.warrior is not None and self.warrior.id not in self._active()

    def _active(self) -> list[PieceId]:
        return [*super().selectable(), *self._hiders]

    def ready(self) -> Sequence[PieceId]:
        """Those who may charge come first, since any other move ends the charging."""
        return sorted(super().ready(), key=lambda it: it not in self.chargers)

    def selectable(self) -> Sequence[PieceId]:
        return [*self._active(), *self._rearmers]

    def select(self, pieces: Sequence[PieceId]) -> None:
        """One who cannot move is selected alone: a group is for moving."""
        before, ready = list(self.desk.selected), self.ready()
        super().select([it for it in pieces if it in ready or len(pieces) == 1])
        if self.desk.selected != before:
            self._show_nothing()
        self.enemies, self.reaches, self._pairs, self._own_commands = (), [], {}, []
        if (warrior := self.warrior) is None:
            return
        self.enemies = previews.charge_targets(self.battle, warrior)
        self._own_commands = self._commands_for(warrior)
        self.reaches = self.reach_of(warrior) if self.battle.free_measuring else []
        self._pairs = charging.neighbours(self.battle, warrior, self.enemies, self.refusal)

    def reach_of(self, warrior: Warrior) -> list[tuple[Lines, str, Colour]]:
        return reaches_of(self.battle, warrior, may_charge=bool(self.enemies))

    def prompt(self) -> str:
        if len(self.desk.selected) > 1:
            return f"Click where these {len(self.desk.selected)} should head for."
        if (warrior := self.warrior) is not None and warrior.id in self.ready():
            if not self.battle.free_measuring:
                charge = "" if why_not_charge(self.battle, warrior) else ", or an enemy to charge"
                return f"Click where {warrior.name} should head{charge}."
            move = f"Move {warrior.name} inside the outline"
            if self.enemies:
                return f"Move {warrior.name}, or click a marked enemy to charge."
            if self.is_hemmed_in(warrior):
                return f"{warrior.name} is hemmed in. Move those round him first, or all together."
            slowed = why_not_run(self.battle, warrior)
            return f"{move}. {slowed.reason}" if slowed else f"{move}."
        if warrior is not None and warrior.id in self._hiders:
            return f"{warrior.name} may hide here. Or click the next warrior."
        if warrior is not None and self.is_spent:
            return f"{warrior.name} holds {self._holding(warrior)}, and may still change weapons."
        if self.chargers and self.battle.facts.charges_over:
            return "Click a warrior. Those marked » may still charge."
        if self.chargers:
            return "Click a warrior. Those marked » may charge, but only before anyone moves."
        if self.ready():
            return "Click a ringed warrior to move him, or drag a box round several."
        if self._hiders:
            return "Nobody is left to move. Click one behind cover to hide him, or end the phase."
        return "Nobody is left to move. End the phase when you are ready."

    def is_hemmed_in(self, warrior: Warrior) -> bool:
        points = [it for rings, *_ in self.reaches[:1] for ring in rings for it in ring]
        cramped = all(dist(it, warrior.centre) < _ELBOW_ROOM for it in points)
        return bool(self.reaches) and cramped and not warrior.fallen

    def commands(self) -> list[Command]:
        own, several = list(self._own_commands), len(self.desk.selected) > 1
        if self._pairs:
            hint = (
                "Charge an enemy and his neighbour. Point at the side of him where that one stands"
            )
            own.append(
                Command("Two at once", self._flip_two, "B", chosen=self.two_at_once, hint=hint)
            )
        if several or (self.desk.selected and not self.battle.free_measuring):
            hint = "Those who run cannot shoot or hide"
            own.append(Command(WALK_ONLY, self._flip_pace, "R", chosen=self.walk_only, hint=hint))
        everyone = partial(self.select, self.ready())
        if len(self.ready()) > 1:
            own.append(Command("Everyone", everyone, "A", hint="Select all who can still move"))
        return own + super().commands()

    def _commands_for(self, warrior: Warrior) -> list[Command]:
        commands = []
        if warrior.id in self._hiders:
            hint = "It ends his move. He cannot be shot or charged until he is spotted"
            commands.append(Command("Hide", partial(self._hide, warrior), "H", hint=hint))
        if wield := next_grip(self.battle, warrior):
            hint = f"He holds {self._holding(warrior)}. Change to {' and '.join(wield.grip)}"
            commands.append(Command("Weapons", partial(self._rearm, wield), "W", hint=hint))
        return commands

    def _holding(self, warrior: Warrior) -> str:
        return " and ".join(held(self.battle, warrior))

    def _rearm(self, wield: Wield) -> None:
        self.desk.switches.add(_REARMING)
        self.desk.act(wield)

    def _hide(self, warrior: Warrior) -> None:
        """A move's label counts the charges that it gives up, but a button has none."""
        lost = [self.battle[it].name for it in self.other_chargers()]
        question = f"Hiding is a move, so {listed(lost)} could no longer charge." if lost else ""
        self.act_or_ask(Hide(warrior.id), question, "Hide")

    def _flip_two(self) -> None:
        self.two_at_once = not self.two_at_once
        self.aim(self.pointer)

    def _flip_pace(self) -> None:
        self.desk.switches.symmetric_difference_update({WALK_ONLY})
        self.aim(self.pointer)

    def aim(self, pointer: Aim | None) -> None:
        """A group's last preview stays until the next is ready."""
        self.pointer, self.tip = pointer, None
        warrior, other = self.warrior, self.pointed(pointer)
        if pointer is None or not self.desk.selected or self._is_own(other):
            self._show_nothing()
        elif refusal := self._group_charge(other):
            self._show_nothing()
            self.tip = refusal_tip(refusal, "One charge at a time")
        elif warrior is None:
            self.trailing.ask(self.together(pointer.at))
        elif other is not None and warrior.opposes(other):
            self._show(self._charge(warrior, other, pointer.at))
        else:
            self._show(self.move_to(warrior, pointer) if warrior.id in self.ready() else None)

    def _group_charge(self, enemy: Warrior | None) -> Refusal | None:
        """A group that is sent at an enemy would give up the charges that were meant."""
        if enemy is None or len(self.desk.selected) < 2:
            return None
        able = self.battle.each([it for it in self.desk.selected if it in self.chargers])
        if not any(it.opposes(enemy) and within(it, enemy, double_allowance(it)) for it in able):
            return None
        reason = "To charge, click one warrior marked », then the enemy. To move, click the ground."
        return Refusal("mordheim.charge", reason)

    def _show_nothing(self) -> None:
        self.trailing.drop()
        self._show(None)

    def _show(self, preview: Preview | None) -> None:
        self.preview = preview
        self.avoid = [point for move in preview.moves for point in move.path] if preview else []

    def _is_own(self, warrior: Warrior | None) -> bool:
        return warrior is not None and warrior.seat == self.decision.seat

    def _charge(self, warrior: Warrior, target: Warrior, pointer: Point) -> Preview:
        others = self._pairs.get(target.id, ()) if self.two_at_once else ()
        also = charging.second_enemy(target, others, pointer)
        charge = Charge(warrior.id, target.id, also)
        refusal = self.refusal(charge)
        plan = previews.plan_charge(self.battle, warrior, target, also)
        measured = plan if self.battle.free_measuring else None
        if refusal is not None:
            self.tip = refusal_tip(refusal, f"Cannot charge {target.name}")
        else:
            self.tip = charging.charge_tip(self.battle, charge, plan, self.scene.caution(target))
        if measured is None:
            return Preview(charge)
        move, colour = Move(warrior.id, measured.path), theme.BAD if refusal else theme.GOLD
        return Preview(charge, [move], f"Charge {inches(measured.cost)}", colour)

    def click(self, pointer: Aim, adding: bool = False) -> None:
        other, selected = self.pointed(pointer), self.desk.selected
        if other is not None and other.id in self.selectable():
            rest = [it for it in selected if it != other.id] if adding else []
            self.select(rest if adding and other.id in selected else [*rest, other.id])
            if other.id not in self._active() and (why := self._why_idle(other)):
                self.desk.tell(why.reason)
        elif other is not None and self._is_own(other):
            self._refuse(self._why_idle(other))
        elif refusal := self._group_charge(other):
            self._refuse(refusal)
        elif (action := self._order_for(pointer)) is not None:
            self.order(action)
        elif selected:
            self._refuse(why_not_move(self.battle, self.battle[selected[0]]))
        elif other is not None:
            idle = f"Nobody can move {other.name} while she is a captive. " * (other.seat is None)
            self.ask_for_a_warrior(idle)

    def _why_idle(self, warrior: Warrior) -> Refusal | None:
        """One who has walked may be clicked in the hope of hiding him."""
        stays = self.battle.bars(warrior, "move") or why_not_move(self.battle, warrior)
        walked = warrior.has("moved") and not (
            warrior.has("hidden") or warrior.secret or warrior.touching
        )
        if stays and walked and (seen := why_not_hide(self.battle, warrior)):
            return Refusal(stays.rule, f"{stays.reason} {seen.reason}")
        return stays

    def _order_for(self, pointer: Aim) -> Action | None:
        """A group's preview may still be for where the pointer was."""
        preview = self.preview
        if len(self.desk.selected) > 1 and (preview is None or self.trailing.is_busy):
            preview = finished(self.together(pointer.at))
        return preview.action if preview else None

    def _refuse(self, refusal: Refusal | None) -> None:
        self.desk.refuse(refusal or Refusal(self.decision.rule, "There is no way forward there."))

    def glaze_ground(self, pen: Pen) -> None:
        marks.glaze_reaches(pen, self.reaches)

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        if self.preview is None:
            return
        self.preview.draw_paths(pen, self.battle, self.scene)
        if self.pointer and not self.battle.free_measuring:
            for key in self.desk.selected:
                pen.line([self.battle[key].centre, self.pointer.at], WALKING, 2, dash=7)

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        taken = [it.at for it in self.desk.view.pieces.values() if it.at]
        ends = [it.path[-1] for it in self.preview.moves[:1]] if self.preview else []
        marks.draw_reach_labels(pen, () if self.tip else self.reaches, taken + ends)
        for warrior in map(self.battle.__getitem__, self.chargers):
            size = min(max(pen.px(warrior.radius * 1.1), pen.canvas.px(10)), pen.canvas.px(18))
            pen.sprite(tokens.badge("chevrons", theme.GOLD, size), self.clearest_corner(warrior))
        if self.preview is not None:
            self.preview.draw_labels(pen, taken)

    def clearest_corner(self, warrior: Warrior) -> Point:
        """For a badge that must not seem to be his neighbour's. His states are at the top right."""
        (x, y), r = warrior.centre, warrior.radius
        near = self.battle.near(warrior, r)
        corners = (x - r, y - r), (x - r, y + r), (x + r, y + r)
        return min(
            corners, key=lambda at: sum(dist(at, it.centre) < it.radius + r / 2 for it in near)
        )
