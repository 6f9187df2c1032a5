"""Duels for the simulator's tests: a sound one, and one that goes wrong as its option says."""

import os

from game.engine.actions import Decision
from game.engine.options import Setting
from game.engine.scenario import Request
from game.engine.steps import Ask, Step
from game.entry import Entry
from game.lab.studies import Study
from tests.engine.duel import Duel, Go

FAULTS = ("crash", "die", "spin", "dither", "stuck", "halt")


class Crash(Step, frozen=True):
    def run(self, referee):
        raise ZeroDivisionError("a bent rule")


class Die(Step, frozen=True):
    def run(self, referee):
        os._exit(3)


class Spin(Step, frozen=True):
    def run(self, referee):
        referee.then(self)


class Dither(Go, frozen=True):
    def answer(self, referee, action):
        referee.then(self)


class Stuck(Ask, frozen=True):
    def decision(self, referee):
        return Decision(0, "duel.go", "Choose from nothing.")


class FaultyDuel(Duel):
    """Goes wrong when its seed is odd."""

    settings = (*Duel.settings, Setting("fault", "Fault", "", "crash", FAULTS))

    def begin(self, referee):
        steps = dict(
            zip(FAULTS, ([Crash()], [Die()], [Spin()], [Dither()], [Stuck()], []), strict=True)
        )
        referee.then(*(steps[referee.option("fault")] if referee.state.dice.seed % 2 else [Go()]))


DUEL = Entry("tests.engine.duel:Duel")
FAULTY = Entry("tests.lab.toys:FaultyDuel")


def study(entry=DUEL, seed=0, **options):
    return Study.of_set_up(entry, Request(2, seed, options=options), ["random", "random"])
