"""`ladder`: how each computer level fares against the one below it."""

from collections.abc import Sequence
from pathlib import Path

import click

from game.catalog import entry_for
from game.cli import arguments
from game.cli.arguments import read_options, read_scenarios
from game.cli.output import print_json, print_table
from game.engine.errors import BadInput, blaming, unknown
from game.engine.scenario import Request

UNTUNED_SEED = 1_000_003
"""Apart from the small seeds that players are tuned on."""


@click.command(epilog="With no SCENARIO, plays all of them.")
@arguments.with_scenarios
@click.option(
    "--pairing",
    "pairings",
    multiple=True,
    metavar="A,B",
    help="normal,random; normal,easy; hard,normal.",
)
@arguments.with_games(200)
@arguments.with_seed
@arguments.with_options
@arguments.with_jobs
@arguments.with_resume
@arguments.with_json
def ladder(
    scenarios: Sequence[str],
    pairings: Sequence[str],
    games: int,
    seed: int | None,
    options: Sequence[str],
    jobs: int | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Play each computer level against the one below. Each takes both seats equally."""
    from game.cli.running import conclude, tally_with_progress
    from game.lab.campaigns import TARGETS, Rung

    known = {",".join(pairing): pairing for pairing in TARGETS}
    for pairing in pairings:
        if pairing not in known:
            raise BadInput(f"--pairing: {unknown('pairing', pairing, known)}")
    entries, values = map(entry_for, read_scenarios(scenarios)), read_options(options)
    rungs = [Rung(entry, *known[it]) for entry in entries for it in pairings or known]
    for rung in rungs:
        with blaming(rung.entry.engine.scenario.id):
            rung.entry.engine.muster(Request(2, options=values))
    seed = UNTUNED_SEED if seed is None else seed
    planned = [it for rung in rungs for it in rung.trials(games, seed, values)]
    complete = tally_with_progress(planned, jobs, resume)

    if as_json:
        print_json([rung.as_json() for rung in rungs])
    else:
        heads = "Scenario", "Pairing", ">Games", ">Decided", ">Share of decided", ">In seat 0"
        rows = (
            (
                rung.entry.engine.scenario.id,
                f"{rung.stronger} over {rung.weaker}",
                rung.decided.whole,
                rung.decided.part,
                rung.share,
                *("{} of {}".format(*rung.share_in(seat)) for seat in (0, 1)),
                f"{TARGETS[rung.stronger, rung.weaker][0]:.0%} {rung.verdict}",
            )
            for rung in rungs
        )
        print_table((*heads, ">In seat 1", "Target"), rows)
    failures = [
        (rung.entry.engine.scenario.id, failure)
        for rung in rungs
        for tally in rung.seatings
        for failure in tally.failures
    ]
    conclude(failures, complete=complete)
