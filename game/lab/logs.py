"""The event log's public form: one JSON object a line, with every secret shown."""

import msgspec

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
    if (roll := event.roll) is not None:
        line |= {"dice": roll.faces, "happened": roll.happened, "chance": roll.chance}
    return msgspec.json.encode({key: it for key, it in line.items() if it is not None}) + b"\n"


def _path(event: Event) -> list[list[float]]:
    """Whole numbers are written as such, so that a hex is `[3, 7]`."""
    return [[int(n) if n == int(n) else n for n in point] for point in event.path]
