"""Choosing the next order: every plan of every ready miniature, weighed against doing nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from game.ai.goals.market.errands import errands, first_move, resting, standing
from game.ai.goals.market.fights import charges, fights, shots
from game.ai.goals.market.outlook import WATCH, Outlook, Plan
from game.ai.goals.market.projection import look_ahead
from game.ai.goals.market.spells import spells
from game.ai.players import Choice
from game.engine.actions import Decision, Done
from game.rules.alkemy import menu
from game.rules.alkemy.authority import Command, Commanded, commands
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import StandUp
from game.rules.alkemy.turn import Go, spendable

_WORTH_DOING = 0.02
_BLUNDER = 0.6
"""How far a beginner misjudges a plan."""


def plans(outlook: Outlook, miniature: Miniature, ap: int) -> list[Plan]:
    if miniature.down:
        reason = f"{miniature.name} can do nothing until it stands."
        value = resting(outlook, miniature) + 0.5
        return [Plan(miniature.id, value, reason, StandUp(miniature.id), material=0.5)]

    @cache
    def after() -> float:
        rest = resting(outlook, miniature) - WATCH * (miniature.ap - ap + 1)
        return max([rest, *(plan.value for plan in errands(outlook, miniature, ap - 1))])

    found = list(errands(outlook, miniature, ap))
    # A charge ends all movement and all work, so what can be done here comes first.
    if ap < 2 or not any(plan.action for plan in found):
        found += charges(outlook, miniature, ap)
    found += fights(outlook, miniature, ap)
    if ap > 0:
        found += (*shots(outlook, miniature, after), *spells(outlook, miniature, after))
    return found


def _free_orders(outlook: Outlook, miniature: Miniature) -> Iterator[Choice]:
    battle = outlook.battle
    for option in menu.free_orders(battle, miniature):
        yield Choice(option.action, "Components cost nothing to take, and save stones.")
    offers = []
    for option in commands(battle, miniature):
        assert isinstance(option.action, Command)
        friend = battle.pieces[option.action.friend]
        rest = min(resting(outlook, friend), standing(outlook, friend, friend.centre))
        gain = max((plan.value for plan in plans(outlook, friend, 1)), default=rest) - rest
        offers.append((gain, Choice(option.action, f"{friend.name} can use a free action.")))
    gain, choice = max(offers, key=lambda offer: offer[0], default=(0.0, Choice(Done())))
    if gain > (0.8 if miniature.ap else _WORTH_DOING):
        yield choice


def orders(outlook: Outlook, decision: Decision) -> Iterator[Choice]:
    """The orders worth giving, best first; then stopping; then the rest, in case it must act."""
    battle = outlook.battle
    ask = battle.state.steps[-1]
    ready = [battle.pieces[piece] for piece in decision.pieces]
    for miniature in ready:
        if miniature.active:
            yield from _free_orders(outlook, miniature)
    gains: list[tuple[float, Plan]] = []
    for miniature in ready:
        free = isinstance(ask, Commanded)
        ap = 1 if free else spendable(miniature)
        rest = resting(outlook, miniature) - WATCH * miniature.ap * free
        for plan in plans(outlook, miniature, ap):
            if outlook.level == "easy":
                plan = replace(plan, value=plan.value + outlook.rng.uniform(-1, 1) * _BLUNDER)
            gains.append((plan.value - rest, plan))
    gains.sort(key=lambda pair: -pair[0])
    worthwhile = [pair for pair in gains if pair[0] > _WORTH_DOING]
    ranked = _in_order(outlook, worthwhile, choosing_card=isinstance(ask, Go))
    yield from _choices(outlook, ranked)
    yield Choice(Done(), "Nothing more is worth an action point just now.")
    yield from _choices(outlook, [plan for _, plan in gains[len(worthwhile) :]])


def _in_order(outlook: Outlook, gains: list[tuple[float, Plan]], choosing_card: bool) -> list[Plan]:
    """Among cards, each one's best plan comes first, the most urgent leading."""
    if choosing_card:
        best = {plan.piece: plan for _, plan in reversed(gains)}
        firsts = [pair for pair in gains if best[pair[1].piece] is pair[1]]
        if outlook.level == "easy":
            outlook.rng.shuffle(firsts)
        else:
            firsts.sort(key=lambda pair: -(pair[1].urgent + 0.2 * pair[0]))
        gains = [*firsts, *(pair for pair in gains if best[pair[1].piece] is not pair[1])]
    if outlook.level == "hard":
        gains = look_ahead(outlook, gains)
    return [plan for _, plan in gains]


def _choices(outlook: Outlook, ranked: list[Plan]) -> Iterator[Choice]:
    for plan in ranked:
        action = plan.action
        if action is None and plan.post:
            action = first_move(outlook, outlook.battle.pieces[plan.piece], plan.post, plan.ap)
        if action is not None:
            yield Choice(action, plan.reason)
