"""The commands that open the window: the menu, `play` and `open`."""

import secrets
from collections.abc import Sequence
from pathlib import Path

import click

from game.ai.players import HUMAN
from game.catalog import CATALOG, engine_for
from game.cli.arguments import PATH, read_request, read_scenario, with_set_up
from game.engine import saves
from game.engine.errors import BadInput
from game.engine.options import QUICK_SETUP


def menu() -> None:
    _show(None)


@click.command(epilog=f"SCENARIO is one of {', '.join(CATALOG)}.")
@click.argument("scenario")
@with_set_up
def play(
    scenario: str,
    seats: str | None,
    seed: int | None,
    map_file: Path | None,
    rosters: Sequence[str],
    options: Sequence[str],
) -> None:
    """Start a game. By default you play the first seat against the computer."""
    from game.matches import new_match
    from game.ui.launch import fetch_pictures

    if scenario.lower().endswith(saves.SUFFIX):
        raise BadInput(f"{scenario} is a save, not a scenario: use `sandtable open` for it")
    engine = engine_for(read_scenario(scenario))
    seed = secrets.randbits(48) if seed is None else seed
    request, players = read_request(engine.scenario, seats, seed, map_file, rosters, options)
    if seats is None:
        players[0] = HUMAN
    fetch_pictures(engine.scenario, request)
    match = new_match(engine, request, players)
    state = match.history.state
    if (map_file or rosters) and not state.setup.options.get(QUICK_SETUP.name, True):
        from game.checks.maps import unfinished

        for trouble in unfinished(engine, state):
            click.echo(f"warning: {trouble}", err=True)
    _show(match)


@click.command("open")
@click.argument("save", type=PATH)
def open_save(save: Path) -> None:
    """Continue a saved game, or replay a finished one."""
    _show(saves.load(save, engine_for), save)


def _show(match: saves.Match | None, opened_from: Path | None = None) -> None:
    from game.ui.launch import run

    run(CATALOG, match, opened_from)
