"""`new`: a copy of a shipped map or roster, to edit."""

from os.path import lexists
from pathlib import Path

import click

from game.catalog import engine_for
from game.cli.arguments import PATH, read_scenario
from game.engine.errors import BadInput
from game.engine.saves import write_whole


@click.group(no_args_is_help=False)
def new() -> None:
    """Copy a shipped map or roster for editing."""


@new.command("map")
@click.argument("name", metavar="SCENARIO")
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--seats", type=int, metavar="N", help="The map that is used for so many seats.")
def new_map(name: str, folder: Path, seats: int | None) -> None:
    """Copy a scenario's map, with all that it needs, into a folder."""
    from game.engine.scenario import Request
    from game.resources import MAPS
    from game.tiled.bundles import copy_map

    engine = engine_for(read_scenario(name))
    sides = engine.muster(Request(seats or 0)).setup.sides
    copy = copy_map(MAPS / engine.scenario.map_name(len(sides)), folder)
    click.echo(f"Wrote {copy}. Edit it in Tiled, then play on it with --map.")


@new.command("roster")
@click.argument("name")
@click.argument("file", type=PATH, metavar="F.toml")
def new_roster(name: str, file: Path) -> None:
    """Copy a shipped warband or fleet to a file."""
    from game.documents import look_up
    from game.rules.rosters import shipped_rosters

    shipped = shipped_rosters()
    source = shipped[look_up("roster", name, shipped)]
    if lexists(file):
        raise BadInput(f"{file} already exists; choose another name")
    write_whole(file, source.read_bytes())
    click.echo(f"Wrote {file}. Edit it, then field it with --roster.")
