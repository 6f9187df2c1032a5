"""Hands each decision to the part of the computer player that answers it."""

from random import Random

from game.ai.goals.freighter import orders
from game.ai.goals.freighter.entries import enter, recall_scout
from game.ai.goals.freighter.prize import fly_freighter
from game.ai.goals.freighter.prospects import is_lost
from game.ai.goals.freighter.screens import change_screen
from game.ai.goals.freighter.skills import SKILLS, Skill
from game.ai.goals.freighter.warship import Captain
from game.ai.players import Choice, Goals, Level
from game.engine.state import AnyView
from game.engine.wording import counted
from game.rules.knight_hawks.actions import DONE, STAND_ON, Intercept
from game.rules.knight_hawks.attacks import Evasion, Incoming, Interception
from game.rules.knight_hawks.combat import DeclareFire
from game.rules.knight_hawks.movement import Movement, unmoved
from game.rules.knight_hawks.repair import PlanRepairs
from game.scenarios.freighter.convoy import CALL_SPY, GRAPPLE, PIRATES, WAIT, Convoy
from game.scenarios.freighter.deployment import Deploy
from game.scenarios.freighter.grapple import OfferGrapple
from game.scenarios.freighter.spy import AfterBoarding, LastChance


class FreighterGoals(Goals):
    def choose(self, view: AnyView, level: Level, rng: Random) -> Choice:
        battle, skill = self._battle(view), SKILLS[level]
        match view.steps[-1]:
            case Movement():
                return orders.time_the_spy(battle, skill) or _move(battle, skill, rng)
            case DeclareFire():
                return orders.open_fire(battle, skill, rng)
            case Incoming() as incoming:
                return _defend(battle, incoming, skill, rng)
            case PlanRepairs():
                return orders.plan_repairs(battle, skill, rng)
            case Deploy(seat) if not (skill.beginner or view.turn):
                if placing := enter(battle, rng) if seat == PIRATES else recall_scout(battle):
                    return placing
            case OfferGrapple():
                return Choice(GRAPPLE, "Boarding is the surest way to take the freighter.")
            case AfterBoarding():
                why = "The spy's chance gets better each turn, and he can still stop an escape."
                return orders.time_the_spy(battle, skill) or Choice(WAIT, why)
            case LastChance():
                return Choice(
                    CALL_SPY, "The freighter is about to get away, so it is now or never."
                )
        return Choice(DONE, "The usual formation keeps the fleet together, at a handy speed.")

    def is_losing(self, view: AnyView) -> bool:
        return view.viewer is not None and is_lost(self._battle(view), view.viewer)

    def _battle(self, view: AnyView) -> Convoy:
        battle: Convoy = self.engine.scenario.referee(self.engine.imagine(view))
        return battle


def _move(battle: Convoy, skill: Skill, rng: Random) -> Choice:
    """The freighter goes first, so that its escort can follow it; then the heaviest ships."""
    ships = unmoved(battle)
    if not ships:
        return Choice(DONE, _why_no_order(battle))
    for ship in () if skill.beginner else ships:
        if screening := change_screen(battle, ship):
            return screening
    if any(it.id == battle.facts.freighter for it in ships):
        return fly_freighter(battle, skill, rng)
    return Captain(battle, max(ships, key=lambda it: it.profile.hp), skill).choose(rng)


def _why_no_order(battle: Convoy) -> str:
    """Against those that are on offer to a side with no ship to fly."""
    orders = [it.action for it in battle.special_orders()]
    reasons = ["Nothing is to be gained by letting go."] * any(it != CALL_SPY for it in orders)
    if CALL_SPY in orders:
        reasons.append("The spy can wait: you will be asked again before the freighter gets away.")
    return " ".join(reasons) or "No ship has anything to do."


def _defend(battle: Convoy, incoming: Incoming, skill: Skill, rng: Random) -> Choice:
    evasion = isinstance(incoming, Evasion)
    nothing = STAND_ON if evasion else Intercept()
    forgets = skill.beginner and rng.random() < 0.6
    action = nothing if forgets else incoming.suggested(battle)
    launched = len(action.launchers) if isinstance(action, Intercept) else 0
    if isinstance(incoming, Interception) and not forgets and launched < incoming.share(battle):
        kept = "The rest" if launched else "The interceptors"
        return Choice(action, f"{kept} are better kept for a shot that follows.")
    if action == nothing:
        cost = "the strain of weaving" if evasion else "an interceptor"
        return Choice(action, f"This attack is not worth {cost}.")
    if launched:
        spent = counted(launched, "interceptor")
        return Choice(action, f"This attack is dangerous enough to spend {spent} on.")
    return Choice(action, "Dodging a torpedo is worth a weaving move.")
