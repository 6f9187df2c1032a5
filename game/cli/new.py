"""`new`: a copy of a shipped map or roster, to edit."""

from os.path import lexists
from pathlib import Path
from typing import Annotated

import typer

from game.catalog import engine_for
from game.cli.arguments import read_scenario
from game.engine.errors import BadInput
from game.engine.saves import write_whole

app = typer.Typer(help="Copy a shipped map or roster for editing.", rich_markup_mode=None)


@app.command("map")
def new_map(
    name: Annotated[str, typer.Argument(metavar="SCENARIO")],
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    seats: Annotated[
        int | None, typer.Option(metavar="N", help="The map that is used for so many seats.")
    ] = None,
) -> None:
    """Copy a scenario's map, with all that it needs, into a folder."""
    from game.engine.scenario import Request
    from game.resources import MAPS
    from game.tiled.bundles import copy_map

    engine = engine_for(read_scenario(name))
    sides = engine.muster(Request(seats or 0)).setup.sides
    copy = copy_map(MAPS / engine.scenario.map_name(len(sides)), folder)
    typer.echo(f"Wrote {copy}. Edit it in Tiled, then play on it with --map.")


@app.command("roster")
def new_roster(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    file: Annotated[Path, typer.Argument(metavar="F.toml")],
) -> None:
    """Copy a shipped warband or fleet to a file."""
    from game.documents import look_up
    from game.rules.rosters import shipped_rosters

    shipped = shipped_rosters()
    source = shipped[look_up("roster", name, shipped)]
    if lexists(file):
        raise BadInput(f"{file} already exists; choose another name")
    write_whole(file, source.read_bytes())
    typer.echo(f"Wrote {file}. Edit it, then field it with --roster.")
