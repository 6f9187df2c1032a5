"""The arguments that several commands share, and how they are read."""

from pathlib import Path
from typing import Annotated

import typer

from game.ai.players import HUMAN, read_players
from game.catalog import CATALOG, entry_for
from game.engine.errors import BadInput, unknown
from game.engine.saves import SUFFIX
from game.engine.scenario import AnyScenario, Request

LARGEST_SEED = 2**63 - 1
MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")

Scenarios = Annotated[
    list[str] | None, typer.Argument(metavar="[SCENARIO]...", help="By default all of them.")
]
Seats = Annotated[
    str | None,
    typer.Option(metavar="A,B[,...]", help="Who plays: human, easy, normal, hard or random."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=-LARGEST_SEED, max=LARGEST_SEED, help="Fixes dice and computer players."
    ),
]
Map = Annotated[Path | None, typer.Option("--map", metavar="FILE", help="Your own Tiled map.")]
Rosters = Annotated[
    list[str] | None,
    typer.Option("--roster", metavar="NAME|FILE", help="A roster; once per seat, in order."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="A scenario option; may be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Games = Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="Games to play.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Processes to use; by default one per core.")
]
Resume = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Keep finished games here, and skip those already in it."),
]


def scenario_or_file(target: str) -> str | Path:
    """A scenario's id, or else the path of a file."""
    path = Path(target)
    if (name := target.strip().lower()) in CATALOG:
        return name
    if path.suffix or len(path.parts) > 1 or (target and path.exists()):
        return path
    raise BadInput(f"{unknown('scenario', target, CATALOG)} (or give a {SUFFIX} file)")


def read_scenario(name: str) -> str:
    return entry_for(name.strip().lower()).engine.scenario.id


def read_scenarios(names: list[str] | None) -> list[str]:
    return list(dict.fromkeys(map(read_scenario, names or CATALOG)))


def read_seats(seats: str | None, count: int) -> list[str]:
    return ["normal"] * count if seats is None else read_players(seats)


def read_request(
    scenario: AnyScenario,
    seats: str | None,
    seed: int,
    map_file: Path | None,
    rosters: list[str] | None,
    options: list[str] | None,
) -> tuple[Request, list[str]]:
    """The game that SET-UP asks for, and its players: `normal` unless named."""
    named = tuple(rosters or ())
    players = read_seats(seats, min(max(scenario.default_seats, len(named)), len(scenario.roles)))
    return Request(len(players), seed, map_file, named, read_options(options)), players


def read_options(options: list[str] | None) -> dict[str, str]:
    return dict(map(_name_and_value, options or ()))


def refuse_humans(players: list[str]) -> None:
    if HUMAN in players:
        raise BadInput("--seats: only the computer can play without a window, not 'human'")


def refuse_set_up(file: Path, **given: object) -> None:
    """Nothing is dropped silently: an option that a file overrules is an error."""
    for name, value in given.items():
        if value is not None and value != []:
            raise BadInput(f"--{name}: does not apply to {file}")


def _name_and_value(option: str) -> tuple[str, str]:
    name, equals, value = option.partition("=")
    if not equals:
        raise BadInput(f"--option: expected NAME=VALUE, not '{option}'")
    return name.strip().lower().replace("-", "_"), value
