"""An event as a line of the JSON log, which keeps nothing secret."""

import msgspec

from game.engine.dice import Roll
from game.engine.events import Event


def log_line(game: int, event: Event) -> bytes:
    line: dict[str, object] = {
        "game": game,
        "turn": event.turn,
        "rule": event.rule,
        "text": event.text,
        "detail": event.detail or None,
        "seat": event.seat,
        "amount": event.amount,
        "piece": event.piece or None,
        "target": event.target or None,
        "path": _path(event) or None,
        "radius": event.radius,
        "allowance": event.allowance,
        "removed": event.removed or None,
    }
    if event.roll is not None:
        line |= _roll(event.roll)
    return msgspec.json.encode({key: it for key, it in line.items() if it is not None}) + b"\n"


def _roll(roll: Roll) -> dict[str, object]:
    """All that is needed to check the result, and the fairness of the dice."""
    keys: dict[str, object] = {
        "dice": roll.faces,
        "happened": roll.happened,
        "chance": roll.chance,
        "sides": roll.dice.sides,
        "style": roll.dice.style or None,
        "rerolled": roll.rerolled or None,
        "dropped": roll.dropped or None,
    }
    if roll.target is not None:
        keys["at_most" if roll.target.under else "at_least"] = roll.target.needed
    return keys


def _path(event: Event) -> list[list[float]]:
    """Whole numbers are written as such, so that a hex is `[3, 7]`."""
    return [[int(n) if n == int(n) else n for n in point] for point in event.path]
