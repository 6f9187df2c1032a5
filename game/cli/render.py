"""`render`: a picture of the game window or of a map, without a display."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.ai.players import HUMAN
from game.catalog import CATALOG, engine_for
from game.cli import arguments
from game.cli.arguments import MAP_SUFFIXES, PATH, Between
from game.cli.output import check_picture_path, write_picture
from game.engine import saves
from game.engine.errors import BadInput

if TYPE_CHECKING:
    import pygame

DEFAULT_SIZE = 1600, 900
SMALLEST, LARGEST = (320, 180), (7680, 4320)


@click.command()
@click.argument("target", metavar="SCENARIO|SAVE|MAP")
@click.option("--out", type=PATH, required=True, metavar="F.png", help="The picture to write.")
@click.option("--size", metavar="WxH", help="By default 1600x900.")
@click.option("--seat", type=Between(0), metavar="N", help="Whose view to show, from 0.")
@arguments.with_set_up
def render(
    target: str,
    out: Path,
    size: str | None,
    seat: int | None,
    seats: str | None,
    seed: int | None,
    map_file: Path | None,
    rosters: Sequence[str],
    options: Sequence[str],
) -> None:
    """Draw the game window as a seat sees it, or a map's artwork."""
    from game.lab.playing import after_set_up

    source = arguments.scenario_or_file(target)
    check_picture_path("out", out)
    if isinstance(source, str):
        request, players = arguments.read_request(
            engine_for(source).scenario, seats, seed or 0, map_file, rosters, options
        )
        if seats is None:
            players = [HUMAN if it == (seat or 0) else name for it, name in enumerate(players)]
        pixels = _read_size(size)
        surface = _window(after_set_up(CATALOG[source], request, players), pixels, seat)
    else:
        set_up = {"seats": seats, "seed": seed, "map": map_file, "roster": rosters}
        arguments.refuse_set_up(source, **set_up, option=options)
        if source.suffix.lower() in MAP_SUFFIXES:
            arguments.refuse_set_up(source, size=size, seat=seat)
            surface = _map(source)
        else:
            surface = _window(saves.load(source, engine_for), _read_size(size), seat)
    write_picture(surface, out)


def _read_size(size: str | None) -> tuple[int, int]:
    if size is None:
        return DEFAULT_SIZE
    if found := re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", size):
        width, height = map(int, found.groups())
        if SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]:
            return width, height
    bounds = "{}x{} to {}x{}".format(*SMALLEST, *LARGEST)
    raise BadInput(f"--size: expected WIDTHxHEIGHT from {bounds}, not '{size}'")


def _window(match: saves.Match, size: tuple[int, int], seat: int | None) -> "pygame.Surface":
    from game.ui.launch import picture

    if seat is not None and seat >= len(match.players):
        raise BadInput(f"--seat: the seats are 0 to {len(match.players) - 1}, not {seat}")
    return picture(CATALOG, match, size, seat)


def _map(path: Path) -> "pygame.Surface":
    from game.tiled.pictures import MapPictures

    return MapPictures(path).whole()
