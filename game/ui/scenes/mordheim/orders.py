"""What the tools of the movement and shooting phases share."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from math import dist

from game.engine.actions import Action, Done, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.rules.mordheim import aiming
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.psychology import leading_range
from game.rules.mordheim.routing import Rout
from game.rules.mordheim.warriors import Warrior
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import draw_signpost, draw_target
from game.ui.scenes.mordheim.ranges import leading_ring, name_rings
from game.ui.scenes.tool import Aim, Desk, Tool


class OrdersTool(Tool):
    """Select a warrior, then click what he is to do."""

    unused = ""
    """What the warriors still ready have not done: "Still to move"."""

    def __init__(self, desk: Desk, scene: Scene) -> None:
        self.scene = scene
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        self.enemies: Sequence[PieceId] = ()
        """Those that the selected warrior may attack."""
        super().__init__(desk)

    @property
    def warrior(self) -> Warrior | None:
        """The selected warrior, if there is just one."""
        selected = self.desk.selected
        return self.battle[selected[0]] if len(selected) == 1 else None

    def pointed(self, pointer: Aim | None) -> Warrior | None:
        piece = self.desk.view.pieces.get(pointer.piece or "") if pointer else None
        return piece if isinstance(piece, Warrior) else None

    def take_up(self, order: Action) -> None:
        self.switch_to(getattr(order, "piece", ""))

    def refusal(self, action: Action) -> Refusal | None:
        return self.desk.engine.check(self.desk.state, action)

    def ask_for_a_warrior(self, why: str = "") -> None:
        """Answer a click that would need one in hand."""
        self.desk.refuse(Refusal(self.decision.rule, f"{why}Click one of your own warriors first."))

    def selectable(self) -> Sequence[PieceId]:
        return [*self.ready(), *chain.from_iterable(map(self.whose, self.decision.options))]

    def whose(self, option: Option) -> Sequence[PieceId]:
        """Those that an option is an order for: nobody, if it is for the whole warband."""
        piece = getattr(option.action, "piece", "")
        return [piece] if piece else []

    def _is_on_offer(self, option: Option) -> bool:
        whose = self.whose(option)
        return not whose or any(it in self.desk.selected for it in whose)

    def targets(self) -> Sequence[Point]:
        return self.nearest_first(self.battle[it].centre for it in self.enemies)

    def nearest_first(self, places: Iterable[Point]) -> list[Point]:
        warrior = self.warrior
        return sorted(places, key=partial(dist, warrior.centre)) if warrior else []

    def buttoned(self) -> list[Option]:
        """The options that are not given on the board."""
        return [it for it in self.decision.options if it.action != Rout()]

    def commands(self) -> list[Command]:
        """An order for one warrior is offered when he is selected, or when few are on offer."""
        options = self.buttoned()
        if len(options) > 3:
            options = list(filter(self._is_on_offer, options))
        commands = self.option_commands(options)
        if any(it.action == Rout() for it in self.decision.options):
            rout = partial(
                self.desk.confirm, self.withdrawal(), "Withdraw", partial(self.desk.act, Rout())
            )
            commands.insert(0, Command("Withdraw", rout, "X", hint="Rout by choice"))
        return commands

    def withdrawal(self) -> str:
        """What a rout by choice would mean."""
        return "Your warband will leave the table, and lose the battle."

    def end_is_gold(self) -> bool:
        return True

    def unspent(self) -> Sequence[PieceId]:
        """Those whom it would be a pity to leave out."""
        return self.ready()

    def end(self) -> None:
        """With warriors unused it asks first, unless it can be undone."""
        names = [self.battle[it].name for it in self.unspent()]
        if not names:
            self.desk.act(Done())
            return
        who = ", ".join(names) if len(names) < 5 else f"{len(names)} warriors"
        if self._shooting_follows():
            self.desk.act(Done())
            self.desk.tell(f"{who} could still have moved. Until a shot is fired, Undo goes back.")
        else:
            label = next(it.label for it in self.decision.options if it.action == Done())
            self.desk.confirm(f"{self.unused}: {who}.", label, partial(self.desk.act, Done()))

    def _shooting_follows(self) -> bool:
        """Whether this side's shots come next, with no dice on the way."""
        result = self.desk.engine.apply(self.desk.state, Done())
        after = self.desk.engine.pending(result.state)
        if result.sealed or after is None or result.state.seat != self.decision.seat:
            return False
        return after.rule == aiming.RULE and bool(after.pieces)

    def _leader_in_sight(self) -> Warrior | None:
        """The one pointed at, if his range may be measured and no tip is about him."""
        pointed = self.pointed(self.pointer)
        shown = self.battle.free_measuring and self.tip is None
        return pointed if shown and pointed and pointed.at and leading_range(pointed) else None

    def draw_under(self, pen: Pen) -> None:
        if leader := self._leader_in_sight():
            radius, _ = leading_ring(leader)
            pen.ring(leader.centre, radius, theme.WALK, 2.4, dash=12)
        for enemy in map(self.battle.__getitem__, self.enemies):
            draw_target(pen, enemy.centre, enemy.radius, aimed=enemy is self.pointed(self.pointer))

    def draw_over(self, pen: Pen) -> None:
        """In a crowd, the neighbours' tokens would hide the selected warrior's ring."""
        if (warrior := self.warrior) is not None:
            self.scene.draw_halo(pen, self.desk.view, warrior, warrior.centre, theme.WHITE, 0)
        if leader := self._leader_in_sight():
            name_rings(pen, self.battle, leader, [leading_ring(leader)])
        draw_signpost(pen, [self.battle[it].centre for it in self.enemies], "To his targets", "eye")
