"""A short account of the turns that were skipped."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from game.engine.events import Event
from game.engine.state import AnyView
from game.ui.scenes.base import Scene

MOST_LINES = 3


def recap(scene: Scene, view: AnyView, events: Sequence[Event]) -> str:
    """For each side: how many pieces moved or charged, and its losses and scenario events; then
    news that was nobody's doing. It is empty if there were only moves: the board shows those."""
    if not any(is_notable(it, scene) for it in events):
        return ""
    accounts = [
        f"{side.name}: {account}"
        for seat, side in enumerate(scene.setup.sides)
        if (account := _account(scene, view, [it for it in events if it.seat == seat]))
    ]
    nobodys = [it for it in events if it.seat is None and it.rule in scene.news]
    return "\n".join(filter(None, [*accounts, _account(scene, view, nobodys)]))


def _account(scene: Scene, view: AnyView, events: Sequence[Event]) -> str:
    gone = (view.pieces[it.piece] for it in events if it.rule in scene.losses and it.removed)
    lost = list(map(scene.name_of, gone))
    notable = (it for it in events if is_notable(it, scene) and it.rule not in scene.losses)
    lines = _movement(events, scene) + ([f"Lost {', '.join(lost)}"] if lost else [])
    told = list(dict.fromkeys(_told(notable)))
    # The last things to happen are those that the earlier ones led up to.
    lines += told[-MOST_LINES:]
    if len(told) > MOST_LINES:
        lines.append(f"{len(told) - MOST_LINES} more in the log")
    return " ".join(f"{it}." for it in lines)


def _told(events: Iterable[Event]) -> Iterator[str]:
    """Several that leave the table at once, as a routed side does, take one line."""
    for _, like in groupby(events, lambda it: it.rule if it.removed else it):
        first, *rest = dict.fromkeys(it.text for it in like)
        yield from [f"{first} (and {len(rest)} more)"] if len(rest) > 1 else [first, *rest]


def _movement(events: Sequence[Event], scene: Scene) -> list[str]:
    """Each piece counts once, and as a charger if it charged at all."""
    moves = [event for event in events if len(event.path) > 1]
    charged = {event.piece for event in moves if event.rule in scene.charges}
    counts = {"moved": {event.piece for event in moves} - charged, "charged": charged}
    return [f"{len(pieces)} {verb}" for verb, pieces in counts.items() if pieces]


def is_notable(event: Event, scene: Scene) -> bool:
    """A loss, other news, or one of the scenario's special rules coming about."""
    if event.rule in scene.news:
        return event.amount != 0
    if event.rule in scene.feats:
        return bool(event.roll)
    special = event.rule in scene.engine.scenario.special_rules and len(event.path) < 2
    lost = event.removed and (event.rule in scene.losses or not event.cue)
    return lost or (special and (event.roll is None or event.roll.happened))
