"""Carrying chests, alone or in pairs, and leaving with them."""

from collections.abc import Sequence
from functools import cached_property, partial

from shapely.geometry.base import BaseGeometry

from game.board.reach import reach
from game.board.table import Table
from game.engine.actions import Action, Move, Option
from game.engine.errors import Refusal
from game.engine.piecemeal import Piecemeal
from game.engine.records import PieceId, Point
from game.engine.wording import counted
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.movement import why_not_run
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests import carrying
from game.scenarios.chests.carrying import Carry, HeadOut
from game.scenarios.chests.claims import Drop, has_just_joined
from game.scenarios.chests.exits import THRESHOLD, exits
from game.scenarios.chests.pieces import Chest, carried, load_of, partner_of
from game.scenarios.chests.processions import Procession, plan_procession
from game.ui.board.pen import Lines, Pen, rings_of
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour
from game.ui.scenes.chests.claiming import ClaimTool
from game.ui.scenes.marks import RUNNING, draw_signpost, inches
from game.ui.scenes.mordheim.edges import out_to_the_edge
from game.ui.scenes.mordheim.forfeits import is_a_run, strung
from game.ui.scenes.mordheim.preview import Preview
from game.ui.scenes.tool import SLIP, Aim

_BLOCKED = Refusal(carrying.CARRY, "The way out is blocked. Move the others first.")


def shared_reach(table: Table, pair: Sequence[Warrior], pace: float) -> BaseGeometry:
    """Where either carrier can go with the other still in arm's length, through the same doors."""
    both, hold = [it.id for it in pair], carrying.ARMS_LENGTH + sum(it.radius for it in pair)
    one, other = (reach(table, it, pace, ignore=both) for it in pair)
    return (one & other.buffer(hold)) | (other & one.buffer(hold))


class HaulTool(ClaimTool):
    def withdrawal(self) -> str:
        if self.battle.option("victory") != "chests" and len(self.battle.contenders) == 2:
            return super().withdrawal()
        leaving = "Your warband will leave the table, and drop any chest that it is carrying."
        if self.battle.option("victory") == "chests":
            return f"{leaving} Those that it has saved still count."
        return f"{leaving} It can then win only on saved chests, if no warband outlasts the rest."

    @cached_property
    def _holders(self) -> list[PieceId]:
        """Those who may let go, which takes no move."""
        holders = (key for it in carried(self.battle, self.decision.seat) for key in it.carriers)
        return [it for it in holders if self.refusal(Drop(it)) is None]

    @property
    def _homebound(self) -> Warrior | None:
        """A carrier who is in hand; or with nobody in hand, one if only carriers can move."""
        warriors = self.battle.each(self.desk.selected or self.ready())
        laden = [it for it in warriors if load_of(self.battle, it)]
        return laden[0] if laden and (self.desk.selected or laden == warriors) else None

    def selectable(self) -> Sequence[PieceId]:
        return [*super().selectable(), *self._holders]

    def select(self, pieces: Sequence[PieceId]) -> None:
        """A pair moves as one, so either stands for both."""
        is_a_pair = len(pieces) == 2 and self._paired(pieces[0]) == pieces[1]
        super().select(pieces[:1] if is_a_pair else pieces)

    def _paired(self, piece: PieceId) -> PieceId | None:
        warrior = self.battle.pieces.get(piece)
        partner = partner_of(self.battle, warrior) if isinstance(warrior, Warrior) else None
        return partner.id if partner else None

    def together(self, goal: Point) -> Piecemeal[Preview]:
        group, claims = yield from plan_procession(
            self.battle, self.desk.selected, goal, walk_only=self.walk_only
        )
        if group is None or not self.battle.free_measuring:
            return Preview(group)
        yield
        moves = group.everyone(self.battle)
        saved = len(carrying.carried_off(self.battle, moves))
        stays = {it for it in self.desk.selected if self._paired(it)} - {it.piece for it in moves}
        notes = (
            "A pair cannot come" * bool(stays),
            counted(claims, "claim") * bool(claims),
            f"{counted(saved, 'chest')} saved" * bool(saved),
        )
        return (yield from self.in_company(group, moves, *notes))

    def runners(self, moves: Sequence[Move]) -> set[PieceId]:
        """A pair runs or walks as one. Its leader's move comes first."""
        gaits: dict[PieceId, bool] = {}
        for move in moves:
            if (partner := self._paired(move.piece)) is None:
                gaits[move.piece] = is_a_run(self.battle, move)
            elif move.piece not in gaits:
                past = carrying.past_a_walk(self.battle, Carry(move.piece, move.path))
                gaits[move.piece] = gaits[partner] = past > 0
        return {piece for piece, runs in gaits.items() if runs}

    def after(self, moves: Sequence[Move]) -> Battle:
        after = super().after(moves)
        for chest in carrying.carried_off(self.battle, moves):
            for carrier in chest.carriers:
                after.place(carrier, None)
        return after

    def reach_of(self, warrior: Warrior) -> list[tuple[Lines, str, Colour]]:
        """A pair's reach is shared: either may lead, at the slower one's pace."""
        chest = load_of(self.battle, warrior)
        if chest is None or len(chest.carriers) == 1:
            return super().reach_of(warrior)
        if carrying.why_not_carry(self.battle, chest):
            return []
        walk, most = carrying.paces(self.battle, chest)
        team, table = carrying.carriers(self.battle, chest), self.battle.table()
        paces = [(most, "Run together", RUNNING)] if most > walk else []
        paces.append((walk, "Walk", theme.WALK))
        return [
            (rings_of(shared_reach(table, team, pace)), f"{word} {inches(pace)}", colour)
            for pace, word, colour in paces
        ]

    def prompt(self) -> str:
        warrior = self.warrior
        if warrior and (chest := self.load) and warrior.id in self.ready():
            if stuck := carrying.why_not_carry(self.battle, chest):
                return f"{stuck.reason} {warrior.name} must let go to move."
            team = carrying.carriers(self.battle, chest)
            bars = (why_not_run(self.battle, it) for it in team if len(team) > 1)
            if slowed := next(filter(None, bars), None):
                return f"Walk toward an exit. {slowed.reason}"
            return f"Move {warrior.name} toward an exit: there the chest is safe."
        if warrior and self.within_grasp() and not self.is_hemmed_in(warrior):
            charge = " or a marked enemy to charge" if self.enemies else ""
            return f"Move {warrior.name}, or click a chest to claim it{charge}."
        if drops := [it.action for it in self.decision.options if isinstance(it.action, Drop)]:
            names = " or ".join(self.battle[it.piece].name for it in drops)
            return f"To shoot with {names}, select him and let go of the chest. Or end the phase."
        if warrior and self.is_spent and self.load:
            return f"{warrior.name} cannot move now, but may let go of the chest."
        if self.ready() and not (self.desk.selected or self.chargers):
            pick = "Click a ringed warrior, or drag a box round several, and make for"
            if self._homebound:
                return f"{pick} an exit."
            if self.loose:
                return f"{pick} the chests."
        return super().prompt()

    def buttoned(self) -> list[Option]:
        """A selected carrier has his own button for letting go."""
        own = list(map(Drop, self.desk.selected)) if self.load else []
        return [it for it in super().buttoned() if it.action not in own]

    def commands(self) -> list[Command]:
        warrior, chest = self.warrior, self.load
        if warrior is None or chest is None:
            return super().commands()
        partner = self._paired(warrior.id)
        hands_over = partner is not None and has_just_joined(self.battle, partner, chest)
        hint = "Handing the chest over keeps it where it is this turn" * hands_over
        drop = Command("Let go", partial(self.desk.act, Drop(warrior.id)), "D", hint=hint)
        return [drop, *super().commands()]

    def move_to(self, warrior: Warrior, pointer: Aim) -> Preview:
        if (load := load_of(self.battle, warrior)) and (carry := self._carry(load, pointer.at)):
            return self._carrying(carry)
        return super().move_to(warrior, pointer)

    def _carry(self, chest: Chest, goal: Point) -> Carry | None:
        battle, carrier = self.battle, self.battle[chest.carriers[0]]
        goal = out_to_the_edge(battle.land, carrier, goal, THRESHOLD)
        walk_only = self.walk_only and not battle.free_measuring
        carry = carrying.plan_carry(battle, chest, goal, walk_only=walk_only)
        past = carrying.past_a_walk(battle, carry) if carry else 0
        if carry and 0 < past <= SLIP and not carrying.leaves(battle, carry):
            return carrying.plan_carry(battle, chest, goal, walk_only=True)
        return carry

    def consider(self, order: object) -> None:
        if isinstance(order, HeadOut) and (carry := order.plan(self.battle)):
            self.preview = self._carrying(carry)

    def whose(self, option: Option) -> Sequence[PieceId]:
        """Either of a pair may head out."""
        action = option.action
        chest = (
            load_of(self.battle, self.battle[action.piece]) if isinstance(action, HeadOut) else None
        )
        return chest.carriers if chest else super().whose(option)

    def _carrying(self, carry: Carry) -> Preview:
        if not self.battle.free_measuring:
            return Preview(carry)
        moves = carry.moves(self.battle)
        if carrying.carried_off(self.battle, moves):
            return Preview(
                carry, moves, strung("Leave with the chest", *self.remarks(moves)), theme.GOOD
            )
        gait = "Run together" if carrying.past_a_walk(self.battle, carry) else "Carry"
        cost = self.battle.table().cost(carry.path)
        return Preview(
            carry, moves, strung(f"{gait} {inches(cost)}", *self.remarks(moves)), theme.GOLD
        )

    def order(self, action: Action) -> None:
        """Leaving with a chest is confirmed first if it will force rout tests."""
        planned: Action | None = action
        if isinstance(action, HeadOut):
            planned = action.plan(self.battle)
            if action.is_blocked(self.battle, planned):
                self.desk.refuse(_BLOCKED)
                return
        leaving = carrying.carried_off(self.battle, self._moves_of(planned))
        if leaving and carrying.forces_rout_tests(self.battle, *leaving):
            one = len(leaving) == 1
            warning = (
                "Those who leave count as lost. Your warband will then have to pass a rout test at "
                f"the start of every turn. The {'chest stays' if one else 'chests stay'} yours "
                "even if you rout."
            )
            label = f"Leave with the {'chest' if one else 'chests'}"
            self.desk.confirm(warning, label, partial(self.desk.act, action))
        else:
            self.desk.act(action)

    def _moves_of(self, action: Action | None) -> Sequence[Move]:
        if not isinstance(action, Carry | Procession) or self.refusal(action):
            return ()
        if isinstance(action, Carry):
            return action.moves(self.battle)
        return action.everyone(self.battle)

    def draw_over(self, pen: Pen) -> None:
        if carrier := self._homebound:
            ways_out = list(exits(self.battle, carrier.radius))
            for spot in ways_out:
                pen.pill(spot, "Exit", theme.GOOD, icon="flag")
            draw_signpost(pen, ways_out, "To an exit", "flag")
        else:
            draw_signpost(pen, [it.centre for it in self.loose], "To the chests", "chest")
        super().draw_over(pen)
