"""The rules and the computer players, beside catanatron."""

import time
from collections import Counter
from itertools import count, islice
from random import Random
from statistics import fmean, median

from game.ai.players import choose, thinking_seed
from game.catalog import CATALOG
from game.engine.scenario import Request
from tests.benchmarks.figures import Figure, timed

SECONDS_EACH = 4
"""Random games of a scenario are begun until they have taken this long."""


class Catan:
    """The baseline. Its games are played between ours, so both meet the same load."""

    def __init__(self):
        self.seeds, self.decisions, self.seconds = count(1), 0, 0.0

    def new_game(self):
        from catanatron import Color, Game, RandomPlayer

        return Game([RandomPlayer(colour) for colour in Color], seed=next(self.seeds))

    def play(self, seconds):
        until = self.seconds + seconds
        while self.seconds < until:
            game = self.new_game()
            self.seconds += timed(game.play)
            self.decisions += len(game.state.actions)

    @property
    def rate(self):
        return self.decisions / self.seconds


def random_states(engine, state, rng):
    """The state after each decision of a game played at random."""
    while engine.pending(state) is not None:
        state = engine.apply(state, next(engine.candidates(state, rng))).state
        yield state


def random_game(engine, mustered, seed):
    return random_states(engine, engine.start(mustered, seed).state, Random(seed))


def decisions():
    for name, entry in CATALOG.items():
        engine, catan = entry.engine, Catan()
        mustered, seeds, made, seconds = engine.muster(Request()), count(1), 0, 0.0
        while seconds < SECONDS_EACH:
            began = time.process_time()
            made += sum(1 for _ in random_game(engine, mustered, next(seeds)))
            seconds += time.process_time() - began
            catan.play(seconds / 2 - catan.seconds)
        target = 0.5 if name == "freighter" else 0.15
        yield Figure(f"Random decisions, {name}", made / seconds, "/s", target, catan.rate, True)


def copying():
    game = Catan().new_game()
    for _ in range(300):
        game.play_tick()
    for name, entry in CATALOG.items():
        engine = entry.engine
        *_, state = islice(random_game(engine, engine.muster(Request()), 1), 60)
        ours, theirs = (_microseconds(it.copy) for it in (state, game.state))
        yield Figure(f"Copy of a state, {name}", ours, "µs", 1, theirs)


def _microseconds(work):
    return median(timed(lambda: [work() for _ in range(200)]) for _ in range(9)) / 200 * 1e6


def thinking():
    for name, entry in CATALOG.items():
        catan, turns = Catan(), {"normal": [], "hard": []}
        for seed, players in enumerate((("normal", "hard"), ("hard", "normal")), 1):
            catan.play(0.4)
            for (_, seat), seconds in _thinking_by_turn(entry, players, seed).items():
                turns[players[seat]].append(seconds * 1000)
            catan.play(0.4)
        one = 1000 / catan.rate
        yield Figure(f"A turn of normal, mean, {name}", fmean(turns["normal"]), "ms", 2_000, one)
        yield Figure(f"A turn of hard, mean, {name}", fmean(turns["hard"]), "ms", 8_000, one)
        yield Figure(f"A turn of hard, worst, {name}", max(turns["hard"]), "ms", 40_000, one)


def _thinking_by_turn(entry, players, seed):
    """All that each seat thinks in each round of one game, reactions included."""
    engine, goals, spent = entry.engine, entry.goals, Counter()
    state = engine.start(engine.muster(Request(2)), seed).state
    number = 0
    while (decision := engine.pending(state)) is not None:
        number += 1
        view, began = engine.view(state, decision.seat), time.process_time()
        choice = choose(engine, goals, view, players[decision.seat], thinking_seed(seed, number))
        if state.turn:
            spent[state.turn, decision.seat] += time.process_time() - began
        state = engine.apply(state, choice.action).state
    return spent
