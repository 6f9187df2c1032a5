"""`soak`: many games over mixed players, rosters and options, in search of faults."""

from collections.abc import Sequence
from pathlib import Path

import click

from game.catalog import CATALOG
from game.cli import arguments
from game.cli.arguments import read_scenarios
from game.cli.output import print_json, print_table


@click.command(epilog="With no SCENARIO, plays all of them.")
@arguments.with_scenarios
@arguments.with_games(1000)
@arguments.with_seed
@arguments.with_jobs
@arguments.with_resume
@arguments.with_json
def soak(
    scenarios: Sequence[str],
    games: int,
    seed: int | None,
    jobs: int | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Look for crashes, stalls and illegal actions. Players, rosters and options are mixed."""
    from game.cli.running import conclude, tally_with_progress
    from game.lab.campaigns import mixed_trial
    from game.lab.tally import Tally

    tallies = {
        it: Tally(len(CATALOG[it].engine.scenario.roles)) for it in read_scenarios(scenarios)
    }
    planned = [
        (mixed_trial(CATALOG[scenario], seed or 0, number), tally)
        for number in range(games)
        for scenario, tally in tallies.items()
    ]
    complete = tally_with_progress(planned, jobs, resume)

    if as_json:
        print_json({scenario: tally.as_json() for scenario, tally in tallies.items()})
    else:
        print_table(
            ("Scenario", ">Finished", ">Failed", ">By the turn limit", ">Decisions", ">Rules met"),
            (
                (scenario, it.finished, len(it.failures), it.capped, it.decisions, len(it.rules))
                for scenario, it in tallies.items()
            ),
        )
    failures = [(scenario, it) for scenario, tally in tallies.items() for it in tally.failures]
    conclude(failures, complete=complete)
