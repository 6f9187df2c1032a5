"""The repair plan: it starts as suggested, and points can be moved from job to job."""

from collections.abc import Sequence
from functools import partial

from game.engine.actions import Action
from game.engine.records import PieceId
from game.rules.knight_hawks.actions import Job, Repair
from game.rules.knight_hawks.repair import BEST_CHANCE, open_jobs, repair_test, suggested_plan
from game.rules.knight_hawks.ships import ADF, HULL, MR
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks.card import with_rounds
from game.ui.scenes.knight_hawks.console import Console, SpaceTool
from game.ui.scenes.knight_hawks.sheet import Row
from game.ui.scenes.tool import Aim, Desk

STEP = 5
_GAINS = {HULL: " +1d10", ADF: " +1 thrust", MR: " +1 turn"}


class Repairs(SpaceTool):
    sheet_title = "Repair plan"

    def __init__(self, desk: Desk, console: Console) -> None:
        super().__init__(desk, console)
        ships = (self.battle.pieces[it] for it in self.ready())
        self.jobs = [(ship.id, system) for ship in ships for system in open_jobs(ship)]
        self.points = self._suggested()
        self.chosen = 0
        self._choose(next((job for job, points in enumerate(self.points) if points), 0))

    def prompt(self) -> str:
        return "Confirm the repairs, or move points: each adds 1% to a job's chance."

    def commands(self) -> list[Command]:
        return [
            *self._adjusters(self.chosen, ("Fewer", "A"), ("More", "D")),
            Command("Next job", lambda: self._choose(self.chosen + 1), "W"),
            Command("Repair", self._repair, "Enter", True),
        ]

    def _repair(self) -> None:
        jobs = tuple(Job(*job, it) for job, it in zip(self.jobs, self.points, strict=True) if it)
        order = partial(self.desk.act, Repair(jobs))
        if jobs:
            order()
        else:
            self.desk.confirm("No job has been given any points.", "Repair nothing", order)

    def side_commands(self) -> list[Command]:
        hint, chosen = self.decision.options[0].hint, self.points == self._suggested()
        return [
            Command("The suggested plan", self._suggest, "B", chosen=chosen, hint=hint),
            self.standing_order("Always as suggested"),
        ]

    def rows(self) -> Sequence[Row]:
        rows = []
        for ship in self.ready():
            full = self.battle.pieces[ship].dcr
            rows.append(Row(ship, f"{full - self._spare(ship)} of {full} points", theme.MUTED))
            rows += map(self._row, self._jobs_of(ship))
        return rows

    def select(self, pieces: Sequence[PieceId]) -> None:
        for ship in pieces[:1]:
            self._choose(self._jobs_of(ship)[0])

    def cancel(self) -> bool:
        return False

    def click(self, pointer: Aim, adding: bool = False) -> None:
        self.select([it for it in self.ready() if it == pointer.piece])

    def _row(self, job: int) -> Row:
        points, chosen, (ship, system) = self.points[job], job == self.chosen, self.jobs[job]
        return Row(
            with_rounds(self.battle.pieces[ship], system) + _GAINS.get(system, ""),
            f"{repair_test(points).needed}%",
            theme.GOLD if points else theme.MUTED,
            partial(self._choose, job),
            chosen,
            self._adjusters(job, ("−", ""), ("+", "")),
        )

    def _adjusters(self, job: int, fewer: tuple[str, str], more: tuple[str, str]) -> list[Command]:
        """Each is given by its label and its key."""
        points = self.points[job]
        ways = (fewer, -STEP, points > 0), (more, STEP, points < self._most(job))
        return [
            Command(label, partial(self._give, job, step), key, enabled=open_)
            for (label, key), step, open_ in ways
        ]

    def _choose(self, job: int) -> None:
        self.chosen = job % len(self.jobs)
        self.desk.selected[:] = self.jobs[self.chosen][:1]

    def _give(self, job: int, points: int) -> None:
        """Points that the ship cannot spare come from its best-served other job."""
        self._choose(job)
        ship = self.jobs[job][0]
        self.points[job] = min(max(self.points[job] + points, 0), self._most(job))
        while self._spare(ship) < 0:
            others = (it for it in self._jobs_of(ship) if it != job)
            self.points[max(others, key=self.points.__getitem__)] -= 1

    def _most(self, job: int) -> int:
        return min(BEST_CHANCE, self.battle.pieces[self.jobs[job][0]].dcr)

    def _spare(self, ship: PieceId) -> int:
        return self.battle.pieces[ship].dcr - sum(self.points[it] for it in self._jobs_of(ship))

    def _jobs_of(self, ship: PieceId) -> list[int]:
        return [i for i, job in enumerate(self.jobs) if job[0] == ship]

    def _suggest(self) -> None:
        self.points = self._suggested()

    def take_up(self, order: Action) -> None:
        if isinstance(order, Repair):
            self.points = self._points_of(order)

    def _suggested(self) -> list[int]:
        return self._points_of(suggested_plan(self.battle))

    def _points_of(self, plan: Repair) -> list[int]:
        points = [0] * len(self.jobs)
        for job in plan.jobs:
            alike = (i for i, it in enumerate(self.jobs) if it == (job.ship, job.system))
            points[next(i for i in alike if not points[i])] = job.points
        return points
