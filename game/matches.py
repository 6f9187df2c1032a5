"""Sits players down to a new game."""

from game.engine.engine import Engine
from game.engine.history import History
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.terrain import MapSource
from game.tiled.bundles import bundle


def new_match(engine: Engine, request: Request, players: list[str]) -> Match:
    """A game at its first decision, with its history recorded."""
    mustered = engine.muster(request)
    history = History.opening(engine, mustered, engine.start(mustered, request.seed, film=True))
    return Match(history, players, map_source(engine, request), request.seed)


def map_source(engine: Engine, request: Request) -> MapSource:
    if request.map:
        return bundle(request.map)
    return MapSource(engine.scenario.map_name(request.seats or engine.scenario.default_seats))
