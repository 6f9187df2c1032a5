"""Whom to charge, and whether to step into an enemy's charge."""

from typing import TypeAlias

from game.ai.goals.eye import chance_within
from game.ai.goals.mordheim.assaults import Assault, Plan
from game.ai.goals.mordheim.clashes import clash
from game.ai.goals.mordheim.tactics import Tactics, apart
from game.ai.players import Choice
from game.board.paths import Route
from game.engine.actions import Done, Pick
from game.engine.wording import a_chance
from game.rules.mordheim.attacks import chance_to_clear
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import Charge, Intercept, charge_route, meetings, must_charge
from game.rules.mordheim.movement import double_allowance
from game.rules.mordheim.previews import plan_charge, runs_on
from game.rules.mordheim.psychology import fears
from game.rules.mordheim.warriors import Warrior

Pair: TypeAlias = tuple[Warrior, Warrior]

_REHEARSALS = 3
_STRAIGHT = 0.1
"""The inches by which a route may exceed the gap and still be no detour."""
_BEGINNERS_NERVE = 0.2
_LONG_ODDS = 0.1
"""A charge that is less likely than this to fell its target needs another reason."""


def charge(tactics: Tactics) -> Choice | None:
    assault = Assault(tactics)
    found = _planned(assault) if tactics.style.weighs_odds else _nearest(assault)
    if found is None:
        return _compulsory(tactics)
    return Choice(Charge(found[0].id, found[1].id), _why(assault, *found))


def _compulsory(tactics: Tactics) -> Choice | None:
    """One that no plan holds. It must be declared before an unseen friend may move or hide."""
    for warrior in tactics.own:
        if target := must_charge(tactics.battle, warrior):
            reason = f"{warrior.name} is frenzied, and must charge."
            return Choice(Charge(warrior.id, target.id), reason)
    return None


def _planned(assault: Assault) -> Pair | None:
    """The next charge of the best plan that there is room to carry out."""
    for _ in range(_REHEARSALS):
        if not assault.chances or not (plan := assault.plan()):
            return None
        made, blocked, hindered = _rehearsed(assault, plan)
        if not (blocked or hindered):
            return made[0]
        for warrior, target in blocked:
            assault.rule_out(warrior, target)
    kept = {it: tuple(w for w, target in made if target.id == it) for it in plan}
    kept = {target: gang for target, gang in kept.items() if gang}
    return made[0] if assault.value(kept) > assault.value({}) else None


def _rehearsed(assault: Assault, plan: Plan) -> tuple[list[Pair], list[Pair], bool]:
    """The charges that would arrive, in order; those that the others leave no way for; and
    whether any has turned out less likely to arrive than the plan took it to be."""
    trial = assault.tactics.battle.imagined()
    charges = [(it, trial[target]) for target, gang in plan.items() for it in gang]
    # Those with furthest to go need the near side of their target.
    charges.sort(key=lambda it: -apart(*it))
    made, blocked, hindered = [], [], False
    while charges:
        warrior, target, route = _next_to_go(assault.tactics, trial, charges)
        charges.remove((warrior, target))
        if route is None:
            blocked.append((warrior, target))
        else:
            made.append((warrior, target))
            passing = chance_to_clear(trial.hurdles(warrior, route.path))
            passing *= _after_the_detour(assault.tactics, warrior, target, route)
            hindered |= assault.allow_for(warrior, target, passing)
            trial.place(warrior.id, route.path[-1])
    return made, blocked, hindered


def _after_the_detour(tactics: Tactics, warrior: Warrior, target: Warrior, route: Route) -> float:
    """The share of a charge's chance that is left once the eye follows its way round things."""
    if not tactics.eye or route.cost <= apart(warrior, target) + _STRAIGHT:
        return 1.0
    reach, way = double_allowance(warrior), route.cost * tactics.stretch(warrior, target)
    direct = chance_within(tactics.judged(warrior, target), reach, tactics.eye)
    return chance_within(way, reach, tactics.eye) / direct


def _next_to_go(
    tactics: Tactics, trial: Battle, charges: list[Pair]
) -> tuple[Warrior, Warrior, Route | None]:
    """One that could be intercepted waits, since another may tie up whoever would step in."""
    waiting = []
    for warrior, target in charges:
        route = _route(tactics, trial, warrior, target)
        if route is None or not meetings(trial, warrior, target, route.path):
            return warrior, target, route
        waiting.append((warrior, target, route))
    return waiting[0]


def _nearest(assault: Assault) -> Pair | None:
    tactics, battle = assault.tactics, assault.tactics.battle
    charges = ((battle[piece], battle[target]) for piece, target in assault.chances)
    for warrior, target in sorted(charges, key=lambda it: apart(*it)):
        appeal = _BEGINNERS_NERVE - apart(warrior, target) / 100
        keen = appeal > tactics.errand(warrior).focus or must_charge(battle, warrior)
        if keen and _route(tactics, battle, warrior, target):
            return warrior, target
    return None


def _route(tactics: Tactics, battle: Battle, warrior: Warrior, target: Warrior) -> Route | None:
    """The way of a charge that looks as if it would arrive."""
    reach = double_allowance(warrior) / tactics.stretch(warrior, target)
    route = charge_route(battle, warrior, target, "", reach)
    return None if route is None or battle.bars_path(warrior, route.path) else route


def _why(assault: Assault, warrior: Warrior, target: Warrior) -> str:
    tactics, arriving = assault.tactics, assault.chances[warrior.id, target.id]
    chance = arriving * tactics.duel(warrior, target).against(target.stance)
    plan = None if tactics.eye else plan_charge(tactics.battle, warrior, target)
    unless = ", unless he is intercepted" if plan and plan.interceptors else ""
    if fears(tactics.battle, warrior, target):
        unless = f", counting the fear test{unless}"
    if tactics.eye:
        unless = f", judging the distance by eye{unless}"
    if runs_on(tactics.battle, target):
        return f"A charge by {warrior.name} sends {target.name} fleeing further."
    if target.fallen:
        return (
            f"{target.name} is down: {warrior.name} has {a_chance(chance)} to finish him{unless}."
        )
    friends = [it for it in tactics.battle.foes(target) if it.seat == warrior.seat]
    if any(it.fallen for it in friends):
        return f"{warrior.name} can draw {target.name} off a fallen friend."
    odds = f"{warrior.name} has {a_chance(chance)} to bring {target.name} down by charging{unless}"
    if chance >= _LONG_ODDS:
        return f"{odds}."
    if friends:
        return f"{odds}, but every blow helps the friends in that fight."
    return f"{odds}, but it ties {target.name} down."


def intercept(tactics: Tactics, step: Intercept) -> Choice:
    """Step in with whoever meets the charge best, if he does so better than its target."""
    battle = tactics.battle
    charger, target = battle[step.charger], battle[step.target]
    able = [battle[it] for it in step.decision(battle).pieces]
    able = [it for it in able if not tactics.overlooks(it, "intercept")]

    def cost(warrior: Warrior) -> float:
        return clash(tactics, warrior, charger) + max(tactics.errand(warrior).focus, 0)

    if able and target.seat == tactics.seat:
        best = min(able, key=cost)
        if battle.may_spare(target) or cost(best) < cost(target):
            return Choice(Pick(best.id), f"{best.name} can take the charge for {target.name}.")
    return Choice(Done(), f"Nobody would do better by stepping in front of {target.name}.")
