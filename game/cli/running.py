"""What the commands that play many games share: progress, failures and the exit status."""

import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from game.cli.statuses import FAILED, INTERRUPTED
from game.engine.wording import counted
from game.lab.journal import Journal, open_journal
from game.lab.runs import cores, run
from game.lab.tally import Failure, Tally
from game.lab.trials import Report, Trial


def run_with_progress(
    trials: Sequence[Trial],
    take: Callable[[Trial, Report], object],
    jobs: int | None,
    resume: Path | None,
) -> bool:
    """Play the games behind a progress bar on standard error. False if Ctrl-C cut them short."""
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task("Playing", total=len(trials))

    def take_and_advance(trial: Trial, report: Report) -> None:
        take(trial, report)
        bar.advance(task)

    with open_journal(resume) if resume else nullcontext() as journal:
        for news in _what_is_kept(journal, trials) if journal else ():
            click.echo(f"{resume}: {news}.", err=True)
        with bar if console.is_terminal else nullcontext():
            return run(trials, take_and_advance, jobs or cores(), journal)


def _what_is_kept(journal: Journal, trials: Sequence[Trial]) -> list[str]:
    if journal.is_empty():
        return []
    kept, again = 0, Counter[str]()
    for trial in trials:
        if trial in journal:
            kept += 1
        elif why := journal.why_again(trial):
            again[why] += 1
    news = [f"{kept} of {counted(len(trials), 'game')} already played"] * bool(kept)
    news += [f"playing {counted(games, 'game')} again, {why}" for why, games in again.items()]
    return news or ["its games have another seed or set-up, so this run starts afresh beside them"]


def tally_with_progress(
    planned: Sequence[tuple[Trial, Tally]], jobs: int | None, resume: Path | None
) -> bool:
    """Play each game and add it to the tally beside it."""
    tallies = {id(trial): tally for trial, tally in planned}
    trials = [trial for trial, _ in planned]
    return run_with_progress(
        trials, lambda trial, report: tallies[id(trial)].add(trial, report), jobs, resume
    )


def conclude(failures: Sequence[tuple[str, Failure]], *, complete: bool) -> None:
    """Say how to play each failed game again, given its scenario or save, and set the status."""
    for number, (target, failure) in enumerate(failures):
        trial = failure.trial
        lines = [
            f"Game {trial.number} (seed {trial.request.seed}) failed: {failure.cause}",
            f"  To repeat it: {_command(target, trial)}",
        ]
        if number == 0:
            lines.append(failure.traceback)
        click.echo("\n".join(lines), err=True)
    if not complete:
        click.echo("Interrupted: the figures cover the games finished so far.", err=True)
    if failures or not complete:
        raise click.exceptions.Exit(FAILED if failures else INTERRUPTED)


def _command(target: str, trial: Trial) -> str:
    request = trial.request
    words = ["sandtable", "simulate", target, "--games", "1", "--seed", str(request.seed)]
    words += ["--seats", ",".join(trial.players)]
    words += ["--map", str(request.map)] if request.map else []
    for roster in request.rosters:
        words += ["--roster", roster]
    for name, value in request.options.items():
        words += ["--option", f"{name}={value}"]
    return shlex.join(words)
