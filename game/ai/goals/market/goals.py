"""Hands each kind of decision to the part of the player that knows it."""

from collections.abc import Iterator
from random import Random

from game.ai.goals.market import laying
from game.ai.goals.market.cards import choose_card
from game.ai.goals.market.orders import orders
from game.ai.goals.market.outlook import PACE, Outlook
from game.ai.goals.market.spells import improvement
from game.ai.players import Choice, Goals, Level
from game.board.measure import gap
from game.engine.actions import Action, Count, Decision, Done, Move
from game.engine.state import AnyView
from game.rules.alkemy.activation import Act
from game.rules.alkemy.authority import Commanded
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.casting import Improve, Mastery
from game.rules.alkemy.charges import StandAndShoot
from game.rules.alkemy.combat import ChooseCard, Feint
from game.rules.alkemy.damage import Wound
from game.rules.alkemy.escapes import Dodge
from game.rules.alkemy.guard import Guarded
from game.rules.alkemy.rolls import Reroll, Rolling
from game.rules.alkemy.shooting import React, Volley
from game.rules.alkemy.shots import TakeCover
from game.rules.alkemy.turn import Go, WhoStarts
from game.scenarios.market.raid import Raid
from game.scenarios.market.vessels import Latch


class MarketGoals(Goals):
    def choose(self, view: AnyView, level: Level, rng: Random) -> Choice:
        state = self.engine.imagine(view)
        decision = self.engine.pending(state)
        assert decision is not None
        for choice in _choices(Outlook(Raid(state), decision.seat, level, rng), decision):
            if self.engine.check(state, choice.action) is None:
                return choice
        return Choice(next(self.engine.candidates(state, rng)), "This is as good as any other.")

    def is_losing(self, view: AnyView) -> bool:
        seat = view.viewer or 0
        return bool(view.facts.tally(1 - seat).total - view.facts.tally(seat).total >= PACE)


def _choices(outlook: Outlook, decision: Decision) -> Iterator[Choice]:
    """Answers in order of preference. The first that is legal is given."""
    battle = outlook.battle
    match ask := battle.state.steps[-1]:
        case Go() | Act() | Commanded():
            yield from orders(outlook, decision)
        case ChooseCard():
            yield choose_card(outlook, ask)
        case Improve():
            yield improvement(outlook, ask, decision)
        case _ if laid := laying.answer(outlook):
            yield laid
        case Volley() if decision.kind == "number":
            shooter, target = (battle.pieces[it] for it in decision.pieces)
            guess = outlook.judged(shooter, target, gap(shooter, target) + target.radius)
            reason = f"The middle of {target.name}'s base looks about {guess:.0f}″ away."
            yield Choice(Count(round(guess, 2)), reason)
        case WhoStarts():
            yield Choice(decision.options[0].action, "Whoever goes first gets to a vessel first.")
        case React() if outlook.level == "easy":
            yield Choice(outlook.rng.choice(decision.options).action, "It seems worth a try.")
        case StandAndShoot() if outlook.level == "hard" and outlook.lost_by_reacting(
            battle.pieces[ask.piece]
        ):
            yield Choice(Done(), "The action point is needed to break away and score.")
        case Latch() if _keeps_the_reroll(outlook, ask):
            yield Choice(Done(), "The re-roll is better kept for a check than spent on a scratch.")
        case Rolling() if not ask.keeping:
            action = decision.options[0].action
            yield Choice(action, _why_roll_so(battle, ask, action))
        case _ if decision.options:
            usual = decision.options[0]
            yield Choice(usual.action, usual.hint or _reason_for(usual.action, battle))


def _why_roll_so(battle: Battle, ask: Rolling, action: Action) -> str:
    if isinstance(action, Reroll) and ask.is_suicidal(battle):
        return f"As the dice stand, thorns would kill {battle.pieces[ask.piece].name}."
    if isinstance(action, Reroll):
        return "A re-roll is likely to do better with these dice."
    if ask.is_needless(battle):
        return f"An earlier shot will already kill {ask.victim(battle).name}."
    if battle.pieces[ask.piece].uchronia == "once":
        return "The one re-roll is better kept for a roll where it gains more."
    return "A re-roll is unlikely to do better with these dice."


def _keeps_the_reroll(outlook: Outlook, latch: Latch) -> bool:
    """A failed check costs more than a wound, while there are checks to come."""
    battle = outlook.battle
    fatal = any(it.life == 1 for it in latch.reached(battle))
    return battle.pieces[latch.piece].uchronia == "once" and outlook.future > 0.5 and not fatal


def _reason_for(action: Action, battle: Battle) -> str:
    """Why the rules put this answer first, for one that has no hint of its own."""
    declines = action == Done()
    match battle.state.steps[-1]:
        case Mastery():
            return "The action point is spent already, and the stones save the formula."
        case Feint() as feint if feint.ends_too_soon(battle):
            return "Inactive would end the activation with action points unspent."
        case Feint():
            return "This card does more than Inactive would."
        case Wound() if declines:
            return "Sharing it would only move the harm to a friend."
        case Wound():
            return "Sharing it keeps the target alive, or on better dice."
        case TakeCover():
            return "The hit would cost more if it struck the friend."
        case Guarded() if declines:
            return "The target is not worth enough to risk a Guard for."
        case Guarded():
            return "The target is worth at least twice as much as the Guard."
        case Dodge() if isinstance(action, Move):
            return "There it is sheltered from the next shot."
        case Dodge():
            return "There is no shelter, but an enemy in combat cannot shoot."
    if battle.state.phase == "setup":
        return "This will do, if you have no plan of your own."
    return "It is the usual answer."
