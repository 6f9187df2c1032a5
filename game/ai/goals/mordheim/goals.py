"""Puts each of Mordheim's decisions to the part of the player that answers it."""

from random import Random
from typing import Any

from game.ai.goals.mordheim import arming, charging, marching, striking
from game.ai.goals.mordheim.styles import STYLES
from game.ai.goals.mordheim.tactics import Tactics
from game.ai.players import Choice, Goals, Level
from game.engine.actions import Done
from game.engine.records import Seat
from game.engine.state import AnyView
from game.engine.steps import Ask
from game.rules.mordheim.charges import Intercept
from game.rules.mordheim.combat import ChooseTarget
from game.rules.mordheim.phases import MovementPhase, ShootingPhase
from game.rules.mordheim.setup import Deploy, Placing


class MordheimGoals(Goals):
    def tactics_for(self, seat: Seat) -> type[Tactics]:
        return Tactics

    def read(self, view: AnyView, level: Level, rng: Random) -> Tactics:
        assert view.viewer is not None
        style = STYLES[level]
        # One guess serves a whole turn, so that its orders agree.
        state = self.engine.imagine(view, view.turn, guess=style.looks_ahead)
        battle = self.engine.scenario.referee(state)
        return self.tactics_for(view.viewer)(battle, view.viewer, style, rng)

    def choose(self, view: AnyView, level: Level, rng: Random) -> Choice:
        tactics, step = self.read(view, level, rng), view.steps[-1]
        assert isinstance(step, Ask)
        return tactics.answer(step) or usual_answer(tactics, step)

    def is_losing(self, view: AnyView) -> bool:
        return self.read(view, "normal", Random(0)).is_losing()


def usual_answer(tactics: Tactics, step: Ask[Any]) -> Choice:
    match step:
        case MovementPhase():
            return (
                arming.arm(tactics)
                or charging.charge(tactics)
                or marching.march(tactics)
                or marching.hide(tactics)
                or Choice(Done(), tactics.reason_to_stop())
            )
        case ShootingPhase():
            return striking.shoot(tactics)
        case Intercept():
            return charging.intercept(tactics, step)
        case ChooseTarget():
            return striking.strike(tactics, step)
        case Placing() if place := next(step.places(tactics.battle, tactics.rng), None):
            name = step.terrain(tactics.battle, place).name
            return Choice(place, f"There is room for the {name} there.")
        case Deploy():
            waiting = step.waiting(tactics.battle)
            reason = "Keep the warband together." if waiting else "Everyone is in place."
            return Choice(step.decision(tactics.battle).options[0].action, reason)
    if options := step.decision(tactics.battle).options:
        return Choice(options[0].action, "This will do, if you have no plan of your own.")
    sensible = filter(tactics.allows, step.candidates(tactics.battle, tactics.rng))
    return Choice(next(sensible), "One choice is as good as another here.")
