"""A short account of the turns that were skipped."""

from collections.abc import Sequence

from game.engine.events import Event
from game.ui.kit import theme
from game.ui.kit.text import Run
from game.ui.scenes.base import Scene
from game.ui.screen import Shell
from game.ui.screens.dialogs import Notice

MOST_LINES = 3


def show_recap(shell: Shell, scene: Scene, events: Sequence[Event]) -> None:
    """For each side: how many pieces moved or charged, and its losses and scenario events. If
    there were only moves, the board says it all and nothing is shown."""
    words: list[str | Run] = []
    notable = False
    for seat, side in enumerate(scene.setup.sides):
        own = [event for event in events if event.seat == seat]
        lines = list(dict.fromkeys(event.text for event in own if is_notable(event, scene)))
        notable |= bool(lines)
        if len(lines) > MOST_LINES:
            lines[MOST_LINES:] = [f"{len(lines) - MOST_LINES} more in the log"]
        if lines := _movement(own, scene) + lines:
            name = Run(f"{side.name}: ", theme.lighter(scene.team(seat).colour, 0.2))
            words += ["\n\n" * bool(words), name, ". ".join(lines) + "."]
    if notable:
        shell.open(Notice(shell, "Meanwhile", tuple(words)))


def _movement(events: Sequence[Event], scene: Scene) -> list[str]:
    """Each piece counts once, and as a charger if it charged at all."""
    moves = [event for event in events if len(event.path) > 1]
    charged = {event.piece for event in moves if event.rule in scene.charges}
    counts = {"moved": {event.piece for event in moves} - charged, "charged": charged}
    return [f"{len(pieces)} {verb}" for verb, pieces in counts.items() if pieces]


def is_notable(event: Event, scene: Scene) -> bool:
    """A loss, or one of the scenario's special rules coming about."""
    special = event.rule in scene.engine.scenario.special_rules and len(event.path) < 2
    return (event.removed and not event.cue) or (
        special and (event.roll is None or event.roll.happened)
    )
