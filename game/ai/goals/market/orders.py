"""Choosing the next order: every plan of every ready miniature, weighed against doing nothing."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai.goals.market.errands import errands, first_move, resting
from game.ai.goals.market.fights import charges, fights, shots
from game.ai.goals.market.foresight import at_stake, plan_together
from game.ai.goals.market.outlook import Outlook, Plan
from game.ai.goals.market.spells import spells
from game.ai.players import Choice
from game.engine.actions import Action, Decision, Done, Move
from game.engine.records import PieceId
from game.rules.alkemy import menu
from game.rules.alkemy.authority import Command, Commanded, commands
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Run, StandUp, Walk, resisting
from game.rules.alkemy.turn import Go, spendable
from game.scenarios.market.victory import DRAWN_ALREADY, cost_of_passing, is_drawn_already, verdict

_WORTH_DOING = 0.02
_BLUNDER = 0.6
"""How far a beginner misjudges a plan."""


def plans(outlook: Outlook, miniature: Miniature, ap: int) -> list[Plan]:
    """What it could do with so many action points. The first plan is to do nothing."""
    rest = resting(outlook, miniature, ap)
    if ap < 1:
        return [rest]
    if miniature.down:
        reason = f"{miniature.name} can do nothing until it stands."
        rising = replace(rest, value=rest.value + 0.5, reason=reason, action=StandUp(miniature.id))
        return [rest, rising]
    found = list(errands(outlook, miniature, ap))
    # A charge ends all movement and all work, so what can be done here comes first.
    if ap < 2 or not any(plan.action for plan in found):
        found += charges(outlook, miniature, ap)
    found += fights(outlook, miniature, ap)
    asides = (*shots(outlook, miniature), *spells(outlook, miniature))
    if aside := max(asides, key=lambda plan: plan.value, default=None):
        for then in (resting(outlook, miniature, ap - 1), *errands(outlook, miniature, ap - 1)):
            value = aside.value + then.value
            # Work at a vessel comes first, since a lucky check opens a better use for the AP.
            first = then if then.action else aside
            found.append(replace(then, value=value, reason=first.reason, action=first.action))
    return [rest, *found]


def _free_orders(outlook: Outlook, miniature: Miniature) -> Iterator[Choice]:
    battle = outlook.battle
    for option in menu.free_orders(battle, miniature):
        yield Choice(option.action, "Components cost nothing to take, and save stones.")
    offers = []
    for option in commands(battle, miniature):
        assert isinstance(option.action, Command)
        friend = battle.pieces[option.action.friend]
        values = [plan.value for plan in plans(outlook, friend, 1)]
        gain = max(values) - resting(outlook, friend, 0).value
        offers.append((gain, Choice(option.action, f"{friend.name} can use a free action.")))
    gain, choice = max(offers, key=lambda offer: offer[0], default=(0.0, Choice(Done())))
    if gain > (0.8 if miniature.ap else 0.25):
        yield choice


def orders(outlook: Outlook, decision: Decision) -> Iterator[Choice]:
    """The orders worth giving, best first; then stopping; then the rest, in case it must act."""
    battle = outlook.battle
    if is_drawn_already(battle):
        yield Choice(Done(), DRAWN_ALREADY)
    ask = battle.state.steps[-1]
    end = verdict(battle) if isinstance(ask, Go) and ask.after_pass else None
    if end and end.winner == outlook.seat:
        yield Choice(Done(), "Passing ends the turn, and wins the game.")
    ready = [battle.pieces[piece] for piece in decision.pieces]
    for miniature in ready:
        if miniature.active:
            yield from _free_orders(outlook, miniature)
    free = isinstance(ask, Commanded)
    choices = {it.id: plans(outlook, it, 1 if free else spendable(it)) for it in ready}
    gains = _gains(outlook, choices)
    if outlook.level == "hard" and not free:
        chosen = _foreseen(outlook, choices)
        worthwhile = [pair for pair in gains if any(pair[1] is plan for plan in chosen)]
    else:
        worthwhile = [pair for pair in gains if pair[0] > _WORTH_DOING]
    if isinstance(ask, Go):
        worthwhile = _in_card_order(outlook, worthwhile)
    yield from _choices(outlook, worthwhile)
    cost = cost_of_passing(battle, outlook.seat) if isinstance(ask, Go) else ""
    yield Choice(Done(), f"Nothing more is worth an action point just now. {cost}".strip())
    yield from _choices(outlook, gains)


def _gains(outlook: Outlook, choices: dict[PieceId, list[Plan]]) -> list[tuple[float, Plan]]:
    """Each plan with what it gains over doing nothing, best first."""
    blunder = _BLUNDER * (outlook.level == "easy")
    gains = [
        (plan.value - rest.value + blunder * outlook.rng.uniform(-1, 1), plan)
        for rest, *others in choices.values()
        for plan in others
    ]
    return sorted(gains, key=lambda pair: -pair[0])


def _foreseen(outlook: Outlook, choices: dict[PieceId, list[Plan]]) -> list[Plan]:
    side = outlook.battle.on_table(outlook.seat)
    return plan_together(
        outlook, {it.id: choices.get(it.id) or plans(outlook, it, spendable(it)) for it in side}
    )


def _in_card_order(outlook: Outlook, gains: list[tuple[float, Plan]]) -> list[tuple[float, Plan]]:
    """Each miniature's best plan comes first, and `hard` leads with the one most at stake."""
    best = {plan.piece: plan for _, plan in reversed(gains)}
    firsts = [pair for pair in gains if best[pair[1].piece] is pair[1]]
    if outlook.level == "easy":
        outlook.rng.shuffle(firsts)
    elif outlook.level == "hard":
        firsts.sort(key=lambda pair: -(at_stake(outlook, pair[1]) + 0.05 * pair[1].urgent))
    return [*firsts, *(pair for pair in gains if best[pair[1].piece] is not pair[1])]


def _choices(outlook: Outlook, gains: list[tuple[float, Plan]]) -> Iterator[Choice]:
    for _, plan in gains:
        action = plan.action
        if action is None and plan.post:
            action = first_move(outlook, outlook.battle.pieces[plan.piece], plan.post, plan.ap)
        if action is not None:
            warning = parting_warning(outlook.battle, action)
            yield Choice(action, plan.reason + _pace(action) + warning)


def _pace(action: Action) -> str:
    """A person who follows the arrow might otherwise run where a walk would do."""
    if isinstance(action, Run):
        return f" Run, for {Run.cost} AP."
    return f" Walk, for {Walk.cost} AP." if isinstance(action, Move) else ""


def parting_warning(battle: Battle, action: Action) -> str:
    if not isinstance(action, Move | Run):
        return ""
    held = resisting(battle, battle.pieces[action.piece], action.path[-1])
    return " Breaking away risks a parting blow." if held else ""
