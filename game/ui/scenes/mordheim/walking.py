"""What a click on the ground would make of a move, and the label that foretells it."""

from collections.abc import Sequence
from functools import cached_property
from math import dist

from game.board.lines import Polyline, length
from game.board.measure import EPSILON
from game.board.paths import path_to
from game.engine.actions import Action, Move
from game.engine.piecemeal import Piecemeal
from game.engine.records import PieceId, Point
from game.rules.mordheim import previews
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.warriors import Warrior
from game.ui.kit import theme
from game.ui.scenes.marks import RUNNING, WALKING, inches
from game.ui.scenes.mordheim.forfeits import (
    concealment,
    doused,
    given_up,
    is_a_run,
    left_alone,
    once_made,
    risked,
    running,
    strung,
)
from game.ui.scenes.mordheim.orders import OrdersTool
from game.ui.scenes.mordheim.preview import Preview
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import SLIP, Aim

FORGIVEN = 1.5
"""A click this many inches past his reach still sends a warrior as far as he can go."""
WALK_ONLY = "Walk only"


class WalkTool(OrdersTool):
    """A scenario adds what else hangs on a move by `outcome`, `own_remarks` and `after`."""

    @property
    def walk_only(self) -> bool:
        return WALK_ONLY in self.desk.switches

    @cached_property
    def chargers(self) -> Sequence[PieceId]:
        return previews.chargers(self.battle) if self.battle.free_measuring else ()

    def together(self, goal: Point) -> Piecemeal[Preview]:
        group = yield from previews.plan_group(
            self.battle, self.desk.selected, goal, walk_only=self.walk_only
        )
        if group is None or not self.battle.free_measuring:
            return Preview(group)
        return (yield from self.in_company(group, group.moves))

    def in_company(self, group: Action, moves: Sequence[Move], *notes: str) -> Piecemeal[Preview]:
        """Whoever is stopped first keeps the rest waiting, so only his halt is marked."""
        yield
        halts = (previews.halt_on(self.battle, self.battle[it.piece], it.path) for it in moves)
        halt = next(filter(None, halts), None)
        yield
        company = {*self.desk.selected, *(it.piece for it in moves)}
        runners = self.runners(moves)
        gait = running(self.battle, runners, len(company))
        label = strung(gait, *notes, *self._remarks(moves, runners))
        return Preview(group, moves, label, halt=halt)

    def move_to(self, warrior: Warrior, pointer: Aim) -> Preview:
        if not self.battle.free_measuring:
            plan = previews.plan_move(self.battle, warrior, pointer.at, walk_only=self.walk_only)
            return Preview(plan.action if plan else None)
        table = self.battle.table(warrior.seat)
        goal = table.kept_on(pointer.at)
        if dist(goal, warrior.centre) <= EPSILON:
            return Preview(None)
        route = path_to(table, warrior, goal, 30)
        too_far = route and self._shortfall(warrior, route.path) > FORGIVEN
        plan = None if too_far else previews.plan_move(self.battle, warrior, pointer.at)
        if plan is not None and dist(plan.path[-1], goal) <= FORGIVEN:
            plan = self._as_meant(warrior, plan)
            self.tip = refusal_tip(self.refusal(plan.action))
            if self.tip is not None:
                return Preview(plan.action, [plan.action], colour=theme.BAD)
            label = strung(f"{plan.gait} {inches(plan.cost)}", *self.remarks([plan.action]))
            colour = RUNNING if plan.gait == "run" else WALKING
            return Preview(plan.action, [plan.action], label, colour, plan.halt)
        move = Move(warrior.id, route.path if route else (warrior.centre, goal))
        return Preview(
            move, [move], f"Too far: {inches(route.cost)}" if route else "No way there", theme.BAD
        )

    def _as_meant(self, warrior: Warrior, plan: previews.MovePlan) -> previews.MovePlan:
        """A click that is a hair past a walk is a walk, if that comes to the same."""
        walk = previews.allowances(self.battle, warrior).walk
        if plan.gait != "run" or plan.cost > walk + SLIP:
            return plan
        walked = previews.plan_move(self.battle, warrior, plan.path[-1], walk_only=True)
        if walked and self.outcome(walked.action) == self.outcome(plan.action):
            return walked
        return plan

    def outcome(self, move: Move) -> tuple[object, ...]:
        """All that hangs on just where it ends."""
        halts = self.battle.halt(self.battle[move.piece], move.path) is not None
        return halts, doused(self.battle, [move])

    def _shortfall(self, warrior: Warrior, path: Polyline) -> float:
        """The inches of a path that are beyond his longest move."""
        most = previews.allowances(self.battle, warrior).move
        paid = self.battle.table(warrior.seat).until_spent(path, most)
        return length(path) - length(paid)

    def remarks(self, moves: Sequence[Move]) -> list[str]:
        """For their label."""
        return self._remarks(moves, self.runners(moves))

    def _remarks(self, moves: Sequence[Move], runners: set[PieceId]) -> list[str]:
        battle, after = self.battle, self.after(moves)
        return [
            *self.own_remarks(moves, after),
            doused(battle, moves),
            risked(battle, moves),
            left_alone(battle, after),
            concealment(battle, after, moves, runners),
            given_up(battle, moves, runners, len(self.other_chargers())),
        ]

    def runners(self, moves: Sequence[Move]) -> set[PieceId]:
        return {it.piece for it in moves if is_a_run(self.battle, it)}

    def own_remarks(self, moves: Sequence[Move], after: Battle) -> list[str]:
        """The scenario's, which come first."""
        return []

    def after(self, moves: Sequence[Move]) -> Battle:
        return once_made(self.battle, moves)

    def other_chargers(self) -> list[PieceId]:
        return [it for it in self.chargers if [it] != self.desk.selected]
