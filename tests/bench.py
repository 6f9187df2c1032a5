"""A rule test's bench: place pieces, queue dice, act through the engine, look at the outcome."""

from functools import cache

from msgspec.structs import replace

from game.engine.dice import Scripted
from game.engine.position import Position
from game.engine.scenario import Request


@cache
def mustered(engine, seats=0, rosters=(), options=()):
    return engine.muster(Request(seats, rosters=rosters, options=dict(options)))


def script(dice):
    """{"chest.trap": [2], "chest.fire": [5]} as a dice script."""
    return tuple(Scripted(rule, tuple(faces)) for rule, faces in (dice or {}).items())


class Bench:
    def __init__(self, engine, pieces, dice=None, **fields):
        position = Position(pieces=pieces, dice=script(dice), **fields)
        options = tuple(sorted(position.options.items()))
        table = mustered(engine, position.seats, tuple(position.rosters), options)
        result = engine.resume(engine.arrange(position, table))
        self.engine, self.state, self.events = engine, result.state, list(result.events)

    def __getitem__(self, piece):
        return self.state.pieces[piece]

    @property
    def pending(self):
        return self.engine.pending(self.state)

    @property
    def referee(self):
        return self.engine.scenario.referee(self.state)

    def act(self, *actions, dice=None):
        source = self.state.dice
        self.state.dice = replace(source, script=source.script + script(dice))
        for action in actions:
            result = self.engine.apply(self.state, action)
            self.state = result.state
            self.events += result.events
        return self

    @property
    def ending(self):
        return self.engine.scenario.ending(self.referee, self.state.outcome)

    def refused(self, action):
        """The id of the rule that forbids the action, or None."""
        refusal = self.engine.check(self.state, action)
        return refusal and refusal.rule

    def told(self, rule):
        return [event for event in self.events if event.rule == rule]

    def rolls(self, rule):
        return [event.roll for event in self.told(rule) if event.roll is not None]
