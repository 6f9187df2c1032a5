"""Checks that a saved game hangs together, so that it is refused at once or not at all."""

from typing import Any, get_args

import msgspec

from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.engine.history import History
from game.engine.options import read_options
from game.engine.state import AnyState
from game.engine.terrain import MapSource

MOST_PIECES = 5_000
"""Counting terrain."""


def audit(history: History, players: list[str], source: MapSource) -> None:
    engine, state = history.engine, history.state
    scenario, seats = engine.scenario, len(state.setup.sides)
    _require(len(state.pieces) + len(state.terrain) <= MOST_PIECES, "it has too many pieces")
    _require(state.setup.scenario == scenario.id, "it names two scenarios")
    _require(
        scenario.fewest_seats <= len(players) == seats <= len(scenario.roles),
        "its players do not match its seats",
    )
    _require(
        source.name in source.files if source.files else source.name == scenario.map_name(seats),
        "its map is missing",
    )
    _require(
        read_options(scenario.settings, state.setup.options) == state.setup.options,
        "its options are incomplete",
    )
    _require(
        all(key == it.id for things in (state.pieces, state.terrain) for key, it in things.items()),
        "a piece is filed under another's id",
    )
    named = {state.seat, *(piece.seat for piece in state.pieces.values())}
    named |= {state.outcome and state.outcome.winner, *(it.seat for it in history.events())}
    _require(named <= {None, *range(seats)}, "it names a seat that does not exist")
    _require(_replayed(history) == state, "its history does not lead to its position")
    _require(_playable(engine, state), "its position cannot be played")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise BadInput(f"the save is damaged ({otherwise})")


def _replayed(history: History) -> AnyState | None:
    """The state that the history ends in. Each moment on the way must be well formed too."""
    codec = history.engine.codec
    kinds = {field.name: field.type for field in msgspec.structs.fields(codec.state_type)}
    _require(bool(history.entries) and history.entries[0].sealed, "its history has no beginning")
    for entry in history.entries:
        if entry.action is not None:
            codec.action(entry.action)
    codec.state(before := history.origin)
    try:
        for _, _, data in history.moments():
            _check_changes(before, data, kinds)
            before = data
    except (LookupError, TypeError, ValueError, AttributeError):
        return None
    return codec.state(before)


def _check_changes(before: dict[str, Any], after: dict[str, Any], kinds: dict[str, Any]) -> None:
    """Moments share all that did not change, so only the rest has to be read."""
    for name, value in after.items():
        if value is before.get(name):
            continue
        if name in ("pieces", "terrain"):
            for key, item in value.items():
                if item is not before[name].get(key):
                    msgspec.convert(item, get_args(kinds[name])[1], str_keys=True)
        else:
            msgspec.convert(value, kinds[name], str_keys=True)


def _playable(engine: Engine, state: AnyState) -> bool:
    try:
        for seat in range(len(state.setup.sides)):
            engine.scenario.objective(engine.view(state, seat))
        decision = engine.pending(state)
    except Exception:  # The rules trust their state, so a false one can fail in any way.
        return False
    return state.over if decision is None else decision.seat in range(len(state.setup.sides))
