"""The commands that open the window: the menu, `play` and `open`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from game.ai.players import HUMAN
from game.catalog import CATALOG, engine_for
from game.cli.arguments import Map, Options, Rosters, Seats, Seed, read_request, read_scenario
from game.engine import saves


def menu(context: typer.Context) -> None:
    """Four tabletop wargame scenarios, drawn and refereed. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        _show(None)


def play(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help=", ".join(CATALOG))],
    seats: Seats = None,
    seed: Seed = None,
    map_file: Map = None,
    rosters: Rosters = None,
    options: Options = None,
) -> None:
    """Start a game. By default you play the first seat against the computer."""
    from game.matches import new_match

    engine = engine_for(read_scenario(scenario))
    seed = secrets.randbits(48) if seed is None else seed
    request, players = read_request(engine.scenario, seats, seed, map_file, rosters, options)
    if seats is None:
        players[0] = HUMAN
    _show(new_match(engine, request, players))


def open_save(save: Annotated[Path, typer.Argument(metavar="SAVE")]) -> None:
    """Continue a saved game, or replay a finished one."""
    _show(saves.load(save, engine_for))


def _show(match: saves.Match | None) -> None:
    from game.ui.launch import run

    run(CATALOG, match)
