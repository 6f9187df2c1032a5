"""`simulate`: computer games without a window, and what they add up to."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.catalog import CATALOG, engine_for
from game.cli import arguments
from game.cli.arguments import PATH, Between
from game.cli.output import check_picture_path, print_json, print_table, write_picture
from game.engine import saves
from game.engine.errors import BadInput
from game.engine.wording import counted
from game.interrupts import interrupt_noted

if TYPE_CHECKING:
    from game.lab.studies import Study
    from game.lab.tally import Tally
    from game.lab.trials import Report, Trial


@click.command()
@click.argument("target", metavar="SCENARIO|SAVE")
@arguments.with_set_up
@arguments.with_games(20)
@arguments.with_jobs
@click.option("--log", type=PATH, metavar="F.jsonl", help="Write every event, secrets included.")
@click.option("--save-dir", type=PATH, metavar="DIR", help="Write a save of each game.")
@click.option("--stop-after", type=Between(0), metavar="DECISIONS", help="Stop each game early.")
@click.option("--chart", type=PATH, metavar="F.png", help="Draw the figures and a heat map.")
@arguments.with_resume
@arguments.with_json
def simulate(
    target: str,
    seats: str | None,
    seed: int | None,
    map_file: Path | None,
    rosters: Sequence[str],
    options: Sequence[str],
    games: int,
    jobs: int | None,
    log: Path | None,
    save_dir: Path | None,
    stop_after: int | None,
    chart: Path | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Play computer games without a window. From a save, play on with fresh dice."""
    from game.cli.running import conclude, run_with_progress
    from game.lab.studies import Study
    from game.lab.tally import Tally

    source = arguments.scenario_or_file(target)
    if isinstance(source, Path):
        arguments.refuse_set_up(source, map=map_file, roster=rosters, option=options)
        match = saves.load(source, engine_for)
        if outcome := match.history.state.outcome:
            click.echo(f"{source}: this game is already over. {outcome.reason}.", err=True)
        players = arguments.read_seats(seats, len(match.players))
        entry = CATALOG[match.history.engine.scenario.id]
        study = Study.of_save(source.stem, entry, match, players, seed or 0)
    else:
        scenario = engine_for(source).scenario
        request, players = arguments.read_request(
            scenario, seats, seed or 0, map_file, rosters, options
        )
        study = Study.of_set_up(CATALOG[source], request, players)
    arguments.refuse_humans(players)
    _refuse_clashes([source, map_file, *rosters], log=log, chart=chart, resume=resume)
    if chart:
        check_picture_path("chart", chart)

    tally = Tally(len(players))
    trials = study.trials(
        games,
        stop_after=stop_after,
        save_dir=save_dir,
        logged=log is not None,
        tracked=bool(chart or resume),
    )
    with _log_writer(log) as write:

        def take(trial: "Trial", report: "Report") -> None:
            write(report.log)
            tally.add(trial, report)

        complete = run_with_progress(trials, take, jobs, resume)

    # Neither a closed pipe nor a chart that cannot be written loses the other.
    try:
        if as_json:
            print_json(_heading(study) | tally.as_json() | {"interrupted": not complete})
        else:
            _print_figures(study, tally)
    finally:
        if chart:
            _draw(study, tally, chart)
    conclude([(target, failure) for failure in tally.failures], complete=complete)


def _refuse_clashes(inputs: list[str | Path | None], **outputs: Path | None) -> None:
    taken = {Path(name).resolve() for name in inputs if name and Path(name).is_file()}
    for option, path in outputs.items():
        if path is not None:
            if path.resolve() in taken:
                raise BadInput(f"--{option}: {path} is already used by another argument")
            taken.add(path.resolve())


@contextmanager
def _log_writer(path: Path | None) -> Iterator[Callable[[bytes], object]]:
    """An old log is kept until there is a game to replace it, as the run may yet be refused."""
    if path is None:
        yield len
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            is_old = path.is_file()

            def write(lines: bytes) -> None:
                nonlocal is_old
                if is_old:
                    file.truncate(0)
                    is_old = False
                file.write(lines)

            yield write
    except OSError as error:
        raise saves.unwritable(path, error) from error


def _draw(study: "Study", tally: "Tally", path: Path) -> None:
    """A second Ctrl-C waits for the chart."""
    with interrupt_noted(at_once=False):
        from game.lab.chart import chart

        write_picture(chart(study, tally), path)


def _heading(study: "Study") -> dict[str, object]:
    return {
        "scenario": study.state.setup.scenario,
        "seed": study.first.request.seed,
        "seats": study.first.players,
        "sides": [side.name for side in study.state.setup.sides],
        "options": study.state.setup.options,
    }


def _print_figures(study: "Study", tally: "Tally") -> None:
    from game.lab.tally import Share, spread

    title, seed = study.entry.engine.scenario.title, study.first.request.seed
    played = f"{counted(tally.games, 'game')}, {counted(tally.decisions, 'decision')}"
    start = "".join(f", {it}" for it in (*study.variant, study.start) if it)
    click.echo(f"{title}: {played}{start}, seed {seed}\n")
    sides = zip(study.state.setup.sides, study.first.players, strict=True)
    rows = [
        (side.role, side.name, player, tally.won(seat).part, tally.won(seat))
        for seat, (side, player) in enumerate(sides)
    ]
    rows.append(("Draws", "", "", tally.won(None).part, tally.won(None)))
    print_table(("Seat", "Side", "Player", ">Wins", ">Share (95% interval)"), rows)
    if turns := spread(tally.turns):
        click.echo(
            "Turns: mean {mean:g}, median {median:g}, from {least} to {most}".format(**turns)
        )
    click.echo(f"Ended by the turn limit: {tally.capped}")
    if tally.stopped:
        click.echo(f"Stopped before a result: {tally.stopped}")
    click.echo()
    print_table(
        ("Ending", "Winner", ">Games"),
        ((it.how, study.seat_name(it.winner), n) for it, n in tally.ways.most_common()),
    )
    print_table(
        ("Rule", ">Events", ">Per game", ">Games it came up in"),
        (
            (
                rule,
                n,
                f"{n / tally.games:.2f}",
                f"{Share(tally.games_with[rule], tally.games).rate:.0%}",
            )
            for rule, n in sorted(tally.rules.items())
        ),
    )
    if tally.games and (unseen := [it for it in study.own_rules if it not in tally.rules]):
        click.echo(click.wrap_text(f"The scenario's rules with no events: {', '.join(unseen)}"))
