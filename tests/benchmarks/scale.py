"""Ten times the pieces on ten times the area."""

import tracemalloc
from itertools import islice, product
from math import sqrt
from random import Random
from statistics import median

from msgspec.structs import replace

from game.board.paths import path_to
from game.board.sight import sight
from game.catalog import engine_for
from game.engine.scenario import Request
from tests.benchmarks.figures import Figure, timed
from tests.benchmarks.play import random_game, random_states
from tests.board.tables import close_to, scatter

QUERIES, DECISIONS, ROUNDS = 600, 200, 5


def tenfold():
    tables = [scatter(Random(1), 50 * n, 30 * n, 48 * sqrt(n)) for n in (1, 10)]
    for name, ask in (("path", _paths), ("sight", _looks)):
        rounds = [[ask(table, Random(seed)) for table in tables] for seed in range(ROUNDS)]
        small, large = (median(it) / QUERIES * 1e6 for it in zip(*rounds, strict=True))
        yield Figure(f"Tenfold table, a {name} query", large, "µs", 3, small)
    engine = engine_for("chests")
    state = next(random_game(engine, engine.muster(Request()), 1))
    states = [_repeated(state, 1, 1), _repeated(state, 5, 2)]
    small, large = (_megabytes(engine, it) for it in states)
    yield Figure("Tenfold table, memory", large, "MB", 10, small)
    small, large = (timed(_play, engine, it, 2) / DECISIONS * 1000 for it in states)
    yield Figure("Tenfold table, a decision", large, "ms", 10, small)


def _askers(table, rng):
    """Bases at random, once the table's space is in line with them."""
    bases = rng.choices(list(table.bases.values()), k=QUERIES)
    table.touching(bases[0])
    return bases


def _paths(table, rng):
    moves = [(base, close_to(rng, base.centre, 6)) for base in _askers(table, rng)]
    return timed(lambda: [path_to(table, base, goal, 8) for base, goal in moves])


def _looks(table, rng):
    pairs = [(base, rng.choice(table.near(base, 24))) for base in _askers(table, rng)]
    return timed(lambda: [sight(table, base, table.bases[other]) for base, other in pairs])


def _repeated(state, across, down):
    """The whole house and all who are in it, side by side so many times."""
    layout, large = state.setup.layout, state.copy()
    width, height = layout.width, layout.height
    large.setup = replace(
        state.setup, layout=replace(layout, width=width * across, height=height * down)
    )
    large.pieces, large.terrain = {}, {}
    for x, y in product(range(across), range(down)):
        for things, copies in ((state.pieces, large.pieces), (state.terrain, large.terrain)):
            for it in things.values():
                at = it.at and (it.at[0] + x * width, it.at[1] + y * height)
                copies[f"{it.id}-{x}-{y}"] = replace(it, id=f"{it.id}-{x}-{y}", at=at)
    return large


def _play(engine, state, seed):
    played = sum(1 for _ in islice(random_states(engine, state, Random(seed)), DECISIONS))
    assert played == DECISIONS, "the game ended early"


def _megabytes(engine, state):
    """The most that Python holds for a fresh copy of the state, its spaces and its caches."""
    tracemalloc.start()
    _play(engine, _repeated(state, 1, 1), 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
