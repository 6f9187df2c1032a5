"""Sits players down to a new game."""

from game.engine.engine import Engine
from game.engine.history import History
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.state import AnyState
from game.engine.terrain import MapSource
from game.tiled.bundles import bundle


def new_match(engine: Engine, request: Request, players: list[str]) -> Match:
    """A game at its first decision, with its history recorded."""
    history = _begun(engine, engine.muster(request), request.seed)
    return Match(history, players, map_source(engine, request), request.seed)


def can_rematch(match: Match) -> bool:
    """A game from a lesson or the sandbox has no set-up to go back to."""
    origin = match.history.engine.codec.state(match.history.origin)
    return not (origin.turn or origin.steps)


def rematch(match: Match, seed: int) -> Match:
    """A new game with the same map, sides, options and players."""
    engine = match.history.engine
    history = _begun(engine, engine.codec.state(match.history.origin), seed)
    return Match(history, list(match.players), match.map, seed, set(match.standing_orders))


def _begun(engine: Engine, mustered: AnyState, seed: int) -> History:
    return History.opening(engine, mustered, engine.start(mustered, seed, film=True))


def map_source(engine: Engine, request: Request) -> MapSource:
    if request.map:
        return bundle(request.map)
    return MapSource(engine.scenario.map_name(request.seats or engine.scenario.default_seats))
