"""The arguments that several commands share, and how they are read."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from game.ai.players import HUMAN, read_players
from game.catalog import CATALOG, entry_for
from game.engine.errors import BadInput, unknown
from game.engine.saves import SUFFIX
from game.engine.scenario import AnyScenario, Request

LARGEST_SEED = 2**63 - 1
MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
PATH = click.Path(path_type=Path)

Function = TypeVar("Function", bound=Callable[..., None])


class Between(click.IntRange):
    name = "integer"
    """Or a word would be refused as "not a valid integer range"."""


with_scenarios = click.argument("scenarios", nargs=-1, metavar="[SCENARIO]...")
with_seats = click.option(
    "--seats", metavar="A,B[,...]", help="Who plays: human, easy, normal, hard or random."
)
with_seed = click.option(
    "--seed",
    type=Between(-LARGEST_SEED, LARGEST_SEED),
    metavar="N",
    help="Fixes dice and computer players.",
)
with_map = click.option("--map", "map_file", type=PATH, metavar="FILE", help="Your own Tiled map.")
with_rosters = click.option(
    "--roster",
    "rosters",
    multiple=True,
    metavar="NAME|FILE",
    help="A roster; once per seat, in order.",
)
with_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help="A scenario option; may be repeated.",
)
with_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
with_jobs = click.option(
    "--jobs", type=Between(1), metavar="N", help="Processes to use; by default one per core."
)
with_resume = click.option(
    "--resume",
    type=PATH,
    metavar="FILE",
    help="Keep finished games here, and skip those already in it.",
)


def with_games(default: int) -> Callable[[Function], Function]:
    games = Between(1, 1_000_000)
    return click.option("--games", type=games, default=default, metavar="N", help="Games to play.")


def with_set_up(command: Function) -> Function:
    """The options that `read_request` reads."""
    return with_seats(with_seed(with_map(with_rosters(with_options(command)))))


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


def read_scenarios(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(map(read_scenario, names or CATALOG)))


def read_seats(seats: str | None, count: int) -> list[str]:
    return ["normal"] * count if seats is None else read_players(seats)


def read_request(
    scenario: AnyScenario,
    seats: str | None,
    seed: int,
    map_file: Path | None,
    rosters: Sequence[str],
    options: Sequence[str],
) -> tuple[Request, list[str]]:
    """The game that SET-UP asks for, and its players: `normal` unless named."""
    named = tuple(rosters)
    players = read_seats(seats, min(max(scenario.default_seats, len(named)), len(scenario.roles)))
    return Request(len(players), seed, map_file, named, read_options(options)), players


def read_options(options: Sequence[str]) -> dict[str, str]:
    return dict(map(_name_and_value, options))


def refuse_humans(players: list[str]) -> None:
    if HUMAN in players:
        raise BadInput("--seats: only the computer can play without a window, not 'human'")


def refuse_set_up(file: Path, **given: object) -> None:
    """Nothing is dropped silently: an option that a file overrules is an error."""
    for name, value in given.items():
        if value not in (None, ()):
            raise BadInput(f"--{name}: does not apply to {file}")


def _name_and_value(option: str) -> tuple[str, str]:
    name, equals, value = option.partition("=")
    if not equals:
        raise BadInput(f"--option: expected NAME=VALUE, not '{option}'")
    return name.strip().lower().replace("-", "_"), value
