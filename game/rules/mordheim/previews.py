"""What an order would do, for the window and the computer players. Nothing here changes a state."""

from collections.abc import Sequence
from math import dist, inf, sqrt
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.board.bases import Disc
from game.board.lines import Polyline, closest_approach, cut, length
from game.board.measure import EPSILON, Thing, distance
from game.board.paths import whole_way
from game.board.sight import Sight
from game.board.table import Table
from game.engine.actions import Move
from game.engine.dice import D6, TWO_D6, Dice, at_most
from game.engine.errors import passes
from game.engine.piecemeal import Piecemeal
from game.engine.records import PieceId, Point
from game.rules.mordheim import charges, movement
from game.rules.mordheim.attacks import Hurdle
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.blows import can_fight, fighter
from game.rules.mordheim.charges import must_charge, why_not_charge
from game.rules.mordheim.combat import opening_weapon, precedence
from game.rules.mordheim.movement import MoveTogether, why_not_move
from game.rules.mordheim.movement import why_not_run as why_not_run
from game.rules.mordheim.odds import Odds, melee_odds, odds_against
from game.rules.mordheim.psychology import fears, leadership
from game.rules.mordheim.shooting import Shoot, legal_shots
from game.rules.mordheim.travel import short_of_enemies, stoppered
from game.rules.mordheim.warriors import Warrior

_NEAR_ENOUGH, _A_SHUFFLE = 0.05, 2.0
_ASIDE = 2.5
"""The furthest from his own way that one of a group goes to get round his friends."""
_WORTH_A_TEST = 3.0
"""The most inches that a suggested move gives up rather than risk a test."""
_FAR_ROUND = 2.5
"""Nor does it grow more than so many times longer: such a short cut is meant."""
_DEAD_END = 2.0
"""A safe way that must stop this much further from the goal is no way round."""
_BEYOND_REACH = 16.0
"""How far past his allowance a charge's route is still worked out, to show how short it falls."""


class Allowances(NamedTuple):
    """The inches left to a warrior for each kind of move; 0 for one that he may not make."""

    walk: float
    run: float
    charge: float

    @property
    def move(self) -> float:
        """The furthest that he can go without charging."""
        return max(self.walk, self.run)


def allowances(battle: Battle, warrior: Warrior) -> Allowances:
    if why_not_move(battle, warrior):
        return Allowances(0, 0, 0)
    double = max(movement.double_allowance(warrior), 0)
    return Allowances(
        max(movement.walk_allowance(warrior), 0),
        0 if why_not_run(battle, warrior) else double,
        0 if why_not_charge(battle, warrior) else double,
    )


class MovePlan(Struct, frozen=True):
    piece: PieceId
    path: Polyline
    cost: float
    gait: str
    allowance: float
    reaches: bool
    """Whether it ends at the goal."""
    halt: Point | None
    """Where something will first interrupt it."""

    @property
    def action(self) -> Move:
        return Move(self.piece, self.path)


def plan_move(
    battle: Battle, warrior: Warrior, goal: Point, *, walk_only: bool = False
) -> MovePlan | None:
    """The way to a point, or as far toward it as he can go. None if he cannot go at all."""
    allowed = allowances(battle, warrior)
    table = battle.table(warrior.seat)
    goal = table.kept_on(goal, warrior.radius)
    way = prudent_way(battle, warrior, Disc(goal), allowed.walk if walk_only else allowed.move)
    path = short_of_enemies(battle, warrior, way)
    if length(path) <= EPSILON:
        return None
    cost = table.cost(path)
    gait = movement.gait_for(warrior, cost)
    return MovePlan(
        warrior.id,
        path,
        cost,
        gait.name,
        allowed.run if gait is movement.RUNNING else allowed.walk,
        dist(path[-1], goal) <= _NEAR_ENOUGH,
        halt_on(battle, warrior, path),
    )


def halt_on(battle: Battle, warrior: Warrior, path: Polyline) -> Point | None:
    halt = battle.halt(warrior, path)
    return cut(path, halt.inches)[-1] if halt else None


def prudent_way(
    battle: Battle,
    warrior: Warrior,
    goal: Thing,
    allowance: float,
    company: Sequence[PieceId] = (),
    inches: float = 0.0,
) -> Polyline:
    """It goes round a test on the way if it can still arrive. One who would not arrive anyway, or
    who moves in company, gives up a little ground for that."""

    def toward(ground: Table, most: float) -> Polyline:
        return whole_way(ground, warrior, goal, most, company, inches)

    whole = toward(table := battle.table(warrior.seat), allowance)
    if shut := battle.shut_to(warrior, whole):
        whole = toward(table := stoppered(table, shut), allowance)
    way = table.until_spent(whole, allowance, company)
    if not battle.hurdles(warrior, way):
        return way
    stopped = stoppered(table, battle.pitfalls())
    detour = toward(stopped, allowance)
    unfinished = table.cost(way, company) > allowance - _NEAR_ENOUGH
    if unfinished and distance(detour[-1], goal) > _DEAD_END:
        through, around = (distance(toward(it, inf)[-1], goal) for it in (table, stopped))
        if around > through + _DEAD_END:
            return way
    safe = stopped.until_spent(detour, allowance, company)
    short, spared = distance(way[-1], goal), _NEAR_ENOUGH
    if company or unfinished:
        spared = min(_WORTH_A_TEST, (distance(warrior.centre, goal) - short) / 2)
    arrives = distance(safe[-1], goal) <= short + spared
    will_do = arrives and length(safe) <= _FAR_ROUND * length(way)
    return safe if will_do and not battle.hurdles(warrior, safe) else way


def plan_group(
    battle: Battle, pieces: Sequence[PieceId], goal: Point, *, walk_only: bool = False
) -> Piecemeal[MoveTogether | None]:
    """Move several toward one point, keeping their formation but closing it up if it is loose."""
    group = [it for it in map(battle.__getitem__, pieces) if it.at and not must_charge(battle, it)]
    if not group:
        return None
    x, y = (fmean(it.centre[axis] for it in group) for axis in (0, 1))
    spread = max(dist(it.centre, (x, y)) for it in group)
    scale = min(1.3 * sqrt(len(group)) / spread, 1) if spread else 1
    ways: dict[PieceId, Polyline] = {}
    for warrior in group:
        spot = goal[0] + (warrior.centre[0] - x) * scale, goal[1] + (warrior.centre[1] - y) * scale
        # A place beyond a wall would send him off by another way.
        spot = battle.land.until_blocked(warrior.placed(goal), (goal, spot))[-1]
        spot = battle.table(warrior.seat).kept_on(spot, warrior.radius)
        allowed = allowances(battle, warrior)
        allowance = allowed.walk if walk_only else allowed.move
        ways[warrior.id] = prudent_way(battle, warrior, Disc(spot), allowance, pieces)
        yield
    trial, moves = battle.imagined(), []
    queue = _in_marching_order(sorted(group, key=lambda it: (dist(it.centre, goal), it.id)), ways)
    for place, warrior in enumerate(queue):
        way = ways[warrior.id]
        plan = yield from _plan_in_company(trial, trial[warrior.id], way, walk_only)
        end = plan.path[-1] if plan else warrior.centre
        stuck = dist(warrior.centre, end) < _A_SHUFFLE < dist(end, way[-1])
        if stuck and place < len(group):
            # Two may each stand in the other's way: he tries again behind the rest.
            queue.append(warrior)
        elif plan is not None and passes(movement.check_move, trial, plan.action):
            moves.append(plan.action)
            trial.place(warrior.id, plan.path[-1], deeds=("moved",))
    return MoveTogether(tuple(moves)) if moves else None


def _in_marching_order(group: list[Warrior], ways: dict[PieceId, Polyline]) -> list[Warrior]:
    """As given, except that each waits for those who stand in his way."""
    ahead = {
        warrior.id: {
            it.id
            for it in group
            if it is not warrior
            and _off(ways[warrior.id], it.centre) < it.radius + warrior.radius - _NEAR_ENOUGH
        }
        for warrior in group
    }
    waiting, order = {it.id: it for it in group}, []
    while waiting:
        order.append(waiting.pop(min(waiting, key=lambda it: len(ahead[it] & waiting.keys()))))
    return order


def _off(way: Polyline, point: Point) -> float:
    return dist(cut(way, closest_approach(way, point))[-1], point)


def _plan_in_company(
    battle: Battle, warrior: Warrior, way: Polyline, walk_only: bool
) -> Piecemeal[MovePlan | None]:
    """He takes the way that he would take alone. Where friends fill it he steps round them or
    queues behind them, but never goes off to find another door."""
    around = plan_move(battle, warrior, way[-1], walk_only=walk_only)
    yield
    if around is not None and around.reaches:
        return around
    if around is not None and any(_off(way, it) > _ASIDE for it in around.path):
        around = None
    stop = battle.table(warrior.seat).until_blocked(warrior, way)[-1]
    queued = plan_move(battle, warrior, stop, walk_only=walk_only)
    yield
    best = min(
        filter(None, (around, queued)), key=lambda it: dist(it.path[-1], way[-1]), default=None
    )
    return best if best and dist(best.path[-1], way[-1]) < dist(warrior.centre, way[-1]) else None


class ChargePlan(Struct, frozen=True):
    path: Polyline
    cost: float
    allowance: float
    seen: bool
    """If not, he must sense the target."""
    interceptors: tuple[PieceId, ...]


def plan_charge(
    battle: Battle, warrior: Warrior, target: Warrior, also: PieceId = ""
) -> ChargePlan | None:
    allowance = movement.double_allowance(warrior)
    route = charges.charge_route(battle, warrior, target, also, allowance)
    able = tuple(charges.meetings(battle, warrior, target, route.path)) if route else ()
    route = route or charges.charge_route(battle, warrior, target, also, allowance + _BEYOND_REACH)
    if route is None:
        return None
    return ChargePlan(route.path, route.cost, allowance, battle.sees(warrior, target), able)


def charge_targets(battle: Battle, warrior: Warrior) -> tuple[PieceId, ...]:
    """Whom he may declare a charge on: without free measuring, any enemy who is not hidden,
    unless he must charge."""
    if battle.free_measuring:
        enemies = list(charges.reachable(battle, warrior))
    else:
        enemies = [] if why_not_charge(battle, warrior) else battle.enemies(warrior)
    open_to = (it for it in enemies if not it.has("hidden") and it.id not in warrior.touching)
    return tuple(it.id for it in open_to if not charges.shirks_frenzy(battle, warrior, it))


def chargers(battle: Battle) -> tuple[PieceId, ...]:
    """Who could still charge this turn."""
    own = battle.warriors(battle.state.seat)
    if battle.free_measuring:
        return tuple(it.id for it in own if any(charges.reachable(battle, it)))
    return tuple(it.id for it in own if charge_targets(battle, it))


def sight(battle: Battle, warrior: Warrior, target: Warrior) -> Sight:
    return battle.sight(warrior, target)


def shots(battle: Battle, warrior: Warrior) -> tuple[Shoot, ...]:
    return tuple(legal_shots(battle, warrior))


def blow_odds(battle: Battle, warrior: Warrior, target: Warrior) -> Odds:
    """All of his attacks on one enemy, as they both stand."""
    return melee_odds(fighter(battle, warrior), fighter(battle, target))


def charge_odds(
    battle: Battle,
    warrior: Warrior,
    target: Warrior,
    also: PieceId = "",
    plan: ChargePlan | None = None,
) -> Odds:
    """The blows that he strikes if nobody intercepts him or strikes him down first."""
    plan = plan or plan_charge(battle, warrior, target, also)
    named = [target, battle[also]] if also else [target]
    tests = []
    if not battle.sees(warrior, target):
        tests.append(Hurdle("Sense the enemy", charges.sensing(warrior), D6))
    if any(fears(battle, warrior, it) for it in named):
        tests.append(Hurdle("Overcome fear", leadership(battle, warrior), TWO_D6))
    if plan:
        tests += battle.hurdles(warrior, plan.path)
    at = plan.path[-1] if plan else warrior.centre
    struck = first_struck(battle, target, also)
    odds = arrival_odds(battle, warrior, at, struck)
    if horror := charges.unforeseen(battle, warrior, named, battle.enemies_touched(warrior, at)):
        nerve = leadership(battle, replace(warrior, at=at))
        afraid = replace(warrior, deeds=(*warrior.deeds, "afraid"))
        test = Hurdle(f"Face {horror.name} (or need 6s)", nerve, TWO_D6)
        odds = odds.or_else(test, arrival_odds(battle, afraid, at, struck))
    return odds.after(*tests)


def first_struck(battle: Battle, target: Warrior, also: PieceId) -> Warrior:
    """A charge's target; or the second enemy, if the first runs, or is down while he stands."""
    if not also or runs_on(battle, second := battle[also]) or battle.may_spare(second):
        return target
    return second if runs_on(battle, target) or (target.fallen and not second.fallen) else target


def runs_on(battle: Battle, warrior: Warrior) -> bool:
    """Whether, if he were charged, he would flee again before any blow."""
    return warrior.stance == "fleeing" and not battle.bars(warrior, "move")


def arrival_odds(battle: Battle, warrior: Warrior, at: Point, target: Warrior) -> Odds:
    """The blows of a charger who has got there."""
    if runs_on(battle, target):
        return odds_against(target, [])
    return blow_odds(battle, _arrived(warrior, at), target)


def _arrived(warrior: Warrior, at: Point) -> Warrior:
    calmed = ("calmed",) * warrior.has("calmed")
    return replace(warrior, at=at, deeds=(*warrior.deeds, "charged"), conditions=calmed)


def forestalls(battle: Battle, warrior: Warrior, at: Point, target: Warrior) -> str:
    """How a charge's target gets in first, if he does. `charge_odds` leaves that out."""
    met = replace(target, touching=(*target.touching, warrior.id))
    if not can_fight(battle, met):
        return ""
    ours, theirs = precedence(battle, _arrived(warrior, at)), precedence(battle, met)
    if theirs < ours:
        return "strikes first"
    if opening_weapon(met):
        return "shoots first"
    return "may strike first, on a roll-off" if theirs == ours else ""


def shot_odds(battle: Battle, shot: Shoot, stretch: float = 1) -> Odds:
    """One shot, if it is in range. Raises a `Refusal` if he has no such weapon."""
    aim = shot.aim(battle, stretch)
    odds = odds_against(aim.target, [aim.attack] if aim.in_range else [])
    if aim.scatters or not aim.target.touching:
        return odds
    crowd = Dice(1, 1 + len(aim.target.touching))
    return odds.after(Hurdle("Pick him out", at_most(1, f"One of {crowd.sides} in a fight"), crowd))
