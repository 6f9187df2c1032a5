"""Repairs: every third turn, each ship shares its DCR among its jobs."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import pow
from random import Random

from game.engine.actions import Action, Decision, Done, Option
from game.engine.dice import D10, D100, Roll, Target
from game.engine.errors import Refusal
from game.engine.steps import Ask, Step
from game.engine.wording import counted
from game.rules.knight_hawks.actions import DONE, SUGGESTED, Job, Repair
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import hull_weakness
from game.rules.knight_hawks.ships import (
    ADF,
    COMBAT_CONTROL,
    DAMAGE_CONTROL,
    FIRE,
    HULL,
    MR,
    NAVIGATION,
    SHORT_CIRCUIT,
    Ship,
    system_name,
)
from game.rules.knight_hawks.tables import WEAPONS, code_of, weapon_of

REPAIR_EVERY = 3
BEST_CHANCE = 89
BOTCHED = 99

_OPTIONS = (
    Option("Follow the suggested plan", SUGGESTED, "Each ship mends what matters most first."),
    Option("Make no repairs", DONE),
)
_URGENCY = {FIRE: 20.0, NAVIGATION: 14.0, COMBAT_CONTROL: 4.0, DAMAGE_CONTROL: 3.5}


def is_repair_turn(turn: int) -> bool:
    return turn > 0 and turn % REPAIR_EVERY == 0


def open_jobs(ship: Ship) -> list[str]:
    """What a ship may try to mend, with an entry for each lost point of ADF and MR."""
    lost = [ADF] * (ship.profile.adf - ship.adf) + [MR] * (ship.profile.mr - ship.mr)
    jobs = [*ship.faults, *lost, *([HULL] if ship.damage else [])]
    return [it for it in jobs if it not in ship.beyond_repair] if ship.dcr else []


def repair_test(points: int) -> Target:
    return Target(points, "Repair points given", under=True, limits=(0, BEST_CHANCE))


def urgency(ship: Ship, system: str) -> float:
    """How much a suggested plan wants a job done."""
    if system == HULL:
        return min(ship.damage, 5.5) * (2 if hull_weakness(ship) else 0.7)
    if system == MR:
        return 16 / pow(1 + ship.mr, 1.5)
    if system == ADF:
        return 12 / pow(1 + ship.adf, 1.5)
    if ship.rounds.get(system) == 0:
        return 0.1
    if code_of(system) in WEAPONS:
        return weapon_of(system).mean_damage / 2 + 2
    return _URGENCY.get(system, 2.0)


def suggested_plan(battle: Battle, rank: Callable[[Ship, str], float] = urgency) -> Repair:
    """A job's chance grows evenly with its points, so the most urgent takes all it can use."""
    jobs = []
    for ship in battle.fleet(battle.state.seat):
        left, wanted = ship.dcr, {it: rank(ship, it) for it in open_jobs(ship)}
        for system in sorted(open_jobs(ship), key=wanted.__getitem__, reverse=True):
            if points := min(left, BEST_CHANCE):
                jobs.append(Job(ship.id, system, points))
                left -= points
    return Repair(tuple(jobs))


class PlanRepairs(Ask[Battle], frozen=True, tag="hawks.plan-repairs"):
    def forced(self, battle: Battle) -> Action | None:
        return None if any(map(open_jobs, battle.fleet(battle.state.seat))) else DONE

    def decision(self, battle: Battle) -> Decision:
        seat = battle.state.seat
        ships = tuple(it.id for it in battle.fleet(seat) if open_jobs(it))
        prompt = "Share each damaged ship's repair points among its jobs."
        return Decision(seat, "hawks.repair", prompt, options=_OPTIONS, pieces=ships)

    def check(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Repair):
            for ship in dict.fromkeys(job.ship for job in action.jobs):
                own = battle.own_ship(ship, battle.state.seat, "hawks.repair")
                _check_jobs(own, [job for job in action.jobs if job.ship == ship])
        elif not isinstance(action, Done) and action != SUGGESTED:
            raise Refusal("hawks.sequence", "That must wait, as repairs are being planned now.")

    def answer(self, battle: Battle, action: Action) -> None:
        plan = suggested_plan(battle) if action == SUGGESTED else action
        if isinstance(plan, Repair):
            battle.then(*map(AttemptRepair, plan.jobs))

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        yield suggested_plan(battle, lambda ship, system: rng.random())
        yield from (SUGGESTED, DONE)


class AttemptRepair(Step[Battle], frozen=True, tag="hawks.attempt-repair"):
    job: Job

    def run(self, battle: Battle) -> None:
        ship, system = battle.pieces[self.job.ship], self.job.system
        if system in ship.beyond_repair:
            return
        task = "put out its fire" if system == FIRE else f"repair its {system_name(system)}"
        wording = f"{ship.id} manages to {task}", f"{ship.id} fails to {task}"
        roll = battle.roll(
            "hawks.repair", D100, repair_test(self.job.points), wording, piece=ship.id
        )
        if roll:
            _mend(battle, ship, system)
        elif roll.total >= BOTCHED:
            battle.change(ship.id, beyond_repair=(*ship.beyond_repair, system))
            battle.tell("hawks.repair", f"{ship.id} can never now {task}", piece=ship.id)


def _check_jobs(ship: Ship, jobs: list[Job]) -> None:
    rule, possible = "hawks.repair", Counter(open_jobs(ship))
    for system, count in Counter(job.system for job in jobs).items():
        name = f"{ship.id}'s {system_name(system)}"
        if system in ship.beyond_repair:
            raise Refusal(rule, f"{name} is beyond repair.")
        if not possible[system]:
            raise Refusal(rule, f"{ship.id} has no such damage to repair.")
        if count > possible[system]:
            raise Refusal(rule, f"{name} can take only {counted(possible[system], 'job')}.")
    if any(job.points < 1 for job in jobs):
        raise Refusal(rule, "A repair job needs at least 1 point.")
    if (given := sum(job.points for job in jobs)) > ship.dcr:
        raise Refusal(rule, f"{ship.id} has {ship.dcr} repair points to share, not {given}.")


def _mend(battle: Battle, ship: Ship, system: str) -> None:
    roll = None
    if system == HULL:
        roll = Roll(D10, battle.throw("hawks.hull-repair", D10))
        mended = min(roll.total, ship.damage)
        battle.change(ship.id, hull=ship.hull + mended)
        text = f"{ship.id} regains {mended} hull"
    elif system == ADF:
        text = f"{ship.id}'s thrust rises to {battle.change(ship.id, adf=ship.adf + 1).adf}"
    elif system == MR:
        text = f"{ship.id}'s turns rise to {battle.change(ship.id, mr=ship.mr + 1).mr}"
    else:
        battle.change(ship.id, faults=tuple(it for it in ship.faults if it != system))
        outcome = {FIRE: "is out", SHORT_CIRCUIT: "is cleared"}.get(system, "is in order again")
        text = f"{ship.id}'s {system_name(system)} {outcome}"
    rule = "hawks.repair" if roll is None else "hawks.hull-repair"
    battle.tell(rule, text, roll, piece=ship.id, target=ship.id, cue="heal")
